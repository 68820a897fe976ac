//! `history` in a state without nested states

kareta::machine! {
    struct Cart;
    st = "idle" {
        history;
    }
}

fn main() {}
