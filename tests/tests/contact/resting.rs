//! Resting, sliding and riding.

use crate::cast::{Court, FRAME, Log, assert_at, assert_near, note};
use kareta::{Actor, machine};
use std::time::Duration;

#[test]
fn a_ball_comes_to_rest_on_its_floor_and_leaves_it_by_a_jump() {
    let mut court = Court::default();
    court.wall([0.0, 110.0, 500.0, 10.0]);
    let ball = court.ball(5.0, 0.5, &[("ay", 800.0)]);
    court.run(3000);
    // It lands at 400 px/s, and 3.125 px/s is the first rebound that lasts less than 8 ms.
    assert_eq!(court.log.kinds(), "h".repeat(7));
    court.stage.tick(Duration::from_secs(1_000_000_000), &mut court.log).unwrap();
    assert!((99.999..=100.0).contains(&court.get(ball, "y")));
    assert_eq!((court.get(ball, "vy"), court.get(ball, "ay")), (0.0, 800.0));
    court.log.0.clear();
    court.stage.set_param(ball, "vy", -400.0);
    court.run(500);
    assert_eq!(court.log.kinds(), "p");
    assert_near(court.get(ball, "y"), 0.0, 0.002);
}

#[test]
fn it_slides_over_seams_and_parts_only_at_the_end_of_the_row() {
    for (radius, size) in [(0.0, 32.0), (5.0, 32.0), (0.0, 17.3), (5.0, 17.3)] {
        let mut court = Court::default();
        for tile in (0..10u8).rev() {
            // Their tops are level but for rounding.
            let height = 10.0 + f32::from(tile) * 0.7;
            court.wall([size * (f32::from(tile) + 0.5), 100.3 + height / 2.0, size, height]);
        }
        let ball = court.ball(radius, 0.0, &[("x", 1.0), ("y", 95.3), ("vx", 100.0), ("ay", 1000.0)]);
        court.run(4000);
        assert_eq!((court.log.kinds().as_str(), court.get(ball, "vx")), ("hp", 100.0), "{:?}", court.log);
        assert_near(court.log.0[1].position.x, 10.0 * size + 5.0 - radius, 0.2);
    }
}

#[test]
fn it_slides_down_a_slope_and_stops_in_a_groove() {
    let mut court = Court::default();
    for angle in [30.0, -30.0] {
        court.stage.spawn_prop("wall").at(0.0, 200.0).size(800.0, 10.0).with_param("ang", angle);
    }
    let ball = court.ball(5.0, 0.0, &[("x", -200.0), ("y", 70.0), ("ay", 1000.0)]);
    court.run(200);
    let speed = |court: &Court| court.stage.body(ball).unwrap().velocity.length();
    let before = speed(&court);
    court.run(200);
    assert_near(speed(&court) - before, 100.0, 0.01);
    assert_eq!(court.log.kinds(), "h");
    court.run(8000);
    assert_near(court.get(ball, "x"), 0.0, 0.05);
    assert_near(court.get(ball, "y"), 200.0 - 10.0 / 30f32.to_radians().cos(), 0.05);
    assert_eq!(speed(&court), 0.0);
}

#[test]
fn it_stops_under_an_overhang_and_stays_there_for_nothing() {
    for (angle, pull) in [(3.0f32, 0.0), (3.0, 300.0), (20.0, 300.0), (80.0, 300.0)] {
        let mut court = Court::default();
        court.wall([0.0, 10.0, 4000.0, 10.0]);
        // The underside of the roof meets the floor at x = 500.
        court.stage.spawn_prop("wall").at(500.0, 5.0).size(2000.0, 0.0).with_param("ang", angle);
        let ball = court.ball(5.0, 0.0, &[("vx", 400.0), ("ax", pull), ("ay", 1000.0)]);
        court.run(2000);
        court.stage.tick(Duration::from_secs(1_000_000), &mut court.log).unwrap();
        assert_near(court.get(ball, "x"), 500.0 - 5.0 / (angle / 2.0).to_radians().tan(), 0.1);
        assert_eq!((court.log.kinds().as_str(), court.get(ball, "vx")), ("hh", 0.0), "at {angle} degrees");
    }
}

