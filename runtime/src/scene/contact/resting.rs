//! What an object rests on, and what keeps it there.

use super::changes::DEEP;
use super::gap::Look;
use super::pair::{Pair, Widening};
use super::search::{Range, Search};
use super::senses::{Rest, Touch};
use super::{Around, Other, Senses};
use crate::body::Support;
use crate::time::Time;
use glam::DVec2;

/// A rebound that would be over in this many seconds is a rest.
const SHORTEST_REBOUND: f64 = 0.008;

/// A straight side that an object is on.
#[derive(Clone, Copy)]
pub struct Footing {
    pub rest: Rest,
    /// How much wider the gap has become than it is to be.
    stray: f64,
    widening: Widening,
    is_new: bool,
}

/// How far the gap may stray before the rest is reviewed.
fn leeway(pair: &Pair<'_>, look: &Look) -> f64 {
    2.0 * look.noise + if pair.course.is_curved() { DEEP / 8.0 } else { 0.0 }
}

/// The vector that has these amounts along one or two normals, or along the first if they are parallel.
fn along(footings: &[Option<Footing>; 2], amount: fn(&Footing) -> f64) -> DVec2 {
    match footings.each_ref().map(|footing| footing.as_ref().map(|it| (it.rest.normal, amount(it)))) {
        [Some((first, a)), Some((second, b))] if first.perp_dot(second).abs() > 1e-3 => {
            (first.perp() * b - second.perp() * a) / first.perp_dot(second)
        }
        [Some((normal, amount)), _] => normal * amount,
        _ => DVec2::ZERO,
    }
}

/// The footings that it presses on: the fewest that keep it out of all, and that only push.
fn pressed(footings: &[Option<Footing>; 3]) -> [Option<Footing>; 2] {
    let [a, b, c] = *footings;
    let keeps_out = |chosen: &[Option<Footing>; 2]| {
        let reaction = along(chosen, |it| -it.widening.acceleration);
        let pushes = match chosen.map(|footing| footing.map(|it| it.rest.normal)) {
            [Some(first), Some(second)] => {
                let turn = first.perp_dot(second);
                turn.abs() > 1e-3
                    && first.perp_dot(reaction) * turn >= 0.0
                    && reaction.perp_dot(second) * turn >= 0.0
            }
            [first, _] => first.is_none_or(|normal| reaction.dot(normal) > 0.0),
        };
        pushes && footings.iter().flatten().all(|footing| footing.parts_by(reaction) >= 0.0)
    };
    let mut choices = [[None; 2], [a, None], [b, None], [c, None], [a, b], [a, c], [b, c]].into_iter();
    let is_whole = |choice: &[Option<Footing>; 2]| choice[0].is_some() || choice[1].is_none();
    // Crushed between two, it stays with one.
    choices.find(|choice| is_whole(choice) && keeps_out(choice)).unwrap_or([b.or(a).or(c), None])
}

impl Footing {
    /// The acceleration away from it under a reaction; 0 if only rounding leaves any.
    fn parts_by(&self, reaction: DVec2) -> f64 {
        let acceleration = self.widening.acceleration + reaction.dot(self.rest.normal);
        if acceleration.abs() <= 1e-6 * reaction.abs().max_element() { 0.0 } else { acceleration }
    }

    fn is_leaving(&self) -> bool {
        let Widening { speed, acceleration, doubt, .. } = self.widening;
        speed > doubt && 2.0 * speed > -acceleration * SHORTEST_REBOUND
    }
}

impl Senses {
    pub fn needs_review(&self) -> bool {
        !self.rests.is_empty() || self.passing.landing.is_some()
    }

