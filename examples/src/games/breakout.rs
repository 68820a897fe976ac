//! Breakout, complete: a title, a wall of bricks, score, lives, winning, losing and restarting.
//!
//! The ball works out what it will hit next and makes one `move` there. So it never passes through a brick,
//! and the same keys play the same game at any frame rate.

use super::walker::Walker;
use kareta::{Cx, Handle, Host, Vec2, machine, vec2};

machine! {
    pub struct Breakout { pub score: u32 = 0, pub lives: u32 }
    event Launch;
    event Scored(u32);
    event Missed;
    sealed;

    st = "title" {
        on { ev=Launch go="playing" }
    }
    st = "playing" {
        call { do=((self.score, self.lives) = (0, 3); build_court(cx)) }
        exit { despawn { obj="paddle" } despawn { obj="brick" } despawn { obj="ball" } }
        on   { ev=Scored(points) do=(self.score += points) }

        st = "serving" {
            call { do=(rest_ball_on_paddle(cx)) }
            exit { despawn { obj="resting ball" } }
            on   { ev=Launch go="rally" }
        }
        st = "rally" {
            call { do=(serve(cx)) }
            if   { id=bricks_left obj="brick" st="whole" }
            wait { if=!bricks_left go="won" }
            on   { ev=Missed when=(self.lives > 1) do=(self.lives -= 1) go="serving" }
            on   { ev=Missed do=(self.lives = 0) go="lost" }
        }
    }
    st = "won" {
        play { snd="win" }
        on   { ev=Launch go="playing" }
    }
    st = "lost" {
        play { snd="lose" }
        on   { ev=Launch go="playing" }
    }
}

machine! {
    pub struct Brick { row: u32 }
    obj "game": Breakout;
    event Hit;

    st = "whole" {
        init  { al=0 }
        draw  { res="brick" c=(self.row) }
        alpha { t=(self.row * 80) }
        alpha { ta=1 t=250 }
        on    { ev=Hit go="breaking" }
    }
    st = "breaking" {
        set   { obj="game" ev=Scored((ROWS - self.row) * 10) }
        phys  { vx=(cx.random_range(-60.0..60.0)) vy=-90 ay=900 }
        rot   { vr=(cx.random_range(-200.0..200.0)) }
        alpha { ta=0 t=450 despawn {} }
    }
}

machine! {
    pub struct Ball { pub way: Vec2 = Vec2::NEG_Y, speed: f32 = 260.0, next: Impact, missed: bool }
    obj "game": Breakout;

    st = "flying" {
        draw { res="ball" }
        play { id=knock snd="pop" }
        call { id=look when=(self.missed) go="falling" }
        call { do=(self.next = self.next_impact(cx)) }
        move {
            dx=(self.way.x * self.next.distance) dy=(self.way.y * self.next.distance) v=(self.speed)
            do=(self.bounce(cx)) play=knock call=look loop=-1
        }
    }
    st = "falling" {
        move  { dx=(self.way.x * 90.0) dy=(self.way.y * 90.0) v=(self.speed) }
        alpha { ta=0 t=350 go="gone" }
    }
    st = "gone" {
        play { snd="hit" }
        set  { obj="game" ev=Missed }
        despawn {}
    }
}

pub const ROWS: u32 = 5;
pub const COLUMNS: u32 = 10;
const BRICK: Vec2 = vec2(56.0, 20.0);
const BALL_RADIUS: f32 = 7.0;
/// The corners of the space that the ball's centre stays in. The paddle guards the bottom edge.
pub const COURT: [Vec2; 2] = [vec2(19.0, 51.0), vec2(621.0, 356.0)];
const PADDLE_REACH: f32 = 44.0 + BALL_RADIUS;

fn build_court(cx: &mut Cx<impl Host>) {
    let paddle = Walker::new(460.0, [vec2(56.0, 370.0), vec2(584.0, 370.0)]);
    cx.spawn(paddle).name("paddle").picture("paddle").at(320.0, 370.0);
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let at = vec2(68.0, 96.0) + BRICK * vec2(column as f32, row as f32);
            cx.spawn(Brick { row }).name("brick").at(at.x, at.y);
        }
    }
}

fn paddle_x(cx: &Cx<impl Host>) -> f32 {
    cx.find("paddle").find_map(|paddle| cx.param(paddle, "x")).unwrap_or_default()
}

fn rest_ball_on_paddle(cx: &mut Cx<impl Host>) {
    let Some(paddle) = cx.find("paddle").next() else { return };
    cx.spawn_prop("resting ball").parent(paddle).picture("ball").at(0.0, -14.0);
}

fn serve(cx: &mut Cx<impl Host>) {
    let (x, way) = (paddle_x(cx), vec2(cx.random_range(0.3..0.7), -1.0).normalize());
    cx.spawn(Ball { way, ..Ball::default() }).name("ball").at(x, COURT[1].y);
}

/// Where the ball's straight line ends.
#[derive(Clone, Copy, Debug, Default)]
struct Impact {
    distance: f32,
    /// Whether it meets an upright face, not a level one.
    sideways: bool,
    brick: Option<Handle<Brick>>,
}

impl Ball {
    fn next_impact(&self, cx: &Cx<impl Host>) -> Impact {
        let from = cx.body().position;
        // On each axis, how far the ball goes before it enters and before it leaves a box.
        let crossings = |corners: [Vec2; 2]| {
            let [a, b] = corners.map(|corner| (corner - from) / self.way);
            (a.min(b), a.max(b))
        };
        let (_, out) = crossings(COURT);
        let edge = Impact { distance: out.min_element(), sideways: out.x < out.y, brick: None };
        let whole = cx.iter::<Brick>().filter(|&(brick, _)| cx.is_in(brick, BrickState::Whole));
        let bricks = whole.filter_map(|(brick, _)| {
            let (centre, reach) = (cx.body_of(brick)?.position, BRICK / 2.0 + BALL_RADIUS);
            let (enter, leave) = crossings([centre - reach, centre + reach]);
            let distance = enter.max_element();
            // The margins pass over the brick that it is just leaving, whichever way that was rounded.
            let hits = distance > -0.01 && distance + 0.02 < leave.min_element();
            hits.then_some(Impact { distance, sideways: enter.x > enter.y, brick: Some(brick) })
        });
        bricks.fold(edge, |first, other| if other.distance < first.distance { other } else { first })
    }

    fn bounce(&mut self, cx: &mut Cx<impl Host>) {
        if let Some(brick) = self.next.brick {
            cx.send(brick, BrickEvent::Hit);
            self.speed += 3.0;
        }
        if self.next.sideways {
            self.way.x = -self.way.x;
        } else if self.next.brick.is_some() || self.way.y < 0.0 {
            self.way.y = -self.way.y;
        } else {
            let offset = (cx.body().position.x - paddle_x(cx)) / PADDLE_REACH;
            self.missed = offset.abs() > 1.0;
            if !self.missed {
                self.way = vec2(offset * 1.4, -1.0).normalize();
            }
        }
    }
}
