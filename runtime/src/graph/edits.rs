//! What tells one version of a machine from another.

#[cfg(feature = "serde")]
use super::CommandId;
use super::{Graph, StateId};

#[derive(Clone, Copy, Debug)]
pub struct Digests<'a> {
    /// Each state's fingerprint: a hash of what its commands mean.
    pub states: &'a [u64],
    pub commands: &'a [Digest],
}

/// Hashes by which an edit of one command is noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest {
    /// Of a set-up command's or a process's own parameters, and of all of any other command.
    pub values: u32,
    /// Of its `vx` and its `vy`; 0 for one that is left out.
    pub velocity: [u32; 2],
}

/// The names that `was` gives. A state's or a var's comes with the index of what has taken its place.
#[derive(Debug)]
pub struct Former {
    pub machine: &'static [&'static str],
    pub states: &'static [(&'static str, u16)],
    pub vars: &'static [(&'static str, u16)],
}

impl Former {
    pub const NONE: Self = Self { machine: &[], states: &[], vars: &[] };
}

/// Has an object that is running a command, or has run it, take up the command's edited values.
#[cfg(feature = "serde")]
#[derive(Clone, Copy, Debug)]
pub enum Retune {
    /// A command with no end begins again. `kept` says which of `vx` and `vy` stay as they are.
    ///
    /// A `hit` or a `part` computes its values again. With `kept`, it does so only if it has none.
    Endless { command: CommandId, kept: [bool; 2] },
    /// A reload applies some parts of a set-up command again. Its program knows what the bits mean.
    #[cfg(feature = "live")]
    SetUp { command: CommandId, parts: u32 },
}

#[cfg(feature = "serde")]
impl Retune {
    /// For a running command with no end, if its values have changed.
    pub fn endless(command: CommandId, old: Digest, new: Digest) -> Option<Self> {
        let kept = [0, 1].map(|axis| new.velocity[axis] != 0 && new.velocity[axis] == old.velocity[axis]);
        (old.values != new.values).then_some(Self::Endless { command, kept })
    }
}

impl Graph {
    /// The state that has this name, or had it.
    #[doc(hidden)]
    #[must_use]
    pub fn state_once_named(&self, name: &str) -> Option<StateId> {
        let former =
            || self.former.states.iter().find(|former| former.0 == name).map(|former| StateId(former.1));
        self.state_named(name).or_else(former)
    }

    /// The var that has this name, or had it.
    #[doc(hidden)]
    #[must_use]
    pub fn var_once_named(&self, name: &str) -> Option<u16> {
        let former = || self.former.vars.iter().find(|former| former.0 == name).map(|former| former.1);
        self.vars.iter().position(|var| *var == name).map(|var| var as u16).or_else(former)
    }

    /// The machine's name, then those that it had.
    #[cfg(feature = "serde")]
    pub(crate) fn all_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.former.machine.iter().copied())
    }
}

/// Without reloading, every graph is its build's.
#[cfg(not(feature = "live"))]
#[allow(clippy::unnecessary_wraps, clippy::unused_self, reason = "they stand for those of `live.rs`")]
impl Graph {
    #[inline]
    pub(crate) fn own_state(&self, built: StateId) -> Option<StateId> {
        Some(built)
    }

    #[inline]
    pub(crate) fn built_state<'a>(&self, own: StateId, _: impl FnOnce() -> &'a [u64]) -> StateId {
        own
    }

    #[inline]
    pub(crate) fn own_edge(&self, built: (StateId, StateId)) -> Option<(StateId, StateId)> {
        Some(built)
    }

    #[inline]
    pub(crate) fn own_var(&self, built: u16) -> Option<u16> {
        Some(built)
    }
}
