//! A command that nothing can reach
#![deny(deprecated)]

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { dx=10 t=100 break }
        move { dy=10 t=100 }
    }
}

fn main() {}
