//! One kind of motion in a state and its descendant

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { dx=10 t=100 }
        st = "shaking" {
            move { dy=2 t=20 }
        }
    }
}

fn main() {}
