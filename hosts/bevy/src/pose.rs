//! A body's place, between Kareta's axes (y down, degrees clockwise) and Bevy's (y up, radians anticlockwise).

use bevy::prelude::*;
use kareta::Body;

/// Less than this many degrees is the rounding of a quaternion, and no turn.
const ROUNDING: f64 = 1e-4;

/// A body, as a transform shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The values of [`PARAMS`].
    parts: [f32; 5],
    heading: f32,
}

const PARAMS: [&str; 5] = ["x", "y", "z", "sx", "sy"];

impl Pose {
    /// `heading` is slow, and asked only for an angle that has whole turns.
    #[inline]
    pub fn new(body: &Body, z: f32, heading: impl FnOnce() -> f32) -> Self {
        let heading = shown_angle(body.angle, heading);
        Self { parts: [body.position.x, body.position.y, z, body.scale.x, body.scale.y], heading }
    }
}

#[inline]
fn shown_angle(angle: f32, heading: impl FnOnce() -> f32) -> f32 {
    if angle.abs() < 360.0 { angle } else { heading() }
}

/// What a body and its entity last agreed on.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// Where the entity's transform differs from this, someone else has written to it.
    pub transform: Transform,
    /// What is left of the rotation without the turn about the parent's z.
    tilt: Quat,
    pub pose: Pose,
}

impl Default for Link {
    fn default() -> Self {
        let pose = Pose { parts: [0.0, 0.0, 0.0, 1.0, 1.0], heading: 0.0 };
        Self { transform: Transform::IDENTITY, tilt: Quat::IDENTITY, pose }
    }
}

impl Link {
    /// Writes the parts that have changed, and leaves the others as the game has them.
    #[inline]
    pub fn show(&mut self, pose: Pose, transform: &mut Transform) {
        let Transform { translation, rotation, scale } = transform;
        let places = [&mut translation.x, &mut translation.y, &mut translation.z, &mut scale.x, &mut scale.y];
        for (part, place) in places.into_iter().enumerate() {
            if pose.parts[part] != self.pose.parts[part] {
                *place = if part == 1 { -pose.parts[part] } else { pose.parts[part] };
            }
        }
        if pose.heading != self.pose.heading {
            *rotation = self.rotation_at(pose.heading);
        }
        (self.pose, self.transform) = (pose, *transform);
    }

    /// Like [`Self::show`] for one pair of parts, while the transform is as was agreed.
    #[inline]
    pub fn show_position(&mut self, [x, y]: [f32; 2], transform: &mut Mut<'_, Transform>) {
        let [own_x, own_y, ..] = &mut self.pose.parts;
        if *own_x != x {
            (*own_x, self.transform.translation.x, transform.translation.x) = (x, x, x);
        }
        if *own_y != y {
            (*own_y, self.transform.translation.y, transform.translation.y) = (y, -y, -y);
        }
    }

    #[inline]
    pub fn show_scale(&mut self, [x, y]: [f32; 2], transform: &mut Mut<'_, Transform>) {
        let [.., own_x, own_y] = &mut self.pose.parts;
        if *own_x != x {
            (*own_x, self.transform.scale.x, transform.scale.x) = (x, x, x);
        }
        if *own_y != y {
            (*own_y, self.transform.scale.y, transform.scale.y) = (y, y, y);
        }
    }

    #[inline]
    pub fn show_angle(&mut self, angle: f32, heading: f32, transform: &mut Mut<'_, Transform>) {
        let heading = shown_angle(angle, || heading);
        if self.pose.heading != heading {
            let rotation = self.rotation_at(heading);
            (self.pose.heading, self.transform.rotation, transform.rotation) = (heading, rotation, rotation);
        }
    }

    fn rotation_at(&self, heading: f32) -> Quat {
        Quat::from_rotation_z(-heading.to_radians()) * self.tilt
    }

    /// Passes to `write` what the game has changed, except where the body is there already, as after a rollback.
    pub fn read(&mut self, new: &Transform, body: Pose, angle: f32, mut write: impl FnMut(&str, f32)) {
        let [old_parts, new_parts] =
            [&self.transform, new].map(|Transform { translation, scale, .. }| {
                [translation.x, -translation.y, translation.z, scale.x, scale.y]
            });
        for (part, name) in PARAMS.into_iter().enumerate() {
            if new_parts[part] != old_parts[part] {
                self.pose.parts[part] = new_parts[part];
                if new_parts[part] != body.parts[part] {
                    write(name, new_parts[part]);
                }
            }
        }
        if new.rotation != self.transform.rotation {
            self.read_rotation(new.rotation, body.heading, angle, write);
        }
        self.transform = *new;
    }

    fn read_rotation(&mut self, rotation: Quat, heading: f32, angle: f32, mut write: impl FnMut(&str, f32)) {
        let radians = 2.0 * f64::from(rotation.z).atan2(rotation.w.into());
        let is_tilted = rotation.is_finite() && (rotation.x != 0.0 || rotation.y != 0.0);
        self.tilt =
            if is_tilted { Quat::from_rotation_z(-radians as f32) * rotation } else { Quat::IDENTITY };

        // A quaternion has no whole turns, so take the shorter way to it.
        let way_from =
            |start: f32| (-radians.to_degrees() - f64::from(start) + 180.0).rem_euclid(360.0) - 180.0;
        if way_from(self.pose.heading).abs() < ROUNDING {
            return;
        }
        self.pose.heading = heading;
        if !rotation.is_finite() || way_from(heading).abs() >= ROUNDING {
            let angle = (f64::from(angle) + way_from(heading)) as f32;
            self.pose.heading = angle % 360.0;
            write("ang", angle);
        }
    }
}

/// By their bits, so that a NaN is one write and not an endless series.
#[inline]
pub fn is_same(a: &Transform, b: &Transform) -> bool {
    let differ =
        |a: &[f32], b: &[f32]| a.iter().zip(b).fold(0, |bits, (a, b)| bits | (a.to_bits() ^ b.to_bits()));
    differ(&a.translation.to_array(), &b.translation.to_array())
        | differ(&a.rotation.to_array(), &b.rotation.to_array())
        | differ(&a.scale.to_array(), &b.scale.to_array())
        == 0
}
