//! A hierarchical timing wheel: each object's next deadline, found without looking at the others.
//!
//! Level 0 has a slot for each millisecond of the next four seconds; each further level is 32 times
//! coarser. Slots are lists linked through the timers, so the wheel never allocates for them. Only the
//! window of slots that the clock is in is put in exact order.

use super::window::{BATCH, Entry, WINDOW_BITS, Window};
use crate::scene::index::{PoolId, PoolSlot};
use crate::slab::{NIL, prefetch, push_lean, set_capacity};
use crate::time::{NEVER, Time};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// A slot of level 0 is 2^20 ns long.
const FINE_BITS: u32 = 20;
const FINE_SLOTS: usize = 4096;
const WINDOW_SLOTS: usize = 1 << (WINDOW_BITS - FINE_BITS);
/// The same for the other levels. Each level spans two slots of the next, so that a deadline too far for
/// one level is never in the slot that the clock is in on the next.
const COARSE_BITS: [u32; 7] = [31, 36, 41, 46, 51, 56, 61];
const COARSE_SLOTS: usize = 64;
const SLOTS: usize = FINE_SLOTS + COARSE_BITS.len() * COARSE_SLOTS;

/// In a timer's `previous`, this plus a slot marks the head of that slot's list.
const HEAD: u32 = NIL - SLOTS as u32;

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Timer {
    due: Time,
    next: u32,
    /// `NIL` when it is in no slot.
    previous: u32,
    owner: Owner,
}

impl Timer {
    /// Whether an entry of the window that starts at `cursor` is still this timer's deadline.
    #[inline]
    fn is_for(&self, entry: Entry, cursor: Time) -> bool {
        self.due == cursor + entry.offset() && entry.has_place(self.owner.place)
    }
}

/// A copy of what ordering a deadline and finding its machine need of the object's node, which spares them a
/// cache miss. It is valid while the object has a deadline.
#[derive(Clone, Copy, Debug, Default)]
pub struct Owner {
    /// In spawn order.
    pub place: u64,
    pub slot: PoolSlot,
    pub pool: PoolId,
}

#[derive(Debug, Default)]
pub struct Wheel {
    /// By the object's index. A timer with a deadline is either linked into one slot, or in `window`.
    timers: Vec<Timer>,
    /// The first timer of each slot. Empty until the first object is added.
    heads: Vec<u32>,
    /// One bit a slot; it may stay set for a slot that has been emptied.
    occupied: Vec<u64>,
    /// The start of the current window. No deadline is before it.
    cursor: Time,
    /// The deadlines of the current window. One is stale if its timer has changed since.
    window: Window,
}

impl Clone for Wheel {
    fn clone(&self) -> Self {
        let Self { timers, heads, occupied, cursor, window } = self;
        let (timers, heads, occupied, window) =
            (timers.clone(), heads.clone(), occupied.clone(), window.clone());
        Self { timers, heads, occupied, cursor: *cursor, window }
    }

    /// The heads are most of a small stage, so those that are empty on both sides are passed over.
    fn clone_from(&mut self, Self { timers, heads, occupied, cursor, window }: &Self) {
        if self.heads.len() == heads.len() {
            for word in (0..occupied.len()).filter(|&word| self.occupied[word] | occupied[word] != 0) {
                self.heads[word * 64..][..64].copy_from_slice(&heads[word * 64..][..64]);
            }
        } else {
            self.heads.clone_from(heads);
        }
        self.timers.clone_from(timers);
        self.occupied.clone_from(occupied);
        self.window.clone_from(window);
        self.cursor = *cursor;
    }
}

#[inline]
fn fine_slot(time: Time) -> usize {
    (time >> FINE_BITS) as usize % FINE_SLOTS
}

impl Wheel {
    pub fn add_timer(&mut self) {
        if self.heads.is_empty() {
            (self.heads, self.occupied) = (vec![NIL; SLOTS], vec![0; SLOTS / 64]);
            self.window.reserve();
        }
        push_lean(&mut self.timers, Timer { due: NEVER, next: NIL, previous: NIL, owner: Owner::default() });
    }

    pub fn set_room(&mut self, objects: usize) {
        set_capacity(&mut self.timers, objects);
    }

