//! An `if` number that does not exist

kareta::machine! {
    struct Cart;
    st = "dark" {
        click { if=0&!2 }
        if { obj="lamp" st="on" }
    }
}

fn main() {}
