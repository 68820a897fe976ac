//! A [`StateMachine`] is saved as its actor.

use kareta::Actor;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};

use super::{FitsEntity, StateMachine};

/// Fails if an event waits for the next tick, since the save could not hold it.
impl<M: FitsEntity + Serialize> Serialize for StateMachine<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.running.calls.is_empty() {
            return Err(Error::custom(format_args!(
                "a `{}` has been sent something that waits for its next tick; save right after `KaretaSystems`",
                M::GRAPH.name()
            )));
        }
        self.actor().serialize(serializer)
    }
}

impl<'de, M: FitsEntity + Deserialize<'de>> Deserialize<'de> for StateMachine<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut machine = Self::from(Actor::deserialize(deserializer)?);
        machine.running.is_new = false;
        Ok(machine)
    }
}
