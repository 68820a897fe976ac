//! An event that the machine does not handle

use kareta::Actor;

kareta::machine! {
    struct Lamp;
    st = "off" { click { go="on" } }
    st = "on" { wait { t=3s go="off" } }
}

fn main() {
    let _ = Actor::new(Lamp).send(LampEvent::Drop, &mut ());
}
