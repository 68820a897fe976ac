//! An event that is built in or repeated

kareta::machine! {
    struct Cart;
    event Drop;
    event Hit;
    event Hit;
    st = "idle" {
    }
}

fn main() {}
