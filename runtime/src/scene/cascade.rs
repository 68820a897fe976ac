//! Follows what causes what within one instant, to tell a runaway from work that is only long.
//!
//! Causes spread in *rounds*: the deliveries that the last round queued, or the turn of an object that it
//! woke. Finite work keeps reaching new objects, or ends; a circle of causes comes back to the same ones. So
//! an object's work adds up from turn to turn only once several rounds in a row have reached nobody new.
//! A circle that multiplies can fill the memory before that, so the waiting deliveries have a limit too.

use super::{Delivery, Node, Scene};
use alloc::vec::Vec;
use hashbrown::HashMap;

/// The rounds in a row that may reach nobody new, as replies and forwarded events do.
const FREE_ROUNDS: u32 = 8;

/// The most deliveries that objects may have made in one instant, and that have not arrived.
pub const MOST_WAITING: isize = 4_000_000;

#[derive(Debug, Default)]
pub struct Cascade {
    /// The objects that are `Node::REACHED`.
    reached: Vec<u32>,
    /// The rounds that have led up to this turn since one reached somebody new.
    stale_rounds: u32,
    /// How many deliveries at the front of the queue belong to this round.
    left_in_round: usize,
    /// Each object that has been woken, with the `stale_rounds` of its cause.
    woken: HashMap<u32, u32>,
    /// The deliveries that this instant has set aside for paused objects, less those that it has taken back.
    set_aside: isize,
    /// `MOST_WAITING` was reached, and the queue has not been empty since.
    flooded: bool,
    /// The running object has sent something into a flood.
    pub refused: bool,
}

clone_reusing_memory!(Cascade { reached, stale_rounds, left_in_round, woken, set_aside, flooded, refused });

impl Scene {
    /// Whether the running object may queue so many more deliveries. If not, it is a runaway.
    pub fn admits(&mut self, deliveries: usize) -> bool {
        let cascade = &mut self.cascade;
        cascade.flooded |= (self.queue.len() + deliveries) as isize + cascade.set_aside > MOST_WAITING;
        cascade.refused |= cascade.flooded;
        !cascade.flooded
    }

    #[inline]
    pub fn next_delivery(&mut self) -> Option<Delivery> {
        let cascade = &mut self.cascade;
        let Some(delivery) = self.queue.pop_front() else {
            if cascade.flooded {
                (cascade.flooded, cascade.set_aside) = (false, 0);
                self.queue.shrink_to_fit();
            }
            return None;
        };
        match cascade.left_in_round.checked_sub(1) {
            Some(left) => cascade.left_in_round = left,
            None => {
                cascade.left_in_round = self.queue.len();
                cascade.stale_rounds = cascade.stale_rounds.saturating_add(1);
            }
        }
        Some(delivery)
    }

    /// Keeps a delivery until its paused receiver resumes.
    pub fn set_aside(&mut self, index: u32, delivery: Delivery) {
        self.cascade.set_aside += 1;
        self.held.entry(index).or_default().push(delivery);
    }

    /// Puts what waited for an object at the front of the queue.
    pub fn take_back(&mut self, index: u32) {
        let backlog = self.held.remove(&index).unwrap_or_default();
        self.cascade.set_aside -= backlog.len() as isize;
        self.cascade.left_in_round += backlog.len();
        backlog.into_iter().rev().for_each(|delivery| self.queue.push_front(delivery));
    }

    /// Gives an object a turn in this instant, as an effect of the current one.
    pub fn rouse(&mut self, index: u32) {
        self.cascade.woken.insert(index, self.cascade.stale_rounds);
        self.schedule(index, self.now);
    }

    /// Notes the turn of an object that is due. Unless it was woken, nothing in this instant has caused it.
    #[inline]
    pub fn begin_due_turn(&mut self, index: u32) {
        if !self.cascade.woken.is_empty()
            && let Some(stale_rounds) = self.cascade.woken.remove(&index)
        {
            self.cascade.stale_rounds = stale_rounds.saturating_add(1);
            return self.begin_caused_turn(index);
        }
        self.forget_reached();
    }

    /// Notes a turn that a delivery or a waking brings. Its work is counted afresh, except in a circle.
    pub fn begin_caused_turn(&mut self, index: u32) {
        let node = &mut self.nodes[index as usize];
        // There is no end to the objects that a circle can spawn, so they do not count as new.
        if !node.is(Node::REACHED) && node.generation == 0 {
            node.flags |= Node::REACHED;
            self.cascade.reached.push(index);
            self.cascade.stale_rounds = 0;
        }
        if self.cascade.stale_rounds <= FREE_ROUNDS && !node.is_stopped() {
            // Not 0, which would list it as busy once more.
            node.work = node.work.min(1);
        }
    }

    #[inline]
    fn forget_reached(&mut self) {
        self.cascade.stale_rounds = 0;
        while let Some(index) = self.cascade.reached.pop() {
            self.nodes[index as usize].flags &= !Node::REACHED;
        }
    }

    #[inline]
    pub fn end_cascade(&mut self) {
        self.forget_reached();
        self.cascade.set_aside = 0;
        if !self.cascade.woken.is_empty() {
            self.cascade.woken.clear();
        }
    }
}
