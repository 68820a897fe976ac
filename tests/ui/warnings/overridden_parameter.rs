//! A parameter that another overrides
#![deny(deprecated)]

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { tx=100 v=50 t=200 }
        rot { ta=90 da=45 t=200 }
        draw { res="cart" c2=3 }
    }
}

fn main() {}
