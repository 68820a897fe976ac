//! A start where a body parameter was meant
#![deny(deprecated)]

kareta::machine! {
    struct Cart;
    st = "appearing" {
        init { alpha=0 scale=0 }
        alpha { ta=1 t=300 }
        scale { tx=1 ty=1 t=300 }
    }
}

fn main() {}
