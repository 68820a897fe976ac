//! An `if` that nothing uses
#![deny(deprecated)]

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { go="idle" }
        if { obj="gate" st="open" }
    }
}

fn main() {}
