//! Where objects are, which is in front, and what an object overlaps.

mod contacts;
mod grid;
mod layout;
mod order;
mod shape;
#[cfg(test)]
mod tests;

pub use contacts::Contacts;
pub use layout::Layout;
pub use shape::Shape;

use super::groups::{Group, Groups, Key, KeyMap, WHOLE_STAGE};
use super::index::ObjectIndex;
use alloc::vec::Vec;
use grid::Grid;

/// Groups up to this size are quicker to test one by one than to index.
const FEW: usize = 8;

/// Searches a group for overlaps.
#[derive(Debug, Default)]
pub struct Space {
    grids: Grids,
    /// What the current `apply` overlaps, the latest spawned first.
    hits: Vec<ObjectIndex>,
    /// What the current `drop` overlaps, each with the area that they share, the best last.
    landings: Vec<(f32, ObjectIndex)>,
}

clone_reusing_memory!(Space { grids, hits, landings });

fn is_hit(layout: &Layout<'_>, index: ObjectIndex, other: ObjectIndex, shape: &Shape, radius: f32) -> bool {
    other != index && layout.tree.is_tangible(other) && shape.overlaps(&layout.shape(other).rounded(radius))
}

impl Space {
    /// Must follow whatever may change the shape of an object, or the groups that it is in.
    #[inline]
    pub(super) fn note_moved(&mut self, index: ObjectIndex) {
        let Grids { built, moved, .. } = &mut self.grids;
        if !built.is_empty() && moved.last() != Some(&index) {
            moved.push(index);
        }
    }

    /// Must follow a pass of sampling, since the grids hold only while the clock stands.
    pub fn end_sampling(&mut self) {
        self.grids.forget();
    }

    /// Lists those of `others` whose boxes overlap this object's, for `next_landing`.
    pub(super) fn find_landings(
        &mut self,
        layout: &Layout<'_>,
        index: ObjectIndex,
        others: impl Iterator<Item = ObjectIndex>,
    ) {
        let shape = layout.shape(index);
        let is_visible = layout.tree.is_visible(index);
        let overlapped = others.filter(|&other| is_visible && is_hit(layout, index, other, &shape, 0.0));
        self.landings.clear();
        self.landings.extend(overlapped.map(|other| (shape.shared_area(&layout.shape(other)), other)));
        let place = |other: ObjectIndex| layout.tree.node(other).place();
        self.landings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(place(b.1).cmp(&place(a.1))));
    }

    /// Takes the one that shares the largest area, and of equals the first spawned.
    pub(super) fn next_landing(&mut self) -> Option<ObjectIndex> {
        self.landings.pop().map(|(_, other)| other)
    }

    #[inline]
    pub fn clear_hits(&mut self) {
        self.hits.clear();
    }

    /// Lists the members of a group that overlap an object's `shape`; they are circles unless `radius` is 0.
    pub(super) fn find_hits(
        &mut self,
        layout: &Layout<'_>,
        groups: &Groups,
        index: ObjectIndex,
        group: Group,
        shape: &Shape,
        radius: f32,
    ) {
        let (Self { grids, hits, .. }, Group { key, head, .. }, tree) = (self, group, layout.tree);
        if !tree.is_visible(index) {
            return;
        }
        hits.extend(head);
        match grids.up_to_date(layout, groups, key) {
            Some(grid) => grid.search(shape, radius, |other| hits.push(other)),
            None => hits.extend(groups.listed(key)),
        }
        // An index in the grid may have passed to a newer object, of another group.
        let is_member = |other: ObjectIndex| {
            tree.node(other).name() == key.name
                && (key.scope == WHOLE_STAGE || tree.lineage(other).any(|outer| outer == key.scope))
        };
        hits.retain(|&other| is_member(other) && is_hit(layout, index, other, shape, radius));
        hits.sort_unstable_by_key(|&other| core::cmp::Reverse(tree.node(other).place()));
        hits.dedup();
    }

    /// Takes the first spawned.
    #[inline]
    pub(super) fn next_hit(&mut self) -> Option<ObjectIndex> {
        self.hits.pop()
    }
}

/// The grids of this tick's sampling. They are empty between ticks, so a clone need not copy them.
#[derive(Debug, Default)]
struct Grids {
    /// Where each group's grid is in `all`: these are the first places, with no gaps.
    built: KeyMap<usize>,
    /// Kept from tick to tick for their memory.
    all: Vec<Grid>,
    /// Objects that may have moved, with their descendants, since the grids last caught up.
    moved: Vec<ObjectIndex>,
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
    fn forget(&mut self) {
        self.built.clear();
        self.moved.clear();
    }

    /// The grid of a group, unless the group is small.
    fn up_to_date(&mut self, layout: &Layout<'_>, groups: &Groups, key: Key) -> Option<&Grid> {
        let built = self.built.get(&key).copied();
        if built.is_none() {
            groups.listed(key).nth(FEW)?;
        }
        self.catch_up(layout, groups);
        let place = built.unwrap_or(self.built.len());
        if built.is_none() || self.all[place].is_worn() {
            self.built.insert(key, place);
            self.all.resize_with(self.all.len().max(place + 1), Grid::default);
            self.all[place].build(groups.listed(key).map(|other| (other, layout.shape(other))));
        }
        Some(&self.all[place])
    }

    fn catch_up(&mut self, layout: &Layout<'_>, groups: &Groups) {
        while let Some(index) = self.moved.pop() {
            self.moved.extend(layout.tree.children(index));
            if !layout.tree.node(index).name().is_none() {
                let shape = layout.shape(index);
                for &grid in groups.keys_of(layout.tree, index).filter_map(|key| self.built.get(&key)) {
                    self.all[grid].add(index, &shape);
                }
            }
        }
    }
}
