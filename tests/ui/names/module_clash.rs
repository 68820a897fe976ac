//! A module named like one of the machine's types

kareta::machine! {
    struct Cart;
    mod CartState;
    st = "idle" {
    }
}

fn main() {}
