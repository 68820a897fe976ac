//! `exit` starting a chain

kareta::machine! {
    struct Cart;
    st = "idle" {
        exit { alpha=0 }
        alpha { ta=0 t=100 }
    }
}

fn main() {}