#[test]
fn it_slides_on_up_a_gentle_ramp() {
    let mut court = Court::default();
    court.wall([0.0, 10.0, 4000.0, 10.0]);
    court.stage.spawn_prop("wall").at(50.0, 5.0).size(2000.0, 0.0).with_param("ang", -1.0);
    let ball = court.ball(5.0, 0.0, &[("vx", 100.0), ("ay", 1000.0)]);
    court.run(1500);
    assert_near(court.get(ball, "vx"), 100.0 - 1000.0 * 1f32.to_radians().sin(), 0.1);
    assert_eq!(court.log.kinds(), "hhp");
}

#[test]
fn it_rides_a_floor_until_that_drops_faster_than_it_can_fall() {
    let mut court = Court::default();
    let floor = court.loose_wall([0.0, 10.0, 500.0, 10.0], &[]);
    let ball = court.ball(0.0, 0.0, &[("ay", 1000.0)]);
    court.run(100);
    for (name, value) in [("vy", -80.0), ("ay", -50.0), ("ay", 900.0)] {
        court.stage.set_param(floor, name, value);
        court.run(500);
        assert_near(court.get(floor, "y") - court.get(ball, "y"), 10.0, 0.002);
    }
    assert_eq!(court.log.kinds(), "h");
    court.stage.set_param(floor, "ay", 1100.0);
    court.run(100);
    assert_eq!(court.log.kinds(), "hp");
    assert_at(&court.log.0[1], 1.6, 0.0);
}

machine! {
    struct Lift;
    st = "going" { move { dy=-200 t=2s ease=sine_in_out } move { dy=200 t=2s ease=quad_in_out loop=-1 } }
}

#[test]
fn it_rides_an_eased_lift_of_several_tiles() {
    let mut court = Court::default();
    let lift = court.stage.spawn(Lift).at(0.0, 310.0).id();
    for tile in 0..10u8 {
        court.stage.spawn_prop("wall").parent(lift).at(f32::from(tile) * 32.0, 0.0).size(32.0, 10.0);
    }
    let ball = court.ball(0.0, 0.0, &[("y", 300.0), ("vx", 30.0), ("ay", 1000.0)]);
    for _ in 0..400 {
        court.run(20);
        assert_near(court.get(lift, "y") - court.get(ball, "y"), 10.0, 0.02);
    }
    assert_eq!((court.log.kinds().as_str(), court.get(ball, "vx")), ("h", 30.0));
}

#[test]
fn a_rest_ends_when_its_floor_goes_or_the_pull_turns() {
    for despawns in [false, true] {
        let mut court = Court::default();
        let floor = court.wall([0.0, 10.0, 500.0, 10.0]);
        let ball = court.ball(0.0, 0.0, &[("ay", 1000.0)]);
        court.run(100);
        if despawns {
            court.stage.despawn(floor)
        } else {
            court.stage.set_param(ball, "ay", -1000.0)
        }
        court.run(100);
        assert_eq!((court.log.kinds().as_str(), court.log.0[1].other), ("hp", Some(floor)));
        assert_near(court.get(ball, "y").abs(), 5.0, 0.001);
    }
}

machine! {
    struct Hero;
    host Log;
    event Fade;

    st = "falling" { phys { ay=1000 } hit { obj="wall" bounce=0 do=(note(cx, true)) go="standing" } }
    st = "standing" {
        phys {}
        hit  { obj="wall" bounce=0 do=(note(cx, true)) }
        on   { ev=Fade go="ghost" }
    }
    st = "ghost" { phys {} part { obj="wall" do=(note(cx, false)) } }
    st = "juggled" { phys { ay=1000 } hit { obj="wall" rm=5 ro=20 bounce=0 do=(note(cx, true)) } }
}

