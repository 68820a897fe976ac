//! Keeps a stage's next contacts foreseen, one window of time after another.

use super::layers::{Label, Record};
use super::mover::{Mover, Parabola};
use super::search::SLICE;
use super::{Around, Other, Sensor, Task, World};
use crate::scene::{NameId, ObjectIndex, Scene};
use crate::slab::{NIL, prefetch};
use crate::sort::sort_by;
use crate::time::{NEVER, Time};
use core::{cmp::Reverse, mem::take, slice::from_ref};

/// A layer that nothing has sought for this many windows is no longer kept up.
const MOST_IDLE: u32 = 64;

/// How many movers are visited in the time that memory takes to answer.
const AHEAD: usize = 4;

/// They sort as they are taken: by time, then in the objects' spawn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Foreseen {
    at: Time,
    place: u64,
    pub task: Task,
    pub index: ObjectIndex,
    /// `NONE` for a bound, or for an object that is gone or out of reach. A further change to that would not have
    /// the pair solved again, so it must not make their parting stale.
    other: ObjectIndex,
    stamps: [u32; 2],
}

/// Why a pair is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// One of the two has changed, perhaps by a jump.
    Stirred,
    /// The object's rests have changed its flight, which stirs only the others.
    Supported,
    /// The object has only dealt with a contact.
    Handled,
    /// Nothing has changed. When this happens may depend on ticks and saves, so it must have no effect of its own.
    Unchanged,
}

impl World {
    /// See [`Scene::forecast`].
    pub(super) fn forecast(&mut self, scene: &mut Scene, end: Time) -> Time {
        let now = scene.now();
        while let Some(picture) = scene.names.take_resized() {
            let shows = |&index: &ObjectIndex| scene.tree.node(index).picture() == picture;
            scene.tree.indices().filter(shows).for_each(|index| scene.space.note_changed(index));
        }
        let mut stirred = take(&mut self.spare.stirred);
        while let Some(index) = scene.space.take_changed() {
            self.enlist(scene, index, Reason::Stirred, &mut stirred);
        }
        while let Some((index, reason)) = self.reviewed.pop() {
            self.enlist(scene, index, reason, &mut stirred);
        }
        while let Some(index) = self.unfiled.pop() {
            self.enlist(scene, index, Reason::Unchanged, &mut stirred);
        }
        let opens = now >= self.window_end;
        if opens {
            // A window longer than the tick would lower the mean cost of a frame, but raise the highest.
            let slices = self.next_window.min((end - now) / SLICE).max(1);
            (self.window_end, self.next_window) = ((now / SLICE + slices) * SLICE, 2 * slices);
        }
        for &(index, ..) in &stirred {
            self.file(scene, index);
        }
        if opens {
            self.open_window(scene);
        }
        for &(index, old, reason) in &stirred {
            self.solve_seeker(scene, index, reason);
            // Those that were touching it where it was must hear of it too.
            let reason = if reason == Reason::Supported { Reason::Stirred } else { reason };
            self.solve_target(scene, index, Some(&old), reason);
        }
        stirred.drain(..).for_each(|(index, ..)| self.records[index.get()].is_stirred = false);
        self.spare.stirred = stirred;
        if let Some((index, other)) = self.handled.take() {
            self.solve(scene, index, other, Reason::Handled);
        }
        while self.foreseen.peek().is_some_and(|first| !self.is_fresh(&first.0)) {
            self.foreseen.pop();
        }
        let first = self.foreseen.peek().map_or(NEVER, |first| first.0.at);
        if self.movers.is_empty() { first } else { first.min(self.window_end) }
    }

    /// Adds to `stirred` an object that takes part in contacts, and its descendants that do.
    fn enlist(
        &mut self,
        scene: &Scene,
        index: ObjectIndex,
        reason: Reason,
        stirred: &mut alloc::vec::Vec<(ObjectIndex, Record, Reason)>,
    ) {
        let record = self.records.get(index.get()).copied().unwrap_or(Record::NEW);
        if record.is_stirred {
            return;
        }
        if record.is_filed() || record.senses != NIL || self.layers.get(scene.node(index).name()).is_some() {
            let own = self.record_mut(index);
            own.is_stirred = true;
            own.stamp = own.stamp.wrapping_add((reason != Reason::Unchanged).into());
            stirred.push((index, record, reason));
        }
        if reason <= Reason::Supported {
            scene.tree.children(index).for_each(|child| self.enlist(scene, child, Reason::Stirred, stirred));
        }
    }

    fn stamps(&self, index: ObjectIndex, other: ObjectIndex) -> [u32; 2] {
        [index, other].map(|index| self.records.get(index.get()).map_or(0, |record| record.stamp))
    }

    fn is_fresh(&self, foreseen: &Foreseen) -> bool {
        foreseen.stamps == self.stamps(foreseen.index, foreseen.other)
    }

