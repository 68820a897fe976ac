//! `bounce`, seams and wedging.

use crate::cast::{Ball, Court, Log, assert_at, assert_near, note};
use kareta::{Vec2, machine, vec2};

#[test]
fn a_ball_turns_back_just_before_it_would_enter() {
    for (bounce, speed) in [(0.0, 0.0), (0.5, -150.0), (1.0, -300.0), (2.0, -600.0)] {
        let mut court = Court::default();
        court.wall([100.0, 0.0, 10.0, 500.0]);
        let ball = court.ball(5.0, bounce, &[("vx", 300.0), ("vy", 40.0)]);
        court.run(500);
        let [hit] = court.log.0[..] else { panic!("{:?}", court.log) };
        assert_at(&hit, 0.3 - 1e-6, 1.5);
        assert!(hit.position.x <= 90.0);
        assert_eq!((hit.normal, hit.impact), (Vec2::NEG_X, 300.0));
        assert_eq!(court.stage.body(ball).unwrap().velocity, vec2(speed, 40.0));
    }
}

#[test]
fn the_bounce_is_relative_to_the_other_and_is_written_in_the_parents_space() {
    let mut court = Court::default();
    let wall = court.loose_wall([100.0, 0.0, 10.0, 500.0], &[("vx", -100.0)]);
    let turned = court.stage.spawn_prop("room").with_param("ang", 90.0).with_param("sy", 2.0).id();
    // On the stage it goes right at 100 px/s, and comes back at 300.
    let ball =
        court.stage.spawn(Ball { radius: 5.0, bounce: 1.0 }).parent(turned).with_param("vy", -50.0).id();
    court.run(600);
    assert_eq!((court.log.0[0].impact, court.get(ball, "vy"), court.get(wall, "vx")), (200.0, 150.0, -100.0));
}

#[test]
fn two_that_bounce_off_each_other_share_the_change_with_the_lower_bounce() {
    let mut court = Court::default();
    let [left, right] = [(0.0, 100.0, 1.0), (50.0, 0.0, 0.5)].map(|(x, speed, bounce)| {
        let ball = court.stage.spawn(Ball { radius: 0.0, bounce }).name("wall").size(10.0, 10.0);
        ball.at(x, 0.0).with_param("vx", speed).id()
    });
    court.run(1000);
    assert_eq!([court.get(left, "vx"), court.get(right, "vx")], [25.0, 75.0]);
    let seen: Vec<_> = court.log.0.iter().map(|it| (it.own, it.normal, it.impact)).collect();
    assert_eq!(seen, [(left.id(), Vec2::NEG_X, 100.0), (right.id(), Vec2::X, 100.0)]);
}

#[test]
fn a_seam_turns_it_back_once_and_straight() {
    for (radius, step) in
        [0.0f32, 5.0].into_iter().flat_map(|radius| (-60..=60i8).map(move |step| (radius, step)))
    {
        let mut court = Court::default();
        for x in [16.0, -16.0] {
            court.wall([x, 116.0, 32.0, 32.0]);
        }
        // Its centre or its leading corner comes down on the seam.
        let x = -19.0 - (5.0 - radius) + f32::from(step) * 0.002 * radius.max(0.01);
        let ball = court.ball(radius, 1.0, &[("x", x), ("vx", 100.0), ("vy", 500.0)]);
        court.run(300);
        assert_eq!(court.log.kinds(), "h", "from {x}");
        assert_eq!(court.stage.body(ball).unwrap().velocity, vec2(100.0, -500.0), "from {x}");
    }
}

#[test]
fn an_inner_corner_turns_it_back_on_both_axes() {
    let mut court = Court::default();
    court.wall([110.0, 0.0, 10.0, 500.0]);
    court.wall([0.0, 110.0, 500.0, 10.0]);
    let ball = court.ball(5.0, 1.0, &[("vx", 100.0), ("vy", 100.0)]);
    court.run(1500);
    assert_eq!(
        (court.log.kinds().as_str(), court.stage.body(ball).unwrap().velocity),
        ("hh", vec2(-100.0, -100.0))
    );
}

#[test]
fn one_that_starts_inside_is_let_out_freely() {
    let mut court = Court::default();
    court.wall([10.0, 0.0, 40.0, 40.0]);
    let ball = court.ball(5.0, 1.0, &[("vx", 100.0)]);
    court.run(1000);
    assert_eq!((court.log.kinds().as_str(), court.get(ball, "x")), ("p", 100.0));
}

