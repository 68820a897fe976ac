//! A negative time or size

kareta::machine! {
    struct Cart;
    st = "idle" {
        wait { t=-100 }
    }
}

fn main() {}
