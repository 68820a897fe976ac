//! Lets a tool watch the ticks of a stage and decide its rolls. A stage has no witness unless it is explored.

use super::{ObjectIndex, Scene};
use crate::graph::{CommandId, StateId};
use crate::time::to_duration;
use crate::{Graph, ObjectId};
use alloc::boxed::Box;
use core::{any::Any, fmt::Debug, time::Duration};

#[derive(Clone, Copy, Debug)]
pub enum Sighting<'a> {
    /// `is_prompted` says that a command has fired for another reason than that its time was up.
    Turn {
        object: ObjectId,
        is_prompted: bool,
    },
    Delivery {
        object: ObjectId,
        is_for_family: bool,
    },
    Entry {
        object: ObjectId,
        name: Option<&'a str>,
        graph: &'static Graph,
        from: Option<StateId>,
        to: StateId,
    },
}

/// What the user's Rust can ask that two equal situations may answer differently.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    Clock,
    Dt,
    Pointer,
    Random,
}

/// A `p` that may go either way, or a `wait` with `dt`.
#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub object: ObjectId,
    pub graph: &'static Graph,
    pub command: CommandId,
    pub is_for_length: bool,
}

pub trait Witness: Any + Debug + Send + Sync {
    fn see(&mut self, at: Duration, sighting: Sighting<'_>);

    fn hear(&self, question: Question);

    /// Whether the `p` succeeds, or the `wait` is at its shortest. `None` leaves it to the object's stream.
    fn steer(&mut self, roll: Roll) -> Option<bool>;
}

/// A witness is no part of the stage, so a clone has none.
#[derive(Debug, Default)]
pub struct Seat(pub Option<Box<dyn Witness>>);

impl Clone for Seat {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Seat {
    #[inline]
    pub fn is_taken(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub fn hear(&self, question: Question) {
        self.0.iter().for_each(|witness| witness.hear(question));
    }

    #[inline]
    pub fn steer(&mut self, roll: Roll) -> Option<bool> {
        self.0.as_mut()?.steer(roll)
    }
}

impl Scene {
    #[cold]
    pub fn show(&mut self, sighting: Sighting<'_>) {
        self.witness.0.iter_mut().for_each(|witness| witness.see(to_duration(self.now), sighting));
    }

    #[cold]
    pub(super) fn show_entry(&mut self, index: ObjectIndex, to: StateId) {
        let (object, node) = (self.id(index), *self.node(index));
        if let (Some(graph), Some(witness)) = (self.graph(index), &mut self.witness.0) {
            let (name, from) = (self.names.text(node.name()), node.entered_state());
            witness.see(to_duration(self.now), Sighting::Entry { object, name, graph, from, to });
        }
    }
}
