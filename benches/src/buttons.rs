//! What a drawing and a click cost among many objects that have no part in them.

use std::time::Duration;

use kareta::{Handle, Pointer, Stage, Vec2, machine, vec2};

use crate::eased::Batch;
use crate::harness::{Harness, Mode, TICK, Workload};
use crate::report::{Goal, Report};

const FEW: usize = 1_000;

machine! {
    struct Button { clicks: u64 }

    st = "ready" { init { w=16 h=16 } draw { res="button" } click { do=(self.clicks += 1) } }
}

fn place(number: usize) -> Vec2 {
    vec2((number % 300) as f32, (number / 300) as f32) * 20.0
}

/// Buttons in rows, of which `visible` are shown, evenly spread.
fn keyboard(count: usize, visible: usize) -> (Stage, Vec<Handle<Button>>) {
    let mut stage = Stage::new();
    let spawn = |n: usize| {
        let button = stage.spawn(Button { clicks: 0 }).at(place(n).x, place(n).y);
        button.with_param("visible", f32::from(n.is_multiple_of(count / visible))).id()
    };
    let buttons = (0..count).map(spawn).collect();
    stage.tick(Duration::ZERO, &mut ()).unwrap();
    (stage, buttons)
}

struct Drawing(Stage, Batch);

impl Workload for Drawing {
    const STEPS_TO_CHECK: u64 = 3;

    fn step(&mut self) {
        self.0.tick(TICK, &mut ()).unwrap();
        self.1.0.clear();
        self.0.draw(&mut self.1);
    }

    fn check(&self, _: u64) {
        assert_eq!(self.1.0.len(), FEW);
    }
}

/// Each click is on another button, far from the last.
struct Clicking {
    stage: Stage,
    buttons: Vec<Handle<Button>>,
    next: usize,
}

const STRIDE: usize = 7_919;

impl Clicking {
    fn new(count: usize) -> Self {
        let (stage, buttons) = keyboard(count, count);
        Self { stage, buttons, next: 0 }
    }
}

impl Workload for Clicking {
    const STEPS_TO_CHECK: u64 = 1_500;

    fn step(&mut self) {
        self.stage.pointer(Pointer::Down(place(self.next)));
        self.stage.pointer(Pointer::Up(place(self.next)));
        self.stage.tick(TICK, &mut ()).unwrap();
        self.next = (self.next + STRIDE) % self.buttons.len();
    }

    fn check(&self, steps: u64) {
        let count = self.buttons.len() as u64;
        for turn in 0..count {
            let button = self.buttons[(turn * STRIDE as u64 % count) as usize];
            assert_eq!(
                self.stage.data(button).unwrap().clicks,
                steps / count + u64::from(turn < steps % count)
            );
        }
    }
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let counts = [if harness.mode == Mode::Check { 4_000 } else { 100_000 }, FEW];
    let [many, few] = counts.map(|count| {
        harness.side("hidden", &count.to_string(), || Drawing(keyboard(count, FEW).0, Batch::default()))
    });
    report.race("hidden/100000, a frame: 1000", &many, &few, Goal::AtMost(2.0, 1.0));
    let [many, few] = counts.map(|count| harness.side("clicks", &count.to_string(), || Clicking::new(count)));
    report.race("clicks/100000, a click: 1000", &many, &few, Goal::AtMost(3.0, 1.0));
}
