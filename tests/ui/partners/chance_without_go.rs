//! `p` without `go`

kareta::machine! {
    struct Cart;
    st = "idle" {
        wait { t=100 p=0.5 }
    }
}

fn main() {}
