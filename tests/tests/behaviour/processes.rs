//! `wait`, `move`, `rot`, `alpha` and `scale`, and writes to a body in motion.

use TweenState::*;
use kareta::machine;
use kareta_tests::{Rig, millis, near, near_xy, stamp};

machine! {
    #[allow(deprecated, reason = "some cases show which parameter wins")]
    struct Tween;
    st = "end" {}
    st = "nothing" { wait {} move {} rot {} alpha {} scale { go="end" } }
    st = "only_time" { move { t=100 } move { t=100 go="end" } }
    st = "rounded" { wait { t=0.0016 } wait { t=1.5s } wait { t=(0.0014) go="end" } }
    st = "random" { wait { t=300 dt=100 go="random" } }

    st = "move_speed" { move { dx=30 dy=-40 v=100 go="end" } }
    st = "move_mixed" { init { x=5 y=5 } move { tx=25 dy=20 t=200 } move { ty=0 t=100 go="end" } }
    st = "move_winners" { move { tx=500 dx=10 v=1 t=100 go="end" } }
    st = "move_instant" { move { tx=7 ty=8 go="end" } }
    st = "move_body_speed" { init { v=-50 } move { dx=100 v=-200 } move { dx=100 go="end" } }
    st = "move_there" { init { x=3 } move { tx=3 v=10 go="end" } }

    st = "rot_long_way" { rot { ta=350 vr=-100 go="end" } }
    st = "rot_body_speed" { init { vr=90 ang=10 } rot { da=-45 vr=450 } rot { da=-45 go="end" } }
    st = "rot_winners" { rot { ta=500 da=10 vr=1 t=100 go="end" } }
    st = "rot_instant" { rot { ta=-720 go="end" } }
    st = "spin_timed" { rot { vr=-90 t=2000 go="end" } }
    st = "spin_endless" { rot { vr=-90 } }
    st = "spin_none" { init { vr=90 } rot { break } }

    st = "alpha_speed" { alpha { ta=0 va=0.002 go="end" } }
    st = "alpha_dt" { alpha { da=-0.5 dt=400 go="end" } }
    st = "alpha_clamped" { alpha { da=-3 va=-0.001 } alpha { da=(4.0) t=1000 go="end" } }
    st = "alpha_instant" { alpha { ta=0.25 go="end" } }

    st = "scale_speed" { scale { tx=2 ty=-3 vs=2 go="end" } }
    st = "scale_relative" { scale { dx=1 t=100 } scale { dy=-0.5 ty=9 t=100 go="end" } }

    st = "write_move" { move { tx=100 ty=100 t=1000 go="end" } wait { t=250 init=1 } init { break } init { x=0 } }
    st = "write_rot" { rot { ta=100 t=1000 go="end" } wait { t=250 do=(cx.set("ang", -50.0)) } }
    st = "write_spin" { rot { vr=100 } wait { t=250 do=(cx.set("ang", 0.0)) } }
    st = "write_alpha" { alpha { ta=0.5 t=1000 go="end" } wait { t=500 do=(cx.set("al", 0.5)) } }
    st = "write_scale" { scale { tx=3 ty=3 t=1000 go="end" } wait { t=500 do=(cx.set("sy", 10.0)) } }
    st = "write_speed" { init { v=100 } move { dx=100 } move { dx=100 go="end" } wait { t=500 do=(cx.set("v", 50.0)) } }
    st = "two_chains" { move { dx=100 t=1000 } phys { vx=10 ay=20 t=2000 go="end" } }
    st = "awkward" { init { x=0.1 ang=0.7 } move { tx=1234.567 v=77.7 go="end" } rot { ta=0.3 t=333 ease=sine_in } }
    st = "cut" {
        move { dx=100 t=1000 do=(stamp(cx, "finished")) }
        rot { vr=100 } alpha { ta=0 t=1000 } scale { tx=2 t=1000 } phys { vy=100 }
        wait { t=250 go="end" }
    }
    host kareta_tests::Game;
}

