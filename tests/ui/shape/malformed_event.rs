//! An event with named fields or defaults

kareta::machine! {
    struct Cart;
    event Hit { force: f32 }
    event Push(f32 = 1.0);
    st = "idle" {}
}

fn main() {}
