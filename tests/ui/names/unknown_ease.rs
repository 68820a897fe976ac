//! An unknown `ease`

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { dx=10 t=100 ease=easeOutQuad }
        move { dy=10 t=100 ease=wobbly }
    }
}

fn main() {}
