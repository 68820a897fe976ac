//! The objects of a platform game. The tile map belongs to the host, [`World`].
//!
//! A mover asks the map how much room it has and makes one `move` of that length, so it turns exactly at the
//! wall at any frame rate.

mod hero;
mod level;
mod world;

pub use hero::{Hero, HeroEvent, HeroState};
pub use level::{LEVEL, build};
pub use world::{Item, Prize, TILE, World};

use kareta::{Cx, Vec2, machine};

machine! {
    /// Goes back and forth.
    pub struct Beetle;
    host World;

    st = "patrolling" {
        draw { res="beetle" ft=120 loop=-1 }
        move { dx=(room(cx, RIGHT)) v=64 }
        move { t=250 }
        move { dx=(-room(cx, LEFT)) v=64 }
        move { t=250 loop=-1 }
    }
}

machine! {
    /// Drops at twice the speed that it climbs.
    pub struct Spider { speed: f32 = 64.0 }
    host World;

    st = "hunting" {
        draw { res="spider" }
        move { dy=(room(cx, DOWN)) v=(self.speed * 2.0) }
        move { dy=(-room(cx, UP)) v=(self.speed) }
        move { t=500 loop=-1 }
    }
}

machine! {
    /// Falls, splashes, and forms again under the ceiling above it.
    pub struct Drip;
    host World;

    st = "forming" {
        init  { y=(cx.body().position.y - room(cx, UP)) sx=0 sy=0 }
        draw  { res="drip" }
        scale { tx=1 ty=1 t=1.2s go="falling" }
    }
    st = "falling" {
        phys { vy=0 ay=800 ty=(cx.body().position.y + room(cx, DOWN)) go="splashing" }
    }
    st = "splashing" {
        draw { res="drip" c1=1 c2=2 ft=100 go="forming" }
    }
}

machine! {
    /// Changes its picture with its direction.
    pub struct Bat;
    host World;

    st = "rightwards" {
        draw { res="bat_right" ft=140 loop=-1 }
        move { dx=(room(cx, RIGHT)) v=80 }
        move { t=200 go="leftwards" }
    }
    st = "leftwards" {
        draw { res="bat_left" ft=140 loop=-1 }
        move { dx=(-room(cx, LEFT)) v=80 }
        move { t=200 go="rightwards" }
    }
}

machine! {
    /// Stops at a wall, switches off, and runs its script.
    pub struct Arrow { script: Script }
    host World;
    obj "hero": Hero;
    event Loose;

    st = "nocked" {
        draw { res="arrow" }
        on   { ev=Loose go="flying" }
    }
    st = "flying" {
        hit  { obj="hero" ev=Hurt }
        move { dx=(room(cx, RIGHT)) v=416 go="stuck" }
    }
    st = "stuck" {
        init { solid=0 al=0.6 }
        play { snd="hit" }
        call { do=((self.script)(cx)) }
    }
}

machine! {
    /// Runs its script when it is used. If it wants an item, it asks for one first.
    pub struct Action { wants: Option<Item>, script: Script }
    host World;
    event Use;
    event Offer(Item);

    st = "ready" {
        on { ev=Use when=(self.wants.is_some()) go="asking" }
        on { ev=Use go="used" }
    }
    st = "asking" {
        call { do=(cx.host.message = "It is locked. Try which item?") }
        on   { ev=Offer(item) when=(self.wants == Some(item)) do=(cx.host.give_up(item)) go="used" }
        on   { ev=Offer(_) do=(cx.host.message = "That does not fit.") go="ready" }
        wait { t=4s do=(cx.host.message = "") go="ready" }
    }
    st = "used" {
        draw { c=1 }
        play { snd="click" }
        call { do=((self.script)(cx)) }
    }
}

machine! {
    /// An item to carry, a coin or a life.
    pub struct Pickup { prize: Prize }
    host World;
    event Use;

    st = "waiting" {
        draw { res=(self.prize.picture()) ft=150 loop=-1 }
        on   { ev=Use do=(cx.host.award(self.prize)) go="taken" }
    }
    st = "taken" {
        play  { snd="coin" }
        move  { dy=-24 t=300 ease=quad_out }
        alpha { ta=0 t=300 despawn {} }
    }
}

machine! {
    /// Hurts on contact. As a mover's child, it makes the mover dangerous.
    pub struct Hazard;
    obj "hero": Hero;

    st = "armed" {
        hit { obj="hero" ev=Hurt }
    }
}

machine! {
    /// Each starts on its own frame, so a row of them does not flicker in step.
    pub struct Torch { first_frame: u32 }

    st = "burning" {
        draw { res="torch" c=(self.first_frame) ft=120 loop=-1 }
    }
}

/// What an object runs when its moment comes.
pub type Script = fn(&mut Cx<World>);

const LEFT: Vec2 = Vec2::NEG_X;
const RIGHT: Vec2 = Vec2::X;
const UP: Vec2 = Vec2::NEG_Y;
const DOWN: Vec2 = Vec2::Y;

fn room(cx: &Cx<World>, way: Vec2) -> f32 {
    cx.host.room(cx.body().position, way)
}
