//! The objects of one machine, stored together in spawn order.

use super::Scene;
use super::index::{NameId, ObjectIndex, PoolId, PoolSlot};
use super::schedule::{BATCH, Needs, Schedule};
use super::tree::Tree;
use crate::body::BodyMut;
use crate::graph::Graph;
use crate::payload::Datum;
use crate::registers::{Chain, Registers, RegistersMut};
use crate::slab::{prefetch, push_lean};
use crate::time::Time;
use crate::words::Kind;
use alloc::{boxed::Box, vec::Vec};
use core::any::{Any, TypeId};
use core::fmt::Debug;
use core::ops::Range;
use glam::Vec2;

/// An event, without its machine's type.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// An index into `Graph::events`.
    pub event: u16,
    /// From press to release, for a `Throw`.
    pub way: Vec2,
}

impl Input {
    #[inline]
    #[must_use]
    pub const fn of(event: u16) -> Self {
        Self { event, way: Vec2::ZERO }
    }
}

/// The part of a pool that has the user's types: a struct for each slot, and the events on their way to them.
pub trait Store: Any + Send + Sync {
    /// A store of the same type, to copy into.
    fn empty(&self) -> Box<dyn Store>;

    /// Returns `false`, having done nothing, if the types differ.
    fn copy_from(&mut self, source: &dyn Store) -> bool;

    /// How many slots it has a struct for, and how many places for events.
    fn counts(&self) -> [usize; 2];

    /// `None` if its Rust has panicked.
    fn data(&self, slot: PoolSlot) -> Option<&dyn Debug>;

    /// Begins to bring a struct into the cache.
    fn prefetch(&self, slot: PoolSlot);

    fn remove(&mut self, slot: PoolSlot);

    /// Keeps the structs whose object is not `NONE`.
    fn compact(&mut self, objects: &[ObjectIndex]);

    /// Adds the event of this name, if there is one and it has no payload. Returns its place.
    fn add_signal(&mut self, name: &str) -> Option<u32>;

    /// The same for an event whose payload the data fits.
    fn add_signal_with(&mut self, name: &str, data: &[Datum]) -> Option<u32>;

    /// The data of a script's event.
    #[cfg(feature = "serde")]
    fn signal_data(&self, _place: u32) -> &[Datum] {
        &[]
    }

    fn copy_event(&mut self, place: u32) -> Option<u32>;

    fn input(&self, place: u32) -> Option<Input>;

    fn payload(&self, place: u32) -> Option<&dyn Debug>;

    fn discard_event(&mut self, place: u32);
}

impl Clone for Box<dyn Store> {
    fn clone(&self) -> Self {
        let mut copy = self.empty();
        copy.copy_from(&**self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        if !self.copy_from(&**source) {
            *self = source.clone();
        }
    }
}

impl Debug for dyn Store {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let [structs, events] = self.counts().map(|count| 0..count as u32);
        let structs: Vec<Option<&dyn Debug>> = structs.map(|slot| self.data(PoolSlot::new(slot))).collect();
        let events: Vec<Option<&dyn Debug>> = events.map(|place| self.payload(place)).collect();
        f.debug_struct("Store").field("structs", &structs).field("events", &events).finish()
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
        crate::sort::sort_by(&mut sorted, |a, b| a.cmp(&b));
        Self { ids, sorted }
    }

    pub fn position(&self, id: NameId) -> Option<u16> {
        self.sorted.binary_search_by_key(&id, |&(id, _)| id).ok().map(|found| self.sorted[found].1)
    }
}

/// The same number of items for each slot, side by side.
#[derive(Debug)]
struct Rows<T> {
    items: Vec<T>,
    width: usize,
}

clone_reusing_memory!(Rows<T: Clone> { items, width });

impl<T: Copy> Rows<T> {
    fn new(width: usize) -> Self {
        Self { items: Vec::new(), width }
    }

    #[inline]
    fn row(&self, slot: PoolSlot) -> &[T] {
        &self.items[slot.get() * self.width..][..self.width]
    }

    #[inline]
    fn row_mut(&mut self, slot: PoolSlot) -> &mut [T] {
        &mut self.items[slot.get() * self.width..][..self.width]
    }

