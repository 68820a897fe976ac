//! Scenes in which each object could cost a visit to every other, at two sizes.

use std::time::Duration;

use kareta::{Cx, Host, ObjectId, Stage, machine};

use crate::harness::{Harness, Mode, Workload};
use crate::report::{Goal, Report};

const BEAT: Duration = Duration::from_millis(10);

/// Counts what the machines report. It knows no pictures.
struct Count(usize);

impl Host for Count {}

type Scene = Stage<Count>;

machine! {
    struct Car;
    host Count;
    st = "waiting" { wait { if=!0 go="crossing" } if { obj="car" st="crossing" } }
    st = "crossing" { wait { t=10 do=(cx.host.0 += 1) go="over" } }
    st = "over" {}
}

machine! {
    struct Climber { goal: f32 }
    host Count;
    st = "climbing" {
        move { dy=100 t=100 }
        wait { if=0 do=(cx.host.0 += 1) go="resting" }
        if   { obj="climber" par="y" op=">=" val=(self.goal) }
    }
    st = "resting" {}
}

machine! {
    struct Medic;
    host Count;
    st = "ready" { wait { if=0 go="running" } if { obj="soldier" st="hurt" } }
    st = "running" {}
}

machine! {
    struct Barracks;
    host Count;
    st = "training" { wait { t=10 do=(raise_squad(cx)) loop=-1 } }
}

fn raise_squad(cx: &mut Cx<Count>) {
    let squad = cx.spawn_prop("squad").id();
    cx.spawn_prop("soldier").parent(squad).state("well");
    cx.host.0 += 1;
}

