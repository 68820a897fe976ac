//! Selects workloads by name, times the sides of a comparison in turn, and checks their results.

use std::cell::{Cell, RefCell};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A sixtieth of a second. Whole microseconds let the baselines keep exact time in 32 bits.
pub const TICK_MICROS: i32 = 16_667;
pub const TICK: Duration = Duration::from_micros(TICK_MICROS as u64);
pub const SECOND_MICROS: i32 = 1_000_000;

/// Short, so that a drift in the computer's speed reaches both sides of a pair alike.
const SAMPLE: Duration = Duration::from_millis(30);
const PAIRS: usize = 15;
const PROFILE: Duration = Duration::from_secs(5);

/// One side of a comparison.
pub trait Workload {
    /// How many steps it takes to exercise everything that `check` looks at.
    const STEPS_TO_CHECK: u64;

    /// The work that is timed.
    fn step(&mut self);

    /// Panics unless the results are those that arithmetic gives for so many steps.
    fn check(&self, steps: u64);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Measure,
    Check,
    Profile,
}

pub struct Harness {
    pub mode: Mode,
    names: Vec<String>,
    unmatched: Vec<String>,
}

impl Harness {
    pub fn new(mode: Mode, names: Vec<String>) -> Self {
        Self { mode, unmatched: names.clone(), names }
    }

    pub fn selects(&mut self, id: &str) -> bool {
        let covers = |name: &String| format!("{id}/").starts_with(&format!("{name}/"));
        self.unmatched.retain(|name| !covers(name));
        self.names.is_empty() || self.names.iter().any(covers)
    }

    pub fn names_something(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn unmatched_name(&self) -> Option<&String> {
        self.unmatched.first()
    }

    /// A workload that is ready to be timed, if it is selected and being measured.
    pub fn side<W: Workload + 'static>(
        &mut self,
        group: &str,
        side: &str,
        build: impl FnOnce() -> W,
    ) -> Option<Side> {
        let name = format!("{group}/{side}");
        if !self.selects(&name) {
            return None;
        }
        let mut workload = build();
        if self.mode == Mode::Check {
            workload.repeat(W::STEPS_TO_CHECK);
            workload.check(W::STEPS_TO_CHECK);
            println!("{name}: correct");
            return None;
        }
        let side = Side::new(name, Box::new(workload));
        let start = Instant::now();
        while self.mode == Mode::Profile && start.elapsed() < PROFILE {
            side.sample();
        }
        (self.mode == Mode::Measure).then_some(side)
    }
}

/// A [`Workload`] of any type.
trait Repeated {
    fn repeat(&mut self, steps: u64) -> Duration;

    fn check_after(&self, steps: u64);
}

impl<W: Workload> Repeated for W {
    fn repeat(&mut self, steps: u64) -> Duration {
        let start = Instant::now();
        for _ in 0..steps {
            black_box(&mut *self).step();
        }
        start.elapsed()
    }

    fn check_after(&self, steps: u64) {
        self.check(steps);
    }
}

/// When it is dropped, its results are checked and its median time is printed.
pub struct Side {
    name: String,
    workload: RefCell<Box<dyn Repeated>>,
    steps_a_sample: u64,
    steps: Cell<u64>,
    /// The seconds that a step took in each.
    samples: RefCell<Vec<f64>>,
    /// What a step's time is divided by in a comparison.
    items: usize,
}

impl Side {
    fn new(name: String, mut workload: Box<dyn Repeated>) -> Self {
        let (mut batch, mut steps, mut elapsed) = (1, 1, workload.repeat(1));
        // The first steps may fill caches and lists, so the last batch alone says how long a step takes.
        while elapsed < SAMPLE || steps == 1 {
            batch *= 2;
            (steps, elapsed) = (steps + batch, workload.repeat(batch));
        }
        let steps_a_sample = (batch as f64 * SAMPLE.div_duration_f64(elapsed)).ceil() as u64;
        let (workload, samples) = (RefCell::new(workload), RefCell::default());
        Self { name, workload, steps_a_sample, steps: Cell::new(steps), samples, items: 1 }
    }

    /// Has comparisons give the time for each of so many items in a step.
    pub fn over(mut self, items: usize) -> Self {
        self.items = items;
        self
    }

    /// Pairs of times in seconds, each taken one right after the other.
    pub fn beside(&self, other: &Self) -> Vec<[f64; 2]> {
        (0..PAIRS).map(|_| [self, other].map(|side| side.sample() / side.items as f64)).collect()
    }

    fn sample(&self) -> f64 {
        // The other side has had the cache meanwhile.
        let (mut workload, warming) = (self.workload.borrow_mut(), self.steps_a_sample / 3);
        workload.repeat(warming);
        let seconds = workload.repeat(self.steps_a_sample).as_secs_f64() / self.steps_a_sample as f64;
        self.steps.set(self.steps.get() + warming + self.steps_a_sample);
        self.samples.borrow_mut().push(seconds);
        seconds
    }
}

impl Drop for Side {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        while self.samples.get_mut().len() < PAIRS {
            self.sample();
        }
        self.workload.get_mut().check_after(self.steps.get());
        let samples = self.samples.get_mut();
        samples.sort_by(f64::total_cmp);
        println!("{}: {} a step", self.name, crate::report::time(samples[samples.len() / 2]));
    }
}

/// For each object, how far into a cycle of `period` microseconds it is at the first step.
pub fn random_phases(count: usize, period: i32) -> Vec<i32> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count).map(|_| rng.i32(0..period)).collect()
}

/// How long an object that began at `phase` has run after so many ticks, in microseconds.
pub fn age(phase: i32, ticks: u64) -> i64 {
    i64::from(phase) + ticks as i64 * i64::from(TICK_MICROS)
}

pub fn micros(count: i32) -> Duration {
    Duration::from_micros(count as u64)
}
