//! A machine's states and edges as static data, and diagrams of them.

#[allow(missing_docs, reason = "only generated code sees these")]
mod command;
#[allow(missing_docs, reason = "only generated code sees these")]
mod edits;
#[cfg(feature = "live")]
#[allow(missing_docs, reason = "only `kareta-live` sees these")]
mod live;
#[allow(missing_docs, reason = "only generated code sees these")]
pub(crate) mod printed;

pub use crate::diagram::Diagram;

#[doc(hidden)]
pub use command::{CommandId, CommandInfo, Reference, StateId, Uses, Waits};

#[cfg(feature = "serde")]
pub(crate) use edits::Retune;
#[doc(hidden)]
pub use edits::{Digest, Digests, Former};
#[cfg(feature = "live")]
#[doc(hidden)]
pub use live::{Live, Peer, Revised, Revision};

use crate::operand::{Name, Obj, Par, Value};
use crate::words::Kind;
use core::ops::Range;

/// The states and edges of a machine: `Lamp::GRAPH`.
#[derive(Debug)]
pub struct Graph {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub file: &'static str,
    #[doc(hidden)]
    pub start: StateId,
    #[doc(hidden)]
    pub states: &'static [StateInfo],
    /// State by state, each state's in written order.
    #[doc(hidden)]
    pub commands: &'static [CommandInfo],
    #[doc(hidden)]
    pub vars: &'static [&'static str],
    /// The variants of the event enum.
    #[doc(hidden)]
    pub events: &'static [&'static str],
    /// The kinds that the first events stand for.
    #[doc(hidden)]
    pub inputs: &'static [Kind],
    /// The literal names that commands use, which a stage resolves once.
    #[doc(hidden)]
    pub names: &'static [&'static str],
    /// So many of the first names have an `obj` line.
    #[doc(hidden)]
    pub declared: usize,
    #[doc(hidden)]
    pub references: &'static [Reference],
    /// How many chains and words an object needs.
    #[doc(hidden)]
    pub chains: usize,
    #[doc(hidden)]
    pub words: usize,
    #[doc(hidden)]
    pub sealed: bool,
    #[doc(hidden)]
    pub broken: bool,
    #[doc(hidden)]
    pub uses: Uses,
    /// Empty in an interpreted machine, whose revision has them.
    #[doc(hidden)]
    pub digests: Digests<'static>,
    #[doc(hidden)]
    pub former: &'static Former,
    #[cfg(feature = "live")]
    #[doc(hidden)]
    pub live: Live,
}

