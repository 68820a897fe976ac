//! When an object's contact with something next changes, and what that change is.

use super::gap::Look;
use super::pair::Pair;
use super::search::{Found, Range, SLICE, Search};
use super::senses::Touch;
use super::{Around, Impact, Other, Senses, Sensor, Task};
use crate::time::{NEVER, Time};
use glam::DVec2;

/// An overlap deeper than this, in pixels, is no graze.
pub const DEEP: f64 = 1.0 / 16.0;

/// How fast a rider may sway about its distance from a curved course, in pixels a second.
const SWAY: f64 = 4.0;

/// What has happened to one sensor.
#[derive(Clone, Copy)]
pub enum Event {
    Began(Impact),
    Ended,
    /// It is about to overlap, and would bounce. `is_sure` says that the speed is more than it can be wrong by, and
    /// `is_at_edge` that it meets a corner or a curve.
    Closing {
        impact: Impact,
        is_sure: bool,
        is_at_edge: bool,
    },
}

#[derive(Clone, Copy)]
enum Change {
    /// The range does not hold at this moment.
    Now,
    Found(Found),
}

impl Senses {
    /// How deep an overlap is as good as none. A rider strays a little from its distance.
    pub(super) fn slop(&self, look: &Look) -> f64 {
        4.0 * look.noise + if self.rests.is_empty() { 0.0 } else { DEEP / 4.0 }
    }

    fn range(&self, sensor: &Sensor, touch: Option<Touch>) -> Range {
        match touch.map(|touch| touch.graze) {
            Some(Some(depth)) => Range::Between(-depth, depth),
            Some(None) => Range::Overlapping,
            // Sliding over the floor's other tiles is no overlap to part from.
            None if sensor.is_part && !self.rests.is_empty() => Range::Between(-DEEP, f64::INFINITY),
            None => Range::Apart,
        }
    }

    /// While it rests on something, the rest stands in for these sensors.
    fn is_resting(&self, sensor: &Sensor, other: Other) -> bool {
        (sensor.is_part || sensor.bounce.is_some()) && self.rest_on(other).is_some()
    }

    /// A sensor's next change, with the moment for it.
    fn change(
        &self,
        sensor: &Sensor,
        other: Other,
        pair: &Pair<'_>,
        looks: bool,
        stop: Time,
    ) -> Option<(Time, Change)> {
        let (touch, now) = (self.touch(other, sensor.command), pair.now);
        let (range, from) = (self.range(sensor, touch), touch.map_or(0, |touch| touch.from));
        // With nothing moving, a search would never come to the moment that a touch begins.
        if from <= now && (looks || from == now) && !range.holds(&pair.look(now)) {
            return Some((now, Change::Now));
        }
        if from > now && !range.holds(&pair.look(from.min(pair.course.until).max(now))) {
            return Some((from, Change::Now));
        }
        let found = Search { pair, range, after: now.max(from), stop }.run()?;
        let is_entering = match range {
            Range::Between(low, _) => pair.look(found.after).gap().width < low,
            range => matches!(range, Range::Apart),
        };
        let is_early = found.is_crossing || (is_entering && sensor.bounce.is_some());
        Some((if is_early { found.before.max(now).max(from) } else { found.after }, Change::Found(found)))
    }

    /// The next thing to do about one other, up to `stop`. With `looks`, that may be due to a jump.
    pub(super) fn next_task(
        &self,
        around: &Around<'_>,
        other: Other,
        looks: bool,
        stop: Time,
    ) -> Option<(Time, Task)> {
        let sensors = self.sensors.iter().filter(|it| it.concerns(other) && !self.is_resting(it, other));
        let meetings = sensors.filter_map(|sensor| match around.pair(sensor, other) {
            Some(pair) => self.change(sensor, other, &pair, looks, stop).map(|(at, _)| at),
            None => self.touch(other, sensor.command).map(|_| around.now),
        });
        let meetings = meetings.filter(|&at| self.passing.spent != Some((other, at)));
        let review = self.rest_on(other).and_then(|rest| self.next_review(around, rest, stop));
        review
            .map(|at| (at, Task::Review))
            .into_iter()
            .chain(meetings.map(|at| (at, Task::Meet(other))))
            .min()
    }

    /// An actor's task that is due, if any. It looks further ahead the longer its course has lasted.
    pub fn next_alone(&mut self, around: &Around<'_>) -> Option<Task> {
        let now = around.now;
        if self.is_stirred && !self.passing.is_reviewed && self.needs_review() {
            return Some(Task::Review);
        }
        let looks = core::mem::take(&mut self.is_stirred);
        if looks || matches!(self.passing.next, (horizon, None) if horizon <= now) {
            let course = around.own.course();
            let ahead =
                if course.is_curved() { SLICE } else { (now - course.since.min(now)).max(16 * SLICE) };
            let stop = if course.is_moving { (now + ahead).next_multiple_of(SLICE) } else { NEVER };
            let next = self.known().filter_map(|other| self.next_task(around, other, looks, stop)).min();
            self.passing.next =
                next.filter(|&(at, _)| at <= stop).map_or((stop, None), |(at, task)| (at, Some(task)));
        }
        let task = self.passing.next.1.filter(|_| self.passing.next.0 <= now)?;
        (self.is_stirred, self.passing.is_reviewed) = (true, true);
        Some(task)
    }

