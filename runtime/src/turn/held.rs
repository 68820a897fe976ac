//! Runs the commands that stand inside another.

use super::Turn;
use crate::graph::CommandId;
use crate::limits::MOST_WORK;
use crate::words::Kind;

impl Turn<'_> {
    /// Runs the set-up commands that a command holds, as an entry would, and starts its lists of processes.
    pub fn run_held(&mut self, holder: CommandId) {
        let mut broken_lists = 0;
        for command in self.info(holder).held.clone().map(CommandId) {
            let info = self.info(command);
            if self.work > MOST_WORK {
                return;
            } else if info.kind.is_among(Kind::PROCESSES) {
                if info.first == command {
                    self.start_chain(command);
                }
            } else if !info.kind.is_among(broken_lists) && !self.perform(command) {
                broken_lists |= info.kind.bit();
            }
        }
    }
}