/// Runs a case to its end; gives how long that took, and these parameters.
#[track_caller]
fn outcome<const N: usize>(case: TweenState, names: [&str; N]) -> (f64, [f32; N]) {
    let (mut rig, object) = Rig::solo(Tween, case);
    assert_eq!(rig.run(60_000).state(object), Some(End));
    (millis(rig.game.changes[1].at), names.map(|name| rig.get(object, name)))
}

#[track_caller]
fn at<const N: usize>(case: TweenState, time: u64, names: [&str; N]) -> [f32; N] {
    let (mut rig, object) = Rig::solo(Tween, case);
    rig.run(time);
    names.map(|name| rig.get(object, name))
}

#[test]
fn a_body_starts_with_the_defaults() {
    assert_eq!(at(End, 0, ["sx", "sy", "al", "solid"]), [1.0; 4]);
    let zeros = ["x", "y", "w", "h", "px", "py", "ang", "v", "vr", "vx", "vy", "ax", "ay", "z"];
    assert_eq!(at(End, 0, zeros), [0.0; 14]);
}

#[test]
fn a_command_with_nothing_to_change_lasts_its_t_or_no_time() {
    assert_eq!(outcome(Nothing, []).0, 0.0);
    assert_eq!(outcome(MoveThere, []).0, 0.0);
    assert_eq!(outcome(OnlyTime, ["x", "y"]), (200.0, [0.0, 0.0]));
}

#[test]
fn durations_round_to_the_nearest_microsecond() {
    let (mut rig, _) = Rig::solo(Tween, Rounded);
    assert_eq!(rig.run(2000).game.changes[1].at.as_nanos(), 2_000 + 1_500_000_000 + 1_000);
}

#[test]
fn dt_spreads_a_wait_evenly_around_t() {
    let (mut rig, _) = Rig::solo(Tween, Random);
    let changes = &rig.run(1_200_000).game.changes;
    let mut quarters = [0; 4];
    for wait in changes.windows(2).map(|pair| pair[1].at - pair[0].at) {
        assert!((200.0..=400.0).contains(&millis(wait)) && wait.as_nanos() % 1000 == 0, "{wait:?}");
        quarters[(((millis(wait) - 200.0) / 50.0) as usize).min(3)] += 1;
    }
    assert!(quarters.iter().all(|count| (880..1120).contains(count)), "{quarters:?}");
}

#[test]
fn move_follows_a_straight_line_at_its_speed() {
    assert_eq!(outcome(MoveSpeed, ["x", "y", "v"]), (500.0, [30.0, -40.0, 0.0]));
    near_xy(at(MoveSpeed, 125, ["x", "y"]), [7.5, -10.0]);
}

#[test]
fn move_mixes_axes_and_leaves_the_unnamed_one() {
    near_xy(at(MoveMixed, 100, ["x", "y"]), [15.0, 15.0]);
    assert_eq!(outcome(MoveMixed, ["x", "y"]), (300.0, [25.0, 0.0]));
}

#[test]
fn t_wins_over_a_speed_and_a_change_over_a_target() {
    assert_eq!(outcome(MoveWinners, ["x"]), (100.0, [10.0]));
    assert_eq!(outcome(RotWinners, ["ang"]), (100.0, [10.0]));
    assert_eq!(outcome(ScaleRelative, ["sx", "sy"]), (200.0, [2.0, 0.5]));
}

#[test]
fn without_time_or_speed_the_change_is_instant() {
    assert_eq!(outcome(MoveInstant, ["x", "y"]), (0.0, [7.0, 8.0]));
    assert_eq!(outcome(RotInstant, ["ang"]), (0.0, [-720.0]));
    assert_eq!(outcome(AlphaInstant, ["al"]), (0.0, [0.25]));
}

