//! Where each object is at one moment, through its parents and under the pointer's hold.

use super::Shape;
use crate::Body;
use crate::body::BodyView;
use crate::scene::index::ObjectIndex;
use crate::scene::names::Names;
use crate::scene::pointer::{PointerId, PointerState};
use crate::scene::tree::Tree;
use crate::time::{NEVER, Time};
use crate::value::LARGEST;
use glam::{Affine2, Vec2};

/// The parts that decide where objects are, borrowed for reading.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub(super) tree: &'a Tree,
    /// For the sizes of pictures.
    pub(super) names: &'a Names,
    pointer: &'a PointerState,
    now: Time,
}

impl<'a> Layout<'a> {
    #[inline]
    pub fn new(tree: &'a Tree, names: &'a Names, pointer: &'a PointerState, now: Time) -> Self {
        Self { tree, names, pointer, now }
    }

    /// What an object's own motions make of it, whether or not it is held.
    #[inline]
    pub fn view(&self, index: ObjectIndex) -> BodyView<'a> {
        self.tree.view(index, self.now, self.names.picture(self.tree.node(index).picture()))
    }

    #[inline]
    pub fn body(&self, index: ObjectIndex) -> Body {
        let body = self.view(index).body();
        self.held_at(index).map_or(body, |position| Body { position, ..body })
    }

    /// The position of an object, if it is held.
    #[inline]
    pub fn held_at(&self, index: ObjectIndex) -> Option<Vec2> {
        self.pointer.hold_of(|| self.tree.id(index)).map(|_| self.tree.pose(index).position().from.into())
    }

    /// Where a held object would be with no limits.
    pub fn dragged_position(&self, index: ObjectIndex) -> Option<Vec2> {
        let (grab, spot) = self.pointer.hold_of(|| self.tree.id(index))?;
        let pointer = self.in_parent(index, spot.position?)?;
        Some((grab.object + (pointer - grab.pointer)).clamp(Vec2::splat(-LARGEST), Vec2::splat(LARGEST)))
    }

    /// Takes an object's own space into its parent's, given its view.
    #[inline]
    pub(in crate::scene) fn transform(&self, index: ObjectIndex, view: &BodyView<'_>) -> Affine2 {
        let transform = view.transform();
        self.held_at(index).map_or(transform, |translation| Affine2 { translation, ..transform })
    }

    /// The time on an object's clock, for reading it quickly; `NEVER` if it is held, and so cannot be.
    pub(super) fn quick_time(&self, index: ObjectIndex) -> Time {
        if self.held_at(index).is_some() { NEVER } else { self.tree.own_time(index, self.now) }
    }

    /// The same for all objects, if none is held or has a clock of its own.
    #[inline]
    pub(super) fn common_time(&self) -> Option<Time> {
        (!self.tree.has_clocks() && self.pointer.presses().all(|press| press.grab.is_none()))
            .then_some(self.now)
    }

    /// Takes an object's own space onto the stage. The stage's own, `NONE`, stays as it is.
    pub fn own_to_stage(&self, index: ObjectIndex) -> Affine2 {
        let transforms = self.tree.lineage(index).map(|index| self.transform(index, &self.view(index)));
        transforms.reduce(|inner, outer| outer * inner).unwrap_or(Affine2::IDENTITY)
    }

    /// A point of the stage in the space of an object's parent; `None` if that is scaled to nothing.
    pub fn in_parent(&self, index: ObjectIndex, point: Vec2) -> Option<Vec2> {
        self.in_own(self.tree.node(index).parent(), point)
    }

    /// The same in the space that an object's children are in.
    pub fn in_own(&self, index: ObjectIndex, point: Vec2) -> Option<Vec2> {
        let to_stage = self.own_to_stage(index);
        let point =
            (to_stage.matrix2.determinant() != 0.0).then(|| to_stage.inverse().transform_point2(point));
        point.filter(|point| point.abs().cmple(Vec2::splat(LARGEST)).all())
    }

    /// Where another object's pivot is in the space of this one's parent; `None` if that is scaled to nothing.
    pub fn pivot_seen_by(&self, index: ObjectIndex, other: ObjectIndex) -> Option<Vec2> {
        // Among siblings nothing is rounded.
        if self.tree.node(index).parent() == self.tree.node(other).parent() {
            return Some(self.body(other).position);
        }
        self.in_parent(index, self.own_to_stage(other).translation)
    }

    pub fn shape(&self, index: ObjectIndex) -> Shape {
        self.upright_shape(index, self.now).unwrap_or_else(|| self.shape_of_all(index))
    }

    /// That of a root that only stands or travels straight, on the stage's clock; `None` for any other.
    #[inline]
    pub(in crate::scene) fn upright_shape(&self, index: ObjectIndex, at: Time) -> Option<Shape> {
        let (pose, node) = (self.tree.pose(index), self.tree.node(index));
        let is_plain = node.parent().is_none() && self.tree.clock(index).is_none();
        if !is_plain || !pose.is_upright() || self.held_at(index).is_some() {
            return None;
        }
        let details = self.tree.details(index);
        let half = details.size(self.names.picture(node.picture())) / 2.0;
        Some(Shape::placed(half, details.pivot(half), pose.upright_transform(at)))
    }

    #[inline(never)]
    fn shape_of_all(&self, index: ObjectIndex) -> Shape {
        let (view, is_root) = (self.view(index), self.tree.node(index).parent().is_none());
        Shape::of(&view, if is_root { self.transform(index, &view) } else { self.own_to_stage(index) })
    }

    /// The first of the mouse and the fingers that reaches an object.
    pub fn pointer_over(&self, index: ObjectIndex) -> Option<PointerId> {
        let mut spots = self.pointer.spots();
        spots.find(|spot| spot.position.is_some_and(|point| self.is_under(index, point))).map(|spot| spot.id)
    }

    /// Whether a pointer at this point reaches an object.
    pub fn is_under(&self, index: ObjectIndex, point: Vec2) -> bool {
        self.tree.is_tangible(index)
            && self.shape(index).contains(point)
            && self.blocker(index, point).is_none()
    }
}
