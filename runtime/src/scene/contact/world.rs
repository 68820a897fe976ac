//! The contacts of a stage. It has none of this until one of its objects enters a state with `hit` or `part`.

use super::forecast::{Foreseen, Reason};
use super::layers::{Label, Layers, Record};
use super::mover::Parabola;
use super::{Around, Other, Senses, Sensor, Task};
use crate::graph::CommandId;
use crate::scene::groups::Key;
use crate::scene::{Group, NameId, ObjectIndex, Scene};
use crate::slab::{NIL, Slab};
use crate::sort::sort_by;
use crate::time::{NEVER, Time};
use alloc::collections::{BinaryHeap, VecDeque};
use alloc::{boxed::Box, vec::Vec};
use core::{cmp::Reverse, ops::Range};

#[derive(Debug)]
pub struct World {
    /// `World::forecast`. Through this, a game without contacts links none of the search.
    forecaster: fn(&mut Self, &mut Scene, Time) -> Time,
    /// By `ObjectIndex`, as far as any has needed one.
    pub(super) records: Vec<Record>,
    pub(super) senses: Slab<Senses>,
    pub(super) sensors: usize,
    pub(super) layers: Layers,
    /// Each filed object that moves, and some that have stopped.
    pub(super) movers: Vec<(ObjectIndex, Option<Parabola>)>,
    /// All contacts are foreseen up to here, which is the end of a slice.
    pub(super) window_end: Time,
    /// How many slices the next window may have.
    pub(super) next_window: u64,
    pub(super) foreseen: BinaryHeap<Reverse<Foreseen>>,
    /// Objects to file and solve, though nothing about them has changed.
    pub(super) unfiled: Vec<ObjectIndex>,
    /// Objects that have reviewed their rests. That stirs them, but needs no further review.
    pub(super) reviewed: Vec<(ObjectIndex, Reason)>,
    /// The pair whose contact has just been handled.
    pub(super) handled: Option<(ObjectIndex, Other)>,
    /// The tasks that are handed out before anything else happens; the first is under way.
    pub tasks: VecDeque<(ObjectIndex, Task)>,
    pub(super) spare: Spare,
}

clone_reusing_memory!(World {
    forecaster,
    records,
    senses,
    sensors,
    layers,
    movers,
    window_end,
    next_window,
    foreseen,
    unfiled,
    reviewed,
    handled,
    tasks,
    spare
});

/// Lists that are kept only for their memory.
#[derive(Debug, Default)]
pub(super) struct Spare {
    pub stirred: Vec<(ObjectIndex, Record, Reason)>,
    pub found: Vec<ObjectIndex>,
    pub others: Vec<Other>,
    pub carried: Vec<Foreseen>,
}

impl Clone for Spare {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl World {
    fn new() -> Self {
        Self {
            forecaster: Self::forecast,
            records: Vec::new(),
            senses: Slab::default(),
            sensors: 0,
            layers: Layers::default(),
            movers: Vec::new(),
            window_end: 0,
            next_window: 1,
            foreseen: BinaryHeap::new(),
            unfiled: Vec::new(),
            reviewed: Vec::new(),
            handled: None,
            tasks: VecDeque::new(),
            spare: Spare::default(),
        }
    }

    /// Nothing moves, and nothing is left to do.
    #[inline]
    fn is_idle(&self) -> bool {
        let is_settled = self.unfiled.is_empty() && self.reviewed.is_empty() && self.handled.is_none();
        self.movers.is_empty() && self.foreseen.is_empty() && is_settled
    }

    pub(super) fn record_mut(&mut self, index: ObjectIndex) -> &mut Record {
        if self.records.len() <= index.get() {
            self.records.resize(index.get() + 1, Record::NEW);
        }
        &mut self.records[index.get()]
    }

    #[inline]
    fn slot(&self, index: ObjectIndex) -> Option<u32> {
        self.records.get(index.get()).map(|record| record.senses).filter(|&slot| slot != NIL)
    }

    #[inline]
    pub fn senses(&self, index: ObjectIndex) -> Option<&Senses> {
        self.slot(index).map(|slot| &self.senses[slot])
    }

    #[inline]
    pub fn senses_mut(&mut self, index: ObjectIndex) -> Option<&mut Senses> {
        self.slot(index).map(|slot| &mut self.senses[slot])
    }

    /// Whether any current command is a `hit` or a `part`.
    #[cfg(feature = "serde")]
    pub fn has_sensors(&self) -> bool {
        self.sensors > 0
    }

    /// Fills `others` with all that an object's sensors may meet in this window, in order.
    pub(super) fn list_near(&mut self, scene: &Scene, index: ObjectIndex, others: &mut Vec<Other>) {
        let (record, found) = (&self.records[index.get()], &mut self.spare.found);
        let (senses, mut last) = (&self.senses[record.senses], NameId::NONE);
        for name in senses.sensors.iter().filter_map(Sensor::name).filter(|_| record.is_seeker) {
            if core::mem::replace(&mut last, name) != name {
                for moving in [false, true] {
                    self.layers.search(
                        Label { name, seekers: false, moving },
                        &self.records,
                        &record.area(true),
                        found,
                    );
                }
            }
        }
        others.clear();
        others.extend(found.drain(..).map(|other| scene.as_other(other)).chain(senses.known()));
        sort_by(others, |a, b| a.cmp(&b));
        others.dedup();
    }
}

impl Scene {
    pub fn as_other(&self, index: ObjectIndex) -> Other {
        Other::Object(self.node(index).place(), self.id(index))
    }

