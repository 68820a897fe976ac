//! The part of a body that every object has, laid out for reading many at once.

use super::track::SHIFT;
use super::view::placement;
use super::{Angle, Body, Track};
use crate::time::Time;
use glam::{Affine2, Vec2, Vec4, Vec4Swizzles, vec4};

/// The tracks of position and angle, in one cache line. They are interleaved, so that one vector
/// instruction works on both.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Pose {
    starts: [Time; 2],
    rates: [f64; 2],
    /// x, y and angle at the start, then the same at the end.
    values: [f32; 6],
    pub generation: u32,
    /// Four flags, and a number above them. With `LOOK` that is where a store has the look, so that reading
    /// needs no other look-up. Without, it is the angle's whole turns, which otherwise the look holds.
    pub flags: u32,
}

const FLAG_BITS: u32 = 4;
const FLAGS: u32 = (1 << FLAG_BITS) - 1;

impl Pose {
    /// The body has a scale, an opacity or an ease.
    pub(super) const LOOK: u32 = 1;
    pub const PAUSED: u32 = 2;
    pub const DEAD: u32 = 4;
    /// Its details make a difference to a [`Body`].
    pub(super) const DETAILED: u32 = 8;

    /// After 52 days.
    pub const YOUNG: Time = SHIFT as Time;

    pub const NEW: Self = Self::at_rest(0, 0);

    pub const fn at_rest(generation: u32, flags: u32) -> Self {
        Self { starts: [0; 2], rates: [0.0; 2], values: [0.0; 6], generation, flags }
    }

    /// Whether it has any of these flags.
    #[inline]
    pub fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// Only without `LOOK`.
    #[inline]
    pub fn turns(&self) -> i32 {
        self.flags as i32 >> FLAG_BITS
    }

    /// Only without `LOOK`.
    #[inline]
    pub fn set_turns(&mut self, turns: i32) {
        self.flags = self.flags & FLAGS | (turns << FLAG_BITS) as u32;
    }

    /// Only with `LOOK`.
    #[inline]
    pub(super) fn look(&self) -> usize {
        (self.flags >> FLAG_BITS) as usize
    }

    /// Takes the place of the whole turns.
    #[inline]
    pub(super) fn set_look(&mut self, index: u32) {
        self.flags = self.flags & FLAGS | Self::LOOK | index << FLAG_BITS;
    }

    #[inline]
    pub fn position(&self) -> Track<2> {
        let [x, y, _, to_x, to_y, _] = self.values;
        Track { start: self.starts[0], rate: self.rates[0], from: [x, y], to: [to_x, to_y] }
    }

    /// Without the whole turns.
    #[inline]
    pub fn angle(&self) -> Track<1> {
        Track { start: self.starts[1], rate: self.rates[1], from: [self.values[2]], to: [self.values[5]] }
    }

    #[inline]
    pub fn set_position(&mut self, track: Track<2>) {
        (self.starts[0], self.rates[0]) = (track.start, track.rate);
        self.values[..2].copy_from_slice(&track.from);
        self.values[3..5].copy_from_slice(&track.to);
    }

    #[inline]
    pub fn set_angle(&mut self, track: Track<1>) {
        (self.starts[1], self.rates[1]) = (track.start, track.rate);
        (self.values[2], self.values[5]) = (track.from[0], track.to[0]);
    }

    /// Whether its position is all that places it.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.flags == 0 && !self.angle().is_moving() && self.angle().from == [0.0]
    }

    #[inline]
    pub fn upright_transform(&self, now: Time) -> Affine2 {
        placement(self.position().at(now, None).into(), Vec2::ONE, 0.0)
    }

    /// The body of a pose whose `flags` are 0, between ticks and before `YOUNG`: bit for bit what its motions
    /// give one by one.
    #[inline]
    pub fn plain_body(&self, now: Time) -> Body {
        let (moved, turned) = (self.position().quick_progress(now), self.angle().quick_progress(now));
        let (from, to) = (Vec4::from_slice(&self.values[..4]), Vec4::from_slice(&self.values[2..]).yzww());
        let values = from + (to - from) * vec4(moved, moved, turned, turned);
        Body { position: values.xy(), angle: values.z, scale: Vec2::ONE, alpha: 1.0, velocity: Vec2::ZERO }
    }

    /// The same for a plain pose that has whole turns.
    #[inline]
    pub(super) fn turned_body(&self, now: Time) -> Body {
        let body = self.plain_body(now);
        Body { angle: Angle { turns: self.turns(), remainder: body.angle }.rounded(), ..body }
    }
}
