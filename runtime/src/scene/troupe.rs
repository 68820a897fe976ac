//! The objects of one machine type, stored together in spawn order.

use super::Scene;
use super::index::{NameId, ObjectIndex, PoolId, PoolSlot};
use super::schedule::Schedule;
use super::stride::{Due, Striders};
use super::tree::Tree;
use crate::body::Pose;
use crate::chain::{Chain, Slot};
use crate::graph::Kind;
use crate::machine::Process;
use crate::slab::{Slab, prefetch, push_lean};
use crate::time::{NEVER, Time};
use crate::{Graph, Handle, Machine, ObjectId};
use alloc::{boxed::Box, vec::Vec};
use core::any::{Any, TypeId};
use core::fmt::Debug;

/// The part of a troupe that depends on the machine's type.
#[derive(Debug)]
pub struct Pool<M: Machine> {
    /// `None` once despawned, and while the object runs.
    pub entries: Vec<Option<(M, Process<M>)>>,
    /// Events on their way to these objects.
    pub events: Slab<Option<M::Event>>,
}

clone_reusing_memory!(Pool<M: Machine> { entries, events });

pub trait AnyPool: Any + Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyPool>;

    /// Returns `false`, having done nothing, if the types differ.
    fn copy_from(&mut self, source: &dyn AnyPool) -> bool;

    fn remove(&mut self, slot: PoolSlot);

    /// See [`Pool::fetch`].
    fn prefetch(&self, object: ObjectIndex, slot: PoolSlot, poses: &[Pose]);

    /// See [`Striders::run`].
    fn stride(&mut self, striders: Striders<'_>, first: Due) -> Option<Due>;

    /// Keeps the entries whose object is not `NONE`.
    fn compact(&mut self, objects: &[ObjectIndex]);

    /// Moves an object's deadlines and clocks later, by the length of a pause.
    fn delay(&mut self, slot: PoolSlot, pause: Time);

    /// Stores the event of this name, if there is one and it has no payload.
    fn store_signal(&mut self, name: &str) -> Option<u32>;

    fn discard_event(&mut self, event: u32);

    #[cfg(feature = "serde")]
    fn event_name(&self, event: u32) -> Option<&'static str>;

    /// An object's struct, and its chains that have not ended.
    fn inspect(&self, slot: PoolSlot) -> Option<(&dyn Debug, Vec<Chain>)>;
}

impl<M: Machine> Pool<M> {
    /// Begins to bring what an object's deadline will need into the cache.
    #[inline]
    pub fn fetch(&self, object: ObjectIndex, slot: PoolSlot, poses: &[Pose]) {
        if M::GRAPH.has(Kind::MOTION) {
            prefetch(poses, object.get());
        }
        // An entry may end in the cache line where the next one begins.
        prefetch(&self.entries, slot.get());
        prefetch(&self.entries, slot.get() + 1);
    }

    pub fn take_event(&mut self, event: u32) -> Option<M::Event> {
        self.events.free(event);
        self.events[event].take()
    }
}

impl<M: Machine<Event: Send + Sync> + Send + Sync> AnyPool for Pool<M> {
    fn boxed_clone(&self) -> Box<dyn AnyPool> {
        Box::new(self.clone())
    }

    fn copy_from(&mut self, source: &dyn AnyPool) -> bool {
        let Some(source) = (source as &dyn Any).downcast_ref::<Self>() else { return false };
        self.clone_from(source);
        true
    }

    fn remove(&mut self, slot: PoolSlot) {
        self.entries[slot.get()] = None;
    }

    fn prefetch(&self, object: ObjectIndex, slot: PoolSlot, poses: &[Pose]) {
        self.fetch(object, slot, poses);
    }

    fn stride(&mut self, striders: Striders<'_>, first: Due) -> Option<Due> {
        if const { M::GRAPH.strides } { striders.run(self, first) } else { Some(first) }
    }

    fn compact(&mut self, objects: &[ObjectIndex]) {
        let mut objects = objects.iter();
        self.entries.retain(|_| objects.next() != Some(&ObjectIndex::NONE));
    }

    fn delay(&mut self, slot: PoolSlot, pause: Time) {
        let Some((_, process)) = &mut self.entries[slot.get()] else { return };
        for memory in process.slots.as_mut().iter_mut().map(Slot::memory) {
            memory.chains.iter_mut().filter(|chain| chain.due != NEVER).for_each(|chain| chain.due += pause);
            memory.clocks.iter_mut().for_each(|clock| *clock += pause);
        }
    }

