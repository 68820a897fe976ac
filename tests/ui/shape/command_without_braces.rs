//! A command without braces

kareta::machine! {
    struct Cart;
    st = "idle" {
        click go="running"
        wait (t=100)
    }
    st = "running" {}
}

fn main() {}