    /// An object's senses, which it is given if it has none. Its pairs are solved before time passes.
    pub fn open_senses(&mut self, index: ObjectIndex, door: CommandId) -> &mut Senses {
        self.space.track_changes();
        self.names.track_sizes();
        let world = self.world.get_or_insert_with(|| Box::new(World::new()));
        let slot = world.slot(index).unwrap_or_else(|| {
            let recycled = world.senses.recycle().inspect(|&slot| world.senses[slot].reset(door));
            world.unfiled.push(index);
            recycled.unwrap_or_else(|| world.senses.insert(Senses::new(door)))
        });
        world.record_mut(index).senses = slot;
        &mut world.senses[slot]
    }

    /// See [`Senses::add`]. It takes over the reference to the sensor's name.
    pub fn add_sensor(&mut self, index: ObjectIndex, sensor: Sensor, state: &Range<u16>) {
        self.open_senses(index, sensor.command).add(sensor, state);
        let Some(world) = &mut self.world else { return };
        world.sensors += 1;
        if let Some(name) = sensor.name().filter(|&name| world.layers.watch(name)) {
            world.unfiled.extend(self.groups.members(Group::everywhere(name)));
        }
    }

    /// See [`Senses::forget`].
    pub fn forget_sensors(&mut self, index: ObjectIndex, commands: &Range<u16>) {
        let Some((slot, world)) = self.world.as_mut().and_then(|it| Some((it.slot(index)?, &mut **it)))
        else {
            return;
        };
        for sensor in world.senses[slot].forget(commands) {
            world.sensors -= 1;
            if let Some(name) = sensor.name() {
                world.layers.get(name).into_iter().for_each(|layer| layer.sensors -= 1);
                self.names.release(name);
            }
        }
        self.stir(index);
    }

    /// Follows a change that contacts depend on, other than one to a body.
    #[inline]
    pub fn stir(&mut self, index: ObjectIndex) {
        self.space.note_changed(index);
    }

    /// Must come before an object's removal.
    #[inline]
    pub(in crate::scene) fn drop_senses(&mut self, index: ObjectIndex) {
        if self.world.is_none() {
            return;
        }
        self.forget_sensors(index, &(0..u16::MAX));
        self.stir(index);
        if let Some(world) = &mut self.world
            && let Some(slot) = world.slot(index)
        {
            world.senses.free(slot);
            world.records[index.get()].senses = NIL;
        }
    }

    /// Follows an object's being the first or last of its name in some scopes. Within them, that name now means it
    /// instead of the others on the stage, or the other way round.
    #[inline]
    pub(in crate::scene) fn note_rescoped(&mut self, index: ObjectIndex) {
        let node = *self.node(index);
        if self.world.as_mut().and_then(|it| it.layers.get(node.name())).is_none_or(|it| it.sensors == 0) {
            return;
        }
        let has_others = |key: Key| self.groups.listed(key).any(|member| member != index);
        let emptied =
            self.tree.lineage(node.parent()).filter(|&scope| !has_others(Key::new(node.name(), scope)));
        if let Some(widest) = emptied.last().filter(|_| has_others(Group::everywhere(node.name()).key)) {
            self.stir(widest);
        }
    }

    /// Whether a change to an object's motion may change a contact.
    #[inline]
    pub fn is_sensed(&self, index: ObjectIndex) -> bool {
        self.world.as_ref().is_some_and(|world| {
            world.records.get(index.get()).is_some_and(Record::is_filed) || self.node(index).has_children()
        })
    }

    /// Brings the forecast up to date, and returns when it next needs the clock to stop. `end` is only a hint.
    pub fn forecast(&mut self, end: Time) -> Time {
        let is_idle = |world: &mut Box<World>| {
            world.is_idle() && !self.space.has_changed() && !self.names.has_resized()
        };
        let Some(mut world) = self.world.take_if(|world| !is_idle(world)) else { return NEVER };
        let stop = (world.forecaster)(&mut world, self, end);
        self.world = Some(world);
        stop
    }

    /// Hands out the task that the forecast has for this moment.
    pub fn take_contact(&mut self) -> Option<ObjectIndex> {
        let world = self.world.as_mut()?;
        let Reverse(Foreseen { index, task, .. }) = world.foreseen.pop()?;
        world.handled = if let Task::Meet(other) = task { Some((index, other)) } else { None };
        world.next_window = 1;
        world.tasks.clear();
        world.tasks.push_back((index, task));
        Some(index)
    }

    /// Ends the task under way, and returns whose is next.
    pub fn next_task(&mut self) -> Option<ObjectIndex> {
        let tasks = &mut self.world.as_mut()?.tasks;
        tasks.pop_front();
        tasks.front().map(|&(index, _)| index)
    }

    /// Follows an object's review of its rests.
    pub fn note_reviewed(&mut self, index: ObjectIndex, has_changed: bool) {
        let reason = if has_changed { Reason::Supported } else { Reason::Handled };
        self.space.unnote_changed(index);
        self.world.iter_mut().for_each(|world| world.reviewed.push((index, reason)));
    }

    /// Lends an object's senses together with what is around it and, on request, with what is near.
    pub fn with_senses(
        &mut self,
        index: ObjectIndex,
        wants_near: bool,
        work: &mut dyn FnMut(&mut Senses, &Around<'_>, &[Other]),
    ) {
        let Some(mut world) = self.world.take() else { return };
        if let Some(slot) = world.slot(index) {
            let mut near = core::mem::take(&mut world.spare.others);
            near.clear();
            if wants_near {
                world.list_near(self, index, &mut near);
            }
            work(&mut world.senses[slot], &Around::on_stage(self, index), &near);
            world.spare.others = near;
        }
        self.world = Some(world);
    }
}
