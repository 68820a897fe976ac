//! A machine's states and edges as static data, and diagrams of them.

#[allow(missing_docs, reason = "only generated code sees these")]
mod command;
mod diagram;
mod dot;
mod mermaid;
mod sketch;

pub use diagram::Diagram;

#[doc(hidden)]
pub use command::{CommandInfo, GuardKind, Kind, Reference};

/// The index of no state, command or name.
#[doc(hidden)]
pub const NONE: u16 = u16::MAX;

/// The states and edges of a machine: `Lamp::GRAPH`.
#[derive(Debug)]
pub struct Graph {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub file: &'static str,
    #[doc(hidden)]
    pub start: u16,
    #[doc(hidden)]
    pub states: &'static [StateInfo],
    /// State by state, each state's in written order.
    #[doc(hidden)]
    pub commands: &'static [CommandInfo],
    #[doc(hidden)]
    pub vars: &'static [&'static str],
    #[doc(hidden)]
    pub events: &'static [&'static str],
    /// The literal names that commands use, which a stage resolves once.
    #[doc(hidden)]
    pub names: &'static [&'static str],
    #[doc(hidden)]
    pub references: &'static [Reference],
    #[doc(hidden)]
    pub sealed: bool,
    #[doc(hidden)]
    pub broken: bool,
    /// Some state holds another.
    #[doc(hidden)]
    pub nested: bool,
    /// Some process waits for a guard.
    #[doc(hidden)]
    pub guarded: bool,
    /// Some guard waits for another object's state.
    #[doc(hidden)]
    pub watches: bool,
    /// Some command can be due.
    #[doc(hidden)]
    pub timed: bool,
    /// Some command has a stride.
    #[doc(hidden)]
    pub strides: bool,
    /// Some state has a clock.
    #[doc(hidden)]
    pub clocked: bool,
    /// The `Kind::bit`s of all its commands.
    #[doc(hidden)]
    pub kinds: u32,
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
        self.start as usize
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
        self.commands.iter().filter(|command| command.go != NONE).map(|command| EdgeInfo {
            from: command.state.into(),
            to: command.go.into(),
            cause: command.cause(),
            guard: Some(command.guard_text).filter(|text| !text.is_empty()),
            line: command.line,
        })
    }

    #[inline]
    pub(crate) fn state(&self, state: u16) -> &'static StateInfo {
        &self.states[usize::from(state)]
    }

    #[inline]
    pub(crate) fn command(&self, command: u16) -> &'static CommandInfo {
        &self.commands[usize::from(command)]
    }

    #[inline]
    pub(crate) const fn has(&self, kinds: u32) -> bool {
        self.kinds & kinds != 0
    }

    #[inline]
    pub(crate) fn parent(&self, state: u16) -> u16 {
        if self.nested { self.state(state).parent } else { NONE }
    }

    #[inline]
    pub(crate) fn depth(&self, state: u16) -> usize {
        if self.nested { self.state(state).depth.into() } else { 0 }
    }

    /// A state, then its parents. Empty for `NONE`.
    #[inline]
    pub(crate) fn outwards(&self, state: u16) -> impl Iterator<Item = u16> {
        let known = |state: u16| (state != NONE).then_some(state);
        core::iter::successors(known(state), move |&state| known(self.parent(state)))
    }

    #[inline]
    pub(crate) fn is_within(&self, state: u16, outer: u16) -> bool {
        self.outwards(state).any(|state| state == outer)
    }

    /// The innermost state that a first entry into `state` reaches.
    pub(crate) fn first_leaf(&self, mut state: u16) -> u16 {
        while self.state(state).first_child != NONE {
            state = self.state(state).first_child;
        }
        state
    }

    /// A state's commands of one kind, in written order.
    #[inline]
    pub(crate) fn list(&self, state: u16, kind: Kind) -> impl Iterator<Item = u16> {
        let info = self.state(state);
        let (first, end) = if info.kinds & kind.bit() == 0 { (0, 0) } else { info.commands };
        (first..end).filter(move |&command| self.command(command).kind == kind)
    }
}

/// One state of a [`Graph`].
#[derive(Debug)]
pub struct StateInfo {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub parent: u16,
    #[doc(hidden)]
    pub first_child: u16,
    #[doc(hidden)]
    pub depth: u8,
    /// Where the machine remembers this state's last child.
    #[doc(hidden)]
    pub history: u16,
    /// Its range in `Graph::commands`.
    #[doc(hidden)]
    pub commands: (u16, u16),
    /// The `Kind::bit`s of its own commands.
    #[doc(hidden)]
    pub kinds: u32,
    /// It or a parent has a `step`, an `apply` or an `over`.
    #[doc(hidden)]
    pub sampled: bool,
    /// A hash of what its commands mean, by which a save notices a change.
    #[doc(hidden)]
    pub fingerprint: u64,
}

impl StateInfo {
    #[doc(hidden)]
    pub const PLAIN: Self = Self {
        name: "",
        parent: NONE,
        first_child: NONE,
        depth: 0,
        history: NONE,
        commands: (0, 0),
        kinds: 0,
        sampled: false,
        fingerprint: 0,
    };

    /// The name as written.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The state that holds this one, as an index into [`Graph::states`].
    #[must_use]
    pub const fn parent(&self) -> Option<usize> {
        if self.parent == NONE { None } else { Some(self.parent as usize) }
    }

    /// Whether it has the line `history;`.
    #[must_use]
    pub const fn has_history(&self) -> bool {
        self.history != NONE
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
