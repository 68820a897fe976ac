//! Random scenes: the same under any cutting of time and any save, and in agreement with a plain checker.

use crate::cast::{Ball, Court, Drifter, Log, Shot, note};
use fastrand::Rng;
use kareta::glam::DVec2;
use kareta::{Cx, ObjectId, Save, Stage, machine};
use serde::{Deserialize, Serialize};
use std::time::Duration;

fn spread(cx: &mut Cx<Log>, most: f32) -> f32 {
    cx.random_range(-most..most)
}

fn wobble(t: f32) -> f32 {
    t + 0.3 * (t * 20.0).sin() * t * (1.0 - t)
}

machine! {
    /// Moves in one of many ways. `pace` is about how many milliseconds each takes.
    #[derive(Serialize, Deserialize)]
    struct Dancer { pace: f32, radius: f32 }
    host Log;

    st = "dancing" {
        hit  { obj="wall" rm=(self.radius) do=(note(cx, true)) }
        part { obj="wall" rm=(self.radius) do=(note(cx, false)) }

        st = "zigzagging" { move { dx=47 dy=13 t=7 } move { dx=-45 dy=-15 t=9 loop=-1 } }
        st = "easing" {
            move { tx=(spread(cx, 50.0)) ty=(spread(cx, 50.0)) t=(self.pace) ease=elastic_out }
            move { tx=(spread(cx, 50.0)) ty=(spread(cx, 50.0)) t=(self.pace) ease=bounce_in_out }
            move { tx=(spread(cx, 50.0)) t=(self.pace) ease=circ_out }
            move { ty=(spread(cx, 50.0)) t=(self.pace) ease=(wobble) loop=-1 }
        }
        st = "spinning" { rot { vr=(spread(cx, 400_000.0) / self.pace) } }
        st = "swelling" {
            scale { tx=(spread(cx, 3.0)) ty=(spread(cx, 3.0)) t=(self.pace) ease=back_out loop=-1 }
            rot   { da=(spread(cx, 200.0)) t=(self.pace * 0.7) ease=quad_in_out loop=-1 }
        }
        st = "styled" {
            move { tx=(spread(cx, 50.0)) ty=(spread(cx, 50.0)) t=(self.pace) ease=spring(0.8) }
            move { dx=(spread(cx, 50.0)) t=(self.pace / 2.0) ease=steps(3) repeat=1 }
            move { dy=(spread(cx, 50.0)) arc=30 t=(self.pace / 2.0) ease=bezier(0.7, -0.4, 0.2, 1.3) yoyo loop=-1 }
        }
        st = "touring" {
            move { path=[(40, -9), (-30, 33), (-5, 21)] smooth orient t=(self.pace) }
            move { dx=(spread(cx, 50.0)) t=(self.pace) delay=(self.pace / 4.0) from loop=-1 }
        }
        st = "tweening" {
            tween { par=w by=60 t=(self.pace / 2.0) yoyo repeat=-1 }
            tween { par=y by=40 t=(self.pace) ease=sine_in_out repeat=-1 }
        }
        st = "jumping" {
            wait { t=(self.pace / 3.0) do=(let x = spread(cx, 50.0); cx.set("x", x)) loop=-1 }
        }
    }
}

const DANCES: [DancerState; 8] = {
    use DancerState::*;
    [Zigzagging, Easing, Spinning, Swelling, Styled, Touring, Tweening, Jumping]
};

machine! {
    /// Bounces in a pen.
    #[derive(Serialize, Deserialize)]
    struct Marble { radius: f32, bounce: f32 }
    host Log;

    st = "rolling" {
        phys { ay=2000 }
        wait { t=300 dt=200 do=(let speed = spread(cx, 300.0); cx.set("vx", speed)) loop=-1 }
        hit  { obj="wall" rm=(self.radius) bounce=(self.bounce) do=(note(cx, true)) }
        hit  { obj="marble" rm=(self.radius) ro=(self.radius) bounce=0.8 do=(note(cx, true)) }
        hit  { x1=-70 x2=70 y2=70 bounce=(self.bounce) do=(note(cx, true)) }
        part { obj="wall" rm=(self.radius) do=(note(cx, false)) }
    }
}

type Machines = (Dancer, Marble, Shot, Ball, Drifter);

