//! `short`, `obj`, `arc`, `path` and `orient`.

use crate::{click, passes};
use WayState::*;
use kareta::{FaultCause, Handle, Vec2, machine, vec2};
use kareta_tests::{Rig, near, near_xy};

const CORNER: [(f32, f32); 2] = [(30.0, 0.0), (30.0, 40.0)];

machine! {
    struct Way { points: Vec<Vec2> = Vec::new() }
    st = "end" {}
    st = "short" { init { ang=10 } rot { ta=350 short vr=100 } rot { ta=170 short t=100 } }
    st = "facing" { init { ang=720 } rot { obj="goal" vr=100 } rot { obj="goal" da=450 t=100 } }
    st = "fetching" { move { obj="goal" dx=5 t=100 go="end" } }
    st = "hopping" { move { dx=100 arc=20 v=1000 go="end" } }
    st = "legs" {
        init { x=10 } var { name="down" val=40 }
        move { path=[(30, 0), (30px, down),] relative v=100 orient go="end" }
        click { go="end" }
    }
    st = "constant" { move { path=CORNER t=700 from } }
    st = "given" { move { path=(&self.points) v=100 go="end" } }
    st = "endless" { move { path=(core::iter::repeat([1.0, 2.0])) v=100 go="end" } }
    st = "round" { move { path=[(100, 100), (0, 200), (-100, 100), (0, 0)] smooth orient t=1s repeat=1 } }
}

fn solo(state: WayState) -> (Rig, Handle<Way>) {
    Rig::solo(Way::default(), state)
}

#[test]
fn a_short_turn_is_clockwise_at_half_a_turn() {
    let (mut rig, it) = solo(Short);
    passes(&mut rig, it, "ang", &[(100, 0.0), (200, -10.0), (300, 170.0)]);
}

#[test]
fn a_turn_towards_an_object_goes_the_shorter_way() {
    let (mut rig, it) = solo(Facing);
    rig.spawn_prop("goal").at(0.0, -50.0);
    rig.spawn_prop("goal").at(0.0, 50.0);
    passes(&mut rig, it, "ang", &[(450, 675.0), (900, 630.0), (1000, 1080.0)]);
}

#[test]
fn a_move_finds_an_object_whatever_their_parents() {
    let mut rig = Rig::new();
    let own = rig.spawn_prop("own").at(100.0, 0.0).with_param("sx", 2.0).id();
    let other = rig.spawn_prop("other").at(0.0, 10.0).with_param("ang", 90.0).id();
    rig.spawn_prop("goal").parent(other).at(20.0, 0.0);
    let it = rig.spawn(Way::default()).state(Fetching).parent(own).id();
    near_xy(rig.run(100).xy(it), [-45.0, 30.0]);

    let (mut rig, it) = solo(Fetching);
    assert_eq!(rig.causes(0), [FaultCause::NoObject("goal".into())]);
    assert_eq!(rig.xy(it), [0.0; 2]);
}

#[test]
fn an_arc_lifts_the_way_and_keeps_the_straight_speed() {
    let (mut rig, it) = solo(Hopping);
    passes(&mut rig, it, "y", &[(25, -15.0), (50, -20.0), (100, 0.0)]);
    assert_eq!(rig.trace(it), "hopping@0 end@100");
}

#[test]
fn a_path_is_travelled_by_distance_and_its_angle_stops_with_it() {
    let (mut rig, it) = solo(Legs);
    near_xy(rig.run(200).xy(it), [30.0, 0.0]);
    passes(&mut rig, it, "ang", &[(200, 0.0), (400, 90.0)]);
    let mut cut = rig.clone();
    assert_eq!((rig.run(999).xy(it), rig.trace(it)), ([40.0, 40.0], "legs@0 end@700".into()));
    near_xy(click(&mut cut, it).run(999).xy(it), [40.0, 10.0]);
    let (mut rig, it) = solo(Round);
    let angle = rig.run(300).get(it, "ang");
    rig.set_state(it, End);
    near(rig.run(300).get(it, "ang"), angle);
}

#[test]
fn a_smooth_circuit_has_an_even_speed_and_never_jumps_by_a_turn() {
    let (mut rig, it) = solo(Round);
    let mut sample = || (rig.run(4).body(it).unwrap().position, rig.get(it, "ang"));
    let samples: Vec<(Vec2, f32)> = (0..499).map(|_| sample()).collect();
    let steps: Vec<f32> = samples[..249].windows(2).map(|pair| pair[0].0.distance(pair[1].0)).collect();
    assert!(steps.iter().all(|step| (step / steps[0] - 1.0).abs() < 0.01));
    assert!(samples.windows(2).all(|pair| (pair[0].1 - pair[1].1).abs() < 180.0));
    near(samples[350].1 - samples[100].1, 360.0);
}

#[test]
fn rust_gives_any_iterable_and_a_bad_one_changes_nothing() {
    let (mut rig, it) = solo(Constant);
    near_xy(rig.run(100).xy(it), [30.0, 30.0]);
    for (points, end, faults) in [
        (vec![vec2(0.0, 10.0), vec2(10.0, 10.0)], [10.0; 2], 0),
        (vec![Vec2::ONE; 10_000], [1.0; 2], 0),
        (vec![], [0.0; 2], 0),
        (vec![Vec2::ONE, Vec2::NAN], [0.0; 2], 1),
        (vec![Vec2::ONE; 10_001], [0.0; 2], 1),
    ] {
        let (mut rig, it) = Rig::solo(Way { points }, Given);
        assert_eq!((rig.causes(200).len(), rig.xy(it), rig.state(it)), (faults, end, Some(End)));
    }
    assert!(matches!(solo(Endless).0.causes(0)[..], [FaultCause::BadValue { name: "path", .. }]));
}
