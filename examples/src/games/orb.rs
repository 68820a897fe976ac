//! An enemy as a sealed `Actor`, kept in the game's own struct and lent a borrowed host in each tick.
//!
//! `sealed` leaves only the edges written here, so nothing can make the orb fire without aiming first.

use crate::exhibit::Media;
use crate::host_through;
use kareta::{Actor, Cx, Faults, Host, Vec2, machine, vec2};
use serde::{Deserialize, Serialize};
use std::time::Duration;

machine! {
    /// It looks and burns on timers of its own, not once a frame, so the frame rate changes no damage.
    #[derive(Serialize, Deserialize)]
    pub struct Orb { pub target: Vec2 = Vec2::ZERO }
    host Arena<'_>;
    sealed;

    st = "idle" {
        draw  { res="orb" c=0 }
        call  { id=look when=(sees_player(cx)) go="aiming" }
        wait  { t=50 call=look loop=-1 }
    }
    st = "aiming" {
        call  { do=(self.target = player_position(cx)) }
        draw  { res="orb" c=1 }
        scale { tx=0.8 ty=0.8 t=AIM_TIME ease=quad_in go="firing" }
    }
    st = "firing" {
        init  { sx=1.25 sy=1.25 }
        draw  { res="orb" c=2 }
        play  { snd="laser" }
        wait  { t=PULSE do=(self.burn(cx)) loop=(PULSES - 1) go="cooling" }
    }
    st = "cooling" {
        draw  { res="orb" c=0 }
        scale { tx=1 ty=1 t=COOL_DOWN ease=elastic_out go="idle" }
    }
}

pub const COOL_DOWN: Duration = Duration::from_millis(1200);
pub const AIM_TIME: Duration = Duration::from_millis(600);
/// A shot is this many pulses, and each that touches the player takes one point of health.
pub const PULSES: u32 = 20;
pub const PULSE: Duration = Duration::from_millis(40);
pub const SIGHT: f32 = 260.0;
pub const PILLARS: [Vec2; 3] = [vec2(200.0, 200.0), vec2(420.0, 130.0), vec2(410.0, 300.0)];
const PILLAR_RADIUS: f32 = 28.0;
const PLAYER_RADIUS: f32 = 16.0;
const PLAYER_SPEED: f32 = 130.0;

impl Orb {
    fn burn(&self, cx: &mut Cx<Arena>) {
        if passes_within(PLAYER_RADIUS, player_position(cx), [cx.body().position, self.target]) {
            cx.host.player.health = cx.host.player.health.saturating_sub(1);
        }
    }
}

/// Where the player is at the exact moment that this runs, which may be inside a tick.
fn player_position(cx: &Cx<Arena>) -> Vec2 {
    cx.host.player.position(cx.now())
}

fn sees_player(cx: &Cx<Arena>) -> bool {
    let (eye, player) = (cx.body().position, player_position(cx));
    let hidden = PILLARS.iter().any(|&pillar| passes_within(PILLAR_RADIUS, pillar, [eye, player]));
    cx.host.player.health > 0 && eye.distance(player) <= SIGHT && !hidden
}

fn passes_within(radius: f32, point: Vec2, [from, to]: [Vec2; 2]) -> bool {
    let way = (to - from).normalize_or_zero();
    let nearest = from + way * (point - from).dot(way).clamp(0.0, from.distance(to));
    nearest.distance(point) <= radius
}

/// What the orb may touch. It borrows the player for one tick.
pub struct Arena<'a> {
    player: &'a mut Player,
    media: Media,
}

impl Host for Arena<'_> {
    host_through!(media);
}

/// Plain Rust, with no machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub health: u32,
    from: Vec2,
    way: Vec2,
    since: Duration,
}

impl Player {
    fn position(&self, now: Duration) -> Vec2 {
        let walked = self.way * PLAYER_SPEED * now.saturating_sub(self.since).as_secs_f32();
        (self.from + walked).clamp(vec2(24.0, 60.0), vec2(616.0, 376.0))
    }
}

/// The whole game. Serialising it is a save, even in mid-attack.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Duel {
    pub orb: Actor<Orb>,
    pub player: Player,
}

impl Duel {
    #[must_use]
    pub fn new(player_at: Vec2) -> Self {
        let player = Player { health: 100, from: player_at, way: Vec2::ZERO, since: Duration::ZERO };
        Self { orb: Actor::new(Orb::default()).at(320.0, 200.0), player }
    }

    #[must_use]
    pub fn player_position(&self) -> Vec2 {
        self.player.position(self.orb.now())
    }

    pub fn steer(&mut self, way: Vec2) {
        let (from, way) = (self.player_position(), way.normalize_or_zero());
        self.player = Player { from, way, since: self.orb.now(), ..self.player };
    }

    pub fn tick(&mut self, dt: Duration, media: &Media) -> Result<(), Faults> {
        self.orb.tick(dt, &mut Arena { player: &mut self.player, media: media.clone() })
    }
}
