use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use kareta::{Actor, machine};
use kareta_bevy::{Faulted, StateMachine};

use crate::game::{Game, assert_near};

machine! {
    struct Slider;

    st = "sliding" {
        move  { dx=100 dy=40 t=1s }
        rot   { da=180 t=1s }
        scale { tx=3 t=1s go="resting" }
    }
    st = "resting" {
        wait { t=1s loop=-1 }
    }
}

fn slider(transform: Transform) -> (Game, Entity) {
    let mut game = Game::new();
    let entity = game.spawn((StateMachine::new(Slider), transform)).id();
    (game, entity)
}

#[test]
fn down_is_negative_y_and_turns_are_clockwise() {
    let (mut game, entity) = slider(Transform::from_xyz(10.0, 5.0, 7.0));
    game.frame(500);
    let transform = game.the::<Transform>(entity);
    assert_near(transform.translation, [60.0, -15.0, 7.0]);
    assert_near(transform.rotation * Vec3::Y, [1.0, 0.0, 0.0]);
    assert_near(transform.scale, [2.0, 1.0, 1.0]);
}

#[test]
fn the_body_starts_at_the_spawned_transform() {
    let turned_left = Quat::from_rotation_z(30f32.to_radians());
    let (mut game, entity) =
        slider(Transform::from_xyz(1.0, 2.0, 0.0).with_rotation(turned_left).with_scale(Vec3::splat(2.0)));
    game.frame(0);
    let body = game.machine::<Slider>(entity).actor().body();
    assert_near(Vec3::new(body.position.x, body.position.y, body.angle), [1.0, -2.0, -30.0]);
    assert_eq!(body.scale.to_array(), [2.0, 2.0]);
}

#[test]
fn an_actor_keeps_its_place_under_the_default_transform() {
    let mut game = Game::new();
    let entity = game.spawn(StateMachine::from(Actor::new(Slider).at(3.0, 4.0))).id();
    game.frame(0);
    assert_near(game.the::<Transform>(entity).translation, [3.0, -4.0, 0.0]);
}

#[test]
fn a_move_goes_on_from_where_the_game_puts_the_entity() {
    let (mut game, entity) = slider(Transform::IDENTITY);
    game.frame(750);
    game.get_mut::<Transform>(entity).unwrap().translation.x = 1000.0;
    game.frame(250);
    assert_near(game.the::<Transform>(entity).translation, [1025.0, -40.0, 0.0]);
}

#[test]
fn a_turn_by_the_game_keeps_whole_turns() {
    let (mut game, entity) = slider(Transform::IDENTITY);
    game.frame(1000);
    game.get_mut::<Transform>(entity).unwrap().rotate_z(-20f32.to_radians());
    game.frame(0);
    assert!((game.machine::<Slider>(entity).actor().body().angle - 200.0).abs() < 1e-3);
}

#[test]
fn a_transform_that_is_not_finite_is_one_fault_and_is_repaired() {
    let (mut game, entity) = slider(Transform::IDENTITY);
    game.frame(1000);
    game.get_mut::<Transform>(entity).unwrap().translation.x = f32::NAN;
    game.frame(10);
    assert_eq!(game.messages::<Faulted>().len(), 1);
    game.frame(10);
    assert_eq!(game.messages::<Faulted>(), []);
    assert_near(game.the::<Transform>(entity).translation, [100.0, -40.0, 0.0]);
}

#[test]
fn machines_follow_virtual_time() {
    let (mut game, entity) = slider(Transform::IDENTITY);
    game.resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    game.frame(500);
    game.resource_mut::<Time<Virtual>>().pause();
    game.frame(500);
    assert_near(game.the::<Transform>(entity).translation, [25.0, -10.0, 0.0]);
}

#[test]
fn a_disabled_entitys_clock_stands_still() {
    let (mut game, entity) = slider(Transform::IDENTITY);
    game.entity_mut(entity).insert(Disabled);
    game.frame(500);
    game.entity_mut(entity).remove::<Disabled>();
    game.frame(250);
    assert_near(game.the::<Transform>(entity).translation, [25.0, -10.0, 0.0]);
}

#[test]
fn what_is_written_to_a_disabled_entity_is_read_when_it_returns() {
    kareta::machine! {
        struct Spare;
        st = "waiting" {}
    }

    let mut game = Game::new();
    let entity = game.spawn((StateMachine::new(Spare), Sprite::default())).id();
    (0..3).for_each(|_| game.frame(10));
    game.entity_mut(entity).insert(Disabled);
    game.get_mut::<Transform>(entity).unwrap().translation.x = 7.0;
    game.get_mut::<Sprite>(entity).unwrap().color.set_alpha(0.5);
    // Another machine of the type keeps its system running.
    game.spawn(StateMachine::new(Spare));
    game.frame(10);
    game.entity_mut(entity).remove::<Disabled>();
    game.frame(10);
    let machine = game.the::<StateMachine<Spare>>(entity);
    assert_eq!(["x", "al"].map(|name| machine.param(name)), [Some(7.0), Some(0.5)]);
}

#[test]
fn only_motion_marks_the_transform_as_changed() {
    let (mut game, entity) = slider(Transform::IDENTITY);
    assert!(game.frame_changes::<Transform>(1000, entity));
    assert!(!game.frame_changes::<Transform>(2500, entity));
}

#[test]
fn only_a_new_state_marks_the_machine_as_changed() {
    let (mut game, entity) = slider(Transform::IDENTITY);
    game.frame(0);
    assert!(!game.frame_changes::<StateMachine<Slider>>(500, entity));
    assert!(game.frame_changes::<StateMachine<Slider>>(500, entity));
    assert!(!game.frame_changes::<StateMachine<Slider>>(2500, entity));
}

#[test]
fn a_snapshot_rolls_the_entity_back() {
    let (mut game, entity) = slider(Transform::from_xyz(10.0, 0.0, 0.0));
    game.frame(250);
    let snapshot = game.machine::<Slider>(entity).actor().clone();
    game.frame(2000);
    *game.machine::<Slider>(entity).actor_mut() = snapshot;
    game.frame(250);
    assert_near(game.the::<Transform>(entity).translation, [60.0, -20.0, 0.0]);
}
