//! `delay`, `from`, `yoyo`, `repeat`, `ts` and `ds`.

use crate::{click, passes};
use PlayState::*;
use kareta::{FaultCause, Handle, machine};
use kareta_tests::{Game, Rig, stamp};

machine! {
    struct Play { number: f32 = 0.0, open: bool = false }
    host Game;
    st = "end" {}
    st = "late" { move { dx=({ stamp(cx, "asked"); 10 }) t=100 delay=50 loop=1 go="end" } }
    st = "late_target" { move { tx=100 v=100 delay=500 go="end" } click { init { x=90 } } }
    st = "late_flight" { phys { vx=100 t=100 delay=100 go="end" } }
    st = "in_a_row" { move { dx=10 t=10 } move { dx=10 t=10 delay=10 } move { dx=10 t=10 yoyo } move { dx=10 t=10 } }
    st = "restarted" { move { dx=10 t=10 delay=100 } click { move=0 } }
    st = "arriving" { init { y=10 } move { dy=40 t=100 delay=100 from } click { go="end" } }
    st = "pulsing" { scale { break } scale { ds=0.2 t=80 yoyo } click { scale=1 } }
    st = "beating" { alpha { ta=0 t=100 delay=10 yoyo repeat=2 do=(stamp(cx, "done")) } }
    st = "sawing" { rot { da=90 t=100 repeat=-1 when=(self.open) go="end" } }
    st = "wagging" { rot { vr=100 t=100 yoyo } }
    st = "growing" { scale { ts=3 t=100 } scale { ds=-1 dy=1 t=100 } }
    st = "bad_delay" { move { dx=5 delay=(self.number) go="end" } }
    st = "bad_repeat" { move { dx=5 repeat=(self.number) go="end" } }
}

fn solo(state: PlayState) -> (Rig, Handle<Play>) {
    Rig::solo(Play::default(), state)
}

#[test]
fn a_delay_comes_before_the_values_and_again_in_each_pass() {
    for tick in [1, 7, 400] {
        let (mut rig, it) = solo(Late);
        (0..400 / tick).for_each(|_| _ = rig.run(tick));
        assert_eq!((rig.notes(), rig.trace(it)), ("asked@50 asked@200".into(), "late@0 end@300".into()));
    }
    let (mut rig, it) = solo(LateTarget);
    assert!(rig.run(100).inspect(it).unwrap().to_string().contains("starts in 400 ms"));
    assert_eq!(click(&mut rig, it).run(1000).trace(it), "late_target@0 end@600");
    let (mut rig, it) = solo(LateFlight);
    passes(&mut rig, it, "x", &[(100, 0.0), (150, 5.0), (900, 10.0)]);
}

#[test]
fn no_hand_over_skips_a_delay_or_a_style() {
    let (mut rig, it) = solo(InARow);
    passes(&mut rig, it, "x", &[(15, 10.0), (25, 15.0), (40, 30.0), (45, 25.0), (55, 25.0), (99, 30.0)]);
}

#[test]
fn a_start_or_a_pause_moves_the_end_of_a_delay() {
    let (mut rig, it) = solo(Restarted);
    click(rig.run(60), it).pause(it);
    rig.run(1000).resume(it);
    passes(&mut rig, it, "x", &[(1160, 0.0), (1165, 5.0)]);
}

#[test]
fn from_jumps_before_its_delay_and_lands_when_it_is_cut() {
    let (mut rig, it) = solo(Arriving);
    passes(&mut rig, it, "y", &[(0, 50.0), (100, 50.0), (125, 40.0)]);
    assert_eq!(click(&mut rig, it).xy(it), [0.0, 10.0]);
}

#[test]
fn a_button_that_is_clicked_twice_does_not_creep() {
    let (mut rig, it) = solo(Pulsing);
    passes(click(&mut rig, it), it, "sy", &[(40, 1.1)]);
    passes(click(&mut rig, it), it, "sx", &[(120, 1.2), (160, 1.1)]);
    assert_eq!(rig.run(40).get(it, "sx"), 1.0);
}

#[test]
fn repeats_start_from_the_same_place_and_fire_once() {
    let (mut rig, it) = solo(Beating);
    passes(&mut rig, it, "al", &[(110, 0.0), (210, 1.0), (235, 0.75), (1000, 1.0)]);
    assert_eq!(rig.notes(), "done@610");
    let (mut rig, it) = solo(Sawing);
    passes(&mut rig, it, "ang", &[(50, 45.0), (1_000_010, 9.0)]);
    rig.data_mut(it).unwrap().open = true;
    passes(rig.run(10), it, "ang", &[(2_000_000, 18.0)]);
    let (mut rig, it) = solo(Wagging);
    passes(&mut rig, it, "ang", &[(100, 10.0), (150, 5.0)]);
}

#[test]
fn ts_and_ds_serve_each_axis_that_has_no_value_of_its_own() {
    let (mut rig, it) = solo(Growing);
    assert_eq!(rig.run(50).body(it).unwrap().scale.to_array(), [2.0; 2]);
    assert_eq!(rig.run(150).body(it).unwrap().scale.to_array(), [2.0, 4.0]);
}

#[test]
fn a_bad_delay_or_repeat_is_a_fault_that_changes_nothing() {
    for (state, number, blamed) in [
        (BadDelay, -1.0, "delay"),
        (BadRepeat, 0.5, "repeat"),
        (BadRepeat, -2.0, "repeat"),
        (BadRepeat, -1.0, "repeat"),
    ] {
        let (mut rig, it) = Rig::solo(Play { number, open: false }, state);
        assert!(matches!(rig.causes(0)[..], [FaultCause::BadValue { name, .. }] if name == blamed));
        assert_eq!((rig.xy(it), rig.state(it)), ([0.0; 2], Some(End)));
    }
}
