//! `p`, `dt` and Rust's own random numbers.

use crate::{explore, is, lengths, put, replay};
use kareta::{Stage, machine};
use kareta_explore::Explorer;
use std::time::Duration;

machine! {
    struct Coin { chance: f32 }
    st = "ready" { click { go="tossed" } }
    st = "tossed" { call { p=(self.chance) go="heads" } wait { t=0 go="tails" } }
    st = "heads" {}
    st = "tails" {}
}

#[test]
fn a_p_is_tried_both_ways_unless_it_is_certain() {
    let cases = [
        (1e-9, (Some(1), Some(1))),
        (0.999_999, (Some(1), Some(1))),
        (1.0, (Some(1), None)),
        (0.0, (None, Some(0))),
    ];
    for (chance, expected) in cases {
        let mut stage = Stage::new();
        put!(stage, Coin { chance }, "coin", 0.0);
        assert_eq!(lengths(&explore(&stage, is("coin", "heads"))), expected, "p={chance}");
    }
}

#[test]
fn rolls_of_one_instant_are_tried_in_every_combination() {
    let mut stage = Stage::new();
    (0..5).for_each(|_| _ = stage.spawn(Coin { chance: 0.5 }).state(CoinState::Tossed).id());
    let report =
        explore(&stage, |stage| stage.iter::<Coin>().all(|(it, _)| stage.is_in(it, CoinState::Heads)));
    assert_eq!((lengths(&report), report.situations()), ((Some(0), Some(0)), 32));
    assert!(report.solution().unwrap().to_string().contains("Coin #5: by chance, `call` 0 takes its `go`"));
}

machine! {
    struct Race;
    st = "running" {
        wait  { t=1000 dt=400 go="hare" }
        alpha { t=1399 go="tortoise" }
    }
    st = "hare" {}
    st = "tortoise" {}
}

#[test]
fn a_dt_is_tried_at_both_ends() {
    let mut stage = Stage::new();
    put!(stage, Race, "race", 0.0);
    for (winner, millis) in [("hare", 600), ("tortoise", 1399)] {
        let report = explore(&stage, is("race", winner));
        assert_eq!(replay(report.solution().unwrap(), &stage, &()).0.now(), Duration::from_millis(millis));
        assert!(report.to_string().contains("a `dt` between its ends"));
    }
}

machine! {
    struct Gambler;
    st = "rolling" { call { p=0.5 go="rich" } wait { t=0 go="rolling" } }
    st = "rich" {}
}

#[test]
fn a_command_that_rolls_until_it_wins_is_no_runaway() {
    let mut stage = Stage::new();
    put!(stage, Gambler, "gambler", 0.0);
    let report = explore(&stage, is("gambler", "rich"));
    report.assert_ok();
    assert!(report.to_string().contains("rolls more than 12 times"));
}

machine! {
    struct Die { face: u32 = 0 }
    st = "a" { click { do=(cx.random();) go="b" } wait { t=1 go="a2" } }
    st = "a2" { wait { t=1 go="b" } }
    st = "b" { click { do=(self.face = 1 + cx.random_below(1_000_000)) go="cast" } }
    st = "cast" {}
}

/// Two plays come to "b" with different streams, and only one of them leads on to the face that the search saw.
#[test]
fn a_trace_replays_though_rust_draws_random_numbers() {
    let mut stage = Stage::new();
    let die = put!(stage, Die::default(), "die", 0.0);
    let mut clicked = stage.clone();
    (0..2).for_each(|_| clicked.send(die, DieEvent::Click));
    clicked.tick(Duration::ZERO, &mut ()).unwrap();
    let report = explore(&stage, |stage| stage.data(die).unwrap().face == clicked.data(die).unwrap().face);
    assert_eq!(report.solution().unwrap().len(), 2);
    assert!(report.to_string().contains("random numbers that Rust drew"));
}

#[test]
fn a_replay_leaves_the_stage_to_its_own_luck() {
    let mut stage = Stage::new();
    let coins = [0.0, 50.0].map(|x| put!(stage, Coin { chance: 1.0 - 1e-7 }, "coin", x));
    let report =
        Explorer::new(stage.clone(), ()).goal(|stage, ()| stage.is_in(coins[0], CoinState::Tails)).run();
    let (mut stage, ..) = replay(report.solution().unwrap(), &stage, &());
    stage.send(coins[1], CoinEvent::Click);
    stage.tick(Duration::ZERO, &mut ()).unwrap();
    assert_eq!(coins.map(|coin| stage.state_name(coin)), [Some("tails"), Some("heads")]);
}
