//! `op` without `par`

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { if=0 }
        if { op=">" val=3 }
    }
}

fn main() {}
