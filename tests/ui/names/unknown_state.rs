//! An unknown `go` target

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { go="runing" }
        over { go="parked" }
    }
    st = "running" {}
}

fn main() {}
