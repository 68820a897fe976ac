//! A wrong unit

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { dx=90deg t=4px }
    }
}

fn main() {}
