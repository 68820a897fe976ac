//! The hero on smlang.

use super::{Hero, Score};

smlang::statemachine! {
    derive_events: [Clone],
    transitions: {
        *Standing + Walk = Walking,
        Walking | Jumping | Hurt + Halt = Standing,
        Standing | Walking + Jump / jump = Jumping,
        Standing | Walking | Jumping + Hit / wound = Hurt,
    }
}

impl StateMachineContext for Score {
    fn jump(&mut self) -> Result<(), ()> {
        self.jumps += 1;
        Ok(())
    }

    fn wound(&mut self) -> Result<(), ()> {
        self.wounds += 1;
        Ok(())
    }
}

pub struct Driver(StateMachine<Score>);

impl Hero for Driver {
    type Event = Events;
    const EVENTS: [Events; 4] = [Events::Walk, Events::Halt, Events::Jump, Events::Hit];

    fn new() -> Self {
        Self(StateMachine::new(Score::default()))
    }

    fn send(&mut self, event: Events) {
        // smlang calls an event that the state ignores an error.
        let _ = self.0.process_event(event);
    }

    fn score(&self) -> Score {
        *self.0.context()
    }
}
