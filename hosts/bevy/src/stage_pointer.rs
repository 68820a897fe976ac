//! Gives stages the pointer in their own coordinates. They do their own hit tests.

use bevy::camera::RenderTarget;
use bevy::ecs::system::SystemParam;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{Location, PointerAction, PointerId, PointerInput};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::MachineStage;

/// A stage has one pointer, so while one finger or button is down it hears no other.
#[derive(Component, Default)]
pub struct StagePointer {
    pressed_by: Option<PointerId>,
}

#[derive(SystemParam)]
pub struct View<'w, 's> {
    cameras:
        Query<'w, 's, (&'static Camera, &'static RenderTarget, &'static GlobalTransform), With<Camera2d>>,
    primary_window: Query<'w, 's, Entity, With<PrimaryWindow>>,
    windows: Query<'w, 's, (), With<Window>>,
    hovered: Option<Res<'w, HoverMap>>,
}

impl View<'_, '_> {
    /// Through the top 2D camera at that place or, for a drag that has left them all, the top one.
    fn world_point(&self, location: &Location) -> Option<Vec2> {
        let primary_window = self.primary_window.single().ok();
        let (camera, _, transform) = (self.cameras.iter())
            .filter(|(camera, target, _)| {
                camera.is_active && target.normalize(primary_window).as_ref() == Some(&location.target)
            })
            .max_by_key(|(camera, ..)| {
                let is_inside =
                    camera.logical_viewport_rect().is_some_and(|rect| rect.contains(location.position));
                (is_inside, camera.order)
            })?;
        camera.viewport_to_world_2d(transform, location.position).ok()
    }

    /// Whether Bevy's picking has found something under the pointer, such as a button of the interface.
    fn is_taken(&self, pointer: PointerId) -> bool {
        let hits = self.hovered.as_ref().and_then(|hovered| hovered.get(&pointer));
        hits.is_some_and(|hits| hits.keys().any(|&hit| !self.windows.contains(hit)))
    }
}

pub fn feed(
    mut inputs: MessageReader<PointerInput>,
    mut stages: Query<(&mut MachineStage, &mut StagePointer, &GlobalTransform)>,
    view: View<'_, '_>,
) {
    for (mut stage, pointer, _) in &mut stages {
        if pointer.pressed_by.is_none() {
            stage.bypass_change_detection().end_loaded_press();
        }
    }
    for input in inputs.read() {
        let world_point = view.world_point(&input.location);
        for (mut stage, mut pointer, transform) in &mut stages {
            if pointer.pressed_by.is_some_and(|by| by != input.pointer_id) {
                continue;
            }
            let point = world_point
                .map(|point| transform.affine().inverse().transform_point3(point.extend(0.0)))
                .map(|point| kareta::vec2(point.x, -point.y))
                .filter(|point| point.is_finite());
            let action = match (input.action, point) {
                (PointerAction::Move { .. }, Some(point)) => kareta::Pointer::Move(point),
                (PointerAction::Press(PointerButton::Primary), Some(point))
                    if !view.is_taken(input.pointer_id) =>
                {
                    pointer.pressed_by = Some(input.pointer_id);
                    kareta::Pointer::Down(point)
                }
                (PointerAction::Release(PointerButton::Primary), _)
                    if pointer.pressed_by.take().is_some() =>
                {
                    point.map_or(kareta::Pointer::Cancel, kareta::Pointer::Up)
                }
                (PointerAction::Cancel, _) => {
                    pointer.pressed_by = None;
                    kareta::Pointer::Cancel
                }
                _ => continue,
            };
            stage.bypass_change_detection().pointer(action);
        }
    }
}
