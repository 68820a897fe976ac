//! A header that is not a named struct

kareta::machine! {
    pub Cart;
    st = "idle" {}
}

kareta::machine! {
    pub struct;
    st = "idle" {}
}

fn main() {}
