//! A row for each curve, which moves a sprite and a UI node, turns a bar, and tints a sprite, a text and a material.
//! The arrow keys change the speed.

mod shared;

use bevy::prelude::*;
use kareta_bevy::{Bind, StateMachine};

/// A curve is part of a machine, so each row has machines of its own.
macro_rules! rows {
    ($($curve:ident)*) => {
        $(mod $curve {
            kareta::machine! { pub struct Slide; st = "on" { move { dx=150 t=1s ease=$curve yoyo repeat=-1 } } }
            kareta::machine! { pub struct Turn; st = "on" { rot { da=90 t=1s ease=$curve yoyo repeat=-1 } } }
            kareta::machine! { pub struct Blush; st = "on" { tint { color="#f36" t=1s ease=$curve yoyo repeat=-1 } } }
        })*

        fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
            commands.spawn(Camera2d);
            let mut y = 230.0;
            $(
                y -= 46.0;
                let label = (Text2d::new(stringify!($curve)), Transform::from_xyz(-340.0, y, 0.0));
                commands.spawn((StateMachine::new($curve::Blush), label));
                commands.spawn((StateMachine::new($curve::Slide), block(-210.0, y, 20.0, 20.0)));
                commands.spawn((StateMachine::new($curve::Slide), node(450.0, 210.0 - y)));
                commands.spawn((StateMachine::new($curve::Turn), block(250.0, y, 36.0, 6.0)));
                commands.spawn((StateMachine::new($curve::Blush), block(320.0, y, 50.0, 30.0)));
                commands.spawn((StateMachine::new($curve::Blush), disc(390.0, y, &assets)));
            )*
        }
    };
}

rows!(linear quad_in quad_out cubic_in_out sine_in_out back_out elastic_out bounce_out spring);

fn block(x: f32, y: f32, width: f32, height: f32) -> impl Bundle {
    (Sprite::from_color(Color::srgb(0.4, 0.8, 1.0), Vec2::new(width, height)), Transform::from_xyz(x, y, 0.0))
}

fn node(left: f32, top: f32) -> impl Bundle {
    let node = Node { left: px(left), top: px(top), width: px(20), height: px(20), ..default() };
    (node, BackgroundColor(Color::srgb(1.0, 0.6, 0.2)))
}

fn disc(x: f32, y: f32, assets: &AssetServer) -> impl Bundle + use<> {
    let paint = assets.add(ColorMaterial::default());
    let bind = Bind::asset(&paint, ["red", "green", "blue"], |it, [r, g, b]| it.color = Color::srgb(r, g, b));
    (
        Mesh2d(assets.add(Circle::new(16.0).into())),
        MeshMaterial2d(paint),
        bind,
        Transform::from_xyz(x, y, 0.0),
    )
}

fn change_speed(keys: Res<ButtonInput<KeyCode>>, mut time: ResMut<Time<Virtual>>) {
    for (key, factor) in [(KeyCode::ArrowUp, 2.0), (KeyCode::ArrowDown, 0.5)] {
        if keys.just_pressed(key) {
            let speed = time.relative_speed() * factor;
            time.set_relative_speed(speed.clamp(0.125, 8.0));
        }
    }
}

fn main() -> AppExit {
    shared::app(880, 440).add_systems(Startup, spawn).add_systems(Update, change_speed).run()
}
