//! Fills a new stage with carts, each of which finds its own two wheels by name in the first tick.

use kareta::{Handle, Stage, machine};

use crate::harness::{Harness, Mode, TICK, Workload};
use crate::report::{Goal, Report};

machine! {
    struct Cart;

    st = "forwards" {
        set { obj="wheel" st="forwards" }
    }
    st = "backwards" {
        set { obj="wheel" st="backwards" }
    }
}

machine! {
    struct Wheel;

    st = "still" {}
    st = "forwards" {
        rot { vr=360 }
    }
    st = "backwards" {
        rot { vr=-360 }
    }
}

struct Carts {
    count: usize,
    stage: Stage,
    wheels: Vec<[Handle<Wheel>; 2]>,
}

impl Workload for Carts {
    const STEPS_TO_CHECK: u64 = 2;

    fn step(&mut self) {
        self.stage = Stage::new();
        self.wheels.clear();
        for &state in [CartState::Forwards, CartState::Backwards].iter().cycle().take(self.count) {
            let cart = self.stage.spawn(Cart).name("cart").state(state).id();
            let wheel = |x| self.stage.spawn(Wheel).name("wheel").parent(cart).at(x, 0.0).id();
            self.wheels.push([-20.0, 20.0].map(wheel));
        }
        self.stage.tick(TICK, &mut ()).unwrap();
    }

    fn check(&self, _steps: u64) {
        assert_eq!(self.wheels.len(), self.count);
        for (wheels, speed) in self.wheels.iter().zip([360.0, -360.0].into_iter().cycle()) {
            for &wheel in wheels {
                let angle = self.stage.body(wheel).unwrap().angle;
                assert!((angle - speed * TICK.as_secs_f32()).abs() < 1e-3, "a wheel has turned by {angle}");
            }
        }
    }
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let counts = if harness.mode == Mode::Check { [1_000, 100] } else { [100_000, 10_000] };
    let [many, few] = counts.map(|count| {
        harness.side("spawning", &count.to_string(), || Carts {
            count,
            stage: Stage::new(),
            wheels: Vec::new(),
        })
    });
    report.race("spawning/100000, in all: 10000", &many, &few, Goal::AtMost(15.0, 10.0));
}
