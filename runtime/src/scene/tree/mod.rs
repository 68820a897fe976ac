//! The objects of a stage: their ids, their family tree, and the storage of their bodies.

mod bodies;
mod changes;
mod clocks;
mod node;
#[cfg(feature = "serde")]
mod saved;
#[cfg(test)]
mod tests;
mod visibility;

pub use changes::Reader;
pub(super) use node::Mark;
pub use node::Node;

use super::index::ObjectIndex;
use crate::body::{DetailStore, Pose};
use crate::graph::StateId;
use crate::limits::DEEPEST;
use crate::random::Stream;
use crate::slab::{prefetch, push_lean, set_capacity};
use crate::sort::sort_by;
use crate::{FaultCause, ObjectId};
use alloc::vec::Vec;

#[derive(Debug, Default)]
pub struct Tree {
    seed: u64,
    /// How many objects have ever been spawned, which is the next one's place.
    spawned: u64,
    /// By `ObjectIndex`. A vacant index has `Node::NEW`.
    nodes: Vec<Node>,
    /// As many as `nodes`. A pose also holds its index's generation and whether it is vacant or paused, so
    /// that reading every body touches nothing else.
    poses: Vec<Pose>,
    /// Each belongs to the one node that points to it.
    details: DetailStore,
    /// Indices to use again, the last first. One whose generations are used up is not among them, so that
    /// no stale id comes back to life.
    vacant: Vec<ObjectIndex>,
    /// By index, as far as the last machine that has had a rate. `None` is the stage's clock.
    clocks: Vec<Option<clocks::OwnClock>>,
    /// Some object has had a `rate` other than 1. Until then nothing looks at ancestors' rates.
    has_rates: bool,
    /// The same for `visible` being off.
    has_hidden: bool,
    /// The objects whose `block` is on, sorted.
    blockers: Vec<ObjectIndex>,
    pub(in crate::scene) changes: changes::Changes,
}

clone_reusing_memory!(Tree {
    seed,
    spawned,
    nodes,
    poses,
    details,
    vacant,
    clocks,
    has_rates,
    has_hidden,
    blockers,
    changes
});

impl Tree {
    #[inline]
    pub fn set_restarting(&mut self, index: ObjectIndex, is_restarting: bool) {
        self.node_mut(index).set(Mark::Restarting, is_restarting);
    }

