//! Something outside every state

kareta::machine! {
    struct Cart;
    click { go="idle" }
    st = "idle" {}
    history;
    st = "running" {}
    impl Cart {}
    st = "broken" {}
    "gone" {}
}

fn main() {}
