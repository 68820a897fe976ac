//! What objects keep only in a build that can reload their machine.

use super::{Hook, Plan, Step, control};
use crate::model::Kind;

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
    pub fn always_run(&self) -> Vec<bool> {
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
