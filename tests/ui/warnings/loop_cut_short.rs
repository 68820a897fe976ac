//! A `loop` that its chain does not run on to
#![deny(deprecated)]

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { move=1 rot=1 }
        move { break }
        move { dx=5 t=10 }
        move { dx=-5 t=10 loop=2 go="running" }
        rot { break }
        rot { da=90 t=1s loop=-1 }
    }
    st = "running" {}
}

fn main() {}
