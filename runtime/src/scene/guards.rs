//! Keeps the counts of states up to date, and wakes the guards that wait on them.

use super::groups::{Key, WHOLE_STAGE};
use super::{Group, NameId, ObjectIndex, Scene};
use crate::graph::StateId;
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
        self.watches.unwatch(&mut self.tree, index);
    }

    /// Puts a machine in an innermost state.
    #[inline]
    pub fn set_state(&mut self, index: ObjectIndex, state: StateId) {
        if self.witness.is_taken() {
            self.show_entry(index, state);
        }
        let node = self.tree.node_mut(index);
        let old = node.enter(state);
        if !node.name().is_none() && !self.watches.counts_nothing() {
            self.count_states(index, old, Some(state), false);
            self.count_states(index, Some(state), old, true);
        }
    }

    /// Takes over a reference to the name.
    pub fn set_prop_state(&mut self, index: ObjectIndex, state: NameId) {
        self.count(index, state, true);
        let old = self.tree.node_mut(index).replace_prop_state(state);
        self.count(index, old, false);
        self.names.release(old);
    }

    /// Follows a named object's joining or leaving its groups. `alone` says that it is all of some group.
    pub(super) fn note_member(&mut self, index: ObjectIndex, joins: bool, alone: bool) {
        let node = *self.node(index);
        match self.pool(index) {
            Some(_) => self.count_states(index, node.entered_state(), None, joins),
            None => self.count(index, node.prop_state(), joins),
        }
        if !alone || !self.watches.has_watchers() {
            return;
        }
        // Then the name may mean other objects than it did, whichever state is asked about.
        let key = Key::new(node.name(), index);
        self.wake_in_each_scope(key);
        for number in 0.. {
            let Some(state) = self.watches.counted_state(key.name, number) else { break };
            self.wake_in_each_scope(Key { state, ..key });
        }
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
        if !self.watches.is_counted(key.name, state) {
            return;
        }
        // To its descendants, it is the head of a group.
        self.wake(key);
        while key.scope != WHOLE_STAGE {
            key.scope = self.node(key.scope).parent();
            if self.watches.count(key, joins) {
                self.wake(key);
            }
        }
    }

    fn wake_in_each_scope(&mut self, mut key: Key) {
        while key.scope != WHOLE_STAGE {
            key.scope = self.node(key.scope).parent();
            self.wake(key);
        }
    }

    fn wake(&mut self, key: Key) {
        while let Some(watcher) = self.watches.take_watcher(&mut self.tree, key) {
            if !self.is_paused(watcher) {
                self.rouse(watcher);
            }
        }
    }
}
