//! Events that are sent by name with data, and what an object that waits for an answer needs to know.

use super::{Action, Group, ObjectIndex, Scene};
use crate::payload::Datum;
use crate::{FaultCause, ObjectId, used};
use alloc::vec::Vec;

impl Scene {
    /// Sends an event to each of the objects that has one of this name; to nobody if the data does not fit one.
    pub fn post_signals(
        &mut self,
        targets: &[ObjectId],
        sender: Option<ObjectIndex>,
        name: &str,
        data: &[Datum],
    ) -> Result<(), FaultCause> {
        used::PAYLOADS.note();
        let mut events = Vec::new();
        for &target in targets {
            let has_event =
                |index: &ObjectIndex| self.graph(*index).is_some_and(|it| it.events.contains(&name));
            let Some(index) = self.index(target).filter(has_event) else { continue };
            let pool = self.node(index).pool();
            let store = &mut self.pool_at_mut(pool).store;
            let event =
                if data.is_empty() { store.add_signal(name) } else { store.add_signal_with(name, data) };
            let Some(event) = event else {
                events
                    .into_iter()
                    .for_each(|(_, pool, event)| self.pool_at_mut(pool).store.discard_event(event));
                return Err(FaultCause::WrongPayload(name.into()));
            };
            events.push((target, pool, event));
        }
        for (target, pool, event) in events {
            self.post_to(target, sender, Action::Event { pool, event });
        }
        Ok(())
    }

    /// Whether something that an object has sent still waits for a paused member of a group.
    pub fn is_held_for(&self, sender: ObjectIndex, group: Group) -> bool {
        let sender = Some(self.id(sender));
        let waits = |member| self.queue.held(member).iter().any(|delivery| delivery.sender == sender);
        self.queue.holds_any() && self.members_of(group).any(waits)
    }

    /// Wakes those who may be waiting for an object to get what was held for it.
    pub fn wake_senders(&mut self, index: ObjectIndex) {
        for number in 0..self.queue.held(index).len() {
            let sender = self.queue.held(index)[number].sender.and_then(|sender| self.index(sender));
            if let Some(sender) = sender.filter(|&sender| !self.node(sender).watches.is_none()) {
                self.wake_watcher(sender, self.cascade.cause());
            }
        }
    }
}
