//! What is kept of each object beside its body.

use crate::graph::StateId;
use crate::random::Stream;
use crate::scene::index::{NameId, ObjectIndex, OwnLinks, PoolId, PoolSlot};
use crate::slab::NIL;

/// One cache line, so that a turn fetches all of it at once. That is why it also carries a few bytes for
/// other parts, each of which only its part reads.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Node {
    /// In spawn order. No two objects of a stage ever have the same.
    pub(super) place: u64,
    pub(super) stream: Stream,
    /// A machine's `PoolSlot`, or the `NameId` of a prop's state, to which it holds a reference.
    slot_or_state: u32,
    /// In `Tree::details`; `NIL` until the object needs one.
    pub(super) details: u32,
    /// It holds a reference to this name, and to `picture`.
    name: NameId,
    picture: NameId,
    /// Following parents always ends, after at most `DEEPEST` steps.
    pub(super) parent: ObjectIndex,
    /// An object's children are a doubly linked list, in no useful order. Roots are in no list.
    pub(super) first_child: ObjectIndex,
    pub(super) next_sibling: ObjectIndex,
    pub(super) previous_sibling: ObjectIndex,
    /// For `Groups`.
    pub(in crate::scene) memberships: OwnLinks,
    /// For `Watches`.
    pub(in crate::scene) watches: OwnLinks,
    /// `NONE` for a prop.
    pool: PoolId,
    /// The innermost state or, until `Mark::Entered`, the state to start in.
    state: StateId,
    /// For `Cascade`: commands and entries that count towards a runaway, or `STOPPED`.
    pub(in crate::scene) work: u16,
    /// For `Cascade`: how many of the objects that led to its spawning were spawned in the same instant.
    pub(in crate::scene) spawn_depth: u8,
    marks: u8,
}

const _: () = assert!(size_of::<Node>() == 64);

#[derive(Clone, Copy)]
pub(in crate::scene) enum Mark {
    Entered = 1,
    /// For the sampler: it is to be sampled at the end of each tick. This implies `Listed`.
    Sampled = 2,
    /// For the sampler: it is on one of its lists.
    Listed = 4,
    /// For `Cascade`: the current spread of causes has come to it.
    Reached = 8,
    /// An edit of its machine has caused the entry that is to come.
    Restarting = 128,
}

impl Node {
    /// The `work` of an object that has been stopped as a runaway.
    pub const STOPPED: u16 = u16::MAX;

    pub(super) const NEW: Self = Self {
        place: 0,
        stream: Stream(0),
        slot_or_state: NIL,
        details: NIL,
        name: NameId::NONE,
        picture: NameId::NONE,
        parent: ObjectIndex::NONE,
        first_child: ObjectIndex::NONE,
        next_sibling: ObjectIndex::NONE,
        previous_sibling: ObjectIndex::NONE,
        memberships: OwnLinks::NONE,
        watches: OwnLinks::NONE,
        pool: PoolId::NONE,
        state: StateId(0),
        work: 0,
        spawn_depth: 0,
        marks: 0,
    };

    /// In spawn order.
    #[inline]
    pub fn place(&self) -> u64 {
        self.place
    }

    #[cfg(any(test, feature = "serde"))]
    pub fn stream(&self) -> Stream {
        self.stream
    }

    #[inline]
    pub fn name(&self) -> NameId {
        self.name
    }

    #[inline]
    pub fn picture(&self) -> NameId {
        self.picture
    }

    /// `NONE` for a child of the stage.
    #[inline]
    pub fn parent(&self) -> ObjectIndex {
        self.parent
    }

    /// Any one of its children, or `NONE`.
    pub fn first_child(&self) -> ObjectIndex {
        self.first_child
    }

    /// Another child of its parent, or `NONE` after the last.
    pub fn next_sibling(&self) -> ObjectIndex {
        self.next_sibling
    }

    #[inline]
    pub fn has_children(&self) -> bool {
        !self.first_child.is_none()
    }

    /// `NONE` for a prop.
    #[inline]
    pub fn pool(&self) -> PoolId {
        self.pool
    }

    /// Only a machine has one.
    #[inline]
    pub fn slot(&self) -> PoolSlot {
        PoolSlot::new(self.slot_or_state)
    }

    /// `NONE` for a machine, and for a prop that has been given none.
    #[inline]
    pub fn prop_state(&self) -> NameId {
        if self.pool.is_none() { NameId::new(self.slot_or_state) } else { NameId::NONE }
    }

    /// The innermost state or, before the first entry, the state to start in.
    #[inline]
    pub fn state(&self) -> StateId {
        self.state
    }

    #[inline]
    pub fn has_entered(&self) -> bool {
        self.is(Mark::Entered)
    }

    #[inline]
    pub fn is_restarting(&self) -> bool {
        self.is(Mark::Restarting)
    }

    /// The innermost state; `None` before the first entry.
    #[inline]
    pub fn entered_state(&self) -> Option<StateId> {
        self.has_entered().then_some(self.state)
    }

    #[inline]
    pub fn work(&self) -> u16 {
        self.work
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.work == Self::STOPPED
    }

    #[inline]
    pub(in crate::scene) fn is(&self, mark: Mark) -> bool {
        self.marks & mark as u8 != 0
    }

    #[inline]
    pub(in crate::scene) fn set(&mut self, mark: Mark, on: bool) {
        self.marks = if on { self.marks | mark as u8 } else { self.marks & !(mark as u8) };
    }

    /// Makes it a machine, or notes that it has moved within its pool.
    pub(in crate::scene) fn put_in_pool(&mut self, pool: PoolId, slot: PoolSlot) {
        (self.pool, self.slot_or_state) = (pool, slot.raw());
    }

    pub(super) fn start_in(&mut self, state: StateId) {
        self.state = state;
    }

    /// Returns the state that it was in.
    #[inline]
    pub(in crate::scene) fn enter(&mut self, state: StateId) -> Option<StateId> {
        let old = self.entered_state();
        self.state = state;
        self.set(Mark::Entered, true);
        old
    }

    #[must_use = "the old name must be released"]
    pub(in crate::scene) fn replace_name(&mut self, name: NameId) -> NameId {
        core::mem::replace(&mut self.name, name)
    }

    #[must_use = "the old name must be released"]
    pub(in crate::scene) fn replace_picture(&mut self, picture: NameId) -> NameId {
        core::mem::replace(&mut self.picture, picture)
    }

    #[must_use = "the old name must be released"]
    pub(in crate::scene) fn replace_prop_state(&mut self, state: NameId) -> NameId {
        NameId::new(core::mem::replace(&mut self.slot_or_state, state.raw()))
    }
}
