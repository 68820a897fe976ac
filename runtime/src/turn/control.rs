//! The steps that all commands share: set-up lists, starts, `loop`, `p` and `go`.

use super::{Flow, Hook, Turn};
use crate::fault::FaultCause;
use crate::graph::CommandId;
use crate::limits::MOST_WORK;
use crate::operand::{Lookup, Operands};
use crate::registers::{Phase, wide};
use crate::words::{Key, Kind};

/// A `loop=-1`, as a word holds it.
const FOR_EVER: u64 = u32::MAX as u64;

impl Turn<'_> {
    /// Runs a set-up command on entry, unless its list has stopped.
    pub fn set_up(&mut self, command: CommandId) {
        let kind = self.info(command).kind;
        if !kind.is_among(self.broken_lists) && !self.perform(command) {
            self.broken_lists |= kind.bit();
        }
    }

    /// Runs a set-up command if its guard holds. Returns whether its list goes on.
    pub(super) fn perform(&mut self, command: CommandId) -> bool {
        if !self.holds(command) {
            return true;
        }
        self.count_work();
        #[cfg(feature = "live")]
        self.note_set_up(command);
        self.ask_of(command, Hook::Job);
        !self.info(command).breaks
    }

    /// Starts a chain at its command 0, unless a set-up command has started it.
    pub fn open(&mut self, command: CommandId) {
        if self.chain(command).phase == Phase::Idle {
            self.begin(command);
        }
    }

    /// A start, such as `move=2`.
    pub fn start(&mut self, command: CommandId) {
        if self.info(command).kind.is_among(Kind::PROCESSES) {
            return self.start_chain(command);
        }
        let mut next = Some(command);
        // Lists that start each other can multiply, so a runaway must be able to end here.
        while let Some(command) = next.filter(|&command| self.work <= MOST_WORK && self.perform(command)) {
            next = self.info(command).next;
        }
    }

    pub(super) fn start_chain(&mut self, command: CommandId) {
        if self.leaving {
            return;
        }
        let counters = wide(&self.info(command).counters);
        self.registers.words[counters].fill(0);
        let chain = self.chain(command);
        if matches!(chain.phase, Phase::Finishing | Phase::Jumping) {
            (chain.phase, chain.command) = (Phase::Jumping, command);
        } else {
            let running = *chain;
            let is_within_another = self.has_cut_spring;
            self.cut(running);
            self.begin(command);
            self.has_cut_spring = is_within_another;
        }
    }

    /// Makes a command due now: it takes no time, or it has only a `go` left.
    pub fn post(&mut self, command: CommandId) {
        self.run_for(command, 0);
    }

    on_the_way_of_an_event! {
        /// Notes that a command has taken the event on offer.
        pub fn take(&mut self, _: CommandId) {
            self.count_work();
            self.flow = Flow::Done;
        }

        /// Has a command's `go` taken, once it has fired.
        pub fn go(&mut self, command: CommandId) {
            self.flow = Flow::Go(command);
        }
    }

    /// Keeps a computed `loop` and `p` from their command's start to its end. Returns whether both are valid.
    pub fn keep(&mut self, command: CommandId, operands: &Operands<'_>) -> bool {
        let (info, mut is_valid) = (self.info(command), true);
        if let Some(repeats) = operands.number(Key::Loop) {
            let count = self.count_of_repeats(command, repeats);
            *self.word(info.kept_repeats) = count.map_or(0, |count| count.map_or(FOR_EVER, u64::from));
            is_valid &= count.is_some();
        }
        if let Some(chance) = operands.number(Key::P) {
            let is_chance = self.is_chance(command, chance);
            *self.word(info.kept_chance) = if is_chance { (chance as f32).to_bits().into() } else { 0 };
            is_valid &= is_chance;
        }
        is_valid
    }

    /// Counts a pass. If `loop` has repeats left, sends the chain back and returns `true`.
    pub fn repeats(&mut self, command: CommandId, operands: &Operands<'_>) -> bool {
        let info = self.info(command);
        let repeats = match operands.number(Key::Loop) {
            Some(..0.0) => FOR_EVER,
            Some(count) => count as u64,
            None => *self.word(info.kept_repeats),
        };
        let mut again = true;
        // A literal -1 has no counter.
        if info.register.is_some() {
            let done = self.register(command);
            again = *done < repeats;
            *done = if again && repeats != FOR_EVER { *done + 1 } else { 0 };
        }
        if again {
            self.flow = Flow::Repeat(info.first);
        }
        again
    }

    /// A valid `loop`, with `None` inside for -1.
    pub(super) fn count_of_repeats(&mut self, command: CommandId, repeats: f64) -> Option<Option<u32>> {
        let count = repeats as i32;
        let valid = count >= -1 && f64::from(count) == repeats;
        self.or_fault(command, valid.then_some(count.try_into().ok()).ok_or(FaultCause::bad("loop", repeats)))
    }

    /// Rolls for a `p`, or for the one that was kept.
    pub fn chance(&mut self, command: CommandId, operands: &Operands<'_>) -> bool {
        let kept = self.info(command).kept_chance;
        let kept = kept.map(|word| f32::from_bits(self.registers.words[word as usize] as u32).into());
        let chance = operands.number(Key::P).or(kept).unwrap_or(0.0);
        if !self.is_chance(command, chance) {
            return false;
        }
        let rolled = self.object.stream().unit() < chance;
        if chance == 0.0 || chance == 1.0 {
            rolled
        } else {
            self.object.steer(command, false).unwrap_or(rolled)
        }
    }

    fn is_chance(&mut self, command: CommandId, chance: f64) -> bool {
        let valid = (0.0..=1.0).contains(&chance);
        if !valid {
            self.fault(command, FaultCause::bad("p", chance));
        }
        valid
    }
}
