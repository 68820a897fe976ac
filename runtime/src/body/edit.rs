//! Changes a body at one moment: writes, and the starting and cutting of tracks.

use super::angle::Angle;
use super::{BodyView, Curve, Extra, Param, Pose, Track};
use crate::graph::Kind;
use crate::slab::{NIL, Slab};
use crate::time::{NEVER, Time};

/// The values that one kind of process moves along a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Position,
    Angle,
    Alpha,
    Scale,
}

impl Lane {
    #[inline]
    pub fn of(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Move => Some(Self::Position),
            Kind::Rot => Some(Self::Angle),
            Kind::Alpha => Some(Self::Alpha),
            Kind::Scale => Some(Self::Scale),
            _ => None,
        }
    }
}

pub enum ExtraSource<'a> {
    Inline(&'a mut Extra),
    /// A stage's store, and the object's index in it, which is `NIL` until it needs one.
    Pooled(&'a mut Slab<Extra>, &'a mut u32),
}

pub struct BodyMut<'a> {
    pub pose: &'a mut Pose,
    pub source: ExtraSource<'a>,
    pub now: Time,
}

impl BodyMut<'_> {
    /// Without the picture, so not for reading sizes.
    #[inline]
    pub fn view(&self) -> BodyView<'_> {
        let extra = match &self.source {
            ExtraSource::Inline(extra) => &**extra,
            ExtraSource::Pooled(_, index) if **index == NIL => &Extra::NEW,
            ExtraSource::Pooled(store, index) => &store[**index],
        };
        BodyView { pose: self.pose, extra, now: self.now, picture: None }
    }

    /// For changes that a [`Body`](super::Body) does not show.
    pub fn extra(&mut self) -> &mut Extra {
        match &mut self.source {
            ExtraSource::Inline(extra) => extra,
            ExtraSource::Pooled(store, index) => {
                if **index == NIL {
                    **index = store.insert(Extra::NEW);
                }
                &mut store[**index]
            }
        }
    }

    /// For changes that a [`Body`](super::Body) shows.
    pub fn enrich(&mut self) -> &mut Extra {
        self.pose.flags |= Pose::RICH;
        self.extra()
    }

    /// Returns the object to the quick way of reading, if it can.
    pub(super) fn simplify(&mut self) {
        if self.pose.is(Pose::RICH) && !self.view().extra.is_rich() {
            self.pose.flags &= !Pose::RICH;
        }
    }

    /// Whether the pose alone holds this lane.
    #[inline]
    fn is_plain(&self, lane: Lane) -> bool {
        matches!(lane, Lane::Position | Lane::Angle) && !self.pose.is(Pose::RICH)
    }

    /// The value that a process starts from. Its chain has been cut, so the track is at rest.
    ///
    /// An angle comes without its whole turns, so it serves for a change; see [`Self::turn_to`] for a target.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn resting(&self, lane: Lane) -> [f32; 2] {
        match lane {
            Lane::Position if self.is_plain(lane) || self.view().extra.flight.is_none() => {
                self.pose.position().from
            }
            Lane::Angle => [self.pose.angle().from[0], 0.0],
            _ => self.view().value(lane),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, lane: Lane, track: Track<2>) {
        let Track { start, rate, from, to } = track;
        let single = Track { start, rate, from: [from[0]], to: [to[0]] };
        match lane {
            Lane::Position => self.pose.set_position(track),
            Lane::Angle => self.pose.set_angle(single),
            Lane::Alpha => self.enrich().alpha = single,
            Lane::Scale => self.enrich().scale = track,
        }
    }

    /// Sets a lane going from its resting value `from`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn glide(
        &mut self,
        lane: Lane,
        from: [f32; 2],
        to: [f32; 2],
        length: Time,
        ease: Option<fn(f32) -> f32>,
    ) {
        if lane == Lane::Position && !self.is_plain(lane) {
            self.disturb_flight([from[0] != to[0], from[1] != to[1]]);
        }
        if length == 0 {
            self.put(lane, Track::rest(to));
            if lane == Lane::Angle {
                self.pose.land_angle();
            }
            return self.simplify();
        }
        self.put(lane, Track { start: self.now, rate: 1.0 / length as i64 as f64, from, to });
        if let Some(ease) = ease {
            let change = [to[0] - from[0], to[1] - from[1]];
            self.enrich().curves[lane as usize] = Some(Curve { ease, done: 0.0, change });
        }
    }

    /// Sets the resting angle going to a target, which counts whole turns.
    pub fn turn_to(&mut self, target: f32, length: Time, ease: Option<fn(f32) -> f32>) {
        let to = self.pose.aim_angle(target);
        self.glide(Lane::Angle, self.resting(Lane::Angle), [to, 0.0], length, ease);
    }

    pub fn spin(&mut self, speed: f32) {
        self.pose.set_angle(Track::spinning(self.now, self.pose.angle().from[0], speed));
    }

    /// Stops a lane on its target.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn land(&mut self, lane: Lane) {
        let target = match lane {
            Lane::Position => self.pose.position().to,
            Lane::Angle => {
                self.pose.land_angle();
                self.resting(lane)
            }
            Lane::Alpha => [self.view().extra.alpha.to[0], 0.0],
            Lane::Scale => self.view().extra.scale.to,
        };
        self.rest(lane, target);
    }

    /// Stops a lane where it is.
    pub fn cut(&mut self, lane: Lane) {
        if lane == Lane::Angle {
            let angle = Angle::new(self.view().degrees());
            self.pose.set_turns(angle.turns);
            return self.rest(lane, [angle.remainder, 0.0]);
        }
        self.rest(lane, self.view().lane(lane));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rest(&mut self, lane: Lane, value: [f32; 2]) {
        self.put(lane, Track::rest(value));
        if self.pose.is(Pose::RICH) {
            self.straighten(lane);
        }
    }

    fn straighten(&mut self, lane: Lane) {
        self.extra().curves[lane as usize] = None;
        self.simplify();
    }

    pub(super) fn set_lane(&mut self, lane: Lane, value: [f32; 2]) {
        let (now, before) = (self.now, self.view().extra.curves[lane as usize]);
        let mut curve = before;
        match lane {
            Lane::Position => {
                self.pose.set_position(self.pose.position().written(now, curve.as_mut(), value))
            }
            Lane::Angle => {
                let (track, Angle { turns, remainder }) = (self.pose.angle(), Angle::new(value[0].into()));
                self.pose.set_turns(turns);
                self.pose.set_angle(match track.spin() {
                    Some(speed) => Track::spinning(now, remainder, speed),
                    None => track.written(now, curve.as_mut(), [remainder]),
                });
            }
            Lane::Alpha => {
                self.enrich().alpha = self.view().extra.alpha.written(now, curve.as_mut(), [value[0]])
            }
            Lane::Scale => self.enrich().scale = self.view().extra.scale.written(now, curve.as_mut(), value),
        }
        if before.is_some() {
            let moving = match lane {
                Lane::Position => self.pose.position().is_moving(),
                Lane::Angle => self.pose.angle().is_moving(),
                Lane::Alpha => self.view().extra.alpha.is_moving(),
                Lane::Scale => self.view().extra.scale.is_moving(),
            };
            self.extra().curves[lane as usize] = curve.filter(|_| moving);
        }
    }

    /// Sets checked values all at once, so that a flight is aimed again only with the last of them in place.
    pub fn write(&mut self, values: &[(Param, f32)]) {
        let steers = values.iter().any(|(param, _)| param.steers_flight());
        let flight = if steers { self.stop_flight() } else { None };
        for &(param, value) in values {
            self.store(param, value);
        }
        if let Some(flight) = flight {
            self.aim_again(&flight);
        }
        self.simplify();
    }

    fn store(&mut self, param: Param, value: f32) {
        let axis = param.axis();
        match param {
            Param::X | Param::Y => {
                self.disturb_flight([axis == 0, axis == 1]);
                self.store_in_lane(Lane::Position, axis, value);
            }
            Param::Sx | Param::Sy => self.store_in_lane(Lane::Scale, axis, value),
            Param::Ang => self.store_in_lane(Lane::Angle, 0, value),
            Param::Al => self.store_in_lane(Lane::Alpha, 0, value.clamp(0.0, 1.0)),
            Param::W | Param::H => self.extra().size[axis] = Some(value),
            Param::Px | Param::Py => self.extra().pivot[axis] = Some(value),
            Param::V => self.extra().move_speed = value,
            Param::Vr => self.extra().turn_speed = value,
            Param::Vx | Param::Vy => self.enrich().velocity[axis] = value,
            Param::Ax | Param::Ay => self.extra().acceleration[axis] = value,
            Param::Solid => self.extra().solid = value,
            Param::Z => self.extra().z = value,
        }
    }

    fn store_in_lane(&mut self, lane: Lane, axis: usize, value: f32) {
        let mut values = self.view().lane(lane);
        values[axis] = value;
        self.set_lane(lane, values);
    }

    /// Moves every motion later, by the length of a pause.
    pub fn delay(&mut self, pause: Time) {
        let (position, angle) = (self.pose.position(), self.pose.angle());
        self.pose.set_position(Track { start: position.start + pause, ..position });
        self.pose.set_angle(Track { start: angle.start + pause, ..angle });
        let extra = self.extra();
        extra.alpha.start += pause;
        extra.scale.start += pause;
        extra.animation.start += pause;
        if let Some(flight) = &mut extra.flight {
            flight.start += pause;
            if flight.end != NEVER {
                flight.end += pause;
            }
        }
    }
}