    #[inline]
    pub fn cancel(&mut self, object: u32) {
        let timer = &mut self.timers[object as usize];
        let Timer { next, previous, .. } = *timer;
        (timer.due, timer.previous) = (NEVER, NIL);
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn schedule(&mut self, object: u32, owner: Owner, due: Time) {
        if self.timers[object as usize].due == due {
            return;
        }
        self.cancel(object);
        if due != NEVER {
            self.timers[object as usize].owner = owner;
            self.start(object, due);
        }
    }

    /// Notes that an object has moved within its pool.
    pub fn set_slot(&mut self, object: u32, slot: PoolSlot) {
        self.timers[object as usize].owner.slot = slot;
    }

    /// Where an object with a deadline is.
    #[inline]
    pub fn owner(&self, object: u32) -> Owner {
        self.timers[object as usize].owner
    }

    /// Gives a new deadline to an object that has just been popped.
    #[inline]
    pub fn start(&mut self, object: u32, due: Time) {
        let ahead = due - self.cursor;
        if (1 << WINDOW_BITS..(FINE_SLOTS as Time) << FINE_BITS).contains(&ahead) {
            self.link(object, due, fine_slot(due));
        } else {
            self.start_soon_or_late(object, due);
        }
    }

    #[inline(never)]
    fn start_soon_or_late(&mut self, object: u32, due: Time) {
        if due >> WINDOW_BITS == self.cursor >> WINDOW_BITS {
            self.timers[object as usize].due = due;
            let entry = Entry::new(due, self.owner(object).place, object);
            self.window.insert(entry, |entry| self.timers[entry.object as usize].is_for(entry, self.cursor));
        } else {
            self.link(object, due, self.slot(due));
        }
    }

    fn slot(&self, due: Time) -> usize {
        let ahead = |bits: u32| (due >> bits) - (self.cursor >> bits);
        if ahead(FINE_BITS) < FINE_SLOTS as u64 {
            return fine_slot(due);
        }
        let level = COARSE_BITS.iter().take_while(|&&bits| ahead(bits) >= COARSE_SLOTS as u64).count();
        FINE_SLOTS + level * COARSE_SLOTS + (due >> COARSE_BITS[level]) as usize % COARSE_SLOTS
    }

    #[inline]
    fn link(&mut self, object: u32, due: Time, slot: usize) {
        let next = core::mem::replace(&mut self.heads[slot], object);
        self.occupied[slot / 64] |= 1 << (slot % 64);
        let timer = &mut self.timers[object as usize];
        (timer.due, timer.next, timer.previous) = (due, next, HEAD + slot as u32);
        if next != NIL {
            self.timers[next as usize].previous = object;
        }
    }

    /// Takes the earliest deadline up to `end`, of the earliest-spawned object that has it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop(&mut self, end: Time) -> Option<(Time, u32)> {
        loop {
            let Some(entry) = self.window.pop(end - self.cursor) else {
                if end >> WINDOW_BITS == self.cursor >> WINDOW_BITS {
                    return None;
                }
                self.advance(end);
                continue;
            };
            let (due, timer) = (self.cursor + entry.offset(), &mut self.timers[entry.object as usize]);
            if timer.is_for(entry, self.cursor) {
                timer.due = NEVER;
                return Some((due, entry.object));
            }
        }
    }

    /// Whether it is time to call `announce`.
    #[inline]
    pub fn is_near_unannounced(&self) -> bool {
        self.window.is_near_unannounced()
    }

    /// The next batch of deadlines, for `coming`.
    pub fn announce(&mut self) -> Range<usize> {
        let batch = self.window.announce();
        for object in self.window.objects(batch.start.saturating_sub(BATCH)..batch.start) {
            prefetch(&self.timers, object as usize);
        }
        batch
    }

    #[inline]
    pub fn coming(&self, batch: Range<usize>) -> impl Iterator<Item = (u32, Owner)> {
        self.window.objects(batch).map(|object| (object, self.owner(object)))
    }

    /// Moves to the next window that may hold something, or to the one that holds `end`.
    #[inline(never)]
    fn advance(&mut self, end: Time) {
        let mut next = end >> WINDOW_BITS << WINDOW_BITS;
        let from = core::mem::replace(&mut self.cursor, next);
        if self.heads.is_empty() {
            return;
        }
        next = self.next_fine(from, next) >> WINDOW_BITS << WINDOW_BITS;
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
                self.link(object, due, self.slot(due));
                object = next;
            }
        }
        self.open_window();
    }

    fn open_window(&mut self) {
        let first = fine_slot(self.cursor);
        if (self.occupied[first / 64] >> (first % 64)).trailing_zeros() as usize >= WINDOW_SLOTS {
            return;
        }
        // The lists are walked side by side, so that their cache misses overlap.
        let mut lists: [u32; WINDOW_SLOTS] = core::array::from_fn(|slot| self.empty_slot(first + slot));
        self.window.fill(|add| {
            while lists != [NIL; WINDOW_SLOTS] {
                for object in lists.iter_mut().filter(|object| **object != NIL) {
                    let timer = &mut self.timers[*object as usize];
                    add.push(Entry::new(timer.due, timer.owner.place, *object));
                    (timer.previous, *object) = (NIL, timer.next);
                    prefetch(&self.timers, *object as usize);
                }
            }
        });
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
    use super::{NEVER, Owner, Wheel};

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
                wheel.schedule(
                    object as u32,
                    Owner { place: object as u64, ..Owner::default() },
                    model[object],
                );
                loop {
                    let expected = model.iter().copied().zip(0..).min().filter(|&(due, _)| due <= end);
                    assert_eq!(wheel.pop(end), expected);
                    let Some((_, object)) = expected else { break };
                    model[object as usize] = NEVER;
                }
                now = end;
            }
        }
    }
}
