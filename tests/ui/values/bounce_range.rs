//! A `bounce` out of range

kareta::machine! {
    struct Cart;
    st = "idle" {
        phys {}
        hit { y2=400 bounce=80 }
    }
}

fn main() {}
