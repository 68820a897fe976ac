//! Why a stage cannot be saved, or a save loaded.

use super::format::VERSION;
use crate::{Graph, ObjectId};
use alloc::string::{String, ToString};
use core::fmt::{self, Display};

/// Why a stage cannot be saved, or a [`Save`](crate::Save) loaded.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// The save has this format version, which this release of Kareta cannot read.
    Version(u32),
    /// An object runs the machine of this name, which is not among the listed ones.
    UnlistedMachine(String),
    /// Two listed machines have this name.
    DuplicateMachine(&'static str),
    /// The save needs a state, an event, a var or an edge that the machine does not have.
    #[non_exhaustive]
    Missing {
        /// The machine's name.
        machine: &'static str,
        /// `"state"`, `"event"`, `"var"` or `"edge to"`.
        kind: &'static str,
        /// The name that the save gives.
        name: String,
    },
    /// The save holds something that no stage could have written.
    #[non_exhaustive]
    Damaged {
        /// The object concerned, if there is one.
        object: Option<ObjectId>,
        /// What is wrong, in words.
        problem: String,
    },
    /// A machine's Rust panicked in a tick, so the stage is not at any one moment.
    Interrupted,
    /// A struct's `Serialize` failed, or did not tell a length beforehand, as with `#[serde(flatten)]`.
    Unhashable,
}

pub type Checked<T = ()> = Result<T, SaveError>;

impl SaveError {
    pub(super) fn missing(graph: &Graph, kind: &'static str, name: &str) -> Self {
        Self::Missing { machine: graph.name, kind, name: name.into() }
    }

    /// Says which object is damaged.
    pub(super) fn of(self, id: ObjectId) -> Self {
        match self {
            Self::Damaged { object: None, problem } => Self::Damaged { object: Some(id), problem },
            other => other,
        }
    }
}

#[cold]
pub fn damaged(problem: impl Display) -> SaveError {
    SaveError::Damaged { object: None, problem: problem.to_string() }
}

pub fn require(holds: bool, problem: impl Display) -> Checked {
    if holds { Ok(()) } else { Err(damaged(problem)) }
}

impl Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(found) => {
                write!(f, "the save has format version {found}, and this game reads versions 1 to {VERSION}")
            }
            Self::UnlistedMachine(name) => {
                write!(f, "an object in the save runs `{name}`, which is not among the listed machines")?;
                write!(f, "; list it or, if it was renamed, add `was {name:?};` to its block")
            }
            Self::DuplicateMachine(name) => {
                write!(
                    f,
                    "two machines listed in `Save<…>` are named `{name}`; a save needs one of each name"
                )
            }
            Self::Missing { machine, kind, name } => {
                write!(f, "`{machine}` has no {kind} {name:?}, which the save needs")?;
                match *kind {
                    "state" => {
                        write!(f, "; if it was renamed, add `was {name:?};` to the state in its place")
                    }
                    "var" => write!(f, "; if it was renamed, add `was={name:?}` to the var in its place"),
                    _ => Ok(()),
                }
            }
            Self::Damaged { object: Some(id), problem } => {
                write!(f, "the save is damaged at object {id:?}: {problem}")
            }
            Self::Damaged { object: None, problem } => write!(f, "the save is damaged: {problem}"),
            Self::Interrupted => f.write_str("a tick of this stage panicked, so it cannot be saved"),
            Self::Unhashable => f.write_str(
                "a machine's struct has no checksum: its `Serialize` failed, or uses `#[serde(flatten)]`",
            ),
        }
    }
}

/// The same as `Display`, since this is what `unwrap` and a `main` that returns an error print.
impl fmt::Debug for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl core::error::Error for SaveError {}