#[test]
fn a_rest_lasts_for_as_long_as_a_current_hit_bounces() {
    let mut court = Court::default();
    court.wall([0.0, 30.0, 500.0, 10.0]);
    let hero = court.stage.spawn(Hero).size(10.0, 10.0).id();
    court.run(1000);
    assert_eq!((court.log.kinds().as_str(), court.stage.state(hero)), ("h", Some(HeroState::Standing)));
    court.stage.send(hero, HeroEvent::Fade);
    court.run(0);
    assert_eq!(court.log.kinds(), "hp");
    court.run(400);
    assert_near(court.get(hero, "y"), 100.0, 0.01);
}

#[test]
fn on_a_curve_it_hops_every_eight_milliseconds() {
    let mut court = Court::default();
    court.wall([0.0, 26.0, 0.0, 0.0]);
    let hero = court.stage.spawn(Hero).state(HeroState::Juggled).id();
    court.run(1000);
    assert!(court.log.0.len() > 100 && court.get(hero, "y") <= 1.0);
    for pair in court.log.0.windows(2) {
        assert_near((pair[1].at - pair[0].at).as_secs_f32(), 0.008, 1e-5);
    }
}

machine! {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Pebble { bounces: u32 = 0 }
    st = "falling" { phys { vx=70 ay=800 } hit { x1=-50 x2=50 y2=100 bounce=0.5 do=(self.bounces += 1) } }
}

#[test]
fn an_actor_rests_on_a_bound_whatever_its_ticks_and_saves() {
    let (mut smooth, mut stalled) = (Actor::new(Pebble::default()), Actor::new(Pebble::default()));
    for _ in 0..300 {
        smooth.tick(FRAME, &mut ()).unwrap();
        smooth = serde_json::from_str(&serde_json::to_string(&smooth).unwrap()).unwrap();
    }
    stalled.tick(FRAME * 300, &mut ()).unwrap();
    assert_eq!(smooth.checksum(), stalled.checksum());
    // Seven on the floor, and one on each wall.
    assert_eq!((smooth.data().bounces, smooth.body().velocity), (9, kareta::vec2(17.5, 0.0)));
    assert_near(smooth.body().position.y, 100.0, 0.001);
}

machine! {
    /// Rises when it is stepped on, or sinks from the start.
    struct Platform;
    st = "waiting" {}
    st = "rising" { move { dy=-1000 v=100 } }
    st = "sinking" { move { dy=1000 v=100 } }
}

machine! {
    struct Passenger;
    host Log;
    st = "riding" {
        phys { ay=1000 }
        part { obj="wall" do=(note(cx, false)) }

        st = "summoning" { hit { obj="wall" bounce=0 st="rising" do=(note(cx, true)) } }
        st = "boarding" { hit { obj="wall" bounce=0 do=(note(cx, true)) attach { obj="wall" } } }
        st = "stretching" { hit { obj="wall" bounce=0 do=(note(cx, true)) scale { ty=2 t=200 } } }
    }
}

#[test]
fn it_stays_on_a_floor_that_its_own_landing_sends_towards_it() {
    for (floor, passenger, distance) in [
        (PlatformState::Waiting, PassengerState::Summoning, 10.0),
        (PlatformState::Sinking, PassengerState::Boarding, 10.0),
        (PlatformState::Waiting, PassengerState::Stretching, 15.0),
    ] {
        let mut court = Court::default();
        let floor = court.stage.spawn(Platform).state(floor).name("wall").at(0.0, 30.0).size(99.0, 10.0).id();
        let own = court.stage.spawn(Passenger).state(passenger).size(10.0, 10.0).id();
        court.run(1000);
        let y = |id: kareta::ObjectId| court.stage.to_stage(id, [0.0, 0.0]).unwrap().y;
        let found = y(floor.id()) - y(own.id());
        assert!((found - distance).abs() < 0.1, "{passenger:?} ends {found} px above its floor");
        assert!(court.log.0[1..].iter().all(|it| it.at > court.log.0[0].at), "{passenger:?} fires twice");
    }
}
