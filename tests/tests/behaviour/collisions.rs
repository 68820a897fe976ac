//! `apply`: boxes, circles, lines and groups.

use ProbeState::*;
use kareta::{Handle, ObjectId, Vec2, machine, vec2};
use kareta_tests::{Game, Rig, note, seeded, stamp};
use proptest::prelude::*;

machine! {
    struct Probe { armed: bool = true, hits: Vec<ObjectId> }
    host Game;
    obj "wall": Wall;
    st = "boxes" { apply { obj="t" when=(self.armed) do=(self.hits.push(cx.hit().unwrap())) } }
    st = "own_circle" { apply { obj="t" rm=10 do=(self.hits.push(cx.hit().unwrap())) } }
    st = "other_circle" { apply { obj="t" rm=0 ro=10 do=(self.hits.push(cx.hit().unwrap())) } }
    st = "circles" { apply { obj="t" rm=5 ro=15 do=(self.hits.push(cx.hit().unwrap())) } }
    st = "lines" { apply { x1=-100 x2=100 y1=-50 y2=50 do=(note(cx, "out")) } }
    st = "falling" { phys { vy=1000 } apply { y2=25 do=(stamp(cx, "floor")) } }
    st = "in_order" {
        apply { obj="t" do=(note(cx, "a")) }
        apply { obj="t" do=(note(cx, "b")) go="spent" }
        apply { obj="t" do=(note(cx, "c")) }
    }
    st = "spent" {}
    st = "breaking" { apply { obj="wall" st="broken" } }
    st = "denting" { apply { obj="wall" ev=Dent(3) } }
    st = "wetting" { apply { obj="t" st="wet" } }
}

machine! {
    struct Wall;
    host Game;
    event Dent(u32);
    st = "whole" { on { ev=Dent(depth) do=(note(cx, format!("dent {depth} by {}", cx.param(cx.sender().unwrap(), "w").unwrap()))) } }
    st = "broken" { if { Guest="probe" } call { if=0 do=(note(cx, "broken by probe")) } }
}

fn probe(state: ProbeState) -> (Rig, Handle<Probe>) {
    let mut rig = Rig::new();
    let probe = rig.spawn(Probe::default()).name("probe").state(state).size(20.0, 20.0).id();
    (rig, probe)
}

fn target(rig: &mut Rig, x: f32, y: f32) -> ObjectId {
    rig.spawn_prop("t").at(x, y).size(20.0, 20.0).id()
}

fn hits(rig: &mut Rig, probe: Handle<Probe>) -> Vec<ObjectId> {
    std::mem::take(&mut rig.run(1).data_mut(probe).unwrap().hits)
}

fn meets(state: ProbeState, [x, y, angle]: [f32; 3]) -> bool {
    let (mut rig, probe) = probe(state);
    let target = target(&mut rig, x, y);
    rig.set_param(target, "ang", angle);
    hits(&mut rig, probe) == [target]
}

#[test]
fn boxes_overlap_as_they_are_turned_and_not_when_they_only_touch() {
    let places =
        [[19.9, 19.9, 0.0], [20.0, 0.0, 0.0], [24.0, 0.0, 45.0], [25.0, 0.0, 45.0], [18.0, 18.0, 45.0]];
    assert_eq!(places.map(|place| meets(Boxes, place)), [true, false, true, false, false]);
}

#[test]
fn a_radius_makes_either_side_a_circle() {
    for state in [OwnCircle, OtherCircle] {
        let places = [[19.9, 0.0, 0.0], [20.0, 0.0, 0.0], [17.0, 17.0, 0.0], [17.2, 17.2, 0.0]];
        assert_eq!(places.map(|place| meets(state, place)), [true, false, true, false]);
    }
    assert_eq!([[11.9, 16.0, 0.0], [12.0, 16.0, 0.0]].map(|place| meets(Circles, place)), [true, false]);
}

