//! An unknown comparison

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { if=0 }
        if { par="x" op="=>" val=10 }
    }
}

fn main() {}
