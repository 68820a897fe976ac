//! A comma inside a number

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { dx=1,5 t=100 }
    }
}

fn main() {}
