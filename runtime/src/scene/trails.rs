//! Where each pressing pointer has lately been, which gives a `throw { flick }` its velocity.

use super::pointer::PointerId;
use crate::time::{SECOND, Time, from_millis};
use alloc::vec::Vec;
use glam::Vec2;

/// The end of a press that a flick is measured over.
const WINDOW: Time = from_millis(100.0);

/// About a frame. A press that the clock cannot tell from its release is taken to have lasted this long.
const SHORTEST: Time = from_millis(16.0);

#[derive(Debug, Default)]
pub struct Trails {
    /// The last position that a pointer was given at each time, the oldest first. A trail begins with its press or,
    /// once that is a window ago, with the last position that is so old.
    marks: Vec<(PointerId, Time, Vec2)>,
}

clone_reusing_memory!(Trails { marks });

impl Trails {
    pub fn of(&self, who: PointerId) -> impl Iterator<Item = (Time, Vec2)> {
        self.marks.iter().filter(move |mark| mark.0 == who).map(|&(_, time, at)| (time, at))
    }

    /// Adds a position, and drops those that no later release can need.
    pub fn add(&mut self, who: PointerId, now: Time, at: Vec2) {
        let first = self.last_old(who, now).map_or(0, |(time, _)| time);
        self.marks.retain(|&(other, time, _)| other != who || (first..now).contains(&time));
        self.marks.push((who, now, at));
    }

    pub fn forget(&mut self, who: PointerId) {
        self.marks.retain(|mark| mark.0 != who);
    }

    fn last_old(&self, who: PointerId, now: Time) -> Option<(Time, Vec2)> {
        self.of(who).take_while(|&(time, _)| time + WINDOW <= now).last()
    }

    /// Where the flick of a release began, and how many seconds it took. `origin` is where the press began.
    pub fn flick(&self, who: PointerId, origin: Vec2, now: Time) -> (Vec2, f32) {
        let (start, length) = match (self.last_old(who, now), self.of(who).next()) {
            (Some((_, start)), _) => (start, WINDOW),
            (None, Some((pressed, _))) => (origin, (now - pressed).max(SHORTEST)),
            (None, None) => (origin, WINDOW),
        };
        (start, (length as f64 / SECOND) as f32)
    }
}
