//! What hiding or slowing a parent costs in the ticks after it.

use std::time::Duration;

use kareta::{Handle, ObjectId, Stage, machine};

use crate::harness::{Harness, Mode, SECOND_MICROS, TICK, Workload, age, micros, random_phases};
use crate::report::{Goal, Report};

const WAIT_MICROS: i32 = 3 * SECOND_MICROS;

machine! {
    struct Timer { phase: i32, rings: u32 }

    st = "ready" {
        wait { t=(micros(WAIT_MICROS - self.phase)) go="running" }
    }
    st = "running" {
        wait { t=3s do=(self.rings += 1) loop=-1 }
    }
}

/// Timers under one parent. Each tick is a `TICK` of their own time, so that as many ring on every side.
struct Family {
    stage: Stage,
    parent: ObjectId,
    timers: Vec<Handle<Timer>>,
    tick: Duration,
}

impl Family {
    fn new(count: usize) -> Self {
        let mut stage = Stage::new();
        let parent = stage.spawn_prop("world").id();
        let spawn = |phase| stage.spawn(Timer { phase, rings: 0 }).parent(parent).id();
        let timers = random_phases(count, WAIT_MICROS).into_iter().map(spawn).collect();
        stage.tick(micros(WAIT_MICROS), &mut ()).unwrap();
        Self { stage, parent, timers, tick: TICK }
    }

    fn with(mut self, name: &str, value: f32, tick: Duration) -> Self {
        self.stage.set_param(self.parent, name, value);
        self.stage.tick(Duration::ZERO, &mut ()).unwrap();
        Self { tick, ..self }
    }
}

impl Workload for Family {
    const STEPS_TO_CHECK: u64 = 450;

    fn step(&mut self) {
        self.stage.tick(self.tick, &mut ()).unwrap();
    }

    fn check(&self, steps: u64) {
        for &timer in &self.timers {
            let Timer { phase, rings } = *self.stage.data(timer).unwrap();
            assert_eq!(i64::from(rings), age(phase, steps) / i64::from(WAIT_MICROS));
        }
    }
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let count = if harness.mode == Mode::Check { 1_000 } else { 100_000 };
    let plain = harness.time("families", "plain", || Family::new(count));
    let hidden = harness.time("families", "hidden", || Family::new(count).with("visible", 0.0, TICK));
    let slowed = harness.time("families", "slowed", || Family::new(count).with("rate", 0.5, TICK * 2));
    report.compare("families/hidden, a tick: plain", hidden, plain, Goal::AtMost(1.5, 1.0));
    report.compare("families/slowed, a tick: plain", slowed, plain, Goal::AtMost(1.5, 1.0));
}
