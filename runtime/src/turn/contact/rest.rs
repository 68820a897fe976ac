//! Begins, keeps and ends an object's rests, after anything that may have changed them.

use crate::body::Support;
use crate::limits::MOST_WORK;
use crate::scene::contact::{Around, Footing, Impact, Other, Rest, Senses, Task};
use crate::turn::{OnStage, Turn};
use glam::DVec2;

/// Objects that rest on each other in a ring could pass changes round for ever. After so many, an object lets go.
const MOST_REVIEWS: u32 = 256;

/// The share of a velocity that writing it as `f32`s, or in another parent's space, may change.
const ROUNDING: f64 = 1e-5;

impl Turn<'_> {
    pub(super) fn review_rests(&mut self) {
        if self.defer_review().is_some() {
            return;
        }
        self.count_work();
        let is_flying = self.object.view().flight().is_some() && !self.object.is_held();
        let landing = self.senses().and_then(|senses| senses.passing.landing.take()).filter(|_| is_flying);
        let footings = self.footings(landing, is_flying);
        let support = self.with_senses(|senses, around| {
            let Support { shift, push, reaction } = senses.settle_on(around, &footings);
            let (inward, rate) = around.frame()?;
            let [shift, push, reaction] =
                [shift, push / rate, reaction / (rate * rate)].map(|it| inward * it);
            (shift + push + reaction).is_finite().then_some(Support { shift, push, reaction })
        });
        let support = support.filter(|it| !self.object.is_held() && self.object.view().is_changed_by(it));
        support.iter().for_each(|support| self.object.body_mut().support(support));
        self.with_senses(|senses, around| {
            // If it closes again, then something else has turned it, and it bounces again unless it is crushed.
            let Some(landing) = footings[0].filter(|it| it.is_turned_back() || support.is_some()) else {
                return;
            };
            if !(senses.is_wedged(around.now)
                && senses.is_closing(around, landing.rest.other, landing.rest.normal))
            {
                senses.last_bounce = None;
            }
        });
        if let Some(OnStage { scene, index }) = self.on_stage() {
            scene.note_reviewed(index, support.is_some());
        } else if let Some(senses) = self.senses() {
            (senses.is_stirred, senses.passing.is_reviewed) = (true, true);
        }
    }

    /// A shared bounce has taken the support from both flights. The one that rests on more must get it back first, or
    /// the other would take it to be falling.
    fn defer_review(&mut self) -> Option<()> {
        let (other, _) = self.senses()?.passing.landing?;
        let (partner, OnStage { scene, index }) = (self.partner(other)?, self.on_stage()?);
        let world = scene.world.as_mut()?;
        let (own, other) = (world.senses(index)?, world.senses(partner)?);
        let is_later = other.passing.landing.is_some() && other.rests.len() > own.rests.len();
        is_later.then(|| world.tasks.extend([(partner, Task::Review), (index, Task::Review)]))
    }

    /// What it has just bounced off, and then the rests that it is still on. It leaves the others.
    fn footings(&mut self, landing: Option<(Other, DVec2)>, is_flying: bool) -> [Option<Footing>; 3] {
        let mut footings = [self.landing(landing), None, None];
        let (is_rattling, lets_go) = self.with_senses(|senses, around| {
            let is_rattling = senses.wedge_at(around.now).is_some_and(|wedge| wedge.bounces > 1);
            let (at, count) = senses.passing.reviews;
            senses.passing.reviews = (around.now, if at == around.now { count + 1 } else { 1 });
            (is_rattling, senses.passing.reviews.1 > MOST_REVIEWS)
        });
        for (number, footing) in footings[1..].iter_mut().enumerate() {
            let Some(rest) = self.senses().and_then(|senses| senses.rests.get(number).copied()) else {
                break;
            };
            *footing = self.find_footing(&rest, is_flying).filter(|_| !lets_go && self.work <= MOST_WORK);
            if footing.is_none() {
                self.with_senses(|senses, around| senses.leave(around, rest.other));
            }
        }
        if let [Some(Footing { rest, .. }), _, vacant @ None] = &mut footings
            && is_rattling
        {
            *vacant = self.find_near(&|senses, around, other| senses.far_side(around, other, rest.normal));
        }
        for footing in footings.iter_mut().flatten() {
            if self.partner(footing.rest.other).is_some() {
                footing.set_yielding();
            }
        }
        footings
    }

    /// An object that has undone its bounce is let in. If it has not, and they close all the same, then the firing has
    /// moved the other, or changed the object's parent or shape, and the other holds it off.
    fn landing(&mut self, landing: Option<(Other, DVec2)>) -> Option<Footing> {
        let (other, normal) = landing?;
        let footing = self.with_senses(|senses, around| senses.landing(around, other, normal))?;
        if !footing.is_closing() {
            return Some(footing);
        }
        let rebound = self.senses()?.passing.rebound.filter(|_| self.partner(other).is_none())?;
        let lost = (rebound - self.own_velocity()).dot(normal);
        (lost <= ROUNDING * rebound.length().max(1.0)).then_some(footing)
    }

    /// The rest's own side or, once it has left that, a neighbour's that is flush with it.
    fn find_footing(&mut self, rest: &Rest, is_flying: bool) -> Option<Footing> {
        let own = self.with_senses(|senses, around| senses.footing(around, rest, rest.other, is_flying));
        own.or_else(|| {
            self.find_near(&|senses, around, other| senses.footing(around, rest, other, is_flying))
        })
    }

    /// The first footing on something near that it would bounce off.
    fn find_near(
        &mut self,
        footing: &dyn Fn(&Senses, &Around<'_>, Other) -> Option<Footing>,
    ) -> Option<Footing> {
        let mut tried = None;
        loop {
            let mut next = None;
            self.lend_senses(true, &mut |senses, around, near| {
                let mut untried = near.iter().filter(|&&other| Some(other) > tried);
                next = untried.find_map(|&other| footing(senses, around, other));
            });
            let Rest { other, normal, .. } = next?.rest;
            if self.would_bounce(other, Impact { normal, speed: 0.0 }) {
                return next;
            }
            tried = Some(other);
        }
    }

    fn would_bounce(&mut self, other: Other, impact: Impact) -> bool {
        (0..self.senses().map_or(0, |senses| senses.sensors.len())).any(|number| {
            let command = self.with_senses(|senses, around| {
                let sensor = &senses.sensors[number];
                (sensor.bounce.is_some() && around.is_sought(sensor, other)).then_some(sensor.command)
            });
            command.is_some_and(|command| self.takes(command, other, impact))
        })
    }
}
