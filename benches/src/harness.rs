//! Selects workloads by name, has criterion repeat them, and checks their results.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

/// A sixtieth of a second. Whole microseconds let the baselines keep exact time in 32 bits.
pub const TICK_MICROS: i32 = 16_667;
pub const TICK: Duration = Duration::from_micros(TICK_MICROS as u64);
pub const SECOND_MICROS: i32 = 1_000_000;

const SAMPLES: usize = 20;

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
    criterion: Criterion,
}

impl Harness {
    pub fn new(mode: Mode, names: Vec<String>) -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_millis(800))
            .nresamples(2_000)
            .profile_time((mode == Mode::Profile).then_some(Duration::from_secs(5)));
        Self { mode, unmatched: names.clone(), names, criterion }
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

    /// The median time of a step in seconds, if this workload is selected and being measured.
    pub fn time<W: Workload>(&mut self, group: &str, side: &str, build: impl FnOnce() -> W) -> Option<f64> {
        if !self.selects(&format!("{group}/{side}")) {
            return None;
        }
        let mut workload = build();
        if self.mode == Mode::Check {
            repeat(&mut workload, W::STEPS_TO_CHECK);
            workload.check(W::STEPS_TO_CHECK);
            println!("{group}/{side}: correct");
            return None;
        }

        let mut steps = 0;
        let mut samples = Vec::new();
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).bench_function(side, |bencher| {
            bencher.iter_custom(|count| {
                let elapsed = repeat(&mut workload, count);
                steps += count;
                samples.push(elapsed.as_secs_f64() / count as f64);
                elapsed
            });
        });
        group.finish();
        workload.check(steps);
        // Criterion does not return its estimates. The calls before its samples were the warm-up.
        (self.mode == Mode::Measure).then(|| median(samples.split_off(samples.len() - SAMPLES)))
    }
}

fn repeat(workload: &mut impl Workload, steps: u64) -> Duration {
    let start = Instant::now();
    for _ in 0..steps {
        black_box(&mut *workload).step();
    }
    start.elapsed()
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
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
