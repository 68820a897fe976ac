//! Objects whose machine came from text, and so has no types of its own.

use super::object::Setting;
use super::{Answer, Interpreted, Runners, StagedRust, interpret};
use crate::operand::Par;
use crate::payload::Datum;
use crate::scene::{Input, ObjectIndex, PoolId, PoolSlot, Scene, Store};
use crate::slab::Slab;
use crate::words::Kind;
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::any::{Any, TypeId};
use core::fmt::Debug;

/// Stands for the machine of a [`Spawn`](super::Spawn) that runs a script.
#[derive(Debug)]
pub enum Scripted {}

/// The events on their way to one script's objects, each as an index into the graph's, with its data.
#[derive(Debug)]
struct Signals {
    program: Arc<dyn Interpreted>,
    events: Slab<(u16, Vec<Datum>)>,
}

clone_reusing_memory!(Signals { program, events });

/// A script's store, with no event on its way.
pub fn empty_store(program: &Arc<dyn Interpreted>) -> Box<dyn Store> {
    Box::new(Signals { program: program.clone(), events: Slab::default() })
}

impl Store for Signals {
    fn empty(&self) -> Box<dyn Store> {
        Box::new(Self { program: self.program.clone(), events: Slab::default() })
    }

    fn counts(&self) -> [usize; 2] {
        [0; 2]
    }

    fn copy_from(&mut self, source: &dyn Store) -> bool {
        (source as &dyn Any).downcast_ref().map(|source| self.clone_from(source)).is_some()
    }

    fn data(&self, _: PoolSlot) -> Option<&dyn Debug> {
        Some(&())
    }

    fn prefetch(&self, _: PoolSlot) {}

    fn payload(&self, place: u32) -> Option<&dyn Debug> {
        Some(&self.events[place].1)
    }

    fn remove(&mut self, _: PoolSlot) {}

    fn compact(&mut self, _: &[ObjectIndex]) {}

    fn add_signal(&mut self, name: &str) -> Option<u32> {
        self.add_signal_with(name, &[])
    }

    fn add_signal_with(&mut self, name: &str, data: &[Datum]) -> Option<u32> {
        let graph = self.program.graph();
        let event = graph.events.iter().position(|event| *event == name)?;
        let fits = graph.inputs.get(event) != Some(&Kind::Throw) && self.program.takes(event as u16, data);
        fits.then(|| self.events.insert((event as u16, data.into())))
    }

    fn signal_data(&self, place: u32) -> &[Datum] {
        &self.events[place].1
    }

    fn copy_event(&mut self, place: u32) -> Option<u32> {
        Some(self.events.insert(self.events[place].clone()))
    }

    fn input(&self, place: u32) -> Option<Input> {
        Some(Input::of(self.events[place].0))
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
        let running = self.by_pool.iter().position(|runner| runner.program.as_ref().is_some_and(is_same));
        let reloaded =
            || self.by_pool.iter().position(|runner| runner.original.as_ref().is_some_and(is_same));
        if let Some(pool) = running.or_else(reloaded) {
            return PoolId::new(pool as u16);
        }
        self.add(graph, interpret, evaluate);
        self.by_pool.last_mut().into_iter().for_each(|runner| runner.original = Some(program.clone()));
        self.add_interpreted_pool(scene, program.clone(), TypeId::of::<Scripted>(), empty_store(program))
    }
}

/// Stands in for a compiled machine's Rust.
fn evaluate<H>(game: &mut StagedRust<'_, H>, piece: u32, setting: Setting<'_>) -> Answer {
    let (Some(own), Some(program)) = (setting.home.stage(), &game.runners.by_pool[game.pool.get()].program)
    else {
        return Answer::Nothing;
    };
    let store = &own.scene.pool_at(game.pool).store;
    let event = game.event.and_then(|place| Some((store.input(place)?.event, store.signal_data(place))));
    program.evaluate(piece, event, &|var| own.scene.read(own.index, Par::Var(var)))
}
