//! What objects keep only in a build that can reload their machine.

use super::{Call, Hook, Plan, Step, control};
use crate::lower::digest::of_value;
use crate::model::Kind;
use crate::table;

impl Plan<'_> {
    /// Gives each level of nesting a word that notes which `init` and `draw` commands have run in its state, unless
    /// all of them always do. A reload applies an edit of such a command only to the objects that ran it.
    pub fn keep_notes(&mut self) {
        let mut commands = self.commands.iter().zip(self.always_run());
        if commands.any(|(command, always)| matches!(command.kind, Kind::Init | Kind::Draw) && !always) {
            self.notes = Some(self.words);
            self.words += self.states.iter().map(|state| state.depth + 1).max().unwrap_or(0);
        }
    }

    /// For each command, whether it is a set-up command that every entry of its state runs.
    fn always_run(&self) -> Vec<bool> {
        let mut always = vec![false; self.commands.len()];
        let written: Vec<_> = self.machine.states.iter().flat_map(|state| &state.commands).collect();
        let routines = self.states.iter().flat_map(|state| &state.routines);
        for entry in routines.filter(|routine| routine.hook == Hook::Enter) {
            let mut stopped = Vec::new();
            for step in &entry.steps {
                let Step::Call(call) = step else { continue };
                let (command, written) = (&self.commands[call.command], written[call.command]);
                if call.method == control::SET_UP && !stopped.contains(&command.kind) {
                    always[call.command] = written.guard.is_none() && written.when.is_none();
                    stopped.extend(command.breaks.then_some(command.kind));
                }
            }
        }
        always
    }
}

/// An `init` or a `draw`, which a reload applies again when it is edited.
pub struct SetUp<'p> {
    pub command: usize,
    /// What does its job, without its `do` and starts.
    pub call: &'p Call,
    /// It can be applied one parameter at a time. Each has the bit of its place in the command's row.
    pub is_divisible: bool,
    /// By that place, the hash of each parameter that is written; one for all, unless it is divisible.
    pub digests: Vec<Option<u32>>,
    pub always_runs: bool,
}

fn first_job(steps: &[Step], command: usize) -> Option<&Call> {
    match steps.first()? {
        Step::Call(call) => Some(call).filter(|call| call.command == command),
        Step::If { then, .. } => first_job(then, command),
        _ => None,
    }
}

impl Plan<'_> {
    /// In the order of their numbers.
    pub fn set_ups(&self) -> Vec<SetUp<'_>> {
        let (always, mut all) = (self.always_run(), Vec::new());
        for (state, written) in self.states.iter().zip(&self.machine.states) {
            for routine in &state.routines {
                let Hook::Job(command) = routine.hook else { continue };
                let (own, call) = (command - state.commands.start, first_job(&routine.steps, command));
                let written = &written.commands[own];
                let (Some(call), Kind::Init | Kind::Draw) = (call, written.kind) else { continue };
                let digest =
                    |&(key, _): &table::Param| written.arg(key).map(|_| of_value(self.machine, written, key));
                let is_divisible = written.kind == Kind::Init;
                let digests = match is_divisible {
                    true => table::own_params(written.kind).iter().map(digest).collect(),
                    false => vec![Some(state.digests[own].values)],
                };
                all.push(SetUp { command, call, is_divisible, digests, always_runs: always[command] });
            }
        }
        all
    }
}
