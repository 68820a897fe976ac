//! Objects with an eased move, scale and fade: their poses are read, or they are drawn.

use kareta::{Affine2, Canvas, Sprite, Stage, Vec2, machine, vec2};
use tween::{CubicOut, Linear, QuadInOut, Tween, Tweener};

use crate::harness::{Harness, Mode, Side, TICK, TICK_MICROS, Workload, age, micros, random_phases};
use crate::report::{Goal, Report};

/// Of the move, the scale and the fade, in microseconds. Each goes there and back for ever.
const LENGTHS: [i32; 3] = [1_000_000, 700_000, 400_000];
const ENDS: [(f32, f32); 3] = [(0.0, 1.0), (1.0, 2.0), (1.0, 0.2)];
const WAY: Vec2 = vec2(100.0, 40.0);
const PHASES: i32 = 2_000_000;

machine! {
    struct Spark { delay: i32 }

    st = "ready" { init { w=8 h=8 } draw { res="spark" } wait { t=(micros(self.delay)) go="dancing" } }
    st = "dancing" {
        move  { dx=100 dy=40 t=1s ease=quad_in_out }
        move  { dx=-100 dy=-40 t=1s ease=quad_in_out loop=-1 }
        scale { tx=2 ty=2 t=700 ease=cubic_out }
        scale { tx=1 ty=1 t=700 ease=cubic_out loop=-1 }
        alpha { ta=0.2 t=400 }
        alpha { ta=1 t=400 loop=-1 }
    }
}

pub fn quad_in_out(t: f32) -> f32 {
    if t < 0.5 { 2.0 * t * t } else { 1.0 - 2.0 * (1.0 - t) * (1.0 - t) }
}

pub fn cubic_out(t: f32) -> f32 {
    1.0 - (1.0 - t).powi(3)
}

/// A value that swings between two ends, written by hand.
#[derive(Clone, Copy)]
pub struct Swing {
    elapsed: i32,
    from: f32,
    to: f32,
}

impl Swing {
    pub fn new((from, to): (f32, f32), length: i32, age: i64) -> Self {
        let (from, to) = if age / i64::from(length) % 2 == 0 { (from, to) } else { (to, from) };
        Self { elapsed: (age % i64::from(length)) as i32, from, to }
    }

    #[inline]
    pub fn step(&mut self, dt: i32, length: i32, curve: impl Fn(f32) -> f32) -> f32 {
        self.elapsed += dt;
        if self.elapsed >= length {
            *self = Self { elapsed: self.elapsed - length, from: self.to, to: self.from };
        }
        self.from + (self.to - self.from) * curve(self.elapsed as f32 * (1.0 / length as f32))
    }
}

/// What a renderer keeps of each sprite.
#[derive(Default)]
pub struct Batch(pub Vec<(Affine2, f32)>);

impl Canvas for Batch {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        self.0.push((sprite.transform, sprite.alpha));
    }
}

/// x, y, scale and opacity.
type Pose = [f32; 4];

trait Sparks {
    fn new(phases: &[i32]) -> Self;

    /// Advances by a tick, and gives every pose.
    fn poses(&mut self) -> impl Iterator<Item = Pose>;

    fn draw(&mut self, batch: &mut Batch) {
        // A renderer cannot know that no sprite is turned.
        let angle = std::hint::black_box(0.0);
        batch.0.extend(self.poses().map(|[x, y, scale, alpha]| {
            let placed = Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, vec2(x, y));
            (placed * Affine2::from_translation(Vec2::splat(-4.0)), alpha)
        }));
    }
}

impl Sparks for Stage {
    fn new(phases: &[i32]) -> Self {
        let mut stage = Stage::new();
        for phase in phases {
            stage.spawn(Spark { delay: PHASES - phase });
        }
        stage.tick(micros(PHASES), &mut ()).unwrap();
        stage
    }

    fn poses(&mut self) -> impl Iterator<Item = Pose> {
        self.tick(TICK, &mut ()).unwrap();
        self.bodies().map(|(_, body)| [body.position.x, body.position.y, body.scale.x, body.alpha])
    }

    fn draw(&mut self, batch: &mut Batch) {
        self.tick(TICK, &mut ()).unwrap();
        Stage::draw(self, batch);
    }
}

fn swings(age: i64) -> [Swing; 3] {
    [0, 1, 2].map(|n| Swing::new(ENDS[n], LENGTHS[n], age))
}

#[inline]
fn step([way, scale, alpha]: &mut [Swing; 3], dt: i32) -> Pose {
    let at = WAY * way.step(dt, LENGTHS[0], quad_in_out);
    [at.x, at.y, scale.step(dt, LENGTHS[1], cubic_out), alpha.step(dt, LENGTHS[2], |t| t)]
}

