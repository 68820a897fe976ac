//! Keeps the counts of states up to date, and wakes the guards that wait on them.

use super::groups::{Key, WHOLE_STAGE};
use super::tree::Reader;
use super::{Group, NameId, ObjectIndex, Scene};
use crate::graph::StateId;
use crate::used;
use alloc::vec::Vec;

impl Scene {
    /// Whether any of a group is in a state. Both names are literals or pinned.
    pub fn is_any_in(&mut self, group: Group, state: NameId) -> bool {
        if self.watches.begin_counting(group.key.name, state) {
            let all = self.groups.members(Group::everywhere(group.key.name));
            let found: Vec<ObjectIndex> = all.filter(|&index| self.is_in_named(index, state)).collect();
            found.into_iter().for_each(|index| self.count(index, state, true));
        }
        group.head.is_some_and(|head| self.is_in_named(head, state))
            || self.watches.has_any(Key { state, ..group.key })
    }

    /// Wakes an object when the group may have become another, or `is_any_in` may have changed.
    /// With a `state` of `NONE`, that is only when the group begins or ends.
    pub fn watch(&mut self, index: ObjectIndex, group: Group, state: NameId) {
        self.watches.watch(&mut self.tree, index, Key { state, ..group.key });
    }

    #[inline]
    pub fn unwatch(&mut self, index: ObjectIndex) {
        if !self.node(index).watches.is_none() && used::GUARDS.is_noted() {
            self.watches.unwatch(&mut self.tree, index);
        }
    }

    /// Ends the watches that `watch` has not been asked for again since the last call.
    #[inline]
    pub fn keep_renewed_watches(&mut self, index: ObjectIndex) {
        if !self.node(index).watches.is_none() && used::GUARDS.is_noted() {
            self.watches.keep_renewed(&mut self.tree, index);
        }
    }

    /// Puts a machine in an innermost state.
    #[inline]
    pub fn set_state(&mut self, index: ObjectIndex, state: StateId) {
        if self.witness.is_taken() {
            self.show_entry(index, state);
        }
        self.schedule.needs.pose = true;
        let node = self.tree.node_mut(index);
        let old = node.enter(state);
        if node.name().is_none() || !used::GUARDS.is_noted() {
            return;
        }
        self.tree.changes.note(index, Reader::Polls.bit());
        if !self.watches.counts_nothing() {
            self.count_states(index, old, Some(state), false);
            self.count_states(index, Some(state), old, true);
        }
    }

    /// Takes over a reference to the name.
    pub fn set_prop_state(&mut self, index: ObjectIndex, state: NameId) {
        self.tree.note_changed(index);
        self.count(index, state, true);
        let old = self.tree.node_mut(index).replace_prop_state(state);
        self.count(index, old, false);
        self.names.release(old);
    }

    /// Follows a named object's joining or leaving its groups. `alone` says that it is all of some group.
    pub(super) fn note_member(&mut self, index: ObjectIndex, joins: bool, alone: bool) {
        self.tree.note_changed(index);
        let node = *self.node(index);
        match self.pool(index) {
            Some(_) => self.count_states(index, node.entered_state(), None, joins),
            None => self.count(index, node.prop_state(), joins),
        }
        if alone && used::GUARDS.is_noted() && self.watches.has_watchers() {
            self.wake_for_new_meaning(index, joins);
        }
    }

    /// Wakes those to whom an object's name may mean another group, now that it is the first or was the last of some.
    fn wake_for_new_meaning(&mut self, index: ObjectIndex, joins: bool) {
        let (mut key, mut widest, mut outside) = (Key::new(self.node(index).name(), index), index, 0);
        while key.scope != WHOLE_STAGE {
            key.scope = self.node(key.scope).parent();
            if self.groups.listed(key).all(|member| joins && member == index) {
                self.in_each_state(key, &mut |scene, key| scene.wake(key));
                widest = key.scope;
            } else {
                self.in_each_state(key, &mut |scene, key| outside += scene.watches.watchers_of(key));
            }
        }
        // Watchers inside a new group's scope have been looking further out. Go through the scope or through all
        // who look there, whichever is fewer.
        if joins && outside > 0 && widest != WHOLE_STAGE && !self.wake_family(widest, &mut outside) {
            key.scope = widest;
            while key.scope != WHOLE_STAGE {
                key.scope = self.node(key.scope).parent();
                self.in_each_state(key, &mut |scene, key| scene.wake(key));
            }
        }
    }

