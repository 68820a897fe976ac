//! What the runtime knows about a command without running it.

use crate::operand::{Name, Obj, Operands, Par};
use crate::words::Kind;
use core::{any::TypeId, ops::Range};

/// An index into `Graph::states`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StateId(pub u16);

/// An index into `Graph::commands`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CommandId(pub u16);

/// What a machine has anywhere, so that a turn can pass over what it has not.
#[derive(Clone, Copy, Debug)]
pub struct Uses {
    /// The `Kind::bit`s of all its commands.
    pub kinds: u64,
    /// Some state holds another.
    pub nested: bool,
    /// Some process waits for a guard.
    pub guarded: bool,
    /// Some guard waits for another object's state.
    pub watches: bool,
    /// Some command can be due.
    pub timed: bool,
    /// Some state has a clock.
    pub clocked: bool,
}

impl Uses {
    pub const PLAIN: Self =
        Self { kinds: 0, nested: false, guarded: false, watches: false, timed: false, clocked: false };

    #[inline]
    pub(crate) const fn has(self, kinds: u64) -> bool {
        self.kinds & kinds != 0
    }

    /// Whether time alone can give an object a turn.
    #[inline]
    pub(crate) const fn is_ever_due(self) -> bool {
        self.timed || self.has(Kind::CONTACTS)
    }
}

/// When a process that waits for its guard tries it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waits {
    /// It has only `obj`/`st` conditions: whenever one of those objects changes.
    Watched,
    /// At the end of each tick.
    Polled,
}

#[derive(Clone, Debug)]
pub struct CommandInfo {
    pub kind: Kind,
    pub state: StateId,
    /// Its number among its kind, where those that stand inside others come last.
    pub number: u16,
    /// Its rank in the block, where states interleave.
    pub order: u16,
    pub line: u32,
    /// Where its `loop` goes back to.
    pub first: CommandId,
    /// The next command of its list.
    pub next: Option<CommandId>,
    /// Its list stops after it.
    pub breaks: bool,
    /// The chain on which it is due, if it ever is.
    pub chain: Option<u32>,
    /// The words that count its chain's loops.
    pub counters: Range<u32>,
    /// The word of its own loop counter, its `apply` or `Guest` flag, or the clock of a `step`.
    pub register: Option<u32>,
    /// The words that keep its computed `loop` and `p` while it runs.
    pub kept_repeats: Option<u32>,
    pub kept_chance: Option<u32>,
    /// For a `seq`, the word that counts the members that have begun.
    pub cursor: Option<u32>,
    /// The command in whose braces it stands, and those in its own.
    pub holder: Option<CommandId>,
    pub held: Range<u16>,
    /// It is a member that starts together with the one before it.
    pub with: bool,
    pub waits: Option<Waits>,
    /// If its chain runs on for ever from here and fires nothing: the body parameters that it moves, a bit each.
    /// The last bit is for the var of a `tween`. A member has what its `seq` has.
    pub idles: Option<u32>,
    /// It looks at an object that only its Rust can name.
    pub pries: bool,
    pub go: Option<StateId>,
    pub ease: Option<fn(f32) -> f32>,
    /// It is a glide with a style, a `tint` or a `tween`.
    pub styled: bool,
    /// What a `tween` moves.
    pub tweened: Option<Par>,
    /// The command that always follows it, with its operands, if nothing could tell the change between them.
    pub handover: Option<(CommandId, &'static Operands<'static>)>,
    /// The event of an `on`, with its pattern.
    pub event: &'static str,
    /// Its conditions and chance in words.
    pub guard_text: &'static str,
    /// The conditions alone, for a command that can wait for them.
    pub awaited_text: &'static str,
}

impl CommandInfo {
    pub const PLAIN: Self = Self {
        kind: Kind::Call,
        state: StateId(0),
        number: 0,
        order: 0,
        line: 0,
        first: CommandId(0),
        next: None,
        breaks: false,
        chain: None,
        counters: 0..0,
        register: None,
        kept_repeats: None,
        kept_chance: None,
        cursor: None,
        holder: None,
        held: 0..0,
        with: false,
        waits: None,
        idles: None,
        pries: false,
        go: None,
        ease: None,
        styled: false,
        tweened: None,
        handover: None,
        event: "",
        guard_text: "",
        awaited_text: "",
    };

    /// What labels its edge.
    pub(crate) const fn cause(&self) -> &'static str {
        if self.event.is_empty() { self.kind.name() } else { self.event }
    }
}

/// A command's mention of another object by a literal name.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub command: CommandId,
    /// An index into `Graph::names`, like `st`.
    pub obj: u16,
    /// It was written with `./`.
    pub inner: bool,
    pub st: Option<u16>,
    /// The name of a body parameter or a var, or empty.
    pub par: &'static str,
    /// The event that it sends, or empty.
    pub event: &'static str,
    /// The machine that the event belongs to.
    pub receiver: Option<fn() -> TypeId>,
}

impl Reference {
    pub const PLAIN: Self =
        Self { command: CommandId(0), obj: 0, inner: false, st: None, par: "", event: "", receiver: None };

    pub(crate) fn obj(&self) -> Obj<'static> {
        Obj { name: Name::Listed(self.obj), inner: self.inner, declared: false }
    }
}