    fn store_signal(&mut self, name: &str) -> Option<u32> {
        M::__event(name).map(|event| self.events.insert(Some(event)))
    }

    fn discard_event(&mut self, event: u32) {
        self.take_event(event);
    }

    #[cfg(feature = "serde")]
    fn event_name(&self, event: u32) -> Option<&'static str> {
        self.events[event].as_ref().map(M::__event_name)
    }

    fn inspect(&self, slot: PoolSlot) -> Option<(&dyn Debug, Vec<Chain>)> {
        let (data, process) = self.entries[slot.get()].as_ref()?;
        Some((data, crate::inspect::cursors(process)))
    }
}

impl Clone for Box<dyn AnyPool> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }

    fn clone_from(&mut self, source: &Self) {
        if !self.copy_from(&**source) {
            *self = source.boxed_clone();
        }
    }
}

/// A stage's name ids for one of a graph's lists.
#[derive(Debug, Default)]
pub struct NameList {
    pub ids: Vec<NameId>,
    /// Each id with its index, sorted.
    sorted: Vec<(NameId, u16)>,
}

clone_reusing_memory!(NameList { ids, sorted });

impl NameList {
    fn new(ids: Vec<NameId>) -> Self {
        let mut sorted: Vec<(NameId, u16)> = ids.iter().copied().zip(0..).collect();
        sorted.sort_unstable();
        Self { ids, sorted }
    }

    pub fn position(&self, id: NameId) -> Option<u16> {
        self.sorted.binary_search_by_key(&id, |&(id, _)| id).ok().map(|found| self.sorted[found].1)
    }
}

#[derive(Debug)]
pub struct Troupe {
    pub graph: &'static Graph,
    pub machine: TypeId,
    pub pool: Box<dyn AnyPool>,
    /// The object in each slot, or `NONE`.
    pub objects: Vec<ObjectIndex>,
    vacancies: usize,
    /// Apart from the pool, so that they stay readable while an object runs.
    values: Vec<f32>,
    pub listed: NameList,
    pub states: NameList,
    pub var_names: NameList,
}

clone_reusing_memory!(Troupe { graph, machine, pool, objects, vacancies, values, listed, states, var_names });