    /// Begins to bring a row into the cache. It may end in the next line.
    #[inline]
    fn prefetch(&self, slot: PoolSlot) {
        // An empty row has no address, and asking for one walks the page tables.
        if self.width > 0 {
            prefetch(&self.items, slot.get() * self.width);
            prefetch(&self.items, (slot.get() + 1) * self.width - 1);
        }
    }

    fn push(&mut self, item: T) {
        (0..self.width).for_each(|_| push_lean(&mut self.items, item));
    }

    /// Keeps the rows whose object is not `NONE`.
    fn compact(&mut self, objects: &[ObjectIndex]) {
        let mut kept = 0;
        for slot in (0..objects.len()).filter(|&slot| !objects[slot].is_none()) {
            self.items.copy_within(slot * self.width..(slot + 1) * self.width, kept);
            kept += self.width;
        }
        self.items.truncate(kept);
    }
}

#[derive(Debug)]
pub struct Pool {
    pub graph: &'static Graph,
    /// `None` while it runs compiled.
    #[cfg(feature = "live")]
    pub revision: Option<alloc::sync::Arc<dyn crate::graph::Revision>>,
    pub machine: TypeId,
    /// The object in each slot, or `NONE`. The store and the rows have as many slots.
    objects: Vec<ObjectIndex>,
    /// How many are `NONE`: never more than half.
    vacancies: usize,
    pub store: Box<dyn Store>,
    chains: Rows<Chain>,
    words: Rows<u64>,
    vars: Rows<f32>,
    pub listed: NameList,
    pub states: NameList,
    pub var_names: NameList,
}

clone_reusing_memory!(Pool {
    graph,
    #[cfg(feature = "live")]
    revision,
    machine,
    objects,
    vacancies,
    store,
    chains,
    words,
    vars,
    listed,
    states,
    var_names
});

impl Pool {
    #[cfg(feature = "serde")]
    pub fn digests(&self) -> crate::graph::Digests<'_> {
        #[cfg(feature = "live")]
        if let Some(revision) = &self.revision {
            return revision.digests();
        }
        self.graph.digests
    }

    /// Its graph, with the words for guards.
    pub fn described(&self) -> &'static Graph {
        #[cfg(feature = "live")]
        if let Some(revision) = &self.revision {
            return revision.described();
        }
        self.graph
    }

    pub fn objects(&self) -> &[ObjectIndex] {
        &self.objects
    }

    #[inline]
    pub fn registers(&self, slot: PoolSlot) -> Registers<'_> {
        Registers { chains: self.chains.row(slot), words: self.words.row(slot) }
    }

    #[inline]
    pub fn registers_mut(&mut self, slot: PoolSlot) -> RegistersMut<'_> {
        RegistersMut { chains: self.chains.row_mut(slot), words: self.words.row_mut(slot) }
    }

    #[inline]
    pub fn vars(&self, slot: PoolSlot) -> &[f32] {
        self.vars.row(slot)
    }

    pub fn vars_mut(&mut self, slot: PoolSlot) -> &mut [f32] {
        self.vars.row_mut(slot)
    }

    /// The name of an event that is on its way.
    #[cfg(feature = "serde")]
    pub fn event_name(&self, place: u32) -> Option<&'static str> {
        Some(self.graph.events[usize::from(self.store.input(place)?.event)])
    }

    /// Empties a slot, and closes the gaps once they are the majority.
    pub fn dismiss(&mut self, slot: PoolSlot, tree: &mut Tree, schedule: &mut Schedule) {
        self.store.remove(slot);
        self.objects[slot.get()] = ObjectIndex::NONE;
        self.vacancies += 1;
        if self.vacancies * 2 <= self.objects.len() {
            return;
        }
        self.store.compact(&self.objects);
        self.chains.compact(&self.objects);
        self.words.compact(&self.objects);
        self.vars.compact(&self.objects);
        self.objects.retain(|index| !index.is_none());
        self.vacancies = 0;
        for (&index, slot) in self.objects.iter().zip((0..).map(PoolSlot::new)) {
            let node = tree.node_mut(index);
            node.put_in_pool(node.pool(), slot);
            schedule.set_slot(index, slot);
        }
    }
}

