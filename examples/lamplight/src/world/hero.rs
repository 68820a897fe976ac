//! Pip, who walks, jumps, rides and gets hurt.

use super::{Director, nearest_spot};
use crate::Key;
use crate::ui::{Camera, Counter};
use kareta::{Body, Cx, Host, ObjectId, Vec2, machine, vec2};
use serde::{Deserialize, Serialize};

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Hero {
        /// Left and right.
        held: [bool; 2] = [false; 2],
        pace: f32,
        /// What she landed on last, which carries her along.
        floor: Option<ObjectId>,
        /// Where she climbs out after a fall into water.
        shore: Vec2,
    }
    obj "director": Director;
    obj "camera": Camera;
    obj "lives": Counter;
    event Down(Key);
    event Up(Key);
    event Hurt;
    /// Where her feet are to be.
    event Place(f32, f32);

    st = "alive" {
        init { z=5 }
        var  { name="shield" }
        var  { name="eager" }
        if   { id=free obj="director" st="free" }
        if   { id=last obj="lives" par="total" op="<=" val=1 }

        phys { ay=GRAVITY }
        step { if=free do=(self.stride(cx, self.way())) }
        step { if=!free do=(self.stride(cx, 0.0)) }
        hit  { obj="stone" bounce=0 when=(is_landing(cx)) do=(self.shore = cx.body().position) call=land }
        hit  { obj="stone" bounce=0 }
        // These bear her only from above, so she can jump up through them.
        hit  { obj="plank" bounce=0 when=(is_landing(cx)) call=land }
        hit  { obj="deck" bounce=0 when=(is_landing(cx)) call=land }
        hit  { obj="thorns" set { ev=Hurt } }
        hit  { obj="water" do=(self.place(cx, self.shore)) play { snd="splash" } set { ev=Hurt } go="airborne" }
        call { break }
        call { id=land do=(self.floor = cx.hit()) go="grounded" }

        on { ev=Down(key @ (Key::Left | Key::Right)) do=(self.held[usize::from(key == Key::Right)] = true) }
        on { ev=Up(key @ (Key::Left | Key::Right)) do=(self.held[usize::from(key == Key::Right)] = false) }
        on { ev=Down(Key::Action) if=free do=(use_nearest(cx)) }
        on { ev=Place(x, y) do=(self.place(cx, vec2(x, y - HEIGHT / 2.0))) go="airborne" }
        on {
            ev=Hurt if=free when=(shield == 0.0) do=(cx.set("vy", -260.0)) go="airborne"
            var   { name="shield" val=1 }
            tween { par=shield to=0 t=1600 }
            alpha { ta=0.3 t=100 yoyo repeat=7 }
            play  { snd="ouch" }
            set   { obj="camera" ev=Shake }
            set   { if=!last obj="lives" ev=Add(-1.0) }
            set   { if=last obj="lives" ev=Add(LIVES - 1.0) }
            set   { if=last obj="director" ev=Faint }
        }

        st = "airborne" {
            draw { res="pip" c=6 }
            if   { id=free obj="director" st="free" }
            // A jump that is asked for just before she lands still counts.
            on   { ev=Down(Key::Jump | Key::Up) if=free var { name="eager" val=1 } tween { par=eager to=0 t=120 } }
            on   { ev=Up(Key::Jump | Key::Up) when=(cx.body().velocity.y < -HOP) do=(cx.set("vy", -HOP)) }
        }
        st = "grounded" {
            if   { id=free obj="director" st="free" }
            call {
                id=jump when=(eager > 0.0) go="airborne"
                init { vy=-LEAP } var { name="eager" val=0 } play { snd="jump" }
            }
            on   { ev=Down(Key::Jump | Key::Up) if=free var { name="eager" val=1 } call=jump }
            // Until then she can still jump, just after running off an edge.
            wait { when=(cx.body().velocity.y > FALLING) go="airborne" }

            st = "standing" {
                draw { res="pip" c=0 }
                seq  { loop=-1 wait { t=2500 } draw { c=1 } wait { t=120 } draw { c=0 } }
                wait { when=(self.pace != 0.0) go="walking" }
            }
            st = "walking" {
                draw { res="pip" c1=2 c2=5 ft=90 loop=-1 }
                wait { when=(self.pace == 0.0) go="standing" }
            }
        }
    }
}

/// How many she starts with.
pub const LIVES: f32 = 3.0;
const HEIGHT: f32 = 36.0;
const SPEED: f32 = 150.0;
const GRAVITY: f32 = 1400.0;
const LEAP: f32 = 490.0;
/// What is left of a leap when the key is let go.
const HOP: f32 = 220.0;
const FALLING: f32 = 130.0;

/// Her body, for whoever follows or watches her.
#[must_use]
pub fn hero_body(cx: &Cx<impl Host>) -> Option<Body> {
    cx.body_of(cx.find("hero").next()?)
}

fn is_landing(cx: &Cx<impl Host>) -> bool {
    cx.normal().y < -0.5
}

fn use_nearest(cx: &mut Cx<impl Host>) {
    if let Some((spot, _)) = nearest_spot(cx, cx.body().position) {
        cx.signal(spot, "Use");
    }
}

impl Hero {
    fn way(&self) -> f32 {
        f32::from(self.held[1]) - f32::from(self.held[0])
    }

    /// A wall takes her speed, so she keeps trying.
    fn stride(&mut self, cx: &mut Cx<impl Host>, way: f32) {
        self.pace = way * SPEED;
        let carried = self.floor.and_then(|floor| cx.body_of(floor)).map_or(0.0, |floor| floor.velocity.x);
        if cx.body().velocity.x != self.pace + carried {
            cx.set("vx", self.pace + carried);
        }
        if way * cx.body().scale.x < 0.0 {
            cx.set("sx", way);
        }
    }

    fn place(&mut self, cx: &mut Cx<impl Host>, at: Vec2) {
        (self.shore, self.floor) = (at, None);
        cx.set_position(at - Vec2::Y);
        cx.set_velocity(Vec2::ZERO);
    }
}
