//! Scenes that must neither hang nor panic.

use crate::cast::{Ball, Court, Log, Shot, assert_at};
use crate::random::scenes;
use kareta::{FaultCause, machine};
use std::time::Duration;

#[test]
fn nothing_passes_through_at_any_speed() {
    for speed in [1e5, 1e7, 1e9, 1e12, 1e18] {
        let mut court = Court::default();
        court.wall([1000.0, 0.0, 1.0, 100.0]);
        court.shot(0.0, &[("vx", speed)]);
        court.run(20);
        assert_eq!(court.log.kinds(), "hp", "at {speed}");
        assert_at(&court.log.0[0], 997.5 / f64::from(speed), 2.0);
        let ball = court.ball(5.0, 1.0, &[("vx", speed)]);
        court.run(20);
        assert_eq!(court.get(ball, "vx"), -speed);
    }
}

#[test]
fn a_ball_that_gains_speed_stays_between_its_walls() {
    let mut court = Court::default();
    for x in [-100.0, 100.0] {
        court.wall([x, 0.0, 1.0, 100.0]);
    }
    let ball = court.ball(5.0, 2.0, &[("vx", 1000.0)]);
    court.run(1000);
    assert!(court.get(ball, "x").abs() <= 94.5 && court.get(ball, "vx") == 0.0);
}

#[test]
fn a_pile_on_one_spot_meets_once_for_each_pair() {
    let mut court = Court::default();
    for _ in 0..100 {
        court.stage.spawn(Shot::default()).name("wall").size(4.0, 4.0);
    }
    court.run(100);
    assert_eq!(court.log.kinds(), "h".repeat(100 * 99));
}

#[test]
fn a_stack_of_boxes_stands() {
    let mut court = Court::default();
    court.wall([0.0, 10.0, 100.0, 10.0]);
    let boxes = [0.0, 1.0, 2.0, 3.0].map(|level| {
        let spawn = court.stage.spawn(Ball { radius: 0.0, bounce: 0.2 }).name("wall").size(10.0, 10.0);
        spawn.at(0.0, -15.0 * level).with_param("ay", 1000.0).id()
    });
    court.run(2000);
    assert_eq!(boxes.map(|id| court.get(id, "y").round()), [0.0, -10.0, -20.0, -30.0]);
}

#[test]
fn a_box_comes_to_rest_on_a_younger_one() {
    let mut court = Court::default();
    court.wall([0.0, 10.0, 100.0, 10.0]);
    for y in [-15.0, 0.0] {
        let spawn = court.stage.spawn(Ball { radius: 0.0, bounce: 0.0 }).name("wall").size(10.0, 10.0);
        spawn.at(0.0, y).with_param("ay", 1000.0);
    }
    court.run(1000);
    // The floor is hit, and then each box hits the other.
    assert_eq!(court.log.kinds(), "hhh");
}

#[test]
fn a_heap_stays_in_its_bin() {
    for seed in scenes(8) {
        let (mut rng, mut court) = (fastrand::Rng::with_seed(seed), Court::default());
        for wall in [[0.0, 60.0, 100.0, 10.0], [-25.0, 0.0, 10.0, 600.0], [25.0, 0.0, 10.0, 600.0]] {
            court.wall(wall);
        }
        let (radius, bounce) = ([0.0, 5.0][seed as usize % 2], [0.0, 0.4][seed as usize / 2 % 2]);
        let balls = [40.0, 28.0, 16.0, 4.0, -8.0, -20.0].map(|y| {
            let ball = court.stage.spawn(Ball { radius, bounce }).name("wall").size(10.0, 10.0);
            ball.at(rng.f32() * 28.0 - 14.0, y).with_param("ay", 1000.0).id()
        });
        court.run(1000);
        for ball in balls {
            assert!(court.get(ball, "x").abs() < 15.1 && court.get(ball, "y") < 50.1, "seed {seed}");
        }
    }
}

#[test]
fn sliding_flush_with_a_slanted_side_does_not_flicker() {
    for (angle, speed) in
        [7.0f32, 30.0, 66.4].into_iter().flat_map(|angle| [0.2, 9.0, 700.0].map(|it| (angle, it)))
    {
        let (mut court, (sin, cos)) = (Court::default(), angle.to_radians().sin_cos());
        court.stage.spawn_prop("wall").at(300.0, 300.0).size(4000.0, 10.0).with_param("ang", angle);
        let [x, y] = [300.0 + 10.0 * sin, 300.0 - 10.0 * cos];
        court.shot(5.0, &[("x", x), ("y", y), ("vx", speed * cos), ("vy", speed * sin)]);
        court.run(1000);
        assert!(court.log.0.len() <= 2, "at {angle} degrees and {speed} px/s: {}", court.log.kinds());
    }
}

#[test]
fn a_point_hits_a_box_and_never_a_point() {
    for (size, kinds) in [(10.0, "hp"), (0.0, "")] {
        let mut court = Court::default();
        court.wall([50.0, 0.0, size, size]);
        court.shot(0.0, &[("w", 0.0), ("h", 0.0), ("vx", 100.0)]);
        court.run(1000);
        assert_eq!(court.log.kinds(), kinds);
    }
}

#[test]
fn values_at_the_limit_are_survived() {
    for seed in scenes(400) {
        let (mut rng, mut court) = (fastrand::Rng::with_seed(seed), Court::default());
        for _ in 0..4 {
            let radius = [0.0, 1e-30, 5.0, 1e18][rng.usize(..4)];
            let mut ball = court.stage.spawn(Ball { radius, bounce: rng.f32() * 2.0 }).name("wall");
            for name in ["x", "y", "w", "h", "sx", "sy", "ang", "vx", "vy", "ax", "ay"] {
                let sign = if name.len() == 1 || rng.bool() { 1.0 } else { -1.0 };
                ball = ball.with_param(name, sign * [0.0, 1e-30, 1.0, 30.0, 1e18][rng.usize(..5)]);
            }
        }
        court.run(100);
        assert!(court.stage.bodies().all(|(_, body)| body.position.is_finite() && body.velocity.is_finite()));
    }
}

#[test]
fn a_year_of_flight_takes_few_steps() {
    let mut court = Court::default();
    court.wall([30_000_000.0, 0.0, 1000.0, 1000.0]);
    court.shot(0.0, &[("vx", 1.0)]);
    court.stage.tick(Duration::from_secs(31_536_000), &mut court.log).unwrap();
    assert_eq!(court.log.kinds(), "hp");
}

machine! {
    struct Fidget;
    host Log;

    st = "restarting" { hit { obj="wall" go="restarting" } }
    st = "hopping" {
        hit  { obj="wall" do=(cx.set("x", 100.0)) }
        part { obj="wall" do=(cx.set("x", 0.0)) }
    }
}

#[test]
fn contacts_that_cause_each_other_are_a_runaway() {
    for state in [FidgetState::Restarting, FidgetState::Hopping] {
        let mut court = Court::default();
        court.wall([0.0, 0.0, 10.0, 10.0]);
        court.stage.spawn(Fidget).state(state).size(4.0, 4.0);
        let faults = court.stage.tick(Duration::from_millis(50), &mut court.log).unwrap_err();
        assert_eq!(faults.into_iter().map(|fault| fault.cause).collect::<Vec<_>>(), [FaultCause::Runaway]);
    }
}
