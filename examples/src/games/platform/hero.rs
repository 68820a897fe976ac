//! The player of the platform game.

use super::{TILE, World};
use kareta::{Cx, Vec2, machine, vec2};

machine! {
    /// A looping `move` gives it a fixed time step, and is smooth between the steps.
    pub struct Hero { home: Vec2, way: f32, fall: f32, next: Vec2 }
    host World;
    event Run(f32);
    event Jump;
    event Use;
    event Hurt;

    st = "alive" {
        on { ev=Run(way) do=(self.way = way) }

        st = "exploring" {
            init  { x=(self.home.x) y=(self.home.y) al=1 ang=0 solid=1 }
            draw  { res="hero" }
            call  { id=plan do=(self.plan_step(cx)) }
            move  { tx=(self.next.x) ty=(self.next.y) t=(STEP * 1000.0) call=plan loop=-1 }
            on    { ev=Jump when=(is_blocked(cx, self.next + Vec2::Y)) do=(self.fall = -JUMP) }
            on    { ev=Use do=(use_nearby_action(cx)) }
            on    { ev=Hurt do=(cx.host.lives -= 1; self.fall = 0.0) go="hurt" }
            apply { obj="pickup" do=(if let Some(pickup) = cx.hit() { cx.signal(pickup, "Use") }) }
        }
        st = "hurt" {
            init  { solid=0 }
            play  { snd="hit" }
            rot   { da=360 t=600 }
            alpha { ta=0 t=600 }
            alpha { when=(cx.host.lives > 0) go="exploring" }
        }
    }
}

/// In seconds.
const STEP: f32 = 0.01;
const SPEED: f32 = 150.0;
const JUMP: f32 = 440.0;
const GRAVITY: f32 = 1200.0;
const HALF_SIZE: Vec2 = vec2(9.0, 13.0);

impl Hero {
    /// One that starts at `home`, and returns there after it is hurt.
    #[must_use]
    pub fn living_at(home: Vec2) -> Self {
        Self { home, way: 0.0, fall: 0.0, next: home }
    }

    fn plan_step(&mut self, cx: &mut Cx<World>) {
        self.fall += GRAVITY * STEP;
        let across = slide(cx, cx.body().position, Vec2::X * self.way * SPEED * STEP);
        let drop = Vec2::Y * self.fall * STEP;
        self.next = slide(cx, across, drop);
        if is_blocked(cx, across + drop) {
            self.fall = 0.0;
        }
        if self.way != 0.0 {
            cx.set("sx", self.way);
        }
    }
}

fn is_blocked(cx: &Cx<World>, centre: Vec2) -> bool {
    let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];
    corners.iter().any(|&corner| cx.host.is_solid(centre + corner * HALF_SIZE))
}

/// Goes as much of the way as is free, to the nearest sixteenth.
fn slide(cx: &Cx<World>, from: Vec2, way: Vec2) -> Vec2 {
    let mut ends = (1..=16u8).rev().map(|part| from + way * (f32::from(part) / 16.0));
    ends.find(|&end| !is_blocked(cx, end)).unwrap_or(from)
}

fn use_nearby_action(cx: &mut Cx<World>) {
    let is_near = |body: kareta::Body| body.position.distance(cx.body().position) < TILE * 1.25;
    let nearby = cx.find("action").find(|&action| cx.body_of(action).is_some_and(is_near));
    if let Some(action) = nearby {
        cx.signal(action, "Use");
    }
}
