//! A malformed guard

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { if=0& }
        over { if=(self.fuel > 0) }
        if { obj="gate" }
    }
}

fn main() {}
