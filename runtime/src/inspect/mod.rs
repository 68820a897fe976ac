//! What an object is doing and what it waits for: the answer to "why is it stuck?".
//!
//! [`Stage::inspect`] and [`Actor::inspect`] read what the drivers keep anyway. They run none of a machine's
//! Rust and change nothing, and a game that never calls them pays nothing in its ticks.
//!
//! ```
//! use kareta::{Actor, inspect::Status, machine};
//! use std::time::Duration;
//!
//! machine! {
//!     struct Lift { called: bool = false }
//!     st = "down" { wait { t=100 when=(self.called) go="up" } }
//!     st = "up" {}
//! }
//!
//! let mut lift = Actor::new(Lift::default());
//! lift.tick(Duration::from_secs(1), &mut ())?;
//! assert!(matches!(lift.inspect().chains[0].status, Status::Waiting { guard: "self.called", .. }));
//! println!("{}", lift.inspect());
//! # Ok::<(), kareta::Faults>(())
//! ```

mod read;
mod words;

#[cfg(doc)]
use crate::{Actor, Stage};
use crate::{Graph, ObjectId};
use alloc::vec::Vec;
use core::{fmt::Debug, time::Duration};
use glam::Vec2;

/// One object between two ticks. It displays as a report of a few lines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inspection<'a> {
    /// The object.
    pub object: ObjectId,
    /// The name that it was spawned with.
    pub name: Option<&'a str>,
    /// Its machine; `None` for a prop.
    pub graph: Option<&'static Graph>,
    /// Its machine's struct; `None` for a prop.
    pub data: Option<&'a dyn Debug>,
    /// The states that it is in, outermost first. A machine is in none until its first entry.
    pub states: Vec<&'a str>,
    /// Whether it is paused.
    pub paused: bool,
    /// The nearest of it and its ancestors that is not `visible`.
    pub hidden_by: Option<Obstacle<'a>>,
    /// The object whose `block` keeps the pointer from the centre of its box.
    pub blocked_by: Option<Obstacle<'a>>,
    /// The nearest of it and its ancestors whose `rate` is 0.
    pub frozen_by: Option<Obstacle<'a>>,
    /// How fast its clock runs: the product of its own `rate` and its ancestors'.
    pub rate: f32,
    /// The chains that have not ended, in written order. An animation is here if its end fires something.
    pub chains: Vec<Chain>,
    /// The input commands of its states, innermost state first, whether or not their guards hold. A member of
    /// a `seq` is here while it listens.
    pub inputs: Vec<Command>,
    /// Each var and its value.
    pub vars: Vec<(&'static str, f32)>,
    /// The corners of its box on the stage: top left, top right, bottom right, bottom left.
    pub corners: [Vec2; 4],
    /// Its pivot on the stage.
    pub pivot: Vec2,
}

/// The object that holds an inspected one back, which may be that object itself. It displays as its name and id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle<'a> {
    /// The object.
    pub object: ObjectId,
    /// The name that it was spawned with.
    pub name: Option<&'a str>,
}

/// A chain, at the command that it has reached.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chain {
    /// That command.
    pub command: Command,
    /// How far the command has come.
    pub status: Status,
}

/// How far a [`Chain`]'s command has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// Its time is not up.
    #[non_exhaustive]
    Running {
        /// The part of its time that has passed, from 0 to 1.
        progress: f32,
        /// The time that it still needs, on the object's own clock.
        remaining: Duration,
    },
    /// It is a `seq` that waits for its members, which are among the chains and the inputs.
    #[non_exhaustive]
    Sequence {
        /// How many of its members have begun.
        begun: usize,
        /// How many it has.
        members: usize,
    },
    /// It waits out its `delay`, and has not worked out its values yet.
    #[non_exhaustive]
    Delayed {
        /// The time until it does.
        remaining: Duration,
    },
    /// It has no end and no guard, so it runs until it is cut.
    Endless,
    /// Its time is up, or it has no end, and its guard did not hold when it was last tried.
    #[non_exhaustive]
    Waiting {
        /// The guard in words.
        guard: &'static str,
    },
}

/// A command as it is written. It displays as a few words, such as `click 0 [armed] -> "firing"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Command {
    /// The state that holds it.
    pub state: &'static str,
    /// Its keyword, such as `"wait"`.
    pub kind: &'static str,
    /// Its number among that kind in its state. Those that stand inside others are counted last.
    pub number: usize,
    /// If it stands inside other commands, the keyword and number of the outermost.
    pub holder: Option<(&'static str, usize)>,
    /// What a `tween` moves.
    pub par: Option<&'static str>,
    /// The event of an `on`, with its pattern.
    pub event: Option<&'static str>,
    /// Its conditions and chance in words, if it has any.
    pub guard: Option<&'static str>,
    /// The state that its `go` names.
    pub go: Option<&'static str>,
    /// The source file of its machine.
    pub file: &'static str,
    /// Its source line.
    pub line: u32,
}
