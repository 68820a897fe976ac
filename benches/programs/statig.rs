use statig::prelude::*;

struct Lamp;

#[state_machine(initial = "State::off()")]
impl Lamp {
    #[state]
    fn off() -> Outcome<State> {
        Transition(State::on())
    }

    #[state]
    fn on() -> Outcome<State> {
        Transition(State::off())
    }
}

fn main() {
    let mut lamp = Lamp.state_machine();
    lamp.handle(&());
    assert!(matches!(lamp.state(), State::On {}));
}
