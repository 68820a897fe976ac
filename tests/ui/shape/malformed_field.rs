//! A field without a type

kareta::machine! {
    struct Cart { speed = 3.0 }
    st = "idle" {}
}

fn main() {}
