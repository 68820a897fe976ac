//! A scene like a game's, ticked and drawn: trees of sprites, tweens, timers, guards and contacts.
//!
//! Each booth sways, and opens and shuts on a timer. It carries a sign that pulses and a lamp that fades in while
//! it is open. Beside it a ball rolls to and fro, and knocks against two posts.

use kareta::{Affine2, Host, Stage, Vec2, machine, vec2};

use crate::eased::{Batch, Swing, cubic_out, quad_in_out};
use crate::harness::{Harness, Mode, SECOND_MICROS, TICK, TICK_MICROS, Workload, age, micros, random_phases};
use crate::report::{Goal, Report};

/// A booth is open for a second and then shut for one, and a ball crosses in one.
const CYCLE: i32 = 2 * SECOND_MICROS;
const PULSE: i32 = 700_000;
const FADE: i32 = 300_000;
const SIZE: f32 = 8.0;
const SIGN: Vec2 = vec2(0.0, -12.0);
const LAMP: Vec2 = vec2(10.0, -12.0);
/// How far a ball goes into a post.
const DENT: f32 = 3.0;
/// The ball's way, from the booth's place.
const LANE: (Vec2, f32) = (vec2(0.0, 30.0), 60.0);
const SPRITES: usize = 6;

#[derive(Default)]
struct Score {
    lightings: i64,
    knocks: i64,
}

impl Host for Score {}

machine! {
    struct Booth { delay: i32 }
    host Score;
    st = "ready" { draw { res="booth" } wait { t=(micros(self.delay)) go="open" } }
    st = "open" { move { dx=20 t=1s ease=quad_in_out go="shut" } }
    st = "shut" { move { dx=-20 t=1s ease=quad_in_out } wait { t=1s go="open" } }
}

machine! {
    struct Sign { delay: i32 }
    host Score;
    st = "ready" { draw { res="sign" } wait { t=(micros(self.delay)) go="pulsing" } }
    st = "pulsing" { scale { tx=2 ty=2 t=700 ease=cubic_out } scale { tx=1 ty=1 t=700 ease=cubic_out loop=-1 } }
}

machine! {
    struct Lamp;
    host Score;
    st = "dark" {
        init { al=0 }
        draw { res="lamp" }
        wait { if=0 do=(cx.host.lightings += 1) go="lit" }
        if   { obj="booth" st="open" }
    }
    st = "lit" { alpha { ta=1 t=300 } wait { if=!0 go="dark" } if { obj="booth" st="open" } }
}

machine! {
    struct Ball { delay: i32 }
    host Score;
    st = "ready" { draw { res="ball" } wait { t=(micros(self.delay)) go="rolling" } }
    st = "rolling" {
        move { dx=60 t=1s }
        move { dx=-60 t=1s loop=-1 }
        hit  { obj="post" do=(cx.host.knocks += 1) }
    }
}

machine! {
    struct Post;
    host Score;
    st = "standing" { draw { res="post" } }
}

fn home(number: usize) -> Vec2 {
    vec2((number % 50) as f32, (number / 50) as f32) * 100.0
}

fn posts(home: Vec2) -> [Vec2; 2] {
    [DENT - SIZE, LANE.1 + SIZE - DENT].map(|x| home + LANE.0 + vec2(x, 0.0))
}

trait Fair {
    fn new(phases: &[i32]) -> Self;

    /// Ticks, and draws each booth's sprites: itself, its sign, its lamp, the ball and the posts.
    fn frame(&mut self, score: &mut Score, batch: &mut Batch);
}

impl Fair for Stage<Score> {
    fn new(phases: &[i32]) -> Self {
        let mut stage = Stage::new();
        for (n, phase) in phases.iter().enumerate() {
            let (delay, home) = (CYCLE - phase, home(n));
            let booth = stage.spawn(Booth { delay }).name("booth").at(home.x, home.y).size(SIZE, SIZE).id();
            stage.spawn(Sign { delay }).parent(booth).at(SIGN.x, SIGN.y).size(SIZE, SIZE);
            stage.spawn(Lamp).parent(booth).at(LAMP.x, LAMP.y).size(SIZE, SIZE);
            stage.spawn(Ball { delay }).at(home.x + LANE.0.x, home.y + LANE.0.y).size(SIZE, SIZE);
            for post in posts(home) {
                stage.spawn(Post).name("post").at(post.x, post.y).size(SIZE, SIZE);
            }
        }
        stage.tick(micros(CYCLE), &mut Score::default()).unwrap();
        stage
    }

    fn frame(&mut self, score: &mut Score, batch: &mut Batch) {
        self.tick(TICK, score).unwrap();
        self.draw(batch);
    }
}

/// Written for this scene alone: a lamp reads its booth's flag, and a ball knows its two posts.
struct Stall {
    home: Vec2,
    sway: Swing,
    pulse: Swing,
    in_cycle: i32,
    roll: Swing,
    touches: bool,
}

