//! The host and the machines that most of these tests share.

use kareta::{Cx, Handle, Host, ObjectId, Stage, Vec2, machine};
use serde::{Deserialize, Serialize};
use std::time::Duration;

pub const FRAME: Duration = Duration::from_nanos(16_666_667);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub is_hit: bool,
    pub at: Duration,
    pub own: ObjectId,
    pub other: Option<ObjectId>,
    pub normal: Vec2,
    pub impact: f32,
    pub position: Vec2,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log(pub Vec<Entry>);

impl Host for Log {}

impl Log {
    pub fn kinds(&self) -> String {
        self.0.iter().map(|entry| if entry.is_hit { 'h' } else { 'p' }).collect()
    }
}

pub fn note(cx: &mut Cx<Log>, is_hit: bool) {
    let (at, own, other, position) = (cx.now(), cx.id(), cx.hit(), cx.body().position);
    let entry = Entry { is_hit, at, own, other, normal: cx.normal(), impact: cx.impact(), position };
    cx.host.0.push(entry);
}

machine! {
    /// Goes through walls.
    #[derive(Serialize, Deserialize)]
    pub struct Shot { pub radius: f32 = 0.0 }
    host Log;

    st = "flying" {
        phys {}
        hit  { obj="wall" rm=(self.radius) do=(note(cx, true)) }
        part { obj="wall" rm=(self.radius) do=(note(cx, false)) }
    }
}

machine! {
    /// Bounces off them.
    #[derive(Serialize, Deserialize)]
    pub struct Ball { pub radius: f32, pub bounce: f32 }
    host Log;

    st = "flying" {
        phys {}
        hit  { obj="wall" rm=(self.radius) bounce=(self.bounce) do=(note(cx, true)) }
        part { obj="wall" rm=(self.radius) do=(note(cx, false)) }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Drifter;
    st = "flying" { phys {} }
}

#[derive(Default)]
pub struct Court {
    pub stage: Stage<Log>,
    pub log: Log,
}

impl Court {
    pub fn wall(&mut self, [x, y, w, h]: [f32; 4]) -> ObjectId {
        self.stage.spawn_prop("wall").at(x, y).size(w, h).id()
    }

    /// A wall that has a `phys`.
    pub fn loose_wall(&mut self, [x, y, w, h]: [f32; 4], params: &[(&str, f32)]) -> Handle<Drifter> {
        let wall = self.stage.spawn(Drifter).name("wall").at(x, y).size(w, h);
        params.iter().fold(wall, |wall, &(name, value)| wall.with_param(name, value)).id()
    }

    /// 10 px wide; a box unless it has a radius.
    pub fn ball(&mut self, radius: f32, bounce: f32, params: &[(&str, f32)]) -> Handle<Ball> {
        let ball = self.stage.spawn(Ball { radius, bounce }).size(10.0, 10.0);
        params.iter().fold(ball, |ball, &(name, value)| ball.with_param(name, value)).id()
    }

    pub fn shot(&mut self, radius: f32, params: &[(&str, f32)]) -> Handle<Shot> {
        let shot = self.stage.spawn(Shot { radius }).size(4.0, 4.0);
        params.iter().fold(shot, |shot, &(name, value)| shot.with_param(name, value)).id()
    }

    pub fn run(&mut self, millis: u64) {
        let mut left = Duration::from_millis(millis);
        loop {
            let tick = left.min(FRAME);
            self.stage.tick(tick, &mut self.log).unwrap();
            left -= tick;
            if left.is_zero() {
                return;
            }
        }
    }

    pub fn get(&self, id: impl Into<ObjectId>, name: &str) -> f32 {
        self.stage.param(id, name).unwrap()
    }
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

/// At most so many microseconds late, and early only by what an `f32` rounds.
#[track_caller]
pub fn assert_at(entry: &Entry, seconds: f64, late: f64) {
    let by = (entry.at.as_secs_f64() - seconds) * 1e6;
    assert!((-0.5..=late).contains(&by), "{entry:?} is {by} µs after {seconds} s");
}
