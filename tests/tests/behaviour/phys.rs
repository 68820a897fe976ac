//! `phys`: every row of its table, and writes that aim it again.

use BallState::*;
use kareta::machine;
use kareta_tests::{Rig, millis, near_xy};

machine! {
    struct Ball;
    st = "end" {}
    st = "endless" { phys { vx=10 vy=-20 ax=2 ay=10 } }
    st = "from_body" { init { vx=10 ay=10 } wait { t=1000 phys=1 } phys { break } phys {} }
    st = "timed" { phys { vx=10 ay=10 t=2000 go="end" } }

    st = "reach_steady" { phys { vx=50 tx=100 go="end" } }
    st = "reach_falling" { phys { ay=200 ty=100 go="end" } }
    st = "reach_rising" { phys { vy=-30 ay=10 ty=-25 go="end" } }
    st = "reach_returning" { phys { vy=-10 ay=10 ty=15 go="end" } }
    st = "reach_same_place" { phys { vy=-10 ay=10 ty=0 go="end" } }
    st = "apex" { phys { vy=-1 ay=200 ty=-100 go="end" } }
    st = "apex_wrong_way" { phys { vy=500 ay=200 ty=-100 go="end" } }
    st = "reversed" { phys { vx=-50 tx=100 go="end" } }
    st = "at_rest" { phys { tx=100 go="end" } }
    st = "never_again" { phys { vy=10 ay=10 ty=0 go="end" } }
    st = "never_again_steady" { phys { vx=10 tx=0 go="end" } }

    st = "speed_reached" { phys { vx=100 ax=-50 tvx=0 go="end" } }
    st = "speed_missed" { phys { vx=100 ax=50 tvx=20 go="end" } }
    st = "speed_no_force" { phys { vx=100 tvx=20 go="end" } }

    st = "both_sooner" { phys { ay=10 ty=40 tvy=30 go="end" } }
    st = "both_below" { phys { ay=10 ty=-25 tvy=20 go="end" } }
    st = "both_rising" { phys { ay=10 ty=-25 tvy=-20 go="end" } }
    st = "both_steady" { phys { vx=1 tx=100 tvx=50 go="end" } }
    st = "both_impossible" { phys { ay=200 ty=100 tvy=10 go="end" } }
    st = "both_backwards" { phys { ay=200 ty=100 tvy=-300 go="end" } }

    st = "two_positions" { phys { ay=200 ty=100 vx=1 ax=20 tx=50 go="end" } }
    st = "two_speed" { phys { ay=200 ty=100 ax=20 tvx=50 go="end" } }
    st = "two_position_wins" { phys { ay=200 ty=100 tx=50 tvx=7 go="end" } }
    st = "two_x_leads" { phys { ty=30 vx=50 tx=100 go="end" } }
    st = "other_axis_free" { phys { ay=200 ty=100 vx=7 go="end" } }
    st = "timed_targets" { phys { ay=10 ty=0 ax=5 tvx=30 t=2000 go="end" } }
    st = "timed_zero" { phys { tx=5 ty=6 tvx=7 tvy=8 t=0 go="end" } }

    st = "aim_endless" { phys { vx=10 ay=10 } wait { t=1000 do=(cx.set_velocity([-10.0, 0.0])) } }
    st = "aim_force" { phys { vx=10 ax=10 t=3000 go="end" } wait { t=1000 do=(cx.set("ax", 0.0)) } }
    st = "aim_target" { phys { vx=10 tx=100 go="end" } wait { t=1000 do=(cx.set("vx", -90.0)) } }
    st = "aim_timed" { phys { tx=100 t=2000 go="end" } wait { t=1000 do=(cx.set("ax", 20.0)) } }
    st = "aim_late" { phys { vx=10 t=1000 when=(false) } wait { t=2000 do=(cx.set("vx", 50.0)) } }
    st = "displaced" { phys { vx=10 tx=100 go="end" } wait { t=1000 do=(cx.set("x", 50.0)) } }
    st = "carried" { phys { ay=200 ty=100 } phys { ay=-100 tvy=0 go="end" } }
}

/// Gives position and velocity.
fn at(case: BallState, time: u64) -> ([f32; 2], [f32; 2]) {
    let (mut rig, ball) = Rig::solo(Ball, case);
    let body = rig.run(time).body(ball).unwrap();
    (body.position.into(), body.velocity.into())
}

#[track_caller]
fn ends(case: BallState, time: f64, position: [f32; 2], velocity: [f32; 2]) {
    let (mut rig, ball) = Rig::solo(Ball, case);
    assert_eq!(rig.run(60_000).state(ball), Some(End));
    assert_eq!(millis(rig.game.changes[1].at), time);
    near_xy(rig.xy(ball), position);
    near_xy(rig.body(ball).unwrap().velocity, velocity);
}

#[track_caller]
fn sets_off_at(case: BallState, velocity: [f32; 2]) {
    near_xy(at(case, 0).1, velocity);
}

#[test]
fn motion_has_constant_acceleration() {
    assert_eq!(at(Endless, 3000), ([39.0, -15.0], [16.0, 10.0]));
    ends(Timed, 2000.0, [20.0, 20.0], [10.0, 20.0]);
}

#[test]
fn what_it_names_is_stored_in_the_body() {
    let (mut rig, ball) = Rig::solo(Ball, Endless);
    rig.run(1000).set_state(ball, End);
    rig.run(1000);
    assert_eq!(["vx", "vy", "ax", "ay"].map(|name| rig.get(ball, name)), [12.0, -10.0, 2.0, 10.0]);
}

