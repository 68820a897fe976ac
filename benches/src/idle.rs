//! What waiting costs. Nothing moves here, so no side copies poses.

use std::time::Duration;

use kareta::{Handle, Stage, machine};

use crate::harness::{Harness, Mode, SECOND_MICROS, TICK, TICK_MICROS, Workload, age, micros, random_phases};
use crate::report::{Goal, Report};

const WAIT_MICROS: i32 = 3 * SECOND_MICROS;
/// Empty ticks are so quick that a run covers months of the stage's time.
const DECADE: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);

machine! {
    struct Timer { delay: i32, rings: u32 }

    st = "ready" {
        wait { t=(micros(self.delay)) go="running" }
    }
    st = "running" {
        wait { t=3s do=(self.rings += 1) loop=-1 }
    }
}

machine! {
    struct Sleeper { phase: i32 }

    st = "asleep" {
        wait { t=(DECADE + micros(self.phase)) go="awake" }
    }
    st = "awake" {}
}

fn assert_rings(phase: i32, ticks: u64, rings: u32) {
    assert_eq!(i64::from(rings), age(phase, ticks) / i64::from(WAIT_MICROS));
}

struct OnStage {
    stage: Stage,
    timers: Vec<(Handle<Timer>, i32)>,
}

impl OnStage {
    fn new(count: usize) -> Self {
        let mut stage = Stage::new();
        let spawn = |phase| (stage.spawn(Timer { delay: WAIT_MICROS - phase, rings: 0 }).id(), phase);
        let timers = random_phases(count, WAIT_MICROS).into_iter().map(spawn).collect();
        stage.tick(micros(WAIT_MICROS), &mut ()).unwrap();
        Self { stage, timers }
    }
}

impl Workload for OnStage {
    const STEPS_TO_CHECK: u64 = 450;

    fn step(&mut self) {
        self.stage.tick(TICK, &mut ()).unwrap();
    }

    fn check(&self, steps: u64) {
        for &(timer, phase) in &self.timers {
            assert_rings(phase, steps, self.stage.data(timer).unwrap().rings);
        }
    }
}

/// A timer in an object that fills a cache line, as a small game object does.
#[repr(align(64))]
struct ScannedTimer {
    deadline: i64,
    phase: i32,
    rings: u32,
}

struct Scan {
    now: i64,
    timers: Vec<ScannedTimer>,
}

impl Scan {
    fn new(count: usize) -> Self {
        let timer = |phase| ScannedTimer { deadline: i64::from(WAIT_MICROS - phase), phase, rings: 0 };
        Self { now: 0, timers: random_phases(count, WAIT_MICROS).into_iter().map(timer).collect() }
    }
}

impl Workload for Scan {
    const STEPS_TO_CHECK: u64 = 450;

    fn step(&mut self) {
        self.now += i64::from(TICK_MICROS);
        for timer in &mut self.timers {
            if timer.deadline <= self.now {
                timer.deadline += i64::from(WAIT_MICROS);
                timer.rings += 1;
            }
        }
    }

    fn check(&self, steps: u64) {
        for timer in &self.timers {
            assert_rings(timer.phase, steps, timer.rings);
        }
    }
}

struct NothingDue {
    stage: Stage,
    sleepers: Vec<Handle<Sleeper>>,
}

impl NothingDue {
    fn new(count: usize) -> Self {
        let mut stage = Stage::new();
        let spawn = |phase| stage.spawn(Sleeper { phase }).id();
        let sleepers = random_phases(count, WAIT_MICROS).into_iter().map(spawn).collect();
        stage.tick(Duration::ZERO, &mut ()).unwrap();
        Self { stage, sleepers }
    }
}

impl Workload for NothingDue {
    const STEPS_TO_CHECK: u64 = 1_000;

    fn step(&mut self) {
        self.stage.tick(TICK, &mut ()).unwrap();
    }

    /// The ticks must have counted: in a copy, half-way through the deadlines, the right ones are awake.
    fn check(&self, steps: u64) {
        let elapsed = Duration::from_micros(age(0, steps) as u64);
        let mut stage = self.stage.clone();
        stage.tick(DECADE + micros(WAIT_MICROS / 2) - elapsed, &mut ()).unwrap();
        for &sleeper in &self.sleepers {
            let is_due = stage.data(sleeper).unwrap().phase <= WAIT_MICROS / 2;
            assert_eq!(stage.state(sleeper) == Some(SleeperState::Awake), is_due);
        }
    }
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let (timers, sleepers) = if harness.mode == Mode::Check { (1_000, 10_000) } else { (100_000, 1_000_000) };

    let kareta = harness.side("idle", "kareta", || OnStage::new(timers));
    let scan = harness.side("idle", "scan", || Scan::new(timers));
    report.race("idle/100000, a tick: scan", &kareta, &scan, Goal::AtMost(1.0, 0.25));

    let [many, few] = [sleepers, 1_000]
        .map(|count| harness.side("nothing-due", &count.to_string(), || NothingDue::new(count)));
    report.race("nothing-due/1000000, a tick: 1000", &many, &few, Goal::AtMost(2.0, 1.0));
}
