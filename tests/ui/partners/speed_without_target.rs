//! A speed without a target

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { v=100 }
    }
}

fn main() {}
