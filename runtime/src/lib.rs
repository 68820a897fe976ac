//! State machines with time and motion, for games.
//!
//! Write a machine with [`machine!`], then run it alone as an [`Actor`] or among others on a [`Stage`].
//!
//! ```
//! use kareta::{Actor, machine};
//! use std::time::Duration;
//!
//! machine! {
//!     pub struct Lamp;
//!     st = "off" { click { go="on" } }
//!     st = "on" { wait { t=3s go="off" } }
//! }
//!
//! let mut lamp = Actor::new(Lamp);
//! lamp.send(LampEvent::Click, &mut ())?;
//! assert_eq!(lamp.state(), LampState::On);
//! lamp.tick(Duration::from_secs(3), &mut ())?;
//! assert_eq!(lamp.state(), LampState::Off);
//! # Ok::<(), kareta::Faults>(())
//! ```
#![no_std]
#![warn(missing_docs)]

extern crate alloc;

#[macro_use]
mod reuse;

mod actor;
mod body;
#[allow(missing_docs, reason = "only generated code sees these")]
mod chain;
mod cx;
pub mod ease;
mod fault;
pub mod graph;
mod host;
mod id;
pub mod inspect;
#[cfg(feature = "log")]
mod logging;
mod machine;
mod peer_check;
mod random;
#[allow(missing_docs, reason = "only generated code sees these")]
mod run;
#[cfg(feature = "serde")]
mod save;
mod scene;
mod send;
#[allow(missing_docs, reason = "only generated code sees these")]
mod site;
mod slab;
mod stage;
mod target;
mod time;
#[allow(missing_docs, reason = "only generated code sees these")]
mod value;

pub use actor::Actor;
pub use body::Body;
pub use cx::Cx;
pub use fault::{Fault, FaultCause, Faults};
pub use glam::{self, Affine2, Vec2, vec2};
pub use graph::Graph;
pub use host::{Audio, Canvas, Cause, Host, Picture, Sound, SoundKind, Sprite, Transition};
pub use id::{Handle, ObjectId};
pub use machine::{Edge, Machine, RunsOn, Standalone, UnknownState, Unsealed};
#[cfg(feature = "serde")]
pub use save::{Machines, MachinesOn, Save, SaveError};
pub use scene::Pointer;
pub use stage::{Prop, Spawn, Stage};
pub use target::Target;

/// Declares a machine: a struct, and the states that it moves through.
///
/// For `pub struct Lamp;` the block generates:
///
/// | Item | What it is |
/// |---|---|
/// | `Lamp` | The struct, which implements [`Machine`] |
/// | `LampState` | One variant a state |
/// | `LampEvent` | One variant for each input that the machine handles |
/// | `lamp::Off` | One process struct a state |
/// | `lamp::Off::go_on` | One transition function for each declared edge |
/// | `Lamp::GRAPH` | The states and edges as a [`Graph`] |
///
/// ```
/// kareta::machine! {
///     pub struct Turret { pub ammo: u32 = 6 }
///
///     st = "idle" {
///         click { when=(self.ammo > 0) go="firing" }
///     }
///     st = "firing" {
///         call { do=(self.ammo -= 1) }
///         rot  { da=30 t=200 ease=quad_out }
///         rot  { da=-30 t=200 go="idle" }
///     }
/// }
/// assert_eq!(TurretState::Firing.name(), "firing");
/// ```
#[macro_export]
macro_rules! machine {
    ($($block:tt)*) => {
        $crate::__private::machine! { $crate; $($block)* }
    };
}

/// What generated code needs. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::body::Param;
    pub use crate::chain::{Memory, Registers, Slot, StateProcess};
    pub use crate::graph::{CommandInfo, GuardKind, Kind, NONE, Reference, StateInfo};
    pub use crate::machine::marks::{HasEdge, IsStandalone, IsUnsealed};
    pub use crate::machine::{Input, parse_state};
    pub use crate::peer_check::{peer_state, peer_unsealed, peer_var};
    pub use crate::run::{Alpha, Draw, Flow, Move, Op, Phys, Play, Probe, Rot, Run, Scale, Wait};
    pub use crate::scene::Stride;
    pub use crate::site::World;
    pub use crate::value::{Millis, Name, Number, Obj, Par, text};
    pub use alloc::string::String;
    pub use kareta_macros::machine;
}
