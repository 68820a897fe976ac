//! Fetches the memory of objects ahead of their deadlines.
//!
//! Deadlines come in no order of memory, and handling one takes too long for the processor to look past.
//! Reading a word of each object in one short loop lets the cache misses overlap.

use super::Node;
use super::agenda::{Entry, WARMED};
use super::wheel::Timer;
use crate::Machine;
use crate::body::Pose;
use crate::graph::{Kind, NONE};
use crate::machine::Process;
use crate::slab::NIL;
use core::hint::black_box;

/// Below this many objects, a stage stays in the processor's cache anyway.
const CACHED: usize = 4096;

/// The objects that are coming, and their slots in one troupe: most runs of deadlines are of one machine.
pub struct Coming<'a> {
    entries: &'a [Entry],
    pub troupe: u16,
    slots: [u32; WARMED],
}

impl<'a> Coming<'a> {
    /// `None` where fetching is not worth its cost.
    #[inline]
    pub fn new(timers: &[Timer], entries: &'a [Entry]) -> Option<Self> {
        if timers.len() < CACHED {
            return None;
        }
        let mut coming = Self { entries, troupe: NONE, slots: [NIL; WARMED] };
        for (entry, slot) in entries.iter().zip(&mut coming.slots) {
            let seat = timers[entry.object as usize].seat;
            (*slot, coming.troupe) = (seat.slot, seat.troupe);
        }
        Some(coming)
    }

    pub fn warm_nodes(&self, nodes: &[Node]) {
        black_box(self.entries.iter().fold(0, |all, entry| all | nodes[entry.object as usize].flags));
    }

    #[inline(never)]
    pub fn warm_pool<M: Machine>(&self, pool: &[Option<(M, Process<M>)>], poses: &[Pose], with_data: bool) {
        for (entry, &slot) in self.entries.iter().zip(&self.slots) {
            if M::GRAPH.has(Kind::MOTION) {
                black_box(poses[entry.object as usize].flags);
            }
            if let Some(Some((_, process))) = pool.get(slot as usize) {
                black_box(process.slots.clone());
            }
            // The struct cannot be read without knowing its type, but the entry before it ends where it starts.
            if with_data && size_of::<M>() > 0 {
                black_box(pool.get((slot as usize).wrapping_sub(1)).map(Option::is_some));
            }
        }
    }
}
