//! What is known of a body's way ahead. This is all that the search for contacts knows of motions, apart from
//! where they put a body at a given moment, so a new kind of motion is described here.

use super::motion::Motion;
use super::style::{Styled, Way};
use super::{BodyView, Channel, Ease, Lane, Param, Path, Pose, Track, Tweened};
use crate::time::{NEVER, SECOND, Time};
use glam::DVec2;

/// The stretches that a curve is cut into. Each named curve is near enough a parabola in one.
const STRETCHES: f64 = 32.0;

/// The most degrees that a box turns in one stretch.
const TURN: f64 = 30.0;

/// How a body's box moves until its motions next change. It does not depend on when it is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    pub is_moving: bool,
    pub is_accelerating: bool,
    /// It follows a Rust function, which may do anything.
    pub is_opaque: bool,
    /// When the newest of its motions began.
    pub since: Time,
    /// When the first of them ends, which is a change.
    pub until: Time,
    /// For how long each corner's way is near enough a parabola; `NEVER` if the box only travels along one.
    pub stretch: Time,
    /// The largest coordinate that its position is worked out from, which says how that is rounded.
    pub extent: f32,
}

impl Course {
    pub const STILL: Self = Self {
        is_moving: false,
        is_accelerating: false,
        is_opaque: false,
        since: 0,
        until: NEVER,
        stretch: NEVER,
        extent: 0.0,
    };

    pub fn is_curved(&self) -> bool {
        self.stretch != NEVER
    }

    /// The course of both together.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            is_moving: self.is_moving | other.is_moving,
            is_accelerating: self.is_accelerating | other.is_accelerating,
            is_opaque: self.is_opaque | other.is_opaque,
            since: self.since.max(other.since),
            until: self.until.min(other.until),
            stretch: self.stretch.min(other.stretch),
            extent: self.extent.max(other.extent),
        }
    }

    /// That of a linear `move`.
    #[inline]
    fn straight(track: Track<2>) -> Self {
        Self {
            is_moving: true,
            since: track.start,
            until: track.start.saturating_add((1.0 / track.rate.abs()) as Time),
            extent: track.from[0].abs().max(track.from[1].abs()),
            ..Self::STILL
        }
    }

    fn of_styled(motion: &Motion, styled: &Styled, lane: Lane, path: &Path) -> Self {
        let (style, track) = (styled.style, motion.track);
        let turns = if lane == Lane::Angle && !styled.faces { styled.change[0].abs() / TURN } else { 0.0 };
        let legs = if style.way == Way::Path { path.length_over_shortest_leg() } else { 0.0 };
        let swings = if matches!(style.ease, Ease::Spring(_)) { 4.0 } else { 1.0 };
        let stretches = swings * STRETCHES.max(8.0 * turns).max(8.0 * legs);
        Self {
            is_moving: true,
            is_opaque: matches!(style.ease, Ease::Function(_)),
            // It may not have begun, and stands still until it has.
            until: track.start.saturating_add(style.whole_length()),
            stretch: (style.length as f64 / stretches) as Time,
            extent: if lane == Lane::Position { track.from[0].abs().max(track.from[1].abs()) } else { 0.0 },
            ..Self::STILL
        }
    }

    /// `lane` says what the motion does to the box.
    fn of(motion: &Motion, lane: Lane, path: &Path) -> Self {
        let track = motion.track;
        if !track.is_moving() {
            return Self::STILL;
        }
        if let Some(styled) = &motion.styled {
            return Self::of_styled(motion, styled, lane, path);
        }
        if lane == Lane::Position && motion.curve.is_none() {
            return Self::straight(track.resized());
        }
        let length = 1.0 / track.rate.abs();
        let change = motion.curve.map_or(track.to[0] - track.from[0], |curve| curve.change[0]);
        let turns = if lane == Lane::Angle { f64::from(change.abs()) / TURN } else { 0.0 };
        let stretches = if motion.curve.is_some() { STRETCHES.max(8.0 * turns) } else { turns.max(1.0) };
        Self {
            is_moving: true,
            is_opaque: motion.curve.is_some(),
            since: track.start,
            until: track.start.saturating_add(length as Time),
            stretch: ((length / stretches) as Time).min(NEVER - 1),
            extent: if lane == Lane::Position { track.from[0].abs().max(track.from[1].abs()) } else { 0.0 },
            ..Self::STILL
        }
    }
}

/// The part of a body's travel that is known exactly: that of a linear `move` and of a `phys`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drift {
    pub velocity: DVec2,
    pub acceleration: DVec2,
    /// The acceleration that it would have besides, if it rested on nothing.
    pub withheld: DVec2,
}

impl BodyView<'_> {
    /// The same body at another reading of its clock.
    #[inline]
    pub fn at(self, now: Time) -> Self {
        Self { now, ..self }
    }

    /// That of its position, unless it has an ease or more is added to it.
    #[inline]
    pub fn straight_track(&self) -> Option<Track<2>> {
        let is_straight = !self.pose.is(Pose::DETAILED) && self.ease(Lane::Position).is_none();
        is_straight.then(|| self.pose.position())
    }

    /// A held body stays where it is, whatever moves its position.
    #[inline]
    pub fn course(&self, is_held: bool) -> Course {
        // Most bodies stand or only travel.
        if self.pose.flags == 0 && !self.pose.angle().is_moving() && !is_held {
            let track = self.pose.position();
            return if track.is_moving() { Course::straight(track) } else { Course::STILL };
        }
        self.course_of_all(is_held)
    }

    fn course_of_all(&self, is_held: bool) -> Course {
        let lanes = [Lane::Angle, Lane::Scale, Lane::Position];
        let lanes = lanes[..lanes.len() - usize::from(is_held)].iter();
        let course = lanes.fold(Course::STILL, |course, &lane| {
            course.and(Course::of(&self.motion(lane), lane, self.path()))
        });
        let course = self.effects.motions.iter().fold(course, |course, (channel, motion)| {
            let lane = match channel {
                Channel::Tween(Tweened::Param(Param::X | Param::Y)) if !is_held => Lane::Position,
                Channel::Tween(Tweened::Param(Param::Ang)) => Lane::Angle,
                Channel::Tween(Tweened::Param(
                    Param::W | Param::H | Param::Px | Param::Py | Param::Sx | Param::Sy,
                )) => Lane::Scale,
                _ => return course,
            };
            course.and(Course::of(motion, lane, self.path()))
        });
        let Some(flight) = self.flight().filter(|_| !is_held) else { return course };
        let is_accelerating = self.details.pull() != [0.0; 2];
        if !is_accelerating && flight.velocity == [0.0; 2] {
            return course;
        }
        let (since, until) = (flight.start, flight.end);
        course.and(Course { is_moving: true, is_accelerating, since, until, ..Course::STILL })
    }

    /// In the parent's space, and by the body's own clock.
    pub fn drift(&self) -> Drift {
        let wide = |values: [f32; 2]| DVec2::from(values.map(f64::from));
        let (motion, mut drift) = (self.motion(Lane::Position), Drift::default());
        if !Course::of(&motion, Lane::Position, self.path()).is_curved() {
            let change = motion.track.change();
            drift.velocity = wide([change[0], change[1]]) * (motion.track.rate * SECOND);
        }
        if let Some(flight) = self.flight() {
            let pull = self.details.pull();
            drift.velocity += DVec2::from(flight.velocity(self.now, pull));
            (drift.acceleration, drift.withheld) = (wide(pull), wide(self.details.acceleration) - wide(pull));
        }
        drift
    }
}
