//! Gives an actor its turns.

use super::Actor;
use crate::caption::Caption;
use crate::fault::Faults;
use crate::host::{Host, Picture};
use crate::id::ObjectId;
use crate::pace::Period;
use crate::registers::Storage;
use crate::time::{NEVER, Time};
use crate::turn::{ActorCore, InActor, Opening, OwnRust, STOPPED, Turn};
use crate::turn::{Machine, RunsOn};
use crate::words::Kind;
use alloc::collections::VecDeque;
use core::any::Any;

impl<M: Machine> Actor<M> {
    #[inline]
    pub(super) fn ask_for_picture(&mut self, host: &impl Host) {
        if let Some(res) = &self.core.res
            && (self.core.picture.is_none() || self.core.picture_is_recalled)
            && !Caption::is_packed_in(res)
            && let Some(picture) = Picture::ask(host, res)
        {
            if self.core.senses.is_some() && self.core.picture.is_none_or(|old| old.size != picture.size) {
                self.core.stir();
                self.core.due = self.core.now;
            }
            (self.core.picture, self.core.picture_is_recalled) = (Some(picture), false);
        }
    }

    pub(crate) fn input<H: Host, T>(
        &mut self,
        host: &mut H,
        job: impl FnOnce(&mut Turn<'_>) -> T,
    ) -> Result<T, Faults>
    where
        M: RunsOn<H>,
    {
        self.catch_up(host);
        let outcome = self.lend(host, None, job);
        self.core.faults.take().map(|()| outcome)
    }

    #[inline(never)]
    pub(super) fn run_in_periods<H: Host>(&mut self, host: &mut H, period: Period, end: Time)
    where
        M: RunsOn<H>,
    {
        let mut done = self.core.driver_time();
        while !host.__is_gone() {
            let next = if self.is_sampled() { period.next(done, self.core.driver_time()) } else { NEVER };
            let is_sample = !self.core.advance_towards(next.min(end));
            if is_sample {
                if next > end {
                    return;
                }
                done = next;
            }
            self.lend(host, None, |turn| is_sample.then(|| turn.sample_alone()));
        }
    }

    /// Makes the first entry, or runs what a `set_param` has made due.
    #[inline]
    pub(super) fn catch_up<H: Host>(&mut self, host: &mut H)
    where
        M: RunsOn<H>,
    {
        if self.core.state.is_none() || (self.uses().is_ever_due() && self.core.due <= self.core.now) {
            self.start_or_settle(host);
        }
        #[cfg(feature = "serde")]
        if self.uses().has(Kind::PROCESSES | Kind::CONTACTS | Kind::Init.bit() | Kind::Draw.bit())
            && !self.core.retunes.is_empty()
        {
            self.start_or_settle(host);
        }
    }

    #[cold]
    fn start_or_settle<H: Host>(&mut self, host: &mut H)
    where
        M: RunsOn<H>,
    {
        self.ask_for_picture(host);
        let first = self.core.state.is_none().then_some(self.core.start);
        #[cfg(feature = "serde")]
        let retunes = core::mem::take(&mut self.core.retunes);
        self.lend(host, None, |turn| {
            first.into_iter().for_each(|state| turn.start_in(state));
            #[cfg(feature = "serde")]
            retunes.iter().for_each(|&retune| turn.retune(retune));
        });
        if first.is_some() && self.mail().is_some() {
            self.lend(host, None, |_| ());
        }
    }

    /// Gives it a turn, which does `job` and then all that is due, and one more for each event that it sends itself.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn lend<H: Host, T>(
        &mut self,
        host: &mut H,
        event: Option<&M::Event>,
        job: impl FnOnce(&mut Turn<'_>) -> T,
    ) -> T
    where
        M: RunsOn<H>,
    {
        let (outcome, work) = self.turn(host, event, 0, job);
        if self.mail().is_some_and(|mail| !mail.is_empty()) {
            self.deliver_mail(host, work);
        }
        outcome
    }

    #[inline]
    fn mail(&mut self) -> Option<&mut VecDeque<M::Event>> {
        self.registers.with_mail().2?.downcast_mut()
    }

    /// All of it counts as the object's own work, so events that cause one another end as a runaway.
    fn deliver_mail<H: Host>(&mut self, host: &mut H, mut work: u32)
    where
        M: RunsOn<H>,
    {
        while let Some(event) = self.mail().and_then(VecDeque::pop_front) {
            if work != STOPPED {
                let input = M::__input(&event);
                work =
                    self.turn(host, Some(&event), work, |turn| turn.receive(input, Some(ObjectId::ACTOR))).1;
            }
        }
    }

    /// Returns what `job` gives, and the work done so far.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn<H: Host, T>(
        &mut self,
        host: &mut H,
        event: Option<&M::Event>,
        work: u32,
        job: impl FnOnce(&mut Turn<'_>) -> T,
    ) -> (T, u32)
    where
        M: RunsOn<H>,
    {
        let (graph, uses, code) = (self.graph(), self.uses(), M::__CODE);
        #[cfg(feature = "live")]
        let program = self.core.program.clone();
        #[cfg(feature = "live")]
        let code = if program.is_some() { crate::turn::interpret } else { code };
        let (registers, vars, mail) = self.registers.with_mail();
        let ActorCore { now, state, .. } = self.core;
        let at = self.core.driver_time();
        let opening = Opening { graph, uses, code, registers, now, at, state, work };
        let mail = mail.and_then(<dyn Any>::downcast_mut);
        // As on a stage, what the first entry sends is delivered before anything that it has made due.
        let is_deferred = state.is_none() && mail.is_some();
        let (mut object, mut game) =
            (InActor { core: &mut self.core, vars }, OwnRust { data: &mut self.data, host, event, mail });
        let mut turn = Turn::new(opening, &mut object, &mut game);
        #[cfg(feature = "live")]
        (turn.program = program.as_deref());
        let outcome = job(&mut turn);
        let mut outlook = if is_deferred { turn.look_ahead().1 } else { turn.settle() };
        if uses.has(Kind::CONTACTS) {
            outlook =
                if is_deferred { crate::turn::Outlook { due: now, ..outlook } } else { turn.meet_alone() };
        }
        let work = turn.work;
        if uses.is_ever_due() {
            (self.core.due, self.core.polling) = (outlook.due, outlook.polling);
        }
        (outcome, work)
    }
}
