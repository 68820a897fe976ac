//! A state of a sealed machine that nothing leads to

kareta::machine! {
    struct Cart;
    sealed;
    st = "idle" {
    }
    st = "running" {}
}

fn main() {}
