//! Where the pointer is, and what it has pressed and holds.

use super::Scene;
use crate::ObjectId;
use crate::value::LARGEST;
use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub struct PointerState {
    /// `None` before the first pointer input, and after a `Cancel`.
    pub position: Option<Vec2>,
    pub press: Option<Press>,
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub object: ObjectId,
    /// Where it began, on the stage.
    pub origin: Vec2,
    /// While the object follows the pointer.
    pub grab: Option<Grab>,
    /// The pointer has dragged the object too far for a click.
    pub dragged: bool,
}

/// The object's position and the pointer's when the hold began, in the parent's space.
#[derive(Clone, Copy, Debug)]
pub struct Grab {
    pub object: Vec2,
    pub pointer: Vec2,
}

impl Scene {
    /// A point of the stage in the space of an object's parent; `None` if that is scaled to nothing.
    pub fn in_parent(&self, index: u32, point: Vec2) -> Option<Vec2> {
        let to_stage = self.to_stage(self.node(index).parent);
        let point =
            (to_stage.matrix2.determinant() != 0.0).then(|| to_stage.inverse().transform_point2(point));
        point.filter(|point| point.abs().cmple(Vec2::splat(LARGEST)).all())
    }

    fn grab(&self, index: u32) -> Option<Grab> {
        self.pointer.press.filter(|press| press.object == self.id(index))?.grab
    }

    #[inline]
    pub fn is_held(&self, index: u32) -> bool {
        self.pointer.press.is_some() && self.grab(index).is_some()
    }

    /// Ends the hold. The press goes on, so the object still gets its release.
    pub fn let_go(&mut self) {
        if let Some(press) = &mut self.pointer.press {
            press.grab = None;
        }
    }

    /// Where a held object would be with no limits.
    pub fn dragged_position(&self, index: u32) -> Option<Vec2> {
        let (grab, pointer) = (self.grab(index)?, self.in_parent(index, self.pointer.position?)?);
        Some((grab.object + (pointer - grab.pointer)).clamp(Vec2::splat(-LARGEST), Vec2::splat(LARGEST)))
    }
}
