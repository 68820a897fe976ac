//! Commands that repeat in no time

kareta::machine! {
    struct Cart;
    st = "idle" {
        alpha { ta=0 }
        alpha { ta=1 loop=-1 }
        draw { res="cart" ft=0 loop=-1 }
    }
}

fn main() {}
