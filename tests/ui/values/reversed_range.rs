//! A range whose ends are swapped

kareta::machine! {
    struct Cart;
    st = "idle" {
        drag { x1=200 x2=100 }
    }
}

fn main() {}
