//! The four steps of a tick, and how an instant settles.

use super::Stage;
use super::handover::next_turn;
use super::runner::Job;
use crate::pace::Period;
use crate::scene::{Action, Delivery, Queued, Sighting};
use crate::time::{Time, tick_end};
use crate::turn::{Object, OnStage};
use crate::used;
use crate::{FaultCause, Faults, Host};
use core::time::Duration;

impl<H: Host> Stage<H> {
    /// Advances the clock by `dt` times the speed.
    ///
    /// New objects enter their first state, queued calls are handled, each command ends at its own exact
    /// moment, and then what needs sampling is sampled. Objects that only wait cost nothing.
    ///
    /// # Errors
    /// The faults since the last tick. The tick still completed.
    pub fn tick(&mut self, dt: Duration, host: &mut H) -> Result<(), Faults> {
        let end = tick_end(self.scene.now(), self.pace.scale(dt)).unwrap_or_else(|| {
            self.scene.report(None, FaultCause::ClockFull);
            self.scene.now()
        });
        self.scene.queue.set_ticking(true);
        self.scene.names.ask_for_pictures(host);
        self.enter_new_objects(host);
        self.handle_calls(host);
        if let Some(period) = self.pace.sampling {
            self.run_in_periods(host, period, end);
        } else {
            self.run_until(host, end, false);
            self.sample(host);
        }
        self.scene.queue.set_ticking(false);
        self.scene.end_polls();
        self.scene.prepare_drawing();
        self.scene.faults.take()
    }

    #[inline(never)]
    fn run_in_periods(&mut self, host: &mut H, period: Period, end: Time) {
        let mut done = self.scene.now();
        loop {
            self.run_until(host, end, true);
            let next = period.next(done, self.scene.now());
            self.run_until(host, next.min(end), false);
            if next > end {
                return;
            }
            self.sample(host);
            done = next;
        }
    }

    fn sample(&mut self, host: &mut H) {
        if !host.__is_gone() && self.scene.schedule.begin_sampling(&self.scene.tree) {
            while let Some(index) = self.scene.schedule.next_to_sample(&mut self.scene.tree) {
                self.run(host, index, Job::Sample);
                self.settle(host);
            }
            self.scene.space.end_sampling();
        }
    }

    fn enter_new_objects(&mut self, host: &mut H) {
        let is_bulk = self.scene.is_being_filled();
        for number in 0.. {
            let Some(index) = self.scene.schedule.new_object(number) else { break };
            if self.scene.is_paused(index) {
                let entry = Delivery { target: self.scene.id(index), sender: None, action: Action::Enter };
                self.deliver(host, entry);
            } else {
                self.run(host, index, Job::Enter);
            }
        }
        self.scene.forget_new(is_bulk);
        self.settle(host);
    }

    fn handle_calls(&mut self, host: &mut H) {
        while let Some(call) = self.scene.queue.pop_call() {
            match call {
                Queued::Delivery(delivery) => self.deliver(host, delivery),
                Queued::Pointer(..) if !used::POINTER.is_noted() => {}
                Queued::Pointer(who, input) => self.handle_pointer(host, who, input),
                Queued::Screen(screen) => self.scene.screens.show(screen, &mut self.scene.names),
            }
            self.settle(host);
        }
    }

    /// Runs all that this instant still holds.
    #[inline]
    pub(super) fn settle(&mut self, host: &mut H) {
        self.run_until(host, self.scene.now(), false);
    }

    /// Settles each instant up to `end`: deliveries first, then due objects in spawn order. With
    /// `while_unsampled`, it breaks off as soon as an object asks to be sampled.
    fn run_until(&mut self, host: &mut H, end: Time, while_unsampled: bool) {
        while !(host.__is_gone() || while_unsampled && self.scene.schedule.has_sampled()) {
            // For objects that the last turn spawned.
            self.scene.names.ask_for_new_pictures(host);
            if let Some(delivery) = self.scene.next_delivery() {
                self.deliver(host, delivery);
                continue;
            }
            self.scene.relay_wakings();
            let before = self.scene.now();
            let (next, is_contact) = if self.scene.world.is_some() && used::CONTACTS.is_noted() {
                self.next_turn_or_contact(end)
            } else {
                (next_turn(&mut self.scene, &self.runners, end), false)
            };
            if next.is_none_or(|(due, _)| due != before) {
                self.scene.end_instant();
            }
            self.scene.advance_to(next.map_or(end, |(due, _)| due));
            if used::POINTER.is_noted()
                && self.scene.pointer.presses().next().is_some()
                && self.scene.now() != before
            {
                self.keep_holds(host);
            }
            let Some((_, index)) = next else { return };
            self.scene.cascade.begin_due_turn(&mut self.scene.tree, index);
            if is_contact {
                self.meet(host, index);
            } else {
                self.run_inline(host, index, Job::Settle);
            }
        }
    }

    #[inline(never)]
    fn deliver(&mut self, host: &mut H, delivery: Delivery) {
        let Delivery { target, sender, action } = delivery;
        let Some(index) = self.scene.index(target) else { return self.scene.discard(delivery) };
        if self.scene.witness.is_taken() {
            let is_for_family = action.is_for_family();
            self.scene.show(Sighting::Delivery { object: target, is_for_family });
        }
        self.scene.cascade.begin_caused_turn(&mut self.scene.tree, index);
        let job = match action {
            Action::Pause if used::PAUSE.is_noted() => return self.pause_family(host, index),
            Action::Resume if used::PAUSE.is_noted() => return self.resume_family(index),
            Action::PauseWithParent if used::PAUSE.is_noted() => return self.pause_with_parent(host, index),
            Action::Despawn if used::DESPAWN.is_noted() => return self.despawn_family(host, index),
            Action::EndPress if used::POINTER.is_noted() => return self.cancel_presses_within(host, index),
            Action::Pause | Action::Resume | Action::PauseWithParent | Action::Despawn | Action::EndPress => {
                return;
            }
            _ if used::PAUSE.is_noted() && self.scene.is_paused(index) => {
                return self.scene.queue.hold(index, delivery);
            }
            _ if self.scene.node(index).is_stopped() => return self.scene.discard(delivery),
            Action::PropState(state) => return self.scene.set_prop_state(index, state),
            Action::Enter => {
                self.run(host, index, Job::Enter);
                Job::Settle
            }
            Action::Param(par, value) if used::WRITES.is_noted() => {
                OnStage { scene: &mut self.scene, index }.write(par, value);
                Job::Settle
            }
            Action::Attach(parent) if used::ATTACH.is_noted() => {
                self.change_parent(index, Some(parent));
                Job::Settle
            }
            Action::Detach if used::ATTACH.is_noted() => {
                self.change_parent(index, None);
                Job::Settle
            }
            Action::Param(..) | Action::Attach(_) | Action::Detach => return,
            #[cfg(feature = "serde")]
            Action::Retune(retune) => {
                self.run(host, index, Job::Retune(retune));
                Job::Settle
            }
            Action::State { state, guest } => Job::Force { state, sender, guest },
            Action::Event { event, .. } => Job::Event { event, sender },
            Action::Go { from, to } => Job::Go { from, to },
        };
        self.run(host, index, job);
    }
}
