//! Keeps a UI node's [`UiTransform`] and the [`Transform`] that its machine drives in step.

use bevy::prelude::*;

use crate::machine::Driven;
use crate::pace::Pace;

/// A node gets its `Transform` with its first machine.
type Written<C, P> = (Or<(Changed<C>, Added<Transform>)>, With<Driven>, <P as Pace>::Filter);

pub fn read<P: Pace>(mut nodes: Query<(&UiTransform, &mut Transform), Written<UiTransform, P>>) {
    for (node, mut transform) in &mut nodes {
        let mut new = *transform;
        let [x, y] = pixels(node);
        (new.translation.x, new.translation.y) =
            (x.unwrap_or(new.translation.x), y.map_or(new.translation.y, |y| -y));
        new.scale = node.scale.extend(new.scale.z);
        if node.rotation != turn(new.rotation) {
            new.rotation = Quat::from_rotation_z(-node.rotation.as_radians());
        }
        transform.set_if_neq(new);
    }
}

pub fn write<P: Pace>(mut nodes: Query<(&Transform, &mut UiTransform), Written<Transform, P>>) {
    for (transform, mut node) in &mut nodes {
        // An offset in another unit stays until the machine moves along that axis.
        let offset =
            |old: Val, new: f32| if new != 0.0 || matches!(old, Val::Px(_)) { Val::Px(new) } else { old };
        let Val2 { x, y } = node.translation;
        let translation = Val2::new(offset(x, transform.translation.x), offset(y, -transform.translation.y));
        node.set_if_neq(UiTransform {
            translation,
            scale: transform.scale.xy(),
            rotation: turn(transform.rotation),
        });
    }
}

fn pixels(node: &UiTransform) -> [Option<f32>; 2] {
    [node.translation.x, node.translation.y].map(|offset| match offset {
        Val::Px(pixels) => Some(pixels),
        _ => None,
    })
}

/// A node's y points down, so its angles are clockwise.
fn turn(rotation: Quat) -> Rot2 {
    Rot2::radians(-2.0 * rotation.z.atan2(rotation.w))
}

/// Bevy warns of a `Transform` whose parent has none, and a node has none of its own.
pub fn complete_ancestors(world: &mut World, mut entity: Entity) {
    while let Some(&ChildOf(parent)) = world.get(entity)
        && world.get::<Node>(parent).is_some()
        && world.get::<Transform>(parent).is_none()
    {
        entity = world.entity_mut(parent).insert(Transform::IDENTITY).id();
    }
}