    /// Works out what part an object takes and where it goes, and puts it on its shelves.
    fn file(&mut self, scene: &Scene, index: ObjectIndex) {
        let old = self.records[index.get()];
        let senses = self.senses(index).filter(|it| !it.sensors.is_empty() && !scene.is_paused(index));
        // A rest is kept at a distance, and a graze goes on a little beyond the shapes.
        let gap = senses.iter().flat_map(|it| &it.rests).fold(0.0, |most, rest| rest.gap.max(most)) as f32;
        let sensors = senses.iter().flat_map(|senses| &senses.sensors);
        let margin = |sensor: &Sensor| {
            sensor.form[0] + sensor.form[1] + if sensor.bounce.is_some() { 0.25 } else { 0.0 }
        };
        let (margin, is_seeker) = (gap + sensors.map(margin).fold(0.0, f32::max), senses.is_some());
        let name = scene.node(index).name();
        let is_target = self.layers.get(name).is_some() && scene.tree.is_tangible(index);
        let record = &mut self.records[index.get()];
        (record.margin, record.is_seeker, record.name) =
            (margin, is_seeker, if is_target { name } else { NameId::NONE });
        // A vacant index already has the id of the object that will take it.
        record.object = scene.index(scene.id(index)).map(|index| scene.as_other(index));
        record.is_moving = false;
        if record.is_filed() {
            let parabola = self.sweep(scene, index);
            let record = &mut self.records[index.get()];
            if let Some(listed) = self.movers.get_mut(record.listing as usize) {
                listed.1 = parabola;
            } else if record.is_moving {
                record.listing = self.movers.len() as u32;
                self.movers.push((index, parabola));
            }
            let place = |it: &Record| (it.centre, it.reach, it.name, it.is_moving);
            let is_shelved = !record.is_moving && place(record) == place(&old);
            self.shelve(index, !is_shelved);
        }
    }

    /// Returns what can do this again for later windows.
    fn sweep(&mut self, scene: &Scene, index: ObjectIndex) -> Option<Parabola> {
        let mover = Mover::Staged(scene, index);
        let (course, slice_start) = (mover.course(), scene.now() - scene.now() % SLICE);
        if course.is_curved() {
            // What a curve's box misses must be the same in every run, so it is swept a slice at a time.
            (self.window_end, self.next_window) = (slice_start + SLICE, 1);
        }
        let from = if course.is_curved() { slice_start } else { scene.now() };
        let parabola = mover.parabola(&course, from);
        let area = parabola.map_or_else(
            || mover.sweep(&course, from, self.window_end),
            |it| it.sweep(from, self.window_end),
        );
        let record = &mut self.records[index.get()];
        (record.centre, record.reach, record.is_moving) = (area.centre, area.reach(), course.is_moving);
        parabola
    }

    fn shelve(&mut self, index: ObjectIndex, as_target: bool) {
        let Record { name, is_moving: moving, is_seeker, senses, .. } = self.records[index.get()];
        if as_target {
            self.layers.add(Label { name, seekers: false, moving }, &self.records, index);
        }
        if is_seeker {
            for name in self.senses[senses].sensors.iter().filter_map(Sensor::name) {
                self.layers.add(Label { name, seekers: true, moving }, &self.records, index);
            }
        }
    }

    /// Sweeps each mover through the new window, and solves the pairs of those that have not been stirred.
    fn open_window(&mut self, scene: &Scene) {
        let mut carried = take(&mut self.spare.carried);
        carried.extend(self.foreseen.drain().map(|it| it.0).filter(|it| it.at <= scene.now()));
        carried.retain(|foreseen| self.is_fresh(foreseen));
        self.foreseen.extend(carried.iter().copied().map(Reverse));
        sort_by(&mut carried, |a, b| (a.index, a.other).cmp(&(b.index, b.other)));
        self.spare.carried = carried;
        for place in 0..self.layers.all.len() {
            let layer = &mut self.layers.all[place];
            layer.idle += u32::from(layer.sensors == 0 && !layer.name.is_none() && !self.movers.is_empty());
            if layer.idle > MOST_IDLE && !layer.name.is_none() {
                self.layers.close(place, &mut self.records);
            }
            [1, 3].into_iter().for_each(|moving| self.layers.all[place].shelves[moving].clear());
        }
        let (mut movers, mut count) = (take(&mut self.movers), 0);
        movers.retain(|(index, _)| {
            let record = &mut self.records[index.get()];
            let stays = record.is_moving && record.is_filed();
            (record.listing, count) = if stays { (count, count + 1) } else { (NIL, count) };
            stays
        });
        for (number, (index, parabola)) in movers.iter().enumerate() {
            self.prefetch_movers(&movers[number..]);
            let record = &mut self.records[index.get()];
            match parabola {
                _ if record.is_stirred => {}
                Some(parabola) => {
                    let area = parabola.sweep(scene.now(), self.window_end);
                    (record.centre, record.reach) = (area.centre, area.reach());
                }
                None => _ = self.sweep(scene, *index),
            }
            self.shelve(*index, true);
        }
        let mut pairs = 0;
        for (number, &(index, _)) in movers.iter().enumerate() {
            self.prefetch_movers(&movers[number..]);
            movers.get(number + AHEAD).into_iter().for_each(|it| prefetch(scene.tree.poses(), it.0.get()));
            let Record { is_stirred, name, .. } = self.records[index.get()];
            if !is_stirred {
                pairs += self.solve_seeker(scene, index, Reason::Unchanged);
            }
            if !is_stirred && !name.is_none() {
                pairs += self.solve_target(scene, index, None, Reason::Unchanged);
            }
        }
        // A longer window would bring more pairs near, perhaps every pair.
        if pairs > 16 + 4 * movers.len() {
            self.next_window = 1;
        }
        self.movers = movers;
        self.spare.carried.clear();
    }

