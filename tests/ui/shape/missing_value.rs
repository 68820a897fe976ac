//! A parameter without its name, value or `=`

kareta::machine! {
    struct Cart;
    st = "idle" {
        wait { t= go="idle" }
        draw { "cart" }
        move { dx 10 }
    }
}

fn main() {}
