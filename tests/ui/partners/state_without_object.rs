//! `st` without `obj`

kareta::machine! {
    struct Cart;
    st = "idle" {
        set { st="idle" }
    }
}

fn main() {}
