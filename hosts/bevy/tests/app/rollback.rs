use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::StateMachine;

use crate::game::{Game, assert_near};

machine! {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Top;
    event Stop;

    st = "spinning" {
        rot  { da=1440 t=4s }
        move { dx=400 t=4s ease=quad_in }
        wait { t=1s go="red" }
        on   { ev=Stop go="red" }
    }
    st = "red" { init { color="#f00" } rot { da=720 t=2s } }
}

fn spinning() -> (Game, Entity) {
    let mut game = Game::new();
    let top =
        game.spawn((StateMachine::new(Top), Sprite::default(), Transform::from_xyz(7.0, 0.0, 0.0))).id();
    game.frame(300);
    (game, top)
}

#[test]
fn a_clone_rolls_an_entity_back_with_or_without_its_transform() {
    for restores_transform in [false, true] {
        let (mut game, top) = spinning();
        let snapshot = (game.the::<StateMachine<Top>>(top).clone(), *game.the::<Transform>(top));
        game.frame(200);
        let first_time = (game.machine::<Top>(top).actor().body(), *game.the::<Transform>(top));
        game.frame(2200);
        assert_eq!(game.the::<Sprite>(top).color, Color::srgb(1.0, 0.0, 0.0));

        game.entity_mut(top).insert(snapshot.0);
        if restores_transform {
            game.entity_mut(top).insert(snapshot.1);
        }
        game.frame(200);
        assert_eq!((game.machine::<Top>(top).actor().body(), *game.the::<Transform>(top)), first_time);
        assert_eq!(game.the::<Sprite>(top).color, Color::srgb(1.0, 1.0, 1.0));
    }
}

#[test]
fn a_cloned_entity_has_the_machine_and_its_waiting_events() {
    let (mut game, top) = spinning();
    game.machine::<Top>(top).send(TopEvent::Stop);
    let twin = game.entity_mut(top).clone_and_spawn();
    game.frame(100);
    assert_eq!(game.machine::<Top>(twin).state(), TopState::Red);
    assert_eq!(game.the::<Transform>(twin), game.the::<Transform>(top));
}

#[test]
fn a_turn_keeps_a_tilt() {
    let mut game = Game::new();
    let tilt = Quat::from_rotation_y(2.0);
    let top = game.spawn((StateMachine::new(Top), Transform::from_rotation(tilt))).id();
    game.frame(250);
    let quarter = Quat::from_rotation_z(-90f32.to_radians());
    assert_near(game.the::<Transform>(top).rotation * Vec3::ONE, (quarter * tilt * Vec3::ONE).into());
}

#[cfg(feature = "serde")]
#[test]
fn a_save_goes_on_in_another_app_and_refuses_to_lose_an_event() {
    let (mut game, top) = spinning();
    let save = serde_json::to_string(game.the::<StateMachine<Top>>(top)).unwrap();
    let mut other = Game::new();
    let loaded = other.spawn(serde_json::from_str::<StateMachine<Top>>(&save).unwrap()).id();
    game.frame(900);
    other.frame(900);
    assert_eq!(other.the::<Transform>(loaded), game.the::<Transform>(top));

    game.machine::<Top>(top).send(TopEvent::Stop);
    let error = serde_json::to_string(game.the::<StateMachine<Top>>(top)).unwrap_err();
    assert!(error.to_string().contains("waits for its next tick"));
}
