//! `set_sampling`.

use kareta::{Actor, FaultCause, Stage, machine};
use serde::{Deserialize, Serialize};
use std::time::Duration;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Meter { samples: Vec<u64> = Vec::new() }
    st = "asleep" { wait { t=20 go="awake" } }
    st = "awake" {
        move { dx=1000 t=1s }
        step { do=(self.samples.push(cx.now().as_millis() as u64)) }
    }
}

machine! {
    struct Sleeper;
    st = "asleep" { wait { t=1000000s go="awake" } }
    st = "awake" { apply { x1=5 go="done" } }
    st = "done" {}
}

#[test]
fn samples_are_taken_at_the_multiples_however_time_is_cut() {
    for ticks in [&[55][..], &[20, 0, 10, 25], &[1; 55], &[19, 36]] {
        let (mut stage, mut actor) = (Stage::new(), Actor::new(Meter::default()));
        let meter = stage.spawn(Meter::default()).id();
        stage.set_sampling(Some(ms(10)));
        actor.set_sampling(Some(ms(10)));
        for &tick in ticks {
            stage.tick(ms(tick), &mut ()).unwrap();
            actor.tick(ms(tick), &mut ()).unwrap();
        }
        assert_eq!(stage.data(meter).unwrap().samples, [20, 30, 40, 50]);
        assert_eq!(actor.data().samples, [20, 30, 40, 50]);
        assert!((actor.body().position.x - 35.0).abs() < 1e-4);
        assert_eq!(stage.body(meter), Some(actor.body()));
    }
}

#[test]
fn nothing_is_sampled_at_0_and_none_goes_back_to_the_ends_of_ticks() {
    let mut stage = Stage::new();
    let meter = stage.spawn(Meter::default()).state(MeterState::Awake).id();
    stage.set_sampling(Some(ms(10)));
    for tick in [0, 13] {
        stage.tick(ms(tick), &mut ()).unwrap();
    }
    stage.set_sampling(None);
    stage.tick(ms(4), &mut ()).unwrap();
    assert_eq!(stage.data(meter).unwrap().samples, [10, 17]);
}

/// Ten thousand million periods pass first.
#[test]
fn periods_in_which_nothing_asks_are_skipped() {
    let (mut stage, mut actor) = (Stage::new(), Actor::new(Sleeper));
    let sleeper = stage.spawn(Sleeper).id();
    stage.set_sampling(Some(Duration::from_micros(100)));
    actor.set_sampling(Some(Duration::from_micros(100)));
    stage.tick(Duration::from_secs(2_000_000), &mut ()).unwrap();
    actor.tick(Duration::from_secs(2_000_000), &mut ()).unwrap();
    assert_eq!((stage.state(sleeper), actor.state()), (Some(SleeperState::Done), SleeperState::Done));
}

#[test]
fn the_period_is_saved_and_a_short_one_is_a_fault() {
    let (mut stage, mut actor) = (Stage::<()>::new(), Actor::new(Meter::default()));
    stage.spawn(Meter::default());
    for period in [ms(10), Duration::from_micros(99)] {
        stage.set_sampling(Some(period));
        actor.set_sampling(Some(period));
    }
    let mut stage: Stage = Stage::load(stage.save::<Meter>().unwrap()).unwrap();
    let mut actor: Actor<Meter> = serde_json::from_str(&serde_json::to_string(&actor).unwrap()).unwrap();
    assert_eq!([stage.sampling(), actor.sampling()], [Some(ms(10)); 2]);
    for faults in [stage.tick(ms(1), &mut ()), actor.tick(ms(1), &mut ())] {
        let fault = faults.unwrap_err().into_iter().next().unwrap();
        assert!(matches!(fault.cause, FaultCause::BadValue { name: "sampling", .. }));
    }
}
