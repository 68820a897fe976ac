//! The hero as one `match`.

use super::{Hero, Score};

#[derive(Clone, Copy)]
pub enum Event {
    Walk,
    Halt,
    Jump,
    Hit,
}

#[derive(Clone, Copy)]
enum State {
    Standing,
    Walking,
    Jumping,
    Hurt,
}

pub struct Player {
    state: State,
    score: Score,
}

impl Hero for Player {
    type Event = Event;
    const EVENTS: [Event; 4] = [Event::Walk, Event::Halt, Event::Jump, Event::Hit];

    fn new() -> Self {
        Self { state: State::Standing, score: Score::default() }
    }

    fn send(&mut self, event: Event) {
        self.state = match (self.state, event) {
            (_, Event::Halt) => State::Standing,
            (State::Standing, Event::Walk) => State::Walking,
            (State::Standing | State::Walking, Event::Jump) => {
                self.score.jumps += 1;
                State::Jumping
            }
            (State::Standing | State::Walking | State::Jumping, Event::Hit) => {
                self.score.wounds += 1;
                State::Hurt
            }
            (state, _) => state,
        };
    }

    fn score(&self) -> Score {
        self.score
    }
}
