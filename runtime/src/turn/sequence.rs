//! `seq`: members that run one after another, whatever their kinds.
//!
//! A sequence keeps only a count of the members that have begun. It waits for a member while that member's chain
//! is at it, so whatever ends or cuts the member lets the sequence go on, and no kind of process knows of sequences.

use super::Turn;
use crate::graph::CommandId;
use crate::limits::MOST_WORK;
use crate::operand::Operands;
use crate::registers::{Chain, Phase};
use crate::time::NEVER;
use crate::used;
use crate::words::Kind;

impl Turn<'_> {
    pub fn seq(&mut self, command: CommandId, _: &Operands<'_>) {
        used::SEQUENCES.note();
        *self.chain(command) = Chain::running(command, self.now, NEVER);
        *self.cursor(command) = 0;
        // One that a member has started waits for its turn, or a circle of them would overflow the stack.
        if !self.advancing {
            self.advance(command);
        }
    }

    /// Opens this chain and those written after it, unless a set-up command has started them.
    pub fn open_all(&mut self, command: CommandId) {
        self.open_through(command, self.graph.state(self.info(command).state).commands.end);
    }

    /// Sees which of the chains from `first` up to `end` are idle, before any of them opens and starts members.
    fn open_through(&mut self, first: CommandId, end: u16) {
        let graph = self.graph;
        let last = (first.0..end).map(CommandId).rfind(|&command| {
            let info = graph.command(command);
            info.kind.is_among(Kind::PROCESSES) && info.holder.is_none() && info.first == command
        });
        let Some(last) = last else { return };
        let was_idle = self.chain(last).phase == Phase::Idle;
        self.open_through(first, last.0);
        if was_idle {
            self.start_chain(last);
        }
    }

    fn cursor(&mut self, sequence: CommandId) -> &mut u64 {
        self.word(self.info(sequence).cursor)
    }

    /// The first member that has not begun, or else the end of the members.
    fn next_member(&mut self, sequence: CommandId) -> u16 {
        self.info(sequence).held.start + *self.cursor(sequence) as u16
    }

    pub(super) fn has_members_left(&mut self, sequence: CommandId) -> bool {
        self.next_member(sequence) < self.info(sequence).held.end
    }

    /// The members of the group that began last, backwards.
    fn group(&mut self, sequence: CommandId) -> impl Iterator<Item = CommandId> + use<> {
        let (graph, mut is_joined) = (self.graph, true);
        let begun = (self.info(sequence).held.start..self.next_member(sequence)).rev().map(CommandId);
        begun.take_while(move |&member| core::mem::replace(&mut is_joined, graph.command(member).with))
    }

    fn is_at_rest(&mut self, sequence: CommandId) -> bool {
        !self.group(sequence).any(|member| self.is_awaited(member))
    }

    fn is_awaited(&mut self, member: CommandId) -> bool {
        let info = self.info(member);
        if info.kind.is_among(Kind::INPUTS) {
            return self.listens(member);
        }
        info.chain.is_some() && {
            let chain = *self.chain(member);
            let loops_for_ever = info.kind == Kind::Draw && chain.due == NEVER;
            chain.command == member
                && !matches!(chain.phase, Phase::Idle | Phase::Finishing)
                && !loops_for_ever
        }
    }

    /// Makes each sequence due whose group has finished.
    pub(super) fn wake_sequences(&mut self) {
        for index in 0..self.registers.chains.len() {
            let Chain { command, phase: Phase::Running, due: NEVER, .. } = self.registers.chains[index]
            else {
                continue;
            };
            if self.info(command).kind == Kind::Seq && self.is_at_rest(command) {
                self.registers.chains[index].due = self.now;
            }
        }
    }

    /// Begins groups until one must be waited for.
    pub(super) fn advance(&mut self, sequence: CommandId) {
        self.chain(sequence).due = NEVER;
        let was_advancing = core::mem::replace(&mut self.advancing, true);
        while self.has_members_left(sequence) && self.work <= MOST_WORK {
            let member = CommandId(self.next_member(sequence));
            if !self.info(member).with && !self.is_at_rest(sequence) {
                break;
            }
            *self.cursor(sequence) += 1;
            match self.info(member).kind {
                kind if kind.is_among(Kind::PROCESSES) => self.start_chain(member),
                kind if kind.is_among(Kind::INPUTS) => *self.register(member) = 1,
                _ => drop(self.perform(member)),
            }
            // The member has started a sequence of this state, which has cut this one.
            if self.chain(sequence).command != sequence || *self.cursor(sequence) == 0 {
                break;
            }
        }
        self.advancing = was_advancing;
    }

    pub(super) fn cut_members(&mut self, sequence: CommandId) {
        for member in self.group(sequence) {
            let kind = self.info(member).kind;
            if kind.is_among(Kind::INPUTS) {
                self.hear(member);
            } else if kind != Kind::Call && self.is_awaited(member) {
                let chain = *self.chain(member);
                if chain.phase == Phase::Jumping {
                    // It had not begun, and the command that is finishing there still needs its chain.
                    self.chain(member).phase = Phase::Finishing;
                } else {
                    *self.chain(member) = Chain::IDLE;
                    self.cut(chain);
                }
            }
        }
        *self.cursor(sequence) = 0;
    }

    /// Whether its sequence is at this `click` or `on`.
    pub fn listens(&mut self, member: CommandId) -> bool {
        *self.register(member) != 0
    }

    /// Ends the wait for a `click` or an `on`.
    pub fn hear(&mut self, member: CommandId) {
        *self.register(member) = 0;
    }

    /// As [`Self::find`], but in each state the members come before its other inputs.
    pub(super) fn find_members_first(&mut self, kind: Kind) -> Option<CommandId> {
        let graph = self.graph;
        let those = |state, held| {
            graph.list(state, kind).filter(move |&it| graph.command(it).holder.is_some() == held)
        };
        let mut commands =
            graph.outwards(self.state).flat_map(|state| those(state, true).chain(those(state, false)));
        commands.find(|&command| self.holds(command))
    }
}
