//! What an object rests on, and what keeps it there.

use super::changes::DEEP;
use super::footing::{Footing, Ground, settle};
use super::gap::Look;
use super::pair::Pair;
use super::search::{Range, Search};
use super::senses::{Rest, Touch};
use super::{Around, Other, Senses};
use crate::body::Support;
use crate::time::Time;
use glam::DVec2;

/// How far the gap may stray before the rest is reviewed.
fn leeway(pair: &Pair<'_>, look: &Look) -> f64 {
    2.0 * look.noise + if pair.course.is_curved() { DEEP / 8.0 } else { 0.0 }
}

impl Senses {
    pub fn needs_review(&self) -> bool {
        !self.rests.is_empty() || self.passing.landing.is_some()
    }

    /// What its rests leave of a push. A wedged object takes none.
    pub fn give(&self, push: DVec2, now: Time) -> DVec2 {
        if self.is_wedged(now) {
            return DVec2::ZERO;
        }
        let normals = self.rests.iter().map(|rest| rest.normal);
        let slides = normals.clone().map(|normal| push - normal * push.dot(normal).min(0.0));
        let is_free = |way: &DVec2| normals.clone().all(|normal| way.dot(normal) >= -1e-9);
        [push].into_iter().chain(slides).find(is_free).unwrap_or_default()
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
            ground: Ground::Rest,
            yields: false,
        })
    }

    /// How it stands against what it has just bounced off.
    pub fn landing(&self, around: &Around<'_>, other: Other, normal: DVec2) -> Option<Footing> {
        let pair = self.resting_pair(around, other)?;
        let (look, widening) = (pair.look(around.now), pair.widening(normal));
        let rest = Rest { other, name: around.name(other), normal, gap: look.room(normal) };
        let ground = if look.is_flat(normal) { Ground::Side } else { Ground::Curve };
        Some(Footing { rest, ground, yields: false, stray: 0.0, widening })
    }

    /// The same for something that it all but touches, on the far side of a groove from this normal. No command has
    /// fired for that, so it may hop there but not rest.
    pub fn far_side(&self, around: &Around<'_>, other: Other, normal: DVec2) -> Option<Footing> {
        let look = self.resting_pair(around, other)?.look(around.now);
        let gap = look.gap();
        let is_near = gap.width.abs() <= DEEP / 4.0 + look.noise && gap.normal.dot(normal) < 0.0;
        let is_free = self.rest_on(other).is_none() && !self.has_entered(around, other);
        let footing = (is_near && is_free).then(|| self.landing(around, other, gap.normal))??;
        (!footing.is_closing()).then_some(Footing { ground: Ground::Curve, ..footing })
    }

    /// See [`settle`].
    pub fn settle_on(&mut self, around: &Around<'_>, footings: &[Option<Footing>; 3]) -> Support {
        let (rests, support) = settle(footings);
        let is_kept = |other: Other| rests.iter().flatten().any(|rest| rest.other == other);
        for footing in
            footings.iter().flatten().filter(|it| it.ground == Ground::Rest && !is_kept(it.rest.other))
        {
            self.leave(around, footing.rest.other);
        }
        self.rests.clear();
        self.rests.extend(rests.iter().flatten());
        for number in 0..self.sensors.len() {
            let sensor = self.sensors[number];
            for rest in rests.iter().flatten().filter(|_| sensor.is_part || sensor.bounce.is_some()) {
                self.clear_touch(rest.other, sensor.command);
            }
        }
        support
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
