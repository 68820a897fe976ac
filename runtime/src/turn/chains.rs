//! Begins, finishes and cuts chains, and runs an object until nothing of its own is due.

use super::{Flow, Hook, Moment, STOPPED, Turn};
use crate::body::Lane;
use crate::fault::FaultCause;
use crate::graph::{CommandId, Graph, Waits};
use crate::limits::MOST_WORK;
use crate::registers::{Chain, Phase};
use crate::time::{NEVER, Time};
use crate::used;
use crate::words::Kind;
use core::ops::Range;

/// When an object next needs to run.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub due: Time,
    /// A guard waits to be tried at the end of each tick.
    pub polling: bool,
}

impl Outlook {
    pub const IDLE: Self = Self { due: NEVER, polling: false };
}

/// Has a running `phys` end when its flight does, which any write may have changed.
pub fn aim_at_landing(graph: &Graph, chains: &mut [Chain], landing: Time) {
    let is_flying =
        |chain: &Chain| chain.phase == Phase::Running && graph.command(chain.command).kind == Kind::Phys;
    chains.iter_mut().filter(|chain| is_flying(chain)).for_each(|chain| chain.end_at(landing));
}

impl Turn<'_> {
    #[inline]
    pub(super) fn run_for(&mut self, command: CommandId, length: Time) {
        if self.leaving {
            return;
        }
        *self.chain(command) = if length == NEVER && self.info(command).waits.is_some() {
            Chain { due: self.now, length: f32::INFINITY, command, phase: Phase::Endless }
        } else {
            Chain::running(command, self.now, length)
        };
    }

    #[inline]
    pub(super) fn begin(&mut self, command: CommandId) {
        self.count_work();
        self.anchor_hold(command);
        self.ask_of(command, Hook::Job);
    }

    /// Stops a chain's motion where it is.
    pub(super) fn cut(&mut self, chain: Chain) {
        if matches!(chain.phase, Phase::Idle | Phase::Delayed) {
            return;
        }
        self.anchor_hold(chain.command);
        match self.info(chain.command).kind {
            Kind::Seq if used::SEQUENCES.is_noted() => self.cut_members(chain.command),
            _ if self.info(chain.command).styled => self.cut_styled(chain.command),
            Kind::Phys => drop(self.object.body_mut().stop_flight()),
            kind => Lane::of(kind).into_iter().for_each(|lane| self.object.body_mut().cut(lane)),
        }
    }

    pub(super) fn cut_all(&mut self, chains: Range<usize>) {
        for index in chains {
            let chain = core::mem::replace(&mut self.registers.chains[index], Chain::IDLE);
            self.cut(chain);
        }
    }

    on_the_way_of_an_event! {
        /// Finishes due commands, the earliest written first, until there is none.
        pub(crate) fn settle(&mut self) -> Outlook {
            self.moment = Moment::default();
            if self.uses.timed || self.work > MOST_WORK { self.finish_all() } else { Outlook::IDLE }
        }
    }

    fn finish_all(&mut self) -> Outlook {
        let mut last = None;
        while self.work <= MOST_WORK {
            let (due, outlook) = self.look_ahead();
            let Some(due) = due else { return outlook };
            self.finish(due);
            last = Some(due);
        }
        self.stop_runaway(last)
    }

    /// The due command that is written earliest, if any, and what is to come.
    #[inline]
    pub(crate) fn look_ahead(&mut self) -> (Option<CommandId>, Outlook) {
        if self.uses.has(Kind::Phys.bit()) {
            aim_at_landing(self.graph, self.registers.chains, self.object.view().flight_end());
        }
        if self.uses.has(Kind::Seq.bit()) && used::SEQUENCES.is_noted() {
            self.wake_sequences();
        }
        let (mut first, mut outlook) = (None, Outlook::IDLE);
        for chain in &*self.registers.chains {
            outlook.due = outlook.due.min(chain.due);
            if chain.due <= self.now {
                first = Some(self.written_first(first, chain.command));
            }
        }
        if self.uses.guarded {
            self.look_at_guards(&mut first, &mut outlook);
        }
        if self.uses.watches {
            self.object.keep_renewed_watches();
        }
        (first, outlook)
    }

    #[inline]
    fn written_first(&self, first: Option<CommandId>, other: CommandId) -> CommandId {
        first.filter(|&first| self.info(first).order < self.info(other).order).unwrap_or(other)
    }

    #[inline(never)]
    fn look_at_guards(&mut self, first: &mut Option<CommandId>, outlook: &mut Outlook) {
        for index in 0..self.registers.chains.len() {
            let Chain { command, phase: Phase::Waiting, .. } = self.registers.chains[index] else { continue };
            if self.info(command).waits == Some(Waits::Polled) {
                outlook.polling = true;
            } else if self.watch(command) {
                (*first, outlook.due) = (Some(self.written_first(*first, command)), self.now);
            } else if core::mem::take(&mut self.is_early) {
                // Deliveries come before whatever is due.
                outlook.due = self.now;
            }
        }
    }

    /// Tries a guard, and has the objects that it depends on wake this one.
    fn watch(&mut self, command: CommandId) -> bool {
        self.watching = true;
        let holds = self.holds(command);
        self.watching = false;
        holds
    }

    fn finish(&mut self, command: CommandId) {
        let (info, chain) = (self.info(command), *self.chain(command));
        if chain.phase == Phase::Running {
            if info.kind == Kind::Seq && used::SEQUENCES.is_noted() && self.has_members_left(command) {
                return self.advance(command);
            }
            self.anchor_hold(command);
            match Lane::of(info.kind) {
                _ if info.styled => self.land_styled(command),
                Some(lane) => self.object.body_mut().land(lane),
                None if info.kind == Kind::Phys => self.cut(chain),
                None => {}
            }
        } else if chain.phase == Phase::Delayed {
            return self.resume(command);
        }
        // A waiting chain is due only once `look_ahead` has seen its guard hold.
        if info.waits.is_some() && chain.phase != Phase::Waiting && !self.holds(command) {
            *self.chain(command) = Chain { due: NEVER, phase: Phase::Waiting, ..chain };
            return;
        }
        if chain.phase != Phase::Running {
            self.cut(chain);
        }
        *self.chain(command) = Chain { due: NEVER, phase: Phase::Finishing, ..chain };
        let flow = self.fire_uncounted(command);
        let next = if let Flow::Repeat(first) = flow {
            Some(first)
        } else if self.follow(flow) <= self.graph.depth(info.state) {
            return;
        } else {
            match *self.chain(command) {
                Chain { phase: Phase::Jumping, command, .. } => Some(command),
                Chain { phase: Phase::Finishing, .. } => info.next.filter(|_| !info.breaks),
                // An animation's starts have run another `draw`.
                _ => return,
            }
        };
        match next {
            Some(next) => self.begin(next),
            None => *self.chain(command) = Chain::IDLE,
        }
    }

    /// `last` is the command that it finished last.
    #[cold]
    pub(crate) fn stop_runaway(&mut self, last: Option<CommandId>) -> Outlook {
        if self.work != STOPPED {
            self.work = STOPPED;
            // Where other objects drove it, blame the state that it has ended in.
            let blamed = last.or_else(|| self.graph.commands_of(self.state?).next());
            self.object.report(blamed, FaultCause::Runaway);
        }
        self.cut_all(0..self.registers.chains.len());
        self.has_cut_spring = false;
        Outlook::IDLE
    }
}
