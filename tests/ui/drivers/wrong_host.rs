//! A host other than the one on the `host` line

use kareta::Actor;

struct Game;
impl kareta::Host for Game {}

kareta::machine! {
    struct Lamp;
    host Game;
    st = "off" {}
}

fn main() {
    let _ = Actor::new(Lamp).tick(std::time::Duration::ZERO, &mut ());
}
