//! An object's body: its parameters, and the closed-form motions that change them.
//!
//! What nearly every object uses is in a [`Pose`], one cache line. The rest is in an [`Extra`], which a
//! stage gives only to objects that need one.

mod aim;
mod angle;
mod animation;
mod edit;
mod flight;
#[allow(missing_docs, reason = "only generated code sees these")]
mod param;
mod pose;
mod track;
mod view;

pub use aim::Aim;
#[cfg(feature = "serde")]
pub use angle::MOST_TURNS;
pub use animation::Animation;
pub use edit::{BodyMut, ExtraSource, Lane};
pub use flight::Flight;
pub use param::Param;
pub use pose::Pose;
pub use track::{Curve, Track};
pub use view::BodyView;

use crate::slab::NIL;
use crate::time::Time;
use glam::Vec2;

/// Where an object is at one moment, in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The pivot's position in pixels, with y pointing down: `x` and `y`.
    pub position: Vec2,
    /// Degrees, clockwise, never wrapped: `ang`. It grows coarse after many turns, so draw with
    /// [`Stage::heading`](crate::Stage::heading) or a sprite's transform.
    pub angle: f32,
    /// `sx` and `sy`.
    pub scale: Vec2,
    /// Opacity, from 0 to 1: `al`.
    pub alpha: f32,
    /// Pixels a second: `vx` and `vy`. Only `phys` moves by it.
    pub velocity: Vec2,
}

/// What a collision test reads comes first, side by side.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Extra {
    pub size: [Option<f32>; 2],
    pub pivot: [Option<f32>; 2],
    pub solid: f32,
    /// The first of the objects that its `apply` commands are touching.
    pub contacts: u32,
    pub alpha: Track<1>,
    pub scale: Track<2>,
    /// The curve of each `Lane` that is not linear.
    pub curves: [Option<Curve>; 4],
    pub flight: Option<Flight>,
    /// While there is no flight.
    pub velocity: [f32; 2],
    pub acceleration: [f32; 2],
    pub move_speed: f32,
    pub turn_speed: f32,
    pub z: f32,
    pub animation: Animation,
    pub hidden: bool,
    pub volume: f32,
    /// It has started a sound since its sounds were last stopped.
    pub sounding: bool,
    /// The first of its looping sounds.
    pub loops: u32,
    pub paused_at: Time,
    /// The pointer was in the box at the last sample.
    pub touched: bool,
    /// One bit for each level of nesting whose state has had `over` since the pointer came.
    pub greeted: u32,
}

impl Extra {
    pub const NEW: Self = Self {
        size: [None; 2],
        pivot: [None; 2],
        solid: 1.0,
        contacts: NIL,
        alpha: Track::rest([1.0]),
        scale: Track::rest([1.0; 2]),
        curves: [None; 4],
        flight: None,
        velocity: [0.0; 2],
        acceleration: [0.0; 2],
        move_speed: 0.0,
        turn_speed: 0.0,
        z: 0.0,
        animation: Animation::still(0),
        hidden: false,
        volume: 1.0,
        sounding: false,
        loops: NIL,
        paused_at: 0,
        touched: false,
        greeted: 0,
    };

    /// Whether it makes any difference to a [`Body`].
    pub fn is_rich(&self) -> bool {
        self.flight.is_some()
            || self.velocity.map(f32::to_bits) != [0; 2]
            || self.curves.iter().any(Option::is_some)
            || !self.alpha.rests_at([1.0])
            || !self.scale.rests_at([1.0; 2])
    }
}
