//! An unknown `id`

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { if=armd move=back }
        if { id=armed obj="shell" }
        move { dx=10 t=100 }
    }
}

fn main() {}
