//! `delay`: a chain waits at a command before it works out that command's values.

use super::glide::length;
use super::{Hook, Turn};
use crate::graph::CommandId;
use crate::operand::Operands;
use crate::registers::{Chain, Phase};
use crate::words::Key;

impl Turn<'_> {
    /// Begins a command's `delay`. Returns `false` if that is 0, so that the job is to be done at once.
    pub fn delays(&mut self, command: CommandId, operands: &Operands<'_>) -> bool {
        match length(operands, Key::Delay) {
            Ok(None | Some(0)) => return false,
            Ok(Some(delay)) => {
                *self.chain(command) =
                    Chain { phase: Phase::Delayed, ..Chain::running(command, self.now, delay) };
            }
            Err(cause) => self.last(command, Err(cause)),
        }
        true
    }

    /// Whether the command is asked for its job because its `delay` is over.
    pub fn resumes(&mut self, command: CommandId) -> bool {
        self.chain(command).phase == Phase::Resuming
    }

    #[cold]
    pub(super) fn resume(&mut self, command: CommandId) {
        self.chain(command).phase = Phase::Resuming;
        self.anchor_hold(command);
        self.ask_of(command, Hook::Job);
    }
}
