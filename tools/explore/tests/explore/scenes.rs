//! `visible`, `block`, `rate` and `attach`.

use crate::identity::count;
use crate::{Switch, explore, is, lengths, prop, put, replay};
use kareta::{Stage, machine};
use std::time::Duration;

machine! {
    /// Each click writes the other of two values to a parameter of the object named "it".
    struct Lever { par: &'static str, values: [f32; 2] }
    st = "up" { call { do=(self.write(cx, 0)) } click { go="down" } }
    st = "down" { call { do=(self.write(cx, 1)) } click { go="up" } }
}

impl Lever {
    fn write(&self, cx: &mut kareta::Cx<'_, impl kareta::Host>, which: usize) {
        let it = cx.find("it").next().unwrap();
        cx.set_param(it, self.par, self.values[which]);
    }
}

#[test]
fn what_is_hidden_must_be_shown_first() {
    let mut stage = Stage::new();
    let panel = stage.spawn_prop("it").id();
    stage.spawn(Switch).name("switch").parent(panel).with_param("w", 20.0).with_param("h", 20.0);
    put!(stage, Lever { par: "visible", values: [0.0, 1.0] }, "lever", 100.0);
    assert_eq!((lengths(&explore(&stage, is("switch", "on"))), count(&stage)), ((Some(2), None), 4));
}

#[test]
fn what_is_blocked_is_reached_only_where_it_sticks_out() {
    for (x, moves) in [(0.0, 2), (11.0, 1)] {
        let mut stage = Stage::new();
        put!(stage, Switch, "switch", 0.0);
        prop(&mut stage, "it", x, 40.0);
        put!(stage, Lever { par: "block", values: [1.0, 0.0] }, "lever", 100.0);
        assert_eq!(lengths(&explore(&stage, is("switch", "on"))), (Some(moves), None));
    }
}

machine! {
    struct Shy;
    st = "out" { press { go="hiding" } }
    st = "hiding" { init { visible=0 } }
}

#[test]
fn a_press_that_hides_its_object_is_still_a_click() {
    let mut stage = Stage::new();
    put!(stage, Shy, "shy", 0.0);
    assert_eq!(lengths(&explore(&stage, is("shy", "hiding"))), (Some(1), None));
}

machine! {
    struct Tide;
    st = "low" { wait { t=1s go="high" } }
    st = "high" { wait { t=1s go="low" } }
}

#[test]
fn moments_follow_each_objects_own_clock() {
    for (rate, millis) in [(0.5, 2000), (4.0, 250)] {
        let mut stage = Stage::new();
        stage.spawn(Tide).name("it").with_param("rate", rate);
        let report = explore(&stage, is("it", "high"));
        assert_eq!(replay(report.solution().unwrap(), &stage, &()).0.now(), Duration::from_millis(millis));
        assert_eq!(count(&stage), 2);
    }
}

#[test]
fn a_frozen_object_must_be_thawed_and_when_that_was_does_not_count() {
    let mut stage = Stage::new();
    let world = stage.spawn_prop("it").id();
    stage.spawn(Tide).name("tide").parent(world);
    put!(stage, Lever { par: "rate", values: [0.0, 1.0] }, "lever", 100.0);
    assert_eq!((lengths(&explore(&stage, is("tide", "high"))), count(&stage)), ((Some(1), None), 4));
}

machine! {
    struct Parcel;
    st = "down" { attach {} init { x=100 y=0 } click { go="carried" } }
    st = "carried" { attach { obj="hand" } move { tx=0 ty=0 t=300 } click { go="down" } }
}

machine! {
    struct Hand;
    st = "waving" { rot { vr=7 } }
}

#[test]
fn a_parent_counts_and_what_may_become_one_does_not_only_decorate() {
    let mut stage = Stage::new();
    put!(stage, Parcel, "parcel", 100.0);
    let mut waving = stage.clone();
    prop(&mut stage, "hand", 0.0, 20.0);
    // Down, just taken, and in the hand.
    assert_eq!(count(&stage), 3);
    waving.spawn(Hand).name("hand");
    let report = kareta_explore::Explorer::new(waving, ()).limit(100).run();
    assert!(!report.is_complete() && report.to_string().contains("`ang` of \"hand\""), "{report}");
}
