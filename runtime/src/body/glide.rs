//! Starts and stops a glide of any style on any channel.

use super::curves::Ease;
use super::motion::{Motion, Values, WIDTH};
use super::path::nearest_turn;
use super::style::{Offset, Styled};
use super::track::resized;
use super::{Angle, BodyMut, BodyView, Channel, Lane, Param, PathFlags, Style, Tweened, Way};
use crate::fault::FaultCause;
use crate::host::Picture;
use crate::time::{SECOND, Time};
use crate::value::saturate;
use core::array::from_fn;

/// Where a command sends one value.
#[derive(Clone, Copy, Debug)]
pub enum End {
    Stay,
    To(f32),
    By(f32),
}

/// A command's checked values.
#[derive(Clone, Copy, Debug)]
pub struct Glide {
    /// Unused along a path.
    pub ends: [End; WIDTH],
    pub style: Style,
    /// Between the jump of a `from` and its motion. Without `from`, the chain waits before it starts the glide.
    pub delay: Time,
    /// The `spring_velocity` of what this start has cut.
    pub velocity: Offset,
    /// A `move` turns the resting angle too.
    pub orient: bool,
}

impl Glide {
    pub fn new<const N: usize>(ends: [End; N], style: Style) -> Self {
        let ends = from_fn(|n| ends.get(n).copied().unwrap_or(End::Stay));
        Self { ends, style, delay: 0, velocity: [0.0; WIDTH], orient: false }
    }

    /// Where its motion starts and ends, for values that are at `now`.
    fn span(&self, channel: Channel, now: Values) -> (Values, Values) {
        let there = from_fn(|n| match self.ends[n] {
            End::Stay => now[n],
            End::To(target) => channel.bound(target),
            End::By(change) => channel.bound(saturate((now[n] + change).into())),
        });
        if self.style.from { (there, now) } else { (now, there) }
    }

    fn motion(&self, now: Time, (from, there): (Values, Values)) -> Motion {
        let style = self.style;
        let carries = matches!(style.ease, Ease::Spring(_)) && style.is_direct();
        let seconds = if carries { style.length as f64 / SECOND } else { 0.0 };
        let styled = Styled {
            style,
            change: from_fn(|n| f64::from(there[n]) - f64::from(from[n])),
            first_slope: self.velocity.map(|velocity| saturate(velocity * seconds).into()),
            done: [0.0; WIDTH],
            faces: false,
        };
        Motion::styled(now + self.delay, from, if style.yoyo { from } else { there }, styled)
    }
}

/// How a glide stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Land,
    Cut,
}

impl Channel {
    /// Whether its values run from 0 to 1.
    pub fn is_bounded(self) -> bool {
        matches!(
            self,
            Self::Lane(Lane::Alpha)
                | Self::Tint
                | Self::Tween(Tweened::Param(Param::Al) | Tweened::Colour(_))
        )
    }

    pub fn bound(self, target: f32) -> f32 {
        if self.is_bounded() { target.clamp(0.0, 1.0) } else { target }
    }
}

