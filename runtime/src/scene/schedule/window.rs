//! The deadlines of the few milliseconds that the clock is in, in exact order.

use crate::slab::set_capacity;
use crate::time::Time;
use alloc::{collections::BinaryHeap, vec::Vec};
use core::{cmp::Reverse, ops::Range};

/// A window is 2^24 ns long, about a frame.
pub const WINDOW_BITS: u32 = 24;
const PLACE_BITS: u32 = 64 - WINDOW_BITS;
const PLACE_MASK: u64 = (1 << PLACE_BITS) - 1;

/// So many deadlines have their memory fetched together. A fetch first waits for the page tables, and only those that
/// stand side by side in the code wait at the same time.
pub const BATCH: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// The time within the window, above the object's place in spawn order.
    key: u64,
    pub object: u32,
}

impl Entry {
    #[inline]
    pub fn new(due: Time, place: u64, object: u32) -> Self {
        Self { key: due << PLACE_BITS | place & PLACE_MASK, object }
    }

    #[inline]
    pub fn offset(self) -> Time {
        self.key >> PLACE_BITS
    }

    #[inline]
    pub fn has_place(self, place: u64) -> bool {
        (self.key ^ place) & PLACE_MASK == 0
    }
}

#[derive(Debug, Default)]
pub struct Window {
    /// What the window began with, the latest first.
    sorted: Vec<Entry>,
    /// How many of those `announce` has not given yet.
    unannounced: usize,
    /// What has been added since.
    added: BinaryHeap<Reverse<Entry>>,
    /// Room for sorting; empty otherwise.
    unsorted: Vec<Entry>,
    bucket_ends: Vec<u32>,
}

clone_reusing_memory!(Window { sorted, unannounced, added, unsorted, bucket_ends });

impl Window {
    pub fn reserve(&mut self) {
        self.added.reserve(64);
        self.make_room(32);
    }

    /// Well above what chance adds to this many, so that a steady load never allocates again.
    fn make_room(&mut self, entries: usize) {
        let room = entries + 32 + 12 * entries.isqrt();
        set_capacity(&mut self.sorted, room);
        set_capacity(&mut self.unsorted, room);
        set_capacity(&mut self.bucket_ends, 1 << bucket_bits(room));
    }

    /// `is_current` tells a deadline from one that has been replaced.
    #[inline]
    pub fn insert(&mut self, entry: Entry, is_current: impl Fn(Entry) -> bool) {
        if self.added.len() == self.added.capacity() {
            self.weed(is_current);
        }
        self.added.push(Reverse(entry));
    }

    /// Replaced deadlines leave only as the clock passes them, so they would pile up while it stands.
    #[cold]
    fn weed(&mut self, is_current: impl Fn(Entry) -> bool) {
        let mut added = core::mem::take(&mut self.added).into_vec();
        added.retain(|&Reverse(entry)| is_current(entry));
        // A deadline that was replaced and then set again is here twice.
        crate::sort::sort_by(&mut added, |a, b| a.cmp(&b));
        added.dedup();
        added.reserve(added.len());
        self.added = added.into();
    }

    /// Takes the first entry, unless it is later in the window than `offset`.
    #[inline]
    pub fn pop(&mut self, offset: Time) -> Option<Entry> {
        let next = self.sorted.last().copied();
        if let Some(&Reverse(added)) = self.added.peek()
            && next.is_none_or(|next| added < next)
        {
            return (added.offset() <= offset).then(|| self.added.pop()).flatten().map(|added| added.0);
        }
        self.sorted.pop_if(|next| next.offset() <= offset)
    }

    /// Whether `announce` has entries to give, and no more than a batch of those that it gave are left.
    #[inline]
    pub fn is_near_unannounced(&self) -> bool {
        self.unannounced > 0 && self.sorted.len() <= self.unannounced + BATCH
    }

    /// Moves on to the next batch of entries that are about to be taken.
    pub fn announce(&mut self) -> Range<usize> {
        let end = self.unannounced.min(self.sorted.len());
        self.unannounced = end.saturating_sub(BATCH);
        self.unannounced..end
    }

    /// The objects of a batch that have not been taken, the earliest first.
    #[inline]
    pub fn objects(&self, batch: Range<usize>) -> impl Iterator<Item = u32> {
        let end = batch.end.min(self.sorted.len());
        self.sorted[batch.start.min(end)..end].iter().rev().map(|entry| entry.object)
    }

    /// Begins a window, with the entries that `collect` adds.
    pub fn fill(&mut self, collect: impl FnOnce(&mut Vec<Entry>)) {
        collect(&mut self.unsorted);
        let count = self.unsorted.len();
        if count > self.sorted.capacity() {
            self.make_room(count);
        }
        // A bucket sort: deadlines are mostly either spread evenly, or all at the same moment.
        let bits = bucket_bits(count);
        let bucket = |entry: &Entry| (!entry.key >> (64 - bits)) as usize;
        self.bucket_ends.resize(1 << bits, 0);
        for entry in &self.unsorted {
            self.bucket_ends[bucket(entry)] += 1;
        }
        let (mut end, mut fullest) = (0, 0);
        for size in &mut self.bucket_ends {
            fullest = fullest.max(*size);
            (*size, end) = (end, end + *size);
        }
        self.sorted.resize(count, Entry::default());
        for entry in self.unsorted.drain(..) {
            let end = &mut self.bucket_ends[bucket(&entry)];
            self.sorted[*end as usize] = entry;
            *end += 1;
        }
        self.bucket_ends.clear();
        self.unannounced = count;
        if fullest > 16 {
            split_by_bits(&mut self.sorted);
        }
        settle_neighbours(&mut self.sorted);
    }
}

/// About a bucket an entry, while they fit in the cache.
fn bucket_bits(entries: usize) -> u32 {
    entries.clamp(2, 1 << 15).next_power_of_two().trailing_zeros()
}

/// Brings each entry to within 16 of its place, by parting them at the highest bit in which their keys differ.
fn split_by_bits(entries: &mut [Entry]) {
    if entries.len() <= 16 || entries.is_sorted_by(|a, b| a.key >= b.key) {
        return;
    }
    if entries.is_sorted_by(|a, b| a.key <= b.key) {
        return entries.reverse();
    }
    let bit = entries.iter().fold(0, |bits, entry| bits | (entry.key ^ entries[0].key)).ilog2();
    let mut later = 0;
    for next in 0..entries.len() {
        entries.swap(later, next);
        later += (entries[later].key >> bit & 1) as usize;
    }
    let (later, earlier) = entries.split_at_mut(later);
    split_by_bits(later);
    split_by_bits(earlier);
}

/// An insertion sort, the latest first, for entries that are each near their place.
fn settle_neighbours(entries: &mut [Entry]) {
    for next in 1..entries.len() {
        let mut at = next;
        while at > 0 && entries[at - 1].key < entries[at].key {
            entries.swap(at - 1, at);
            at -= 1;
        }
    }
}
