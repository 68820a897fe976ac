//! A hierarchical timing wheel: each object's next deadline, found without looking at the others.
//!
//! Level 0 has a slot for each millisecond of the next four seconds; each further level is 32 times
//! coarser. Slots are lists linked through the timers, so the wheel never allocates for them. Only the
//! slot that the clock is in is put in exact order.

use crate::slab::{NIL, push_lean};
use crate::time::{NEVER, Time};
use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

/// A slot of level 0 is 2^20 ns long.
const FINE_BITS: u32 = 20;
const FINE_SLOTS: usize = 4096;
/// The same for the other levels. Each level spans two slots of the next, so that a deadline too far for
/// one level is never in the slot that the clock is in on the next.
const COARSE_BITS: [u32; 7] = [31, 36, 41, 46, 51, 56, 61];
const COARSE_SLOTS: usize = 64;
const SLOTS: usize = FINE_SLOTS + COARSE_BITS.len() * COARSE_SLOTS;

/// In a timer's `previous`, this plus a slot marks the head of that slot's list.
const HEAD: u32 = NIL - SLOTS as u32;

#[derive(Clone, Copy, Debug)]
struct Timer {
    due: Time,
    next: u32,
    /// `NIL` when it is in no slot.
    previous: u32,
}

/// A deadline in the current slot. It is stale if the timer has changed since.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The time within the slot, above the object's place in spawn order.
    key: u64,
    object: u32,
}

const PLACE_BITS: u32 = 64 - FINE_BITS;

impl Entry {
    #[inline]
    fn new(due: Time, place: u64, object: u32) -> Self {
        Self { key: due << PLACE_BITS | place & ((1 << PLACE_BITS) - 1), object }
    }
}

#[derive(Debug, Default)]
pub struct Wheel {
    timers: Vec<Timer>,
    /// Empty until the first object is added.
    heads: Vec<u32>,
    /// One bit a slot; it may stay set for a slot that has been emptied.
    occupied: Vec<u64>,
    /// The start of the current slot.
    cursor: Time,
    /// The current slot, the latest first.
    sorted: Vec<Entry>,
    /// What has been added to the current slot since it was sorted.
    added: BinaryHeap<Reverse<(u64, u32)>>,
}

clone_reusing_memory!(Wheel { timers, heads, occupied, cursor, sorted, added });

impl Wheel {
    pub fn add_timer(&mut self) {
        if self.heads.is_empty() {
            (self.heads, self.occupied) = (vec![NIL; SLOTS], vec![0; SLOTS / 64]);
            self.sorted.reserve(64);
            self.added.reserve(64);
        }
        push_lean(&mut self.timers, Timer { due: NEVER, next: NIL, previous: NIL });
    }

    #[inline]
    pub fn cancel(&mut self, object: u32) {
        let timer = &mut self.timers[object as usize];
        let Timer { next, previous, .. } =
            core::mem::replace(timer, Timer { due: NEVER, next: NIL, previous: NIL });
        if previous == NIL {
            return;
        }
        if next != NIL {
            self.timers[next as usize].previous = previous;
        }
        match previous.checked_sub(HEAD) {
            Some(slot) => self.heads[slot as usize] = next,
            None => self.timers[previous as usize].next = next,
        }
    }

    /// Replaces an object's deadline, which is not in the past.
    #[inline]
    pub fn schedule(&mut self, object: u32, place: u64, due: Time) {
        if self.timers[object as usize].due == due {
            return;
        }
        self.cancel(object);
        self.timers[object as usize].due = due;
        if due >> FINE_BITS == self.cursor >> FINE_BITS {
            self.added.push(Reverse((Entry::new(due, place, object).key, object)));
        } else if due != NEVER {
            self.link(object, due);
        }
    }

    #[inline]
    fn link(&mut self, object: u32, due: Time) {
        let ahead = |bits: u32| (due >> bits) - (self.cursor >> bits);
        let slot = if ahead(FINE_BITS) < FINE_SLOTS as u64 {
            (due >> FINE_BITS) as usize % FINE_SLOTS
        } else {
            let level = COARSE_BITS.iter().take_while(|&&bits| ahead(bits) >= COARSE_SLOTS as u64).count();
            FINE_SLOTS + level * COARSE_SLOTS + (due >> COARSE_BITS[level]) as usize % COARSE_SLOTS
        };
        let next = core::mem::replace(&mut self.heads[slot], object);
        self.occupied[slot / 64] |= 1 << (slot % 64);
        self.timers[object as usize] = Timer { due, next, previous: HEAD + slot as u32 };
        if next != NIL {
            self.timers[next as usize].previous = object;
        }
    }

