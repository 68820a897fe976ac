use bevy::picking::pointer::{PointerAction, PointerId};
use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::StateMachine;

use crate::game::{DOWN, Game, MOVE, UP};

machine! {
    struct Listener { heard: Vec<&'static str> = Vec::new() }

    st = "listening" {
        press     { do=(self.heard.push("press")) }
        release   { do=(self.heard.push("release")) }
        click     { do=(self.heard.push("click")) }
        touch_in  { do=(self.heard.push("in")) }
        touch_out { do=(self.heard.push("out")) }
        over      { do=(self.heard.push("over")) }
    }
    st = "catching" {
        drop  { do=(self.heard.push("drop")) }
        click { do=(self.heard.push("click")) }
    }
}

machine! {
    struct Deaf;

    st = "still" {}
}

fn heard(game: &mut Game, entity: Entity) -> Vec<&'static str> {
    std::mem::take(&mut game.machine::<Listener>(entity).actor_mut().data_mut().heard)
}

fn hovered() -> (Game, Entity) {
    let mut game = Game::new();
    let entity = game.spawn(StateMachine::<Listener>::default()).id();
    game.under_mouse = Some(entity);
    game.mouse(MOVE, 0.0, 0.0);
    assert_eq!(heard(&mut game, entity), ["in", "over"]);
    (game, entity)
}

fn click(game: &mut Game) {
    game.mouse(DOWN, 0.0, 0.0);
    game.mouse(UP, 0.0, 0.0);
}

#[test]
fn a_click_comes_between_press_and_release() {
    let (mut game, entity) = hovered();
    click(&mut game);
    assert_eq!(heard(&mut game, entity), ["press", "click", "release"]);
}

#[test]
fn a_press_that_ends_elsewhere_is_released_and_not_clicked() {
    let (mut game, entity) = hovered();
    game.mouse(DOWN, 0.0, 0.0);
    game.under_mouse = None;
    game.mouse(MOVE, 90.0, 0.0);
    game.mouse(UP, 90.0, 0.0);
    assert_eq!(heard(&mut game, entity), ["press", "out", "release"]);
}

#[test]
fn a_pointer_that_vanishes_lets_go() {
    let (mut game, entity) = hovered();
    game.mouse(DOWN, 0.0, 0.0);
    let mouse = game.query_filtered::<Entity, With<PointerId>>().single(&game).unwrap();
    game.despawn(mouse);
    game.under_mouse = None;
    game.frame(0);
    assert_eq!(heard(&mut game, entity), ["press", "release", "out"]);
}

#[test]
fn other_buttons_and_a_body_that_is_not_solid_hear_nothing() {
    let (mut game, entity) = hovered();
    game.mouse(PointerAction::Press(PointerButton::Secondary), 0.0, 0.0);
    game.mouse(PointerAction::Release(PointerButton::Secondary), 0.0, 0.0);
    game.machine::<Listener>(entity).actor_mut().set_param("solid", 0.0);
    click(&mut game);
    assert_eq!(heard(&mut game, entity), [""; 0]);
}

#[test]
fn over_fires_again_only_after_a_change_of_state() {
    let (mut game, entity) = hovered();
    game.frame(10);
    assert_eq!(heard(&mut game, entity), [""; 0]);
    game.machine::<Listener>(entity).set_state(ListenerState::Listening);
    for _ in 0..3 {
        game.frame(10);
    }
    assert_eq!(heard(&mut game, entity), ["over"]);
}

#[test]
fn a_drop_takes_the_place_of_the_click() {
    let (mut game, entity) = hovered();
    game.machine::<Listener>(entity).set_state(ListenerState::Catching);
    click(&mut game);
    assert_eq!(heard(&mut game, entity), ["drop"]);
}

#[test]
fn input_on_a_child_reaches_the_parents_machine() {
    let (mut game, entity) = hovered();
    game.under_mouse = Some(game.spawn(ChildOf(entity)).id());
    game.mouse(MOVE, 1.0, 0.0);
    click(&mut game);
    assert_eq!(heard(&mut game, entity), ["press", "click", "release"]);
}

#[test]
fn input_on_a_child_that_is_not_solid_does_not() {
    let (mut game, entity) = hovered();
    let child = game.spawn((StateMachine::<Listener>::default(), ChildOf(entity))).id();
    game.machine::<Listener>(child).actor_mut().set_param("solid", 0.0);
    game.under_mouse = Some(child);
    game.mouse(MOVE, 1.0, 0.0);
    click(&mut game);
    assert_eq!([heard(&mut game, entity), heard(&mut game, child)], [[""; 0]; 2]);
}

#[test]
fn only_a_machine_that_listens_is_made_pickable() {
    let (mut game, listener) = hovered();
    let deaf = game.spawn(StateMachine::new(Deaf)).id();
    let ignored = game.spawn((StateMachine::<Listener>::default(), Pickable::IGNORE)).id();
    game.frame(0);
    assert_eq!(game.get(listener), Some(&Pickable::default()));
    assert_eq!(game.get::<Pickable>(deaf), None);
    assert_eq!(game.get(ignored), Some(&Pickable::IGNORE));
}