machine! {
    struct Stubborn;
    host Log;

    st = "any" {
        hit { obj="wall" bounce=1 when=(cx.normal().y < 0.0) do=(note(cx, true)) }
        st = "aimed" { phys { ty=200 t=1s } }
        st = "moved" { move { dy=200 t=1s } }
        st = "thrown" { phys { vy=-600 ay=1000 } }
    }
}

#[test]
fn one_that_still_closes_enters_and_fires_once() {
    for state in [StubbornState::Aimed, StubbornState::Moved] {
        let mut court = Court::default();
        court.wall([0.0, 100.0, 40.0, 40.0]);
        let stubborn = court.stage.spawn(Stubborn).state(state).size(10.0, 10.0).id();
        court.run(1000);
        assert_eq!((court.log.kinds().as_str(), court.get(stubborn, "y")), ("h", 200.0));
    }
}

#[test]
fn a_guard_on_the_normal_makes_a_one_way_ledge() {
    let mut court = Court::default();
    court.wall([0.0, -100.0, 40.0, 10.0]);
    court.stage.spawn(Stubborn).state(StubbornState::Thrown).size(10.0, 10.0);
    court.run(1200);
    assert_eq!(court.log.kinds(), "h");
    assert_near(court.log.0[0].position.y, -110.0, 0.001);
}

#[test]
fn a_ball_in_a_closing_gap_is_wedged_and_then_entered() {
    for (bounce, gravity) in [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (0.5, 900.0)] {
        let mut court = Court::default();
        court.wall([0.0, 50.0, 500.0, 20.0]);
        court.loose_wall([0.0, -50.0, 500.0, 20.0], &[("vy", 50.0)]);
        let ball = court.ball(5.0, bounce, &[("ay", gravity), ("vx", 10.0)]);
        court.run(1600);
        assert_near(court.get(ball, "y"), 0.0, 35.01);
        assert_eq!((court.get(ball, "vx"), court.get(ball, "vy")), (10.0, 0.0), "with bounce={bounce}");
    }
}

machine! {
    struct Bat;
    st = "swinging" { rot { vr=-90 } }
}

#[test]
fn a_turning_bat_gives_the_speed_of_the_place_that_strikes() {
    let mut court = Court::default();
    court.stage.spawn(Bat).name("wall").size(400.0, 2.0).with_param("ang", 45.0);
    let ball = court.ball(5.0, 1.0, &[("x", 100.0), ("y", -6.0)]);
    court.run(550);
    assert_eq!(court.log.kinds(), "h");
    assert_near(court.get(ball, "vy"), -2.0 * 100.0 * std::f32::consts::FRAC_PI_2, 0.5);
}

#[test]
fn what_a_rest_keeps_from_its_share_falls_to_the_other() {
    let mut court = Court::default();
    court.wall([0.0, 10.0, 100.0, 10.0]);
    let [lower, upper] = [0.0, -90.0].map(|y| {
        let spawn = court.stage.spawn(Ball { radius: 0.0, bounce: 0.5 }).name("wall").size(10.0, 10.0);
        spawn.at(0.0, y).with_param("ay", 1000.0).id()
    });
    // It lands after 0.4 s at 400 px/s, and is at the top of its rebound 0.2 s later.
    court.run(600);
    assert_near(court.get(upper, "y"), -30.0, 0.01);
    assert_eq!((court.log.kinds().as_str(), court.get(lower, "vy")), ("hhh", 0.0));
}

#[test]
fn one_that_is_knocked_back_into_a_wall_bounces_off_it_again() {
    let mut court = Court::default();
    court.wall([-10.0, 0.0, 10.0, 100.0]);
    let balls = [(0.0, 0.0), (20.0, -100.0)].map(|(x, speed)| {
        let spawn = court.stage.spawn(Ball { radius: 0.0, bounce: 0.0 }).name("wall").size(10.0, 10.0);
        spawn.at(x, 0.0).with_param("vx", speed).id()
    });
    court.run(1000);
    assert_near(court.get(balls[0], "x"), 0.0, 0.01);
    assert_near(court.get(balls[1], "x"), 10.0, 0.01);
}

machine! {
    struct Rover;
    host Log;
    st = "roving" { phys { vx=100 vy=50 } hit { x1=-10 x2=10 y1=-10 y2=10 do=(note(cx, true)) } }
}

#[test]
fn each_bound_of_a_command_is_crossed_once() {
    let mut court = Court::default();
    court.stage.spawn(Rover);
    court.run(1000);
    let normals: Vec<Vec2> = court.log.0.iter().map(|entry| entry.normal).collect();
    assert_eq!(normals, [Vec2::NEG_X, Vec2::NEG_Y]);
}
