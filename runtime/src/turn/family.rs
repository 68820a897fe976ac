//! `attach`, and what a machine's Rust can ask and change about parents.

use super::{Cx, OnStage, Target, Turn};
use crate::graph::CommandId;
use crate::id::ObjectId;
use crate::operand::Operands;
use crate::scene::{Action, ObjectIndex};
use glam::Vec2;

impl Turn<'_> {
    /// Makes the object a child of the first object named `obj` or, without one, of the stage.
    pub fn attach(&mut self, command: CommandId, operands: &Operands<'_>) {
        let obj = self.obj(operands);
        let Some(OnStage { scene, index }) = self.on_stage() else { return };
        let first = |obj| scene.named(index, obj).next().ok_or_else(|| scene.nobody(index, obj));
        let attached =
            obj.map_or(Ok(ObjectIndex::NONE), first).and_then(|parent| scene.attach(index, parent));
        self.or_fault(command, attached);
    }
}

/// Parents, as on a [`Stage`](crate::Stage).
impl<H> Cx<'_, H> {
    /// Any object's parent.
    #[must_use]
    pub fn parent_of(&self, id: impl Into<ObjectId>) -> Option<ObjectId> {
        let scene = self.scene()?;
        scene.node(scene.index(id)?).parent().some().map(|parent| scene.id(parent))
    }

    /// Where on the stage a point of the space is that this object's children are in.
    #[must_use]
    pub fn to_stage(&self, id: impl Into<ObjectId>, point: impl Into<[f32; 2]>) -> Option<Vec2> {
        let scene = self.scene()?;
        Some(scene.layout().own_to_stage(scene.index(id)?).transform_point2(point.into().into()))
    }

    /// The reverse of [`to_stage`](Self::to_stage); `None` too if the object is scaled to nothing.
    #[must_use]
    pub fn to_local(&self, id: impl Into<ObjectId>, point: impl Into<[f32; 2]>) -> Option<Vec2> {
        let scene = self.scene()?;
        scene.layout().in_own(scene.index(id)?, point.into().into())
    }

    /// Queues a change of parent that moves nothing on the stage, as [`Stage::attach`](crate::Stage::attach) does.
    pub fn attach(&mut self, child: impl Target, parent: impl Into<ObjectId>) {
        self.post("attach", child, Action::Attach(parent.into()));
    }

    /// Like [`attach`](Self::attach), with the stage as the parent.
    pub fn detach(&mut self, child: impl Target) {
        self.post("detach", child, Action::Detach);
    }
}