impl Graph {
    /// The name of the machine's struct.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The source file of its block.
    #[must_use]
    pub const fn file(&self) -> &'static str {
        self.file
    }

    /// Every state, in written order, which is that of the state enum's `ALL`.
    #[must_use]
    pub const fn states(&self) -> &'static [StateInfo] {
        self.states
    }

    /// The state that the machine starts in, as an index into [`states`](Self::states).
    #[must_use]
    pub const fn start(&self) -> usize {
        self.start.0 as usize
    }

    /// The names of its vars.
    #[must_use]
    pub const fn vars(&self) -> &'static [&'static str] {
        self.vars
    }

    /// Whether the machine moves only along its declared edges.
    #[must_use]
    pub const fn is_sealed(&self) -> bool {
        self.sealed
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn is_broken(&self) -> bool {
        self.broken
    }

    /// One edge for each command that has a `go`.
    pub fn edges(&self) -> impl Iterator<Item = EdgeInfo> + use<> {
        self.commands.iter().filter_map(|command| {
            Some(EdgeInfo {
                from: command.state.0.into(),
                to: command.go?.0.into(),
                cause: command.cause(),
                guard: Some(command.guard_text).filter(|text| !text.is_empty()),
                line: command.line,
            })
        })
    }

    #[inline]
    pub(crate) fn state(&self, state: StateId) -> &'static StateInfo {
        &self.states[usize::from(state.0)]
    }

    pub(crate) fn state_named(&self, name: &str) -> Option<StateId> {
        self.states.iter().position(|state| state.name == name).map(|state| StateId(state as u16))
    }

    #[inline]
    pub(crate) fn command(&self, command: CommandId) -> &'static CommandInfo {
        &self.commands[usize::from(command.0)]
    }

    #[inline]
    pub(crate) const fn has(&self, kinds: u64) -> bool {
        self.uses.has(kinds)
    }

    #[inline]
    pub(crate) fn parent(&self, state: StateId) -> Option<StateId> {
        if self.uses.nested { self.state(state).parent } else { None }
    }

    #[inline]
    pub(crate) fn depth(&self, state: StateId) -> usize {
        if self.uses.nested { self.state(state).depth.into() } else { 0 }
    }

    /// A state, then its parents.
    #[inline]
    pub(crate) fn outwards(&self, state: impl Into<Option<StateId>>) -> impl Iterator<Item = StateId> {
        core::iter::successors(state.into(), move |&state| self.parent(state))
    }

    #[inline]
    pub(crate) fn is_within(&self, state: impl Into<Option<StateId>>, outer: StateId) -> bool {
        self.outwards(state).any(|state| state == outer)
    }

    /// The innermost state that a first entry into `state` reaches.
    pub(crate) fn first_leaf(&self, mut state: StateId) -> StateId {
        while let Some(child) = self.state(state).first_child {
            state = child;
        }
        state
    }

    /// A state's commands, in written order.
    #[inline]
    pub(crate) fn commands_of(&self, state: StateId) -> impl Iterator<Item = CommandId> + use<> {
        self.state(state).commands.clone().map(CommandId)
    }

    /// The commands that a command stands inside, from the innermost outwards.
    pub(crate) fn holders(&self, command: &CommandInfo) -> impl Iterator<Item = &'static CommandInfo> {
        let of = |command: &CommandInfo| command.holder.map(|holder| self.command(holder));
        core::iter::successors(of(command), move |&inner| of(inner))
    }

    /// The name of what a `tween` moves.
    pub(crate) fn tweened(&self, command: &CommandInfo) -> Option<&'static str> {
        Some(match command.tweened? {
            Par::Body(param) => param.name(),
            Par::Var(var) | Par::Foreign(var) => self.vars[usize::from(var)],
        })
    }

    /// Those of one kind.
    #[inline]
    pub(crate) fn list(&self, state: StateId, kind: Kind) -> impl Iterator<Item = CommandId> {
        let info = self.state(state);
        let commands = if kind.is_among(info.kinds) { info.commands.clone() } else { 0..0 };
        commands.map(CommandId).filter(move |&command| self.command(command).kind == kind)
    }

    pub(crate) fn text<'a>(&self, name: Name<'a>) -> &'a str {
        match name {
            Name::Listed(index) => self.names[usize::from(index)],
            Name::Computed(text) => text,
        }
    }

    /// What the value of an `obj` means.
    pub(crate) fn obj<'a>(&self, value: Value<'a>) -> Option<Obj<'a>> {
        Some(match value {
            Value::Listed(index) | Value::Inner(index) => Obj {
                name: Name::Listed(index),
                inner: matches!(value, Value::Inner(_)),
                declared: usize::from(index) < self.declared,
            },
            Value::Constant(text) => {
                let obj = Obj::computed(text);
                Obj { declared: self.names[..self.declared].contains(&self.text(obj.name)), ..obj }
            }
            Value::Computed(text) => Obj::computed(text),
            _ => return None,
        })
    }
}

/// One state of a [`Graph`].
#[derive(Debug)]
pub struct StateInfo {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub parent: Option<StateId>,
    #[doc(hidden)]
    pub first_child: Option<StateId>,
    #[doc(hidden)]
    pub depth: u8,
    /// The word that remembers its last child.
    #[doc(hidden)]
    pub history: Option<u32>,
    /// Its range in `Graph::commands`.
    #[doc(hidden)]
    pub commands: Range<u16>,
    #[doc(hidden)]
    pub chains: Range<u32>,
    /// The words that hold its time of entry, then the last firing of each `step`.
    #[doc(hidden)]
    pub clocks: Range<u32>,
    /// The words that are 0 on entry: counters, flags and kept values.
    #[doc(hidden)]
    pub cells: Range<u32>,
    /// The `Kind::bit`s of its own commands.
    #[doc(hidden)]
    pub kinds: u64,
    /// It or a parent has a `step`, an `apply` or an `over`.
    #[doc(hidden)]
    pub sampled: bool,
    /// A hash of what must stay the same for an object to go on in it after an edit.
    #[doc(hidden)]
    pub shape: u64,
}

impl StateInfo {
    #[doc(hidden)]
    pub const PLAIN: Self = Self {
        name: "",
        parent: None,
        first_child: None,
        depth: 0,
        history: None,
        commands: 0..0,
        chains: 0..0,
        clocks: 0..0,
        cells: 0..0,
        kinds: 0,
        sampled: false,
        shape: 0,
    };

    /// The name as written.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The state that holds this one, as an index into [`Graph::states`].
    #[must_use]
    pub const fn parent(&self) -> Option<usize> {
        if let Some(parent) = self.parent { Some(parent.0 as usize) } else { None }
    }

    /// Whether it has the line `history;`.
    #[must_use]
    pub const fn has_history(&self) -> bool {
        self.history.is_some()
    }
}

/// One `go` of a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EdgeInfo {
    /// The state that holds the command, as an index into [`Graph::states`].
    pub from: usize,
    /// The target, as an index into [`Graph::states`].
    pub to: usize,
    /// The command's keyword or, for `on`, its event with any pattern, such as `Hit(n)`.
    pub cause: &'static str,
    /// Its conditions and chance in words, if it has any.
    pub guard: Option<&'static str>,
    /// The command's source line.
    pub line: u32,
}