#[test]
fn it_fires_once_for_each_object_newly_hit() {
    let (mut rig, probe) = probe(Boxes);
    let [a, b, c] = [5.0, -5.0, 100.0].map(|x| target(&mut rig, x, 0.0));
    assert_eq!((hits(&mut rig, probe), hits(&mut rig, probe)), (vec![a, b], vec![]));
    rig.set_param(c, "x", 0.0);
    rig.set_param(a, "x", 100.0);
    assert_eq!(hits(&mut rig, probe), [c]);
    rig.set_param(a, "x", 0.0);
    assert_eq!(hits(&mut rig, probe), [a]);
    rig.despawn(b);
    rig.run(1);
    let d = target(&mut rig, 0.0, 0.0);
    assert_eq!(hits(&mut rig, probe), [d]);
    rig.set_state(probe, Boxes);
    assert_eq!(hits(&mut rig, probe), [a, c, d]);
}

#[test]
fn the_guard_is_part_of_the_condition_that_turns_true() {
    let (mut rig, probe) = probe(Boxes);
    target(&mut rig, 0.0, 0.0);
    for (armed, count) in [(false, 0), (true, 1), (true, 0), (false, 0), (true, 1)] {
        rig.data_mut(probe).unwrap().armed = armed;
        assert_eq!(hits(&mut rig, probe).len(), count);
    }
}

#[test]
fn it_skips_itself_the_paused_and_the_not_solid_and_nobody_is_no_fault() {
    let mut rig = Rig::new();
    let lonely = rig.spawn(Probe::default()).size(20.0, 20.0).id();
    assert_eq!(hits(&mut rig, lonely), []);
    rig.despawn(lonely);
    let probe = rig.spawn(Probe::default()).name("t").size(20.0, 20.0).with_param("solid", 0.0).id();
    let [ghost, paused, plain] = [0.0; 3].map(|x| target(&mut rig, x, 0.0));
    rig.set_param(ghost, "solid", 0.0);
    rig.pause(paused);
    assert_eq!(hits(&mut rig, probe), [plain]);
    rig.set_param(probe, "solid", 1.0);
    assert_eq!(hits(&mut rig, probe), []);
}

#[test]
fn lines_test_the_centre_of_the_box_on_the_stage() {
    let mut rig = Rig::new();
    let parent = rig.spawn_prop("parent").at(1000.0, 0.0).id();
    let probe =
        rig.spawn(Probe::default()).state(Lines).parent(parent).size(20.0, 20.0).with_param("px", 0.0).id();
    let path = [
        (100, 50, ""),
        (101, 0, "out"),
        (-101, 0, ""),
        (0, 0, ""),
        (-101, 0, "out"),
        (-100, -50, ""),
        (0, -51, "out"),
        (0, 0, ""),
        (0, 51, "out"),
    ];
    for (x, y, notes) in path {
        rig.set_param(probe, "x", x as f32 - 1010.0);
        rig.set_param(probe, "y", y as f32);
        assert_eq!(rig.run(1).notes(), notes, "at {x}, {y}");
    }
}

#[test]
fn it_is_sampled_at_the_end_of_a_tick() {
    assert_eq!(probe(Falling).0.run(20).run(20).run(20).notes(), "floor@40");
}

#[test]
fn every_apply_is_tried_until_one_leaves_the_state() {
    let (mut rig, _) = probe(InOrder);
    target(&mut rig, 0.0, 0.0);
    target(&mut rig, 0.0, 0.0);
    assert_eq!(rig.run(1).notes(), "a a b");
}

#[test]
fn st_and_ev_go_only_to_the_object_hit() {
    for (state, notes) in [(Breaking, "broken by probe"), (Denting, "dent 3 by 20")] {
        let (mut rig, _) = probe(state);
        for x in [100.0, 0.0] {
            rig.spawn(Wall).name("wall").at(x, 0.0).size(5.0, 5.0);
        }
        assert_eq!(rig.run(1).run(1).notes(), notes);
    }
    let (mut rig, _) = probe(Wetting);
    let [far, close] = [100.0, 0.0].map(|x| target(&mut rig, x, 0.0));
    rig.run(1);
    assert_eq!([rig.state_name(far), rig.state_name(close)], [None, Some("wet")]);
}

#[test]
fn it_meets_only_the_nearest_scope_of_the_name() {
    let mut rig = Rig::new();
    target(&mut rig, 0.0, 0.0);
    let room = rig.spawn_prop("room").id();
    let near = rig.spawn_prop("t").parent(room).size(9.0, 9.0).id();
    let probe = rig.spawn(Probe::default()).parent(room).size(20.0, 20.0).id();
    assert_eq!(hits(&mut rig, probe), [near]);
}

