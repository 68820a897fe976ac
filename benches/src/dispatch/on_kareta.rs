//! The hero as an actor.

use kareta::{Actor, machine};

use super::{Hero, Score};

machine! {
    pub struct Player { score: Score }

    event Walk;
    event Halt;
    event Jump;
    event Hit;

    st = "standing" {
        on { ev=Walk go="walking" }
        on { ev=Jump do=(self.score.jumps += 1) go="jumping" }
        on { ev=Hit do=(self.score.wounds += 1) go="hurt" }
    }
    st = "walking" {
        on { ev=Halt go="standing" }
        on { ev=Jump do=(self.score.jumps += 1) go="jumping" }
        on { ev=Hit do=(self.score.wounds += 1) go="hurt" }
    }
    st = "jumping" {
        on { ev=Halt go="standing" }
        on { ev=Hit do=(self.score.wounds += 1) go="hurt" }
    }
    st = "hurt" {
        on { ev=Halt go="standing" }
    }
}

pub struct Driver(Actor<Player>);

impl Hero for Driver {
    type Event = PlayerEvent;
    const EVENTS: [PlayerEvent; 4] =
        [PlayerEvent::Walk, PlayerEvent::Halt, PlayerEvent::Jump, PlayerEvent::Hit];

    fn new() -> Self {
        Self(Actor::new(Player { score: Score::default() }))
    }

    fn send(&mut self, event: PlayerEvent) {
        self.0.send(event, &mut ()).unwrap();
    }

    fn score(&self) -> Score {
        self.0.data().score
    }
}
