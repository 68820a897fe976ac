use kareta::{Actor, machine};

machine! {
    struct Lamp;

    st = "off" { click { go="on" } }
    st = "on" { click { go="off" } }
}

fn main() {
    let mut lamp = Actor::new(Lamp);
    lamp.send(LampEvent::Click, &mut ()).unwrap();
    assert!(lamp.is_in(LampState::On));
}
