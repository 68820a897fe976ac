//! Click a coin to collect it, and the cart to stop or start it.
//!
//! The coins are machines on the game's own entities. The cart names its wheels, so it is on a stage.

mod art;
#[path = "../shared/mod.rs"]
mod shared;

use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::{Ecs, MachineStage, StateMachine, Transitioned};

machine! {
    struct Coin;
    host Ecs;

    st = "waiting" {
        init  { sx=1 sy=1 }
        draw  { res="coin" ft=90 loop=-1 }
        alpha { ta=1 t=300 }
        touch_in  { scale=1 }
        touch_out { scale=2 }
        scale { break }
        scale { tx=1.3 ty=1.3 t=120 ease=back_out break }
        scale { tx=1 ty=1 t=120 }
        click { do=(cx.host.resource_mut::<Score>().0 += 1) go="collected" }
    }
    st = "collected" {
        move  { dy=-90 t=500 ease=quad_out }
        move  { dy=90 }
        alpha { ta=0 t=500 }
        wait  { t=2s go="waiting" }
    }
}

machine! {
    struct Cart;
    obj "wheel": Wheel;

    st = "driving" {
        draw  { res="cart" }
        set   { obj="wheel" st="turning" }
        move  { tx=440 v=120 }
        move  { tx=-440 t=0 loop=-1 }
        click { go="parked" }
    }
    st = "parked" {
        set   { obj="wheel" st="still" }
        rot   { ta=-4 t=90 }
        rot   { ta=0 t=300 ease=bounce_out }
        click { go="driving" }
    }
}

machine! {
    struct Wheel;

    st = "still" {}
    st = "turning" { rot { vr=286 } }
}

#[derive(Resource, Default)]
struct Score(u32);

fn main() -> AppExit {
    shared::app(720, 400)
        .init_resource::<Score>()
        .add_systems(Startup, (art::paint, spawn))
        .add_systems(Update, show_score.run_if(resource_changed::<Score>))
        .add_observer(|change: On<Transitioned>| info!("{} is {}", change.machine, change.to))
        .run()
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    let grass = Sprite::from_color(Color::srgb_u8(62, 110, 78), Vec2::new(4000.0, 400.0));
    commands.spawn((grass, Transform::from_xyz(0.0, -344.0, -1.0)));

    for x in [-200.0, -100.0, 0.0, 100.0, 200.0] {
        commands.spawn((StateMachine::new(Coin), Transform::from_xyz(x, 70.0, 0.0)));
    }

    let mut stage = MachineStage::default();
    let cart = stage.spawn(Cart).at(-240.0, 0.0).id();
    for x in [-44.0, 44.0] {
        stage.spawn(Wheel).name("wheel").parent(cart).at(x, 30.0).picture("wheel").id();
    }
    commands.spawn((stage, Transform::from_xyz(0.0, -90.0, 0.0)));
}

fn show_score(score: Res<Score>, mut window: Single<&mut Window>) {
    window.title = format!("Coins: {}", score.0);
}