    pub fn with_seed(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    #[inline]
    pub fn spawned(&self) -> u64 {
        self.spawned
    }

    /// How many indices there are, vacant ones included.
    #[inline]
    pub fn index_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn node(&self, index: ObjectIndex) -> &Node {
        &self.nodes[index.get()]
    }

    #[inline]
    pub(super) fn node_mut(&mut self, index: ObjectIndex) -> &mut Node {
        &mut self.nodes[index.get()]
    }

    /// Begins to bring a node into the cache.
    #[inline]
    pub fn prefetch(&self, index: ObjectIndex) {
        prefetch(&self.nodes, index.get());
    }

    #[inline]
    pub fn id(&self, index: ObjectIndex) -> ObjectId {
        ObjectId { index: index.raw(), generation: self.pose(index).generation }
    }

    /// The index of a live object.
    #[inline]
    pub fn index(&self, id: ObjectId) -> Option<ObjectIndex> {
        let pose = self.poses.get(id.index as usize)?;
        (pose.generation == id.generation && !pose.is(Pose::DEAD)).then_some(ObjectIndex::new(id.index))
    }

    /// The indices of all live objects.
    pub fn indices(&self) -> impl Iterator<Item = ObjectIndex> {
        self.indices_from(0)
    }

    pub fn indices_from(&self, first: usize) -> impl Iterator<Item = ObjectIndex> {
        let all = (first as u32..self.poses.len() as u32).map(ObjectIndex::new);
        all.filter(|&index| !self.pose(index).is(Pose::DEAD))
    }

    #[inline]
    pub fn stream_mut(&mut self, index: ObjectIndex) -> &mut Stream {
        &mut self.node_mut(index).stream
    }

    /// Chooses the first state of a machine that has not entered one.
    pub fn start_in(&mut self, index: ObjectIndex, state: StateId) {
        self.node_mut(index).start_in(state);
    }

    /// Adds a nameless prop at rest, as a child of the stage.
    pub(super) fn add(&mut self) -> ObjectIndex {
        let mut node = Node::NEW;
        (node.place, node.stream) = (self.spawned, Stream::new(self.seed, self.spawned));
        self.spawned += 1;
        if let Some(index) = self.vacant.pop() {
            self.nodes[index.get()] = node;
            self.poses[index.get()] = Pose::at_rest(self.pose(index).generation, 0);
            self.note_changed(index);
            return index;
        }
        push_lean(&mut self.nodes, node);
        push_lean(&mut self.poses, Pose::NEW);
        let index = ObjectIndex::new(self.nodes.len() as u32 - 1);
        self.note_changed(index);
        index
    }

    /// Must go with a change to an object's body, vars, state, picture or groups.
    #[inline]
    pub(in crate::scene) fn note_changed(&mut self, index: ObjectIndex) {
        self.changes.note(index, Reader::ALL);
    }

    /// Removes an object that has no children. The caller gives back what its node holds of other parts.
    pub(super) fn remove(&mut self, index: ObjectIndex) -> Node {
        self.leave_parent(index);
        self.forget_clock(index);
        self.set_blocking(index, false);
        let node = core::mem::replace(self.node_mut(index), Node::NEW);
        self.details.free(node.details);
        let generation = self.pose(index).generation + 1;
        self.poses[index.get()] = Pose::at_rest(generation, Pose::DEAD);
        if generation != u32::MAX {
            self.vacant.push(index);
        }
        node
    }

    /// How many indices there is memory for.
    pub(super) fn room(&self) -> usize {
        self.nodes.capacity()
    }

    /// Whether the next object would need more memory.
    pub(super) fn is_full(&self) -> bool {
        self.vacant.is_empty() && self.nodes.len() == self.room()
    }

    pub(super) fn set_room(&mut self, objects: usize) {
        set_capacity(&mut self.nodes, objects);
        set_capacity(&mut self.poses, objects);
    }

    /// An object, then its parent, and so on. For `NONE`, which is the stage, nothing.
    #[inline]
    pub fn lineage(&self, index: ObjectIndex) -> impl Iterator<Item = ObjectIndex> {
        core::iter::successors(index.some(), |&index| self.node(index).parent.some())
    }

    /// Whether an object is `root` or one of its descendants.
    pub fn is_within(&self, index: ObjectIndex, root: ObjectIndex) -> bool {
        self.lineage(index).any(|outer| outer == root)
    }

    /// In no useful order.
    pub fn children(&self, index: ObjectIndex) -> impl Iterator<Item = ObjectIndex> {
        let first = self.node(index).first_child.some();
        core::iter::successors(first, |&child| self.node(child).next_sibling.some())
    }

    /// Into spawn order.
    pub fn sort(&self, objects: &mut [ObjectIndex]) {
        sort_by(objects, |a, b| self.node(a).place.cmp(&self.node(b).place));
    }

    /// Fills `family` with an object and its descendants, in spawn order.
    pub fn collect_family(&self, root: ObjectIndex, family: &mut Vec<ObjectIndex>) {
        family.clear();
        family.push(root);
        let mut next = 0;
        while let Some(&index) = family.get(next) {
            family.extend(self.children(index));
            next += 1;
        }
        self.sort(family);
    }

    /// Adds to `family` the descendants that its objects have spawned since `spawned` gave `first_place`.
    pub fn add_newborn(&self, family: &mut Vec<ObjectIndex>, first_place: u64) {
        let mut next = 0;
        while let Some(&index) = family.get(next) {
            family.extend(self.children(index).filter(|&child| self.node(child).place >= first_place));
            next += 1;
        }
        self.sort(family);
    }

    /// Whether `parent`, which may be the stage, can take an object with its descendants.
    pub(super) fn check_move(&self, index: ObjectIndex, parent: ObjectIndex) -> Result<(), FaultCause> {
        if self.is_within(parent, index) {
            return Err(FaultCause::OwnDescendant);
        }
        let is_too_deep = self.lineage(parent).count() + self.height(index) > DEEPEST.into();
        if is_too_deep { Err(FaultCause::TooDeep) } else { Ok(()) }
    }

    /// How many generations of descendants an object has.
    fn height(&self, index: ObjectIndex) -> usize {
        self.children(index).map(|child| self.height(child) + 1).max().unwrap_or(0)
    }

    /// The index of `parent`, if it can take this object, which has no children.
    pub(super) fn check_parent(
        &self,
        index: ObjectIndex,
        parent: ObjectId,
    ) -> Result<ObjectIndex, FaultCause> {
        let parent = self.index(parent).filter(|&parent| parent != index).ok_or(FaultCause::NoParent)?;
        if self.lineage(parent).count() > DEEPEST.into() { Err(FaultCause::TooDeep) } else { Ok(parent) }
    }

    /// For a parent that has been checked, or `NONE` for the stage.
    pub(super) fn set_parent(&mut self, index: ObjectIndex, parent: ObjectIndex) {
        self.leave_parent(index);
        let first_child = parent.some().map(|parent| &mut self.node_mut(parent).first_child);
        let next = first_child.map_or(ObjectIndex::NONE, |first| core::mem::replace(first, index));
        if let Some(next) = next.some() {
            self.node_mut(next).previous_sibling = index;
        }
        let node = self.node_mut(index);
        (node.parent, node.next_sibling, node.previous_sibling) = (parent, next, ObjectIndex::NONE);
    }

    fn leave_parent(&mut self, index: ObjectIndex) {
        self.note_changed(index);
        let Node { parent, next_sibling: next, previous_sibling: previous, .. } = *self.node(index);
        if let Some(next) = next.some() {
            self.node_mut(next).previous_sibling = previous;
        }
        if let Some(previous) = previous.some() {
            self.node_mut(previous).next_sibling = next;
        } else if let Some(parent) = parent.some() {
            self.node_mut(parent).first_child = next;
        }
    }
}
