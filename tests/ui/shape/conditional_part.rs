//! A `cfg` on a part of the graph

kareta::machine! {
    struct Hero;
    #[cfg(not(test))]
    sealed;
    #[cfg(test)]
    event Cheat;

    st = "walking" { on { ev=Cheat go="flying" } }
    #[cfg(test)]
    st = "flying" {}
}

fn main() {}
