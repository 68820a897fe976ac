//! A line that is misspelt, incomplete or repeated

kareta::machine! {
    struct Cart;
    seeled;
    obj "gate";
    start "idle";
    start "idle";
    st = "idle" {}
}

fn main() {}
