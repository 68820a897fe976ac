//! Queues what the game and the objects do to objects.

use super::{Scene, Troupe};
use crate::fault::Culprit;
use crate::graph::NONE;
use crate::value::{Name, Obj, Par};
use crate::{FaultCause, Graph, Handle, Machine, ObjectId, Pointer};
use core::any::TypeId;

#[derive(Clone, Copy, Debug)]
pub struct Delivery {
    pub target: ObjectId,
    pub sender: Option<ObjectId>,
    pub what: What,
}

/// It was checked against its target when it was queued, so delivering it cannot fail.
#[derive(Clone, Copy, Debug)]
pub enum What {
    /// The first entry of an object that a machine spawned.
    Enter,
    /// `guest` is the sender's name among the target's listed names, or `NONE`.
    State {
        state: u16,
        guest: u16,
    },
    /// It holds a reference to the name.
    PropState(u32),
    Param(Par, f32),
    /// An event in that troupe's pool.
    Event {
        troupe: u16,
        event: u32,
    },
    Go {
        from: u16,
        to: u16,
    },
    Pause,
    Resume,
    Despawn,
}

/// One call by the game between ticks.
#[derive(Clone, Copy, Debug)]
pub enum Queued {
    Delivery(Delivery),
    Pointer(Pointer),
    /// It holds a reference to the name.
    Screen(u32),
}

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
        if !self.ticking {
            self.inbox.push_back(Queued::Delivery(delivery));
        } else if matches!(delivery.what, What::Enter) || self.admits(1) {
            self.queue.push_back(delivery);
        } else {
            self.discard(delivery);
        }
    }

    /// Queues something for a live object; a stale id is ignored.
    pub fn post_to(&mut self, target: ObjectId, sender: Option<u32>, what: What) {
        if self.index(target).is_some() {
            self.post(Delivery { target, sender: sender.map(|sender| self.id(sender)), what });
        }
    }

    /// Gives back what a delivery holds, when it will not be made.
    pub fn discard(&mut self, delivery: Delivery) {
        match delivery.what {
            What::PropState(name) => self.names.release(name),
            What::Event { troupe, event } => self.troupes[usize::from(troupe)].pool.discard_event(event),
            _ => {}
        }
    }

    /// Sends to every object that `obj` means or, without it, to `hit`; to nobody if one cannot take it.
    pub fn tell(
        &mut self,
        sender: u32,
        obj: Option<Obj<'_>>,
        hit: Option<ObjectId>,
        message: Message<'_>,
    ) -> Result<(), FaultCause> {
        if self.cascade.refused {
            return Ok(());
        }
        let mut targets = core::mem::take(&mut self.scratch);
        targets.clear();
        match obj {
            Some(obj) => targets.extend(self.named(sender, obj)),
            None => targets.extend(hit.and_then(|hit| self.index(hit))),
        }
        let verdict = match obj {
            _ if !targets.is_empty() && !self.admits(targets.len()) => {
                targets.clear();
                Ok(())
            }
            Some(obj) if targets.is_empty() && !obj.declared => Err(self.nobody(sender, obj)),
            _ => targets.iter().try_for_each(|&target| self.address(sender, target, message).map(drop)),
        };
        for &target in targets.iter().filter(|_| verdict.is_ok()) {
            let troupe = self.node(target).troupe;
            let what = match (self.address(sender, target, message), message) {
                (Ok(Some(what)), _) => Some(what),
                (_, Message::State(name)) => Some(What::PropState(self.retain_name(sender, name))),
                (_, Message::Event(store, _)) => {
                    store(&mut self.troupes[usize::from(troupe)]).map(|event| What::Event { troupe, event })
                }
                (_, Message::Param(..)) => None,
            };
            what.into_iter().for_each(|what| self.post_to(self.id(target), Some(sender), what));
        }
        self.scratch = targets;
        verdict
    }

    /// Checks that `target` can take a message. Gives the delivery, unless that must first store something.
    pub fn address(
        &self,
        sender: u32,
        target: u32,
        message: Message<'_>,
    ) -> Result<Option<What>, FaultCause> {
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
                Ok(Some(What::Param(self.resolve(sender, target, par)?, value)))
            }
            (Message::Event(_, machine), Some(troupe)) if troupe.machine == machine => Ok(None),
            (Message::Event(..), _) => Err(FaultCause::WrongMachine(
                self.names.text(self.node(target).name).unwrap_or_default().into(),
            )),
        }
    }

    fn forcing(&self, target: u32, sender: Option<u32>, state: u16) -> What {
        let guest = sender.and_then(|sender| self.troupe(target)?.listed.position(self.node(sender).name));
        What::State { state, guest: guest.unwrap_or(NONE) }
    }

    pub fn post_state<M: Machine>(&mut self, target: Handle<M>, sender: Option<u32>, state: M::State) {
        if let Some(index) = self.index_of::<M>(target) {
            self.post_to(target.id(), sender, self.forcing(index, sender, M::__index(state)));
        }
    }

    pub fn post_go<M: Machine>(&mut self, target: Handle<M>, sender: Option<u32>, (from, to): (u16, u16)) {
        if self.index_of::<M>(target).is_some() {
            self.post_to(target.id(), sender, What::Go { from, to });
        }
    }

    pub fn post_event<M: Machine>(&mut self, target: Handle<M>, sender: Option<u32>, event: M::Event) {
        self.post_stored(target.id(), sender, |troupe| {
            Some(troupe.pool_mut::<M>()?.events.insert(Some(event)))
        });
    }

    pub fn post_signal(&mut self, target: ObjectId, sender: Option<u32>, name: &str) {
        self.post_stored(target, sender, |troupe| troupe.pool.store_signal(name));
    }

    fn post_stored(
        &mut self,
        target: ObjectId,
        sender: Option<u32>,
        store: impl FnOnce(&mut Troupe) -> Option<u32>,
    ) {
        let troupe = self.index(target).map_or(NONE, |index| self.node(index).troupe);
        if let Some(event) = self.troupes.get_mut(usize::from(troupe)).and_then(store) {
            self.post_to(target, sender, What::Event { troupe, event });
        }
    }

    pub fn post_param(
        &mut self,
        target: ObjectId,
        sender: Option<u32>,
        name: &str,
        value: f32,
    ) -> Result<(), FaultCause> {
        if let Some(index) = self.index(target) {
            let par = Par::assignment(name, self.graph(index).map_or(&[], Graph::vars), value)?;
            self.post_to(target, sender, What::Param(par, value));
        }
        Ok(())
    }

    /// Reports a call by the game, on one object or on the stage.
    pub fn report(&mut self, object: Option<ObjectId>, cause: FaultCause) {
        let graph = object.and_then(|object| self.graph(self.index(object)?));
        self.faults.report(Culprit { object, graph, ..Culprit::GAME }, self.now, cause);
    }
}
