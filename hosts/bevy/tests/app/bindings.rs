use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::{Bind, MachineStage, StateMachine};

use crate::game::{Game, assert_near};

machine! {
    struct Dimmer;

    st = "rising" { var { name="level" } tween { par=level to=800 t=1s } }
}

fn intensity() -> Bind {
    Bind::component("level", |light: &mut PointLight, level| light.intensity = level)
}

#[test]
fn a_binding_writes_only_changes_and_waits_for_its_target() {
    let mut game = Game::new();
    let far = game.spawn_empty().id();
    let range = Bind::component_of(far, "level", |light: &mut PointLight, level| light.range = level);
    let lamp = game.spawn((StateMachine::new(Dimmer), PointLight::default(), intensity().and(range))).id();
    game.frame(250);
    assert_eq!(game.the::<PointLight>(lamp).intensity, 200.0);
    game.frame(750);
    assert!(!game.frame_changes::<PointLight>(10, lamp));

    game.entity_mut(far).insert(PointLight::default());
    game.frame(10);
    assert_eq!(game.the::<PointLight>(far).range, 800.0);
}

#[test]
fn a_copy_of_a_binding_writes_to_its_new_entity_even_at_rest() {
    let mut game = Game::new();
    let lamp = game.spawn((StateMachine::new(Dimmer), PointLight::default(), intensity())).id();
    game.frame(1000);
    let copy = (game.machine::<Dimmer>(lamp).clone(), game.the::<Bind>(lamp).clone(), PointLight::default());
    let copy = game.spawn(copy).id();
    game.frame(10);
    assert_eq!(game.the::<PointLight>(copy).intensity, 800.0);
}

#[test]
fn an_unknown_name_leaves_its_target_alone() {
    let mut game = Game::new();
    let bind = Bind::component("levle", |light: &mut PointLight, level| light.range = level);
    let lamp = game.spawn((StateMachine::new(Dimmer), PointLight::default(), bind.and(intensity()))).id();
    game.frame(500);
    let light = game.the::<PointLight>(lamp);
    assert_eq!((light.range, light.intensity), (PointLight::default().range, 400.0));
}

#[test]
fn a_stages_object_drives_its_entity() {
    let mut game = Game::new();
    let mut stage = MachineStage::default();
    let dimmer = stage.spawn(Dimmer).id();
    let root = game.spawn(stage).id();
    game.frame(0);
    let lamp = game.the::<MachineStage>(root).entity(dimmer).unwrap();
    game.entity_mut(lamp).insert((PointLight::default(), intensity()));
    game.frame(500);
    assert_eq!(game.the::<PointLight>(lamp).intensity, 400.0);
}

machine! {
    struct Roller;

    st = "rolling" { var { name="yaw" } tween { par=yaw to=180 t=1s } move { dx=8 t=1s } tween { par=z to=4 t=1s } }
}

#[test]
fn a_var_turns_an_entity_in_three_dimensions_while_its_body_moves_it() {
    let mut game = Game::new();
    let yaw = Bind::component("yaw", |it: &mut Transform, yaw| {
        it.rotation = Quat::from_rotation_y(yaw.to_radians())
    });
    let roller = game.spawn((StateMachine::new(Roller), yaw)).id();
    (0..5).for_each(|_| game.frame(100));
    assert_near(game.the::<Transform>(roller).transform_point(Vec3::X), [4.0, 0.0, 1.0]);
}
