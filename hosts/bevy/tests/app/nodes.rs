use bevy::prelude::*;
use bevy::sprite::Anchor;
use kareta::machine;
use kareta_bevy::StateMachine;

use crate::game::{DOWN, Game, MOVE};

machine! {
    struct Panel;

    st = "sliding" { move { dy=40 t=1s } rot { da=90 t=1s } alpha { ta=0 t=1s } }
    st = "counting" { var { name="n" } draw { text="{n} left" size=30 align=left } tween { par=n to=10 t=1s } }
    st = "pictured" { draw { res="icon" c=1 } }
    st = "loose" { drag {} }
    st = "hidden" { init { visible=false } }
}

fn panel(state: PanelState, bundle: impl Bundle) -> (Game, Entity) {
    let mut game = Game::new();
    game.add_sheet("icon", 2);
    let entity = game.spawn((StateMachine::new(Panel).with_state(state), bundle)).id();
    game.frame(500);
    (game, entity)
}

#[test]
fn a_node_moves_down_turns_clockwise_and_keeps_an_offset_in_percent() {
    let start = UiTransform::from_translation(Val2::new(percent(50), px(5)));
    let (game, node) = panel(PanelState::Sliding, (Node::default(), start, BackgroundColor(Color::BLACK)));
    let transform = game.the::<UiTransform>(node);
    assert_eq!(transform.translation, Val2::new(percent(50), px(25)));
    assert_eq!(transform.rotation.as_degrees().round(), 45.0);
    assert_eq!(game.the::<BackgroundColor>(node).0, Color::srgba(0.0, 0.0, 0.0, 0.5));
}

#[test]
fn a_node_without_a_background_gains_none() {
    let (game, node) = panel(PanelState::Sliding, Node::default());
    assert_eq!(game.the::<BackgroundColor>(node).0, Color::NONE);
}

#[test]
fn a_text_is_a_text2d_until_a_picture_takes_its_place() {
    let (mut game, entity) = panel(PanelState::Counting, ());
    assert_eq!(game.the::<Text2d>(entity).0, "5 left");
    assert_eq!(game.the::<TextFont>(entity).font_size, 30.0.into());
    assert_eq!(game.the::<Anchor>(entity), &Anchor::CENTER_LEFT);
    assert!(!game.frame_changes::<Text2d>(10, entity));
    assert!(game.frame_changes::<Text2d>(100, entity));

    game.machine::<Panel>(entity).set_state(PanelState::Pictured);
    game.frame(0);
    assert!(game.get::<Text2d>(entity).is_none() && game.get::<Sprite>(entity).is_some());
    assert_eq!(game.the::<Anchor>(entity), &Anchor::CENTER);
}

#[test]
fn a_node_shows_texts_and_pictures_with_its_own_components() {
    let (game, node) = panel(PanelState::Counting, Node::default());
    assert_eq!(game.the::<Text>(node).0, "5 left");
    let (game, node) = panel(PanelState::Pictured, Node::default());
    assert_eq!(game.the::<ImageNode>(node).texture_atlas.as_ref().unwrap().index, 1);
    let (game, node) = panel(PanelState::Hidden, Node::default());
    assert_eq!(game.the::<Visibility>(node), Visibility::Hidden);
}

#[test]
fn a_node_can_be_dragged() {
    let (mut game, node) = panel(PanelState::Loose, Node::default());
    game.under_mouse = Some(node);
    game.mouse(DOWN, 10.0, 10.0);
    game.mouse(MOVE, 40.0, 30.0);
    assert_eq!(game.the::<UiTransform>(node).translation, Val2::px(30.0, 20.0));
}

#[test]
fn a_node_that_is_not_solid_covers_nothing_even_with_no_pointer_command() {
    machine! {
        struct Veil;
        st = "thin" { init { solid=0 } wait { t=100 go="thick" } }
        st = "thick" { init { solid=1 } }
    }
    let mut game = Game::new();
    let veil = game.spawn((StateMachine::new(Veil), Node::default())).id();
    game.frame(0);
    assert_eq!(game.get::<Pickable>(veil), Some(&Pickable::IGNORE));
    game.frame(100);
    assert_eq!(game.get::<Pickable>(veil), None);
}