machine! {
    struct Dart { level: ObjectId, param: &'static str }
    host Count;
    st = "thrown" {
        move  { dy=10 t=10 }
        apply { obj="board" do=({ cx.host.0 += 1; cx.set_param(self.level, self.param, cx.host.0 as f32 * 1e-4) }) }
    }
}

machine! {
    struct Bead { radius: f32 }
    host Count;
    st = "lying" { apply { obj="bead" rm=(self.radius) ro=(self.radius) do=(cx.host.0 += 1) } }
}

machine! {
    struct Ticker { number: usize }
    host Count;
    st = "showing" {
        draw { res=(format!("{}/{}", self.number, cx.host.0)) }
        wait { t=10 do=(cx.host.0 += 1) go="showing" }
    }
}

machine! {
    struct Passenger { boat: ObjectId, delay: f32 }
    host Count;
    st = "ashore" { wait { t=(self.delay) do=({ cx.attach(cx.id(), self.boat); cx.host.0 += 1 }) } }
}

machine! {
    struct Dancer;
    host Count;
    st = "dancing" { wait { t=10 do=({ cx.set("rate", 2.0); cx.host.0 += 1 }) } wait { t=20 do=(cx.host.0 += 1) } }
}

machine! {
    struct Sign { number: usize }
    host Count;
    st = "showing" {
        draw { text=(format!("{}/{}", self.number, cx.host.0)) }
        wait { t=10 do=(cx.host.0 += 1) go="showing" }
    }
}

machine! {
    struct Courier;
    host Count;
    st = "delivering" {
        seq {
            move { path=[(9, 0), (9, 6), (0, 6)] relative smooth orient t=8 }
            wait { t=4 do=(cx.host.0 += 1) }
            despawn {}
        }
    }
}

machine! {
    struct Tenant { town: ObjectId, number: usize }
    host Count;
    st = "moving_in" {
        wait { t=(self.number as f32 * 1e-3) do=(self.furnish(cx)) }
        hit  { obj="chair" do=(cx.host.0 += 1) }
    }
}

impl Tenant {
    /// Each chair is the first in its scope, and each tenant joins a large family, at a moment of its own.
    fn furnish(&self, cx: &mut Cx<Count>) {
        let own = cx.id();
        cx.attach(own, self.town);
        cx.spawn_prop("chair").parent(own).size(6.0, 6.0);
    }
}

machine! {
    struct Pea;
    host Count;
    st = "falling" { phys { vy=1000 ay=1000 } hit { obj="plate" bounce=0 do=(cx.host.0 += 1) } }
}

fn in_rows(number: usize, spacing: f32) -> (f32, f32) {
    ((number % 50) as f32 * spacing, (number / 50) as f32 * spacing)
}

fn darts(stage: &mut Scene, count: usize, param: &'static str) -> (usize, usize) {
    let level = stage.spawn_prop("level").id();
    for (x, y) in (0..count).map(|n| in_rows(n, 50.0)) {
        stage.spawn(Dart { level, param }).parent(level).at(x, y).size(6.0, 6.0);
        stage.spawn_prop("board").parent(level).at(x, y + 11.0).size(6.0, 6.0);
    }
    (1, count)
}

/// Fills a stage with so many objects. Returns the ticks to play, and what they must count.
type Fill = fn(&mut Scene, usize) -> (usize, usize);

const SCENES: &[(&str, Fill)] = &[
    ("queue", |stage, count| {
        (0..count).for_each(|_| _ = stage.spawn(Car).name("car"));
        (count, count)
    }),
    ("polls", |stage, count| {
        let goal = |n: usize| 21.0 + (n % 8) as f32;
        (0..count).for_each(|n| _ = stage.spawn(Climber { goal: goal(n) }).name("climber"));
        (3, count)
    }),
    ("scopes", |stage, count| {
        stage.spawn(Barracks);
        (0..count).for_each(|_| _ = stage.spawn(Medic));
        (count, count)
    }),
    ("fading", |stage, count| darts(stage, count, "al")),
    ("shaking", |stage, count| darts(stage, count, "ang")),
    ("circles", |stage, count| {
        (0..count).for_each(|n| _ = stage.spawn(Bead { radius: 30.0 }).name("bead").at(0.0, n as f32 * 50.0));
        (2, 2 * (count - 1))
    }),
    ("stray", |stage, count| {
        for (x, y) in (0..count).map(|n| in_rows(n, 0.05)).chain([(-900.0, 900.0)]) {
            stage.spawn(Bead { radius: 0.0 }).name("bead").at(x, y).size(0.02, 0.02);
        }
        (2, 0)
    }),
    ("parked", |stage, count| {
        for _ in 0..count {
            stage.spawn(Bead { radius: 0.0 }).name("bead").size(5.0, 5.0).with_param("solid", 0.0);
        }
        (2, 0)
    }),
    ("names", |stage, count| {
        (0..count).for_each(|number| _ = stage.spawn(Ticker { number }));
        (2, 2 * count)
    }),
    ("attach", |stage, count| {
        let (boat, mut rng) = (stage.spawn_prop("boat").id(), fastrand::Rng::with_seed(1));
        (0..count)
            .for_each(|_| _ = stage.spawn(Passenger { boat, delay: rng.f32() * 9.0 }).name("passenger"));
        (1, count)
    }),
    ("rates", |stage, count| {
        let floor = stage.spawn_prop("floor").id();
        (0..count).for_each(|_| _ = stage.spawn(Dancer).parent(floor));
        (2, 2 * count)
    }),
    ("texts", |stage, count| {
        (0..count).for_each(|number| _ = stage.spawn(Sign { number }));
        (2, 2 * count)
    }),
    ("sequences", |stage, count| {
        let town = stage.spawn_prop("town").id();
        (0..count).for_each(|_| _ = stage.spawn(Courier).name("courier").parent(town));
        (2, count)
    }),
    ("tenants", |stage, count| {
        let town = stage.spawn_prop("town").id();
        for (number, (x, y)) in (0..count).map(|n| (n, in_rows(n, 50.0))) {
            stage.spawn(Tenant { town, number }).at(x, y).size(6.0, 6.0);
        }
        (1, count)
    }),
    ("landings", |stage, count| {
        stage.spawn_prop("plate").at(0.0, 20.0).size(1e6, 10.0);
        for n in 0..count {
            stage.spawn(Pea).at(n as f32 * 10.0, n as f32 * 1e-3).size(6.0, 6.0);
        }
        (2, count)
    }),
];

/// A step rolls back to the start and plays from there.
struct Replay {
    start: Scene,
    stage: Scene,
    ticks: usize,
    counted: Count,
    expected: usize,
}

impl Replay {
    fn new(fill: Fill, count: usize) -> Self {
        let mut start = Scene::new();
        let (ticks, expected) = fill(&mut start, count);
        Self { stage: start.clone(), start, ticks, counted: Count(0), expected }
    }
}

impl Workload for Replay {
    const STEPS_TO_CHECK: u64 = 2;

    fn step(&mut self) {
        self.stage.clone_from(&self.start);
        self.counted.0 = 0;
        (0..self.ticks).for_each(|_| self.stage.tick(BEAT, &mut self.counted).unwrap());
    }

    fn check(&self, _: u64) {
        assert_eq!(self.counted.0, self.expected);
    }
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let few = if harness.mode == Mode::Check { 20 } else { 400 };
    for &(name, fill) in SCENES {
        let group = format!("growth/{name}");
        let [large, small] = [10 * few, few]
            .map(|count| harness.side(&group, &count.to_string(), || Replay::new(fill, count)));
        report.race(&format!("{group}/4000, in all: 400"), &large, &small, Goal::AtMost(20.0, 12.0));
    }
}
