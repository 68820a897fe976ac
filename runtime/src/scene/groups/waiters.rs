//! Queues of objects that give up the first spawned first, and that an object may leave at any time.
//!
//! Each is a pairing heap, so joining takes constant time and leaving logarithmic.

use super::lists::Key;
use crate::scene::index::{ObjectIndex, OwnLinks};
use crate::slab::{NIL, Slab};

/// One object in one queue.
#[derive(Clone, Copy, Debug)]
pub struct Waiter {
    pub key: Key,
    /// The answer that it was given.
    pub saw: bool,
    /// Its guard has asked for it in the round of guards that is under way.
    pub is_renewed: bool,
    /// Where its key's count is kept.
    pub tally: u32,
    pub object: ObjectIndex,
    /// The same object's next older waiter, in any queue.
    pub older: OwnLinks,
    place: u64,
    /// The first of the heaps below it, all of whose objects were spawned no earlier.
    child: u32,
    next: u32,
    /// The one whose `child` or `next` it is.
    previous: u32,
}

impl Waiter {
    pub fn new(
        (key, tally): (Key, u32),
        saw: bool,
        object: ObjectIndex,
        place: u64,
        older: OwnLinks,
    ) -> Self {
        Self { key, saw, is_renewed: true, tally, object, older, place, child: NIL, next: NIL, previous: NIL }
    }
}

/// A queue is known by its first waiter, or `NIL`, which its owner keeps.
#[derive(Debug, Default)]
pub struct Waiters {
    all: Slab<Waiter>,
}

clone_reusing_memory!(Waiters { all });

impl Waiters {
    pub fn get(&self, waiter: u32) -> &Waiter {
        &self.all[waiter]
    }

    pub fn get_mut(&mut self, waiter: u32) -> &mut Waiter {
        &mut self.all[waiter]
    }

    pub fn join(&mut self, first: &mut u32, waiter: Waiter) -> u32 {
        let waiter = self.all.insert(waiter);
        *first = self.meld(*first, waiter);
        waiter
    }

    pub fn leave(&mut self, first: &mut u32, waiter: u32) {
        let Waiter { child, next, previous, .. } = self.all[waiter];
        self.all.free(waiter);
        if waiter == *first {
            *first = NIL;
        } else {
            let before = &mut self.all[previous];
            *if before.child == waiter { &mut before.child } else { &mut before.next } = next;
            if next != NIL {
                self.all[next].previous = previous;
            }
        }
        let below = self.meld_row(child);
        *first = self.meld(*first, below);
    }

    /// Melds a row of heaps in pairs, and then those from the last to the first, which keeps heaps shallow.
    fn meld_row(&mut self, mut row: u32) -> u32 {
        let mut pairs = NIL;
        while row != NIL {
            let (one, other) = (row, self.all[row].next);
            row = if other == NIL { NIL } else { self.all[other].next };
            let pair = self.meld(one, other);
            self.all[pair].next = core::mem::replace(&mut pairs, pair);
        }
        let mut whole = NIL;
        while pairs != NIL {
            let next = self.all[pairs].next;
            whole = self.meld(whole, core::mem::replace(&mut pairs, next));
        }
        whole
    }

    /// The `next` and `previous` of a heap's first waiter mean nothing.
    fn meld(&mut self, one: u32, other: u32) -> u32 {
        if one == NIL || other == NIL {
            return one.min(other);
        }
        let (top, below) =
            if self.all[one].place <= self.all[other].place { (one, other) } else { (other, one) };
        let next = core::mem::replace(&mut self.all[top].child, below);
        (self.all[below].previous, self.all[below].next) = (top, next);
        if next != NIL {
            self.all[next].previous = below;
        }
        top
    }
}

#[cfg(test)]
mod tests {
    use super::{Key, NIL, ObjectIndex, OwnLinks, Waiter, Waiters};
    use crate::scene::NameId;
    use alloc::vec::Vec;

    #[test]
    fn the_first_is_always_the_earliest_spawned() {
        let (mut rng, key) = (fastrand::Rng::with_seed(1), Key::new(NameId::NONE, ObjectIndex::NONE));
        let (mut waiters, mut first, mut model) = (Waiters::default(), NIL, Vec::new());
        for _ in 0..3000 {
            if model.is_empty() || rng.u8(..100) < 55 {
                let place = rng.u64(..500);
                let waiter = Waiter::new((key, 0), false, ObjectIndex::NONE, place, OwnLinks::NONE);
                model.push((place, waiters.join(&mut first, waiter)));
            } else {
                let leaving = if rng.bool() { first } else { model[rng.usize(..model.len())].1 };
                waiters.leave(&mut first, leaving);
                model.retain(|&(_, waiter)| waiter != leaving);
            }
            let earliest = (first != NIL).then(|| waiters.get(first).place);
            assert_eq!(earliest, model.iter().map(|&(place, _)| place).min());
        }
    }
}
