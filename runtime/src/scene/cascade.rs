//! Follows what causes what within one instant, to tell a runaway from work that is only long.
//!
//! Causes spread in *rounds*: the deliveries that the last round queued, or the turn of an object that it
//! woke. Finite work keeps reaching new objects, or ends; a circle of causes comes back to the same ones. So
//! an object's work adds up from turn to turn only once several rounds in a row have reached nobody new.

use super::index::ObjectIndex;
use super::tree::{Mark, Tree};
use crate::FaultCause;
use alloc::vec::Vec;

/// The rounds in a row that may reach nobody new, as replies and forwarded events do.
const FREE_ROUNDS: u32 = 8;

/// The most objects that machines may spawn while one instant settles.
const MOST_SPAWNS: u32 = 1_000_000;

/// Spawns by an object with this many forebears, all spawned in the same instant, look like a runaway...
const DEEP_SPAWN: u8 = 4;

/// ...once there are this many of them.
const MOST_DEEP_SPAWNS: u32 = 20_000;

/// Between instants, all of it is empty or 0.
#[derive(Debug, Default)]
pub struct Cascade {
    /// It includes each object that is `Mark::Reached`.
    reached: Vec<ObjectIndex>,
    /// The rounds that have led up to this turn since one reached somebody new.
    stale_rounds: u32,
    /// It includes each object that has a cause.
    woken: Vec<ObjectIndex>,
    /// By index, for an object that has been woken, the `stale_rounds` that its turn will have; else 0.
    causes: Vec<u32>,
    /// It includes each object whose `work` or `spawn_depth` is not 0.
    busy: Vec<ObjectIndex>,
    spawns: u32,
    deep_spawns: u32,
}

clone_reusing_memory!(Cascade { reached, stale_rounds, woken, causes, busy, spawns, deep_spawns });

impl Cascade {
    #[inline]
    pub fn begin_round(&mut self) {
        self.stale_rounds = self.stale_rounds.saturating_add(1);
    }

    /// Notes that an object's next turn is an effect of the current one.
    pub fn note_woken(&mut self, index: ObjectIndex) {
        self.note_woken_by(index, self.cause());
    }

    /// Stands for the current turn as a cause, for `note_woken_by`.
    pub fn cause(&self) -> u32 {
        self.stale_rounds
    }

    pub fn note_woken_by(&mut self, index: ObjectIndex, cause: u32) {
        self.causes.resize(self.causes.len().max(index.get() + 1), 0);
        if core::mem::replace(&mut self.causes[index.get()], cause.saturating_add(1)) == 0 {
            self.woken.push(index);
        }
    }

    /// Notes the turn of an object that is due. Unless it was woken, nothing in this instant has caused it.
    #[inline]
    pub fn begin_due_turn(&mut self, tree: &mut Tree, index: ObjectIndex) {
        if !self.woken.is_empty()
            && let Some(stale_rounds @ 1..) = self.causes.get_mut(index.get()).map(core::mem::take)
        {
            self.stale_rounds = stale_rounds;
            return self.begin_caused_turn(tree, index);
        }
        self.forget_reached(tree);
    }

    /// Notes a turn that a delivery or a waking brings. Its work is counted afresh, except in a circle.
    pub fn begin_caused_turn(&mut self, tree: &mut Tree, index: ObjectIndex) {
        let node = tree.node_mut(index);
        // There is no end to the objects that a circle can spawn, so they do not count as new.
        if !node.is(Mark::Reached) && node.spawn_depth == 0 {
            node.set(Mark::Reached, true);
            self.reached.push(index);
            self.stale_rounds = 0;
        }
        if self.stale_rounds <= FREE_ROUNDS && !node.is_stopped() {
            // Not 0, which would list it as busy once more.
            node.work = node.work.min(1);
        }
    }

    /// Keeps the work that an object has reached by the end of its turn, or `Node::STOPPED`.
    #[inline]
    pub fn end_turn(&mut self, tree: &mut Tree, index: ObjectIndex, work: u16) {
        if core::mem::replace(&mut tree.node_mut(index).work, work) == 0 && work != 0 {
            self.busy.push(index);
        }
    }

