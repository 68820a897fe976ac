//! Takes a pointer's place on the screen into the world.

use bevy::camera::RenderTarget;
use bevy::ecs::system::SystemParam;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{Location, PointerId};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::look::NotSolid;

/// The pointer as stages see it.
#[derive(SystemParam)]
pub struct View<'w, 's> {
    cameras:
        Query<'w, 's, (&'static Camera, &'static RenderTarget, &'static GlobalTransform), With<Camera2d>>,
    primary_window: Query<'w, 's, Entity, With<PrimaryWindow>>,
    windows: Query<'w, 's, (), With<Window>>,
    not_solid: Query<'w, 's, (), With<NotSolid>>,
    hovered: Option<Res<'w, HoverMap>>,
}

impl View<'_, '_> {
    /// Through the top 2D camera at that place or, for a drag that has left them all, the top one.
    pub fn world_point(&self, location: &Location) -> Option<Vec2> {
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

    pub fn is_taken(&self, pointer: PointerId) -> bool {
        let hits = self.hovered.as_ref().and_then(|hovered| hovered.get(&pointer));
        hits.is_some_and(|hits| {
            hits.keys().any(|&hit| !self.windows.contains(hit) && !self.not_solid.contains(hit))
        })
    }
}

/// The pointer as a machine on an entity sees it.
#[derive(SystemParam)]
pub struct Space<'w, 's> {
    cameras: Query<'w, 's, (&'static Camera, &'static GlobalTransform)>,
    entities: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
    parents: Query<'w, 's, &'static GlobalTransform>,
    #[cfg(feature = "ui")]
    nodes: Query<'w, 's, (), With<Node>>,
    #[cfg(feature = "ui")]
    ui_scale: Option<Res<'w, UiScale>>,
    pub time: Res<'w, Time<Real>>,
}

impl Space<'_, '_> {
    /// Where the ray through a pixel meets the plane that the entity moves in, as its body would give that place.
    pub fn point(&self, entity: Entity, camera: Entity, pixel: Vec2) -> Option<Vec2> {
        #[cfg(feature = "ui")]
        if self.nodes.contains(entity) {
            return Some(pixel / self.ui_scale.as_ref().map_or(1.0, |scale| scale.0));
        }
        let ((camera, eye), (own, parent)) =
            (self.cameras.get(camera).ok()?, self.entities.get(entity).ok()?);
        let ray = camera.viewport_to_world(eye, pixel).ok()?;
        let parent = parent.and_then(|parent| self.parents.get(parent.0).ok());
        let to_parent = parent.copied().unwrap_or_default().affine().inverse();
        let (origin, way) =
            (to_parent.transform_point3(ray.origin), to_parent.transform_vector3(*ray.direction));
        let point = origin + way * ((own.translation.z - origin.z) / way.z);
        Some(Vec2::new(point.x, -point.y)).filter(|point| point.is_finite())
    }
}
