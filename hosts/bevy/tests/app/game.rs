//! An app with no window, whose clock and pointer the test moves.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy::camera::{NormalizedRenderTarget, RenderTarget, RenderTargetInfo};
use bevy::picking::backend::{HitData, PointerHits};
use bevy::picking::pointer::{Location, PointerAction, PointerId, PointerInput};
use bevy::picking::{InteractionPlugin, PickingPlugin};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowRef;
use kareta_bevy::{FitsEntity, KaretaPlugin, Pictures, StateMachine};

pub const DOWN: PointerAction = PointerAction::Press(PointerButton::Primary);
pub const UP: PointerAction = PointerAction::Release(PointerButton::Primary);
pub const MOVE: PointerAction = PointerAction::Move { delta: Vec2::ONE };

pub struct Game {
    pub app: App,
    pub window: Entity,
    camera: Entity,
    /// What the test, as a picking backend, reports under the mouse.
    pub under_mouse: Option<Entity>,
}

impl Game {
    pub fn new() -> Self {
        Self::with(KaretaPlugin)
    }

    pub fn with(plugin: impl Plugin) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin))
            .add_plugins((PickingPlugin, InteractionPlugin, plugin))
            .init_asset::<Image>()
            .init_asset::<TextureAtlasLayout>();
        app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::from_secs(3600));
        app.world_mut().spawn(PointerId::Mouse);
        let window = app.world_mut().spawn(Window::default()).id();
        let mut game = Self { app, window, camera: window, under_mouse: None };
        // Bevy's first frame has no length.
        game.frame(0);
        game
    }

    pub fn frame(&mut self, millis: u64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis)));
        let hit = HitData::new(self.camera, 0.0, None, None);
        let picks = self.under_mouse.map(|entity| (entity, hit)).into_iter().collect();
        self.write_message(PointerHits::new(PointerId::Mouse, picks, 0.0));
        self.app.update();
    }

    /// A frame of no length, in which the mouse does this at that pixel of the window.
    pub fn mouse(&mut self, action: PointerAction, x: f32, y: f32) {
        self.pointer(PointerId::Mouse, action, x, y);
    }

    pub fn pointer(&mut self, id: PointerId, action: PointerAction, x: f32, y: f32) {
        let target = NormalizedRenderTarget::Window(WindowRef::Entity(self.window).normalize(None).unwrap());
        let location = Location { target, position: Vec2::new(x, y) };
        self.write_message(PointerInput::new(id, location, action));
        self.frame(0);
    }

    pub fn click(&mut self, x: f32, y: f32) {
        for action in [MOVE, DOWN, UP] {
            self.mouse(action, x, y);
        }
    }

    /// It shows the world at twice its size, with the origin at the pixel (400, 300).
    pub fn add_camera(&mut self) -> Entity {
        let mut camera = Camera::default();
        camera.computed.target_info =
            Some(RenderTargetInfo { physical_size: UVec2::new(800, 600), scale_factor: 1.0 });
        camera.computed.clip_from_view = Mat4::orthographic_rh(-200.0, 200.0, -150.0, 150.0, 1000.0, -1000.0);
        let target = RenderTarget::Window(WindowRef::Entity(self.window));
        self.camera = self.spawn((Camera2d, camera, target)).id();
        self.camera
    }

    pub fn place(&self, entity: Entity) -> Vec3 {
        self.the::<Transform>(entity).translation
    }

    pub fn the<C: Component>(&self, entity: Entity) -> &C {
        self.get(entity).unwrap()
    }

    pub fn machine<M: FitsEntity>(&mut self, entity: Entity) -> Mut<'_, StateMachine<M>> {
        self.get_mut(entity).unwrap()
    }

    pub fn messages<M: Message>(&mut self) -> Vec<M> {
        self.resource_mut::<Messages<M>>().drain().collect()
    }

    /// Whether a frame marks the component as changed.
    pub fn frame_changes<C: Component>(&mut self, millis: u64, entity: Entity) -> bool {
        let last_changed = |game: &Self| game.entity(entity).get_change_ticks::<C>().unwrap().changed;
        let before = last_changed(self);
        self.frame(millis);
        last_changed(self) != before
    }

    /// Names a sheet of frames 20 wide and 10 high.
    pub fn add_sheet(&mut self, name: &str, frames: u32) -> Handle<Image> {
        let image = self.resource_mut::<Assets<Image>>().add(Image::default());
        let layout = TextureAtlasLayout::from_grid(UVec2::new(20, 10), frames, 1, None, None);
        let layout = self.resource_mut::<Assets<TextureAtlasLayout>>().add(layout);
        self.resource_mut::<Pictures>().insert_sheet(name, image.clone(), layout);
        image
    }
}

impl Deref for Game {
    type Target = World;

    fn deref(&self) -> &World {
        self.app.world()
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-3), "{actual} should be {expected:?}");
}
