use bevy::prelude::*;
use bevy::sprite::Anchor;
use kareta::machine;
use kareta_bevy::{Pictures, StateMachine};

use crate::game::Game;

machine! {
    struct Bird { res: &'static str = "bird" }

    st = "flapping" { draw { res=(self.res) ft=100 go="perched" } }
    st = "perched" {}
    st = "egg" { draw { res="egg" c=9 } }
    st = "hidden" { draw {} }
    st = "stretched" { init { w=40 px=10 py=10 } }
    st = "fading" { alpha { ta=0 t=1s } }
}

fn bird() -> (Game, Entity) {
    let mut game = Game::new();
    game.add_sheet("bird", 4);
    let entity = game.spawn(StateMachine::<Bird>::default()).id();
    game.frame(0);
    (game, entity)
}

fn enter(game: &mut Game, entity: Entity, state: BirdState) -> Sprite {
    game.machine::<Bird>(entity).set_state(state);
    game.frame(0);
    game.the::<Sprite>(entity).clone()
}

#[test]
fn an_animation_runs_through_the_atlas_and_then_leaves_the_sprite_alone() {
    let (mut game, entity) = bird();
    game.frame(250);
    assert_eq!(game.the::<Sprite>(entity).texture_atlas.as_ref().unwrap().index, 2);
    assert!(!game.frame_changes::<Sprite>(10, entity));
    assert!(game.frame_changes::<Sprite>(140, entity));
    assert_eq!(game.machine::<Bird>(entity).state(), BirdState::Perched);
    assert!(!game.frame_changes::<Sprite>(1000, entity));
}

#[test]
fn a_new_picture_replaces_the_image_and_a_frame_past_its_end_is_its_last() {
    let (mut game, entity) = bird();
    let egg = game.add_sheet("egg", 3);
    let sprite = enter(&mut game, entity, BirdState::Egg);
    assert_eq!((sprite.image, sprite.texture_atlas.unwrap().index), (egg, 2));
}

#[test]
fn a_plain_picture_drops_the_atlas() {
    let (mut game, entity) = bird();
    let egg = game.resource_mut::<Assets<Image>>().add(Image::default());
    game.resource_mut::<Pictures>().insert("egg", egg.clone());
    let sprite = enter(&mut game, entity, BirdState::Egg);
    assert_eq!((sprite.image, sprite.texture_atlas), (egg, None));
}

#[test]
fn an_unknown_name_is_an_asset_path_and_a_malformed_one_does_not_panic() {
    let mut game = Game::new();
    let [file, malformed] =
        ["art/bird.png", "bird#"].map(|res| game.spawn(StateMachine::new(Bird { res })).id());
    game.frame(0);
    assert_eq!(game.the::<Sprite>(file).image.path().unwrap().to_string(), "art/bird.png");
    assert_eq!(game.the::<Sprite>(malformed).image.path(), None);
}

#[test]
fn an_empty_draw_hides_the_picture_until_the_next() {
    let (mut game, entity) = bird();
    assert_eq!(enter(&mut game, entity, BirdState::Hidden).color.alpha(), 0.0);
    assert_eq!(enter(&mut game, entity, BirdState::Flapping).color.alpha(), 1.0);
}

#[test]
fn the_box_and_pivot_become_size_and_anchor() {
    let (mut game, entity) = bird();
    assert_eq!(enter(&mut game, entity, BirdState::Stretched).custom_size, Some(Vec2::new(40.0, 10.0)));
    assert_eq!(game.the::<Anchor>(entity).0, Vec2::new(-0.25, -0.5));
}

#[test]
fn the_games_own_sprite_fades_and_keeps_the_rest() {
    let mut game = Game::new();
    let actor = kareta::Actor::new(Bird::default()).with_state(BirdState::Fading);
    let red = Sprite::from_color(Color::srgb(1.0, 0.0, 0.0), Vec2::splat(8.0));
    let entity = game.spawn((red, StateMachine::from(actor))).id();
    game.frame(250);
    let sprite = game.the::<Sprite>(entity);
    assert_eq!(
        (sprite.color, sprite.custom_size),
        (Color::srgba(1.0, 0.0, 0.0, 0.75), Some(Vec2::splat(8.0)))
    );
}

#[test]
fn a_fade_starts_from_the_opacity_that_the_game_gave_the_sprite() {
    let (mut game, entity) = bird();
    game.get_mut::<Sprite>(entity).unwrap().color.set_alpha(0.5);
    enter(&mut game, entity, BirdState::Fading);
    game.frame(500);
    assert_eq!(game.the::<Sprite>(entity).color.alpha(), 0.25);
}
