//! Checks what the game and the objects do to objects, and queues it.

use super::{Action, Delivery, ObjectIndex, PoolId, Scene, Troupe};
use crate::fault::Culprit;
use crate::graph::NONE;
use crate::value::{Name, Obj, Par};
use crate::{FaultCause, Graph, ObjectId};
use core::any::TypeId;

/// What a `set` or an `apply` sends, before it is resolved for each receiver.
#[derive(Clone, Copy)]
pub enum Message<'a> {
    State(Name<'a>),
    Param(Par, f32),
    /// What stores a copy of the event, and the machine that takes it.
    Event(&'a dyn Fn(&mut Troupe) -> Option<u32>, TypeId),
}

impl Scene {
    pub fn post(&mut self, delivery: Delivery) {
        if !self.queue.push(delivery) {
            self.discard(delivery);
        }
    }

    #[inline]
    pub fn next_delivery(&mut self) -> Option<Delivery> {
        let (delivery, begins_round) = self.queue.pop()?;
        if begins_round {
            self.cascade.begin_round();
        }
        Some(delivery)
    }

    /// Queues something for a live object; a stale id is ignored.
    pub fn post_to(&mut self, target: ObjectId, sender: Option<ObjectIndex>, action: Action) {
        if self.index(target).is_some() {
            self.post(Delivery { target, sender: sender.map(|sender| self.id(sender)), action });
        }
    }

    /// Gives back what a delivery holds, when it will not be made.
    pub fn discard(&mut self, delivery: Delivery) {
        match delivery.action {
            Action::PropState(name) => self.names.release(name),
            Action::Event { pool: troupe, event } => self.troupe_at_mut(troupe).pool.discard_event(event),
            _ => {}
        }
    }

    /// Sends to every object that `obj` means or, without it, to `hit`; to nobody if one cannot take it.
    pub fn tell(
        &mut self,
        sender: ObjectIndex,
        obj: Option<Obj<'_>>,
        hit: Option<ObjectId>,
        message: Message<'_>,
    ) -> Result<(), FaultCause> {
        if self.queue.has_refused() {
            return Ok(());
        }
        let mut targets = core::mem::take(&mut self.spare.receivers);
        targets.clear();
        match obj {
            Some(obj) => targets.extend(self.named(sender, obj)),
            None => targets.extend(hit.and_then(|hit| self.index(hit))),
        }
        let verdict = match obj {
            _ if !targets.is_empty() && !self.queue.admits(targets.len()) => {
                targets.clear();
                Ok(())
            }
            Some(obj) if targets.is_empty() && !obj.declared => Err(self.nobody(sender, obj)),
            _ => targets.iter().try_for_each(|&target| self.address(sender, target, message).map(drop)),
        };
        for &target in targets.iter().filter(|_| verdict.is_ok()) {
            let troupe = self.node(target).pool();
            let action = match (self.address(sender, target, message), message) {
                (Ok(Some(action)), _) => Some(action),
                (_, Message::State(name)) => Some(Action::PropState(self.retain_name(sender, name))),
                (_, Message::Event(store, _)) => {
                    store(self.troupe_at_mut(troupe)).map(|event| Action::Event { pool: troupe, event })
                }
                (_, Message::Param(..)) => None,
            };
            action.into_iter().for_each(|action| self.post_to(self.id(target), Some(sender), action));
        }
        self.spare.receivers = targets;
        verdict
    }

    /// Checks that `target` can take a message. Gives the delivery, unless that must first store something.
    fn address(
        &self,
        sender: ObjectIndex,
        target: ObjectIndex,
        message: Message<'_>,
    ) -> Result<Option<Action>, FaultCause> {
        match (message, self.troupe(target)) {
            (Message::State(_), None) => Ok(None),
            (Message::State(_), Some(troupe)) if troupe.graph.sealed => {
                Err(FaultCause::Sealed(troupe.graph.name))
            }
            (Message::State(name), Some(troupe)) => {
                match troupe.states.position(self.name_id(sender, name)) {
                    Some(state) => Ok(Some(self.forcing(target, Some(sender), state))),
                    None => Err(FaultCause::NoState(self.name_text(sender, name))),
                }
            }
            (Message::Param(par, value), _) => {
                Ok(Some(Action::Param(self.resolve(sender, target, par)?, value)))
            }
            (Message::Event(_, machine), Some(troupe)) if troupe.machine == machine => Ok(None),
            (Message::Event(..), _) => Err(FaultCause::WrongMachine(
                self.names.text(self.node(target).name()).unwrap_or_default().into(),
            )),
        }
    }

    /// What puts a machine in a state.
    pub fn forcing(&self, target: ObjectIndex, sender: Option<ObjectIndex>, state: u16) -> Action {
        let guest = sender.and_then(|sender| self.troupe(target)?.listed.position(self.node(sender).name()));
        Action::State { state, guest: guest.unwrap_or(NONE) }
    }

    pub fn post_signal(&mut self, target: ObjectId, sender: Option<ObjectIndex>, name: &str) {
        self.post_stored(target, sender, |troupe| troupe.pool.store_signal(name));
    }

    /// Queues the event that `store` puts in the pool of a live machine, if it does.
    pub fn post_stored(
        &mut self,
        target: ObjectId,
        sender: Option<ObjectIndex>,
        store: impl FnOnce(&mut Troupe) -> Option<u32>,
    ) {
        let troupe = self.index(target).map_or(PoolId::NONE, |index| self.node(index).pool());
        if let Some(event) = self.troupes.get_mut(troupe.get()).and_then(store) {
            self.post_to(target, sender, Action::Event { pool: troupe, event });
        }
    }

    pub fn post_param(
        &mut self,
        target: ObjectId,
        sender: Option<ObjectIndex>,
        name: &str,
        value: f32,
    ) -> Result<(), FaultCause> {
        if let Some(index) = self.index(target) {
            let par = Par::assignment(name, self.graph(index).map_or(&[], Graph::vars), value)?;
            self.post_to(target, sender, Action::Param(par, value));
        }
        Ok(())
    }

    /// Reports a call by the game, on one object or on the stage.
    pub fn report(&mut self, object: Option<ObjectId>, cause: FaultCause) {
        let graph = object.and_then(|object| self.graph(self.index(object)?));
        self.faults.report(Culprit { object, graph, ..Culprit::GAME }, self.now, cause);
    }
}
