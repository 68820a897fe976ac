//! A body's place, between Kareta's axes (y down, degrees clockwise) and Bevy's (y up, radians anticlockwise).

use bevy::prelude::*;
use kareta::Body;

const PARAMS: [&str; 6] = ["x", "y", "z", "ang", "sx", "sy"];
const ANGLE: usize = 3;
const HEADING: usize = 6;

/// The values of [`PARAMS`] in a body and then its heading, when its entity was last updated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose([f32; 7]);

impl Pose {
    pub const ORIGIN: Self = Self([0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0]);

    pub fn new(body: &Body, heading: f32, z: f32) -> Self {
        Self([body.position.x, body.position.y, z, body.angle, body.scale.x, body.scale.y, heading])
    }

    /// Writes the parts that differ from `old`, and leaves the others as the game has them.
    pub fn write_changes(self, old: Self, transform: &mut Transform) {
        let [x, y, z, _, sx, sy, heading] =
            std::array::from_fn(|part| Some(self.0[part]).filter(|&new| new != old.0[part]));
        let Transform { translation, rotation, scale } = transform;
        translation.x = x.unwrap_or(translation.x);
        translation.y = y.map_or(translation.y, |y| -y);
        translation.z = z.unwrap_or(translation.z);
        *rotation = heading.map_or(*rotation, |heading: f32| Quat::from_rotation_z(-heading.to_radians()));
        scale.x = sx.unwrap_or(scale.x);
        scale.y = sy.unwrap_or(scale.y);
    }

    /// Takes on the parts that the game changed between two transforms, and passes each to `set_param`.
    pub fn read_changes(&mut self, old: &Transform, new: &Transform, mut set_param: impl FnMut(&str, f32)) {
        let [old, new] = [old, new].map(|Transform { translation, rotation, scale }| {
            let degrees = -rotation.to_euler(EulerRot::ZYX).0.to_degrees();
            // A quaternion has no whole turns, so take the angle that is nearest to the body's.
            let degrees = degrees + 360.0 * ((self.0[ANGLE] - degrees) / 360.0).round();
            [translation.x, -translation.y, translation.z, degrees, scale.x, scale.y]
        });
        for (part, name) in PARAMS.into_iter().enumerate() {
            if new[part] != old[part] {
                self.0[part] = new[part];
                if part == ANGLE {
                    self.0[HEADING] = new[part] % 360.0;
                }
                set_param(name, new[part]);
            }
        }
    }
}
