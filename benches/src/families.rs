//! What hiding or slowing a parent costs in the ticks after it.

use kareta::{Handle, Stage, machine};

use crate::harness::{Harness, Mode, SECOND_MICROS, TICK, Workload, age, micros, random_phases};
use crate::report::{Goal, Report};

const WAIT_MICROS: i32 = 3 * SECOND_MICROS;

machine! {
    /// Its waits are cut by as much as its clock is slowed, so that every side has the same deadlines on the stage.
    struct Timer { phase: i32, slowness: u32, rings: u32 }

    st = "ready" {
        wait { t=(micros(WAIT_MICROS - self.phase) / self.slowness) go="running" }
    }
    st = "running" {
        wait { t=(micros(WAIT_MICROS) / self.slowness) do=(self.rings += 1) loop=-1 }
    }
}

struct Family {
    stage: Stage,
    timers: Vec<Handle<Timer>>,
}

impl Family {
    fn new(count: usize, visible: bool, slowness: u32) -> Self {
        let mut stage = Stage::new();
        let parent = stage.spawn_prop("world").id();
        let spawn = |phase| stage.spawn(Timer { phase, slowness, rings: 0 }).parent(parent).id();
        // Halving an even number of microseconds rounds nothing.
        let timers =
            random_phases(count, WAIT_MICROS).into_iter().map(|phase| phase & !1).map(spawn).collect();
        stage.set_param(parent, "visible", visible.into());
        stage.set_param(parent, "rate", 1.0 / slowness as f32);
        stage.tick(micros(WAIT_MICROS), &mut ()).unwrap();
        Self { stage, timers }
    }
}

impl Workload for Family {
    const STEPS_TO_CHECK: u64 = 450;

    fn step(&mut self) {
        self.stage.tick(TICK, &mut ()).unwrap();
    }

    fn check(&self, steps: u64) {
        for &timer in &self.timers {
            let Timer { phase, rings, .. } = *self.stage.data(timer).unwrap();
            assert_eq!(i64::from(rings), age(phase, steps) / i64::from(WAIT_MICROS));
        }
    }
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let count = if harness.mode == Mode::Check { 1_000 } else { 100_000 };
    let plain = harness.side("families", "plain", || Family::new(count, true, 1));
    let hidden = harness.side("families", "hidden", || Family::new(count, false, 1));
    let slowed = harness.side("families", "slowed", || Family::new(count, true, 2));
    report.race("families/hidden, a tick: plain", &hidden, &plain, Goal::AtMost(1.5, 1.0));
    report.race("families/slowed, a tick: plain", &slowed, &plain, Goal::AtMost(1.5, 1.0));
}