impl Troupe {
    #[inline]
    pub fn pool<M: Machine>(&self) -> Option<&Pool<M>> {
        (&*self.pool as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn pool_mut<M: Machine>(&mut self) -> Option<&mut Pool<M>> {
        (&mut *self.pool as &mut dyn Any).downcast_mut()
    }

    #[inline]
    pub fn vars(&self, slot: PoolSlot) -> &[f32] {
        &self.values[slot.get() * self.graph.vars.len()..][..self.graph.vars.len()]
    }

    pub fn vars_mut(&mut self, slot: PoolSlot) -> &mut [f32] {
        &mut self.values[slot.get() * self.graph.vars.len()..][..self.graph.vars.len()]
    }

    pub fn store_event<M: Machine>(&mut self, event: &M::Event) -> Option<u32> {
        Some(self.pool_mut::<M>()?.events.insert(Some(event.clone())))
    }

    /// Empties a slot, and closes the gaps once they are the majority.
    pub fn dismiss(&mut self, slot: PoolSlot, tree: &mut Tree, schedule: &mut Schedule) {
        self.pool.remove(slot);
        self.objects[slot.get()] = ObjectIndex::NONE;
        self.vacancies += 1;
        if self.vacancies * 2 <= self.objects.len() {
            return;
        }
        self.pool.compact(&self.objects);
        let (stride, mut kept) = (self.graph.vars.len(), 0);
        for slot in 0..self.objects.len() {
            let index = self.objects[slot];
            if !index.is_none() {
                self.objects[kept] = index;
                self.values.copy_within(slot * stride..(slot + 1) * stride, kept * stride);
                let (node, slot) = (tree.node_mut(index), PoolSlot::new(kept as u32));
                node.put_in_pool(node.pool(), slot);
                schedule.set_slot(index, slot);
                kept += 1;
            }
        }
        self.objects.truncate(kept);
        self.values.truncate(kept * stride);
        self.vacancies = 0;
    }
}

impl Scene {
    /// The index of `M`'s troupe, which is added if it is new.
    pub fn troupe_for<M: Machine<Event: Send + Sync> + Send + Sync>(&mut self) -> PoolId {
        match self.troupe_of.get(&TypeId::of::<M>()) {
            Some(&troupe) => troupe,
            None => {
                let pool = Pool::<M> { entries: Vec::new(), events: Slab::default() };
                self.add_troupe(M::GRAPH, TypeId::of::<M>(), Box::new(pool))
            }
        }
    }

    fn add_troupe(&mut self, graph: &'static Graph, machine: TypeId, pool: Box<dyn AnyPool>) -> PoolId {
        let mut intern = |texts: &mut dyn Iterator<Item = &'static str>| {
            NameList::new(texts.map(|text| self.names.intern(text)).collect())
        };
        let listed = intern(&mut graph.names.iter().copied());
        let states = intern(&mut graph.states.iter().map(|state| state.name));
        let var_names = intern(&mut graph.vars.iter().copied());
        let (objects, values) = (Vec::new(), Vec::new());
        self.troupes.push(Troupe {
            graph,
            machine,
            pool,
            objects,
            vacancies: 0,
            values,
            listed,
            states,
            var_names,
        });
        let troupe = u16::try_from(self.troupes.len() - 1).map_or(PoolId::NONE, PoolId::new);
        self.troupe_of.insert(machine, troupe);
        troupe
    }

    /// Gives a new object its machine.
    pub fn enlist<M: Machine>(&mut self, index: ObjectIndex, troupe: PoolId, data: M, process: Process<M>) {
        let members = &mut self.troupes[troupe.get()];
        self.tree.node_mut(index).put_in_pool(troupe, PoolSlot::new(members.objects.len() as u32));
        self.tree.start_in(index, M::GRAPH.start);
        push_lean(&mut members.objects, index);
        M::GRAPH.vars.iter().for_each(|_| push_lean(&mut members.values, 0.0));
        if let Some(pool) = members.pool_mut::<M>() {
            push_lean(&mut pool.entries, Some((data, process)));
        }
    }

    /// The index of a live object that runs `M`.
    #[inline]
    pub fn index_of<M: Machine>(&self, id: impl Into<ObjectId>) -> Option<ObjectIndex> {
        self.index(id)
            .filter(|&index| self.troupe(index).is_some_and(|troupe| troupe.machine == TypeId::of::<M>()))
    }

    #[inline]
    pub fn state_of<M: Machine>(&self, handle: Handle<M>) -> Option<M::State> {
        M::__STATES.get(usize::from(self.state(self.index_of::<M>(handle)?)?)).copied()
    }

    pub fn is_in<M: Machine>(&self, handle: Handle<M>, state: M::State) -> bool {
        self.state_of(handle)
            .is_some_and(|current| M::GRAPH.is_within(M::__index(current), M::__index(state)))
    }

    #[inline]
    pub fn entry_mut<M: Machine>(&mut self, index: ObjectIndex) -> Option<&mut Option<(M, Process<M>)>> {
        let (troupe, slot) = (self.node(index).pool(), self.node(index).slot());
        self.troupes.get_mut(troupe.get())?.pool_mut::<M>()?.entries.get_mut(slot.get())
    }

    pub fn data<M: Machine>(&self, handle: Handle<M>) -> Option<&M> {
        let index = self.index(handle)?;
        let entry = self.troupe(index)?.pool::<M>()?.entries[self.node(index).slot().get()].as_ref();
        entry.map(|(data, _)| data)
    }

    #[cfg(feature = "serde")]
    pub fn process<M: Machine>(&self, index: ObjectIndex) -> Option<&Process<M>> {
        let entry = self.troupe(index)?.pool::<M>()?.entries[self.node(index).slot().get()].as_ref();
        entry.map(|(_, process)| process)
    }

    pub fn data_mut<M: Machine>(&mut self, handle: Handle<M>) -> Option<&mut M> {
        self.entry_mut::<M>(self.index(handle)?)?.as_mut().map(|(data, _)| data)
    }

    /// In spawn order.
    pub fn iter<M: Machine>(&self) -> impl Iterator<Item = (Handle<M>, &M)> {
        let troupe = self.troupe_of.get(&TypeId::of::<M>()).map(|&troupe| &self.troupes[troupe.get()]);
        let entries = troupe.and_then(|troupe| Some(troupe.objects.iter().zip(&troupe.pool::<M>()?.entries)));
        entries
            .into_iter()
            .flatten()
            .filter_map(|(&index, entry)| entry.as_ref().map(|(data, _)| (Handle::new(self.id(index)), data)))
    }
}
