//! Small games. Each module holds a game's machines and rules; `screens` feeds them keys and draws them.

pub mod breakout;
pub mod flow;
pub mod meadow;
pub mod orb;
pub mod platform;
mod screens;
pub mod scripts;
pub mod walker;

pub use screens::ENTRIES;
