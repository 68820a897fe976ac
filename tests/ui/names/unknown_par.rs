//! An unknown `par`

kareta::machine! {
    struct Cart;
    st = "idle" {
        var { name="heading" par="angle" }
    }
}

fn main() {}
