//! Opacity on another scale

kareta::machine! {
    struct Cart;
    st = "idle" {
        alpha { ta=255 t=100 }
        init { al=50% }
    }
}

fn main() {}
