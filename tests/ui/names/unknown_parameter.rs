//! An unknown parameter

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { dx=10 duration=100 }
        draw { rse="cart" }
        wait { t=100 colour="red" }
        if { x=10 }
    }
}

fn main() {}
