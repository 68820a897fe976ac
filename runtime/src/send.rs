//! Queues what is sent through a typed handle, for `Stage` and `Cx` alike.

use crate::scene::{Action, ObjectIndex, Scene};
use crate::{Handle, Machine};

impl Scene {
    pub fn post_state<M: Machine>(
        &mut self,
        target: Handle<M>,
        sender: Option<ObjectIndex>,
        state: M::State,
    ) {
        if let Some(index) = self.index_of::<M>(target) {
            self.post_to(target.id(), sender, self.forcing(index, sender, M::__index(state)));
        }
    }

    pub fn post_go<M: Machine>(
        &mut self,
        target: Handle<M>,
        sender: Option<ObjectIndex>,
        (from, to): (u16, u16),
    ) {
        if self.index_of::<M>(target).is_some() {
            self.post_to(target.id(), sender, Action::Go { from, to });
        }
    }

    pub fn post_event<M: Machine>(
        &mut self,
        target: Handle<M>,
        sender: Option<ObjectIndex>,
        event: M::Event,
    ) {
        self.post_stored(target.id(), sender, |troupe| {
            Some(troupe.pool_mut::<M>()?.events.insert(Some(event)))
        });
    }
}
