//! An input hidden by an earlier one
#![deny(deprecated)]

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { go="idle" }
        click { go="running" }
    }
    st = "running" {}
}

fn main() {}
