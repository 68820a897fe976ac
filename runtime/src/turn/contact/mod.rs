//! `hit` and `part`: what they look for from their state's entry, and what they do when they find it.

mod bounce;
mod cx;
mod rest;

use super::object::Home;
use super::sample::{limits, radius};
use super::{Hook, OnStage, Outlook, Turn};
use crate::fault::FaultCause;
use crate::graph::CommandId;
use crate::limits::MOST_WORK;
use crate::operand::{Lookup, Operands};
use crate::scene::contact::{Around, Bounce, Event, Impact, Other, Senses, Sensor, Sought, Task};
use crate::used;
use crate::words::{Key, Kind};
use alloc::boxed::Box;

impl Turn<'_> {
    /// Leads to [`Self::sense`], on entry.
    pub fn arm(&mut self, command: CommandId) {
        self.ask_of(command, Hook::Job);
    }

    /// Follows an edit of a command's state. With `keeps`, a command that is looking already goes on as it is.
    #[cfg(feature = "serde")]
    pub(super) fn arm_again(&mut self, command: CommandId, keeps: bool) {
        if keeps && self.senses().is_some_and(|it| it.sensors.iter().any(|sensor| sensor.command == command))
        {
            return;
        }
        let commands = command.0..command.0 + 1;
        match self.object.home() {
            Home::Actor(own) => own.core.senses.iter_mut().for_each(|it| it.forget(&commands).for_each(drop)),
            Home::Stage(OnStage { scene, index }) => scene.forget_sensors(index, &commands),
        }
        self.arm(command);
    }

    /// Computes the values of a `hit` or a `part`, which looks for contacts from now on.
    pub fn sense(&mut self, command: CommandId, operands: &Operands<'_>) {
        let bounce = match operands.number(Key::Bounce) {
            Some(bounce) if !(0.0..=2.0).contains(&bounce) => Err(FaultCause::bad("bounce", bounce)),
            bounce => Ok(bounce.map(|bounce| bounce as f32)),
        };
        let values =
            (|| Ok(([radius(operands, Key::Rm)?, radius(operands, Key::Ro)?], limits(operands)?, bounce?)))();
        let Some((form, [(x1, x2), (y1, y2)], bounce)) = self.or_fault(command, values) else { return };
        let (info, obj) = (self.info(command), self.obj(operands));
        let (beside, is_part) = (&self.graph.state(info.state).commands, info.kind == Kind::Part);
        let sensor = |sought| Sensor { command, is_part, sought, form, bounce, entering: None };
        let bounds = (0..).zip([x1, x2, y1, y2]).filter(|(_, limit)| limit.is_finite());
        let bounds =
            bounds.map(|(side, limit)| sensor(Sought::Bound(Other::Bound(side, (limit + 0.0).to_bits()))));
        used::CONTACTS.note();
        match self.object.home() {
            Home::Actor(own) => {
                let senses = own.core.senses.get_or_insert_with(|| Box::new(Senses::new(command)));
                bounds.for_each(|bound| senses.add(bound, beside));
                senses.stir();
            }
            Home::Stage(OnStage { scene, index }) => {
                let group = obj
                    .map(|obj| Sought::Group { name: scene.retain_name(index, obj.name), inner: obj.inner });
                group
                    .map(sensor)
                    .into_iter()
                    .chain(bounds)
                    .for_each(|sensor| scene.add_sensor(index, sensor, beside));
                scene.stir(index);
            }
        }
    }

    /// Does the task that the stage has for the object or, on an actor, all that are due.
    pub fn meet(&mut self, _: CommandId, _: &Operands<'_>) -> bool {
        if let Some(OnStage { scene, .. }) = self.on_stage() {
            let task = scene.world.as_ref().and_then(|world| world.tasks.front().copied());
            task.into_iter().for_each(|(_, task)| self.do_task(task));
            return false;
        }
        while let Some(task) = self.with_senses(Senses::next_alone) {
            self.do_task(task);
            self.settle();
        }
        false
    }

    /// Leads to [`Self::meet`] through the machine's code, so that only a machine with contacts links that.
    pub(crate) fn meet_through_code(&mut self) {
        if let Some(door) = self.senses().map(|senses| senses.door) {
            self.ask_of(door, Hook::Probe);
        }
    }

    /// Follows an actor's settling.
    pub(crate) fn meet_alone(&mut self) -> Outlook {
        self.meet_through_code();
        let outlook = self.settle();
        Outlook { due: self.senses().map_or(outlook.due, |senses| senses.due().min(outlook.due)), ..outlook }
    }

    fn senses(&mut self) -> Option<&mut Senses> {
        match self.object.home() {
            Home::Actor(own) => own.core.senses.as_deref_mut(),
            Home::Stage(OnStage { scene, index }) => scene.world.as_mut()?.senses_mut(index),
        }
    }

    fn sensor(&mut self, number: usize) -> Option<Sensor> {
        self.senses()?.sensors.get(number).copied()
    }

    fn with_senses<T: Default>(&mut self, mut work: impl FnMut(&mut Senses, &Around<'_>) -> T) -> T {
        let mut outcome = T::default();
        self.lend_senses(false, &mut |senses, around, _| outcome = work(senses, around));
        outcome
    }

    fn lend_senses(&mut self, wants_near: bool, work: &mut dyn FnMut(&mut Senses, &Around<'_>, &[Other])) {
        match self.object.home() {
            Home::Stage(OnStage { scene, index }) => scene.with_senses(index, wants_near, work),
            Home::Actor(own) => {
                let Some(mut senses) = own.core.senses.take() else { return };
                work(&mut senses, &Around::alone(&own.core.view()), &[]);
                own.core.senses = Some(senses);
            }
        }
    }

    fn do_task(&mut self, task: Task) {
        match task {
            Task::Review => self.review_rests(),
            Task::Meet(other) => self.meet_other(other),
            Task::Answer => self.answer(),
            Task::Rebound => self.rebound(),
        }
        self.feel(None, Impact::default());
    }

    /// Sets what `cx` tells of the contact.
    fn feel(&mut self, other: Option<Other>, impact: Impact) {
        self.moment.hit = other.and_then(Other::id);
        self.senses().into_iter().for_each(|senses| senses.passing.felt = impact);
    }

    /// Whether a command takes a contact. A runaway takes none.
    fn takes(&mut self, command: CommandId, other: Other, impact: Impact) -> bool {
        self.feel(Some(other), impact);
        self.work <= MOST_WORK && self.holds(command)
    }

    /// It is not counted as work, since a blast may hit any number of objects.
    fn fire_contact(&mut self, command: CommandId, other: Other, impact: Impact) {
        if self.graph.is_within(self.state, self.info(command).state) {
            self.feel(Some(other), impact);
            let flow = self.fire_uncounted(command);
            self.follow(flow);
        }
    }

    /// Makes every change that is due with one other, and fires the first `part` and the first `hit` that take it.
    fn meet_other(&mut self, other: Other) {
        let (mut parting, mut hitting, mut bouncing, mut grazes) = (None, None, None, false);
        let (mut has_parted, mut has_met, mut is_decided) = (false, false, false);
        for number in 0.. {
            let Some(Sensor { command, is_part, bounce, .. }) = self.sensor(number) else { break };
            let event = self.with_senses(|senses, around| senses.advance(around, number, other));
            has_met |= matches!(event, Some(Event::Began(_) | Event::Closing { .. }));
            has_parted |= matches!(event, Some(Event::Ended));
            match event {
                Some(Event::Ended) if is_part && parting.is_none() => {
                    parting = self.takes(command, other, Impact::default()).then_some(command);
                }
                Some(Event::Began(impact)) if !is_decided && self.takes(command, other, impact) => {
                    (hitting, is_decided) = (Some((command, impact)), true);
                }
                Some(Event::Closing { is_sure, .. }) if self.has_just_bounced(other) => grazes = !is_sure,
                Some(Event::Closing { impact, is_at_edge, .. })
                    if !is_decided && !self.is_entered_by(other) =>
                {
                    let impact =
                        if is_at_edge { self.across_seam(number, other).unwrap_or(impact) } else { impact };
                    if self.takes(command, other, impact) {
                        bouncing =
                            bounce.filter(|_| !self.is_forestalled(number, other, impact)).map(|spring| {
                                let change = impact.normal * (impact.speed * (1.0 + f64::from(spring)));
                                Bounce { command, other, impact, spring, change }
                            });
                        is_decided = true;
                    }
                }
                _ => {}
            }
        }
        self.count_circle(other, has_parted, has_met);
        match bouncing {
            Some(bounce) => self.bounce(bounce),
            None => self.with_senses(|senses, around| senses.pass(around, other, grazes)),
        }
        parting.into_iter().for_each(|command| self.fire_contact(command, other, Impact::default()));
        hitting.into_iter().for_each(|(command, impact)| self.fire_contact(command, other, impact));
    }

    /// Counts as work what could go on for ever in one instant: meeting after parting, or the same other again.
    fn count_circle(&mut self, other: Other, has_parted: bool, has_met: bool) {
        let (now, is_runaway) = (self.with_senses(|_, around| around.now), self.work > MOST_WORK);
        let Some(passing) = self.senses().map(|senses| &mut senses.passing) else { return };
        let is_again = passing.last_met.replace((other, now)) == Some((other, now));
        let is_back = has_met && passing.parted.take() == Some(now);
        passing.parted = has_parted.then_some(now).or(passing.parted);
        passing.spent = (is_again && is_runaway).then_some((other, now)).or(passing.spent);
        if is_again || is_back {
            self.count_work();
        }
    }
}
