//! Which object is in front of which: for drawing, and for the pointer.

use super::Layout;
use crate::body::DetailStore;
use crate::caption::{Caption, Placing};
use crate::scene::index::ObjectIndex;
use crate::sort::sort_by;
use crate::{Canvas, ObjectId, Sprite};
use alloc::vec::Vec;
use core::cmp::Ordering;
use glam::{Affine2, Vec2, Vec4};

/// So many siblings are sorted on the stack.
const FEW: usize = 512;

pub type Values<'a> = &'a dyn Fn(ObjectId, &str) -> Option<f32>;

/// What an object passes on to its children.
#[derive(Clone, Copy)]
pub struct Around {
    pub to_stage: Affine2,
    pub shade: Vec4,
}

impl Around {
    pub const STAGE: Self = Self { to_stage: Affine2::IDENTITY, shade: Vec4::ONE };

    #[inline]
    pub fn times(self, transform: Affine2, shade: Vec4) -> Self {
        Self { to_stage: self.to_stage * transform, shade: self.shade * shade }
    }
}

impl<'a> Layout<'a> {
    #[inline]
    pub(super) fn z(&self, index: ObjectIndex) -> f32 {
        if DetailStore::is_quick(self.tree.pose(index)) {
            self.tree.details(index).z
        } else {
            self.view(index).z()
        }
    }

    /// `Greater` if `a` is in front of its sibling `b`.
    fn compare_siblings(&self, a: ObjectIndex, b: ObjectIndex) -> Ordering {
        let by_layer = self.z(a).partial_cmp(&self.z(b)).unwrap_or(Ordering::Equal);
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

    /// Keeps the objects that are at a point, each once and the front first.
    pub fn keep_under(&self, point: Vec2, objects: &mut Vec<ObjectIndex>) {
        objects.retain(|&index| self.is_under(index, point));
        sort_by(objects, |a, b| self.compare_layers(b, a));
        objects.dedup();
    }

    pub fn sprite(&self, index: ObjectIndex) -> Option<Sprite<'a>> {
        let shade = self.tree.lineage(index).map(|index| self.view(index).shade()).product();
        self.placed_sprite(index, self.own_to_stage(index), shade).filter(|_| self.tree.is_visible(index))
    }

    fn placed_sprite(&self, index: ObjectIndex, to_stage: Affine2, shade: Vec4) -> Option<Sprite<'a>> {
        self.view(index).sprite(
            self.tree.id(index),
            self.names.text(self.tree.node(index).picture())?,
            to_stage,
            shade,
        )
    }

    /// Draws with no help from a `Drawing`. `values` reads an object's var or body parameter by name, for its text.
    pub fn draw(&self, values: Values<'_>, canvas: &mut (impl Canvas + ?Sized)) {
        let roots = || self.tree.indices().filter(|&index| self.tree.node(index).parent().is_none());
        self.back_to_front(roots, |root| self.draw_family(root, Around::STAGE, values, canvas));
    }

    /// It allocates only for many siblings that are not in order already.
    fn back_to_front<I>(&self, siblings: impl Fn() -> I, visit: impl FnMut(ObjectIndex))
    where
        I: Iterator<Item = ObjectIndex>,
    {
        if siblings().is_sorted_by(|&a, &b| self.compare_siblings(a, b).is_le()) {
            return siblings().for_each(visit);
        }
        let (mut few, mut many, count) = ([ObjectIndex::NONE; FEW], Vec::new(), siblings().count());
        let all = few.get_mut(..count).unwrap_or_else(|| {
            many.resize(count, ObjectIndex::NONE);
            &mut many
        });
        all.iter_mut().zip(siblings()).for_each(|(place, sibling)| *place = sibling);
        sort_by(all, |a, b| self.compare_siblings(a, b));
        all.iter().copied().for_each(visit);
    }

    pub(super) fn draw_family(
        &self,
        index: ObjectIndex,
        around: Around,
        values: Values<'_>,
        canvas: &mut (impl Canvas + ?Sized),
    ) {
        if self.tree.details(index).visible != 0.0 {
            let own = self.draw_one(index, None, around, values, canvas);
            self.back_to_front(
                || self.tree.children(index),
                |child| self.draw_family(child, own, values, canvas),
            );
        }
    }

    /// Draws a visible object without its children. The caller may know its transform already.
    #[inline(never)]
    pub(super) fn draw_one(
        &self,
        index: ObjectIndex,
        transform: Option<Affine2>,
        around: Around,
        values: Values<'_>,
        canvas: &mut (impl Canvas + ?Sized),
    ) -> Around {
        let view = self.view(index);
        let own = around.times(transform.unwrap_or_else(|| self.transform(index, &view)), view.shade());
        let (object, Around { to_stage, shade }) = (self.tree.id(index), own);
        let Some(name) = self.names.text(self.tree.node(index).picture()) else { return own };
        if let Some(sprite) = view.sprite(object, name, to_stage, shade) {
            canvas.draw(&sprite);
        } else if let Some(caption) = Caption::unpack(name).filter(|_| view.is_shown()) {
            let (alpha, tint) = (shade.w, shade.truncate().into());
            let placing = Placing { object, transform: to_stage, alpha, tint, z: view.z() };
            caption.draw(placing, &|name| values(object, name), canvas);
        }
        own
    }
}
