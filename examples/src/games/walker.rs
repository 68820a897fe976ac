//! Something that the player steers inside a rectangle: the moth of `flow`, and Breakout's paddle.

use kareta::{Cx, Host, Vec2, machine};
use serde::{Deserialize, Serialize};

machine! {
    /// Works out where the next edge is and makes one `move` to it, so no frame rate can carry it past.
    #[derive(Serialize, Deserialize)]
    pub struct Walker { speed: f32, corners: [Vec2; 2], way: Vec2 }
    event Steer(Vec2);

    st = "steered" {
        on { ev=Steer(way) do=(self.way = way) go="steered" }

        st = "standing" {
            call { when=(self.free_way(cx) != Vec2::ZERO) go="walking" }
        }
        st = "walking" {
            move { tx=(self.edge(cx).x) ty=(self.edge(cx).y) v=(self.speed) go="standing" }
        }
    }
}

impl Walker {
    /// One that stays between a top left and a bottom right corner.
    #[must_use]
    pub fn new(speed: f32, corners: [Vec2; 2]) -> Self {
        Self { speed, corners, way: Vec2::ZERO }
    }

    /// How far it is to the edge ahead, on each axis.
    fn room(&self, cx: &Cx<impl Host>) -> Vec2 {
        let [low, high] = self.corners;
        Vec2::select(self.way.cmpgt(Vec2::ZERO), high, low) - cx.body().position
    }

    /// Its way without the part that pushes into an edge, so that it slides along.
    fn free_way(&self, cx: &Cx<impl Host>) -> Vec2 {
        Vec2::select(self.room(cx).abs().cmpgt(Vec2::splat(0.01)), self.way, Vec2::ZERO)
    }

    fn edge(&self, cx: &Cx<impl Host>) -> Vec2 {
        let way = self.free_way(cx);
        let lengths = Vec2::select(way.cmpeq(Vec2::ZERO), Vec2::INFINITY, self.room(cx) / way);
        cx.body().position + way * lengths.min_element()
    }
}