#[test]
fn the_bodys_speed_serves_commands_with_none_and_signs_are_ignored() {
    assert_eq!(outcome(MoveBodySpeed, ["x", "v"]), (2500.0, [200.0, -50.0]));
    assert_eq!(outcome(RotBodySpeed, ["ang", "vr"]), (600.0, [-80.0, 90.0]));
}

#[test]
fn rot_never_takes_the_short_way() {
    near(at(RotLongWay, 1750, ["ang"])[0], 175.0);
    assert_eq!(outcome(RotLongWay, ["ang"]), (3500.0, [350.0]));
}

#[test]
fn only_its_own_vr_makes_rot_spin() {
    assert_eq!(outcome(SpinTimed, ["ang", "vr"]), (2000.0, [-180.0, 0.0]));
    assert_eq!(at(SpinEndless, 100_000, ["ang"]), [-9000.0]);
    assert_eq!(at(SpinNone, 1000, ["ang"]), [0.0]);
}

#[test]
fn va_is_per_millisecond_and_dt_is_alphas_t() {
    assert_eq!(outcome(AlphaSpeed, ["al"]), (500.0, [0.0]));
    assert_eq!(outcome(AlphaDt, ["al"]), (400.0, [0.5]));
}

#[test]
fn alphas_target_is_clamped_before_its_duration_is_found() {
    near(at(AlphaClamped, 500, ["al"])[0], 0.5);
    near(at(AlphaClamped, 1250, ["al"])[0], 0.25);
    assert_eq!(outcome(AlphaClamped, ["al"]), (2000.0, [1.0]));
}

#[test]
fn vs_applies_to_the_larger_change() {
    near_xy(at(ScaleSpeed, 1000, ["sx", "sy"]), [1.5, -1.0]);
    assert_eq!(outcome(ScaleSpeed, ["sx", "sy"]), (2000.0, [2.0, -3.0]));
}

#[test]
fn after_a_write_a_process_adds_only_what_remains() {
    near_xy(at(WriteMove, 250, ["x", "y"]), [0.0, 25.0]);
    near_xy(at(WriteMove, 500, ["x", "y"]), [25.0, 50.0]);
    assert_eq!(outcome(WriteMove, ["x", "y"]), (1000.0, [75.0, 100.0]));
    assert_eq!(outcome(WriteRot, ["ang"]), (1000.0, [25.0]));
    assert_eq!(at(WriteSpin, 1250, ["ang"]), [100.0]);
    assert_eq!(outcome(WriteAlpha, ["al"]), (1000.0, [0.25]));
    assert_eq!(outcome(WriteScale, ["sx", "sy"]), (1000.0, [3.0, 11.0]));
}

#[test]
fn a_new_speed_counts_from_the_next_command() {
    assert_eq!(outcome(WriteSpeed, ["x"]), (3000.0, [200.0]));
}

#[test]
fn a_write_from_the_game_acts_at_the_next_ticks_start() {
    let (mut rig, object) = Rig::solo(Tween, MoveSpeed);
    rig.run(250).set_param(object, "x", 100.0);
    near(rig.get(object, "x"), 15.0);
    near_xy(rig.run(1000).xy(object), [115.0, -40.0]);
}

#[test]
fn two_chains_on_one_value_add_up() {
    near_xy(at(TwoChains, 500, ["x", "y"]), [55.0, 2.5]);
    assert_eq!(outcome(TwoChains, ["x", "y"]), (2000.0, [120.0, 40.0]));
}

#[test]
fn an_undisturbed_process_ends_exactly_on_its_target() {
    assert_eq!(outcome(Awkward, ["x", "ang"]).1, [1234.567, 0.3]);
}

#[test]
fn leaving_a_state_cuts_every_chain_where_it_is() {
    assert_eq!(
        outcome(Cut, ["x", "y", "ang", "al", "sx", "vy"]),
        (250.0, [25.0, 25.0, 25.0, 0.75, 1.25, 100.0])
    );
    assert_eq!(Rig::solo(Tween, Cut).0.run(2000).notes(), "");
}
