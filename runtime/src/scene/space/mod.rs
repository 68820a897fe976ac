//! Where objects are, which is in front, and what an object overlaps.

mod buttons;
mod contacts;
mod drawing;
mod grid;
mod grids;
mod layout;
mod order;
mod shape;
#[cfg(test)]
mod tests;

pub use contacts::Contacts;
pub use grid::Grid;
pub use layout::Layout;
pub use shape::Shape;

use super::groups::{Group, Groups, WHOLE_STAGE};
use super::index::ObjectIndex;
use crate::sort::sort_by;
use alloc::vec::Vec;
use grids::Grids;

/// Searches a group for overlaps.
#[derive(Debug, Default)]
pub struct Space {
    grids: Grids,
    pub(super) drawing: drawing::Drawing,
    pub(super) buttons: buttons::Buttons,
    /// What the current `apply` overlaps, the latest spawned first.
    hits: Vec<ObjectIndex>,
    /// What the current `drop` overlaps, each with the area that they share, the best last.
    landings: Vec<(f32, ObjectIndex)>,
    /// The objects whose contacts may have changed, once any command looks for contacts.
    changed: Option<Vec<ObjectIndex>>,
}

clone_reusing_memory!(Space { grids, drawing, buttons, hits, landings, changed });

fn is_hit(layout: &Layout<'_>, index: ObjectIndex, other: ObjectIndex, shape: &Shape, radius: f32) -> bool {
    other != index && layout.tree.is_tangible(other) && shape.overlaps(&layout.shape(other).rounded(radius))
}

impl Space {
    /// Must follow whatever may change the shape of an object, or the groups that it is in.
    #[inline]
    pub(super) fn note_moved(&mut self, index: ObjectIndex) {
        self.grids.note_moved(index);
        self.note_changed(index);
    }

    pub(super) fn track_changes(&mut self) {
        self.changed.get_or_insert_default();
    }

    /// Each call must be the same however time is cut, since the object's contacts are looked at on the spot.
    #[inline]
    pub(super) fn note_changed(&mut self, index: ObjectIndex) {
        if let Some(changed) = self.changed.as_mut().filter(|changed| changed.last() != Some(&index)) {
            changed.push(index);
        }
    }

    /// Takes back the latest note, if it is of this object.
    pub(super) fn unnote_changed(&mut self, index: ObjectIndex) {
        self.changed.iter_mut().for_each(|changed| _ = changed.pop_if(|last| *last == index));
    }

    pub(super) fn has_changed(&self) -> bool {
        self.changed.as_ref().is_some_and(|changed| !changed.is_empty())
    }

    pub(super) fn take_changed(&mut self) -> Option<ObjectIndex> {
        self.changed.as_mut()?.pop()
    }

    #[cfg(feature = "serde")]
    pub fn changed(&self) -> &[ObjectIndex] {
        self.changed.as_deref().unwrap_or_default()
    }

    /// For each named object of a family whose head has moved to another parent.
    pub(super) fn note_regrouped(&mut self, index: ObjectIndex) {
        self.grids.note_moved(index);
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
        sort_by(&mut self.landings, |a, b| a.0.total_cmp(&b.0).then(place(b.1).cmp(&place(a.1))));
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
        grids.search(layout, groups, key, (shape, radius), hits);
        if hits.is_empty() {
            return;
        }
        // An index in the grid may have passed to a newer object, of another group.
        let is_member = |other: ObjectIndex| {
            tree.node(other).name() == key.name
                && (key.scope == WHOLE_STAGE || tree.lineage(other).any(|outer| outer == key.scope))
        };
        hits.retain(|&other| is_member(other) && is_hit(layout, index, other, shape, radius));
        tree.sort(hits);
        hits.reverse();
        hits.dedup();
    }

    /// Takes the first spawned.
    #[inline]
    pub(super) fn next_hit(&mut self) -> Option<ObjectIndex> {
        self.hits.pop()
    }
}
