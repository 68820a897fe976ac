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
    /// A `Down` has been given since the stage was made or loaded, so a press is not from a save.
    pub has_been_pressed: bool,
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
}
