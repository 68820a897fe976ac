//! Breakout, complete: a title, a wall of bricks, score, lives, winning, losing and restarting.
//!
//! The ball bounces by `hit`, so it never passes through a brick, and the same keys play the same game at any
//! frame rate.

use super::walker::Walker;
use kareta::{Cx, Host, Vec2, machine, vec2};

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
        init  { al=0 w=(BRICK.x) h=(BRICK.y) }
        draw  { res="brick" c=(self.row) }
        alpha { t=(self.row * 80) }
        alpha { ta=1 t=250 }
        on    { ev=Hit go="breaking" }
    }
    st = "breaking" {
        init  { solid=0 }
        set   { obj="game" ev=Scored((ROWS - self.row) * 10) }
        phys  { vx=(cx.random_range(-60.0..60.0)) vy=-90 ay=900 }
        rot   { vr=(cx.random_range(-200.0..200.0)) }
        alpha { ta=0 t=450 despawn {} }
    }
}

machine! {
    pub struct Ball { speed: f32 = 260.0 }
    obj "game": Breakout;
    obj "brick": Brick;

    st = "flying" {
        init { w=14 h=14 }
        draw { res="ball" }
        call { do=(let slope = cx.random_range(0.3..0.7); self.aim(cx, vec2(slope, -1.0))) }
        play { id=knock snd="pop" }
        phys {}
        hit  { obj="brick" bounce=1 ev=Hit play=knock do=(self.speed += 3.0; self.aim(cx, cx.body().velocity)) }
        hit  { obj="paddle" bounce=1 when=(cx.normal().y < 0.0) play=knock do=(self.aim(cx, off_paddle(cx))) }
        hit  { x1=(COURT[0].x) x2=(COURT[1].x) y1=(COURT[0].y) bounce=1 play=knock }
        hit  { y2=(COURT[1].y + 1.0) go="falling" }
    }
    st = "falling" {
        phys  {}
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
/// The corners of the space that the ball's centre stays in. The paddle guards the bottom edge.
pub const COURT: [Vec2; 2] = [vec2(19.0, 51.0), vec2(621.0, 356.0)];

fn build_court(cx: &mut Cx<impl Host>) {
    let paddle = Walker::new(460.0, [vec2(56.0, 370.0), vec2(584.0, 370.0)]);
    cx.spawn(paddle).name("paddle").picture("paddle").size(88.0, 14.0).at(320.0, 370.0);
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
    let x = paddle_x(cx);
    cx.spawn(Ball::default()).name("ball").at(x, COURT[1].y);
}

/// The paddle's ends send the ball off at an angle.
fn off_paddle(cx: &Cx<impl Host>) -> Vec2 {
    vec2((cx.body().position.x - paddle_x(cx)) / 36.0, -1.0)
}

impl Ball {
    fn aim(&self, cx: &mut Cx<impl Host>, way: Vec2) {
        cx.set_velocity(way.normalize() * self.speed);
    }
}
