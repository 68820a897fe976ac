//! `bounce` without `phys`

kareta::machine! {
    struct Cart;
    st = "idle" {
        hit { y2=400 bounce=1 }
    }
}

fn main() {}
