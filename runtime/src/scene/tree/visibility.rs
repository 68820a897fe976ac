//! Which objects are hidden, and which keep the pointer from what is behind them.
//!
//! Hiding marks only the one object, and whoever asks looks at the ancestors. So it costs the same for any family.

use super::Tree;
use crate::scene::index::ObjectIndex;

impl Tree {
    /// Must follow a write to an object's `visible`, `block` or `rate`.
    pub fn note_switches(&mut self, index: ObjectIndex) {
        let details = self.details(index);
        let (hides, blocks, has_rate) = (details.visible == 0.0, details.block != 0.0, details.rate != 1.0);
        self.has_hidden |= hides;
        self.has_rates |= has_rate;
        self.set_blocking(index, blocks);
    }

    /// Whether it and all its ancestors are `visible`.
    #[inline]
    pub fn is_visible(&self, index: ObjectIndex) -> bool {
        !self.has_hidden || self.hider(index).is_none()
    }

    /// The nearest of an object and its ancestors that is not `visible`.
    pub fn hider(&self, index: ObjectIndex) -> Option<ObjectIndex> {
        self.lineage(index).find(|&outer| self.details(outer).visible == 0.0)
    }

    /// The objects that block the pointer now.
    #[inline]
    pub fn blockers(&self) -> impl Iterator<Item = ObjectIndex> {
        let all = self.blockers.iter().copied();
        all.filter(|&index| self.details(index).solid != 0.0 && self.is_visible(index))
    }

    pub(super) fn set_blocking(&mut self, index: ObjectIndex, blocks: bool) {
        match self.blockers.binary_search(&index) {
            Err(place) if blocks => self.blockers.insert(place, index),
            Ok(place) if !blocks => drop(self.blockers.remove(place)),
            _ => {}
        }
    }
}
