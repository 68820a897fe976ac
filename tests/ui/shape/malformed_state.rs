//! A state without its keyword, name or braces

kareta::machine! {
    struct Cart;
    state "idle" {}
    st = {}
    st = "running";
}

fn main() {}
