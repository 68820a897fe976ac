//! A speed of 0 with a target

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { tx=100 v=0 }
    }
}

fn main() {}
