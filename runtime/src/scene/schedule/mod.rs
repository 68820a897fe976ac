//! Says whose turn is next: new objects, deadlines, and the objects that are sampled when a tick ends.

mod sampler;
mod wheel;
mod window;

pub(super) use wheel::Owner;
pub(super) use window::BATCH;

use super::index::{ObjectIndex, PoolSlot};
use super::tree::{Node, Tree};
use crate::time::Time;
use alloc::vec::Vec;
use core::ops::Range;
use sampler::Sampler;
use wheel::Wheel;

/// More new objects than this between two ticks are a level being built, not play.
const BULK: usize = 4096;

/// What the latest deadlines have touched besides their chains and motions. Those that follow are mostly alike, so this
/// says what to fetch for them. No result depends on it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    pub turn: bool,
    /// It holds the generation, which the host is told with each transition.
    pub pose: bool,
}

/// All times are on the stage's clock.
#[derive(Debug, Default)]
pub struct Schedule {
    /// It has a timer for each index of the tree.
    wheel: Wheel,
    sampler: Sampler,
    /// The machines that the game has spawned since the last tick, in spawn order.
    new: Vec<ObjectIndex>,
    pub needs: Needs,
}

clone_reusing_memory!(Schedule { wheel, sampler, new, needs });

impl Schedule {
    /// Follows the tree's gaining an index.
    pub(super) fn add_index(&mut self) {
        self.wheel.add_timer();
    }

    pub(super) fn set_room(&mut self, objects: usize) {
        self.wheel.set_room(objects);
    }

    pub(super) fn add_new(&mut self, index: ObjectIndex) {
        self.new.push(index);
    }

    /// One of the machines that wait for their first entry; they are numbered from 0.
    #[inline]
    pub fn new_object(&self, number: usize) -> Option<ObjectIndex> {
        self.new.get(number).copied()
    }

    /// Whether most of this many objects are new, and those are many.
    #[inline]
    pub(super) fn is_mostly_new(&self, objects: usize) -> bool {
        self.new.len() > BULK.max(objects / 2)
    }

    /// With `trim`, it also gives back the room that a level's worth of them took.
    #[inline]
    pub(super) fn forget_new(&mut self, trim: bool) {
        self.new.clear();
        if trim {
            self.new.shrink_to(BULK);
        }
    }

    /// Replaces an object's deadline, which is not in the past. `NEVER` leaves it none.
    #[inline]
    pub(super) fn set(&mut self, index: ObjectIndex, node: &Node, due: Time) {
        self.wheel.schedule(
            index.raw(),
            Owner { place: node.place(), slot: node.slot(), pool: node.pool() },
            due,
        );
    }

    /// Gives a new deadline to an object that has just been popped.
    #[inline]
    pub fn set_next(&mut self, index: ObjectIndex, due: Time) {
        self.wheel.start(index.raw(), due);
    }

    /// Takes away an object's deadline, and its place among the sampled.
    pub(super) fn cancel(&mut self, tree: &mut Tree, index: ObjectIndex) {
        self.wheel.cancel(index.raw());
        self.set_sampled(tree, index, false);
    }

    /// Takes the earliest deadline up to `end`, of the earliest-spawned object that has it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop(&mut self, end: Time) -> Option<(Time, ObjectIndex)> {
        self.wheel.pop(end).map(|(due, object)| (due, ObjectIndex::new(object)))
    }

    /// From time to time, the next batch of deadlines for `coming`, and what those before it have needed.
    #[inline]
    pub(super) fn announce(&mut self) -> Option<(Range<usize>, Needs)> {
        self.wheel.is_near_unannounced().then(|| (self.wheel.announce(), core::mem::take(&mut self.needs)))
    }

    /// Objects that will soon be popped, for fetching their memory meanwhile: deadlines come in no order of memory, so
    /// on a large stage each would miss the cache.
    #[inline]
    pub(super) fn coming(&self, batch: Range<usize>) -> impl Iterator<Item = (ObjectIndex, Owner)> {
        self.wheel.coming(batch).map(|(object, owner)| (ObjectIndex::new(object), owner))
    }

    /// Where an object is that has a deadline, or has just been popped.
    #[inline]
    pub fn owner(&self, index: ObjectIndex) -> Owner {
        self.wheel.owner(index.raw())
    }

    /// Notes that an object has moved within its pool.
    pub(super) fn set_slot(&mut self, index: ObjectIndex, slot: PoolSlot) {
        self.wheel.set_slot(index.raw(), slot);
    }

    /// Says whether an object is to be sampled at the end of each tick.
    #[inline]
    pub fn set_sampled(&mut self, tree: &mut Tree, index: ObjectIndex, sampled: bool) {
        self.sampler.set(tree.node_mut(index), index, sampled);
    }

    /// Whether a pass may have an object to sample.
    #[inline]
    pub fn has_sampled(&self) -> bool {
        !self.sampler.is_empty()
    }

    /// Begins a pass over the sampled objects. Returns whether there are any.
    #[inline]
    pub fn begin_sampling(&mut self, tree: &Tree) -> bool {
        self.sampler.begin(tree)
    }

    /// The next object of this pass, in spawn order. One that an earlier object has woken is still in time.
    #[inline]
    pub fn next_to_sample(&mut self, tree: &mut Tree) -> Option<ObjectIndex> {
        self.sampler.next(tree)
    }
}

