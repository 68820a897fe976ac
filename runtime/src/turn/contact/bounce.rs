//! Turns an object back, alone or together with the object that it meets.

use crate::scene::ObjectIndex;
use crate::scene::contact::{Around, Bounce, Impact, Other, Sensor, Task, Wedge};
use crate::turn::{OnStage, Turn};
use crate::value::saturate;
use crate::words::Param;
use glam::DVec2;

/// Two whose rests leave them less of a push than this would be squeezed out at many times its speed.
const LEAST_GIVE: f64 = 0.01;

impl Turn<'_> {
    pub(super) fn has_just_bounced(&mut self, other: Other) -> bool {
        self.with_senses(|senses, around| senses.last_bounce == Some((other, around.now)))
    }

    pub(super) fn across_seam(&mut self, number: usize, other: Other) -> Option<Impact> {
        let mut impact = None;
        self.lend_senses(true, &mut |senses, around, near| {
            impact = senses.across_seam(around, number, other, near)
        });
        impact
    }

    /// Whether an earlier `hit` that does not bounce will take this contact, once the shapes overlap.
    pub(super) fn is_forestalled(&mut self, number: usize, other: Other, impact: Impact) -> bool {
        (0..number).any(|earlier| {
            let rival = self.with_senses(|senses, around| {
                let Sensor { command, is_part, bounce, form, .. } = senses.sensors[earlier];
                let is_alike = !is_part && bounce.is_none() && form == senses.sensors[number].form;
                let is_free = senses.touch(other, command).is_none();
                (is_alike && is_free && around.is_sought(&senses.sensors[earlier], other)).then_some(command)
            });
            rival.is_some_and(|command| self.takes(command, other, impact))
        })
    }

    /// What `vx` and `vy` come to on the stage, without the parents' own motion.
    pub(super) fn own_velocity(&mut self) -> DVec2 {
        let frame = self.with_senses(|_, around| around.frame());
        let velocity = self.object.view().precise_velocity();
        frame.map_or(DVec2::ZERO, |(inward, rate)| inward.inverse() * velocity * rate)
    }

    /// Writes `vx` and `vy` so as to add a velocity on the stage.
    pub(super) fn push(&mut self, change: DVec2) {
        let frame = self.with_senses(|_, around| around.frame());
        let change = frame.map_or(DVec2::ZERO, |(inward, rate)| inward * change / rate);
        let velocity = self.object.view().precise_velocity();
        let [x, y] = (if change.is_finite() { velocity + change } else { velocity }).to_array().map(saturate);
        self.object.write_body(&[(Param::Vx, x), (Param::Vy, y)]);
    }

    pub(super) fn bounce(&mut self, bounce: Bounce) {
        let Bounce { other, impact, .. } = bounce;
        let wedge = self.with_senses(|senses, around| senses.count_bounce(around.now, impact.normal).err());
        if let Some(line) = wedge {
            return self.stop_wedged(bounce, line);
        }
        self.with_senses(|senses, around| {
            senses.sensors.iter_mut().for_each(|sensor| sensor.entering = None);
            (senses.passing.bounce, senses.last_bounce) = (Some(bounce), Some((other, around.now)));
        });
        if self.ask_partner(bounce).is_none() {
            self.rebound();
        }
    }

    /// A wedged object loses its speed, and enters what still closes on it, or what it cannot be kept out of.
    fn stop_wedged(&mut self, Bounce { command, other, impact, .. }: Bounce, line: Option<DVec2>) {
        let most = if self.partner(other).is_some() { Wedge::JOSTLED } else { Wedge::HOPELESS };
        let gives_up = self.with_senses(|senses, _| senses.wedge.take_if(|it| it.bounces >= most).is_some());
        if !gives_up {
            let velocity = self.own_velocity();
            self.push(-line.map_or(velocity, |line| line * line.dot(velocity)));
        }
        let enters = self.with_senses(|senses, around| {
            let enters = gives_up || senses.is_closing(around, other, impact.normal);
            if enters {
                senses.pass(around, other, false);
            }
            senses.sensors.iter_mut().for_each(|sensor| sensor.entering = None);
            senses.last_bounce = Some((other, around.now));
            senses.passing.landing = (!enters).then_some((other, impact.normal));
            senses.passing.rebound = None;
            enters
        });
        if enters {
            self.fire_contact(command, other, impact);
        }
    }

    /// Whether the other has given up bouncing off this one, which then lets it in.
    pub(super) fn is_entered_by(&mut self, other: Other) -> bool {
        let (Some(partner), Some(OnStage { scene, index })) = (self.partner(other), self.on_stage()) else {
            return false;
        };
        let senses = scene.world.as_ref().and_then(|world| world.senses(partner));
        let (around, own) = (Around::on_stage(scene, partner), scene.as_other(index));
        senses.is_some_and(|it| {
            it.last_bounce == Some((own, around.now)) && it.wedge.is_none() && it.has_entered(&around, own)
        })
    }

    /// The other, if it may bounce off this one too.
    pub(super) fn partner(&mut self, other: Other) -> Option<ObjectIndex> {
        let OnStage { scene, index } = self.on_stage()?;
        let partner = scene.index(other.id()?).filter(|&partner| scene.view(partner).flight().is_some())?;
        let senses = scene.world.as_ref()?.senses(partner)?;
        senses.bouncer(&Around::on_stage(scene, partner), scene.as_other(index)).map(|_| partner)
    }

    /// If the other may bounce too, has it asked. Both then rebound in turns of their own.
    fn ask_partner(&mut self, bounce: Bounce) -> Option<()> {
        let (partner, OnStage { scene, index }) = (self.partner(bounce.other)?, self.on_stage()?);
        let (own, world) = (scene.as_other(index), scene.world.as_mut()?);
        let impact = Impact { normal: DVec2::ZERO - bounce.impact.normal, ..bounce.impact };
        world.senses_mut(partner)?.passing.bounce = Some(Bounce { other: own, impact, ..bounce });
        world.tasks.push_back((partner, Task::Answer));
        Some(())
    }

    /// Tries its own commands on an object that bounces off it. If one bounces, they share the change.
    pub(super) fn answer(&mut self) {
        let Some(offer) = self.senses().and_then(|senses| senses.passing.bounce.take()) else { return };
        let Bounce { other, impact, .. } = offer;
        let count = self.senses().map_or(0, |senses| senses.sensors.len());
        let taker = (0..count).find_map(|number| {
            let sensor = self.with_senses(|senses, around| {
                Some(senses.sensors[number]).filter(|it| !it.is_part && around.is_sought(it, other))
            });
            sensor.filter(|sensor| self.takes(sensor.command, other, impact))
        });
        let Some(OnStage { scene, index }) = self.on_stage() else { return };
        let Some(asker) = other.id().and_then(|id| scene.index(id)) else { return };
        let is_older = scene.node(index).place() < scene.node(asker).place();
        let now = scene.now();
        let Some(world) = &mut scene.world else { return };
        let Some((command, spring)) = taker.and_then(|it| Some((it.command, it.bounce?.min(offer.spring))))
        else {
            return world.tasks.push_back((asker, Task::Rebound));
        };
        // As equal masses, each takes half. What one is kept from taking falls to the other.
        let pushes = [(index, impact.normal), (asker, -impact.normal)];
        let ways = pushes.map(|(it, push)| world.senses(it).map_or(push, |senses| senses.give(push, now)));
        let give = |ways: [DVec2; 2]| ways[0].length_squared() + ways[1].length_squared();
        let ways = if give(ways) > LEAST_GIVE { ways } else { pushes.map(|(_, push)| push) };
        let [change, askers] = ways.map(|way| way * (impact.speed * (1.0 + f64::from(spring)) / give(ways)));
        if let Some(senses) = world.senses_mut(asker) {
            senses.passing.bounce.iter_mut().for_each(|bounce| bounce.change = askers);
            // A third object may yet turn one of them back into the other.
            senses.last_bounce = None;
        }
        if let Some(senses) = world.senses_mut(index) {
            (senses.passing.bounce, senses.last_bounce) = (Some(Bounce { command, change, ..offer }), None);
        }
        world
            .tasks
            .extend(if is_older { [index, asker] } else { [asker, index] }.map(|it| (it, Task::Rebound)));
    }

    pub(super) fn rebound(&mut self) {
        let velocity = self.own_velocity();
        let Some(senses) = self.senses() else { return };
        let Some(Bounce { command, other, impact, change, .. }) = senses.passing.bounce.take() else {
            return;
        };
        senses.passing.landing = Some((other, impact.normal));
        senses.passing.rebound = Some(velocity + change);
        self.push(change);
        self.fire_contact(command, other, impact);
    }
}
