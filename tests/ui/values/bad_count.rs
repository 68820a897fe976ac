//! A `loop` or frame number that is not a count

kareta::machine! {
    struct Cart;
    st = "idle" {
        wait { t=100 loop=-2 }
        draw { res="cart" c=1.5 }
    }
}

fn main() {}
