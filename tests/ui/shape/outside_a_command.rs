//! Something in a state that is not a command

kareta::machine! {
    struct Cart;
    st = "idle" {
        go="idle"
        wait { t=100 }
        sealed;
        click {}
        42
        draw {}
        #[inline]
        over {}
    }
}

fn main() {}