#[cfg(test)]
mod tests {
    use super::{ObjectIndex, Schedule, Tree};
    use alloc::vec::Vec;

    fn schedule_for(tree: &Tree) -> Schedule {
        let mut schedule = Schedule::default();
        tree.indices().for_each(|_| schedule.add_index());
        schedule
    }

    fn rest_of_pass(schedule: &mut Schedule, tree: &mut Tree) -> Vec<ObjectIndex> {
        core::iter::from_fn(|| schedule.next_to_sample(tree)).collect()
    }

    fn pass(schedule: &mut Schedule, tree: &mut Tree) -> Vec<ObjectIndex> {
        if schedule.begin_sampling(tree) { rest_of_pass(schedule, tree) } else { Vec::new() }
    }

    #[test]
    fn equal_deadlines_come_in_spawn_order_whatever_the_indices() {
        let (mut tree, [gone, older]) = Tree::of_props();
        let mut schedule = schedule_for(&tree);
        tree.remove(gone);
        let newer = tree.add();
        for index in [newer, older] {
            schedule.set(index, tree.node(index), 5);
        }
        assert_eq!(
            [4, 5, 5, 5].map(|end| schedule.pop(end)),
            [None, Some((5, older)), Some((5, newer)), None]
        );
    }

    #[test]
    fn a_copy_over_another_schedule_has_only_the_deadlines_of_its_source() {
        let (tree, [a, b]) = Tree::of_props();
        let (mut source, mut copy) = (schedule_for(&tree), schedule_for(&tree));
        source.set(a, tree.node(a), 2_000_000_000);
        copy.set(b, tree.node(b), 1_000_000_000);
        copy.clone_from(&source);
        copy.set(b, tree.node(b), 1_000_000_001);
        let popped = [(); 3].map(|()| copy.pop(3_000_000_000));
        assert_eq!(popped, [Some((1_000_000_001, b)), Some((2_000_000_000, a)), None]);
    }

    #[test]
    fn cancelling_ends_both_the_deadline_and_the_sampling() {
        let (mut tree, [object]) = Tree::of_props();
        let mut schedule = schedule_for(&tree);
        schedule.set(object, tree.node(object), 5);
        schedule.set_sampled(&mut tree, object, true);
        schedule.cancel(&mut tree, object);
        assert_eq!(schedule.pop(9), None);
        assert_eq!(pass(&mut schedule, &mut tree), []);
        assert!(!schedule.begin_sampling(&tree));
    }

    #[test]
    fn a_pass_takes_in_only_older_objects_that_it_has_not_passed() {
        let (mut tree, [before, running, after]) = Tree::of_props();
        let mut schedule = schedule_for(&tree);
        schedule.set_sampled(&mut tree, running, true);
        assert!(schedule.begin_sampling(&tree));
        assert_eq!(schedule.next_to_sample(&mut tree), Some(running));
        let spawned = tree.add();
        for index in [spawned, after, running, before] {
            schedule.set_sampled(&mut tree, index, true);
        }
        assert_eq!(rest_of_pass(&mut schedule, &mut tree), [after]);
        assert_eq!(pass(&mut schedule, &mut tree), [before, running, after, spawned]);
    }

    #[test]
    fn an_index_that_has_passed_to_a_newer_object_is_sampled_once_in_its_new_place() {
        let (mut tree, [gone, older]) = Tree::of_props();
        let mut schedule = schedule_for(&tree);
        schedule.set_sampled(&mut tree, gone, true);
        schedule.set_sampled(&mut tree, older, true);
        tree.remove(gone);
        let newer = tree.add();
        schedule.set_sampled(&mut tree, newer, true);
        assert_eq!(pass(&mut schedule, &mut tree), [older, newer]);
    }
}
