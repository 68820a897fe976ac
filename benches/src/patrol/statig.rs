//! The patrol as a statig machine with a state for each leg, which interpolates on a tick event.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::{LEG_MICROS, Patrol, Pose, SPIN_MICROS, Start};
use crate::harness::TICK_MICROS;

pub struct Machines(Vec<InitializedStateMachine<Walker>>);

pub struct Tick(i32);

pub struct Walker {
    home: [f32; 2],
    on_leg: i32,
    in_spin: i32,
}

#[state_machine(initial = "State::east()")]
impl Walker {
    #[state]
    fn east(&mut self, context: &mut Pose, event: &Tick) -> Outcome<State> {
        self.walk::<0>(event, context, State::south())
    }

    #[state]
    fn south(&mut self, context: &mut Pose, event: &Tick) -> Outcome<State> {
        self.walk::<1>(event, context, State::west())
    }

    #[state]
    fn west(&mut self, context: &mut Pose, event: &Tick) -> Outcome<State> {
        self.walk::<2>(event, context, State::north())
    }

    #[state]
    fn north(&mut self, context: &mut Pose, event: &Tick) -> Outcome<State> {
        self.walk::<3>(event, context, State::east())
    }
}

impl Walker {
    fn walk<const LEG: usize>(&mut self, tick: &Tick, pose: &mut Pose, next: State) -> Outcome<State> {
        self.in_spin += tick.0;
        if self.in_spin >= SPIN_MICROS {
            self.in_spin -= SPIN_MICROS;
        }
        self.on_leg += tick.0;
        if self.on_leg < LEG_MICROS {
            *pose = Pose::on_leg(self.home, LEG, self.on_leg, self.in_spin);
            return Handled;
        }
        self.on_leg -= LEG_MICROS;
        *pose = Pose::on_leg(self.home, (LEG + 1) % 4, self.on_leg, self.in_spin);
        Transition(next)
    }
}

impl Patrol for Machines {
    fn new(starts: &[Start]) -> Self {
        let machine = |start: &Start| {
            let mut pose = Pose::default();
            let walker = Walker { home: start.home, on_leg: 0, in_spin: 0 };
            let mut machine = walker.uninitialized_state_machine().init_with_context(&mut pose);
            for _ in 0..start.phase / LEG_MICROS {
                machine.handle_with_context(&Tick(LEG_MICROS), &mut pose);
            }
            machine.handle_with_context(&Tick(start.phase % LEG_MICROS), &mut pose);
            machine
        };
        Self(starts.iter().map(machine).collect())
    }

    fn frame(&mut self, poses: &mut [Pose]) {
        for (machine, pose) in self.0.iter_mut().zip(poses) {
            machine.handle_with_context(&Tick(TICK_MICROS), pose);
        }
    }
}
