//! Lets a turn run a machine that `kareta-live` interprets.

use super::object::{Game, Setting};
use super::{Answer, Hook, Turn};
use crate::graph::{CommandId, CommandInfo, Graph, Revision, StateId};
use crate::host::Host;
use crate::operand::Operands;
use crate::payload::Datum;
use crate::words::Kind;
use alloc::sync::Arc;
use core::any::TypeId;
use std::sync::OnceLock;

/// A revision with its routines.
pub trait Interpreted: Revision {
    /// See [`Code`](super::Code).
    fn run(&self, turn: &mut Turn<'_>, state: StateId, hook: Hook) -> bool;

    /// Does some parts of the job of an `init` or a `draw`, and nothing else of it.
    fn set_up_again(&self, turn: &mut Turn<'_>, command: CommandId, parts: u32);

    /// Whether data fits the payload of one of a script's events.
    fn takes(&self, event: u16, data: &[Datum]) -> bool;

    /// What a piece of a script gives, while it handles this event and has these vars.
    fn evaluate(&self, piece: u32, event: Option<(u16, &[Datum])>, var: &dyn Fn(u16) -> f32) -> Answer;
}

/// A method of [`Turn`] that a plan can call. One that has no answer gives `true`.
pub type Method = fn(&mut Turn<'_>, CommandId, &Operands<'_>) -> bool;

#[must_use]
pub fn method_named(name: &str) -> Option<Method> {
    kareta_macros::method_named!(name)
}

/// Gives the latest version of a compiled machine that a stage meets for the first time.
pub type Reviser = Arc<dyn Fn(&'static Graph) -> Option<Arc<dyn Interpreted>> + Send + Sync>;

/// For a turn between ticks, when there is no host.
pub struct WithoutRust(pub ());

impl Game for WithoutRust {
    fn host(&mut self) -> &mut dyn Host {
        &mut self.0
    }

    fn rust(&mut self, _: u32, _: Setting<'_>) -> Answer {
        Answer::Nothing
    }
}

type Interpreter = fn(&'static Graph) -> Arc<dyn Interpreted>;

static FOR_ALL: OnceLock<Interpreter> = OnceLock::new();

/// Has every machine of the process interpreted from now on, so that tests can be run both ways.
pub fn interpret_all_with(interpreter: Interpreter) {
    FOR_ALL.get_or_init(|| interpreter);
}

/// What a compiled machine starts with in place of its own code.
pub fn first_program(built: &'static Graph) -> Option<Arc<dyn Interpreted>> {
    FOR_ALL.get().map(|interpreter| interpreter(built))
}

/// The [`Code`](super::Code) of every interpreted machine.
pub fn interpret(turn: &mut Turn<'_>, state: StateId, hook: Hook) -> bool {
    turn.program.is_none_or(|program| program.run(turn, state, hook))
}

/// In a word of notes, the low half has a bit for each `init`, and the high half the last `draw`'s number plus 1.
const INITS: u64 = u32::MAX as u64;

/// Whether an `init` or a `draw` has run, by its state's notes. Saves do not hold those, so they may be blank.
pub fn has_run(command: &CommandInfo, notes: u64, always_runs: bool) -> bool {
    match (command.kind, notes >> 32) {
        (Kind::Init, _) => always_runs || notes >> (command.number % 32) & 1 != 0,
        (_, 0) => always_runs,
        (_, last_draw) => last_draw == u64::from(command.number) + 1,
    }
}

impl Turn<'_> {
    /// Wraps an event without payload for a `set`, as compiled Rust would. `None` is the object's own machine.
    pub fn signal_for(&mut self, machine: Option<TypeId>, event: &str) -> Answer {
        Answer::Event(self.on_stage().and_then(|own| {
            let pool = machine
                .map_or(Some(own.scene.node(own.index).pool()), |machine| own.scene.pool_of(machine))?;
            Some((pool.raw(), own.scene.pool_at_mut(pool).store.add_signal(event)?))
        }))
    }

    #[inline]
    pub(super) fn note_entry(&mut self, state: StateId) {
        if let Some(notes) = self.notes(state) {
            *notes = 0;
        }
        if let Some(revised) = self.graph.live.revised
            && let (Some(word), Some(known)) =
                (revised.last_known, revised.built_states[usize::from(state.0)])
        {
            self.registers.remember(word, known);
        }
    }

    #[inline]
    pub(super) fn note_set_up(&mut self, command: CommandId) {
        let info = self.info(command);
        match (info.kind, self.notes(info.state)) {
            (Kind::Init, Some(notes)) => *notes |= 1 << (info.number % 32),
            (Kind::Draw, Some(notes)) => *notes = *notes & INITS | (u64::from(info.number) + 1) << 32,
            _ => {}
        }
    }

    #[inline]
    fn notes(&mut self, state: StateId) -> Option<&mut u64> {
        Some(&mut self.registers.words[self.graph.live.notes? as usize + self.graph.depth(state)])
    }
}
