//! The objects that are looked at when a tick ends, in spawn order.

use super::{Node, Scene};
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

/// An object's place in spawn order, and its index.
type Listing = (u64, u32);

#[derive(Debug, Default)]
pub struct Sampler {
    /// What the last pass left, in order.
    listed: Vec<Listing>,
    /// What this pass has been through.
    passed: Vec<Listing>,
    joining: BinaryHeap<Reverse<Listing>>,
    /// What joined this pass too late.
    late: Vec<Reverse<Listing>>,
    next: usize,
    /// The first place of the objects spawned during this pass, which wait for the next.
    limit: u64,
}

clone_reusing_memory!(Sampler { listed, passed, joining, late, next, limit });

impl Scene {
    #[inline]
    pub fn set_sampled(&mut self, index: u32, sampled: bool) {
        let node = &mut self.nodes[index as usize];
        if !sampled {
            node.flags &= !Node::SAMPLED;
        } else {
            if !node.is(Node::LISTED) {
                self.sampler.joining.push(Reverse((node.place, index)));
            }
            node.flags |= Node::SAMPLED | Node::LISTED;
        }
    }

    /// Returns whether there is anything to sample.
    #[inline]
    pub fn begin_sampling(&mut self) -> bool {
        self.sampler.limit = self.spawned;
        !(self.sampler.listed.is_empty() && self.sampler.joining.is_empty())
    }

    /// The next object of this pass. One that an earlier object has woken is still in time.
    pub fn next_to_sample(&mut self) -> Option<u32> {
        let Sampler { listed, passed, joining, late, next, limit } = &mut self.sampler;
        loop {
            let (place, index) = match (listed.get(*next), joining.peek()) {
                (Some(&old), new) if new.is_none_or(|new| old < new.0) => {
                    *next += 1;
                    old
                }
                (_, Some(_)) => joining.pop()?.0,
                (_, None) => break,
            };
            let node = &mut self.nodes[index as usize];
            if node.place != place || !node.is(Node::LISTED) {
                continue;
            }
            if place >= *limit || passed.last().is_some_and(|&(last, _)| place < last) {
                late.push(Reverse((place, index)));
            } else if node.is(Node::SAMPLED) {
                passed.push((place, index));
                return Some(index);
            } else {
                node.flags &= !Node::LISTED;
            }
        }
        core::mem::swap(listed, passed);
        passed.clear();
        joining.extend(late.drain(..));
        *next = 0;
        None
    }
}
