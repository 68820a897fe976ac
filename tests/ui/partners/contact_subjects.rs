//! What a `hit` or a `part` looks for

kareta::machine! {
    struct Cart;
    st = "idle" {
        hit { obj="wall" y2=400 }
        hit {}
        part {}
    }
}

fn main() {}
