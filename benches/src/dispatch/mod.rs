//! Random events into one machine of four states, which counts its jumps and wounds.

mod by_hand;
mod on_kareta;
mod on_smlang;
mod on_statig;

use crate::harness::{Harness, Side, Workload};
use crate::report::{Goal, Report};

/// Too many for a branch predictor to learn.
const EVENTS: usize = 200_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Score {
    jumps: u64,
    wounds: u64,
}

/// One way to write the hero.
trait Hero {
    type Event: Clone;
    /// Walk, halt, jump and hit.
    const EVENTS: [Self::Event; 4];

    fn new() -> Self;
    fn send(&mut self, event: Self::Event);
    fn score(&self) -> Score;
}

/// Numbers of events. The last is a halt, so that every pass begins in the first state.
fn stream() -> Vec<usize> {
    let mut rng = fastrand::Rng::with_seed(3);
    (1..EVENTS).map(|_| rng.usize(..4)).chain([1]).collect()
}

/// With no machine: between two halts, a jump counts if it is the first jump or hit, and one hit counts.
fn score_of_a_pass() -> Score {
    let mut score = Score::default();
    for stretch in stream().split(|&event| event == 1) {
        score.jumps += u64::from(stretch.iter().find(|&&event| event >= 2) == Some(&2));
        score.wounds += u64::from(stretch.contains(&3));
    }
    score
}

struct Passes<H: Hero> {
    hero: H,
    events: Vec<H::Event>,
}

impl<H: Hero> Workload for Passes<H> {
    const STEPS_TO_CHECK: u64 = 2;

    fn step(&mut self) {
        for event in &self.events {
            self.hero.send(event.clone());
        }
    }

    fn check(&self, steps: u64) {
        let Score { jumps, wounds } = score_of_a_pass();
        assert_eq!(self.hero.score(), Score { jumps: jumps * steps, wounds: wounds * steps });
    }
}

fn time_an_event<H: Hero + 'static>(harness: &mut Harness, side: &str) -> Option<Side> {
    let pass = harness.side("dispatch", side, || Passes {
        hero: H::new(),
        events: stream().into_iter().map(|number| H::EVENTS[number].clone()).collect(),
    });
    pass.map(|pass| pass.over(EVENTS))
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let kareta = time_an_event::<on_kareta::Driver>(harness, "kareta");
    for (side, other) in [
        ("match", time_an_event::<by_hand::Player>(harness, "match")),
        ("statig", time_an_event::<on_statig::Driver>(harness, "statig")),
        ("smlang", time_an_event::<on_smlang::Driver>(harness, "smlang")),
    ] {
        report.race(&format!("dispatch, an event: {side}"), &kareta, &other, Goal::AtMost(1.5, 1.0));
    }
}
