//! A module of yours with the name that the machine's would have

mod player {}

kareta::machine! {
    struct Player;
    st = "idle" { click { go="walking" } }
    st = "walking" { move { dx=10 t=100 go="idle" } }
}

fn main() {}