impl Scene {
    pub fn pool_of(&self, machine: TypeId) -> Option<PoolId> {
        self.pool_of.binary_search_by_key(&machine, |pair| pair.0).ok().map(|place| self.pool_of[place].1)
    }

    pub fn add_pool(&mut self, graph: &'static Graph, machine: TypeId, store: Box<dyn Store>) -> PoolId {
        let mut intern = |texts: &mut dyn Iterator<Item = &'static str>| {
            NameList::new(texts.map(|text| self.names.intern(text)).collect())
        };
        let pool = Pool {
            graph,
            #[cfg(feature = "live")]
            revision: None,
            machine,
            objects: Vec::new(),
            vacancies: 0,
            store,
            chains: Rows::new(graph.chains),
            words: Rows::new(graph.words),
            vars: Rows::new(graph.vars.len()),
            listed: intern(&mut graph.names.iter().copied()),
            states: intern(&mut graph.states.iter().map(|state| state.name)),
            var_names: intern(&mut graph.vars.iter().copied()),
        };
        let index = u16::try_from(self.pools.len()).map_or(PoolId::NONE, PoolId::new);
        self.pools.push(pool);
        match self.pool_of.binary_search_by_key(&machine, |pair| pair.0) {
            Ok(place) => self.pool_of[place].1 = index,
            Err(place) => self.pool_of.insert(place, (machine, index)),
        }
        index
    }

    /// An object's graph, chains and body, to change with no turn and at a moment ahead of the scene's clock.
    #[inline]
    pub fn moving_parts(&mut self, index: ObjectIndex, now: Time) -> (&Graph, &mut [Chain], BodyMut<'_>) {
        let owner = self.schedule.owner(index);
        let pool = &mut self.pools[owner.pool.get()];
        (pool.graph, pool.chains.row_mut(owner.slot), self.tree.lanes_mut(index, now))
    }

    /// An object's registers, and its body on its own clock.
    #[cfg(feature = "serde")]
    pub fn registers_and_body(&mut self, index: ObjectIndex) -> (RegistersMut<'_>, BodyMut<'_>) {
        let (node, now) = (*self.node(index), self.view(index).now);
        (
            self.pools[node.pool().get()].registers_mut(node.slot()),
            self.tree.body_mut(index, self.now).at(now),
        )
    }

    /// Begins to bring into the cache what the next deadlines will need. Call it after each `pop`.
    #[inline]
    pub fn prefetch_coming(&mut self) {
        if let Some((batch, needs)) = self.schedule.announce() {
            self.prefetch_batch(batch, needs);
        }
    }

    #[inline(never)]
    fn prefetch_batch(&self, batch: Range<usize>, needs: Needs) {
        let mut has_motions = false;
        for (index, owner) in self.schedule.coming(batch.clone()) {
            let Some(pool) = self.pools.get(owner.pool.get()) else { continue };
            let moves = pool.graph.has(Kind::PROCESSES & !Kind::Wait.bit());
            has_motions |= moves;
            if moves || needs.pose {
                prefetch(self.tree.poses(), index.get());
            }
            pool.chains.prefetch(owner.slot);
            self.tree.prefetch_clock(index);
            if needs.turn {
                self.tree.prefetch(index);
                pool.words.prefetch(owner.slot);
                pool.store.prefetch(owner.slot);
            }
        }
        let store = self.tree.detail_store();
        if has_motions && store.has_looks() {
            // A pose says where its look is, so these begin with objects whose poses have had time to arrive.
            let sooner = self.schedule.coming(batch.start + BATCH / 2..batch.end + BATCH / 2);
            sooner.for_each(|(index, _)| store.prefetch_look(self.tree.pose(index)));
        }
    }

    /// Gives a new object the next slot of a pool. The caller adds its struct to the store.
    pub fn join_pool(&mut self, index: ObjectIndex, pool: PoolId) {
        let members = &mut self.pools[pool.get()];
        self.tree.node_mut(index).put_in_pool(pool, PoolSlot::new(members.objects.len() as u32));
        self.tree.start_in(index, members.graph.start);
        push_lean(&mut members.objects, index);
        members.chains.push(Chain::IDLE);
        members.words.push(0);
        members.vars.push(0.0);
    }
}
