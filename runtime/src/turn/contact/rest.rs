//! Begins, keeps and ends an object's rests, after anything that may have changed them.

use crate::body::Support;
use crate::limits::MOST_WORK;
use crate::scene::contact::{Footing, Impact, Other, Rest};
use crate::turn::{OnStage, Turn};
use glam::DVec2;

impl Turn<'_> {
    pub(super) fn review_rests(&mut self) {
        self.count_work();
        let is_flying = self.object.view().flight().is_some() && !self.object.is_held();
        let landing = self.senses().and_then(|senses| senses.passing.landing.take()).filter(|_| is_flying);
        let mut footings = [None; 3];
        match landing
            .and_then(|(other, normal)| self.with_senses(|senses, around| senses.land(around, other, normal)))
        {
            Some(Ok(footing)) => footings[0] = Some(footing),
            Some(Err(hop)) => self.push(hop),
            None => {}
        }
        for (number, footing) in footings[1..].iter_mut().enumerate() {
            let Some(rest) = self.senses().and_then(|senses| senses.rests.get(number).copied()) else {
                break;
            };
            *footing = self.find_footing(&rest, is_flying).filter(|_| self.work <= MOST_WORK);
            if footing.is_none() {
                self.with_senses(|senses, around| senses.leave(around, rest.other));
            }
        }
        let support = self.with_senses(|senses, around| {
            let Support { shift, push, reaction } = senses.settle_on(around, footings);
            let is_wedged = senses.wedge_at(around.now).is_some_and(|wedge| wedge.is_full());
            // What it has just bounced off is not to blame for closing again, if a rest has turned it back.
            if push != DVec2::ZERO && !is_wedged && footings[1..].iter().any(Option::is_some) {
                senses.last_bounce = None;
            }
            let (inward, rate) = around.frame()?;
            let [shift, push, reaction] =
                [shift, push / rate, reaction / (rate * rate)].map(|it| inward * it);
            (shift + push + reaction).is_finite().then_some(Support { shift, push, reaction })
        });
        if let Some(support) =
            support.filter(|support| !self.object.is_held() && self.object.view().is_changed_by(support))
        {
            self.object.body_mut().support(&support);
        }
        if let Some(OnStage { scene, index }) = self.on_stage() {
            scene.note_reviewed(index);
        } else if let Some(senses) = self.senses() {
            (senses.is_stirred, senses.passing.is_reviewed) = (true, true);
        }
    }

    /// The rest's own side or, once it has left that, a neighbour's that is flush with it.
    fn find_footing(&mut self, rest: &Rest, is_flying: bool) -> Option<Footing> {
        let own = self.with_senses(|senses, around| senses.footing(around, rest, rest.other, is_flying));
        let mut tried = None;
        own.or_else(|| {
            loop {
                let mut next = None;
                self.lend_senses(true, &mut |senses, around, near| {
                    let mut untried = near.iter().filter(|&&other| Some(other) > tried);
                    next = untried.find_map(|&other| senses.footing(around, rest, other, is_flying));
                });
                let Rest { other, normal, .. } = next?.rest;
                if self.would_bounce(other, Impact { normal, speed: 0.0 }) {
                    return next;
                }
                tried = Some(other);
            }
        })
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
