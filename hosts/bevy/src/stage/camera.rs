//! An object of a stage as a camera.

use bevy::prelude::*;
use kareta::ObjectId;

use crate::MachineStage;

/// Centres this camera on an object of a stage, and turns and scales it with the object.
///
/// The camera keeps its own z. It must have the same parent as the stage's entity, or none if that has none.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Transform)]
pub struct LookThrough {
    stage: Entity,
    object: ObjectId,
}

impl LookThrough {
    /// `stage` is the entity with the [`MachineStage`]. The camera stays where it is once the object is gone.
    pub fn new(stage: Entity, object: impl Into<ObjectId>) -> Self {
        Self { stage, object: object.into() }
    }
}

pub fn aim_cameras(
    mut cameras: Query<(&LookThrough, &mut Transform)>,
    stages: Query<(&MachineStage, &Transform), Without<LookThrough>>,
) {
    for (through, mut camera) in &mut cameras {
        let Ok((stage, place)) = stages.get(through.stage) else { continue };
        let Some(object) = stage.transform(through.object) else { continue };
        let [a, b, c, d, x, y] = object.to_cols_array();
        let (scale, angle, translation) =
            bevy::math::Affine2::from_cols_array(&[a, -b, -c, d, x, -y]).to_scale_angle_translation();
        let on_stage = Transform::from_translation(translation.extend(0.0))
            .with_rotation(Quat::from_rotation_z(angle))
            .with_scale(scale.extend(1.0));
        let mut new = *place * on_stage;
        (new.translation.z, new.scale.z) = (camera.translation.z, camera.scale.z);
        // A camera of no size could not be inverted.
        if new.is_finite() && new.scale.x * new.scale.y != 0.0 {
            camera.set_if_neq(new);
        }
    }
}
