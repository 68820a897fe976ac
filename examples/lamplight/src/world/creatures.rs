//! What moves by itself. Each has its own speed on each axis, and meets the tiles through `hit`.

use super::{Hero, MATERIALS};
use kareta::{Cx, Host, Vec2, machine};
use serde::{Deserialize, Serialize};

machine! {
    /// It turns at any material, and at the room's edge. A ferry is one that does not bite.
    #[derive(Serialize, Deserialize)]
    pub struct Creature { speed: Vec2, room: Vec2, bites: bool }
    obj "hero": Hero;

    st = "roaming" {
        draw { ft=180 loop=-1 }
        init { vx=(self.speed.x) vy=(self.speed.y) }
        call { id=face when=(self.bites) do=(cx.set("sx", 1_f32.copysign(cx.body().velocity.x))) }
        phys {}
        hit  { obj="stone" bounce=1 call=face }
        hit  { obj="plank" bounce=1 call=face }
        hit  { obj="water" bounce=1 call=face }
        hit  { obj="thorns" bounce=1 call=face }
        hit  { x1=EDGE y1=EDGE x2=(self.room.x - EDGE) y2=(self.room.y - EDGE) bounce=1 call=face }
        hit  { obj="hero" rm=9 ro=11 when=(self.bites) ev=Hurt }
    }
}

machine! {
    /// It flies through all but stone, and then tells the script that is its parent where it has struck.
    #[derive(Serialize, Deserialize)]
    pub struct Arrow { speed: Vec2 }
    obj "hero": Hero;
    event Fire;

    st = "ready" {
        on { ev=Fire go="flying" }

        st = "hidden" { init { visible=false } }
        st = "flying" {
            init { x=0 y=-16 al=1 visible=true sx=(1_f32.copysign(self.speed.x)) }
            play { snd="twang" volume=0.4 }
            phys { vx=(self.speed.x) vy=(self.speed.y) }
            hit  { obj="stone" bounce=0 do=(report_strike(cx)) go="stuck" }
            hit  { obj="hero" rm=5 ro=11 ev=Hurt }
        }
        st = "stuck" {
            rot   { da=7 t=40 yoyo repeat=2 }
            alpha { ta=0 delay=400 t=200 go="hidden" }
        }
    }
}

machine! {
    /// It swells where it hangs, falls until it meets any material, and begins again.
    #[derive(Serialize, Deserialize)]
    pub struct Drip { speed: Vec2, home: Vec2 }
    obj "hero": Hero;

    st = "new" {
        call { do=(self.home = cx.body().position) }
        call { when=(self.speed.y < 0.0) do=(self.find_ceiling(cx)) }
        call { go="swelling" }
    }
    st = "swelling" {
        init  { x=(self.home.x) y=(self.home.y) al=1 sx=0.1 sy=0.1 }
        draw  { res="drip" c=0 }
        scale { ts=1 t=900 }
        wait  { t=1300 dt=400 go="falling" }
    }
    st = "falling" {
        phys { vx=(self.speed.x) vy=(self.speed.y.abs()) ay=400 }
        hit  { obj="stone" go="splashing" }
        hit  { obj="plank" go="splashing" }
        hit  { obj="water" go="splashing" }
        hit  { obj="thorns" go="splashing" }
        hit  { obj="hero" rm=4 ro=12 ev=Hurt go="splashing" }
    }
    st = "splashing" {
        draw  { res="drip" c=1 }
        play  { snd="plip" volume=0.25 }
        scale { tx=2 t=250 }
        alpha { ta=0 t=250 go="swelling" }
    }
}

/// How near to a room's edge a creature's centre comes.
const EDGE: f32 = 20.0;
/// How far below a ceiling a drip's centre hangs.
const HANG: f32 = 8.0;

fn report_strike(cx: &mut Cx<impl Host>) {
    if let Some((script, at)) = cx.parent().zip(cx.to_stage(cx.id(), Vec2::ZERO)) {
        cx.signal_with(script, "Struck", (at.x, at.y));
    }
}

impl Creature {
    /// `room` is the size of the room that it roams.
    #[must_use]
    pub fn new(speed: Vec2, room: Vec2, bites: bool) -> Self {
        Self { speed, room, bites }
    }
}

impl Arrow {
    #[must_use]
    pub fn new(speed: Vec2) -> Self {
        Self { speed }
    }
}

impl Drip {
    /// With a speed that points up, it hangs from whatever is above it.
    #[must_use]
    pub fn new(speed: Vec2) -> Self {
        Self { speed, home: Vec2::ZERO }
    }

    fn find_ceiling(&mut self, cx: &Cx<impl Host>) {
        let tiles = MATERIALS.iter().flat_map(|material| cx.find(material.1));
        let undersides = tiles.filter(|&tile| cx.parent_of(tile) == cx.parent()).filter_map(|tile| {
            let [x, y, width, height] = ["x", "y", "w", "h"].map(|name| cx.param(tile, name).unwrap_or(0.0));
            ((x - self.home.x).abs() <= width / 2.0 && y < self.home.y).then_some(y + height / 2.0)
        });
        self.home.y = undersides.fold(0.0, f32::max) + HANG;
    }
}