    /// Begins to bring into the cache what the coming movers need. Each part says where the next is.
    #[inline]
    fn prefetch_movers(&self, coming: &[(ObjectIndex, Option<Parabola>)]) {
        let mover = |steps: usize| coming.get(steps * AHEAD).map(|it| it.0);
        if let Some(record) = mover(3).and_then(|index| self.records.get(index.get())) {
            prefetch(from_ref(&record.centre), 0);
            prefetch(from_ref(&record.senses), 0);
        }
        if let Some(senses) = mover(2).and_then(|index| self.senses(index)) {
            prefetch(from_ref(&senses.sensors), 0);
            prefetch(from_ref(&senses.rests), 0);
        }
        mover(1).and_then(|index| self.senses(index)).into_iter().for_each(|it| prefetch(&it.sensors, 0));
    }

    /// Solves an object's pairs with what it seeks, and returns how many there were.
    fn solve_seeker(&mut self, scene: &Scene, index: ObjectIndex, reason: Reason) -> usize {
        let Some(senses) = self.senses(index).filter(|_| !scene.is_paused(index)) else { return 0 };
        if reason == Reason::Stirred && senses.needs_review() {
            self.foresee(scene, index, ObjectIndex::NONE, (scene.now(), Task::Review));
            return 0;
        }
        let mut others = take(&mut self.spare.others);
        self.list_near(scene, index, &mut others);
        others.iter().for_each(|&other| self.solve(scene, index, other, reason));
        self.spare.others = others;
        self.spare.others.len()
    }

    /// The same with those that seek it. Without an `old` record, only with those that are still.
    fn solve_target(
        &mut self,
        scene: &Scene,
        index: ObjectIndex,
        old: Option<&Record>,
        reason: Reason,
    ) -> usize {
        let (mut found, record) = (take(&mut self.spare.found), self.records[index.get()]);
        for record in [Some(&record), old].into_iter().flatten().filter(|record| !record.name.is_none()) {
            for moving in [false, true].into_iter().filter(|&moving| !moving || old.is_some()) {
                let label = Label { name: record.name, seekers: true, moving };
                self.layers.search(label, &self.records, &record.area(false), &mut found);
            }
        }
        sort_by(&mut found, |a, b| a.cmp(&b));
        found.dedup();
        let count = found.len();
        for seeker in found.drain(..).filter(|&seeker| seeker != index) {
            let Some(senses) = self.senses(seeker) else { continue };
            // It may be gone, and its index may even have passed to another.
            let last = old.and_then(|old| old.object);
            let gone = last.filter(|&last| last != scene.as_other(index));
            if last.is_some_and(|last| senses.rest_on(last).is_some()) && reason == Reason::Stirred {
                self.foresee(scene, seeker, ObjectIndex::NONE, (scene.now(), Task::Review));
            }
            gone.into_iter()
                .chain([scene.as_other(index)])
                .for_each(|other| self.solve(scene, seeker, other, reason));
        }
        self.spare.found = found;
        count
    }

    fn solve(&mut self, scene: &Scene, index: ObjectIndex, other: Other, reason: Reason) {
        let Some(senses) = self.senses(index).filter(|_| !scene.is_paused(index)) else { return };
        let is_near = |other: &ObjectIndex| {
            let (own, other) = (&self.records[index.get()], self.records.get(other.get()));
            senses.touches.is_empty()
                || other.is_some_and(|it| !it.name.is_none() && own.meets(true, &it.area(false)))
        };
        let other_index = other.id().and_then(|id| scene.index(id)).filter(is_near).unwrap_or_default();
        // A pair with a task at a window's first moment is solved again after that.
        let carried = &self.spare.carried;
        let from = carried.partition_point(|it| (it.index, it.other) < (index, other_index));
        let mut alike = carried[from..].iter().take_while(|it| (it.index, it.other) == (index, other_index));
        if alike.any(|it| it.task == Task::Meet(other)) {
            return;
        }
        let (around, looks) = (Around::on_stage(scene, index), reason != Reason::Unchanged);
        if let Some(next) = senses.next_task(&around, other, looks, self.window_end) {
            self.foresee(scene, index, other_index, next);
        }
    }

    fn foresee(&mut self, scene: &Scene, index: ObjectIndex, other: ObjectIndex, (at, task): (Time, Task)) {
        let (place, stamps) = (scene.node(index).place(), self.stamps(index, other));
        self.foreseen.push(Reverse(Foreseen { at, place, task, index, other, stamps }));
    }
}
