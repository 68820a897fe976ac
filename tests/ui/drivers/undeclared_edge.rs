//! An edge that is not declared

use kareta::Actor;

kareta::machine! {
    struct Lamp;
    st = "off" { click { go="on" } }
    st = "on" {}
}

fn main() {
    let _ = Actor::new(Lamp).go(lamp::On::go_off, &mut ());
}