/// A scene whose motions take about `pace` milliseconds, and each object that passes through walls with its radius.
fn scene(rng: &mut Rng, pace: f32, marbles: usize) -> (Court, Vec<(ObjectId, f32)>) {
    let (mut stage, mut seekers) = (Stage::with_seed(rng.u64(..)), Vec::<(ObjectId, f32)>::new());
    for number in 0..5 + marbles {
        let (radius, kind) = (if rng.bool() { 0.0 } else { 2.0 + rng.f32() * 9.0 }, rng.usize(..8));
        let id: ObjectId = match kind {
            _ if number >= 5 => {
                let bounce = [0.0, 0.3, 0.9][rng.usize(..3)];
                stage.spawn(Marble { radius, bounce }).name("marble").id().into()
            }
            0 => stage.spawn_prop("wall").id(),
            1 | 2 => stage.spawn(Shot { radius }).name("wall").id().into(),
            _ => {
                let dancer = stage
                    .spawn(Dancer { pace, radius })
                    .name("wall")
                    .state(DANCES[rng.usize(..DANCES.len())]);
                dancer.id().into()
            }
        };
        if let Some(&(parent, _)) = seekers.last().filter(|_| number == 4 && rng.bool()) {
            stage.attach(id, parent);
        }
        seekers.extend((number < 5 && kind != 0).then_some((id, radius)));
        let speed = 50_000.0 / pace;
        let spreads = [("x", 50.0), ("y", 50.0), ("vx", speed), ("vy", speed), ("ax", speed * 1e3 / pace)];
        for (name, most) in spreads.into_iter().take(if number < 5 { 5 } else { 4 }) {
            stage.set_param(id, name, (rng.f32() * 2.0 - 1.0) * most);
        }
        let (angle, rate) = ([0.0, rng.f32() * 360.0][rng.usize(..2)], [1.0, 1.0, 0.37, 2.5][rng.usize(..4)]);
        let width = if number < 5 { 60.0 } else { 12.0 };
        for (name, value) in
            [("w", 1.0 + rng.f32() * width), ("h", 1.0 + rng.f32() * 20.0), ("ang", angle), ("rate", rate)]
        {
            stage.set_param(id, name, value);
        }
    }
    (Court { stage, log: Log::default() }, seekers)
}

pub fn scenes(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("CONTACT_SCENES").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn contacts_are_the_same_under_any_cutting_of_time_and_after_any_save() {
    let (whole, mut contacts) = (Duration::from_millis(900), 0);
    for seed in scenes(40) {
        let mut rng = Rng::with_seed(seed);
        let (mut plain, _) = scene(&mut rng, 700.0, seed as usize % 4);
        let mut cut = Court { stage: plain.stage.clone(), log: Log::default() };
        plain.stage.tick(whole, &mut plain.log).unwrap();
        while cut.stage.now() < whole {
            let (now, seen) = (cut.stage.now(), cut.log.0.len());
            // Also at, just before and just after the next contact, and at the end of a slice.
            let next =
                plain.log.0.get(seen).map_or(whole, |entry| entry.at).saturating_sub(now).as_nanos() as u64;
            let slice = 16_384_000 - now.as_nanos() as u64 % 16_384_000;
            let ticks = [
                0,
                rng.u64(..2_000),
                rng.u64(..40_000_000),
                next,
                next.saturating_sub(300),
                next + 300,
                slice,
            ];
            let tick = Duration::from_nanos(ticks[rng.usize(..ticks.len())]).min(whole - now);
            cut.stage.tick(tick, &mut cut.log).unwrap();
            if rng.u8(..4) == 0 {
                let bytes = postcard::to_allocvec(&cut.stage.save::<Machines>().unwrap()).unwrap();
                cut.stage = Stage::load(postcard::from_bytes::<Save<Machines>>(&bytes).unwrap()).unwrap();
            } else if rng.u8(..8) == 0 {
                cut.stage = cut.stage.clone();
            }
        }
        let difference = plain.log.0.iter().zip(&cut.log.0).find(|(plain, cut)| plain != cut);
        assert_eq!((difference, plain.log.0.len()), (None, cut.log.0.len()), "seed {seed}");
        assert_eq!(plain.stage.checksum::<Machines>(), cut.stage.checksum::<Machines>(), "seed {seed}");
        contacts += plain.log.0.len();
    }
    assert!(contacts > 500, "{contacts}");
}

pub fn corners(stage: &Stage<Log>, id: ObjectId) -> [DVec2; 4] {
    let [w, h] = ["w", "h"].map(|name| stage.param(id, name).unwrap() / 2.0);
    [[-w, -h], [w, -h], [w, h], [-w, h]].map(|corner| stage.to_stage(id, corner).unwrap().as_dvec2())
}

/// How deep a box, or a circle around its centre, is in another box; negative if they are apart.
pub fn depth(own: [DVec2; 4], radius: f64, other: [DVec2; 4]) -> f64 {
    let centre = own[0].midpoint(own[2]);
    let sides = [own, other].into_iter().flat_map(|it| [it[1] - it[0], it[2] - it[1]]).map(DVec2::perp);
    let axes = sides.chain(other.map(|corner| corner - centre)).filter_map(DVec2::try_normalize);
    let overlap = |axis: DVec2| {
        let span = |corners: [DVec2; 4]| {
            corners
                .iter()
                .fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it.dot(axis)), high.max(it.dot(axis))))
        };
        let own =
            if radius > 0.0 { (centre.dot(axis) - radius, centre.dot(axis) + radius) } else { span(own) };
        (own.1 - span(other).0).min(span(other).1 - own.0)
    };
    axes.map(overlap).fold(f64::MAX, f64::min)
}

