//! When `hit` and `part` fire, without `bounce`.

use crate::cast::{Court, Log, Shot, assert_at, assert_near, note};
use kareta::{Actor, FaultCause, Vec2, machine, vec2};
use std::time::Duration;

#[test]
fn a_fast_shot_hits_a_thin_wall_wherever_it_stands() {
    for place in 0..100u8 {
        let (mut court, x) = (Court::default(), 100.0 + f32::from(place) * 0.53);
        let wall = court.wall([x, 0.0, 4.0, 100.0]);
        court.shot(0.0, &[("vx", 3000.0)]);
        court.run(100);
        let [hit, part] = court.log.0[..] else { panic!("{:?}", court.log) };
        assert_at(&hit, f64::from(x - 4.0) / 3000.0, 2.0);
        assert_at(&part, f64::from(x + 4.0) / 3000.0, 2.0);
        assert_eq!((hit.other, hit.normal, hit.impact), (Some(wall), Vec2::NEG_X, 3000.0));
        assert_eq!((part.is_hit, part.other, part.normal), (false, Some(wall), Vec2::ZERO));
    }
}

#[test]
fn a_circle_meets_a_corner_and_a_box_meets_a_turned_box() {
    let mut court = Court::default();
    court.wall([110.0, 13.0, 20.0, 20.0]);
    court.shot(5.0, &[("vx", 100.0)]);
    court.stage.spawn_prop("wall").at(200.0, 500.0).size(20.0, 20.0).with_param("ang", 45.0);
    court.shot(0.0, &[("y", 500.0), ("vx", 100.0)]);
    court.run(1900);
    let [corner, _, turned] = court.log.0[..] else { panic!("{:?}", court.log) };
    // The corner is 3 below its way, so it is 4 ahead.
    assert_at(&corner, 0.96, 2.0);
    assert!(corner.normal.abs_diff_eq(vec2(-0.8, -0.6), 1e-3));
    assert_near(corner.impact, 80.0, 0.1);
    assert_at(&turned, (198.0 - 200f64.sqrt()) / 100.0, 2.0);
}

#[test]
fn whatever_takes_the_other_away_ends_the_overlap() {
    let ways: [fn(&mut Court, kareta::ObjectId); 5] = [
        |court, wall| court.stage.despawn(wall),
        |court, wall| court.stage.pause(wall),
        |court, wall| court.stage.set_param(wall, "solid", 0.0),
        |court, wall| court.stage.set_param(wall, "visible", 0.0),
        |court, wall| court.stage.set_param(wall, "x", 500.0),
    ];
    for take_away in ways {
        let mut court = Court::default();
        let wall = court.wall([0.0, 0.0, 10.0, 10.0]);
        court.shot(0.0, &[]);
        court.run(30);
        take_away(&mut court, wall);
        court.run(0);
        let seen: Vec<_> = court.log.0.iter().map(|it| (it.is_hit, it.at.as_nanos(), it.other)).collect();
        assert_eq!(seen, [(true, 0, Some(wall)), (false, 30_000_000, Some(wall))]);
    }
}

#[test]
fn an_overlap_ends_though_the_other_changes_again_in_that_moment() {
    machine! {
        struct Restless;
        st = "about" { hit { obj="coin" do=(cx.set("y", 1.0)) } }
    }
    for (param, value, x) in [("solid", 0.0, 0.0), ("x", 500.0, 500.0)] {
        let mut court = Court::default();
        // It is older than the shot, so its own contact comes first.
        let wall = court.stage.spawn(Restless).name("wall").size(10.0, 10.0).id();
        court.shot(0.0, &[]);
        court.run(30);
        court.stage.set_param(wall, param, value);
        court.stage.spawn_prop("coin").at(x, 0.0).size(1.0, 1.0);
        court.run(0);
        assert_eq!(court.stage.param(wall, "y"), Some(1.0));
        let seen: Vec<_> = court.log.0.iter().map(|it| (it.is_hit, it.at.as_millis())).collect();
        assert_eq!(seen, [(true, 0), (false, 30)], "{param}");
    }
}

#[test]
fn an_object_that_takes_the_place_of_a_despawned_one_is_hit_once() {
    let mut court = Court::default();
    court.shot(0.0, &[]);
    let old = court.wall([500.0, 0.0, 10.0, 10.0]);
    court.run(10);
    court.stage.despawn(old);
    court.run(10);
    let new = court.wall([0.0, 0.0, 10.0, 10.0]);
    court.run(10);
    assert_eq!(court.log.0.iter().map(|it| (it.is_hit, it.other)).collect::<Vec<_>>(), [(true, Some(new))]);
}

#[test]
fn a_jump_over_a_wall_is_no_hit_and_a_new_wall_is_one_even_after_a_save() {
    let mut court = Court::default();
    court.wall([50.0, 0.0, 10.0, 10.0]);
    let shot = court.shot(0.0, &[]);
    court.run(10);
    court.stage.set_param(shot, "x", 100.0);
    court.run(10);
    let wall = court.wall([100.0, 0.0, 10.0, 10.0]);
    court.stage = kareta::Stage::load(court.stage.save::<Shot>().unwrap()).unwrap();
    court.run(10);
    assert_eq!(
        court.log.0.iter().map(|it| (it.at.as_millis(), it.other)).collect::<Vec<_>>(),
        [(20, Some(wall))]
    );
}

