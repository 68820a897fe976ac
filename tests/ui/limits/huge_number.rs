//! A number that is too large

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { dx=1e30 t=100 }
    }
}

fn main() {}