struct ByHand(Vec<[Swing; 3]>);

impl Sparks for ByHand {
    fn new(phases: &[i32]) -> Self {
        Self(phases.iter().map(|&phase| swings(phase.into())).collect())
    }

    fn poses(&mut self) -> impl Iterator<Item = Pose> {
        self.0.iter_mut().map(|spark| step(spark, TICK_MICROS))
    }
}

/// The `tween` crate cannot turn back along the same curve, so that is done by hand.
struct Tweeners(Vec<(Leg<QuadInOut>, Leg<CubicOut>, Leg<Linear>)>);

struct Leg<T>(Tweener<f32, i32, T>);

impl<T: Tween<f32>> Leg<T> {
    fn new(Swing { elapsed, from, to }: Swing, length: i32, curve: T) -> Self {
        Self(Tweener::new_at(from, to, length, curve, elapsed))
    }

    #[inline]
    fn step(&mut self, length: i32, curve: T) -> f32 {
        let mut elapsed = self.0.current_time + TICK_MICROS;
        if elapsed >= length {
            elapsed -= length;
            self.0 = Tweener::new(self.0.final_value(), self.0.initial_value(), length, curve);
        }
        self.0.move_to(elapsed)
    }
}

impl Sparks for Tweeners {
    fn new(phases: &[i32]) -> Self {
        let legs = |&phase: &i32| {
            let [way, scale, alpha] = swings(phase.into());
            (
                Leg::new(way, LENGTHS[0], QuadInOut),
                Leg::new(scale, LENGTHS[1], CubicOut),
                Leg::new(alpha, LENGTHS[2], Linear),
            )
        };
        Self(phases.iter().map(legs).collect())
    }

    fn poses(&mut self) -> impl Iterator<Item = Pose> {
        self.0.iter_mut().map(|(way, scale, alpha)| {
            let at = WAY * way.step(LENGTHS[0], QuadInOut);
            [at.x, at.y, scale.step(LENGTHS[1], CubicOut), alpha.step(LENGTHS[2], Linear)]
        })
    }
}

struct Frames<S, const DRAWS: bool> {
    sparks: S,
    phases: Vec<i32>,
    poses: Vec<Pose>,
    batch: Batch,
}

impl<S: Sparks, const DRAWS: bool> Frames<S, DRAWS> {
    fn new(count: usize) -> Self {
        let phases = random_phases(count, PHASES);
        Self { sparks: S::new(&phases), phases, poses: vec![[0.0; 4]; count], batch: Batch::default() }
    }
}

impl<S: Sparks, const DRAWS: bool> Workload for Frames<S, DRAWS> {
    const STEPS_TO_CHECK: u64 = 200;

    fn step(&mut self) {
        if DRAWS {
            self.batch.0.clear();
            self.sparks.draw(&mut self.batch);
        } else {
            self.poses.iter_mut().zip(self.sparks.poses()).for_each(|(place, pose)| *place = pose);
        }
    }

    fn check(&self, steps: u64) {
        for (n, &phase) in self.phases.iter().enumerate() {
            let found = if DRAWS {
                let (transform, alpha) = self.batch.0[n];
                let centre = transform.transform_point2(Vec2::splat(4.0));
                [centre.x, centre.y, transform.x_axis.x, alpha]
            } else {
                self.poses[n]
            };
            let expected = step(&mut swings(age(phase, steps)), 0);
            assert!((0..4).all(|n| (found[n] - expected[n]).abs() < 0.01), "{found:?} is not {expected:?}");
        }
    }
}

fn compare<const DRAWS: bool>(harness: &mut Harness, report: &mut Report, group: &str) {
    let count = if harness.mode == Mode::Check { 1_000 } else { 100_000 };
    let each = |side: Option<Side>| side.map(|side| side.over(count));
    let kareta = each(harness.side(group, "kareta", || Frames::<Stage, DRAWS>::new(count)));
    let hand = each(harness.side(group, "hand", || Frames::<ByHand, DRAWS>::new(count)));
    let tween = each(harness.side(group, "tween", || Frames::<Tweeners, DRAWS>::new(count)));
    report.race(&format!("{group}, an object: hand"), &kareta, &hand, Goal::AtMost(4.0, 1.5));
    report.race(&format!("{group}, an object: tween"), &kareta, &tween, Goal::AtMost(4.0, 1.0));
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    compare::<false>(harness, report, "eased/poses");
    compare::<true>(harness, report, "eased/sprites");
}
