//! The player of the platform game.

use super::{Pickup, TILE, World};
use kareta::{Cx, Vec2, machine};

machine! {
    /// It rests on the ground, which keeps its `vy` at 0.
    pub struct Hero { home: Vec2, way: f32 }
    host World;
    obj "pickup": Pickup;
    event Run(f32);
    event Jump;
    event Use;
    event Hurt;

    st = "alive" {
        on { ev=Run(way) do=(self.way = way; self.run(cx)) }

        st = "exploring" {
            init { x=(self.home.x) y=(self.home.y) w=18 h=26 vy=0 al=1 ang=0 solid=1 }
            draw { res="hero" }
            phys { ay=1200 }
            // A wall takes its speed, so it keeps trying.
            wait { t=10 do=(self.run(cx)) loop=-1 }
            hit  { obj="rock" bounce=0 }
            hit  { obj="gate" bounce=0 }
            hit  { obj="pickup" ev=Use }
            on   { ev=Jump when=(cx.body().velocity.y == 0.0) do=(cx.set("vy", -440.0)) }
            on   { ev=Use do=(use_nearby_action(cx)) }
            on   { ev=Hurt do=(cx.host.lives -= 1) go="hurt" }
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

impl Hero {
    /// One that starts at `home`, and returns there after it is hurt.
    #[must_use]
    pub fn living_at(home: Vec2) -> Self {
        Self { home, way: 0.0 }
    }

    fn run(&self, cx: &mut Cx<World>) {
        cx.set("vx", self.way * 150.0);
        if self.way != 0.0 {
            cx.set("sx", self.way);
        }
    }
}

fn use_nearby_action(cx: &mut Cx<World>) {
    let is_near = |body: kareta::Body| body.position.distance(cx.body().position) < TILE * 1.25;
    let nearby = cx.find("action").find(|&action| cx.body_of(action).is_some_and(is_near));
    if let Some(action) = nearby {
        cx.signal(action, "Use");
    }
}
