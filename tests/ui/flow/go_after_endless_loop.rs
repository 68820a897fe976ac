//! `go` after `loop=-1`

kareta::machine! {
    struct Cart;
    st = "idle" {
        rot { da=360 t=1s loop=-1 go="running" }
    }
    st = "running" {}
}

fn main() {}
