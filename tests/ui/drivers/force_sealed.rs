//! Forcing a sealed machine from Rust

use kareta::Actor;

kareta::machine! {
    struct Lamp;
    sealed;
    st = "off" { click { go="on" } }
    st = "on" { wait { t=3s go="off" } }
}

fn main() {
    let _ = Actor::new(Lamp).set_state(LampState::On, &mut ());
}
