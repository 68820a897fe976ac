//! An unknown event

kareta::machine! {
    struct Cart;
    event Hit(f32);
    st = "idle" {
        on { ev=Hitt(_) }
        on { ev=Click }
    }
}

fn main() {}
