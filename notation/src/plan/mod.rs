//! A checked machine as plain data: what the runtime must know of it, and the calls to make for it.
//!
//! Every decision about meaning has been taken by now, or is the runtime's. So whatever prints or interprets a
//! plan needs no case for any one command. Commands are numbered through the whole machine, state by state.

mod notes;
mod routine;
mod show;

pub use notes::SetUp;
pub use routine::{Call, Hook, Method, Operand, Routine, Step, Test, control, methods};

use crate::model::{Alternative, Ease, Kind, Machine, Rust, StateId};
use proc_macro2::{Ident, Span};
use std::ops::Range;
use syn::ext::IdentExt;

pub struct Plan<'m> {
    pub machine: &'m Machine,
    /// In the order of `Machine::states`.
    pub states: Vec<State>,
    pub commands: Vec<Command<'m>>,
    /// The kinds that are also events. Their variants come first in the event enum, then the machine's own.
    pub inputs: Vec<Kind>,
    /// The literal names that operands use, which a stage resolves once.
    pub names: Vec<String>,
    /// So many of the first names have an `obj` line.
    pub declared: usize,
    pub references: Vec<Reference>,
    /// The user's Rust, which routines call by number.
    pub pieces: Vec<Piece<'m>>,
    /// How many chains and words an object needs, in the nest of states that needs most.
    pub chains: usize,
    pub words: usize,
    /// An `Actor` can run it.
    pub standalone: bool,
    /// The same, if an engine lends the actor its pointer for `drag`.
    pub embeddable: bool,
    /// The first command that an `Actor` cannot run, but a `drag` only if it is embeddable.
    pub needs_stage: Option<usize>,
    /// See [`Plan::keep_notes`].
    pub notes: Option<usize>,
}

impl Plan<'_> {
    /// The names of the event enum's variants.
    pub fn events(&self) -> impl Iterator<Item = String> {
        let own = self.machine.events.iter().map(|event| event.name.unraw().to_string());
        self.inputs.iter().map(|kind| format!("{kind:?}")).chain(own)
    }

    pub fn is_nested(&self) -> bool {
        self.states.iter().any(|state| state.depth > 0)
    }

    /// The kinds of some commands, one bit each.
    pub fn kinds(&self, commands: Range<usize>) -> u64 {
        self.commands[commands].iter().fold(0, |bits, command| bits | 1 << command.kind as u32)
    }

    /// Whether a `set` sends the object itself an event.
    pub fn sends_to_itself(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece.purpose, Purpose::Event(None, _)))
    }

    pub fn has_guard(&self, wanted: Waits) -> bool {
        self.commands.iter().any(|command| command.waits == Some(wanted))
    }
}

/// A state's registers follow its parent's, so states that are never current together share them.
#[derive(Default)]
pub struct State {
    pub depth: usize,
    pub first_child: Option<StateId>,
    /// The word that remembers its last child.
    pub history: Option<usize>,
    pub commands: Range<usize>,
    pub chains: Range<usize>,
    /// The words that hold its time of entry, then the last firing of each `step`.
    pub clocks: Range<usize>,
    /// The words that are 0 on entry: counters, flags and kept values.
    pub cells: Range<usize>,
    /// It or a parent is looked at when each tick ends.
    pub sampled: bool,
    pub fingerprint: u64,
    /// A hash of what must stay the same for an object to go on in it.
    pub shape: u64,
    /// One for each of its commands.
    pub digests: Vec<Digest>,
    pub routines: Vec<Routine>,
}

/// Hashes by which an edit of one command is noticed.
#[derive(Clone, Copy)]
pub struct Digest {
    /// Of a set-up command's or a process's own parameters, and of all of any other command.
    pub values: u32,
    /// Of its `vx` and its `vy`; 0 for one that is left out.
    pub velocity: [u32; 2],
}

/// When a process that waits for its guard tries it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waits {
    /// Whenever one of the objects that it names changes.
    Watched,
    /// At the end of each tick.
    Polled,
}

/// Where a command stands in its list and among its object's registers.
#[derive(Clone, Default)]
pub struct Place {
    /// Those that stand inside others are counted after the rest of their kind.
    pub number: usize,
    /// Command 0 of its list.
    pub first: usize,
    pub next: Option<usize>,
    /// The chain on which it is due, if it ever is.
    pub chain: Option<usize>,
    /// The words that count its chain's loops.
    pub counters: Range<usize>,
    /// The word of its own loop counter, flag or clock.
    pub register: Option<usize>,
    /// The words that keep a computed `loop` and `p` while it runs.
    pub kept_repeats: Option<usize>,
    pub kept_chance: Option<usize>,
    /// For a `seq`, the word that counts the members that have begun.
    pub cursor: Option<usize>,
    /// The command in whose braces it stands, and those in its own.
    pub holder: Option<usize>,
    pub held: Range<usize>,
    /// It is a member that starts together with the one before it.
    pub with: bool,
}

pub struct Command<'m> {
    pub kind: Kind,
    pub state: StateId,
    /// Its rank in the block, where states interleave.
    pub order: usize,
    pub span: Span,
    pub place: Place,
    /// Its list stops after it.
    pub breaks: bool,
    pub waits: Option<Waits>,
    /// If its chain runs on for ever from here and fires nothing, and the machine reads nothing that it moves:
    /// those body parameters, a bit each.
    pub idles: Option<u32>,
    /// It looks at an object that only its Rust can name.
    pub pries: bool,
    pub go: Option<StateId>,
    /// `None` is linear.
    pub ease: Option<&'m Ease>,
    /// It is a glide with a style, a `tint` or a `tween`.
    pub styled: bool,
    /// What a `tween` moves.
    pub tweened: Option<Operand>,
    /// The call that starts the next command, if nothing could tell the change from one to the other: this one
    /// ends with no guard, `do`, start or `go`, and the next has only literal operands.
    pub handover: Option<Call>,
    /// The event of an `on`, with its pattern.
    pub event_text: String,
    /// Its conditions and chance in words.
    pub guard_text: String,
    /// The conditions alone, for a command that can wait for them.
    pub awaited_text: String,
}

/// A command's mention of another object by a literal name, for `Stage::check`.
pub struct Reference {
    pub command: usize,
    /// An index into `Plan::names`, like `st`.
    pub obj: usize,
    /// It was written with `./`.
    pub inner: bool,
    pub st: Option<usize>,
    pub par: String,
    pub event: String,
    /// The index into `Machine::peers` of the machine that the event belongs to.
    pub receiver: Option<usize>,
}

/// A piece of the user's Rust.
pub struct Piece<'m> {
    pub purpose: Purpose<'m>,
    /// `None` for an event without payload, and for the test of a pattern.
    pub rust: Option<&'m Rust>,
    /// It is part of a guard, so it gets shared references only.
    pub is_shared: bool,
    pub pattern: Option<Pattern<'m>>,
}

/// The pattern of the `on` that holds a piece, whose bindings it can use.
#[derive(Clone, Copy)]
pub struct Pattern<'m> {
    /// At least one has fields.
    pub alternatives: &'m [Alternative],
}

#[derive(Clone, Copy)]
pub enum Purpose<'m> {
    Action,
    Guard,
    Number,
    /// A number, or a `bool` as 1 or 0.
    Switch,
    Time,
    Text,
    Colour,
    /// The points of a `path`, which the object keeps until its command asks for them.
    Path,
    /// A text that never changes, and so counts as a literal.
    ConstantText,
    /// The payload of this variant, for the machine at this index of `Machine::peers`, or else for this one.
    Event(Option<usize>, &'m Ident),
}
