//! When the player may act, and which chains only decorate.

use crate::{Switch, explore, explore_with, is, lengths, prop, put, replay};
use kareta::{Stage, machine};
use std::time::Duration;

machine! {
    struct Door;
    st = "open" { wait { t=3s go="shut" } click { go="passed" } }
    st = "shut" {}
    st = "passed" {}
}

#[test]
fn a_door_that_shuts_is_explored_both_ways_at_any_speed() {
    for speed in [1.0, 0.3, 7.0] {
        let mut stage = Stage::new();
        put!(stage, Door, "door", 0.0);
        stage.set_speed(speed);
        let report = explore(&stage, is("door", "passed"));
        assert_eq!((lengths(&report), report.situations()), ((Some(1), Some(0)), 3));
        assert_eq!(replay(report.dead_end().unwrap(), &stage, &()).0.now(), Duration::from_secs(3));
    }
}

#[test]
fn no_time_passes_at_speed_0() {
    let mut stage = Stage::new();
    put!(stage, Door, "door", 0.0);
    stage.set_speed(0.0);
    assert_eq!(explore(&stage, is("door", "passed")).unreached(), [("Door", "shut")]);
}

machine! {
    struct Pendulum;
    st = "swinging" {
        move  { dx=100 t=400 }
        move  { dx=-100 t=400 loop=-1 }
        click { if=0 go="caught" }
        if    { par=x val=100 }
    }
    st = "caught" {}
}

#[test]
fn the_end_of_a_command_that_fires_nothing_is_a_moment_too() {
    let mut stage = Stage::new();
    put!(stage, Pendulum, "bob", 0.0);
    let report = explore(&stage, is("bob", "caught"));
    assert_eq!((lengths(&report), report.situations()), ((Some(1), None), 3));
}

machine! {
    struct Shortcut;
    st = "a" { click { go="b" } wait { t=1 go="slow" } }
    st = "b" { click { go="end" } }
    st = "slow" { wait { t=1 } wait { t=1 } wait { t=1 } wait { t=1 go="b2" } }
    st = "b2" { click { go="end" } }
    st = "end" {}
}

#[test]
fn waits_do_not_count_towards_the_shortest() {
    let mut stage = Stage::new();
    put!(stage, Shortcut, "it", 0.0);
    assert_eq!(lengths(&explore(&stage, is("it", "end"))), (Some(1), None));
}

machine! {
    struct Ball;
    st = "held" { click { go="rolling" } }
    st = "rolling" { phys { vx=100 } apply { obj="hole" go="sunk" } }
    st = "sunk" {}
}

#[test]
fn sampling_uses_the_stages_period_or_16_ms() {
    // The boxes overlap once the ball is past 80, which is after 800 ms.
    for (period, moment) in [(None, 816), (Some(30), 810), (Some(250), 1000)] {
        let mut stage = Stage::new();
        stage.set_sampling(period.map(Duration::from_millis));
        put!(stage, Ball, "ball", 0.0);
        prop(&mut stage, "hole", 100.5, 20.0);
        let report = explore(&stage, is("ball", "sunk"));
        assert_eq!((lengths(&report), report.situations()), ((Some(1), None), 3));
        assert_eq!(replay(report.solution().unwrap(), &stage, &()).0.now(), Duration::from_millis(moment));
    }
}

#[test]
fn the_player_waits_only_so_long_and_the_report_says_so() {
    let mut stage = Stage::new();
    put!(stage, Ball, "ball", 0.0);
    prop(&mut stage, "hole", 7000.0, 20.0);
    let hasty = explore(&stage, is("ball", "sunk"));
    assert!(hasty.solution().is_none() && hasty.to_string().contains("waiting more than 60 s"), "{hasty}");
    let patient = explore_with(&stage, &(), &|stage, ()| is("ball", "sunk")(stage), |explorer| {
        explorer.patience(Duration::from_secs(80))
    });
    assert!(patient.solution().is_some() && !patient.to_string().contains("waiting more"), "{patient}");
}

