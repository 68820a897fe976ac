//! No header

kareta::machine! {
    st = "idle" {}
}

fn main() {}
