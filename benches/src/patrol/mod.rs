//! Objects walk a square of four 1 s moves while they spin once in 3 s. Every pose is read each frame.

mod by_hand;
mod kareta;
mod statig;
mod tween;

pub use self::kareta::OnStage;
use crate::harness::{Harness, Mode, SECOND_MICROS, Side, Workload, age, random_phases};
use crate::report::{Goal, Report};

const SIDE: f32 = 100.0;
const LEG_MICROS: i32 = SECOND_MICROS;
const SPIN_MICROS: i32 = 3 * SECOND_MICROS;
/// After this long, the square and the spin are both back at their start.
const CYCLE_MICROS: i32 = 12 * SECOND_MICROS;
const PIXELS_A_MICRO: f32 = SIDE / LEG_MICROS as f32;
const DEGREES_A_MICRO: f32 = 360.0 / SPIN_MICROS as f32;
/// Where each leg begins, from the object's home, and which way it leads.
const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [SIDE, 0.0], [SIDE, SIDE], [0.0, SIDE]];
const HEADINGS: [[f32; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];

#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub x: f32,
    pub y: f32,
    pub angle: f32,
}

impl Pose {
    fn on_leg(home: [f32; 2], leg: usize, leg_micros: i32, spin_micros: i32) -> Self {
        let walked = leg_micros as f32 * PIXELS_A_MICRO;
        Self {
            x: home[0] + CORNERS[leg][0] + HEADINGS[leg][0] * walked,
            y: home[1] + CORNERS[leg][1] + HEADINGS[leg][1] * walked,
            angle: spin_micros as f32 * DEGREES_A_MICRO,
        }
    }
}

/// Where an object's square is, and how far into the cycle it is at the first frame.
#[derive(Clone, Copy)]
pub struct Start {
    home: [f32; 2],
    phase: i32,
}

impl Start {
    fn leg(self) -> usize {
        (self.phase / LEG_MICROS % 4) as usize
    }

    /// The closed form, which shares no table with the sides that it checks.
    fn assert_pose(self, ticks: u64, pose: Pose) {
        let seconds = age(self.phase, ticks) as f64 / 1e6;
        let progress = |leg: f64| (seconds % 4.0 - leg).clamp(0.0, 1.0);
        let x = f64::from(self.home[0]) + 100.0 * (progress(0.0) - progress(2.0));
        let y = f64::from(self.home[1]) + 100.0 * (progress(1.0) - progress(3.0));
        let angle = 120.0 * seconds;
        // Kareta never wraps an angle, so it has an `f32`'s precision at the whole count of turns.
        let angle_tolerance = 0.01 + angle * 2.0 * f64::from(f32::EPSILON);
        let angle_error = (f64::from(pose.angle) - angle + 180.0).rem_euclid(360.0) - 180.0;
        let distance = (f64::from(pose.x) - x).hypot(f64::from(pose.y) - y);
        assert!(
            distance < 0.01 && angle_error.abs() < angle_tolerance,
            "after {seconds} s the pose is {pose:?}, and should be ({x}, {y}) at {angle} degrees"
        );
    }
}

pub fn starts(count: usize) -> Vec<Start> {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut coordinate = || f32::from(rng.u16(..2_000));
    let start = |phase| Start { home: [coordinate(), coordinate()], phase };
    random_phases(count, CYCLE_MICROS).into_iter().map(start).collect()
}

/// One way to write the patrol.
pub trait Patrol {
    fn new(starts: &[Start]) -> Self;

    /// Advances by one tick, and writes each object's pose in the order of the starts.
    fn frame(&mut self, poses: &mut [Pose]);
}

struct Frames<P> {
    patrol: P,
    starts: Vec<Start>,
    poses: Vec<Pose>,
}

impl<P: Patrol> Workload for Frames<P> {
    const STEPS_TO_CHECK: u64 = 750;

    fn step(&mut self) {
        self.patrol.frame(&mut self.poses);
    }

    fn check(&self, steps: u64) {
        for (start, &pose) in self.starts.iter().zip(&self.poses) {
            start.assert_pose(steps, pose);
        }
    }
}

fn time_an_object<P: Patrol + 'static>(harness: &mut Harness, count: usize, side: &str) -> Option<Side> {
    let frame = harness.side(&format!("patrol/{count}"), side, || {
        let starts = starts(count);
        Frames { patrol: P::new(&starts), starts, poses: vec![Pose::default(); count] }
    });
    frame.map(|frame| frame.over(count))
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    type Timer = fn(&mut Harness, usize, &str) -> Option<Side>;
    let others: &[(&str, Timer, Goal)] = &[
        ("tuned", time_an_object::<by_hand::Tuned>, Goal::AtMost(2.0, 1.0)),
        ("match", time_an_object::<by_hand::Plain>, Goal::Faster(1.0, 3.0)),
        ("statig", time_an_object::<statig::Machines>, Goal::Faster(1.0, 3.0)),
        ("tween", time_an_object::<tween::Tweeners>, Goal::AtMost(1.3, 1.0)),
    ];
    let counts: &[usize] =
        if harness.mode == Mode::Check { &[1_000] } else { &[1_000, 10_000, 100_000, 1_000_000] };
    for &count in counts {
        let kareta = time_an_object::<OnStage>(harness, count, "kareta");
        for &(side, time, goal) in others {
            let other = time(harness, count, side);
            report.race(&format!("patrol/{count}, an object: {side}"), &kareta, &other, goal);
        }
    }
}
