//! A certain runaway
#![deny(deprecated)]

kareta::machine! {
    struct Cart;
    st = "idle" { wait { loop=3 go="idle" } }
    st = "homing" { move { tx=0 v=50 loop=-1 } }
}

fn main() {}
