//! Where the event of a `set` waits, between the Rust that makes it and its delivery.

use super::object::Home;
use super::{Answer, Cx, Machine};
use alloc::collections::VecDeque;

impl<H> Cx<'_, H> {
    #[doc(hidden)]
    pub fn __parcel<M: Machine>(&mut self, event: M::Event) -> Answer {
        Answer::Event(if let Home::Stage(own) = &mut self.home { own.scene.parcel::<M>(event) } else { None })
    }

    /// For the object itself. An actor has no other receiver, so there the event is queued at once.
    #[doc(hidden)]
    pub fn __own_parcel<M: Machine>(&mut self, event: M::Event) -> Answer {
        let Some(mail) = self.mail.as_mut().and_then(|mail| mail.downcast_mut::<VecDeque<M::Event>>()) else {
            return self.__parcel::<M>(event);
        };
        mail.push_back(event);
        Answer::Nothing
    }
}
