//! An unknown `start` state

kareta::machine! {
    struct Cart;
    start "Idle";
    st = "idle" {
    }
}

fn main() {}
