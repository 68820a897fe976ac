//! Keeps a grid of each group that an `apply` searches, while objects and their parents move between searches.

use super::grid::Grid;
use super::{Layout, Shape};
use crate::scene::groups::{Groups, Key, KeyMap, WHOLE_STAGE};
use crate::scene::index::ObjectIndex;
use crate::scene::tree::Tree;
use alloc::vec::Vec;
use glam::{Affine2, Mat2, Vec2};

/// Groups up to this size are quicker to test one by one than to index, and families to file again than to follow.
pub const FEW: usize = 8;

/// Far more than rounding can move a point, as a part of the numbers that it was worked out from.
const ROUNDING: f32 = 1e-4;

/// The grids of this tick's sampling. They are empty between ticks, so a clone need not copy them.
#[derive(Debug, Default)]
pub struct Grids {
    /// Where each group is in `all`: these are the first places, with no gaps.
    pub(super) built: KeyMap<u32>,
    /// Kept from tick to tick for their memory.
    all: Vec<Filed>,
    /// Objects that may have moved, with their descendants, since the grids last caught up.
    moved: Vec<ObjectIndex>,
    /// The changes to heads of large families, which each group follows when it is next searched.
    shifts: Vec<Shift>,
}

#[derive(Clone, Copy, Debug)]
struct Shift {
    parent: ObjectIndex,
    transform: Affine2,
    is_visible: bool,
    /// It may have been hidden before.
    reveals: bool,
}

/// The members of one group that can be hit, where they would be if their anchor had not moved since they were filed.
#[derive(Debug, Default)]
struct Filed {
    /// The finest first, then copies for searches that are too wide for it. Only `used` of them are current.
    grids: Vec<Grid>,
    used: usize,
    /// The nearest ancestor of all the members, or `NONE`.
    anchor: ObjectIndex,
    /// Its `own_to_stage` when they were filed.
    origin: Affine2,
    /// The furthest that it and its ancestors have been from the stage's origin.
    extent: f32,
    has_shifted: bool,
    /// How many of the shifts it has followed.
    followed: usize,
    /// How many more members may be added before filing all again is cheaper.
    room: usize,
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
    pub fn forget(&mut self) {
        self.built.clear();
        self.moved.clear();
        self.shifts.clear();
    }

    #[inline]
    pub fn note_moved(&mut self, index: ObjectIndex) {
        if !self.built.is_empty() && self.moved.last() != Some(&index) {
            self.moved.push(index);
        }
    }

    /// Adds, perhaps more than once, each of a group that may overlap `shape`: as a circle if `radius` is not 0.
    pub fn search(
        &mut self,
        layout: &Layout<'_>,
        groups: &Groups,
        key: Key,
        (shape, radius): (&Shape, f32),
        found: &mut Vec<ObjectIndex>,
    ) {
        let built = self.built.get(&key).map(|&place| place as usize);
        if built.is_none() && groups.listed(key).nth(FEW).is_none() {
            return found.extend(groups.listed(key));
        }
        if !self.moved.is_empty() {
            self.catch_up(layout, groups);
        }
        let place = built.unwrap_or(self.built.len());
        if built.is_none() {
            self.built.insert(key, place as u32);
            self.all.resize_with(self.all.len().max(place + 1), Filed::default);
            self.all[place].room = 0;
        }
        let filed = &mut self.all[place];
        filed.follow(layout, groups, key, &self.shifts);
        let needs_moving = filed.room > 0 && !filed.anchor.is_none();
        let moved = if needs_moving { filed.as_filed(layout, shape, radius) } else { None };
        if filed.room == 0 || needs_moving && moved.is_none() {
            filed.build(layout, groups, key);
        }
        let area = moved.as_ref().unwrap_or(shape);
        // A moved circle's radius is in the area.
        let radius = if filed.has_shifted { radius.min(f32::MIN_POSITIVE) } else { radius };
        filed.grid_for(area.reach().max_element() + radius).search(area, radius, |other| found.push(other));
    }

    fn catch_up(&mut self, layout: &Layout<'_>, groups: &Groups) {
        while let Some(index) = self.moved.pop() {
            if count_descendants(layout.tree, index, FEW) > FEW {
                self.note_shift(layout, index);
            } else {
                self.forget_shift(index);
                self.moved.extend(layout.tree.children(index));
            }
            for &place in groups.keys_of(layout.tree, index).filter_map(|key| self.built.get(&key)) {
                self.all[place as usize].add(layout, index);
            }
        }
    }

    fn note_shift(&mut self, layout: &Layout<'_>, parent: ObjectIndex) {
        let view = layout.view(parent);
        let (transform, is_visible) = (layout.transform(parent, &view), view.details.visible != 0.0);
        let last = self.shifts.iter().rev().take(FEW).find(|shift| shift.parent == parent);
        if last.is_none_or(|last| last.transform != transform || last.is_visible != is_visible) {
            let reveals = is_visible && last.is_none_or(|last| !last.is_visible);
            self.shifts.push(Shift { parent, transform, is_visible, reveals });
        }
    }

    /// Must follow a change to a family that has become small, since its last shift then says nothing.
    fn forget_shift(&mut self, parent: ObjectIndex) {
        for shift in self.shifts.iter_mut().rev().take(FEW).filter(|shift| shift.parent == parent) {
            (shift.transform, shift.is_visible) = (Affine2::NAN, false);
        }
    }
}

