//! A machine that changes its parent, used as an `Actor`

use kareta::Actor;

kareta::machine! {
    struct Crate;
    st = "dropped" { attach {} }
}

fn main() {
    let _ = Actor::new(Crate);
}
