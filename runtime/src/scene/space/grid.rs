//! A spatial hash of one group, built when an `apply` first asks for it at the end of a tick.

use super::Shape;
use crate::scene::index::ObjectIndex;
use crate::slab::NIL;
use crate::sort::sort_by;
use alloc::vec::Vec;
use glam::Vec2;

#[derive(Clone, Copy, Debug)]
struct Entry {
    centre: Vec2,
    reach: Vec2,
    object: ObjectIndex,
    next: u32,
}

/// Each level's cells are four times as wide as the last one's, which spans the range of an `f32`.
const LEVELS: usize = 64;

/// So many pairs of entries tell how far they are spread.
const PAIRS: usize = 11;

/// Each object is in the one cell that holds its centre, on the finest level whose cells are wider than its
/// reach, and a search is widened by their reach. An object that moves is added again, so what a search
/// finds must be tested where it now is.
#[derive(Debug, Default)]
pub struct Grid {
    entries: Vec<Entry>,
    /// A power of two of them, which the levels share.
    buckets: Vec<u32>,
    /// On level 0.
    cells_per_pixel: f32,
    /// The levels that hold anything, each with the largest reach in it.
    margins: Vec<(usize, f32)>,
}

impl Grid {
    pub fn build(&mut self, shapes: impl Iterator<Item = (ObjectIndex, Shape)>) {
        self.entries.clear();
        shapes.for_each(|(object, shape)| self.entries.push(Entry::new(object, &shape)));
        // The mean of floats' bits is about their geometric mean, which a few giants do not sway.
        let count = self.entries.len().max(1);
        let bits: u64 = self.entries.iter().map(|e| u64::from(e.reach.max_element().abs().to_bits())).sum();
        let usual_reach = f32::from_bits((bits / count as u64) as u32);
        // Cells of about the size of an object, or of the gaps between objects if those are larger.
        let gap = libm::sqrtf(self.spread().element_product() / count as f32);
        // Clusters far apart must not make the cells huge.
        self.file_all((usual_reach * 4.0).max(gap.min(usual_reach * 16.0 + 32.0)));
    }

    /// About the size of the area that most entries are in, whatever a few strays do.
    fn spread(&self) -> Vec2 {
        let Some(count) = core::num::NonZero::new(self.entries.len()) else { return Vec2::ZERO };
        let centre = |n: usize| self.entries[(n.wrapping_mul(0x9e37_79b9) >> 7) % count].centre;
        let usual_distance = |axis: usize| {
            let mut all: [f32; PAIRS] =
                core::array::from_fn(|n| (centre(n) - centre(n * n + PAIRS))[axis].abs());
            sort_by(&mut all, |a, b| a.total_cmp(&b));
            all[PAIRS / 2]
        };
        // Half of all pairs on an evenly filled line are within 0.29 of its length.
        Vec2::new(usual_distance(0), usual_distance(1)) / 0.29
    }

    fn file_all(&mut self, cell: f32) {
        self.cells_per_pixel = if cell.is_normal() { 1.0 / cell } else { 1.0 };
        self.buckets.clear();
        self.buckets.resize((self.entries.len() * 2).next_power_of_two(), NIL);
        self.margins.clear();
        self.margins.reserve(LEVELS);
        (0..self.entries.len()).for_each(|entry| self.file(entry));
    }

    /// The cell, a power of 4, that suits a search of this reach; `None` if its own does.
    pub fn wider_cell_for(&self, reach: f32) -> Option<f32> {
        let cell = f32::from_bits((((reach.to_bits() >> 23) + 1) | 1) << 23);
        (reach * self.cells_per_pixel > 2.0 && cell.is_normal()).then_some(cell)
    }

    pub fn has_cell(&self, cell: f32) -> bool {
        self.cells_per_pixel == 1.0 / cell
    }

    pub fn copy_with_cell(&mut self, source: &Self, cell: f32) {
        self.entries.clone_from(&source.entries);
        self.file_all(cell);
    }

    pub fn add(&mut self, object: ObjectIndex, shape: &Shape) {
        self.entries.push(Entry::new(object, shape));
        if self.entries.len() > 2 * self.buckets.len() {
            self.file_all(1.0 / self.cells_per_pixel);
        } else {
            self.file(self.entries.len() - 1);
        }
    }

    fn file(&mut self, entry: usize) {
        let Entry { centre, reach, .. } = self.entries[entry];
        let reach = reach.max_element();
        let level = (0..LEVELS).find(|&level| reach * self.scale(level) <= 1.0).unwrap_or(LEVELS - 1);
        match self.margins.iter_mut().find(|(used, _)| *used == level) {
            Some((_, margin)) => *margin = margin.max(reach),
            None => self.margins.push((level, reach.max(0.0))),
        }
        let [x, y] = self.cell(level, centre);
        let bucket = self.bucket(level, x, y);
        self.entries[entry].next = core::mem::replace(&mut self.buckets[bucket], entry as u32);
    }

    /// Cells a pixel.
    #[inline]
    fn scale(&self, level: usize) -> f32 {
        self.cells_per_pixel * f32::from_bits(1f32.to_bits() - ((2 * level as u32) << 23))
    }

    #[inline]
    fn cell(&self, level: usize, point: Vec2) -> [i64; 2] {
        // Any rounding will do that keeps the order; this one needs no call to `floor`.
        (point * self.scale(level)).to_array().map(|at| i64::from(at as i32) - i64::from(at < 0.0))
    }

    #[inline]
    fn bucket(&self, level: usize, x: i64, y: i64) -> usize {
        let row = (y as u64).wrapping_add(level as u64 * 0x10_0001).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        // Neighbours in a row stay neighbours in memory.
        (x as usize).wrapping_add((row >> 32) as usize) & (self.buckets.len() - 1)
    }

    /// Visits, perhaps more than once, each object that may overlap `shape`: as a circle if `radius` is not 0.
    pub fn search(&self, shape: &Shape, radius: f32, mut visit: impl FnMut(ObjectIndex)) {
        let own_reach = shape.reach();
        let mut consider = |entry: &Entry| {
            let reach = if radius == 0.0 { entry.reach } else { Vec2::splat(radius) };
            if (entry.centre - shape.centre).abs().cmple(own_reach + reach).all() {
                visit(entry.object);
            }
        };
        for &(level, margin) in &self.margins {
            let around = (own_reach + if radius == 0.0 { margin } else { radius }) * 1.0001;
            let ([left, top], [right, bottom]) =
                (self.cell(level, shape.centre - around), self.cell(level, shape.centre + around));
            if (right - left + 1).saturating_mul(bottom - top + 1) > self.entries.len() as i64 {
                return self.entries.iter().for_each(consider);
            }
            for y in top..=bottom {
                for x in left..=right {
                    let mut next = self.buckets[self.bucket(level, x, y)];
                    while let Some(entry) = self.entries.get(next as usize) {
                        consider(entry);
                        next = entry.next;
                    }
                }
            }
        }
    }
}

impl Entry {
    fn new(object: ObjectIndex, shape: &Shape) -> Self {
        Self { centre: shape.centre, reach: shape.reach(), object, next: NIL }
    }
}