    /// The earliest deadline up to `end`, with the earliest-spawned object that has it.
    /// `place` gives an object's place in spawn order.
    #[inline]
    pub fn peek(&mut self, end: Time, place: impl Fn(u32) -> u64) -> Option<(Time, u32)> {
        loop {
            let added = self.added.peek().map(|&Reverse((key, object))| Entry { key, object });
            let (entry, is_added) = match (self.sorted.last(), added) {
                (Some(&sorted), Some(added)) if added.key < sorted.key => (added, true),
                (Some(&sorted), _) => (sorted, false),
                (None, Some(added)) => (added, true),
                (None, None) if end >> FINE_BITS <= self.cursor >> FINE_BITS => return None,
                (None, None) => {
                    self.advance(end, &place);
                    continue;
                }
            };
            let due = self.timers[entry.object as usize].due;
            if due >> FINE_BITS == self.cursor >> FINE_BITS
                && Entry::new(due, place(entry.object), entry.object).key == entry.key
            {
                return (due <= end).then_some((due, entry.object));
            }
            if is_added {
                self.added.pop();
            } else {
                self.sorted.pop();
            }
        }
    }

    /// Moves to the next slot that may hold something, or to the one that holds `end`.
    fn advance(&mut self, end: Time, place: &impl Fn(u32) -> u64) {
        let mut next = end >> FINE_BITS << FINE_BITS;
        let from = core::mem::replace(&mut self.cursor, next);
        if self.heads.is_empty() {
            return;
        }
        next = self.next_fine(from, next);
        let coarse = COARSE_BITS.iter().enumerate().map(|(level, &bits)| (FINE_SLOTS / 64 + level, bits));
        for (word, bits) in coarse.clone().take_while(|&(_, bits)| from >> bits != end >> bits) {
            let first = (from >> bits) + 1;
            let gap = self.occupied[word].rotate_right(first as u32 % 64).trailing_zeros();
            if gap < 64 && first + u64::from(gap) <= next >> bits {
                next = (first + u64::from(gap)) << bits;
            }
        }
        self.cursor = next;
        for (word, bits) in coarse.take_while(|&(_, bits)| from >> bits != next >> bits) {
            let mut object = self.empty_slot(word * 64 + (next >> bits) as usize % COARSE_SLOTS);
            while object != NIL {
                let Timer { due, next, .. } = self.timers[object as usize];
                self.link(object, due);
                object = next;
            }
        }
        let mut object = self.empty_slot((next >> FINE_BITS) as usize % FINE_SLOTS);
        while object != NIL {
            let timer = &mut self.timers[object as usize];
            self.sorted.push(Entry::new(timer.due, place(object), object));
            timer.previous = NIL;
            object = timer.next;
        }
        self.sorted.sort_unstable_by_key(|entry| Reverse(entry.key));
    }

    /// The start of the first occupied slot of level 0 after `from`, or `limit` if that is sooner.
    fn next_fine(&self, from: Time, limit: Time) -> Time {
        let mut slot = (from >> FINE_BITS) + 1;
        let end = (limit >> FINE_BITS).min(slot + FINE_SLOTS as u64);
        while slot < end {
            let ahead = self.occupied[slot as usize % FINE_SLOTS / 64] >> (slot % 64);
            if ahead != 0 {
                return limit.min((slot + u64::from(ahead.trailing_zeros())) << FINE_BITS);
            }
            slot += 64 - slot % 64;
        }
        limit
    }

    fn empty_slot(&mut self, slot: usize) -> u32 {
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        core::mem::replace(&mut self.heads[slot], NIL)
    }
}

#[cfg(test)]
mod tests {
    use super::{NEVER, Wheel};

    #[test]
    fn gives_deadlines_in_the_order_of_a_plain_scan() {
        let mut rng = fastrand::Rng::with_seed(1);
        for scale in [8, 22, 33, 40, 50] {
            let (mut wheel, mut model, mut now) = (Wheel::default(), [NEVER; 40], 0);
            model.iter().for_each(|_| wheel.add_timer());
            for _ in 0..3000 {
                let mut span = || rng.u64(..1 << scale) >> rng.u32(..scale);
                let (due, end) = (now + span(), now + span() / 4);
                let object = rng.usize(..model.len());
                model[object] = if rng.u8(..10) == 0 { NEVER } else { due };
                wheel.schedule(object as u32, object as u64, model[object]);
                loop {
                    let expected = model.iter().copied().zip(0..).min().filter(|&(due, _)| due <= end);
                    assert_eq!(wheel.peek(end, u64::from), expected);
                    let Some((_, object)) = expected else { break };
                    model[object as usize] = NEVER;
                    wheel.cancel(object);
                }
                now = end;
            }
        }
    }
}
