//! Adds and removes objects, and keeps their family tree.

use super::wheel::Seat;
use super::{Delivery, Scene, What};
use crate::body::Pose;
use crate::graph::NONE;
use crate::random::Stream;
use crate::slab::{NIL, push_lean, set_capacity};
use crate::time::Time;
use crate::value::Name;
use crate::{FaultCause, ObjectId};
use alloc::vec::Vec;

/// The most ancestors that an object may have. A named object is filed once for each.
pub const DEEPEST: u16 = 255;

/// The most objects that machines may spawn while one instant settles.
const MOST_SPAWNS: u32 = 1_000_000;

/// Spawns by an object with this many forebears, all spawned in the same instant, look like a runaway...
const LATE_GENERATION: u8 = 4;

/// ...once there are this many of them.
const MOST_LATE_SPAWNS: u32 = 20_000;

/// More new objects than this between two ticks are a level being built, not play.
const BULK: usize = 4096;

/// What the scheduler and the name look-up need of an object: one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Node {
    /// Its place in spawn order.
    pub place: u64,
    pub stream: Stream,
    /// Its place in its troupe or, for a prop, the name of its state.
    pub slot: u32,
    pub extra: u32,
    pub name: u32,
    pub picture: u32,
    pub parent: u32,
    pub first_child: u32,
    pub next_sibling: u32,
    pub previous_sibling: u32,
    /// Its first link in `Scene::members`.
    pub memberships: u32,
    /// Its first link among the watchers of `Scene::census`.
    pub watches: u32,
    /// `NONE` for a prop.
    pub troupe: u16,
    /// The innermost state or, before the first entry, the state to start in.
    pub state: u16,
    /// Commands and entries that count towards a runaway; `u16::MAX` once stopped as a runaway.
    pub work: u16,
    pub flags: u8,
    /// How many of its forebears were spawned in the same instant.
    pub generation: u8,
}

impl Node {
    pub const ENTERED: u8 = 1;
    /// It is to be sampled at the end of each tick.
    pub const SAMPLED: u8 = 2;
    /// The sampler has it on a list.
    pub const LISTED: u8 = 4;
    /// The current cascade of causes has come to it.
    pub const REACHED: u8 = 8;

    pub const NEW: Self = Self {
        place: 0,
        stream: Stream(0),
        slot: NIL,
        extra: NIL,
        name: NIL,
        picture: NIL,
        parent: NIL,
        first_child: NIL,
        next_sibling: NIL,
        previous_sibling: NIL,
        memberships: NIL,
        watches: NIL,
        troupe: NONE,
        state: NONE,
        work: 0,
        flags: 0,
        generation: 0,
    };

    #[inline]
    pub fn is(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    #[inline]
    pub fn entered_state(&self) -> u16 {
        if self.is(Self::ENTERED) { self.state } else { NONE }
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.work == u16::MAX
    }
}

/// What is counted while one instant settles.
#[derive(Debug, Default)]
pub struct Instant {
    /// The objects whose `work` or `generation` is not 0.
    pub busy: Vec<u32>,
    spawns: u32,
    late_spawns: u32,
}

clone_reusing_memory!(Instant { busy, spawns, late_spawns });

impl Scene {
    /// Adds a prop, which a troupe may then take in.
    pub fn add(&mut self) -> u32 {
        let node = Node { place: self.spawned, stream: Stream::new(self.seed, self.spawned), ..Node::NEW };
        self.spawned += 1;
        if let Some(index) = self.vacant.pop() {
            self.nodes[index as usize] = node;
            self.poses[index as usize] = Pose::at_rest(self.pose(index).generation, 0);
            return index;
        }
        // Growing these aligned arrays copies them, so while a stage is being filled they double.
        if self.nodes.len() == self.nodes.capacity() && self.is_being_filled() {
            self.set_room(self.nodes.len() * 2);
        }
        push_lean(&mut self.nodes, node);
        push_lean(&mut self.poses, Pose::NEW);
        self.wheel.add_timer();
        self.nodes.len() as u32 - 1
    }

    /// Whether most of many objects are new since the last tick.
    pub fn is_being_filled(&self) -> bool {
        self.fresh.len() > BULK.max(self.nodes.len() / 2)
    }

    fn set_room(&mut self, objects: usize) {
        set_capacity(&mut self.nodes, objects);
        set_capacity(&mut self.poses, objects);
        self.wheel.set_room(objects);
    }

    /// Gives back the spare room that spawning many objects at once has left.
    pub fn trim(&mut self) {
        let objects = self.nodes.len();
        if self.nodes.capacity() > objects + objects / 4 {
            self.set_room(objects + objects / 32);
        }
        self.fresh.shrink_to(BULK);
    }

    /// Arranges a new machine's first entry.
    pub fn await_entry(&mut self, index: u32) {
        if self.ticking {
            self.post(Delivery { target: self.id(index), sender: None, what: What::Enter });
        } else {
            self.fresh.push(index);
        }
    }

    /// Counts a spawn by a machine. `Ok` holds the new object's generation; `Err`, a fault not yet reported.
    pub fn allow_spawn(&mut self, by: u32) -> Result<u8, Option<FaultCause>> {
        let generation = self.node(by).generation.saturating_add(1);
        let Instant { spawns, late_spawns, .. } = &mut self.instant;
        let refused = |spawns: u32, late: u32| spawns > MOST_SPAWNS || late > MOST_LATE_SPAWNS;
        if refused(*spawns, *late_spawns) {
            return Err(None);
        }
        *spawns += 1;
        *late_spawns += u32::from(generation > LATE_GENERATION);
        if refused(*spawns, *late_spawns) { Err(Some(FaultCause::EndlessSpawning)) } else { Ok(generation) }
    }

