//! A parameter without a value, or a value without a parameter

kareta::machine! {
    struct Cart;
    st = "idle" {
        wait { t= go="idle" }
        draw { "cart" }
    }
}

fn main() {}