machine! {
    struct Picky { seen: Vec<(u8, Option<kareta::ObjectId>)> = Vec::new() }
    event Hit;

    st = "looking" {
        hit { x1=5 do=(self.seen.push((0, cx.hit()))) }
        hit { obj="wall" when=(self.seen.is_empty()) st="first" do=(self.seen.push((1, cx.hit()))) }
        hit { obj="wall" when=(self.seen.len() == 1) do=(self.seen.push((2, cx.hit()))) }
        on  { ev=Hit }
    }
}

#[test]
fn contacts_of_one_moment_come_in_spawn_order_and_the_first_command_that_holds_fires() {
    let mut court = Court::default();
    let picky = court.stage.spawn(Picky::default()).size(4.0, 4.0).id();
    let walls = [(); 3].map(|()| court.wall([0.0, 0.0, 10.0, 10.0]));
    court.run(100);
    assert_eq!(court.stage.data(picky).unwrap().seen, [(1, Some(walls[0])), (2, Some(walls[1])), (0, None)]);
    assert_eq!(walls.map(|wall| court.stage.state_name(wall)), [Some("first"), None, None]);
}

machine! {
    struct Runner { limit: f32, bounce: f32 = 0.0 }
    host Log;

    st = "running" {
        var  { name="edge" val=(self.limit) }
        move { dx=100 t=1s }
        move { dx=-100 t=1s loop=-1 }
        hit  { x2=edge do=(self.limit = 0.0; note(cx, true)) }
    }
    st = "wild" { phys {} hit { x2=1 bounce=(self.bounce) } }
}

#[test]
fn an_actor_crosses_a_bound_as_an_object_does_with_the_value_from_its_entry() {
    let (mut court, mut log) = (Court::default(), Log::default());
    let mut actor = Actor::new(Runner { limit: 25.0, bounce: 0.0 });
    court.stage.spawn(actor.data().clone());
    court.run(5000);
    actor.tick(Duration::from_secs(5), &mut log).unwrap();
    for log in [court.log, log] {
        assert_eq!(log.kinds(), "hhh");
        for (entry, seconds) in log.0.iter().zip([0.25, 2.25, 4.25]) {
            assert_at(entry, seconds, 2.0);
            assert_eq!((entry.other, entry.normal, entry.impact), (None, Vec2::NEG_X, 100.0));
        }
    }
}

#[test]
fn a_computed_bounce_out_of_range_is_a_fault() {
    let mut actor = Actor::new(Runner { limit: 0.0, bounce: 2.5 }).with_state(RunnerState::Wild);
    let fault = actor.tick(Duration::ZERO, &mut Log::default()).unwrap_err().into_iter().next().unwrap();
    assert!(matches!(fault.cause, FaultCause::BadValue { name: "bounce", .. }));
}

machine! {
    /// Its turns are hand-overs.
    struct Patrol;
    st = "walking" { move { dx=10 t=5 } move { dy=10 t=5 loop=-1 } }
}

#[test]
fn a_silent_change_of_motion_is_followed_in_a_target_and_in_its_parent() {
    for is_child in [false, true] {
        let mut court = Court::default();
        let patrol =
            court.stage.spawn(Patrol).name(if is_child { "cart" } else { "wall" }).size(2.0, 2.0).id();
        if is_child {
            court.stage.spawn_prop("wall").parent(patrol).size(2.0, 2.0);
        }
        court.shot(0.0, &[("x", 50.0), ("y", 45.0)]);
        court.run(100);
        assert_eq!(court.log.kinds(), "hp");
        assert_at(&court.log.0[0], 0.046, 2.0);
    }
}

#[test]
fn a_rate_moves_the_moment_and_the_impact() {
    let mut court = Court::default();
    court.wall([104.0, 0.0, 4.0, 100.0]);
    let shot = court.shot(0.0, &[("vx", 100.0)]);
    court.run(500);
    court.stage.set_param(shot, "rate", 4.0);
    court.run(130);
    assert_at(&court.log.0[0], 0.625, 2.0);
    assert_eq!(court.log.0[0].impact, 400.0);
}

#[test]
fn a_name_means_the_nearest_scope_for_as_long_as_that_has_one() {
    let mut court = Court::default();
    let (room, far) = (court.stage.spawn_prop("room").id(), court.wall([0.0, 0.0, 10.0, 10.0]));
    let near = court.stage.spawn_prop("wall").parent(room).at(300.0, 0.0).size(5.0, 5.0).id();
    court.stage.spawn(Shot::default()).parent(room).size(4.0, 4.0);
    court.run(10);
    assert_eq!(court.log.kinds(), "");
    court.stage.despawn(near);
    court.run(0);
    assert_eq!(court.log.0.iter().map(|entry| entry.other).collect::<Vec<_>>(), [Some(far)]);
}

#[test]
fn a_name_comes_to_mean_a_nearer_object_and_then_the_far_ones_again() {
    let mut court = Court::default();
    let (room, wall) = (court.stage.spawn_prop("room").id(), court.wall([0.0, 0.0, 10.0, 10.0]));
    let corner = court.stage.spawn_prop("corner").parent(room).id();
    court.stage.spawn(Shot::default()).parent(room).size(4.0, 4.0);
    court.run(10);
    let near = court.stage.spawn_prop("wall").parent(corner).at(50.0, 0.0).id();
    court.run(10);
    court.stage.detach(near);
    court.run(10);
    court.stage.attach(near, room);
    court.run(10);
    court.stage.despawn(near);
    court.run(10);
    assert_eq!(court.log.kinds(), "hphph");
    assert!(court.log.0.iter().all(|entry| entry.other == Some(wall)));
}
