//! Fast shots fly to and fro through a field of small targets, and objects lie at rest.

#[cfg(feature = "rapier")]
mod on_rapier;

use kareta::{Stage, machine};

use crate::harness::{Harness, Mode, TICK, Workload};
use crate::report::{Goal, Report};

/// Each target has this much of its row to itself, and each row is a tenth as high.
const CELL: f32 = 640.0;
/// A shot covers this between two turns, with one target in the middle.
const WAY: f32 = 600.0;
const SPEED: f32 = 1200.0;
const SIZE: f32 = 4.0;
const TICKS_A_WAY: u64 = 30;

machine! {
    struct Shot { way: f32, hits: u64 }

    st = "hitting" {
        move { dx=(self.way) v=(SPEED) }
        move { dx=(self.turn()) v=(SPEED) move=1 }
        hit  { obj="target" do=(self.hits += 1) }
    }
    st = "applying" {
        move  { dx=(self.way) v=(SPEED) }
        move  { dx=(self.turn()) v=(SPEED) move=1 }
        apply { obj="target" do=(self.hits += 1) }
    }
}

impl Shot {
    fn turn(&mut self) -> f32 {
        self.way = -WAY.copysign(self.way);
        self.way
    }
}

/// Each target, and how far its shot is along its way at first.
fn places(count: usize) -> Vec<([f32; 2], f32)> {
    let (columns, mut rng) = ((count / 10).isqrt(), fastrand::Rng::with_seed(4));
    let centre = |cell: usize| [(cell % columns) as f32 * CELL, (cell / columns) as f32 * CELL / 10.0];
    let mut places: Vec<_> = (0..count).map(|cell| (centre(cell), rng.f32() * (WAY - 1.0))).collect();
    rng.shuffle(&mut places);
    places
}

/// Each way passes one target, so this many ticks make this many hits, give or take one for each shot.
fn check_hits(side: &str, hits: u64, count: usize, steps: u64, may_miss: bool) {
    let expected = count as u64 * steps / TICKS_A_WAY;
    println!("contacts/{count}/{side}: {hits} hits in {steps} ticks, of about {expected}");
    assert!(hits > 0 && hits <= expected + count as u64 && (may_miss || hits + count as u64 >= expected));
}

struct Field {
    stage: Stage,
    state: ShotState,
}

impl Field {
    fn new(count: usize, state: ShotState) -> Self {
        let mut stage = Stage::new();
        for ([x, y], along) in places(count) {
            stage.spawn_prop("target").at(x, y).size(SIZE, SIZE);
            let shot = Shot { way: WAY - along, hits: 0 };
            stage.spawn(shot).state(state).at(x - WAY / 2.0 + along, y).size(SIZE, SIZE);
        }
        Self { stage, state }
    }
}

impl Workload for Field {
    const STEPS_TO_CHECK: u64 = 300;

    fn step(&mut self) {
        self.stage.tick(TICK, &mut ()).unwrap();
    }

    fn check(&self, steps: u64) {
        let hits: Vec<u64> = self.stage.iter::<Shot>().map(|(_, shot)| shot.hits).collect();
        check_hits(
            self.state.name(),
            hits.iter().sum(),
            hits.len(),
            steps,
            self.state == ShotState::Applying,
        );
    }
}

machine! {
    struct Stone { landings: u32 }

    st = "lying" {
        phys { ay=1000 }
        hit  { obj="floor" bounce=0 do=(self.landings += 1) }
    }
}

/// Stones that have each fallen onto a floor of their own.
struct Quarry(Stage);

impl Quarry {
    fn new(count: usize) -> Self {
        let (mut stage, columns) = (Stage::new(), count.isqrt());
        for cell in 0..count {
            let [x, y] = [cell % columns, cell / columns].map(|at| at as f32 * 64.0);
            stage.spawn_prop("floor").at(x, y + 11.0).size(32.0, 10.0);
            stage.spawn(Stone { landings: 0 }).at(x, y).size(10.0, 10.0);
        }
        stage.tick(TICK * 6, &mut ()).unwrap();
        Self(stage)
    }
}

impl Workload for Quarry {
    const STEPS_TO_CHECK: u64 = 60;

    fn step(&mut self) {
        self.0.tick(TICK, &mut ()).unwrap();
    }

    fn check(&self, _: u64) {
        assert!(
            self.0
                .iter::<Stone>()
                .all(|(stone, data)| data.landings == 1 && self.0.param(stone, "vy") == Some(0.0))
        );
    }
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let [count, stones] = if harness.mode == Mode::Check { [500, 2_000] } else { [5_000, 100_000] };
    let hit = harness.side("contacts", "hit", || Field::new(count, ShotState::Hitting));
    let apply = harness.side("contacts", "apply", || Field::new(count, ShotState::Applying));
    #[cfg(feature = "rapier")]
    let rapier = harness.side("contacts", "rapier2d", || on_rapier::OnRapier::new(count));
    let few = harness.side("contacts", "tenth", || Field::new(count / 10, ShotState::Hitting));
    report.race("contacts/hit, a tick: apply", &hit, &apply, Goal::AtMost(2.0, 1.0));
    #[cfg(feature = "rapier")]
    report.race("contacts/hit, a tick: rapier2d", &hit, &rapier, Goal::AtMost(1.0, 0.5));
    report.race("contacts/hit, a tick: a tenth as many", &hit, &few, Goal::AtMost(15.0, 10.0));
    let [many, few] = [("resting", stones), ("few-resting", 1_000)]
        .map(|(side, count)| harness.side("contacts", side, || Quarry::new(count)));
    report.race("contacts/100000 at rest, a tick: 1000", &many, &few, Goal::AtMost(1.2, 1.0));
}
