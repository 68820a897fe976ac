//! `tween`.

use crate::{click, passes};
use CountState::*;
use kareta::{Actor, Handle, machine};
use kareta_tests::{Game, Rig, ms, note, stamp};

machine! {
    struct Count;
    host Game;
    st = "end" { var { name="coins" } var { name="gems" } }
    st = "counting" {
        tween { par=coins to=250 t=1s do=(stamp(cx, coins)) }
        tween { par=gems by=-10 v=20 }
        tween { par=coins by=-50 v=100 go="end" }
        click { do=(note(cx, coins)) var { name="coins" val=1000 } }
    }
    st = "numbered" {
        tween { par=x break } tween { par=y to=10 t=100 } tween { par=x to=100 t=100 }
        click { tween=2 }
    }
    st = "adding" { move { dx=100 t=100 } tween { par=x by=10 t=200 } }
    st = "shrinking" { draw { res="tile" } tween { par=w to=-40 t=100 } tween { par=py by=10 t=100 } }
    st = "wide" { draw { res="tile" } tween { par=w to=100 v=60 go="end" } }
    st = "rising" { draw { res="tile" } init { z=-1 } tween { par=z to=1 t=100 } }
    st = "compared" { tween { par=coins to=100 t=100 } wait { t=60 if=0 go="end" } if { par=coins op=">" val=59 } }
    st = "in_turn" {
        seq {
            tween { par=coins to=10 t=100 } tween { par=gems to=20 t=200 with }
            tween { par=coins by=5 t=50 }
            go="end"
        }
        click { tween { par=x to=8 t=80 } tween { par=y to=4 t=40 } tween { par=x to=0 t=80 } }
    }
}

machine! {
    struct Held;
    st = "dragged" { init { w=20 h=20 } drag {} tween { par=x by=100 t=100 } move { dy=40 t=100 ease=steps(2) } }
}

fn solo(state: CountState) -> (Rig, Handle<Count>) {
    Rig::solo(Count, state)
}

#[test]
fn each_par_is_a_chain_of_its_own() {
    let (mut rig, it) = solo(Counting);
    passes(&mut rig, it, "gems", &[(100, -2.0), (500, -10.0)]);
    passes(&mut rig, it, "coins", &[(500, 125.0), (1100, 240.0), (2000, 200.0)]);
    assert_eq!((rig.notes(), rig.trace(it)), ("250@1000".into(), "counting@0 end@1500".into()));
}

#[test]
fn a_var_is_read_as_of_now_and_after_a_write_gains_what_remains() {
    let (mut rig, it) = solo(Counting);
    assert_eq!(click(rig.run(200), it).notes(), "50");
    passes(&mut rig, it, "coins", &[(600, 1100.0), (1000, 1200.0)]);
    let (mut rig, it) = solo(Compared);
    assert_eq!(rig.run(1000).trace(it), "compared@0 end@60");
    passes(&mut rig, it, "coins", &[(1000, 60.0)]);
}

#[test]
fn an_actor_tweens_too() {
    let (mut actor, game) = (Actor::new(Count).with_state(Counting), &mut Game::default());
    actor.tick(ms(400), game).unwrap();
    assert_eq!((actor.param("coins"), actor.is_idle()), (Some(100.0), false));
    actor.tick(ms(2000), game).unwrap();
    assert_eq!((actor.param("coins"), actor.is_idle()), (Some(200.0), true));
}

#[test]
fn a_start_counts_through_all_tweens_and_cuts_only_its_own_par() {
    let (mut rig, it) = solo(Numbered);
    assert_eq!(click(rig.run(50), it).xy(it), [0.0, 5.0]);
    assert_eq!(rig.run(50).xy(it), [50.0, 10.0]);
}

#[test]
fn a_tween_adds_up_with_a_move() {
    let (mut rig, it) = solo(Adding);
    passes(&mut rig, it, "x", &[(50, 52.5), (100, 105.0), (300, 110.0)]);
}

#[test]
fn a_size_starts_from_the_picture_and_is_never_negative() {
    let (mut rig, it) = solo(Shrinking);
    passes(&mut rig, it, "w", &[(25, 20.0), (75, 0.0), (200, 0.0)]);
    assert_eq!(rig.get(it, "py"), 20.0);
    let (mut rig, it) = solo(Wide);
    assert_eq!(rig.run(2000).trace(it), "wide@0 end@1000");
}

#[test]
fn a_tweened_layer_orders_the_sprites() {
    let (mut rig, it) = solo(Rising);
    let prop = rig.spawn_prop("prop").picture("tile").id();
    assert_eq!(rig.run(40).drawn()[1].object, prop);
    assert_eq!(rig.run(20).drawn()[1].object, it.id());
}

#[test]
fn tweens_stand_in_sequences_and_inside_other_commands() {
    let (mut rig, it) = solo(InTurn);
    assert_eq!(click(&mut rig, it).run(40).xy(it), [4.0, 4.0]);
    passes(&mut rig, it, "x", &[(80, 8.0), (120, 4.0)]);
    passes(&mut rig, it, "coins", &[(200, 10.0), (230, 13.0)]);
    assert_eq!(rig.run(100).trace(it), "in_turn@0 end@250");
}

#[test]
fn a_held_object_stays_under_the_pointer_and_then_gains_what_remains() {
    let (mut rig, it) = Rig::solo(Held, HeldState::Dragged);
    assert_eq!(rig.down(0.0, 0.0).run(30).xy(it), [0.0, 0.0]);
    assert_eq!(rig.hover(7.0, 9.0).run(30).xy(it), [7.0, 9.0]);
    assert_eq!(rig.up(7.0, 9.0).run(100).xy(it), [47.0, 29.0]);
}

#[test]
fn the_inspector_and_diagrams_name_what_is_tweened() {
    let (mut rig, it) = solo(Counting);
    let text = rig.run(200).inspect(it).unwrap().to_string();
    assert!(text.contains("tween 0 of coins: 20%, 800 ms left") && text.contains("coins = 50"), "{text}");
    assert!(rig.diagram().to_mermaid().contains("tween coins"));
}
