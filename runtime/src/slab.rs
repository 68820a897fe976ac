//! Storage with stable indices, which stops allocating once it has reached its peak.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// The index of nothing.
pub const NIL: u32 = u32::MAX;

/// Pushes with less growth than doubling, which would leave up to half of a large stage's memory unused.
pub fn push_lean<T>(items: &mut Vec<T>, item: T) {
    if items.len() == items.capacity() {
        items.reserve_exact((items.len() / 4).max(8));
    }
    items.push(item);
}

/// A freed entry keeps its value until its index is used again.
#[derive(Debug)]
pub struct Slab<T> {
    items: Vec<T>,
    free: Vec<u32>,
}

clone_reusing_memory!(Slab<T: Clone> { items, free });

impl<T> Default for Slab<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: Vec::new() }
    }
}

impl<T> Slab<T> {
    pub fn insert(&mut self, item: T) -> u32 {
        if let Some(index) = self.recycle() {
            self[index] = item;
            return index;
        }
        push_lean(&mut self.items, item);
        self.free.reserve(self.items.capacity());
        (self.items.len() - 1) as u32
    }

    /// It may be a freed entry.
    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        self.items.get(index as usize)
    }

    /// Takes back a freed entry as it was left.
    pub fn recycle(&mut self) -> Option<u32> {
        self.free.pop()
    }

    pub fn free(&mut self, index: u32) {
        self.free.push(index);
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items[index as usize]
    }
}

/// Grows or shrinks a vector's room to exactly `capacity`, which is not below its length.
pub fn set_capacity<T>(items: &mut Vec<T>, capacity: usize) {
    items.reserve_exact(capacity - items.len());
    items.shrink_to(capacity);
}

/// Begins to bring an item into the cache. It is only a hint, so the index may be out of range.
#[inline]
pub fn prefetch<T>(items: &[T], index: usize) {
    branches::prefetch_read_data::<T, 0>(items.as_ptr().wrapping_add(index));
}