#[test]
fn velocity_acts_only_while_a_phys_runs() {
    assert_eq!(at(FromBody, 1000), ([0.0, 0.0], [10.0, 0.0]));
    assert_eq!(at(FromBody, 3000), ([20.0, 20.0], [10.0, 20.0]));
}

#[test]
fn a_velocity_that_reaches_the_position_is_kept() {
    ends(ReachSteady, 2000.0, [100.0, 0.0], [50.0, 0.0]);
    ends(ReachFalling, 1000.0, [0.0, 100.0], [0.0, 200.0]);
    ends(ReachRising, 1000.0, [0.0, -25.0], [0.0, -20.0]);
    ends(ReachReturning, 3000.0, [0.0, 15.0], [0.0, 20.0]);
}

#[test]
fn only_arrivals_after_the_start_count() {
    ends(ReachSamePlace, 2000.0, [0.0, 0.0], [0.0, 10.0]);
    ends(NeverAgain, 0.0, [0.0, 0.0], [0.0, 10.0]);
    ends(NeverAgainSteady, 0.0, [0.0, 0.0], [10.0, 0.0]);
}

#[test]
fn a_position_out_of_reach_becomes_the_apex() {
    for case in [Apex, ApexWrongWay] {
        sets_off_at(case, [0.0, -200.0]);
        ends(case, 1000.0, [0.0, -100.0], [0.0, 0.0]);
    }
}

#[test]
fn without_acceleration_a_miss_is_reversed_or_instant() {
    ends(Reversed, 2000.0, [100.0, 0.0], [50.0, 0.0]);
    ends(AtRest, 0.0, [100.0, 0.0], [0.0, 0.0]);
}

#[test]
fn a_target_velocity_is_reached_or_set() {
    ends(SpeedReached, 2000.0, [100.0, 0.0], [0.0, 0.0]);
    ends(SpeedMissed, 0.0, [0.0, 0.0], [20.0, 0.0]);
    ends(SpeedNoForce, 0.0, [0.0, 0.0], [20.0, 0.0]);
}

#[test]
fn both_targets_take_the_soonest_root() {
    sets_off_at(BothSooner, [0.0, 10.0]);
    ends(BothSooner, 2000.0, [0.0, 40.0], [0.0, 30.0]);
    sets_off_at(BothBelow, [0.0, -30.0]);
    ends(BothBelow, 5000.0, [0.0, -25.0], [0.0, 20.0]);
    ends(BothRising, 1000.0, [0.0, -25.0], [0.0, -20.0]);
    ends(BothSteady, 2000.0, [100.0, 0.0], [50.0, 0.0]);
}

#[test]
fn with_no_root_the_position_alone_counts() {
    ends(BothImpossible, 1000.0, [0.0, 100.0], [0.0, 200.0]);
    ends(BothBackwards, 1000.0, [0.0, 100.0], [0.0, 200.0]);
}

#[test]
fn y_sets_the_duration_and_x_is_corrected_to_it() {
    sets_off_at(TwoPositions, [40.0, 0.0]);
    ends(TwoPositions, 1000.0, [50.0, 100.0], [60.0, 200.0]);
    ends(TwoSpeed, 1000.0, [40.0, 100.0], [50.0, 200.0]);
    ends(TwoPositionWins, 1000.0, [50.0, 100.0], [50.0, 200.0]);
    ends(OtherAxisFree, 1000.0, [7.0, 100.0], [7.0, 200.0]);
}

#[test]
fn x_sets_the_duration_if_y_would_take_no_time() {
    ends(TwoXLeads, 2000.0, [100.0, 30.0], [50.0, 15.0]);
}

#[test]
fn with_t_both_axes_are_corrected() {
    sets_off_at(TimedTargets, [20.0, -10.0]);
    ends(TimedTargets, 2000.0, [50.0, 0.0], [30.0, 10.0]);
    ends(TimedZero, 0.0, [5.0, 6.0], [7.0, 8.0]);
}

#[test]
fn a_write_aims_it_again_without_storing_its_own_values() {
    assert_eq!(at(AimEndless, 3000), ([-10.0, 25.0], [-10.0, 20.0]));
    ends(AimForce, 3000.0, [55.0, 0.0], [20.0, 0.0]);
    ends(AimTarget, 2000.0, [100.0, 0.0], [90.0, 0.0]);
    ends(AimTimed, 2000.0, [100.0, 0.0], [60.0, 0.0]);
}

#[test]
fn a_write_from_the_game_aims_it_again() {
    let (mut rig, ball) = Rig::solo(Ball, ReachSteady);
    rig.run(1000).set_param(ball, "vx", 100.0);
    assert_eq!(rig.run(5000).trace(ball), "reach_steady@0 end@1500");
}

#[test]
fn a_phys_whose_time_is_up_is_not_aimed_again() {
    assert_eq!(at(AimLate, 5000), ([10.0, 0.0], [50.0, 0.0]));
}

#[test]
fn a_write_to_the_position_shifts_the_rest_of_the_flight() {
    ends(Displaced, 10_000.0, [140.0, 0.0], [10.0, 0.0]);
}

#[test]
fn the_next_phys_takes_over_the_velocity() {
    ends(Carried, 3000.0, [0.0, 300.0], [0.0, 0.0]);
}
