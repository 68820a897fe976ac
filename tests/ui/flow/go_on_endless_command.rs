//! `go` on a command that never ends

kareta::machine! {
    struct Cart;
    st = "idle" {
        phys { vx=100 go="running" }
    }
    st = "running" {}
}

fn main() {}
