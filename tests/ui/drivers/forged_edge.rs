//! A closure in place of an edge

use kareta::Actor;

kareta::machine! {
    struct Lamp;
    st = "off" { click { go="on" } }
    st = "on" { click { go="off" } }
}

fn main() {
    let _ = Actor::new(Lamp).go(|on: lamp::On| on, &mut ());
}
