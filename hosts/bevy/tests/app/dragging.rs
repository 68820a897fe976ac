use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::StateMachine;

use crate::game::{DOWN, Game, MOVE, UP, assert_near};

machine! {
    struct Puck;

    st = "loose" {
        drag  { x2=30 }
        drop  { moved go="dropped" }
        click { go="tapped" }
    }
    st = "slung" { throw { force=2 } }
    st = "flicked" { throw { flick } }
    st = "dropped" {}
    st = "tapped" { init { solid=0 } }
}

/// Its parent halves it, so that a pixel of the window is a unit of its own.
fn pressed(state: PuckState) -> (Game, Entity) {
    let mut game = Game::new();
    game.add_camera();
    let parent = game.spawn(Transform::from_scale(Vec3::splat(0.5))).id();
    let machine = StateMachine::new(Puck).with_state(state);
    let puck = game.spawn((machine, ChildOf(parent))).id();
    game.under_mouse = Some(puck);
    game.mouse(MOVE, 405.0, 300.0);
    game.mouse(DOWN, 405.0, 300.0);
    (game, puck)
}

#[test]
fn a_drag_follows_the_pointer_within_its_limits_and_drops_wherever_that_is() {
    let (mut game, puck) = pressed(PuckState::Loose);
    game.mouse(MOVE, 425.0, 310.0);
    assert_near(game.place(puck), [20.0, -10.0, 0.0]);
    game.under_mouse = None;
    game.mouse(MOVE, 505.0, 310.0);
    game.mouse(UP, 505.0, 310.0);
    game.mouse(MOVE, 0.0, 0.0);
    assert_near(game.place(puck), [30.0, -10.0, 0.0]);
    assert_eq!(game.machine::<Puck>(puck).state(), PuckState::Dropped);
}

#[test]
fn a_tap_is_a_click_and_what_is_not_solid_blocks_nothing() {
    let (mut game, puck) = pressed(PuckState::Loose);
    game.mouse(UP, 405.0, 300.0);
    assert_eq!(game.machine::<Puck>(puck).state(), PuckState::Tapped);
    assert!(!game.the::<Pickable>(puck).should_block_lower);
    game.machine::<Puck>(puck).actor_mut().set_param("solid", 1.0);
    game.frame(0);
    assert_eq!(game.the::<Pickable>(puck), &Pickable::default());
}

#[test]
fn a_throw_takes_the_whole_way_and_a_flick_its_last_tenth_of_a_second() {
    for (state, speed) in [(PuckState::Slung, 100.0), (PuckState::Flicked, 300.0)] {
        let (mut game, puck) = pressed(state);
        game.mouse(MOVE, 425.0, 300.0);
        game.frame(500);
        game.frame(100);
        game.mouse(MOVE, 455.0, 300.0);
        game.mouse(UP, 455.0, 300.0);
        assert_eq!(game.machine::<Puck>(puck).param("vx").map(f32::round), Some(speed));
    }
}

machine! {
    struct Latch;
    event Snap;

    st = "loose" {
        drag {}
        seq  { wait { t=100 } set { ev=Snap } }
        on   { ev=Snap go="fast" }
    }
    st = "fast" {}
}

#[test]
fn a_hold_ends_in_a_state_with_no_drag() {
    let mut game = Game::new();
    game.add_camera();
    let latch = game.spawn(StateMachine::new(Latch)).id();
    game.under_mouse = Some(latch);
    for (action, x) in [(MOVE, 400.0), (DOWN, 400.0), (MOVE, 420.0)] {
        game.mouse(action, x, 300.0);
    }
    game.frame(100);
    game.mouse(MOVE, 500.0, 300.0);
    assert_near(game.place(latch), [10.0, 0.0, 0.0]);
}
