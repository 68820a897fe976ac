//! A value of the wrong type

kareta::machine! {
    struct Cart;
    st = "idle" {
        wait { t="soon" }
        wait { t=100 break=2 }
        click { go=(self.next) }
        init { alpha=0.5 }
    }
}

fn main() {}
