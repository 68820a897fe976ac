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
#[cfg(feature = "live")]
extern crate std;

#[macro_use]
mod reuse;

mod actor;
mod body;
mod caption;
mod diagram;
pub mod ease;
mod embedding;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod explore;
mod fault;
pub mod graph;
mod host;
mod id;
pub mod inspect;
mod limits;
#[cfg(feature = "log")]
mod logging;
#[allow(missing_docs, reason = "only generated code sees these")]
mod operand;
mod pace;
#[allow(missing_docs, reason = "only generated code sees most of these")]
mod payload;
mod peer_check;
#[allow(missing_docs, reason = "only generated code sees these")]
mod process;
mod random;
#[allow(missing_docs, reason = "only generated code sees these")]
mod registers;
#[cfg(feature = "serde")]
mod save;
#[allow(missing_docs, reason = "only generated code and `kareta-live` can name any of it")]
mod scene;
mod slab;
mod sort;
mod stage;
mod time;
#[allow(missing_docs, reason = "only generated code sees most of these")]
mod turn;
mod used;
#[allow(missing_docs, reason = "only generated code sees these")]
mod value;
#[allow(missing_docs, reason = "only generated code sees these")]
mod words;

pub use actor::Actor;
pub use body::Body;
pub use fault::{Fault, FaultCause, Faults};
pub use glam::{self, Affine2, Vec2, vec2};
pub use graph::Graph;
pub use host::{
    Audio, Canvas, Cause, Host, Picture, Sound, SoundKind, Sprite, TextAlign, TextSprite, Transition,
};
pub use id::{Handle, ObjectId};
pub use payload::Payload;
#[cfg(feature = "serde")]
pub use save::{Machines, MachinesOn, Save, SaveError};
pub use scene::Pointer;
pub use stage::Stage;
pub use turn::{Cx, Edge, Machine, Prop, RunsOn, Spawn, Standalone, Target, UnknownState, Unsealed};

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
    pub use crate::graph::StateId;
    pub use crate::payload::Datum;
    pub use crate::peer_check::{peer_state, peer_unsealed, peer_var};
    pub use crate::registers::{Inline, Mailed};
    pub use crate::scene::Input;
    pub use crate::turn::marks::{Embeddable, IsStandalone, IsUnsealed};
    pub use crate::turn::{Answer, Code, Program, parse_state};
    pub use crate::value::{Colour, Millis, Number, Points, Switch, text};
    pub use alloc::string::String;
    pub use core::option::Option::{None, Some};
    pub use core::primitive::{bool, f32, f64, str, u32, usize};
    #[cfg(feature = "live")]
    pub use kareta_macros::live_machine as machine;
    #[cfg(not(feature = "live"))]
    pub use kareta_macros::machine;

    /// What `kareta-bevy` needs.
    pub mod embedding {
        pub use crate::body::{Forecast, Reading};
        pub use crate::embedding::{Activity, has_any};
        pub use crate::operand::Par;
        pub use crate::turn::Lift;
        pub use crate::words::{Kind, Param};
    }

    pub mod process {
        pub use crate::process::*;
    }

    /// What `kareta-live` needs, beyond the `terms`.
    #[cfg(feature = "live")]
    pub mod live {
        pub use crate::ease::NAMED as CURVES;
        pub use crate::graph::{Peer, Revised, Revision};
        pub use crate::operand::{Operands, Value};
        pub use crate::payload::Signal;
        pub use crate::save::live::{Change, Loader, PoolId, Reloadable, Roster, Running, Scene, SetUp};
        pub use crate::turn::{Interpreted, Method, interpret_all_with, method_named};
        pub use crate::turn::{Reviser, Scripted};
    }

    /// What a printed plan is written in. Its module holds none of the user's names.
    pub mod terms {
        pub use crate::ease;
        #[cfg(feature = "live")]
        pub use crate::graph::Live;
        pub use crate::graph::printed::{Ends, HasEdge, command, commands, digests, state};
        pub use crate::graph::{CommandId as C, StateId as S};
        pub use crate::graph::{CommandInfo, Graph, Reference, StateInfo, Uses, Waits};
        pub use crate::graph::{Digest, Digests, Former};
        pub use crate::operand::Value::{Compare, Flag, Inner, Listed, Number, Of};
        pub use crate::operand::{Op, Par};
        pub use crate::process::{Debug, Formatter, Written};
        pub use crate::turn::Hook::{self, Enter, Fire, Guard, Job, Probe, Receive};
        pub use crate::turn::{Program, Turn};
        pub use crate::words::{Key, Kind, Param};
        pub use core::clone::Clone;
        pub use core::option::Option::{None, Some};
    }
}
