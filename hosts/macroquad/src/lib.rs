#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod error;
mod fingers;
mod fonts;
mod frame;
mod host;
mod inspector;
#[cfg(feature = "live")]
mod live;
mod pictures;
mod pointer;
mod sheet;
mod sound;
mod view;

pub use error::LoadError;
pub use frame::{MacroquadHost, frame, frame_with};
pub use host::Macroquad;
pub use sheet::Sheet;

#[doc(hidden)]
pub use kareta as __kareta;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tutorial.md")]
mod tutorial {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/macroquad.md")]
mod manual {}