    /// Calls `act` with a group's own key, and with that of each state that is counted in it.
    fn in_each_state(&mut self, key: Key, act: &mut dyn FnMut(&mut Self, Key)) {
        act(self, key);
        for number in 0.. {
            let Some(state) = self.watches.counted_state(key.name, number) else { break };
            act(self, Key { state, ..key });
        }
    }

    /// Wakes the watchers in a family. Returns `false` if it has more than `most` objects.
    fn wake_family(&mut self, root: ObjectIndex, most: &mut usize) -> bool {
        let Some(rest) = most.checked_sub(1) else { return false };
        *most = rest;
        if !self.node(root).watches.is_none() {
            self.wake_watcher(root, self.cascade.cause());
        }
        let mut child = self.node(root).first_child();
        while !child.is_none() && self.wake_family(child, most) {
            child = self.node(child).next_sibling();
        }
        child.is_none()
    }

    /// Counts a machine in or out of `innermost` and the states around it, except those that hold `other`.
    fn count_states(
        &mut self,
        index: ObjectIndex,
        innermost: Option<StateId>,
        other: Option<StateId>,
        joins: bool,
    ) {
        let pool = self.node(index).pool();
        let graph = self.pool_at(pool).graph;
        for state in graph.outwards(innermost).take_while(|&state| !graph.is_within(other, state)) {
            self.count(index, self.pool_at(pool).states.ids[usize::from(state.0)], joins);
        }
    }

    fn count(&mut self, index: ObjectIndex, state: NameId, joins: bool) {
        let mut key = Key { name: self.node(index).name(), scope: index, state };
        if !used::GUARDS.is_noted() || !self.watches.is_counted(key.name, state) {
            return;
        }
        // To its descendants, it is the head of a group.
        self.wake(key);
        while key.scope != WHOLE_STAGE {
            key.scope = self.node(key.scope).parent();
            if !self.watches.count(key, joins) || self.watches.first_outdated(key).is_none() {
                continue;
            }
            if self.queue.is_ticking() {
                self.watches.flipped.push((key, self.cascade.cause()));
            } else {
                self.wake(key);
            }
        }
    }

    /// Must come before each due turn. It wakes only the next watcher of each answer that has changed, so the rest
    /// sleep on if that one changes it back, as the first of a queue does.
    #[inline]
    pub fn relay_wakings(&mut self) {
        if !self.watches.flipped.is_empty() && used::GUARDS.is_noted() {
            self.wake_next_watchers();
        }
    }

    fn wake_next_watchers(&mut self) {
        let mut number = 0;
        while let Some(&(key, cause)) = self.watches.flipped.get(number) {
            match self.watches.first_outdated(key) {
                Some(watcher) => number += usize::from(self.wake_watcher(watcher, cause)),
                None => drop(self.watches.flipped.swap_remove(number)),
            }
        }
    }

    fn wake(&mut self, key: Key) {
        while let Some(watcher) = self.watches.any_watcher(key) {
            self.wake_watcher(watcher, self.cascade.cause());
        }
    }

    /// It watches nothing until it has run, so a group that changes together wakes it once. Returns whether it will run.
    pub(super) fn wake_watcher(&mut self, watcher: ObjectIndex, cause: u32) -> bool {
        self.unwatch(watcher);
        let runs = !self.is_paused(watcher);
        if runs {
            self.cascade.note_woken_by(watcher, cause);
            self.schedule(watcher, self.now);
        }
        runs
    }
}
