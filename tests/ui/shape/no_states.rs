//! No states

kareta::machine! {
    struct Cart;
}

fn main() {}
