//! The part of a body that few objects need, and that reading a pose seldom does.

use super::track::Easing;
use super::{Animation, Flight};
use crate::host::Picture;
use crate::slab::NIL;
use crate::time::Time;
use glam::Vec2;

/// What a collision test reads comes first, side by side.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Details {
    /// `None` follows the picture.
    pub(super) size: [Option<f32>; 2],
    /// `None` follows the box's centre.
    pub(super) pivot: [Option<f32>; 2],
    pub solid: f32,
    /// The first of the objects that its `apply` commands are touching.
    pub contacts: u32,
    /// Without its tween.
    pub z: f32,
    pub visible: f32,
    pub block: f32,
    /// Its own, without its ancestors'.
    pub rate: f32,
    /// An empty `draw` has taken its picture away.
    pub hidden: bool,
    pub animation: Animation,
    pub(super) flight: Option<Flight>,
    /// While there is no flight. A flight that rests on something keeps its acceleration here.
    pub(super) velocity: [f32; 2],
    pub(super) acceleration: [f32; 2],
    /// By `Lane`, the `done` and `change` of a curve that has been written to.
    pub(super) written: [Option<(f32, [f32; 2])>; 4],
    /// By `Lane`, the curves whose forms do not say what they are. The others here are stale.
    pub(super) called: [Option<Easing>; 4],
    /// While there is no tint.
    pub(super) colour: [f32; 3],
    /// Where a store has its effects.
    pub(super) effects: u32,
    pub move_speed: f32,
    pub turn_speed: f32,
    pub volume: f32,
    /// The first of its looping sounds.
    pub loops: u32,
    /// Only while its pose is `PAUSED`.
    pub paused_at: Time,
    /// One bit for each level of nesting whose state has had `over` since the pointer came.
    pub over_fired: u32,
    /// It has started a sound since its sounds were last stopped.
    pub sounding: bool,
    /// The pointer was in the box at the last sample.
    pub touched: bool,
    /// The number of the `draw` that began its animation, if that loops for ever and the number is known.
    pub drawn_by: u16,
}

impl Details {
    pub const NEW: Self = Self {
        size: [None; 2],
        pivot: [None; 2],
        solid: 1.0,
        contacts: NIL,
        z: 0.0,
        visible: 1.0,
        block: 0.0,
        rate: 1.0,
        hidden: false,
        animation: Animation::still(0),
        flight: None,
        velocity: [0.0; 2],
        acceleration: [0.0; 2],
        written: [None; 4],
        called: [None; 4],
        colour: [1.0; 3],
        effects: NIL,
        move_speed: 0.0,
        turn_speed: 0.0,
        volume: 1.0,
        loops: NIL,
        paused_at: 0,
        over_fired: 0,
        sounding: false,
        touched: false,
        drawn_by: u16::MAX,
    };

    /// The `draw` whose animation loops for ever.
    #[cfg(feature = "serde")]
    pub fn looping(&self) -> Option<crate::graph::CommandId> {
        let is_looping = self.animation.repeats.is_none() && !self.hidden && self.drawn_by != u16::MAX;
        is_looping.then_some(crate::graph::CommandId(self.drawn_by))
    }

    /// Without tweens.
    #[inline]
    pub fn size(&self, picture: Option<Picture>) -> Vec2 {
        let natural = picture.map_or(Vec2::ZERO, |picture| picture.size);
        Vec2::new(self.size[0].unwrap_or(natural.x), self.size[1].unwrap_or(natural.y))
    }

    /// Without tweens, given half the size.
    #[inline]
    pub fn pivot(&self, centre: Vec2) -> Vec2 {
        Vec2::new(self.pivot[0].unwrap_or(centre.x), self.pivot[1].unwrap_or(centre.y))
    }

    /// The acceleration of a flight.
    #[inline]
    pub(super) fn pull(&self) -> [f32; 2] {
        if self.flight.as_ref().is_some_and(|flight| flight.is_supported) {
            self.velocity
        } else {
            self.acceleration
        }
    }

    /// Whether they make any difference to a [`Body`](super::Body), so that the pose must be `DETAILED`.
    pub(super) fn show(&self) -> bool {
        self.flight.is_some()
            || self.velocity.map(f32::to_bits) != [0; 2]
            || self.written.iter().any(Option::is_some)
    }
}
