//! An object's body: its parameters, as functions of a clock.
//!
//! A value is its base plus what is running on it. Every glide is a [`Motion`] of one [`Channel`], and a `phys`
//! is a [`Flight`] on top of the position. [`BodyView`] reads a body and [`BodyMut`] changes it.
//!
//! A body is stored in parts, so that reading many touches little memory:
//!
//! | Part | Holds | A stage keeps it for |
//! |---|---|---|
//! | [`Pose`] | The tracks of position and angle | Every object |
//! | `Look` | The tracks of scale and opacity, and each lane's ease | Objects that need more than a pose |
//! | [`Details`] | Sizes, flights, frames and the like | The same objects |
//! | `Effects` | Tweens, tints, paths and motions with a [`Style`] | Objects that have had one |

mod aim;
mod angle;
mod animation;
mod carry;
mod course;
mod curves;
mod details;
mod edit;
mod effects;
mod face;
mod flight;
mod forecast;
mod form;
mod glide;
#[cfg(test)]
mod glide_tests;
mod lane;
mod leg;
mod look;
mod motion;
mod param;
mod path;
mod pose;
mod store;
mod style;
mod support;
#[cfg(test)]
mod tests;
mod track;
mod tweens;
mod view;
mod write;

pub use aim::Aim;
pub use angle::Angle;
pub use animation::Animation;
pub use carry::SpaceChange;
pub use course::{Course, Drift};
pub use curves::Ease;
pub use details::Details;
pub use edit::BodyMut;
pub use effects::{Channel, Tweened};
pub use face::Face;
pub use flight::Flight;
pub use forecast::{Forecast, Reading};
pub use glide::{End, Glide, Stop};
pub use lane::Lane;
pub use leg::Leg;
pub use param::Param;
pub use path::{Path, PathFlags, nearest_turn};
pub use pose::Pose;
pub use store::{DetailStore, Looks, WholeBody};
pub use style::{Style, Way};
pub use support::Support;
pub use track::Track;
pub use view::BodyView;
#[cfg(feature = "serde")]
pub use {
    angle::MOST_TURNS,
    motion::{Curve, Motion},
    style::Styled,
};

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
