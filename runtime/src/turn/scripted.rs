//! Objects whose machine came from text, and so has no types of its own.

use super::{Answer, Interpreted, Runners, interpret};
use crate::graph::Graph;
use crate::scene::{Input, ObjectIndex, PoolId, PoolSlot, Scene, Store};
use crate::slab::Slab;
use crate::words::Kind;
use alloc::{boxed::Box, sync::Arc};
use core::any::{Any, TypeId};
use core::fmt::Debug;

/// Stands for the machine of a [`Spawn`](super::Spawn) that runs a script.
#[derive(Debug)]
pub enum Scripted {}

/// The events on their way to one script's objects, each as an index into the graph's.
#[derive(Debug)]
struct Signals {
    graph: &'static Graph,
    events: Slab<u16>,
}

clone_reusing_memory!(Signals { graph, events });

impl Store for Signals {
    fn boxed_clone(&self) -> Box<dyn Store> {
        Box::new(self.clone())
    }

    fn copy_from(&mut self, source: &dyn Store) -> bool {
        (source as &dyn Any).downcast_ref().map(|source| self.clone_from(source)).is_some()
    }

    fn data(&self, _: PoolSlot) -> Option<&dyn Debug> {
        Some(&())
    }

    fn prefetch(&self, _: PoolSlot) {}

    fn payload(&self, _: u32) -> Option<&dyn Debug> {
        Some(&())
    }

    fn remove(&mut self, _: PoolSlot) {}

    fn compact(&mut self, _: &[ObjectIndex]) {}

    fn add_signal(&mut self, name: &str) -> Option<u32> {
        let event = self.graph.events.iter().position(|event| *event == name)?;
        let has_payload = self.graph.inputs.get(event) == Some(&Kind::Throw);
        (!has_payload).then(|| self.events.insert(event as u16))
    }

    fn copy_event(&mut self, place: u32) -> Option<u32> {
        Some(self.events.insert(self.events[place]))
    }

    fn input(&self, place: u32) -> Option<Input> {
        Some(Input::of(self.events[place]))
    }

    fn discard_event(&mut self, place: u32) {
        self.events.free(place);
    }
}

impl<H> Runners<H> {
    /// The pool of the script with this name and text, which is added if it is new.
    pub(crate) fn register_script(&mut self, scene: &mut Scene, program: &Arc<dyn Interpreted>) -> PoolId {
        let graph = program.graph();
        let is_same = |known: &Arc<dyn Interpreted>| {
            Arc::ptr_eq(known, program)
                || (core::ptr::eq(known.graph(), graph) && known.text() == program.text())
        };
        if let Some(pool) =
            self.by_pool.iter().position(|runner| runner.program.as_ref().is_some_and(is_same))
        {
            return PoolId::new(pool as u16);
        }
        self.add(graph, interpret, |_, _, _| Answer::Nothing);
        let store = Box::new(Signals { graph, events: Slab::default() });
        self.add_interpreted_pool(scene, program.clone(), TypeId::of::<Scripted>(), store)
    }
}
