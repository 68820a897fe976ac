//! What tells one version of a machine from another.

#[cfg(not(feature = "live"))]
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
