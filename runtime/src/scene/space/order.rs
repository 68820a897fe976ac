//! Which object is in front of which: for drawing, and for the pointer.

use super::Layout;
use crate::scene::index::ObjectIndex;
use crate::{Canvas, Sprite};
use alloc::vec::Vec;
use core::cmp::Ordering;
use glam::{Affine2, Vec2};

impl<'a> Layout<'a> {
    /// `Greater` if `a` is in front of its sibling `b`.
    fn compare_siblings(&self, a: ObjectIndex, b: ObjectIndex) -> Ordering {
        let by_layer = self.tree.details(a).z.partial_cmp(&self.tree.details(b).z).unwrap_or(Ordering::Equal);
        by_layer.then(self.tree.node(a).place().cmp(&self.tree.node(b).place()))
    }

    /// `Greater` if `a` is in front of `b`.
    fn compare_layers(&self, a: ObjectIndex, b: ObjectIndex) -> Ordering {
        let (depth_a, depth_b) = (self.tree.lineage(a).count(), self.tree.lineage(b).count());
        let level = depth_a.min(depth_b);
        let pairs =
            self.tree.lineage(a).skip(depth_a - level).zip(self.tree.lineage(b).skip(depth_b - level));
        match pairs.take_while(|(a, b)| a != b).last() {
            Some((a, b)) => self.compare_siblings(a, b),
            None => depth_a.cmp(&depth_b),
        }
    }

    /// The front-most object that keeps a pointer at this point from an object.
    #[inline]
    pub fn blocker(&self, index: ObjectIndex, point: Vec2) -> Option<ObjectIndex> {
        let covering = self.tree.blockers().filter(|&blocker| self.shape(blocker).contains(point));
        covering
            .max_by(|&a, &b| self.compare_layers(a, b))
            .filter(|&front| self.compare_layers(front, index).is_gt())
    }

    /// The front-most solid object at a point.
    pub fn pick(&self, point: Vec2) -> Option<ObjectIndex> {
        self.tree
            .indices()
            .filter(|&index| self.is_under(index, point))
            .max_by(|&a, &b| self.compare_layers(a, b))
    }

    /// Fills `found` with those of `objects` that are at a point, front first.
    pub fn collect_under(
        &self,
        point: Vec2,
        objects: impl Iterator<Item = ObjectIndex>,
        found: &mut Vec<ObjectIndex>,
    ) {
        found.clear();
        found.extend(objects.filter(|&index| self.is_under(index, point)));
        found.sort_unstable_by(|&a, &b| self.compare_layers(b, a));
    }

    pub fn sprite(&self, index: ObjectIndex) -> Option<Sprite<'a>> {
        let alpha = self.tree.lineage(index).map(|index| self.view(index).alpha()).product();
        self.placed_sprite(index, self.own_to_stage(index), alpha).filter(|_| self.tree.is_visible(index))
    }

    fn placed_sprite(&self, index: ObjectIndex, to_stage: Affine2, alpha: f32) -> Option<Sprite<'a>> {
        self.view(index).sprite(
            self.tree.id(index),
            self.names.text(self.tree.node(index).picture())?,
            to_stage,
            alpha,
        )
    }

    pub fn draw(&self, canvas: &mut (impl Canvas + ?Sized)) {
        // The objects still to draw, the next one last, each with its parent's transform and opacity.
        let mut pending: Vec<(ObjectIndex, Affine2, f32)> = Vec::new();
        let roots = self.tree.indices().filter(|&index| self.tree.node(index).parent().is_none());
        pending.extend(roots.map(|root| (root, Affine2::IDENTITY, 1.0)));
        let mut sorted = 0;
        loop {
            pending[sorted..].sort_unstable_by(|a, b| self.compare_siblings(b.0, a.0));
            let Some((index, around, opacity)) = pending.pop() else { return };
            sorted = pending.len();
            let view = self.view(index);
            if view.details.visible == 0.0 {
                continue;
            }
            let (to_stage, alpha) = (around * self.transform(index, &view), opacity * view.alpha());
            if let Some(sprite) = self.placed_sprite(index, to_stage, alpha) {
                canvas.draw(&sprite);
            }
            pending.extend(self.tree.children(index).map(|child| (child, to_stage, alpha)));
        }
    }
}
