//! `red`, `green`, `blue`, `color` and `tint`.

use crate::passes;
use PaintState::*;
use kareta::{Actor, Canvas, FaultCause, Sprite, TextSprite, machine};
use kareta_tests::{Rig, ms};

machine! {
    struct Paint { colour: [f32; 3] = [0.5, 0.25, 7.0] }
    st = "short" { draw { res="tile" } init { color="#F30" } }
    st = "long" { draw { res="tile" } init { colour=ff3300 } }
    st = "digits" { draw { res="tile" } init { color=003333 blue=0.5 } }
    st = "given" { draw { res="tile" } init { x=1 color=(self.colour) } }
    st = "label" { var { name="n" } draw { text="{n}" } init { color=f30 } tween { par=n to=10 t=100 } }
    st = "fading" { tint { color=#0f0 t=100 } tween { par=green by=-0.5 t=200 } }
}

machine! {
    struct Team;
    st = "scoring" { var { name="red" val=3 } tween { par=red by=2 t=100 } init { red=0.25 } draw { res="tile" } }
}

#[derive(Default)]
struct Tints(Vec<[f32; 3]>, String);

impl Canvas for Tints {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        self.0.push(sprite.tint);
    }

    fn text_sprite(&mut self, text: &TextSprite<'_>) {
        self.0.push(text.tint);
        self.1 = text.text.into();
    }
}

fn tints(rig: &Rig) -> Vec<[f32; 3]> {
    let mut tints = Tints::default();
    rig.draw(&mut tints);
    tints.0
}

#[test]
fn a_colour_is_spelt_in_many_ways() {
    for (state, tint) in [
        (Short, [1.0, 0.2, 0.0]),
        (Long, [1.0, 0.2, 0.0]),
        (Digits, [0.0, 0.2, 0.5]),
        (Given, [0.5, 0.25, 1.0]),
    ] {
        let mut actor = Actor::new(Paint::default()).with_state(state);
        actor.tick(ms(0), &mut ()).unwrap();
        assert_eq!(actor.sprite().unwrap().tint, tint);
    }
    let (mut rig, it) = Rig::solo(Paint { colour: [0.0, f32::NAN, 0.0] }, Given);
    assert!(matches!(rig.causes(0)[..], [FaultCause::BadValue { name: "color", .. }]));
    assert_eq!((rig.get(it, "x"), rig.get(it, "red")), (0.0, 1.0));
}

#[test]
fn a_colour_is_multiplied_by_the_parents() {
    let (mut rig, it) = Rig::solo(Paint::default(), Given);
    let child = rig.spawn_prop("child").picture("tile").parent(it).with_param("red", 0.5).id();
    assert_eq!(tints(rig.run(0)), [[0.5, 0.25, 1.0], [0.25, 0.25, 1.0]]);
    assert_eq!((rig.sprite(child).unwrap().tint, rig.get(child, "green")), ([0.25, 0.25, 1.0], 1.0));
}

#[test]
fn a_tint_goes_in_a_straight_line_and_a_tween_adds_to_it() {
    let (mut rig, it) = Rig::solo(Paint::default(), Fading);
    passes(&mut rig, it, "red", &[(25, 0.75), (50, 0.5)]);
    passes(&mut rig, it, "green", &[(50, 0.875), (100, 0.75), (300, 0.5)]);
    assert_eq!(rig.get(it, "blue"), 0.0);
}

#[test]
fn a_var_wins_over_a_colour_of_its_name_except_in_init() {
    let (mut rig, it) = Rig::solo(Team, TeamState::Scoring);
    passes(&mut rig, it, "red", &[(50, 4.0)]);
    assert_eq!(tints(&rig), [[0.25, 1.0, 1.0]]);
}

#[test]
fn a_text_takes_its_colour_and_shows_a_tweened_var() {
    let (mut rig, mut actor) = (Rig::new(), Actor::new(Paint::default()).with_state(Label));
    let parent = rig.spawn_prop("parent").with_param("red", 0.5).id();
    rig.spawn(Paint::default()).state(Label).parent(parent);
    let mut seen = Tints::default();
    actor.tick(ms(10), &mut ()).unwrap();
    actor.draw(&mut seen);
    rig.run(70).draw(&mut seen);
    assert_eq!((seen.0, &*seen.1), (vec![[1.0, 0.2, 0.0], [0.5, 0.2, 0.0]], "7"));
}
