//! A parameter given twice

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { dx=10 dx=20 t=100 }
        alpha { ta=0 t=100 dt=200 }
        click { if=0 if=1 }
        if { obj="gate" }
        if { obj="key" }
    }
}

fn main() {}
