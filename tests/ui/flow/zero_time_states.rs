//! States that follow one another in no time

kareta::machine! {
    struct Light;
    st = "red" { call { go="green" } }
    st = "green" { wait { go="amber" } }
    st = "amber" { move { dx=5 t=0 go="red" } }
}

fn main() {}