    fn resting_pair<'a>(&self, around: &Around<'a>, other: Other) -> Option<Pair<'a>> {
        around.pair(self.bouncer(around, other)?, other)
    }

    /// When it has slid off, or strayed from its distance.
    pub(super) fn next_review(&self, around: &Around<'_>, rest: &Rest, stop: Time) -> Option<Time> {
        let pair = self.resting_pair(around, rest.other)?;
        let leeway = leeway(&pair, &pair.look(pair.course.since));
        let range = Range::Between(rest.gap - leeway, rest.gap + leeway);
        Search { pair: &pair, range, after: around.now, stop }.run().map(|found| found.after)
    }

    /// How it stands on something, if it does so as this rest says. Only a flying object is kept at its distance.
    pub fn footing(
        &self,
        around: &Around<'_>,
        rest: &Rest,
        other: Other,
        is_flying: bool,
    ) -> Option<Footing> {
        let pair = self.resting_pair(around, other)?;
        let look = pair.look(around.now);
        let side = look.side_facing(rest.normal)?;
        let (leeway, stray) = (leeway(&pair, &pair.look(pair.course.since)), side.width - rest.gap);
        let (furthest, alignment) = match (is_flying, other == rest.other) {
            (true, true) => (DEEP + 2.0 * leeway, 0.7),
            (true, false) => (self.slop(&look), 0.9999),
            (false, _) => (leeway, 0.9999),
        };
        let is_on_side =
            look.gap().width - side.width <= leeway / 4.0 && side.normal.dot(rest.normal) > alignment;
        (is_on_side && stray.abs() <= furthest).then(|| Footing {
            rest: Rest { other, name: around.name(other), normal: side.normal, gap: rest.gap },
            stray: if stray.abs() > leeway / 2.0 { stray } else { 0.0 },
            widening: pair.widening(side.normal),
            is_new: false,
        })
    }

    /// What follows a bounce, if acceleration brings it back soon: a footing, or the push that makes a hop of it.
    pub fn land(&self, around: &Around<'_>, other: Other, normal: DVec2) -> Option<Result<Footing, DVec2>> {
        let pair = self.resting_pair(around, other)?;
        let (look, widening) = (pair.look(around.now), pair.widening(normal));
        let hop = -widening.acceleration * SHORTEST_REBOUND / 2.0;
        if !(hop > 0.0 && (-widening.doubt..=hop).contains(&widening.speed)) {
            return None;
        }
        let rest = Rest { other, name: around.name(other), normal, gap: look.room(normal) };
        let footing = Footing { rest, stray: 0.0, widening, is_new: true };
        Some(if look.is_flat(normal) { Ok(footing) } else { Err(normal * (hop - widening.speed)) })
    }

    /// Decides which footings are rests, the newest first, and returns what keeps it on them, on the stage.
    pub fn settle_on(&mut self, around: &Around<'_>, footings: [Option<Footing>; 3]) -> Support {
        let mut strayed = footings.iter().flatten().filter(|footing| footing.stray != 0.0).copied();
        let shift = along(&[strayed.next(), strayed.next()], |it| -it.stray);
        let near = footings.map(|footing| footing.filter(|footing| !footing.is_leaving()));
        let mut kept = pressed(&near);
        let reaction = along(&kept, |it| -it.widening.acceleration);
        // With nothing to move it away, an old rest goes on without pressing.
        for footing in near.into_iter().flatten().filter(|it| !it.is_new && it.parts_by(reaction) <= 0.0) {
            let is_covered = kept.iter().flatten().any(|it| it.rest.normal.dot(footing.rest.normal) > 0.9999);
            if let Some(vacant) = kept.iter_mut().find(|it| it.is_none() && !is_covered) {
                *vacant = Some(footing);
            }
        }
        let is_kept = |other: Other| kept.iter().flatten().any(|it| it.rest.other == other);
        for footing in footings.iter().flatten().filter(|it| !it.is_new && !is_kept(it.rest.other)) {
            self.leave(around, footing.rest.other);
        }
        self.rests.clear();
        self.rests.extend(kept.iter().flatten().map(|footing| footing.rest));
        for number in 0..self.sensors.len() {
            let sensor = self.sensors[number];
            for footing in kept.iter().flatten().filter(|_| sensor.is_part || sensor.bounce.is_some()) {
                self.clear_touch(footing.rest.other, sensor.command);
            }
        }
        let push = along(&kept, |it| if it.widening.speed.abs() > 1e-9 { -it.widening.speed } else { 0.0 });
        Support { shift, push, reaction }
    }

    /// Ends a rest as an overlap ends, for each `part` that names what it was on.
    pub fn leave(&mut self, around: &Around<'_>, other: Other) {
        let rested_on = self.rest_on(other).map(|rest| rest.name);
        for number in 0..self.sensors.len() {
            let sensor = self.sensors[number];
            if sensor.is_part && (around.is_sought(&sensor, other) || rested_on == sensor.name()) {
                self.set_touch(Touch { other, command: sensor.command, from: around.now, graze: None });
            }
        }
    }
}
