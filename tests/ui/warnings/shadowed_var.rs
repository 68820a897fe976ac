//! A var hidden by a body parameter
#![deny(deprecated)]

kareta::machine! {
    struct Cart;
    st = "idle" {
        var { name="v" val=3 }
        click { if=0 }
        if { par="v" val=3 }
    }
}

fn main() {}
