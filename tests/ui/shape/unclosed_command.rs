//! A closing brace that comes too late

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { go="running"
        press { go="running" } }
    }
    st = "running" {}
}

fn main() {}
