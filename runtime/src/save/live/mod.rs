//! Gives a running driver new versions of its machines, for `kareta-live`.
//!
//! A reload follows the rules of a patch because it is one: the driver is captured as for a save, and restored with
//! the new graphs. Where an edit leaves every register in its place, a stage skips that, in `in_place`.

mod actor;
mod in_place;
mod stage;

pub use super::machines::Roster;
pub use super::restore::Loader;
pub use crate::scene::{PoolId, Scene};

use super::{SaveError, format};
use crate::graph::{CommandId, Graph, Retune, Revision, StateId};
use crate::registers::{Registers, RegistersMut};
use crate::turn::{Interpreted, Reviser, has_run};
use crate::words::Kind;
use alloc::{sync::Arc, vec::Vec};

/// A machine that a driver has run.
#[derive(Clone)]
pub struct Running {
    /// As it was compiled.
    pub built: &'static Graph,
    /// `None` while it runs compiled.
    pub revision: Option<Arc<dyn Revision>>,
}

pub struct Change {
    pub program: Arc<dyn Interpreted>,
    /// For a script, the version that it takes the place of.
    pub replaces: Option<Arc<dyn Revision>>,
    /// Each `init` and `draw` of the new version, in the order of their numbers; none if none was edited.
    pub set_ups: Vec<SetUp>,
}

#[derive(Clone, Copy)]
pub struct SetUp {
    pub command: CommandId,
    /// A bit for each part that it has, and for each that was edited.
    pub written: u32,
    pub edited: u32,
    pub always_runs: bool,
    /// An edited part is computed by Rust, which needs the host.
    pub has_rust: bool,
}

/// A `Stage` or an `Actor`.
pub trait Reloadable {
    #[doc(hidden)]
    const IS_ACTOR: bool;

    /// Without scripts.
    #[doc(hidden)]
    fn running(&self) -> Vec<Running>;

    /// Each version of a script that it has run.
    #[doc(hidden)]
    fn scripts(&self) -> Vec<Arc<dyn Revision>> {
        Vec::new()
    }

    /// Makes all of the changes, or none.
    #[doc(hidden)]
    fn revise(&mut self, changes: &[Change]) -> Result<(), SaveError>;

    #[doc(hidden)]
    fn set_reviser(&mut self, _: &Reviser) {}
}

/// When an edited set-up command is applied again.
#[derive(Clone, Copy)]
struct Reapplied {
    retune: Retune,
    at_once: bool,
    /// With the host: for Rust, and since only the host knows how long an animation is.
    in_next_turn: bool,
}

impl Change {
    fn is_for(&self, graph: &'static Graph) -> bool {
        core::ptr::eq(self.program.graph().built(), graph.built())
    }

    /// The edited set-up commands that an object has run, but for what later ones have overridden.
    fn reapply(&self, registers: Registers<'_>, entered: Option<StateId>, all: &mut Vec<Reapplied>) {
        let (graph, mut overridden) = (self.program.graph(), [0; 2]);
        all.clear();
        for state in graph.outwards(registers.innermost(graph, entered)) {
            let notes =
                graph.live.notes.map_or(0, |first| registers.words[first as usize + graph.depth(state)]);
            let commands = &graph.state(state).commands;
            let before = |end: u16| self.set_ups.partition_point(|set_up| set_up.command.0 < end);
            for set_up in self.set_ups[before(commands.start)..before(commands.end)].iter().rev() {
                let (command, info) = (set_up.command, graph.command(set_up.command));
                if !has_run(info, notes, set_up.always_runs) {
                    continue;
                }
                let overridden = &mut overridden[usize::from(info.kind == Kind::Draw)];
                let parts = set_up.edited & !*overridden;
                *overridden |= set_up.written;
                if parts != 0 {
                    let (at_once, in_next_turn) = (!set_up.has_rust, set_up.has_rust || info.chain.is_some());
                    all.push(Reapplied { retune: Retune::SetUp { command, parts }, at_once, in_next_turn });
                }
            }
        }
    }
}

/// Joins two that are for the same command, so that edits cannot pile up while an object has no turn.
fn joined(first: Retune, second: Retune) -> Option<Retune> {
    match (first, second) {
        (Retune::Endless { command, kept }, Retune::Endless { command: other, kept: also })
            if command == other =>
        {
            Some(Retune::Endless { command, kept: [kept[0] && also[0], kept[1] && also[1]] })
        }
        (Retune::SetUp { command, parts }, Retune::SetUp { command: other, parts: more })
            if command == other =>
        {
            Some(Retune::SetUp { command, parts: parts | more })
        }
        _ => None,
    }
}

/// Adds to one object's list.
fn add_retune(all: &mut Vec<Retune>, new: Retune) {
    match all.iter_mut().find_map(|old| Some((joined(*old, new)?, old))) {
        Some((both, old)) => *old = both,
        None => all.push(new),
    }
}

/// Sends an object whose state is gone to the start state.
fn rehome(graph: &Graph, machine: &mut format::Machine) {
    let innermost = machine.entering.as_ref().or(machine.states.last().map(|state| &state.name));
    if innermost.is_some_and(|name| graph.state_once_named(name).is_none()) {
        machine.restarting |= machine.entering.is_none();
        machine.entering = Some(graph.state(graph.start).name.into());
    }
}

/// Carries over the words that only reloading needs, which a save does not hold. `state` is the old innermost.
fn carry_notes(
    (old, before): (&Graph, Registers<'_>),
    state: StateId,
    new: &Graph,
    after: &mut RegistersMut<'_>,
) {
    if let (Some(from), Some(to)) = (old.live.notes, new.live.notes) {
        let deepest = new.states.iter().map(|state| usize::from(state.depth)).max().unwrap_or(0);
        let levels = old.depth(state).min(deepest) + 1;
        after.words[to as usize..][..levels].copy_from_slice(&before.words[from as usize..][..levels]);
    }
    if let Some(word) = new.live.revised.and_then(|revised| revised.last_known) {
        after.remember(word, old.built_state(state, || before.words));
    }
}