/// It stops counting soon after `most`.
fn count_descendants(tree: &Tree, index: ObjectIndex, most: usize) -> usize {
    let mut count = 0;
    for child in tree.children(index) {
        if count >= most {
            return count + 1;
        }
        count += 1 + count_descendants(tree, child, most - count - 1);
    }
    count
}

impl Filed {
    fn build(&mut self, layout: &Layout<'_>, groups: &Groups, key: Key) {
        let (tree, mut anchor, mut count) = (layout.tree, None, 0);
        let members = groups.listed(key).inspect(|&member| {
            tree.prefetch_after(member);
            let parent = tree.node(member).parent();
            if anchor != Some(parent) && anchor != Some(ObjectIndex::NONE) {
                let mut around = tree.lineage(anchor.unwrap_or(parent));
                anchor = Some(around.find(|&outer| tree.is_within(parent, outer)).unwrap_or_default());
            }
            count += 1;
        });
        self.grids.resize_with(self.grids.len().max(1), Grid::default);
        let tangible = members.filter(|&member| tree.is_tangible(member));
        self.grids[0].build(tangible.map(|member| (member, layout.shape(member))));
        (self.anchor, self.used, self.room) = (anchor.unwrap_or_default(), 1, 2 * count + 1);
        (self.origin, self.has_shifted) = (layout.own_to_stage(self.anchor), false);
        self.extent = self.present_extent(layout);
    }

    fn present_extent(&self, layout: &Layout<'_>) -> f32 {
        let places = layout.tree.lineage(self.anchor).map(|outer| layout.own_to_stage(outer).translation);
        places.fold(0.0, |most, place| place.abs().max_element().max(most))
    }

    fn follow(&mut self, layout: &Layout<'_>, groups: &Groups, key: Key, shifts: &[Shift]) {
        let (tree, new) = (layout.tree, shifts.get(self.followed..).unwrap_or_default());
        self.followed = shifts.len();
        if new.len() >= self.room {
            self.room = 0;
            return;
        }
        for &Shift { parent, reveals, .. } in new {
            if tree.is_within(self.anchor, parent) {
                self.has_shifted = true;
                self.room *= usize::from(!reveals);
            } else if key.scope == WHOLE_STAGE || tree.is_within(parent, key.scope) {
                let members = groups.listed(Key::new(key.name, parent));
                members.take(self.room).for_each(|member| self.add(layout, member));
            }
        }
    }

    fn add(&mut self, layout: &Layout<'_>, member: ObjectIndex) {
        let is_anchored =
            self.anchor.is_none() || layout.tree.is_within(layout.tree.node(member).parent(), self.anchor);
        self.room = if is_anchored { self.room.saturating_sub(1) } else { 0 };
        if self.room > 0 && layout.tree.is_tangible(member) {
            match self.as_filed(layout, &layout.shape(member), 0.0) {
                Some(area) => self.grids[..self.used].iter_mut().for_each(|grid| grid.add(member, &area)),
                None => self.room = 0,
            }
        }
    }

    /// Takes a shape back by the anchor's move. Once there has been one, it gives a box that is wider by `radius`.
    /// `None` if the anchor is so squashed or has changed so much that rounding could lose a hit.
    fn as_filed(&mut self, layout: &Layout<'_>, shape: &Shape, radius: f32) -> Option<Shape> {
        let present = layout.own_to_stage(self.anchor);
        self.has_shifted |= present != self.origin;
        if !self.has_shifted {
            return Some(*shape);
        }
        let stretch = |matrix: Mat2| (matrix.x_axis.abs() + matrix.y_axis.abs()).max_element();
        let is_round = |matrix: Mat2| {
            matrix.determinant().is_normal() && stretch(matrix) * stretch(matrix.inverse()) < 16.0
        };
        if !is_round(present.matrix2) || !is_round(self.origin.matrix2) {
            return None;
        }
        let back = self.origin * present.inverse();
        self.extent = self.extent.max(self.present_extent(layout));
        let (centre, reach) = (back.transform_point2(shape.centre), shape.reach() + radius);
        let reach = back.x_axis.abs() * reach.x + back.y_axis.abs() * reach.y;
        let slack = ROUNDING * (self.extent + (centre.abs() + shape.centre.abs() + reach).max_element());
        let is_sound = (0.25..4.0).contains(&stretch(back.matrix2)) && slack.is_finite();
        is_sound.then(|| Shape::upright(centre, reach + Vec2::splat(slack)))
    }

    /// A grid in which a search of this reach visits only a few cells.
    fn grid_for(&mut self, reach: f32) -> &Grid {
        let Some(cell) = self.grids[0].wider_cell_for(reach) else { return &self.grids[0] };
        let found = self.grids[..self.used].iter().position(|grid| grid.has_cell(cell));
        let place = found.unwrap_or(self.used);
        if found.is_none() {
            self.used += 1;
            self.grids.resize_with(self.grids.len().max(self.used), Grid::default);
            let (finer, rest) = self.grids.split_at_mut(place);
            rest[0].copy_with_cell(&finer[0], cell);
        }
        &self.grids[place]
    }
}