    /// Makes the change that is due for one sensor. After `Closing`, the caller must bounce or pass through.
    pub fn advance(&mut self, around: &Around<'_>, number: usize, other: Other) -> Option<Event> {
        let (sensor, now) = (Some(self.sensors[number]).filter(|it| it.concerns(other))?, around.now);
        let (command, touch) = (sensor.command, self.touch(other, sensor.command));
        let Some(pair) = around.pair(&sensor, other).filter(|_| !self.is_resting(&sensor, other)) else {
            self.clear_touch(other, command);
            return touch.map(|_| Event::Ended);
        };
        let (_, change) = self.change(&sensor, other, &pair, true, now + 1).filter(|&(at, _)| at == now)?;
        let (first, low) = (pair.look(now), self.range(&sensor, touch).widths().0);
        let (from, last) = match change {
            Change::Now => (now, first),
            Change::Found(Found { after, is_crossing: true, .. }) => {
                (after, first.nearest(&pair.look(after)))
            }
            Change::Found(Found { after, .. }) => (after, pair.look(after)),
        };
        let gap = last.gap();
        if touch.is_some_and(|touch| touch.graze.is_none() || gap.width > 0.0) {
            self.clear_touch(other, command);
            return Some(Event::Ended);
        }
        let (slop, deep) = (self.slop(&last), DEEP + 16.0 * last.noise);
        let mut graze = (gap.width > -deep).then(|| slop - gap.width.min(0.0));
        if sensor.bounce.is_some() && from > now {
            let contact = first.arrival(&last, low);
            let normal = contact.gap().normal;
            let rides =
                pair.course.is_curved() && self.rests.iter().any(|rest| rest.normal.dot(normal) > 0.9999);
            if let Some(closing) = closing(&pair, &contact, slop - low, if rides { SWAY } else { 0.0 }) {
                self.sensors[number].entering = Some(from);
                return Some(closing);
            }
        } else if sensor.bounce.is_none() {
            graze = None;
        }
        self.set_touch(Touch { other, command, from, graze });
        let normal = || if from > now { first.arrival(&last, low).gap().normal } else { gap.normal };
        let impact = |normal: DVec2| Impact { normal, speed: (-pair.widening(normal).speed).max(0.0) + 0.0 };
        (sensor.bounce.is_none() && !sensor.is_part).then(|| Event::Began(impact(normal())))
    }

    /// Has the sensors that were closing on something enter it or, with `grazes`, go on a little way.
    pub fn pass(&mut self, around: &Around<'_>, other: Other, grazes: bool) {
        for number in 0..self.sensors.len() {
            let sensor = self.sensors[number];
            let Some(from) = self.sensors[number].entering.take() else { continue };
            let look = around.pair(&sensor, other).filter(|_| grazes).map(|pair| pair.look(from));
            let depth = look.map(|look| self.slop(&look) - look.gap().width.min(0.0));
            self.set_touch(Touch {
                other,
                command: sensor.command,
                from,
                graze: depth.filter(|&it| it < 2.0 * DEEP),
            });
        }
    }

    /// An edge that is flush with a neighbour's side is a seam. Meeting it is meeting that side.
    pub fn across_seam(
        &self,
        around: &Around<'_>,
        number: usize,
        other: Other,
        near: &[Other],
    ) -> Option<Impact> {
        let pair = around.pair(&self.sensors[number], other)?;
        let look = pair.look(around.now);
        let (slop, width) = (self.slop(&look), look.gap().width);
        let looks = near.iter().filter_map(|&neighbour| {
            Some(around.pair(self.bouncer(around, neighbour)?, neighbour)?.look(around.now))
        });
        let sides = looks.filter(|beside| !is_at_edge(beside, slop)).map(|beside| beside.gap());
        let mut flush = sides.filter(|side| {
            (side.width - look.room(side.normal)).abs() <= slop
                && (-DEEP..=width + DEEP).contains(&side.width)
        });
        flush.find_map(|side| {
            let speed = -pair.widening(side.normal).speed;
            (speed > 0.0).then_some(Impact { normal: side.normal, speed })
        })
    }

    /// The first sensor that bounces off something.
    pub fn bouncer(&self, around: &Around<'_>, other: Other) -> Option<&Sensor> {
        self.sensors.iter().find(|sensor| sensor.bounce.is_some() && around.is_sought(sensor, other))
    }

    /// Whether it has given up keeping out of something.
    pub fn has_entered(&self, around: &Around<'_>, other: Other) -> bool {
        let touch = self.bouncer(around, other).and_then(|sensor| self.touch(other, sensor.command));
        touch.is_some_and(|touch| touch.graze.is_none())
    }

    /// Whether it closes on something along a normal, beyond doubt.
    pub fn is_closing(&self, around: &Around<'_>, other: Other, normal: DVec2) -> bool {
        let widening =
            self.bouncer(around, other).and_then(|it| around.pair(it, other)).map(|it| it.widening(normal));
        widening.is_some_and(|widening| widening.speed < -widening.doubt)
    }
}

/// Whether the shapes meet at a curve or a corner, or so near one that two of the other's sides are met.
fn is_at_edge(look: &Look, slop: f64) -> bool {
    let gap = look.gap();
    let near = gap.width.min(0.0) - slop - DEEP;
    !look.is_flat(gap.normal) || look.sides().filter(|side| side.width >= near).count() > 1
}

/// `None` unless they close. Sliding along one of the other's sides, they do not, whatever rounding makes of its end.
fn closing(pair: &Pair<'_>, contact: &Look, slop: f64, least: f64) -> Option<Event> {
    let normal = contact.gap().normal;
    let widening = pair.widening(normal);
    let slides = contact.sides().filter(|side| side.width >= -slop && side.normal != normal).any(|side| {
        let widening = pair.widening(side.normal);
        widening.speed >= -widening.doubt - if pair.course.is_curved() { SWAY } else { 0.0 }
    });
    (widening.speed < -widening.rounding - least && !slides).then(|| Event::Closing {
        impact: Impact { normal, speed: -widening.speed },
        is_sure: widening.speed < -widening.doubt,
        is_at_edge: is_at_edge(contact, slop),
    })
}
