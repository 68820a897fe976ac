//! `st` where `go` was meant, and the reverse

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { st="running" }
        over { obj="gate" st="open" }
        init { x=0 go="running" }
    }
    st = "running" {}
}

fn main() {}
