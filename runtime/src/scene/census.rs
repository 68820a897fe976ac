//! Answers "is any of this name in that state?" from a count, and wakes the guards that wait on the answer.
//!
//! So a guard costs the same for a group of any size, and sleeps through changes that cannot affect it.

use super::groups::{Groups, Key, KeyMap, WHOLE_STAGE};
use super::lookup::Group;
use super::{Node, Scene};
use crate::graph::NONE;
use crate::slab::NIL;
use alloc::vec::Vec;
use hashbrown::hash_map::Entry;

#[derive(Debug, Default)]
pub struct Census {
    /// The literal names and states that guards have asked about, sorted. Only these are counted.
    asked: Vec<(u32, u32)>,
    /// How many objects each key has, where it has any.
    counts: KeyMap<u32>,
    watchers: Groups,
}

clone_reusing_memory!(Census { asked, counts, watchers });

impl Scene {
    /// Whether any of a group is in a state. Both names are literals, whose ids are never reused.
    pub fn is_any_in(&mut self, group: Group, state: u32) -> bool {
        let name = group.key.name;
        if let Err(place) = self.census.asked.binary_search(&(name, state)) {
            self.census.asked.insert(place, (name, state));
            let all = self.members.iter(Key::new(name, WHOLE_STAGE));
            let found: Vec<u32> = all.filter(|&index| self.is_in_named(index, state)).collect();
            found.into_iter().for_each(|index| self.count(index, state, true));
        }
        group.head.is_some_and(|head| self.is_in_named(head, state))
            || self.census.counts.contains_key(&Key { state, ..group.key })
    }

    /// Wakes an object when the group may have become another, or `is_any_in` may have changed.
    /// With a `state` of `NIL`, that is only when the group begins or ends.
    pub fn watch(&mut self, index: u32, group: Group, state: u32) {
        self.census.watchers.join(Key { state, ..group.key }, index, &mut self.nodes[index as usize].watches);
    }

    #[inline]
    pub fn unwatch(&mut self, index: u32) {
        self.census.watchers.leave(&mut self.nodes[index as usize].watches);
    }

    /// Puts a machine in an innermost state.
    #[inline]
    pub fn set_state(&mut self, index: u32, state: u16) {
        let node = &mut self.nodes[index as usize];
        let old = node.entered_state();
        (node.state, node.flags) = (state, node.flags | Node::ENTERED);
        if node.name != NIL && !self.census.asked.is_empty() {
            self.count_states(index, old, state, false);
            self.count_states(index, state, old, true);
        }
    }

    /// Takes over a reference to the name.
    pub fn set_prop_state(&mut self, index: u32, state: u32) {
        self.count(index, state, true);
        self.count(index, self.node(index).slot, false);
        self.names.replace(&mut self.nodes[index as usize].slot, state);
    }

    /// Follows a named object's joining or leaving its groups. `alone` says that it is all of some group.
    pub fn note_member(&mut self, index: u32, joins: bool, alone: bool) {
        let node = *self.node(index);
        match self.troupe(index) {
            Some(_) => self.count_states(index, node.entered_state(), NONE, joins),
            None => self.count(index, node.slot, joins),
        }
        if !alone || self.census.watchers.is_empty() {
            return;
        }
        // Then the name may mean other objects than it did, whichever state is asked about.
        self.wake_in_each_scope(Key::new(node.name, index));
        let mut next = self.census.asked.partition_point(|&(name, _)| name < node.name);
        while let Some(&(name, state)) = self.census.asked.get(next).filter(|asked| asked.0 == node.name) {
            self.wake_in_each_scope(Key { name, scope: index, state });
            next += 1;
        }
    }

    /// Counts a machine in or out of `innermost` and the states around it, except those that hold `other`.
    fn count_states(&mut self, index: u32, innermost: u16, other: u16, joins: bool) {
        let troupe = usize::from(self.node(index).troupe);
        let graph = self.troupes[troupe].graph;
        for state in graph.outwards(innermost).take_while(|&state| !graph.is_within(other, state)) {
            self.count(index, self.troupes[troupe].states.ids[usize::from(state)], joins);
        }
    }

    fn count(&mut self, index: u32, state: u32, joins: bool) {
        let mut key = Key { name: self.node(index).name, scope: index, state };
        if self.census.asked.binary_search(&(key.name, state)).is_err() {
            return;
        }
        // To its descendants, it is the head of a group.
        self.wake(key);
        while key.scope != WHOLE_STAGE {
            key.scope = self.node(key.scope).parent;
            match self.census.counts.entry(key) {
                Entry::Occupied(count) if joins => *count.into_mut() += 1,
                Entry::Occupied(count) if *count.get() > 1 => *count.into_mut() -= 1,
                Entry::Occupied(last) => {
                    last.remove();
                    self.wake(key);
                }
                Entry::Vacant(first) => {
                    first.insert(1);
                    self.wake(key);
                }
            }
        }
    }

    fn wake_in_each_scope(&mut self, mut key: Key) {
        while key.scope != WHOLE_STAGE {
            key.scope = self.node(key.scope).parent;
            self.wake(key);
        }
    }

    /// Each one watches again when it has run, so a group that changes together wakes it once.
    fn wake(&mut self, key: Key) {
        while let Some(watcher) = self.census.watchers.first(key) {
            self.unwatch(watcher);
            if !self.is_paused(watcher) {
                self.rouse(watcher);
            }
        }
    }
}