    /// Counts a spawn by a machine. `Ok` is for `note_spawned`; `Err` holds a fault, unless it has been reported.
    pub fn allow_spawn(&mut self, tree: &Tree, by: ObjectIndex) -> Result<u8, Option<FaultCause>> {
        let depth = tree.node(by).spawn_depth.saturating_add(1);
        if self.refuses_spawns() {
            return Err(None);
        }
        self.spawns += 1;
        self.deep_spawns += u32::from(depth > DEEP_SPAWN);
        if self.refuses_spawns() { Err(Some(FaultCause::EndlessSpawning)) } else { Ok(depth) }
    }

    pub fn note_spawned(&mut self, tree: &mut Tree, index: ObjectIndex, depth: u8) {
        tree.node_mut(index).spawn_depth = depth;
        self.busy.push(index);
    }

    fn refuses_spawns(&self) -> bool {
        self.spawns > MOST_SPAWNS || self.deep_spawns > MOST_DEEP_SPAWNS
    }

    #[inline]
    fn forget_reached(&mut self, tree: &mut Tree) {
        self.stale_rounds = 0;
        while let Some(index) = self.reached.pop() {
            tree.node_mut(index).set(Mark::Reached, false);
        }
    }

    #[inline]
    pub(super) fn end_instant(&mut self, tree: &mut Tree) {
        while let Some(index) = self.busy.pop() {
            let node = tree.node_mut(index);
            (node.work, node.spawn_depth) = (0, 0);
        }
        (self.spawns, self.deep_spawns) = (0, 0);
        self.forget_reached(tree);
        while let Some(index) = self.woken.pop() {
            self.causes[index.get()] = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Cascade, DEEP_SPAWN, FREE_ROUNDS, FaultCause, MOST_DEEP_SPAWNS, ObjectIndex, Tree};
    use crate::scene::Node;

    /// The work that a round of one delivery begins with, when each turn ends with 10.
    fn round(cascade: &mut Cascade, tree: &mut Tree, index: ObjectIndex) -> u16 {
        cascade.begin_round();
        cascade.begin_caused_turn(tree, index);
        let carried = tree.node(index).work();
        cascade.end_turn(tree, index, 10);
        carried
    }

    #[test]
    fn work_adds_up_only_while_rounds_reach_nobody_new() {
        let (mut cascade, (mut tree, [circling, new])) = (Cascade::default(), Tree::of_props());
        assert_eq!(round(&mut cascade, &mut tree, circling), 0);
        for _ in 0..FREE_ROUNDS {
            assert_eq!(round(&mut cascade, &mut tree, circling), 1);
        }
        assert_eq!(round(&mut cascade, &mut tree, circling), 10);
        round(&mut cascade, &mut tree, new);
        assert_eq!(round(&mut cascade, &mut tree, circling), 1);
    }

    #[test]
    fn a_circle_of_wakings_is_a_circle_too() {
        let (mut cascade, (mut tree, [object])) = (Cascade::default(), Tree::of_props());
        for turn in 0..=FREE_ROUNDS + 1 {
            cascade.end_turn(&mut tree, object, 10);
            cascade.note_woken(object);
            cascade.begin_due_turn(&mut tree, object);
            assert_eq!(tree.node(object).work(), if turn <= FREE_ROUNDS { 1 } else { 10 });
        }
    }

    #[test]
    fn a_runaway_stays_stopped_until_the_instant_ends() {
        let (mut cascade, (mut tree, [object])) = (Cascade::default(), Tree::of_props());
        cascade.end_turn(&mut tree, object, Node::STOPPED);
        cascade.begin_caused_turn(&mut tree, object);
        assert!(tree.node(object).is_stopped());
        cascade.end_instant(&mut tree);
        assert_eq!(tree.node(object).work(), 0);
    }

    #[test]
    fn endless_spawning_is_reported_once_an_instant() {
        let (mut cascade, (mut tree, [spawner])) = (Cascade::default(), Tree::of_props());
        cascade.note_spawned(&mut tree, spawner, DEEP_SPAWN);
        for _ in 0..MOST_DEEP_SPAWNS {
            assert_eq!(cascade.allow_spawn(&tree, spawner), Ok(DEEP_SPAWN + 1));
        }
        assert_eq!(cascade.allow_spawn(&tree, spawner), Err(Some(FaultCause::EndlessSpawning)));
        assert_eq!(cascade.allow_spawn(&tree, spawner), Err(None));
        cascade.end_instant(&mut tree);
        assert_eq!(cascade.allow_spawn(&tree, spawner), Ok(1));
    }
}