fn sought(stage: &Stage<Log>, seeker: ObjectId) -> Vec<ObjectId> {
    let is_family = |id: ObjectId| stage.parent(id) == Some(seeker) || stage.parent(seeker) == Some(id);
    let family: Vec<_> = stage.find("wall").filter(|&id| is_family(id)).collect();
    if family.is_empty() { stage.find("wall").filter(|&id| id != seeker).collect() } else { family }
}

#[test]
fn contacts_agree_with_a_look_at_every_microsecond() {
    let mut contacts = 0;
    for seed in scenes(12) {
        let (mut court, seekers) = scene(&mut Rng::with_seed(seed), 9.0, 0);
        court.run(0);
        let (mut plain, at_start) =
            (Court { stage: court.stage.clone(), log: Log::default() }, court.log.0.len());
        court.run(20);
        let walls: Vec<ObjectId> = plain.stage.find("wall").collect();
        let pairs = seekers.iter().flat_map(|&(own, radius)| {
            sought(&plain.stage, own).into_iter().map(move |other| (own, f64::from(radius), other))
        });
        let pairs: Vec<_> = pairs.collect();
        while plain.stage.now() <= court.stage.now() {
            let (now, boxes) =
                (plain.stage.now(), walls.iter().map(|&id| corners(&plain.stage, id)).collect::<Vec<_>>());
            let corners = |id: ObjectId| boxes[walls.iter().position(|&wall| wall == id).unwrap()];
            for &(own, radius, other) in &pairs {
                let last =
                    court.log.0.iter().rfind(|it| (it.own, it.other) == (own, Some(other)) && it.at <= now);
                let (is_in, depth) =
                    (last.is_some_and(|it| it.is_hit), depth(corners(own), radius, corners(other)));
                let is_straight =
                    |id| plain.stage.state_name(id).is_none_or(|it| ["flying", "zigzagging"].contains(&it));
                let is_exact = last.is_some_and(|it| it.at == now)
                    || [own, other].into_iter().all(|id| is_straight(id) && plain.stage.parent(id).is_none());
                let wrong_by = if is_in { -depth } else { depth };
                assert!(
                    wrong_by < if is_exact { 0.002 } else { 0.1 },
                    "seed {seed}, {now:?}, {own:?}: {depth}, {last:?}"
                );
            }
            plain.stage.tick(Duration::from_micros(1), &mut plain.log).unwrap();
        }
        contacts += court.log.0.len() - at_start;
    }
    assert!(contacts > 20, "{contacts}");
}

#[test]
fn a_bouncing_object_never_enters_what_stands_still() {
    for seed in scenes(100) {
        let (mut rng, mut court) = (Rng::with_seed(seed), Court::default());
        let walls = [(); 5].map(|()| {
            let wall = court.stage.spawn_prop("wall").at(rng.f32() * 140.0 - 70.0, rng.f32() * 90.0);
            wall.size(5.0 + rng.f32() * 80.0, 5.0)
                .with_param("ang", [0.0, rng.f32() * 180.0][rng.usize(..2)])
                .id()
        });
        let (radius, bounce) = ([0.0, 5.0][rng.usize(..2)], [0.0, 0.4, 1.0][rng.usize(..3)]);
        // In every fifth scene, several jostle.
        let heights = &[-80.0, -92.0, -104.0][..if seed % 5 == 4 { 3 } else { 1 }];
        let spawn = |&y: &f32| {
            court.stage.spawn(Marble { radius, bounce }).name("marble").at(0.0, y).size(10.0, 10.0).id().id()
        };
        let marbles: Vec<ObjectId> = heights.iter().map(spawn).collect();
        for _ in 0..300 {
            court.run(10);
            for &marble in &marbles {
                for wall in walls {
                    let depth =
                        depth(corners(&court.stage, marble), radius.into(), corners(&court.stage, wall));
                    assert!(depth < 0.1, "seed {seed}, {:?}: {depth}", court.stage.now());
                }
                assert!(court.get(marble, "x").abs() < 70.1 && court.get(marble, "y") < 70.1, "seed {seed}");
            }
        }
        // On the whole, none bounces more than twice in a millisecond.
        assert!(court.log.0.len() < 6000 * marbles.len(), "seed {seed}: {}", court.log.0.len());
    }
}
