//! Helpers that the behaviour tests share.

#[cfg(doctest)]
mod manual;

mod game;
mod interpreted;
mod rig;

pub use game::{Change, Drawn, Game, Sheet, millis, note, stamp};
pub use interpreted::{is_interpreted, run_again_interpreted};
pub use rig::{Rig, ms, near, near_xy, seeded};
