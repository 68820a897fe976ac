//! An object's life: adding, naming, pausing and removing it, in each part that knows of it.

use super::{Action, ObjectIndex, Scene};
use crate::operand::Name;
use crate::{FaultCause, ObjectId};

impl Scene {
    /// Adds a prop, which a pool may then take in.
    pub fn add(&mut self) -> ObjectIndex {
        let count = self.tree.index_count();
        // Growing these aligned arrays copies them, so while a stage is being filled they double.
        if self.tree.is_full() && self.schedule.is_mostly_new(count) {
            self.set_room(count * 2);
        }
        let index = self.tree.add();
        if index.get() == count {
            self.schedule.add_index();
        }
        index
    }

    /// Adds a prop for a machine, unless spawning has run away. `Err` holds a fault not yet reported.
    pub fn add_by(&mut self, spawner: ObjectIndex) -> Result<ObjectIndex, Option<FaultCause>> {
        let depth = self.cascade.allow_spawn(&self.tree, spawner)?;
        let index = self.add();
        self.cascade.note_spawned(&mut self.tree, index, depth);
        Ok(index)
    }

    fn set_room(&mut self, objects: usize) {
        self.tree.set_room(objects);
        self.schedule.set_room(objects);
    }

    /// Arranges a new machine's first entry.
    pub fn await_entry(&mut self, index: ObjectIndex) {
        if self.queue.is_ticking() {
            self.enqueue(self.id(index), None, Action::Enter);
        } else {
            self.schedule.add_new(index);
        }
    }

    /// Whether most of many objects are new since the last tick.
    #[inline]
    pub fn is_being_filled(&self) -> bool {
        self.schedule.is_mostly_new(self.tree.index_count())
    }

    /// Follows the first entries of the new objects. If they filled the stage, it gives back the spare room.
    #[inline]
    pub fn forget_new(&mut self, was_being_filled: bool) {
        self.schedule.forget_new(was_being_filled);
        let objects = self.tree.index_count();
        if was_being_filled && self.tree.room() > objects + objects / 4 {
            self.set_room(objects + objects / 32);
        }
    }

    /// Gives the newest object its parent, and leaves its body as it is.
    pub fn set_parent(&mut self, index: ObjectIndex, parent: ObjectId) -> Result<(), FaultCause> {
        let parent = self.tree.check_parent(index, parent)?;
        self.leave_groups(index);
        self.tree.set_parent(index, parent);
        self.join_groups(index);
        self.tree.start_clock(index);
        if self.is_paused(parent) {
            self.pause(index);
        }
        self.update_clocks(index);
        Ok(())
    }

    pub fn set_name(&mut self, index: ObjectIndex, name: &str) {
        self.leave_groups(index);
        let name = self.names.intern(name);
        self.names.release(self.tree.node_mut(index).replace_name(name));
        self.join_groups(index);
        self.stir(index);
    }

    fn join_groups(&mut self, index: ObjectIndex) {
        if !self.node(index).name().is_none() {
            let is_first = self.groups.join(&mut self.tree, index);
            self.note_member(index, true, is_first);
            if is_first {
                self.note_rescoped(index);
            }
            self.space.note_moved(index);
        }
    }

    fn leave_groups(&mut self, index: ObjectIndex) {
        if !self.node(index).name().is_none() {
            let was_last = self.groups.leave(&mut self.tree, index);
            self.note_member(index, false, was_last);
            if was_last {
                self.note_rescoped(index);
            }
        }
    }

    pub fn set_picture(&mut self, index: ObjectIndex, res: Name<'_>) {
        let res = self.retain_name(index, res);
        self.names.want_picture(res);
        self.names.release(self.tree.node_mut(index).replace_picture(res));
        self.tree.note_changed(index);
        self.space.note_moved(index);
    }

    pub fn pause(&mut self, index: ObjectIndex) {
        if !self.is_paused(index) {
            self.tree.stop_clock(index, self.now);
            self.stir(index);
            self.schedule.cancel(&mut self.tree, index);
        }
    }

    /// Starts a paused object's clock again. The caller runs it, or removes it.
    pub fn unpause(&mut self, index: ObjectIndex) {
        self.tree.start_clock(index);
        if self.tree.release_clock(index, self.now) {
            return self.space.note_moved(index);
        }
        let pause = self.now - self.tree.details(index).paused_at;
        self.body_mut(index).delay(pause);
        let node = self.tree.node(index);
        if let Some(pool) = self.pools.get_mut(node.pool().get()) {
            let graph = pool.graph;
            pool.registers_mut(node.slot()).delay(graph, node.entered_state(), pause);
        }
    }

    /// Removes an object that has left its states and has no children.
    pub fn remove(&mut self, index: ObjectIndex) {
        self.unwatch(index);
        self.drop_senses(index);
        self.leave_groups(index);
        self.schedule.cancel(&mut self.tree, index);
        self.contacts.forget(&mut self.tree, index, 0..u16::MAX);
        for delivery in self.queue.remove_held(index) {
            self.discard(delivery);
        }
        let node = self.tree.remove(index);
        for name in [node.name(), node.picture(), node.prop_state()] {
            self.names.release(name);
        }
        if let Some(pool) = self.pools.get_mut(node.pool().get()) {
            pool.dismiss(node.slot(), &mut self.tree, &mut self.schedule);
        }
    }
}
