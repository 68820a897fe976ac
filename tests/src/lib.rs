//! Helpers that the behaviour tests share.

#[cfg(doctest)]
mod manual;

mod game;
mod rig;

pub use game::{Change, Drawn, Game, Sheet, millis, note, stamp};
pub use rig::{Rig, ms, near, near_xy, seeded};
