//! Two machines in one block

kareta::machine! {
    struct Cart;
    st = "idle" {}
    struct Wheel;
    st = "still" {}
}

fn main() {}
