//! Starts and stops a body's motions.

use super::angle::whole;
use super::form::Form;
use super::motion::Motion;
use super::store::Home;
use super::track::{Easing, resized};
use super::{Angle, Channel, Lane, Pose, Track};
use crate::time::{NEVER, Time};

/// Changes a body at one moment.
pub struct BodyMut<'a> {
    pub(super) pose: &'a mut Pose,
    pub(super) home: Home<'a>,
    /// The object's own clock.
    pub now: Time,
}

impl BodyMut<'_> {
    /// On another clock, such as a paused object's.
    #[cfg(feature = "serde")]
    pub fn at(self, now: Time) -> Self {
        Self { now, ..self }
    }

    /// The values that a glide starts from. Its chain has been cut, so the lane is at rest.
    ///
    /// An angle comes without its whole turns, so it serves for a change; for a target see [`Self::aim_angle`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn resting(&self, lane: Lane) -> [f32; 2] {
        let track = self.track(lane);
        match lane {
            _ if self.pose.is(Pose::DETAILED) => self.resting_in_detail(lane),
            Lane::Position | Lane::Angle => track.from,
            Lane::Alpha => [track.straight(0.0)[0].clamp(0.0, 1.0), 0.0],
            Lane::Scale => track.straight(0.0),
        }
    }

    fn resting_in_detail(&self, lane: Lane) -> [f32; 2] {
        let view = self.view();
        match lane {
            Lane::Position if view.flight().is_some() => view.position(),
            Lane::Position | Lane::Angle => self.plus_tweens(lane, self.track(lane).from),
            Lane::Alpha => [view.alpha(), 0.0],
            Lane::Scale => view.scale(),
        }
    }

    pub(super) fn plus_tweens(&self, lane: Lane, mut bases: [f32; 2]) -> [f32; 2] {
        for (base, &param) in bases.iter_mut().zip(lane.params()) {
            *base = self.view().plus_tween(param, *base);
        }
        bases
    }

    /// Readies what else runs on a lane for a motion that starts from the whole values `from`, and `moves` these axes.
    #[inline]
    pub(super) fn take_over(&mut self, lane: Lane, from: [f32; 2], moves: [bool; 2]) {
        if self.pose.is(Pose::DETAILED) {
            if lane == Lane::Position {
                self.disturb_flight(moves);
            }
            self.rebase_lane(lane, from);
        }
    }

    /// Readies the resting angle for a turn to `target`, and returns that target on the scale of
    /// [`Self::resting`], which it may change.
    #[inline]
    pub fn aim_angle(&mut self, target: f32) -> f32 {
        let (start, end) =
            Angle { turns: self.turns(), remainder: self.resting(Lane::Angle)[0] }.toward(target);
        self.take_over(Lane::Angle, [start.remainder, 0.0], [true, false]);
        self.set_turns(start.turns);
        self.pose.set_angle(Track::rest([start.remainder]));
        end
    }

    /// Sets a lane going from its resting values `from`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn glide(&mut self, lane: Lane, from: [f32; 2], to: [f32; 2], length: Time, ease: Option<Easing>) {
        self.take_over(lane, from, [from[0] != to[0], from[1] != to[1]]);
        if length == 0 {
            return self.rest(lane, to);
        }
        self.set_track(lane, Track::new(self.now, length, from, to));
        if ease.is_some() {
            self.set_ease(lane, ease);
        }
    }

    /// Sets the resting angle going to a target, which counts whole turns.
    pub fn turn_to(&mut self, target: f32, length: Time, ease: Option<Easing>) {
        let to = self.aim_angle(target);
        self.glide(Lane::Angle, self.resting(Lane::Angle), [to, 0.0], length, ease);
    }

    /// Sets the resting angle turning without end.
    pub fn spin(&mut self, speed: f32) {
        let from = self.resting(Lane::Angle);
        self.take_over(Lane::Angle, from, [true, false]);
        self.put(Lane::Angle, Motion::spinning(self.now, from[0], speed));
    }

    /// Stops a lane on its target.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn land(&mut self, lane: Lane) {
        self.rest(lane, self.track(lane).to);
    }

    /// Stops a lane where it is or, for `from` and `yoyo`, where it would have ended.
    pub fn cut(&mut self, lane: Lane) {
        if self.view().effect(Channel::Lane(lane)).is_some_and(Motion::lands_when_cut) {
            return self.land(lane);
        }
        if lane == Lane::Angle {
            let (turns, remainder) = (self.turns(), self.view().untweened_remainder());
            let Angle { turns, remainder } =
                Angle::new(if turns == 0 { remainder } else { whole(turns) + remainder });
            self.set_turns(turns);
            return self.rest(lane, [remainder, 0.0]);
        }
        self.rest(lane, self.view().lane(lane));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rest(&mut self, lane: Lane, mut values: [f32; 2]) {
        if lane == Lane::Angle {
            let angle = Angle { turns: self.turns(), remainder: values[0] }.split();
            self.set_turns(angle.turns);
            values[0] = angle.remainder;
        }
        if self.pose.is(Pose::DETAILED) {
            self.rest_in_detail(lane, values);
        } else {
            self.set_track(lane, Track::rest(values));
            self.set_ease(lane, None);
        }
        self.simplify();
    }

    /// An angle that follows a `move` stops with it.
    fn rest_in_detail(&mut self, lane: Lane, values: [f32; 2]) {
        let angle = self.view().effect(Channel::Lane(Lane::Angle)).and_then(|angle| angle.styled);
        if lane == Lane::Position && angle.is_some_and(|angle| angle.faces) {
            self.cut(Lane::Angle);
        }
        self.put(lane, Motion::rest(resized(values)));
    }

    /// Replaces a lane's motion. Each piece goes to the smallest part of the body that can hold it.
    pub fn put(&mut self, lane: Lane, motion: Motion) {
        self.set_track(lane, motion.track.resized());
        self.set_ease(lane, motion.curve.map(|curve| curve.ease));
        let written = motion.curve.filter(|_| !motion.is_unwritten());
        if written.is_some() || self.pose.is(Pose::DETAILED) {
            self.shown_details().written[lane as usize] =
                written.map(|curve| (curve.done, resized(curve.change)));
        }
        self.set_effect(Channel::Lane(lane), motion.styled.map(|_| motion));
    }

    #[inline]
    pub(super) fn track(&self, lane: Lane) -> Track<2> {
        match lane {
            Lane::Position => self.pose.position(),
            Lane::Angle => self.pose.angle().resized(),
            Lane::Alpha => self.look().alpha.resized(),
            Lane::Scale => self.look().scale,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn set_track(&mut self, lane: Lane, track: Track<2>) {
        match lane {
            Lane::Position => self.pose.set_position(track),
            Lane::Angle => self.pose.set_angle(track.resized()),
            Lane::Alpha => self.look_mut().alpha = track.resized(),
            Lane::Scale => self.look_mut().scale = track,
        }
    }

    #[inline]
    fn set_ease(&mut self, lane: Lane, ease: Option<Easing>) {
        if ease.is_some() || self.pose.is(Pose::LOOK) {
            self.set_form(lane, ease, Form::of(ease));
        }
    }

    #[inline]
    pub(super) fn turns(&self) -> i32 {
        if self.pose.is(Pose::LOOK) { self.look().turns } else { self.pose.turns() }
    }

    /// Sets the whole turns that the angle's motion leaves out.
    #[inline]
    pub fn set_turns(&mut self, turns: i32) {
        if self.pose.is(Pose::LOOK) {
            self.look_mut().turns = turns;
        } else {
            self.pose.set_turns(turns);
        }
    }

    /// Moves every motion later, by the length of a pause.
    pub fn delay(&mut self, pause: Time) {
        for lane in Lane::ALL {
            let track = self.track(lane);
            if track.is_moving() {
                self.set_track(lane, Track { start: track.start + pause, ..track });
            }
        }
        if !self.view().effects.motions.is_empty() {
            self.effects().motions.iter_mut().for_each(|(_, motion)| motion.track.start += pause);
        }
        let details = self.details();
        details.animation.start += pause;
        if let Some(flight) = &mut details.flight {
            flight.start += pause;
            if flight.end != NEVER {
                flight.end += pause;
            }
        }
    }
}
