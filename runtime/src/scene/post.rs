//! Checks what the game and the objects do to objects, and queues it.

use super::{Action, Delivery, ObjectIndex, PoolId, Scene};
use crate::fault::Culprit;
use crate::graph::StateId;
use crate::operand::{Name, Obj, Par, Parcel};
use crate::used;
use crate::{FaultCause, Graph, ObjectId};

/// What a `set` or an `apply` sends, before it is resolved for each receiver.
#[derive(Clone, Copy)]
pub enum Message<'a> {
    State(Name<'a>),
    Param(Par, f32),
    Event(Parcel),
}

impl Scene {
    #[inline]
    pub fn next_delivery(&mut self) -> Option<Delivery> {
        let (delivery, begins_round) = self.queue.pop()?;
        if begins_round {
            self.cascade.begin_round();
        }
        Some(delivery)
    }

    /// Queues something for a live object; a stale id is ignored.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn post_to(&mut self, target: ObjectId, sender: Option<ObjectIndex>, action: Action) {
        action.note_use();
        self.enqueue(target, sender, action);
    }

    /// For an action whose use has been noted.
    pub fn enqueue(&mut self, target: ObjectId, sender: Option<ObjectIndex>, action: Action) {
        let delivery = Delivery { target, sender: sender.map(|sender| self.id(sender)), action };
        if self.index(target).is_some() && !self.queue.push(delivery) {
            self.discard(delivery);
        }
    }

    /// Gives back what a delivery holds, when it will not be made.
    pub fn discard(&mut self, delivery: Delivery) {
        match delivery.action {
            Action::PropState(name) => self.names.release(name),
            Action::Event { pool, event } => self.pool_at_mut(pool).store.discard_event(event),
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
        let verdict =
            if self.queue.has_refused() { Ok(()) } else { self.tell_each(sender, obj, hit, message) };
        if let Message::Event(Some((pool, original))) = message {
            self.pool_at_mut(PoolId::new(pool)).store.discard_event(original);
        }
        verdict
    }

    fn tell_each(
        &mut self,
        sender: ObjectIndex,
        obj: Option<Obj<'_>>,
        hit: Option<ObjectId>,
        message: Message<'_>,
    ) -> Result<(), FaultCause> {
        let message = match (obj, message) {
            (Some(obj), Message::Param(par @ Par::Foreign(_), value)) => {
                Message::Param(self.meaning_in(sender, self.group(sender, obj), par), value)
            }
            _ => message,
        };
        used::WRITES.note();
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
            let pool = self.node(target).pool();
            let action = match (self.address(sender, target, message), message) {
                (Ok(Some(action)), _) => Some(action),
                (_, Message::State(name)) => Some(Action::PropState(self.retain_name(sender, name))),
                (_, Message::Event(Some((_, original)))) => self
                    .pool_at_mut(pool)
                    .store
                    .copy_event(original)
                    .map(|event| Action::Event { pool, event }),
                (_, Message::Param(..) | Message::Event(None)) => None,
            };
            action.into_iter().for_each(|action| self.enqueue(self.id(target), Some(sender), action));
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
        match (message, self.pool(target)) {
            (Message::State(_), None) => Ok(None),
            (Message::State(_), Some(pool)) if pool.graph.sealed => Err(FaultCause::Sealed(pool.graph.name)),
            (Message::State(name), Some(pool)) => match pool.states.position(self.name_id(sender, name)) {
                Some(state) => Ok(Some(self.forcing(target, Some(sender), StateId(state)))),
                None => Err(FaultCause::NoState(self.name_text(sender, name))),
            },
            (Message::Param(par, value), _) => {
                let par = self.resolve(sender, target, par)?;
                Ok(Some(Action::Param(par, par.checked("val", value.into())?)))
            }
            (Message::Event(Some((pool, _))), _) if self.node(target).pool().raw() == pool => Ok(None),
            (Message::Event(..), _) => Err(FaultCause::WrongMachine(
                self.names.text(self.node(target).name()).unwrap_or_default().into(),
            )),
        }
    }

    /// What puts a machine in a state.
    pub fn forcing(&self, target: ObjectIndex, sender: Option<ObjectIndex>, state: StateId) -> Action {
        let guest = sender.and_then(|sender| self.pool(target)?.listed.position(self.node(sender).name()));
        Action::State { state, guest }
    }

    pub fn post_signal(&mut self, target: ObjectId, sender: Option<ObjectIndex>, name: &str) {
        let pool = self.index(target).map_or(PoolId::NONE, |index| self.node(index).pool());
        if let Some(event) = self.pools.get_mut(pool.get()).and_then(|pool| pool.store.add_signal(name)) {
            self.post_to(target, sender, Action::Event { pool, event });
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
