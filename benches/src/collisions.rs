//! Shots fly to and fro through a field of targets. Each is tested against the whole group, every tick.

use kareta::{Handle, Stage, machine};

use crate::harness::{Harness, Mode, SECOND_MICROS, TICK, TICK_MICROS, Workload, age, micros, random_phases};
use crate::patrol::Pose;
use crate::report::{Goal, Report};

/// The field is a grid with one target and one shot to a cell, so its density never changes.
const CELL: f32 = 64.0;
const WARM_UP_TICKS: i32 = 120;
const WARM_UP_MICROS: i32 = WARM_UP_TICKS * TICK_MICROS;

machine! {
    struct Shot { delay: i32, hits: u32 }

    st = "ready" {
        wait { t=(micros(self.delay)) go="flying" }
    }
    st = "flying" {
        move  { dx=48 t=1s }
        move  { dx=-48 t=1s loop=-1 }
        apply { obj="target" do=(self.hits += 1) }
    }
}

machine! {
    struct Target;

    st = "standing" {}
}

struct Field {
    stage: Stage,
    shots: Vec<(Handle<Shot>, i32)>,
    poses: Vec<Pose>,
}

impl Field {
    fn new(count: usize) -> Self {
        let columns = count.isqrt();
        let mut cells: Vec<[f32; 2]> =
            (0..count).map(|cell| [cell % columns, cell / columns].map(|at| at as f32 * CELL)).collect();
        let mut rng = fastrand::Rng::with_seed(4);
        let mut stage = Stage::new();

        rng.shuffle(&mut cells);
        for &[x, y] in &cells {
            stage.spawn(Target).name("target").at(x, y).size(8.0, 8.0).id();
        }
        rng.shuffle(&mut cells);
        let spawn = |([x, y], phase): ([f32; 2], i32)| {
            let shot = Shot { delay: WARM_UP_MICROS - phase, hits: 0 };
            (stage.spawn(shot).at(x - 24.0, y).size(8.0, 8.0).id(), phase)
        };
        let shots = cells.into_iter().zip(random_phases(count, WARM_UP_MICROS)).map(spawn).collect();

        let mut field = Self { stage, shots, poses: vec![Pose::default(); 2 * count] };
        for _ in 0..WARM_UP_TICKS {
            field.step();
        }
        field
    }
}

/// A shot covers the 16 px to its target's edge in a third of a second, and meets it again each second.
fn hits_by(age: i64) -> i64 {
    let second = i64::from(SECOND_MICROS);
    (age + second - second / 3) / second
}

impl Workload for Field {
    const STEPS_TO_CHECK: u64 = 150;

    fn step(&mut self) {
        self.stage.tick(TICK, &mut ()).unwrap();
        Pose::copy_all(&self.stage, &mut self.poses);
    }

    fn check(&self, steps: u64) {
        for &(shot, phase) in &self.shots {
            let hits = i64::from(self.stage.data(shot).unwrap().hits);
            // In 100 microseconds a shot flies about as far as an `f32` can be wrong by, out at the edge.
            let expected = hits_by(age(phase, steps) - 100)..=hits_by(age(phase, steps) + 100);
            assert!(expected.contains(&hits), "a shot has {hits} hits, and should have {expected:?}");
        }
    }
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let counts = if harness.mode == Mode::Check { [500, 50] } else { [5_000, 500] };
    let [many, few] =
        counts.map(|count| harness.side("collisions", &count.to_string(), || Field::new(count)));
    report.race("collisions/5000, a tick: 500", &many, &few, Goal::AtMost(15.0, 10.0));
}
