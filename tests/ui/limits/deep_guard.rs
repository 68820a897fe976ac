//! A guard nested too deep

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { if="!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!0" }
        if { obj="gate" }
    }
}

fn main() {}