    #[inline]
    pub fn end_instant(&mut self) {
        for index in self.instant.busy.drain(..) {
            let node = &mut self.nodes[index as usize];
            (node.work, node.generation) = (0, 0);
        }
        (self.instant.spawns, self.instant.late_spawns) = (0, 0);
        self.end_cascade();
    }

    /// Replaces an object's deadline, which is not in the past.
    #[inline]
    pub fn schedule(&mut self, index: u32, due: Time) {
        let Node { place, slot, troupe, .. } = *self.node(index);
        self.wheel.schedule(index, Seat { place, slot, troupe }, due);
    }

    /// An object, then its parent, and so on.
    #[inline]
    pub fn lineage(&self, index: u32) -> impl Iterator<Item = u32> {
        let known = |index: u32| (index != NIL).then_some(index);
        core::iter::successors(known(index), move |&index| known(self.node(index).parent))
    }

    /// In no useful order.
    pub fn children(&self, index: u32) -> impl Iterator<Item = u32> {
        let known = |index: u32| (index != NIL).then_some(index);
        core::iter::successors(known(self.node(index).first_child), move |&child| {
            known(self.node(child).next_sibling)
        })
    }

    /// Fills `family` with an object and its descendants, in spawn order.
    pub fn collect_family(&self, root: u32, family: &mut Vec<u32>) {
        family.clear();
        family.push(root);
        let mut next = 0;
        while let Some(&index) = family.get(next) {
            family.extend(self.children(index));
            next += 1;
        }
        family.sort_unstable_by_key(|&index| self.node(index).place);
    }

    /// Gives the newest object its parent, so a parent is always older than its children.
    pub fn set_parent(&mut self, index: u32, parent: ObjectId) -> Result<(), FaultCause> {
        let parent = self.index(parent).filter(|&parent| parent != index).ok_or(FaultCause::NoParent)?;
        if self.lineage(parent).count() > DEEPEST.into() {
            return Err(FaultCause::TooDeep);
        }
        self.unfile(index);
        self.leave_parent(index);
        self.join_parent(index, parent);
        self.file(index);
        self.poses[index as usize].flags &= !Pose::PAUSED;
        if self.is_paused(parent) {
            self.pause(index);
        }
        Ok(())
    }

    pub fn join_parent(&mut self, index: u32, parent: u32) {
        let next = core::mem::replace(&mut self.node_mut(parent).first_child, index);
        if next != NIL {
            self.node_mut(next).previous_sibling = index;
        }
        let node = self.node_mut(index);
        (node.parent, node.next_sibling, node.previous_sibling) = (parent, next, NIL);
    }

    fn leave_parent(&mut self, index: u32) {
        let Node { parent, next_sibling: next, previous_sibling: previous, .. } = *self.node(index);
        if next != NIL {
            self.node_mut(next).previous_sibling = previous;
        }
        if previous != NIL {
            self.node_mut(previous).next_sibling = next;
        } else if parent != NIL {
            self.node_mut(parent).first_child = next;
        }
    }

    pub fn set_name(&mut self, index: u32, name: &str) {
        self.unfile(index);
        let name = self.names.intern(name);
        self.names.replace(&mut self.nodes[index as usize].name, name);
        self.file(index);
    }

    pub fn set_picture(&mut self, index: u32, res: Name<'_>) {
        let res = self.retain_name(index, res);
        self.names.want_picture(res);
        self.names.replace(&mut self.nodes[index as usize].picture, res);
        self.collisions.grids.note_moved(index);
    }

    pub fn pause(&mut self, index: u32) {
        if !self.is_paused(index) {
            self.extra_mut(index).paused_at = self.now;
            self.poses[index as usize].flags |= Pose::PAUSED;
            self.node_mut(index).flags &= !Node::SAMPLED;
            self.wheel.cancel(index);
        }
    }

    /// Starts a paused object's clock again. The caller runs it, or removes it.
    pub fn unpause(&mut self, index: u32) {
        let pause = self.now - self.extra(index).paused_at;
        self.poses[index as usize].flags &= !Pose::PAUSED;
        self.body_mut(index).delay(pause);
        let Node { troupe, slot, .. } = *self.node(index);
        if let Some(troupe) = self.troupes.get_mut(usize::from(troupe)) {
            troupe.pool.delay(slot, pause);
        }
    }

    /// Removes an object that has left its states and has no children.
    pub fn remove(&mut self, index: u32) {
        self.unwatch(index);
        self.unfile(index);
        self.leave_parent(index);
        self.wheel.cancel(index);
        self.forget_contacts(index, 0..NONE);
        for delivery in self.held.remove(&index).unwrap_or_default() {
            self.discard(delivery);
        }
        let node = core::mem::replace(self.node_mut(index), Node::NEW);
        if node.extra != NIL {
            self.extras.free(node.extra);
        }
        self.names.release(node.name);
        self.names.release(node.picture);
        match self.troupes.get_mut(usize::from(node.troupe)) {
            Some(troupe) => troupe.dismiss(node.slot, &mut self.nodes, &mut self.wheel),
            None => self.names.release(node.slot),
        }
        let generation = self.pose(index).generation + 1;
        self.poses[index as usize] = Pose::at_rest(generation, Pose::DEAD);
        // An index whose generations are used up is retired, so that no stale id comes back to life.
        if generation != u32::MAX {
            self.vacant.push(index);
        }
    }
}
