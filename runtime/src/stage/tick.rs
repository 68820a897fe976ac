//! The four steps of a tick, and how an instant settles.

use super::Stage;
use super::runner::Job;
use crate::scene::{Delivery, Node, Queued, What};
use crate::site::Site;
use crate::time::{Time, tick_end};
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
        let end = tick_end(self.scene.now, self.pace.scale(dt)).unwrap_or_else(|| {
            self.scene.report(None, FaultCause::ClockFull);
            self.scene.now
        });
        self.scene.ticking = true;
        self.scene.names.ask_for_pictures(host);
        self.enter_new_objects(host);
        self.handle_calls(host);
        self.run_until(host, end);
        if self.scene.begin_sampling() {
            while let Some(index) = self.scene.next_to_sample() {
                self.run(host, index, Job::Sample);
                self.settle(host);
            }
            self.scene.collisions.grids.forget();
        }
        self.scene.ticking = false;
        self.scene.faults.take()
    }

    fn enter_new_objects(&mut self, host: &mut H) {
        let is_bulk = self.scene.is_being_filled();
        let mut fresh = core::mem::take(&mut self.scene.fresh);
        for index in fresh.drain(..) {
            if self.scene.is_paused(index) {
                let entry = Delivery { target: self.scene.id(index), sender: None, what: What::Enter };
                self.deliver(host, entry);
            } else {
                self.run(host, index, Job::Enter);
            }
        }
        self.scene.fresh = fresh;
        if is_bulk {
            self.scene.trim();
        }
        self.settle(host);
    }

    fn handle_calls(&mut self, host: &mut H) {
        while let Some(call) = self.scene.inbox.pop_front() {
            match call {
                Queued::Delivery(delivery) => self.deliver(host, delivery),
                Queued::Pointer(input) => self.handle_pointer(host, input),
                Queued::Screen(screen) => self.scene.screens.show(screen, &mut self.scene.names),
            }
            self.settle(host);
        }
    }

    /// Runs all that this instant still holds.
    #[inline]
    pub(super) fn settle(&mut self, host: &mut H) {
        self.run_until(host, self.scene.now);
    }

    /// Settles each instant up to `end`: deliveries first, then due objects in spawn order.
    fn run_until(&mut self, host: &mut H, end: Time) {
        loop {
            // For objects that the last turn spawned.
            self.scene.names.ask_for_new_pictures(host);
            if let Some(delivery) = self.scene.next_delivery() {
                self.deliver(host, delivery);
                continue;
            }
            let next = self.scene.next_turn(end);
            if next.is_none_or(|(due, _)| due != self.scene.now) {
                self.scene.end_instant();
            }
            let before = core::mem::replace(&mut self.scene.now, next.map_or(end, |(due, _)| due));
            if self.scene.pointer.press.is_some() && self.scene.now != before {
                self.keep_hold(host);
            }
            let Some((_, index)) = next else { return };
            self.scene.begin_due_turn(index);
            self.run(host, index, Job::Settle);
        }
    }

    #[inline(never)]
    fn deliver(&mut self, host: &mut H, delivery: Delivery) {
        let Delivery { target, sender, what } = delivery;
        let Some(index) = self.scene.index(target) else { return self.scene.discard(delivery) };
        self.scene.begin_caused_turn(index);
        let job = match what {
            What::Pause => return self.pause_family(host, index),
            What::Resume => return self.resume_family(index),
            What::Despawn => return self.despawn_family(host, index),
            _ if self.scene.is_paused(index) => return self.scene.set_aside(index, delivery),
            _ if self.scene.node(index).is_stopped() => return self.scene.discard(delivery),
            What::PropState(state) => return self.scene.set_prop_state(index, state),
            What::Enter => {
                self.run(host, index, Job::Enter);
                Job::Settle
            }
            What::Param(par, value) => {
                Site::Staged(&mut self.scene, index).write(par, value);
                Job::Settle
            }
            What::State { state, guest } => Job::Force { state, sender, guest },
            What::Event { event, .. } => Job::Event { event, sender },
            What::Go { from, to } => Job::Go { from, to },
        };
        self.run(host, index, job);
    }

    /// Visits an object and its descendants in spawn order or, with `backwards`, children first.
    fn each_in_family(&mut self, root: u32, backwards: bool, mut visit: impl FnMut(&mut Self, u32)) {
        let mut family = core::mem::take(&mut self.scene.family);
        self.scene.collect_family(root, &mut family);
        if backwards {
            family.reverse();
        }
        family.iter().for_each(|&index| visit(self, index));
        self.scene.family = family;
    }

    fn pause_family(&mut self, host: &mut H, root: u32) {
        // A paused object ignores the pointer, so it would never hear of the release.
        let pressed = self.scene.pointer.press.and_then(|press| self.scene.index(press.object));
        if pressed.is_some_and(|pressed| self.scene.lineage(pressed).any(|index| index == root)) {
            self.cancel_press(host);
        }
        self.each_in_family(root, false, |stage, index| stage.scene.pause(index));
    }

    fn resume_family(&mut self, root: u32) {
        // What waited is older than what is in the queue, so it goes in front, in spawn order.
        self.each_in_family(root, true, |Self { scene, .. }, index| {
            if !scene.is_paused(index) {
                return;
            }
            scene.unpause(index);
            if scene.node(index).is(Node::ENTERED) {
                // Its turn gives it its deadline and its place among the sampled again.
                scene.rouse(index);
            }
            scene.take_back(index);
        });
    }

    fn despawn_family(&mut self, host: &mut H, root: u32) {
        // All leave their states before any is removed, so that an `exit` can still name the others.
        self.each_in_family(root, false, |stage, index| {
            if stage.scene.is_paused(index) {
                stage.scene.unpause(index);
            }
            stage.run(host, index, Job::Leave);
        });
        self.each_in_family(root, true, |stage, index| {
            if let (true, Some(audio)) = (stage.scene.silence(index), host.audio()) {
                audio.stop_sounds(stage.scene.id(index));
            }
            stage.scene.remove(index);
        });
    }
}
