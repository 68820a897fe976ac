//! `rate`: each object's own clock.

use crate::{hindrance, reloaded};
use kareta::{Actor, FaultCause, Handle, ObjectId, machine};
use kareta_tests::{Game, Rig, millis, ms, near, note, seeded, stamp};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use std::time::Duration;

machine! {
    #[derive(Serialize, Deserialize)]
    struct Timer;
    host Game;
    st = "wait" {
        wait  { t=1000 go="done" }
        move  { dx=100 t=1000 }
        click { do=(stamp(cx, "click")) }
    }
    st = "done" {}
    st = "patrol" {
        draw { res="sheet" ft=7 loop=-1 }
        move { dx=10 t=1 }
        move { dx=-10 t=1 loop=-1 }
    }
    st = "steps" {
        step { do=(let times = [cx.dt(), cx.time_in_state(), cx.now()].map(millis); note(cx, format!("{times:?}"))) }
    }
    st = "busy" {
        wait { t=13 dt=5 do=(let rate = cx.random_range(0.2..3.0); cx.set("rate", rate)) go="flying" }
        rot  { da=90 t=20 ease=quad_in }
    }
    st = "flying" {
        phys { vx=30 ay=900 t=11 go="busy" }
    }
}

fn in_world(state: TimerState) -> (Rig, ObjectId, Handle<Timer>) {
    let mut rig = Rig::new();
    let world = rig.spawn_prop("world").id();
    let timer = rig.spawn(Timer).parent(world).state(state).size(10.0, 10.0).id();
    (rig, world, timer)
}

#[test]
fn a_new_rate_applies_to_commands_under_way() {
    let (mut rig, world, timer) = in_world(TimerState::Wait);
    rig.run(400).set_param(world, "rate", 0.5);
    near(rig.run(200).xy(timer)[0], 50.0);
    assert_eq!(rig.bodies().nth(1).map(|(_, body)| body), rig.body(timer));
    assert_eq!(hindrance(&rig, timer), "at rate 0.5");
    assert_eq!((rig.run(5000).trace(timer).as_str(), rig.xy(timer)), ("wait@0 done@1600", [100.0, 0.0]));
}

#[test]
fn rates_multiply_up_to_a_thousand_and_reach_later_children() {
    for (outer, own, end) in [(4.0, 0.5, "500"), (1000.0, 1000.0, "1"), (0.25, 4.0, "1000")] {
        let mut rig = Rig::new();
        let world = rig.spawn_prop("world").with_param("rate", outer).id();
        let timer = rig.spawn(Timer).with_param("rate", own).parent(world).id();
        assert_eq!(rig.run(2000).trace(timer), format!("wait@0 done@{end}"));
    }
}

#[test]
fn a_frozen_child_stays_frozen_when_its_world_thaws_and_still_takes_input() {
    let (mut rig, world, timer) = in_world(TimerState::Wait);
    rig.set_param(world, "rate", 0.0);
    assert_eq!(hindrance(rig.run(50), timer), "at rate 0 with \"world\" #0v0");
    rig.set_param(timer, "rate", 0.0);
    rig.set_param(world, "rate", 1.0);
    assert_eq!(rig.run(4950).click(0.0, 0.0).notes(), "click@5000");
    assert_eq!((hindrance(&rig, timer).as_str(), rig.xy(timer)), ("at rate 0", [0.0, 0.0]));
    rig.set_param(timer, "rate", 1.0);
    assert_eq!(rig.run(2000).trace(timer), "wait@0 done@6000");
}

#[test]
fn a_pause_stops_an_own_clock_whenever_the_rate_was_set() {
    for (before, end) in [(1.0, 1100 + 450), (0.5, 1100 + 475)] {
        let (mut rig, world, timer) = in_world(TimerState::Wait);
        rig.set_param(world, "rate", before);
        rig.run(100).pause(timer);
        rig.run(500).set_param(world, "rate", 2.0);
        let mut rig = reloaded::<Timer>(rig.run(500));
        rig.resume(timer);
        assert_eq!(rig.run(2000).trace(timer), format!("wait@0 done@{end}"));
    }
}

#[test]
fn dt_and_time_in_state_are_on_the_own_clock_and_now_is_not() {
    let (mut rig, world, _) = in_world(TimerState::Steps);
    rig.run(10).set_param(world, "rate", 3.0);
    assert_eq!(rig.run(10).notes(), "[10.0, 10.0, 10.0] [30.0, 40.0, 20.0]");
}

#[test]
fn a_fast_loop_does_not_drift_although_its_ends_fall_between_nanoseconds() {
    let (mut rig, world, timer) = in_world(TimerState::Patrol);
    rig.set_param(world, "rate", 999.0);
    // 9,990 ms of its own is a whole number of laps.
    assert_eq!(rig.run(10).xy(timer), [0.0, 0.0]);
    assert_eq!(rig.drawn()[0].frame, 9990 / 7 % 4);
}

#[test]
fn a_rate_out_of_range_is_a_fault_and_changes_nothing() {
    for rate in [-0.5, 1001.0, f32::NAN] {
        let (mut rig, _, timer) = in_world(TimerState::Wait);
        rig.set_param(timer, "rate", rate);
        assert!(matches!(rig.causes(0)[..], [FaultCause::BadValue { name: "rate", .. }]));
        assert_eq!(rig.get(timer, "rate"), 1.0);
    }
}

#[test]
fn a_slot_does_not_pass_its_clock_on() {
    let (mut rig, _, timer) = in_world(TimerState::Wait);
    rig.set_param(timer, "rate", 0.0);
    rig.run(10).despawn(timer);
    let heir = rig.run(0).spawn(Timer).id();
    assert_eq!(rig.run(1000).trace(heir), "wait@10 done@1010");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn neither_ticks_nor_saves_change_what_rates_give(rate in 0.01f32..40.0, cuts in prop::collection::vec(0..9_000_000u64, 1..30)) {
        let (mut whole, world, _) = in_world(TimerState::Busy);
        let busy = whole.spawn(Timer).parent(world).state(TimerState::Busy).id();
        whole.spawn(Timer).parent(busy).state(TimerState::Patrol);
        whole.set_param(world, "rate", rate);
        let mut cut = whole.clone();
        for &nanos in &cuts {
            cut.stage.tick(Duration::from_nanos(nanos), &mut cut.game).unwrap();
            cut = reloaded::<Timer>(&cut);
        }
        whole.stage.tick(Duration::from_nanos(cuts.iter().sum()), &mut whole.game).unwrap();
        prop_assert_eq!(&cut.game.changes, &whole.game.changes);
        prop_assert_eq!(cut.checksum::<Timer>().unwrap(), whole.checksum::<Timer>().unwrap());
    }

    #[test]
    fn an_actor_keeps_the_same_time_as_a_stage(cuts in prop::collection::vec(0..30_000_000u64, 1..30)) {
        let (mut rig, timer) = Rig::solo(Timer, TimerState::Busy);
        let (mut actor, mut game) = (Actor::new(Timer).with_state(TimerState::Busy), Game::default());
        for &nanos in &cuts {
            actor.tick(Duration::from_nanos(nanos), &mut game).unwrap();
            actor = serde_json::from_str(&serde_json::to_string(&actor).unwrap()).unwrap();
        }
        actor.tick(ms(50), &mut game).unwrap();
        rig.stage.tick(actor.now(), &mut rig.game).unwrap();
        let times = |game: &Game| game.changes.iter().map(|change| change.at).collect::<Vec<_>>();
        prop_assert_eq!(times(&game), times(&rig.game));
        prop_assert_eq!(Some(actor.body()), rig.body(timer));
    }
}
