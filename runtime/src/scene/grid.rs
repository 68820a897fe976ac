//! A spatial hash of one group, built when an `apply` first asks for it at the end of a tick.

use super::Shape;
use super::groups::Key;
use crate::slab::NIL;
use alloc::vec::Vec;
use glam::Vec2;
use hashbrown::HashMap;

#[derive(Clone, Copy, Debug)]
struct Entry {
    centre: Vec2,
    reach: Vec2,
    object: u32,
    next: u32,
}

/// Each object is in the one cell that holds its centre, and a search is widened by their reach.
/// An object that moves is added again, so what a search finds must be tested where it now is.
#[derive(Debug, Default)]
pub struct Grid {
    entries: Vec<Entry>,
    /// A power of two of them, then one more for the objects that are far larger than the rest.
    buckets: Vec<u32>,
    cells_per_pixel: f32,
    /// The largest reach in the ordinary buckets.
    margin: f32,
    built_with: usize,
}

impl Grid {
    pub fn build(&mut self, shapes: impl Iterator<Item = (u32, Shape)>) {
        self.entries.clear();
        self.entries.extend(shapes.map(|(object, shape)| Entry::new(object, &shape)));
        self.built_with = self.entries.len();
        self.buckets.clear();
        self.buckets.resize((self.built_with * 2).next_power_of_two() + 1, NIL);

        // Cells of about the size of an object, or of the gaps between objects if those are larger.
        let count = self.built_with.max(1) as f32;
        let mean_reach = self.entries.iter().map(|entry| entry.reach.max_element()).sum::<f32>() / count;
        let corners = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let (low, high) = self.entries.iter().fold(corners, |(l, h), e| (l.min(e.centre), h.max(e.centre)));
        let gap = libm::sqrtf((high - low).element_product() / count);
        // A few stray objects far away must not make the cells huge.
        let cell = (mean_reach * 4.0).max(gap.min(mean_reach * 16.0 + 32.0));
        self.cells_per_pixel = if cell.is_normal() { 1.0 / cell } else { 1.0 };
        self.margin = 0.0;
        (0..self.built_with).for_each(|entry| self.file(entry));
    }

    pub fn add(&mut self, object: u32, shape: &Shape) {
        self.entries.push(Entry::new(object, shape));
        self.file(self.entries.len() - 1);
    }

    /// Whether so many objects have moved that building it again is cheaper than searching it.
    pub fn is_worn(&self) -> bool {
        self.entries.len() > self.built_with * 3
    }

    fn file(&mut self, entry: usize) {
        let Entry { centre, reach, .. } = self.entries[entry];
        let bucket = if reach.max_element() * self.cells_per_pixel <= 1.0 {
            self.margin = self.margin.max(reach.max_element());
            let [x, y] = self.cell(centre);
            self.bucket(x, y)
        } else {
            self.buckets.len() - 1
        };
        self.entries[entry].next = core::mem::replace(&mut self.buckets[bucket], entry as u32);
    }

    #[inline]
    fn cell(&self, point: Vec2) -> [i64; 2] {
        // Any rounding will do that keeps the order; this one needs no call to `floor`.
        point.to_array().map(|at| {
            let at = at * self.cells_per_pixel;
            i64::from(at as i32) - i64::from(at < 0.0)
        })
    }

    #[inline]
    fn bucket(&self, x: i64, y: i64) -> usize {
        // Neighbours in a row stay neighbours in memory.
        (x as usize).wrapping_add(((y as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize)
            & (self.buckets.len() - 2)
    }

    /// Visits, perhaps more than once, each object that may overlap `shape`: as a circle if `radius` is not 0.
    pub fn search(&self, shape: &Shape, radius: f32, mut visit: impl FnMut(u32)) {
        let own_reach = shape.reach();
        let mut consider = |entry: &Entry| {
            let reach = if radius == 0.0 { entry.reach } else { Vec2::splat(radius) };
            if (entry.centre - shape.centre).abs().cmple(own_reach + reach).all() {
                visit(entry.object);
            }
        };
        let around = (own_reach + if radius == 0.0 { self.margin } else { radius }) * 1.0001;
        let ([left, top], [right, bottom]) =
            (self.cell(shape.centre - around), self.cell(shape.centre + around));
        if (right - left + 1).saturating_mul(bottom - top + 1) > self.entries.len() as i64 {
            return self.entries.iter().for_each(consider);
        }
        let mut search_bucket = |bucket: usize| {
            let mut next = self.buckets[bucket];
            while let Some(entry) = self.entries.get(next as usize) {
                consider(entry);
                next = entry.next;
            }
        };
        search_bucket(self.buckets.len() - 1);
        for y in top..=bottom {
            (left..=right).for_each(|x| search_bucket(self.bucket(x, y)));
        }
    }
}

impl Entry {
    fn new(object: u32, shape: &Shape) -> Self {
        Self { centre: shape.centre, reach: shape.reach(), object, next: NIL }
    }
}

/// The grids of this tick's sampling. They are empty between ticks, so a clone need not copy them.
#[derive(Debug, Default)]
pub struct Grids {
    pub built: HashMap<Key, usize>,
    /// Kept from tick to tick for their memory.
    pub grids: Vec<Grid>,
    /// Objects that may have moved, with their descendants, since the grids last caught up.
    pub moved: Vec<u32>,
}

impl Clone for Grids {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.forget();
    }
}

impl Grids {
    #[inline]
    pub fn note_moved(&mut self, object: u32) {
        if !self.built.is_empty() && self.moved.last() != Some(&object) {
            self.moved.push(object);
        }
    }

    pub fn forget(&mut self) {
        self.built.clear();
        self.moved.clear();
    }
}
