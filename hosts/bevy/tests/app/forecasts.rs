//! Between its commands, an entity is shown from a copy of its motions. That must agree with its actor.

use std::time::Duration;

use bevy::prelude::*;
use kareta::{Actor, machine};
use kareta_bevy::{Bind, Ecs, StateMachine};

use crate::game::Game;

machine! {
    struct Juggler;

    st = "plain" {
        var   { name="heat" }
        move  { dx=70 dy=-30 t=900 ease=back_out }
        rot   { da=-900 t=800 ease=quad_in }
        alpha { ta=0.2 t=700 }
        scale { tx=2 ty=0.5 t=950 ease=elastic_out }
    }
    st = "styled" {
        move  { dx=50 t=300 ease=spring yoyo repeat=-1 }
        rot   { da=500 t=400 ease=sine_in_out yoyo repeat=-1 }
        tint  { color="#38f" t=350 ease=back_in yoyo repeat=-1 }
        tween { par=heat to=9 t=450 yoyo repeat=-1 }
    }
    st = "spinning" { rot { vr=123456 } alpha { ta=0 t=300 delay=200 yoyo repeat=2 } }
    st = "written" { move { dx=80 t=1s ease=quad_out } wait { t=250 do=(cx.set("x", -5.0)) } }
    st = "tweened" { move { dx=80 t=1s } tween { par=x to=5 t=400 } tween { par=z to=3 t=700 } }
    st = "touring" { move { path=[(40, 0), (40, 90)] t=1s } tint { color="#f00" t=600 } }
    st = "slowed" { init { rate=0.3 } move { dx=80 t=200 } }
    st = "falling" { init { ay=90 } phys {} }
}

#[derive(Component, Default)]
struct Gauges([f32; 4]);

const GAUGES: [&str; 4] = ["heat", "x", "ang", "green"];

#[test]
fn every_frame_shows_what_an_actor_has_at_that_moment() {
    for state in JugglerState::ALL {
        let (mut game, mut actor) = (Game::new(), Actor::new(Juggler).with_state(state));
        let bind = Bind::component(GAUGES, |gauges: &mut Gauges, values| gauges.0 = values);
        let machine = StateMachine::from(actor.clone());
        let entity = game.spawn((machine, Sprite::default(), Gauges::default(), bind)).id();
        for frame in 0..70 {
            game.frame(17);
            actor.tick(Duration::from_millis(17), &mut ()).unwrap();
            let param = |name| actor.param(name).unwrap();
            let heading = if param("ang").abs() < 360.0 { param("ang") } else { actor.heading() };
            let place = Transform::from_xyz(param("x"), -param("y"), param("z"))
                .with_rotation(Quat::from_rotation_z(-heading.to_radians()))
                .with_scale(vec3(param("sx"), param("sy"), 1.0));
            assert_eq!(game.the::<Transform>(entity), &place, "{state:?}, {frame}");
            assert_eq!(game.the::<Gauges>(entity).0, GAUGES.map(param), "{state:?}, {frame}");
            let colour = game.the::<Sprite>(entity).color.to_srgba().to_vec4();
            let own = Vec4::from(["red", "green", "blue", "al"].map(param));
            assert!(colour.abs_diff_eq(own, 1e-6), "{state:?}, {frame}: {colour} should be {own}");
            if frame == 40 {
                assert_eq!(game.the::<StateMachine<Juggler>>(entity).param("x"), Some(param("x")));
            }
        }
    }
}

machine! {
    struct Wraith;

    st = "seen" { draw { res="mist" } wait { t=100 go="unseen" } }
    st = "unseen" { draw {} alpha { ta=0 t=1s } }
}

#[test]
fn a_fade_does_not_bring_back_what_is_hidden() {
    let mut game = Game::new();
    game.add_sheet("mist", 1);
    let wraith = game.spawn(StateMachine::new(Wraith)).id();
    (0..9).for_each(|_| game.frame(50));
    assert_eq!(game.the::<Sprite>(wraith).color.alpha(), 0.0);
}

machine! {
    struct Shover { other: Option<Entity> }
    host Ecs;

    st = "ready" { wait { t=100 do=(self.shove(cx.host)) } }
}

impl Shover {
    fn shove(&self, world: &mut World) {
        if let Some(other) = self.other {
            world.get_mut::<Transform>(other).unwrap().translation.x = 9.0;
        }
    }
}

#[test]
fn a_machine_at_rest_notices_a_write_by_another_of_its_type() {
    let mut game = Game::new();
    let other = game.spawn(StateMachine::new(Shover { other: None })).id();
    game.frame(200);
    game.spawn(StateMachine::new(Shover { other: Some(other) }));
    (0..3).for_each(|_| game.frame(60));
    assert_eq!(game.the::<StateMachine<Shover>>(other).param("x"), Some(9.0));
}
