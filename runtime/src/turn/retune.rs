//! Takes up a command's edited values, after a patch or a reload.

use super::{Hook, Turn};
use crate::graph::{CommandId, Retune};
use crate::operand::Par;
use crate::registers::Phase;
use crate::words::{Kind, Param};

impl Turn<'_> {
    /// Does nothing if the command has ended, or its state been left, since the edit.
    #[cold]
    pub(crate) fn retune(&mut self, retune: Retune) {
        let graph = self.graph;
        let innermost = self.registers.view().innermost(graph, self.state);
        let is_current = |command: CommandId| graph.is_within(innermost, graph.command(command).state);
        match retune {
            Retune::Endless { command, kept } if is_current(command) => self.begin_again(command, kept),
            #[cfg(feature = "live")]
            Retune::SetUp { command, parts } if is_current(command) => self.set_up_again(command, parts),
            _ => {}
        }
    }

    fn is_at(&mut self, command: CommandId) -> bool {
        self.info(command).chain.is_some() && {
            let chain = self.chain(command);
            chain.phase != Phase::Idle && chain.command == command
        }
    }

    fn begin_again(&mut self, command: CommandId, kept: [bool; 2]) {
        if self.info(command).kind.is_among(Kind::CONTACTS) {
            return self.arm_again(command, kept[0]);
        }
        if self.info(command).kind == Kind::Draw {
            if self.object.view().details.looping() == Some(command) {
                self.ask_of(command, Hook::Job);
            }
            return;
        }
        if !self.is_at(command) || self.chain(command).length.is_finite() {
            return;
        }
        let chain = *self.chain(command);
        self.cut(chain);
        let before = [Param::Vx, Param::Vy].map(|param| (param, self.object.read(Par::Body(param))));
        self.begin(command);
        match kept {
            [true, true] => self.object.write_body(&before),
            [true, false] => self.object.write_body(&before[..1]),
            [false, true] => self.object.write_body(&before[1..]),
            [false, false] => {}
        }
    }

    /// What it has fired already does not fire again.
    #[cfg(feature = "live")]
    fn set_up_again(&mut self, command: CommandId, parts: u32) {
        let was_running = self.is_at(command);
        if let Some(program) = self.program {
            program.set_up_again(self, command, parts);
        }
        if !was_running && self.is_at(command) {
            *self.chain(command) = crate::registers::Chain::IDLE;
        }
    }
}
