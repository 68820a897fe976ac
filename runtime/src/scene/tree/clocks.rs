//! The clocks of the machines that a `rate` has reached. Props have nothing that takes time, and need none.
//!
//! A body and its registers hold only times of the object's own clock, so a change of rate rewrites none of them.

use super::Tree;
use crate::scene::index::ObjectIndex;
use crate::slab::prefetch;
use crate::time::{Clock, NEVER, Time};

#[derive(Clone, Copy, Debug)]
pub struct OwnClock {
    /// While the object is paused, only its `reading` and its rate mean anything.
    clock: Clock,
    /// The object's next deadline, in its own time. A fast clock can leap over that within one nanosecond of the
    /// stage's, so it is read as no more than this. That is how what follows a command starts from its very end.
    limit: Time,
}

impl Tree {
    /// Whether any object has had a clock of its own.
    #[inline]
    pub fn has_clocks(&self) -> bool {
        !self.clocks.is_empty()
    }

    #[inline]
    pub fn has_rates(&self) -> bool {
        self.has_rates
    }

    /// Begins to bring an object's clock into the cache. It may end in the next line.
    #[inline]
    pub fn prefetch_clock(&self, index: ObjectIndex) {
        if self.has_clocks() {
            prefetch(&self.clocks, index.get());
            prefetch(&self.clocks, index.get() + 1);
        }
    }

    /// `None` for an object on the stage's clock.
    #[inline]
    pub fn clock(&self, index: ObjectIndex) -> Option<Clock> {
        self.clocks.get(index.get())?.map(|own| own.clock)
    }

    #[inline]
    fn clock_mut(&mut self, index: ObjectIndex) -> Option<&mut OwnClock> {
        self.clocks.get_mut(index.get())?.as_mut()
    }

    /// What the clock of an object that is not paused reads at the stage's time `now`.
    #[inline]
    pub fn own_time(&self, index: ObjectIndex, now: Time) -> Time {
        match self.clocks.get(index.get()) {
            Some(Some(own)) => own.clock.at(now).min(own.limit),
            _ => now,
        }
    }

    /// Notes an object's next deadline, and returns the stage's time for it, which is not before `now`.
    #[inline]
    pub fn note_deadline(&mut self, index: ObjectIndex, due: Time, now: Time) -> Time {
        let Some(own) = self.clock_mut(index) else { return due };
        own.limit = due;
        own.clock.reaches(due, now)
    }

    /// The product of an object's rate and its ancestors', with no upper limit; 1 for the stage.
    pub fn rate_through(&self, index: ObjectIndex) -> f64 {
        index.some().map_or(1.0, |index| self.rate_under(self.rate_through(self.node(index).parent()), index))
    }

    /// Kept finite, so that a factor of 0 always gives 0.
    fn rate_under(&self, outer: f64, index: ObjectIndex) -> f64 {
        (outer * f64::from(self.details(index).rate)).min(f64::MAX)
    }

    /// Brings the clocks of a family to their rates, and calls `changed` for each machine whose deadline is now wrong.
    pub(in crate::scene) fn update_clocks(
        &mut self,
        root: ObjectIndex,
        now: Time,
        changed: &mut impl FnMut(ObjectIndex),
    ) {
        self.update_under(self.rate_through(self.node(root).parent()), root, now, changed);
    }

    fn update_under(
        &mut self,
        outer: f64,
        index: ObjectIndex,
        now: Time,
        changed: &mut impl FnMut(ObjectIndex),
    ) {
        let rate = self.rate_under(outer, index);
        if !self.node(index).pool().is_none() && self.set_rate(index, now, rate) {
            changed(index);
        }
        let mut child = self.node(index).first_child;
        while !child.is_none() {
            self.update_under(rate, child, now, changed);
            child = self.node(child).next_sibling;
        }
    }

    /// Returns whether that changed it.
    fn set_rate(&mut self, index: ObjectIndex, now: Time, rate: f64) -> bool {
        let old = self.clock(index);
        let last_read = match old {
            _ if !self.is_paused(index) => now,
            Some(clock) => clock.since,
            None => self.details(index).paused_at,
        };
        let new = old.unwrap_or(Clock::DRIVER).changed(last_read, rate);
        new.map(|clock| self.set_clock(index, clock)).is_some()
    }

    pub fn set_clock(&mut self, index: ObjectIndex, clock: Clock) {
        if self.clocks.len() <= index.get() {
            self.clocks.resize(index.get() + 1, None);
        }
        self.clocks[index.get()].get_or_insert(OwnClock { clock, limit: NEVER }).clock = clock;
    }

    /// Notes the reading at which a pause begins.
    pub(super) fn hold_clock(&mut self, index: ObjectIndex, now: Time) {
        if let Some(OwnClock { clock, .. }) = self.clock_mut(index) {
            (clock.reading, clock.since) = (clock.at(now), now);
        }
    }

    /// Lets a paused object's own clock go on from its reading. Returns `false` if it has none.
    pub(in crate::scene) fn release_clock(&mut self, index: ObjectIndex, now: Time) -> bool {
        let paused_at = self.details(index).paused_at;
        self.clock_mut(index).map(|own| (own.clock.since, own.limit) = (now, paused_at)).is_some()
    }

    pub(super) fn forget_clock(&mut self, index: ObjectIndex) {
        if let Some(clock) = self.clocks.get_mut(index.get()) {
            *clock = None;
        }
    }
}
