//! An `id` that is repeated, or a number

kareta::machine! {
    struct Cart;
    st = "idle" {
        wait { id=rest t=100 }
        wait { id=rest t=200 }
        wait { id=2 t=300 }
    }
}

fn main() {}
