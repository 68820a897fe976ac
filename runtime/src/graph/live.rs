//! What a graph has in a build that can reload it.

use super::{CommandId, Digests, Graph, StateId};
use crate::operand::Operands;
use core::any::{Any, TypeId};
use core::fmt::Debug;

#[derive(Debug)]
pub struct Live {
    /// The block that was compiled, as text.
    pub source: &'static str,
    /// The folder of the package that holds the block.
    pub package: Option<&'static str>,
    /// One for each `obj` line.
    pub peers: &'static [Peer],
    /// The first of the words, one for each level of nesting, that note which `init` and `draw` commands have run.
    /// `None` if all of them always do.
    pub notes: Option<u32>,
    /// `None` for a compiled machine and for a script.
    pub revised: Option<&'static Revised>,
}

#[derive(Debug)]
pub struct Peer {
    pub graph: fn() -> &'static Graph,
    pub machine: fn() -> TypeId,
}

/// How a reloaded machine stands to the build, whose numbers the game's Rust still uses.
#[derive(Debug)]
pub struct Revised {
    pub built: &'static Graph,
    /// By the build's numbers, like `own_vars`. `None` for one that is gone.
    pub own_states: &'static [Option<StateId>],
    pub own_vars: &'static [Option<u16>],
    /// By the machine's own numbers. `None` for a new state.
    pub built_states: &'static [Option<StateId>],
    /// If there are new states, the word that remembers the last that the build knows, by the build's number.
    pub last_known: Option<u32>,
}

/// One version of an interpreted machine. Graphs are never freed, so all that changes with a number is kept here.
pub trait Revision: Any + Debug + Send + Sync {
    /// Without digests, hand-overs and the words for guards.
    fn graph(&self) -> &'static Graph;

    /// The same with those words, which is made only when the inspector asks.
    fn described(&self) -> &'static Graph;

    fn digests(&self) -> Digests<'_>;

    /// See `CommandInfo::handover`.
    fn handover(&self, command: CommandId) -> Option<(CommandId, &Operands<'static>)>;

    /// The text that it was made from.
    fn text(&self) -> &str;
}

impl Graph {
    /// The graph that was compiled, if this one was reloaded, and otherwise itself.
    #[doc(hidden)]
    #[must_use]
    pub fn built(&'static self) -> &'static Self {
        self.live.revised.map_or(self, |revised| revised.built)
    }

    /// What has become of one of the build's states.
    #[inline]
    pub(crate) fn own_state(&self, built: StateId) -> Option<StateId> {
        self.live.revised.map_or(Some(built), |revised| revised.own_states[usize::from(built.0)])
    }

    /// The build's number for a state or, if that is new, for the last that the object with these words was in.
    #[inline]
    pub(crate) fn built_state<'a>(&self, own: StateId, words: impl FnOnce() -> &'a [u64]) -> StateId {
        let Some(Revised { built, built_states, last_known, .. }) = self.live.revised else { return own };
        let last = || words()[(*last_known)? as usize].checked_sub(1).map(|state| StateId(state as u16));
        built_states[usize::from(own.0)].or_else(last).unwrap_or_else(|| built.first_leaf(built.start))
    }

    /// One of the build's edges, unless it is gone.
    #[inline]
    pub(crate) fn own_edge(&self, built: (StateId, StateId)) -> Option<(StateId, StateId)> {
        let (from, to) = (self.own_state(built.0)?, self.own_state(built.1)?);
        let mut targets = self.commands_of(from).map(|command| self.command(command).go);
        (self.live.revised.is_none() || targets.any(|target| target == Some(to))).then_some((from, to))
    }

    #[inline]
    pub(crate) fn own_var(&self, built: u16) -> Option<u16> {
        self.live.revised.map_or(Some(built), |revised| revised.own_vars[usize::from(built)])
    }
}
