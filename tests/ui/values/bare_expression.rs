//! Rust without parentheses, or a name that needs quotes

kareta::machine! {
    struct Cart;
    st = "idle" {
        wait { t=2*PAUSE }
        draw { res=cart.png }
    }
}

fn main() {}
