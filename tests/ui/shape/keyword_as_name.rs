//! A keyword as the machine's name

kareta::machine! {
    struct loop;
    st = "idle" {}
}

fn main() {}
