//! The hero on statig.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::by_hand::{self, Event};
use super::{Hero, Score};

pub struct Player(Score);

#[state_machine(initial = "State::standing()")]
impl Player {
    #[state]
    fn standing(&mut self, event: &Event) -> Outcome<State> {
        match event {
            Event::Walk => Transition(State::walking()),
            Event::Halt => Handled,
            Event::Jump => self.jump(),
            Event::Hit => self.wound(),
        }
    }

    #[state]
    fn walking(&mut self, event: &Event) -> Outcome<State> {
        match event {
            Event::Walk => Handled,
            Event::Halt => Transition(State::standing()),
            Event::Jump => self.jump(),
            Event::Hit => self.wound(),
        }
    }

    #[state]
    fn jumping(&mut self, event: &Event) -> Outcome<State> {
        match event {
            Event::Walk | Event::Jump => Handled,
            Event::Halt => Transition(State::standing()),
            Event::Hit => self.wound(),
        }
    }

    #[state]
    fn hurt(event: &Event) -> Outcome<State> {
        match event {
            Event::Halt => Transition(State::standing()),
            _ => Handled,
        }
    }
}

impl Player {
    fn jump(&mut self) -> Outcome<State> {
        self.0.jumps += 1;
        Transition(State::jumping())
    }

    fn wound(&mut self) -> Outcome<State> {
        self.0.wounds += 1;
        Transition(State::hurt())
    }
}

pub struct Driver(InitializedStateMachine<Player>);

impl Hero for Driver {
    type Event = Event;
    const EVENTS: [Event; 4] = by_hand::Player::EVENTS;

    fn new() -> Self {
        Self(Player(Score::default()).uninitialized_state_machine().init())
    }

    fn send(&mut self, event: Event) {
        self.0.handle(&event);
    }

    fn score(&self) -> Score {
        self.0.inner().0
    }
}
