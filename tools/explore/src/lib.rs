#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod aim;
mod caveats;
mod explorer;
mod growth;
mod identity;
mod label;
mod log;
mod map;
mod moves;
mod playback;
mod player;
mod report;
mod search;
mod snapshots;
mod step;
mod story;
mod trace;
mod wait;

pub use explorer::Explorer;
pub use playback::Playback;
pub use report::Report;
pub use trace::Trace;
