//! A generic struct

kareta::machine! {
    struct Cart<T> { load: T }
    st = "idle" {}
}

fn main() {}
