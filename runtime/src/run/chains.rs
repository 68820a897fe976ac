//! Starts, finishes and cuts chains, and runs an object until nothing of its own is due.

use super::{Flow, MOST_WORK, Run, STOPPED};
use crate::body::Lane;
use crate::chain::{Chain, Phase, Slot};
use crate::graph::{GuardKind, Kind, NONE};
use crate::site::World;
use crate::time::{NEVER, Time};
use crate::{FaultCause, Host, RunsOn};

/// When an object next needs to run.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub due: Time,
    /// A guard waits to be tried at the end of each tick.
    pub polling: bool,
}

impl Outlook {
    const IDLE: Self = Self { due: NEVER, polling: false };
}

/// A computed `loop=-1`, as a cell holds it.
const FOR_EVER: u32 = u32::MAX;

impl<M: RunsOn<H>, H: Host, W: World<H>> Run<'_, M, H, W> {
    /// Starts a chain at its command 0, unless a set-up command has started it.
    #[inline]
    pub fn open(&mut self, command: u16) {
        if self.chain(command).phase == Phase::Idle {
            self.begin(command);
        }
    }

    /// A start that names a process command.
    pub fn start(&mut self, command: u16) {
        if self.leaving {
            return;
        }
        let (first, end) = Self::info(command).counters;
        self.memory(command).cells[usize::from(first)..usize::from(end)].fill(0);
        let chain = self.chain(command);
        if matches!(chain.phase, Phase::Finishing | Phase::Jumping) {
            (chain.phase, chain.command) = (Phase::Jumping, command);
        } else {
            let running = *chain;
            self.cut(running);
            self.begin(command);
        }
    }

    /// Counts a pass, and returns whether `loop` has repeats left.
    #[inline]
    pub fn repeats(&mut self, command: u16, repeats: u32) -> bool {
        let done = self.cell(command, Self::info(command).register);
        let again = *done < repeats;
        *done = if again && repeats != FOR_EVER { *done + 1 } else { 0 };
        again
    }

    /// Keeps a computed `loop` from its command's start to its end. Returns whether it is valid.
    pub fn keep_repeats(&mut self, command: u16, cell: u16, repeats: f64) -> bool {
        let count = self.count_of_repeats(command, repeats);
        *self.cell(command, cell) = count.map_or(0, |count| count.unwrap_or(FOR_EVER));
        count.is_some()
    }

    /// A valid `loop`, with `None` inside for -1.
    pub(super) fn count_of_repeats(&mut self, command: u16, repeats: f64) -> Option<Option<u32>> {
        let count = repeats as i32;
        let valid = count >= -1 && f64::from(count) == repeats;
        self.or_fault(command, valid.then_some(count.try_into().ok()).ok_or(FaultCause::bad("loop", repeats)))
    }

    /// Keeps a computed `p` from its command's start to its end. Returns whether it is valid.
    pub fn keep_chance(&mut self, command: u16, cell: u16, chance: f64) -> bool {
        let valid = self.is_chance(command, chance);
        *self.cell(command, cell) = if valid { (chance as f32).to_bits() } else { 0 };
        valid
    }

    /// Rolls for the `p` that `keep_chance` kept.
    pub fn kept_chance(&mut self, command: u16, cell: u16) -> bool {
        let chance = f32::from_bits(self.kept(command, cell));
        self.chance(command, chance.into())
    }

    #[inline]
    pub fn kept(&mut self, command: u16, cell: u16) -> u32 {
        *self.cell(command, cell)
    }

    /// Makes `command` due now: it takes no time, or it has only a `go` left.
    #[inline]
    pub fn post(&mut self, command: u16) {
        self.run_for(command, 0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn run_for(&mut self, command: u16, length: Time) {
        if self.leaving {
            return;
        }
        let now = self.now();
        *self.chain(command) = if length == NEVER && Self::info(command).guard != GuardKind::None {
            Chain { due: now, length: f32::INFINITY, command, phase: Phase::Endless }
        } else {
            let due = now.saturating_add(length);
            let length = if length == NEVER { f32::INFINITY } else { length as i64 as f32 };
            Chain { due, length, command, phase: Phase::Running }
        };
    }

    #[inline]
    fn begin(&mut self, command: u16) {
        self.count_work();
        self.anchor_hold(command);
        M::__begin(self, command);
    }

    /// Stops a chain's motion where it is.
    fn cut(&mut self, chain: Chain) {
        if chain.phase == Phase::Idle {
            return;
        }
        self.anchor_hold(chain.command);
        match Self::info(chain.command).kind {
            Kind::Phys => drop(self.body().stop_flight()),
            kind => Lane::of(kind).into_iter().for_each(|lane| self.body().cut(lane)),
        }
    }

    #[inline]
    pub(super) fn cut_level(&mut self, depth: usize) {
        for index in 0..self.level(depth).chains.len() {
            let chain = core::mem::replace(&mut self.level(depth).chains[index], Chain::IDLE);
            self.cut(chain);
        }
    }

    pub(super) fn each_chain(&mut self, mut visit: impl FnMut(&mut Chain)) {
        for depth in 0..self.levels() {
            self.level(depth).chains.iter_mut().for_each(&mut visit);
        }
    }

    /// Finishes due commands, the earliest written first, until there is none.
    #[inline]
    pub(crate) fn settle(&mut self) -> Outlook {
        self.moment = super::Moment::default();
        let mut last = NONE;
        loop {
            if self.work > MOST_WORK {
                self.stop_runaway(last);
                return Outlook::IDLE;
            }
            if !M::GRAPH.timed {
                return Outlook::IDLE;
            }
            let (due, outlook) = self.look_ahead();
            if due == NONE {
                return outlook;
            }
            self.finish(due);
            last = due;
        }
    }

    /// The due command that is written earliest, if any, and what is to come.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn look_ahead(&mut self) -> (u16, Outlook) {
        if M::GRAPH.has(Kind::Phys.bit()) {
            // Any write may have aimed the flight again.
            let landing = self.body().flight_end();
            self.each_chain(|chain| {
                if chain.phase == Phase::Running && Self::info(chain.command).kind == Kind::Phys {
                    chain.end_at(landing);
                }
            });
        }
        let (now, mut first, mut outlook) = (self.now(), NONE, Outlook::IDLE);
        let mut waits = false;
        for slot in self.process.slots.as_mut() {
            for chain in &*slot.memory().chains {
                waits |= M::GRAPH.guarded && chain.phase == Phase::Waiting;
                outlook.due = outlook.due.min(chain.due);
                if chain.due <= now {
                    first = Self::written_first(first, chain.command);
                }
            }
        }
        if M::GRAPH.watches {
            self.world.site().staged().into_iter().for_each(|(scene, index)| scene.unwatch(index));
        }
        if waits {
            self.look_at_guards(&mut first, &mut outlook);
        }
        (first, outlook)
    }

    #[inline]
    fn written_first(first: u16, other: u16) -> u16 {
        if first != NONE && Self::info(first).order < Self::info(other).order { first } else { other }
    }

    fn look_at_guards(&mut self, first: &mut u16, outlook: &mut Outlook) {
        for depth in 0..self.levels() {
            for index in 0..self.level(depth).chains.len() {
                let Chain { command, phase: Phase::Waiting, .. } = self.level(depth).chains[index] else {
                    continue;
                };
                if Self::info(command).guard == GuardKind::Polled {
                    outlook.polling = true;
                } else if self.watch(command) {
                    (*first, outlook.due) = (Self::written_first(*first, command), self.now());
                }
            }
        }
    }

    /// Tries a guard, and has the objects that it depends on wake this one.
    fn watch(&mut self, command: u16) -> bool {
        self.watching = true;
        let holds = M::__holds(self, command);
        self.watching = false;
        holds
    }

    #[inline]
    fn finish(&mut self, command: u16) {
        let info = Self::info(command);
        let chain = *self.chain(command);
        if chain.phase == Phase::Running {
            self.anchor_hold(command);
            match Lane::of(info.kind).filter(|_| M::GRAPH.has(Kind::MOTION)) {
                Some(lane) => self.body().land(lane),
                None if M::GRAPH.has(Kind::Phys.bit()) => self.cut(chain),
                None => {}
            }
        }
        // A waiting chain is due only once `look_ahead` has seen its guard hold.
        if M::GRAPH.guarded
            && info.guard != GuardKind::None
            && chain.phase != Phase::Waiting
            && !M::__holds(self, command)
        {
            *self.chain(command) = Chain { due: NEVER, phase: Phase::Waiting, ..chain };
            return;
        }
        if M::GRAPH.guarded && chain.phase != Phase::Running {
            self.cut(chain);
        }
        *self.chain(command) = Chain { due: NEVER, phase: Phase::Finishing, ..chain };
        let flow = M::__fire(self, command);
        let next = if let Flow::Repeat(first) = flow {
            first
        } else if self.follow(flow) <= M::GRAPH.depth(info.state) {
            return;
        } else {
            match *self.chain(command) {
                Chain { phase: Phase::Jumping, command, .. } => command,
                Chain { phase: Phase::Finishing, .. } if info.breaks => NONE,
                Chain { phase: Phase::Finishing, .. } => info.next,
                // An animation's starts have run another `draw`.
                _ => return,
            }
        };
        if next == NONE {
            *self.chain(command) = Chain::IDLE;
        } else {
            self.begin(next);
        }
    }

    /// Ends a turn as a runaway if it has sent more than the stage can hold.
    #[inline]
    pub(crate) fn stop_if_refused(&mut self) -> Option<Outlook> {
        self.world.site().staged()?.0.queue.take_refusal().then_some(())?;
        self.stop_runaway(NONE);
        Some(Outlook::IDLE)
    }

    #[cold]
    fn stop_runaway(&mut self, last: u16) {
        if self.work != STOPPED {
            self.work = STOPPED;
            // Where other objects drove it, blame the state that it has ended in.
            let (first, end) = M::GRAPH.state(self.world.site().state()).commands;
            self.fault(if last == NONE && first < end { first } else { last }, FaultCause::Runaway);
        }
        for depth in 0..self.levels() {
            self.cut_level(depth);
        }
    }
}
