//! `ev` for an object without an `obj` line

kareta::machine! {
    struct Cart;
    st = "idle" {
        set { obj="gate" ev=Knock(1) }
    }
}

fn main() {}
