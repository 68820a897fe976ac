//! A start past the end of its list

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { move=2 rot=0 }
        init { alpha=0 }
        move { dx=10 t=100 }
        move { dy=10 t=100 }
    }
}

fn main() {}
