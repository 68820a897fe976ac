//! Two states with one name

kareta::machine! {
    struct Cart;
    st = "idle" {}
    st = "idle" {}
}

fn main() {}
