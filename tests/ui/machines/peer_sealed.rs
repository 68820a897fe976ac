//! Forcing a sealed machine

kareta::machine! {
    struct Gate;
    sealed;
    st = "shut" { click { go="open" } }
    st = "open" {}
}

kareta::machine! {
    struct Cart;
    obj "gate": Gate;
    st = "idle" {
        set { obj="gate" st="open" }
    }
}

fn main() {}
