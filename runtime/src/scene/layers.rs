//! Which object is in front of which: for drawing, and for the pointer.

use super::Scene;
use crate::slab::NIL;
use crate::{Canvas, Sprite};
use alloc::vec::Vec;
use core::cmp::Ordering;
use glam::{Affine2, Vec2};

impl Scene {
    /// `Greater` if `a` is in front of its sibling `b`.
    fn compare_siblings(&self, a: u32, b: u32) -> Ordering {
        let by_layer = self.extra(a).z.partial_cmp(&self.extra(b).z).unwrap_or(Ordering::Equal);
        by_layer.then(self.node(a).place.cmp(&self.node(b).place))
    }

    /// `Greater` if `a` is in front of `b`.
    fn compare_layers(&self, a: u32, b: u32) -> Ordering {
        let (depth_a, depth_b) = (self.lineage(a).count(), self.lineage(b).count());
        let level = depth_a.min(depth_b);
        let pairs = self.lineage(a).skip(depth_a - level).zip(self.lineage(b).skip(depth_b - level));
        match pairs.take_while(|(a, b)| a != b).last() {
            Some((a, b)) => self.compare_siblings(a, b),
            None => depth_a.cmp(&depth_b),
        }
    }

    /// The front-most solid object at a point.
    pub fn pick(&self, point: Vec2) -> Option<u32> {
        self.indices().filter(|&index| self.is_under(index, point)).max_by(|&a, &b| self.compare_layers(a, b))
    }

    /// Fills `found` with the objects at a point whose machines have any of these `Kind::bit`s, front first.
    pub fn collect_under(&self, point: Vec2, kinds: u32, found: &mut Vec<u32>) {
        let troupes = self.troupes.iter().filter(|troupe| troupe.graph.has(kinds));
        found.clear();
        found.extend(
            troupes
                .flat_map(|troupe| &troupe.objects)
                .filter(|&&index| index != NIL && self.is_under(index, point)),
        );
        found.sort_unstable_by(|&a, &b| self.compare_layers(b, a));
    }

    pub fn sprite(&self, index: u32) -> Option<Sprite<'_>> {
        let alpha = self.lineage(index).map(|index| self.view(index).alpha()).product();
        self.placed_sprite(index, self.to_stage(index), alpha)
    }

    fn placed_sprite(&self, index: u32, to_stage: Affine2, alpha: f32) -> Option<Sprite<'_>> {
        self.view(index).sprite(self.id(index), self.names.text(self.node(index).picture)?, to_stage, alpha)
    }

    pub fn draw(&self, canvas: &mut (impl Canvas + ?Sized)) {
        // The objects still to draw, the next one last, each with its parent's transform and opacity.
        let mut pending: Vec<(u32, Affine2, f32)> = Vec::new();
        let roots = self.indices().filter(|&index| self.node(index).parent == NIL);
        pending.extend(roots.map(|root| (root, Affine2::IDENTITY, 1.0)));
        let mut sorted = 0;
        loop {
            pending[sorted..].sort_unstable_by(|a, b| self.compare_siblings(b.0, a.0));
            let Some((index, around, opacity)) = pending.pop() else { return };
            let view = self.view(index);
            let (to_stage, alpha) = (around * self.transform(index, &view), opacity * view.alpha());
            if let Some(sprite) = self.placed_sprite(index, to_stage, alpha) {
                canvas.draw(&sprite);
            }
            sorted = pending.len();
            pending.extend(self.children(index).map(|child| (child, to_stage, alpha)));
        }
    }
}
