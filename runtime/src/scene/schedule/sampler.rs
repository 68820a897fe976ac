//! The objects that are looked at when a tick ends, in spawn order.

use crate::scene::index::ObjectIndex;
use crate::scene::tree::{Mark, Node, Tree};
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

/// An object's place in spawn order, and its index. It is stale if the index has passed to another object.
type Listing = (u64, ObjectIndex);

#[derive(Debug, Default)]
pub struct Sampler {
    /// What the last pass left, in order.
    listed: Vec<Listing>,
    /// What this pass has been through.
    passed: Vec<Listing>,
    /// What has joined since, which a pass merges in.
    joining: BinaryHeap<Reverse<Listing>>,
    /// What joined this pass too late.
    late: Vec<Reverse<Listing>>,
    /// How far this pass is in `listed`.
    next: usize,
    /// The first place of the objects spawned during this pass, which wait for the next.
    limit: u64,
}

clone_reusing_memory!(Sampler { listed, passed, joining, late, next, limit });

impl Sampler {
    /// An object that is no longer sampled stays listed until a pass comes to it.
    #[inline]
    pub fn set(&mut self, node: &mut Node, index: ObjectIndex, sampled: bool) {
        if sampled && !node.is(Mark::Listed) {
            self.joining.push(Reverse((node.place(), index)));
            node.set(Mark::Listed, true);
        }
        node.set(Mark::Sampled, sampled);
    }

    #[inline]
    pub fn begin(&mut self, tree: &Tree) -> bool {
        self.limit = tree.spawned();
        !self.is_empty()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.joining.is_empty()
    }

    pub fn next(&mut self, tree: &mut Tree) -> Option<ObjectIndex> {
        let Self { listed, passed, joining, late, next, limit } = self;
        loop {
            let (place, index) = match (listed.get(*next), joining.peek()) {
                (Some(&old), new) if new.is_none_or(|new| old < new.0) => {
                    *next += 1;
                    old
                }
                (_, Some(_)) => joining.pop()?.0,
                (_, None) => break,
            };
            let node = tree.node_mut(index);
            if node.place() != place || !node.is(Mark::Listed) {
                continue;
            }
            if place >= *limit || passed.last().is_some_and(|&(last, _)| place < last) {
                late.push(Reverse((place, index)));
            } else if node.is(Mark::Sampled) {
                passed.push((place, index));
                tree.prefetch_after(index);
                return Some(index);
            } else {
                node.set(Mark::Listed, false);
            }
        }
        core::mem::swap(listed, passed);
        passed.clear();
        joining.extend(late.drain(..));
        *next = 0;
        None
    }
}
