//! The window that every example opens.

use bevy::prelude::*;
use kareta_bevy::KaretaPlugin;

pub fn app(width: u32, height: u32) -> App {
    let window = Window { resolution: (width, height).into(), ..default() };
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }),
        KaretaPlugin,
    ))
    .insert_resource(ClearColor(Color::srgb_u8(36, 44, 70)));
    app
}
