//! The camera follows the hero, looks where a script points, and shakes.

use crate::VIEW;
use crate::world::{feet, hero_body};
use kareta::{Cx, Host, Vec2, machine, vec2};
use serde::{Deserialize, Serialize};

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Camera { room: Vec2 = VIEW, focus: Option<Vec2> }
    /// A room of this size.
    event Enter(Vec2);
    /// At a column and a row, until `Follow`.
    event Look(f32, f32);
    event Follow;
    event Shake;

    st = "following" {
        // Each short move closes a part of the gap, so the way is the same at any frame rate.
        move { tx=(self.next(cx).x) ty=(self.next(cx).y) t=40 loop=-1 }
        on   { ev=Enter(room) do=(self.room = room; cx.set_position(self.goal(cx))) go="following" }
        on   { ev=Look(x, y) do=(self.focus = Some(feet(vec2(x, y)))) }
        on   { ev=Follow do=(self.focus = None) }
        on   { ev=Shake tween { par=y by=5 t=35 yoyo repeat=4 } tween { par=ang by=0.5 t=55 yoyo repeat=2 } }
    }
}

impl Camera {
    fn goal(&self, cx: &Cx<impl Host>) -> Vec2 {
        let ahead = hero_body(cx).map(|hero| hero.position + vec2(hero.scale.x * 24.0, -36.0));
        self.focus.or(ahead).unwrap_or_default().min(self.room - VIEW / 2.0).max(VIEW / 2.0)
    }

    fn next(&self, cx: &Cx<impl Host>) -> Vec2 {
        cx.body().position.lerp(self.goal(cx), if self.focus.is_some() { 0.12 } else { 0.2 })
    }
}
