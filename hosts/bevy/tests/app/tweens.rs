//! The jobs that games give a tweening library. The examples show most of them in a window.

use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::{Bind, KaretaSystems, StateMachine};

use crate::game::{Game, assert_near};

machine! {
    struct Swell;

    st = "on" { var { name="part" } tween { par=part to=1 t=1s ease=quad_in yoyo repeat=-1 } }
}

machine! {
    struct Blush;

    st = "on" { init { color="#00f" } tint { color="#f00" t=1s ease=quad_in yoyo repeat=-1 } }
}

/// A quarter of the way, on the way back.
fn halfway_back(game: &mut Game) {
    (0..15).for_each(|_| game.frame(100));
}

#[test]
fn the_ambient_light_swells() {
    let mut game = Game::new();
    game.init_resource::<GlobalAmbientLight>();
    let bind =
        Bind::resource("part", |light: &mut GlobalAmbientLight, part| light.brightness = 4000.0 * part);
    game.spawn((StateMachine::new(Swell), bind));
    halfway_back(&mut game);
    assert_eq!(game.resource::<GlobalAmbientLight>().brightness, 1000.0);
}

/// Bevy's own materials would need its renderer.
#[derive(Asset, TypePath, Default)]
struct Paint(Color);

#[test]
fn a_material_changes_colour() {
    let mut game = Game::new();
    game.app.init_asset::<Paint>();
    let paint = game.resource_mut::<Assets<Paint>>().add(Paint::default());
    let bind = Bind::asset(&paint, ["red", "green", "blue"], |it: &mut Paint, [r, g, b]| {
        it.0 = Color::srgb(r, g, b)
    });
    game.spawn((StateMachine::new(Blush), bind));
    halfway_back(&mut game);
    assert_eq!(game.resource::<Assets<Paint>>().get(&paint).unwrap().0, Color::srgb(0.25, 0.0, 0.75));
}

#[test]
fn a_sprite_and_a_text_change_colour() {
    let mut game = Game::new();
    let sprite = game.spawn((StateMachine::new(Blush), Sprite::default())).id();
    let text = game.spawn((StateMachine::new(Blush), Text::new("Hello"))).id();
    halfway_back(&mut game);
    assert_eq!(
        [game.the::<Sprite>(sprite).color, game.the::<TextColor>(text).0],
        [Color::srgb(0.25, 0.0, 0.75); 2]
    );
}

#[test]
fn a_node_moves_through_the_layout() {
    let mut game = Game::new();
    let bind = Bind::component("part", |node: &mut Node, part| node.top = percent(100.0 * part));
    let node = game.spawn((StateMachine::new(Swell), Node::default(), bind)).id();
    halfway_back(&mut game);
    assert_eq!(game.the::<Node>(node).top, percent(25));
}

machine! {
    struct Phase;

    st = "on" { var { name="part" } tween { par=part to=1 t=1s yoyo repeat=-1 } }
}

#[test]
fn a_curve_of_bevys_is_chosen_as_the_game_runs() {
    let mut game = Game::new();
    let lights = [EaseFunction::QuadraticIn, EaseFunction::CubicOut].map(|curve| {
        let bind =
            Bind::component("part", move |it: &mut PointLight, part| it.range = curve.sample_clamped(part));
        game.spawn((StateMachine::new(Phase), PointLight::default(), bind)).id()
    });
    halfway_back(&mut game);
    assert_eq!(lights.map(|light| game.the::<PointLight>(light).range), [0.25, 0.875]);
}

machine! {
    struct Follower { goal: Vec2 = Vec2::ZERO }
    event Aim(Vec2);

    st = "following" {
        move { tx=(self.goal.x) ty=(-self.goal.y) t=200 ease=quad_out }
        on   { ev=Aim(goal) do=(self.goal = goal) go="following" }
    }
}

fn aim(
    mut moves: MessageReader<CursorMoved>,
    eye: Single<(&Camera, &GlobalTransform)>,
    mut follower: Single<&mut StateMachine<Follower>>,
) -> Result {
    if let Some(cursor) = moves.read().last() {
        follower.send(FollowerEvent::Aim(eye.0.viewport_to_world_2d(eye.1, cursor.position)?));
    }
    Ok(())
}

#[test]
fn a_follower_of_the_cursor_changes_its_goal_on_the_way() {
    let mut game = Game::new();
    game.add_camera();
    game.app.add_message::<CursorMoved>().add_systems(Update, aim.before(KaretaSystems));
    let (follower, window) = (game.spawn(StateMachine::<Follower>::default()).id(), game.window);
    for (pixel, place) in [([560.0, 300.0], [60.0, 0.0, 0.0]), ([520.0, 220.0], [60.0, 30.0, 0.0])] {
        game.write_message(CursorMoved { window, position: pixel.into(), delta: None });
        game.frame(100);
        assert_near(game.place(follower), place);
    }
}
