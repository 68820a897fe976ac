//! What there is around an object, on a stage or in an actor.

use super::mover::Mover;
use super::pair::{Counterpart, Pair, Party};
use super::{Other, Sensor, Sought};
use crate::body::BodyView;
use crate::scene::groups::WHOLE_STAGE;
use crate::scene::{NameId, ObjectIndex, Scene};
use crate::time::Time;
use glam::DMat2;

#[derive(Clone, Copy)]
pub struct Around<'a> {
    pub(super) own: Mover<'a>,
    pub now: Time,
}

impl<'a> Around<'a> {
    pub fn alone(view: &'a BodyView<'a>) -> Self {
        Self { own: Mover::Alone(view), now: view.now }
    }

    pub fn on_stage(scene: &'a Scene, index: ObjectIndex) -> Self {
        Self { own: Mover::Staged(scene, index), now: scene.now() }
    }

    /// See [`Mover::frame`].
    pub fn frame(&self) -> Option<(DMat2, f64)> {
        self.own.frame()
    }

    /// `NONE` for a bound.
    pub fn name(&self, other: Other) -> NameId {
        let Mover::Staged(scene, _) = self.own else { return NameId::NONE };
        other.id().and_then(|id| scene.index(id)).map_or(NameId::NONE, |index| scene.node(index).name())
    }

    /// Whether a sensor looks for this other, and can meet it.
    pub fn is_sought(&self, sensor: &Sensor, other: Other) -> bool {
        let Mover::Staged(scene, own) = self.own else { return sensor.sought == Sought::Bound(other) };
        let is_meant = match (sensor.sought, other.id().and_then(|id| scene.index(id))) {
            (Sought::Bound(bound), _) => bound == other,
            (Sought::Group { name, inner }, Some(index)) if scene.node(index).name() == name => {
                let group = scene.groups.nearest(&scene.tree, own, name, inner);
                let is_listed = group.key.scope == WHOLE_STAGE
                    || scene.tree.lineage(index).skip(1).any(|outer| outer == group.key.scope);
                index != own && (is_listed || group.head == Some(index)) && scene.tree.is_tangible(index)
            }
            (Sought::Group { .. }, _) => false,
        };
        is_meant && scene.tree.is_visible(own)
    }

    /// `None` unless the sensor seeks the other.
    pub(super) fn pair(&self, sensor: &Sensor, other: Other) -> Option<Pair<'a>> {
        let counterpart = match (other, self.own) {
            _ if !self.is_sought(sensor, other) => return None,
            (Other::Bound(side, limit), _) => Counterpart::Bound(side, f32::from_bits(limit)),
            (Other::Object(_, id), Mover::Staged(scene, _)) => Counterpart::Object(Party::new(
                Mover::Staged(scene, scene.index(id)?),
                sensor.form[1],
                self.now,
            )),
            (Other::Object(..), Mover::Alone(_)) => return None,
        };
        Some(Pair::new(Party::new(self.own, sensor.form[0], self.now), counterpart, self.now))
    }
}
