//! Two states with one identifier

kareta::machine! {
    struct Cart;
    st = "walk_left" {}
    st = "walk left" {}
}

fn main() {}
