//! The tower's guard, and its beam.

use super::{Hero, hero_body};
use kareta::{Cx, Host, machine};
use serde::{Deserialize, Serialize};

machine! {
    /// It may aim as soon as it is spawned, and cools down only after firing.
    #[derive(Serialize, Deserialize)]
    pub struct Orb;
    obj "beam": Beam;
    sealed;

    st = "watching" {
        draw { res="orb" c=0 }
        wait { when=(distance_to_hero(cx) <= SIGHT) go="aiming" }
    }
    st = "aiming" {
        draw { res="orb" c=1 }
        play { snd="charge" }
        set  { obj="./beam" ev=Aim(distance_to_hero(cx) + 30.0) }
        wait { t=900 go="firing" }
    }
    st = "firing" {
        draw { res="orb" c=2 }
        play { snd="zap" }
        wait { obj="./beam" ev=Fire until="off" go="cooling" }
    }
    st = "cooling" {
        draw { res="orb" c=3 }
        wait { t=1500 go="watching" }
    }
}

machine! {
    /// It points at where the hero was when the orb began to aim.
    #[derive(Serialize, Deserialize)]
    pub struct Beam;
    obj "hero": Hero;
    event Aim(f32);
    event Fire;

    st = "off" {
        init { visible=false px=-12 }
        draw { res="beam" }
        on   { ev=Aim(length) init { w=(length) } go="faint" }
    }
    st = "faint" {
        init  { visible=true h=2 al=0.2 }
        rot   { obj="hero" t=0 }
        alpha { ta=0.9 t=900 }
        on    { ev=Fire go="burning" }
    }
    st = "burning" {
        init { h=9 al=1 }
        hit  { obj="hero" ro=10 ev=Hurt }
        wait { t=300 go="off" }
    }
}

const SIGHT: f32 = 210.0;

/// Infinite while the orb's room is not the hero's.
fn distance_to_hero(cx: &Cx<impl Host>) -> f32 {
    let is_here = cx.parent().is_some_and(|room| cx.param(room, "visible") == Some(1.0));
    let hero = hero_body(cx).filter(|_| is_here);
    hero.map_or(f32::INFINITY, |hero| hero.position.distance(cx.body().position))
}
