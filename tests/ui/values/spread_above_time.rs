//! `dt` above `t`

kareta::machine! {
    struct Cart;
    st = "idle" {
        wait { t=100 dt=250 }
    }
}

fn main() {}