// Each rover jumps, spawns or despawns in its `step`, in the middle of the sampling of the others.
machine! {
    struct Rover { drift: f32 = 0.0, touching: Vec<ObjectId>, fired: Vec<ObjectId> }
    host Game;
    st = "roving" {
        phys  { vx=(self.drift) }
        apply { obj="rover" do=(self.fired.push(cx.hit().unwrap())) }
        step  { when=(!is_despawning(cx)) do=(self.check(cx); self.meddle(cx)) }
    }
}

impl Rover {
    fn new(drift: f32) -> Self {
        Self { drift, ..Self::default() }
    }

    fn check(&mut self, cx: &mut kareta::Cx<Game>) {
        let own = corners(cx, cx.id());
        let others = cx.find("rover").filter(|&other| other != cx.id());
        let touching: Vec<_> = others.filter(|&other| overlap(own, corners(cx, other))).collect();
        let expected: Vec<_> =
            touching.iter().copied().filter(|other| !self.touching.contains(other)).collect();
        assert_eq!(std::mem::take(&mut self.fired), expected);
        self.touching = touching;
        note(cx, "checked");
    }

    fn meddle(&mut self, cx: &mut kareta::Cx<Game>) {
        let [x, y] = [(); 2].map(|()| cx.random_range(-300.0..300.0));
        let all: Vec<_> = cx.find("rover").collect();
        let victim = all[cx.random_below(all.len() as u32) as usize];
        match cx.random_below(12) {
            0 => cx.set_position([x, y]),
            1 => cx.set_param(victim, "x", x),
            2 => cx.set_param(victim, "w", x.abs() + 1.0),
            3 => cx.set_param(victim, "ang", x),
            4 => _ = cx.spawn(Rover::new(y)).name("rover").at(x, y).size(50.0, 30.0),
            5 => {
                note(cx, format!("{victim:?}"));
                cx.despawn(victim);
            }
            6 => {
                let raft = cx.find("raft").next().unwrap();
                cx.set_param(raft, "y", y);
            }
            7 => {
                let raft = cx.find("raft").next().unwrap();
                cx.spawn_prop("rover").parent(raft).at(x, y).size(20.0, 80.0);
            }
            _ => {}
        }
    }
}

/// A `step` also fires as its object is despawned, with no `apply` before it.
fn is_despawning(cx: &kareta::Cx<Game>) -> bool {
    cx.host.notes.last() == Some(&format!("{:?}", cx.id()))
}

/// Only props ride the raft, which neither turns nor scales.
fn corners(cx: &kareta::Cx<Game>, id: ObjectId) -> [Vec2; 4] {
    let body = cx.body_of(id).unwrap();
    let raft = cx.find("raft").next().filter(|_| cx.handle::<Rover>(id).is_none());
    let centre = body.position + raft.map_or(Vec2::ZERO, |raft| cx.body_of(raft).unwrap().position);
    let half = Vec2::from(["w", "h"].map(|side| cx.param(id, side).unwrap() / 2.0));
    let turn = Vec2::from_angle(body.angle.to_radians());
    [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)]
        .map(|sign| centre + turn.rotate(half * sign))
}

/// Convex shapes are apart if one has an edge with all of the other outside it.
fn overlap(a: [Vec2; 4], b: [Vec2; 4]) -> bool {
    let apart = |a: [Vec2; 4], b: [Vec2; 4]| {
        (0..4).any(|n| b.iter().all(|&point| (a[(n + 1) % 4] - a[n]).perp_dot(point - a[n]) <= 0.0))
    };
    !apart(a, b) && !apart(b, a)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_spatial_index_finds_what_testing_every_pair_finds(
        seed: u64,
        rovers in prop::collection::vec((-300f32..300.0, -300f32..300.0, 1f32..8.0, 1f32..60.0, -180f32..180.0), 2..90),
    ) {
        let mut rig = Rig::with_seed(seed);
        rig.spawn_prop("raft");
        for (x, y, width, height, angle) in rovers {
            rig.spawn(Rover::new(angle)).name("rover").at(x, y).size(width.exp2(), height).with_param("ang", angle);
        }
        for _ in 0..8 {
            rig.run(100);
        }
        prop_assert!(!rig.game.notes.is_empty());
    }
}
