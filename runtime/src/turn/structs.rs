//! The structs and events of one machine on a stage.
//!
//! All of this is compiled again for each machine, and rustc goes over every instance after each edit. So it is
//! written with plain loops, where an iterator or `Vec::clone` would bring dozens of functions with it.

#![allow(
    clippy::manual_map,
    clippy::needless_range_loop,
    reason = "each closure or iterator is more to compile"
)]

use super::Machine;
use crate::payload::Datum;
use crate::scene::{Input, ObjectIndex, PoolSlot, Store};
use crate::slab::{prefetch, push_lean};
use crate::used;
use alloc::{boxed::Box, vec::Vec};
use core::any::Any;
use core::fmt::Debug;

/// The part of a pool that depends on the machine's type.
pub struct Structs<M: Machine> {
    /// By slot. `None` once despawned, and while its Rust runs.
    pub(super) structs: Vec<Option<M>>,
    /// Events on their way to these objects.
    pub(super) events: Vec<Option<M::Event>>,
    /// The places in `events` that can be used again.
    free: Vec<u32>,
}

/// rustc compiles the methods of a tuple with the module of its first type, here the machine's own. Those of
/// `Structs` would share a unit with every other machine's, and an edit of one would recompile them all.
pub type Housed<M> = ([<M as Machine>::__Edges; 0], Structs<M>);

impl<M: Machine> Structs<M> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { structs: Vec::new(), events: Vec::new(), free: Vec::new() }
    }

    #[inline]
    pub fn add_event(&mut self, event: M::Event) -> u32 {
        let place = vacancy(&mut self.free, self.events.len());
        if place == self.events.len() {
            push_lean(&mut self.events, None);
        }
        self.events[place] = Some(event);
        place as u32
    }

    #[inline]
    pub fn event(&self, place: u32) -> Option<&M::Event> {
        self.events[place as usize].as_ref()
    }
}

/// A free place or, with room made to free it later, the one after the last.
fn vacancy(free: &mut Vec<u32>, places: usize) -> usize {
    free.pop().map_or_else(
        || {
            free.reserve(places + 1);
            places
        },
        |place| place as usize,
    )
}

/// `Vec::clone_from`.
#[inline]
fn copy<T: Clone>(to: &mut Vec<T>, from: &[T]) {
    to.truncate(from.len());
    let kept = to.len();
    to.reserve(from.len() - kept);
    for index in 0..kept {
        to[index].clone_from(&from[index]);
    }
    for index in kept..from.len() {
        to.push(from[index].clone());
    }
}

impl<Home: Send + Sync + 'static, M: Machine<__Edges = Home, Event: Send + Sync> + Send + Sync> Store
    for ([Home; 0], Structs<M>)
{
    fn empty(&self) -> Box<dyn Store> {
        Box::<Self>::new(([], Structs::new()))
    }

    fn copy_from(&mut self, source: &dyn Store) -> bool {
        let Some((_, source)) = (source as &dyn Any).downcast_ref::<Self>() else { return false };
        copy(&mut self.1.structs, &source.structs);
        copy(&mut self.1.events, &source.events);
        self.1.free.clone_from(&source.free);
        true
    }

    fn counts(&self) -> [usize; 2] {
        [self.1.structs.len(), self.1.events.len()]
    }

    fn data(&self, slot: PoolSlot) -> Option<&dyn Debug> {
        if let Some(data) = &self.1.structs[slot.get()] { Some(data) } else { None }
    }

    fn prefetch(&self, slot: PoolSlot) {
        // It may end in the next line.
        prefetch(&self.1.structs, slot.get());
        prefetch(&self.1.structs, slot.get() + 1);
    }

    fn remove(&mut self, slot: PoolSlot) {
        self.1.structs[slot.get()] = None;
    }

    fn compact(&mut self, objects: &[ObjectIndex]) {
        let (structs, mut kept) = (&mut self.1.structs, 0);
        for (slot, &object) in objects.iter().enumerate() {
            if object != ObjectIndex::NONE {
                structs[kept] = structs[slot].take();
                kept += 1;
            }
        }
        structs.truncate(kept);
    }

    fn add_signal(&mut self, name: &str) -> Option<u32> {
        if let Some(event) = M::__event(name) { Some(self.1.add_event(event)) } else { None }
    }

    fn add_signal_with(&mut self, name: &str, data: &[Datum]) -> Option<u32> {
        let event = if used::PAYLOADS.is_noted() { M::__event_with(name, data) } else { None };
        if let Some(event) = event { Some(self.1.add_event(event)) } else { None }
    }

    fn copy_event(&mut self, place: u32) -> Option<u32> {
        if let Some(event) = self.1.event(place) { Some(self.1.add_event(event.clone())) } else { None }
    }

    fn input(&self, place: u32) -> Option<Input> {
        if let Some(event) = self.1.event(place) { Some(M::__input(event)) } else { None }
    }

    fn payload(&self, place: u32) -> Option<&dyn Debug> {
        if let Some(event) = self.1.event(place) { Some(event) } else { None }
    }

    fn discard_event(&mut self, place: u32) {
        self.1.events[place as usize] = None;
        self.1.free.push(place);
    }
}
