//! An object and one thing that it may meet.

use super::gap::Look;
use super::mover::{Mover, Traveller};
use crate::body::{Course, Drift};
use crate::scene::Shape;
use crate::time::{SECOND, Time};
use glam::DVec2;

/// The longest time between the looks that a curved motion's speed is read from.
const LONGEST_STEP: Time = 4_000_000;

#[derive(Clone, Copy)]
pub struct Party<'a> {
    mover: Mover<'a>,
    /// 0 for a box.
    radius: f32,
    course: Course,
    way: Way<'a>,
}

/// The quickest way to a party's shape.
#[derive(Clone, Copy)]
enum Way<'a> {
    Still(Shape),
    Travels(Traveller<'a>),
    Any,
}

impl<'a> Party<'a> {
    #[inline]
    pub fn new(mover: Mover<'a>, radius: f32, now: Time) -> Self {
        let course = mover.course();
        let way = if course.is_moving {
            mover.traveller(&course).map_or(Way::Any, Way::Travels)
        } else {
            Way::Still(mover.shape(now))
        };
        Self { mover, radius, course, way }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shape(&self, at: Time) -> Shape {
        let shape = match &self.way {
            Way::Still(shape) => *shape,
            Way::Travels(traveller) => traveller.shape(at),
            Way::Any => self.mover.shape(at),
        };
        shape.rounded(self.radius)
    }
}

pub enum Counterpart<'a> {
    Object(Party<'a>),
    /// Its side and its coordinate.
    Bound(u8, f32),
}

pub struct Pair<'a> {
    own: Party<'a>,
    other: Counterpart<'a>,
    /// Of both.
    pub course: Course,
    pub now: Time,
}

/// How a gap is changing.
#[derive(Clone, Copy)]
pub struct Widening {
    pub speed: f64,
    /// As if the object rested on nothing.
    pub acceleration: f64,
    /// How much the other's acceleration takes from that.
    pub pressure: f64,
    /// How much of the speed may be rounding.
    pub rounding: f64,
    /// How wrong the speed may be, where it was read from a curve.
    pub doubt: f64,
}

impl<'a> Pair<'a> {
    pub fn new(own: Party<'a>, other: Counterpart<'a>, now: Time) -> Self {
        let course = match &other {
            Counterpart::Object(other) => own.course.and(other.course),
            Counterpart::Bound(..) => own.course,
        };
        Self { own, other, course, now }
    }

    pub fn look(&self, at: Time) -> Look {
        let (own, extent) = (self.own.shape(at), self.course.extent);
        match &self.other {
            Counterpart::Object(other) => Look::between(&own, &other.shape(at), extent),
            Counterpart::Bound(side, limit) => Look::at_bound(&own, *side, *limit, extent),
        }
    }

    /// That of [`Self::look`], without the rest.
    #[inline]
    pub fn overlaps(&self, at: Time) -> bool {
        match &self.other {
            Counterpart::Object(other) => self.own.shape(at).overlaps(&other.shape(at)),
            Counterpart::Bound(..) => self.look(at).overlaps,
        }
    }

    /// Now, along a normal. That of a straight side turns with the side.
    pub fn widening(&self, normal: DVec2) -> Widening {
        let own = self.own.mover.drift();
        let other =
            if let Counterpart::Object(other) = &self.other { other.mover.drift() } else { Drift::default() };
        let speed = normal.dot(own.velocity - other.velocity);
        let acceleration = normal.dot(own.acceleration - other.acceleration);
        let rounding =
            1e-9 + 1e-6 * (normal.abs().dot(own.velocity.abs()) + normal.abs().dot(other.velocity.abs()));
        let [more_speed, more_acceleration, doubt] =
            if self.course.is_curved() { self.remainder(normal, speed, acceleration) } else { [0.0; 3] };
        Widening {
            speed: speed + more_speed,
            acceleration: acceleration + more_acceleration + normal.dot(own.withheld),
            pressure: normal.dot(other.acceleration).max(0.0),
            rounding,
            doubt: doubt + rounding,
        }
    }

    /// The speed and acceleration that curves add to those known exactly, and the doubt in that speed.
    fn remainder(&self, normal: DVec2, speed: f64, acceleration: f64) -> [f64; 3] {
        let (now, look) = (self.now, self.look(self.now));
        let is_flat = look.is_flat(normal);
        let room = |look: Look| {
            look.side_facing(normal).filter(|_| is_flat).map_or(look.room(normal), |it| it.width)
        };
        let [ahead, behind] = [self.course.until.saturating_sub(now), now.saturating_sub(self.course.since)];
        let step = (self.course.stretch / 4).min(LONGEST_STEP).min(ahead.max(behind) / 2).max(1);
        let read = |way: i64| {
            let seconds = (way * step as i64) as f64 / SECOND;
            let [first, second] = [1, 2].map(|steps| {
                let later = self.look(now.saturating_add_signed(steps * way * step as i64));
                let time = seconds * steps as f64;
                room(later) - room(look) - (speed + acceleration * time / 2.0) * time
            });
            let doubt = 2.0 * (look.noise + (second - 2.0 * first).abs()) / seconds.abs();
            if first.abs().max(second.abs()) <= look.noise / 2.0 {
                return [0.0, 0.0, doubt];
            }
            [(4.0 * first - second) / (2.0 * seconds), (second - 2.0 * first) / (seconds * seconds), doubt]
        };
        // Of the past and the future, the smoother has no jump or kink in it.
        let readings = [(1, ahead), (-1, behind)].into_iter().filter(|&(_, room)| room >= 2 * step);
        readings.map(|(way, _)| read(way)).min_by(|a, b| a[2].total_cmp(&b[2])).unwrap_or_default()
    }
}