impl Stall {
    fn new(home: Vec2, age: i64) -> Self {
        let in_cycle = (age % i64::from(CYCLE)) as i32;
        let roll = Swing::new((0.0, LANE.1), SECOND_MICROS, age);
        let (sway, pulse) = (Swing::new((0.0, 20.0), SECOND_MICROS, age), Swing::new((1.0, 2.0), PULSE, age));
        let mut stall = Self { home, sway, pulse, in_cycle, roll, touches: false };
        stall.step(0, &mut Score::default());
        stall
    }

    #[inline]
    fn step(&mut self, dt: i32, score: &mut Score) -> [(Affine2, f32); SPRITES] {
        self.in_cycle += dt;
        if self.in_cycle >= CYCLE {
            self.in_cycle -= CYCLE;
            score.lightings += 1;
        }
        let ball = self.home + LANE.0 + vec2(self.roll.step(dt, SECOND_MICROS, |t| t), 0.0);
        let [left, right] = posts(self.home);
        let touches = [left, right].iter().any(|&post| (post - ball).abs().max_element() < SIZE);
        score.knocks += i64::from(touches && !self.touches);
        self.touches = touches;
        // A renderer cannot know that no sprite is turned.
        let placed = |at: Vec2, scale: f32| {
            Affine2::from_scale_angle_translation(Vec2::splat(scale), std::hint::black_box(0.0), at)
        };
        let booth = placed(self.home + vec2(self.sway.step(dt, SECOND_MICROS, quad_in_out), 0.0), 1.0);
        let light =
            if self.in_cycle < SECOND_MICROS { (self.in_cycle as f32 / FADE as f32).min(1.0) } else { 0.0 };
        [
            (booth, 1.0),
            (booth * placed(SIGN, self.pulse.step(dt, PULSE, cubic_out)), 1.0),
            (booth * placed(LAMP, 1.0), light),
            (placed(ball, 1.0), 1.0),
            (placed(left, 1.0), 1.0),
            (placed(right, 1.0), 1.0),
        ]
        .map(|(transform, alpha)| (transform * Affine2::from_translation(Vec2::splat(-SIZE / 2.0)), alpha))
    }
}

impl Fair for Vec<Stall> {
    fn new(phases: &[i32]) -> Self {
        phases.iter().enumerate().map(|(n, &phase)| Stall::new(home(n), phase.into())).collect()
    }

    fn frame(&mut self, score: &mut Score, batch: &mut Batch) {
        self.iter_mut().for_each(|stall| batch.0.extend(stall.step(TICK_MICROS, score)));
    }
}

struct Frames<F> {
    fair: F,
    phases: Vec<i32>,
    score: Score,
    batch: Batch,
}

impl<F: Fair> Frames<F> {
    fn new(booths: usize) -> Self {
        let phases = random_phases(booths, CYCLE);
        Self { fair: F::new(&phases), phases, score: Score::default(), batch: Batch::default() }
    }
}

impl<F: Fair> Workload for Frames<F> {
    const STEPS_TO_CHECK: u64 = 300;

    fn step(&mut self) {
        self.batch.0.clear();
        self.fair.frame(&mut self.score, &mut self.batch);
    }

    fn check(&self, steps: u64) {
        let passed = |length: i32, early: i32| -> i64 {
            let by = |phase: i32, steps: u64| age(phase + early, steps) / i64::from(length);
            self.phases.iter().map(|&phase| by(phase, steps) - by(phase, 0)).sum()
        };
        assert_eq!(self.score.lightings, passed(CYCLE, 0));
        // Rounding decides for the few balls that are just at a post's side.
        let knocks = passed(SECOND_MICROS, (DENT / LANE.1 * 1e6) as i32);
        assert!((self.score.knocks - knocks).abs() <= 2, "{} knocks, not {knocks}", self.score.knocks);
        assert_eq!(self.batch.0.len(), SPRITES * self.phases.len());
        for (n, (&phase, found)) in self.phases.iter().zip(self.batch.0.chunks(SPRITES)).enumerate() {
            let expected = Stall::new(home(n), age(phase, steps)).step(0, &mut Score::default());
            for (found, expected) in found.iter().zip(expected) {
                let is_near = found.0.abs_diff_eq(expected.0, 0.01) && (found.1 - expected.1).abs() < 0.01;
                assert!(is_near, "{found:?} is not {expected:?}");
            }
        }
    }
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let booths = if harness.mode == Mode::Check { 100 } else { 2_000 };
    let kareta = harness.side("fair", "kareta", || Frames::<Stage<Score>>::new(booths));
    let hand = harness.side("fair", "hand", || Frames::<Vec<Stall>>::new(booths));
    report.race("fair/12000, a frame: hand", &kareta, &hand, Goal::AtMost(8.0, 2.0));
}