machine! {
    struct Kettle;
    st = "cold" { wait { when=(cx.time_in_state().as_secs() >= 2) go="warm" } }
    st = "warm" { step { do=(if cx.time_in_state().as_secs() >= 2 { cx.set("x", 1.0) }) } wait { if=0 go="hot" } if { par=x val=1 } }
    st = "hot" {}
}

#[test]
fn rust_that_watches_the_clock_is_waited_for() {
    let mut stage = Stage::new();
    put!(stage, Kettle, "kettle", 0.0);
    let report = explore(&stage, is("kettle", "hot"));
    assert_eq!(lengths(&report), (Some(0), None));
    assert!(report.to_string().contains("Rust reads the clock"));
}

machine! {
    struct Windmill;
    st = "turning" {
        rot   { vr=33 }
        alpha { ta=0.2 t=70 }
        alpha { ta=1 t=110 loop=-1 }
        wait  { t=50 dt=50 loop=-1 }
        phys  { vx=3 }
        draw  { res="sails" ft=30 c2=3 loop=-1 }
    }
}

machine! {
    struct Beacon;
    st = "dark" { wait { t=1s go="lit" } }
    st = "lit" { wait { t=700 go="dark" } }
}

/// A beacon, a switch and a windmill, and whether their search is complete.
fn is_finite(more: impl FnOnce(&mut Stage, kareta::ObjectId)) -> bool {
    let mut stage = Stage::new();
    stage.spawn(Beacon);
    put!(stage, Switch, "switch", -100.0);
    let mill = put!(stage, Windmill, "mill", 100.0);
    more(&mut stage, mill.id());
    let report =
        explore_with(&stage, &(), &|stage, ()| is("switch", "on")(stage), |explorer| explorer.limit(300));
    assert_eq!(report.solution().unwrap().len(), 1);
    report.is_complete()
}

#[test]
fn chains_that_only_decorate_are_left_out_and_listed() {
    let mut stage = Stage::new();
    stage.spawn(Beacon);
    put!(stage, Windmill, "mill", 0.0);
    let report = kareta_explore::Explorer::new(stage, ()).run();
    assert_eq!((report.is_complete(), report.situations()), (true, 2));
    for kind in ["rot", "alpha", "wait", "phys"] {
        assert_eq!(report.to_string().matches(&format!("`{kind}` in \"turning\" of Windmill")).count(), 1);
    }
    assert!(!report.to_string().contains("`dt`"), "{report}");
}

machine! {
    struct Gauge;
    st = "reading" { click { if=0 } if { obj="mill" par=ang op=">" val=90 } }
}

machine! {
    struct Ruler;
    st = "reading" { click { if=0 } if { obj="mill" par=w op=">" val=90 } }
}

machine! {
    struct Net { prey: &'static str }
    st = "set" { drop { obj=(self.prey) } }
}

machine! {
    struct Trap;
    st = "set" { drop { obj="mill" } }
}

machine! {
    struct Hatch;
    st = "shut" { wait { t=5s go="open" } }
    st = "open" { call { do=(cx.spawn(Gauge);) } }
}

#[test]
fn a_chain_does_not_decorate_if_anything_depends_on_it() {
    assert!(is_finite(|_, _| {}));
    assert!(is_finite(|stage, _| _ = stage.spawn(Ruler).id()), "`w` does not move");
    assert!(!is_finite(|stage, _| _ = stage.spawn(Gauge).id()), "its angle is read");
    assert!(!is_finite(|stage, _| _ = stage.spawn(Hatch).id()), "its angle is read later");
    assert!(!is_finite(|stage, _| _ = stage.spawn(Trap).id()), "it can be hit");
    assert!(!is_finite(|stage, _| _ = stage.spawn(Net { prey: "mill" }).id()), "Rust may name it");
    assert!(!is_finite(|stage, mill| _ = stage.spawn(Switch).parent(mill).id()), "its child takes input");
}
