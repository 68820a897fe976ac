//! In 3D: day comes and goes, a lighthouse sweeps its beam, a boat rolls as it sails, and a buoy can be dragged.

mod shared;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::{Bind, StateMachine};

machine! {
    struct Day;
    st = "passing" { var { name="light" val=30 } tween { par=light to=900 t=4s ease=sine_in_out yoyo repeat=-1 } }
}

machine! {
    struct Beam;
    st = "sweeping" { rot { vr=70 } }
}

machine! {
    struct Boat;

    st = "sailing" {
        var   { name="roll" val=-0.3 }
        tween { par=roll to=0.3 t=900 ease=sine_in_out yoyo repeat=-1 }
        move  { dx=6 t=5s ease=quad_in_out yoyo repeat=-1 }
    }
}

machine! {
    struct Buoy;
    st = "bobbing" { drag {} scale { ts=1.2 t=400 ease=sine_in_out yoyo repeat=-1 } }
}

fn main() -> AppExit {
    shared::app(720, 440).add_plugins(MeshPickingPlugin).add_systems(Startup, spawn).run()
}

/// The sea is the xy plane, in which machines move and turn.
fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let solid = |mesh: Mesh, [r, g, b]: [f32; 3], place: Vec3| {
        let paint = assets.add(StandardMaterial::from(Color::srgb(r, g, b)));
        (Mesh3d(assets.add(mesh)), MeshMaterial3d(paint), Transform::from_translation(place))
    };
    let eye = Transform::from_xyz(0.0, -10.0, 6.0).looking_at(Vec3::ZERO, Vec3::Z);
    commands.spawn((Camera3d::default(), Tonemapping::Reinhard, eye));
    commands.spawn(solid(Circle::new(6.0).into(), [0.1, 0.4, 0.7], Vec3::ZERO));
    commands.spawn(solid(Cuboid::new(0.6, 0.6, 2.0).into(), [0.9; 3], vec3(0.0, 1.0, 1.0)));

    let daylight = Bind::resource("light", |sky: &mut GlobalAmbientLight, light| sky.brightness = light);
    commands.spawn((StateMachine::new(Day), daylight));

    let lamp = SpotLight { intensity: 2e6, outer_angle: 0.4, ..default() };
    let tilted = Transform::from_xyz(0.0, 1.0, 2.2).with_rotation(Quat::from_rotation_x(1.0));
    commands.spawn((StateMachine::new(Beam), lamp, tilted));

    let hull = solid(Cuboid::new(1.6, 0.7, 0.5).into(), [0.8, 0.5, 0.2], vec3(-3.0, -2.0, 0.2));
    let roll = Bind::component("roll", |it: &mut Transform, roll| it.rotation = Quat::from_rotation_x(roll));
    commands.spawn((StateMachine::new(Boat), hull, roll));

    let ball = solid(Sphere::new(0.4).into(), [0.9, 0.1, 0.1], vec3(3.0, 1.0, 0.2));
    let swell = Bind::component("sx", |it: &mut Transform, size| it.scale.z = size);
    commands.spawn((StateMachine::new(Buoy), ball, swell));
}
