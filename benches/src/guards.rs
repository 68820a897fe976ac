//! Sentries pace from state to state, while each waits for any of them to raise the alarm.

use std::time::Duration;

use kareta::{Handle, Stage, machine};

use crate::harness::{Harness, Mode, SECOND_MICROS, TICK, Workload, age, micros, random_phases};
use crate::report::{Goal, Report};

const CYCLE_MICROS: i32 = 2 * SECOND_MICROS;

machine! {
    struct Sentry { delay: i32 }

    st = "calm" {
        if   { id=alarm obj="sentry" st="shouting" }
        wait { if=alarm go="chasing" }

        st = "ready" { wait { t=(micros(self.delay)) go="left" } }
        st = "left"  { wait { t=1s go="right" } }
        st = "right" { wait { t=1s go="left" } }
    }
    st = "shouting" {}
    st = "chasing" {}
}

struct Watch {
    stage: Stage,
    sentries: Vec<(Handle<Sentry>, i32)>,
}

impl Watch {
    fn new(count: usize) -> Self {
        let mut stage = Stage::new();
        let spawn = |phase| (stage.spawn(Sentry { delay: CYCLE_MICROS - phase }).name("sentry").id(), phase);
        let sentries = random_phases(count, CYCLE_MICROS).into_iter().map(spawn).collect();
        stage.tick(micros(CYCLE_MICROS), &mut ()).unwrap();
        Self { stage, sentries }
    }
}

impl Workload for Watch {
    const STEPS_TO_CHECK: u64 = 150;

    fn step(&mut self) {
        self.stage.tick(TICK, &mut ()).unwrap();
    }

    fn check(&self, steps: u64) {
        for &(sentry, phase) in &self.sentries {
            let is_left = age(phase, steps) / i64::from(SECOND_MICROS) % 2 == 0;
            let expected = if is_left { SentryState::Left } else { SentryState::Right };
            assert_eq!(self.stage.state(sentry), Some(expected));
        }
        let mut alarmed = self.stage.clone();
        alarmed.set_state(self.sentries[0].0, SentryState::Shouting);
        alarmed.tick(Duration::ZERO, &mut ()).unwrap();
        for &(sentry, _) in &self.sentries[1..] {
            assert_eq!(alarmed.state(sentry), Some(SentryState::Chasing));
        }
    }
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let counts = if harness.mode == Mode::Check { [1_000, 100] } else { [10_000, 1_000] };
    let [many, few] = counts.map(|count| harness.side("guards", &count.to_string(), || Watch::new(count)));
    report.race("guards/10000, a tick: 1000", &many, &few, Goal::AtMost(15.0, 10.0));
}