impl BodyMut<'_> {
    /// Lays the path for a `move` that is about to start, and returns its length.
    pub fn lay_path(
        &mut self,
        points: &mut dyn Iterator<Item = [f32; 2]>,
        flags: PathFlags,
    ) -> Result<f64, FaultCause> {
        self.lay_path_from(self.resting(Lane::Position), points, flags)
    }

    pub fn lay_path_from(
        &mut self,
        start: [f32; 2],
        points: &mut dyn Iterator<Item = [f32; 2]>,
        flags: PathFlags,
    ) -> Result<f64, FaultCause> {
        let path = &mut self.effects().path;
        path.lay(start, points, flags).map(|()| path.length())
    }

    /// Before a tween of a size or a pivot: stores that value, which may have followed the picture until now.
    pub fn detach_from_picture(&mut self, channel: Channel, picture: Option<Picture>) {
        if let Channel::Tween(Tweened::Param(param @ (Param::W | Param::H | Param::Px | Param::Py))) = channel
        {
            let value = BodyView { picture, ..self.view() }.param(param);
            self.write(&[(param, value)]);
        }
    }

    /// Notes the velocity of a spring that is about to be cut.
    pub fn note_velocity(&mut self, channel: Channel, velocity: Offset) {
        let values = (0..WIDTH).filter_map(|axis| Some((channel, channel.value(axis)?, velocity[axis])));
        self.scratch().velocities.extend(values);
    }

    /// Takes what has been noted for a channel's values: from a spring of that channel, or else from another.
    pub fn take_velocity(&mut self, channel: Channel) -> Offset {
        let noted = &mut self.scratch().velocities;
        from_fn(|axis| {
            let fitting = (0..noted.len()).filter(|&n| Some(noted[n].1) == channel.value(axis));
            fitting.max_by_key(|&n| noted[n].0 == channel).map_or(0.0, |n| noted.remove(n).2)
        })
    }

    /// Sets a channel going. Its chain has been cut, so it is at rest. `vars` are the machine's.
    pub fn start(&mut self, channel: Channel, glide: &Glide, vars: &mut [f32]) {
        match channel {
            Channel::Lane(lane) => self.start_lane(lane, *glide),
            Channel::Tint => {
                let (from, there) = glide.span(channel, self.view().colour());
                (0..WIDTH).for_each(|axis| self.write_colour(axis, from[axis]));
                self.set_effect(channel, Some(glide.motion(self.now, (from, there))));
            }
            Channel::Tween(value) => self.start_tween(value, *glide, vars),
        }
        if glide.delay == 0 && glide.style.whole_length() == 0 {
            self.stop(channel, Stop::Land, vars);
        }
    }

    fn start_lane(&mut self, lane: Lane, mut glide: Glide) {
        if let (Lane::Angle, End::To(target)) = (lane, glide.ends[0]) {
            glide.ends[0] = End::To(self.aim_angle(target));
        }
        let (mut from, mut there) = glide.span(Channel::Lane(lane), resized(self.resting(lane)));
        if let (Way::Path, points @ [first, ..]) = (glide.style.way, self.view().path().points()) {
            (from, there) = (resized(*first), resized(points[points.len() - 1]));
        }
        let is_packed = glide.style.is_direct() && !glide.orient;
        match glide.style.ease {
            Ease::Linear if is_packed => {
                self.glide(lane, resized(from), resized(there), glide.style.length, None)
            }
            Ease::Function(ease) if is_packed => {
                self.glide(lane, resized(from), resized(there), glide.style.length, Some(ease))
            }
            _ => {
                let motion = glide.motion(self.now, (from, there));
                self.take_over(lane, resized(from), [0, 1].map(|axis| motion.moves(axis)));
                self.put(lane, motion);
                if glide.orient {
                    self.face(&motion);
                }
            }
        }
    }

    /// Has the angle follow the direction of a move, from the nearest turn. A move that goes nowhere has none.
    fn face(&mut self, position: &Motion) {
        let (Some(way), view) = (position.styled, self.view()) else { return };
        let is_still = match way.style.way {
            Way::Straight => way.change == [0.0; WIDTH],
            Way::Arc(height) => way.change == [0.0; WIDTH] && height == 0.0,
            Way::Path => view.path().length() == 0.0,
        };
        if is_still {
            return;
        }
        let styled = Styled { faces: true, ..way };
        let Angle { turns, remainder } =
            Angle::new(nearest_turn(styled.direction(0.0, view.path()), view.degrees()));
        let end = saturate(f64::from(remainder) + styled.offset(Time::MAX, view.path())[0]);
        self.set_turns(turns);
        self.take_over(Lane::Angle, [remainder, 0.0], [true, false]);
        self.put(
            Lane::Angle,
            Motion::styled(position.track.start, resized([remainder]), resized([end]), styled),
        );
    }

    fn start_tween(&mut self, value: Tweened, mut glide: Glide, vars: &mut [f32]) {
        let (channel, view) = (Channel::Tween(value), self.view());
        let mut now = view.tweened(value, vars);
        let is_wound = value == Tweened::Param(Param::Ang) && now.abs() >= super::angle::LARGE_ANGLE;
        let degrees = view.degrees();
        if is_wound {
            // Only its change counts, and beside a large angle an `f32` would round that.
            if let End::To(target) = glide.ends[0] {
                glide.ends[0] = End::By((f64::from(target) - degrees) as f32);
            }
            now = 0.0;
        }
        let (from, there) = glide.span(channel, resized([now]));
        if glide.style.from && is_wound {
            self.write_degrees(degrees + f64::from(from[0]));
        } else if glide.style.from {
            self.write_tweened(value, from[0], vars);
        }
        if let Tweened::Param(param @ (Param::X | Param::Y)) = value {
            self.disturb_flight([param == Param::X, param == Param::Y]);
        }
        self.set_effect(channel, Some(glide.motion(self.now, (from, there))));
    }

    /// Stops a channel's motion, and leaves what it has added in its values.
    pub fn stop(&mut self, channel: Channel, stop: Stop, vars: &mut [f32]) {
        if let Channel::Lane(lane) = channel {
            return if stop == Stop::Land { self.land(lane) } else { self.cut(lane) };
        }
        let Some(&motion) = self.view().effect(channel) else { return };
        if stop == Stop::Land || motion.lands_when_cut() {
            // It reads as its target from now on, and still adds to the same base.
            self.set_effect(channel, Some(motion.arrived()));
        }
        let view = self.view();
        match channel {
            Channel::Tween(Tweened::Param(Param::Ang)) => {
                let degrees = view.degrees();
                self.set_effect(channel, None);
                self.write_degrees(degrees);
            }
            Channel::Tween(value) => {
                let reached = view.tweened(value, vars);
                self.set_effect(channel, None);
                self.write_tweened(value, reached, vars);
            }
            _ => {
                let colour = view.tint();
                self.details().colour = colour;
                self.set_effect(channel, None);
            }
        }
        self.simplify();
    }

    fn write_tweened(&mut self, value: Tweened, written: f32, vars: &mut [f32]) {
        match value {
            Tweened::Param(param) => self.write(&[(param, written)]),
            Tweened::Colour(axis) => self.write_colour(axis, written),
            Tweened::Var(var) => self.write_var(var, written, vars),
        }
    }
}
