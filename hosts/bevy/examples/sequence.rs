//! One shape walks round the window as it spins, another makes its moves in turn, and a text counts along.

mod shared;

use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::StateMachine;

machine! {
    struct Walker;

    st = "touring" {
        rot  { vr=180 }
        move { path=[(400, 0), (400, 320), (0, 320), (0, 0)] relative t=4s }
    }
}

machine! {
    struct Acrobat;

    st = "performing" {
        seq {
            move  { dx=240 t=2s ease=quad_in_out }
            rot   { da=180 t=2s ease=quad_in_out }
            scale { ts=2 t=2s ease=quad_in_out with }
        }
    }
}

machine! {
    struct Progress;

    st = "counting" {
        var   { name="done" }
        draw  { text="{done}% done" size=36 }
        tween { par=done to=100 t=4s }
    }
}

fn main() -> AppExit {
    shared::app(480, 400).add_systems(Startup, spawn).run()
}

fn spawn(mut commands: Commands) {
    let block = |colour, width| Sprite::from_color(colour, Vec2::new(width, 24.0));
    let (orange, blue) = (Color::srgb(1.0, 0.6, 0.2), Color::srgb(0.4, 0.8, 1.0));
    commands.spawn(Camera2d);
    commands.spawn((StateMachine::new(Walker), block(orange, 24.0), Transform::from_xyz(-200.0, 160.0, 0.0)));
    commands.spawn((StateMachine::new(Acrobat), block(blue, 72.0), Transform::from_xyz(-120.0, 80.0, 0.0)));
    commands.spawn((StateMachine::new(Progress), Transform::from_xyz(0.0, -40.0, 0.0)));
}
