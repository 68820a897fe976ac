//! Counts how many of a group are in a state, and remembers the guards that wait for that to change.
//!
//! So a guard costs the same for a group of any size, and sleeps through changes that cannot affect it.

use super::lists::{Key, KeyMap, Lists};
use crate::scene::index::{NameId, ObjectIndex};
use crate::scene::tree::Tree;
use alloc::vec::Vec;
use hashbrown::hash_map::Entry;

#[derive(Debug, Default)]
pub struct Watches {
    /// The names and states that guards have asked about, sorted. Only these are counted. They are literals,
    /// whose ids are never reused.
    counted: Vec<(NameId, NameId)>,
    /// How many objects each key has. No count is 0: such a key is removed.
    counts: KeyMap<u32>,
    /// The objects whose guards wait on each key.
    watchers: Lists<ObjectIndex>,
}

clone_reusing_memory!(Watches { counted, counts, watchers });

impl Watches {
    /// Returns whether the pair is new, in which case the caller counts those that are in the state already.
    pub fn begin_counting(&mut self, name: NameId, state: NameId) -> bool {
        let Err(place) = self.counted.binary_search(&(name, state)) else { return false };
        self.counted.insert(place, (name, state));
        true
    }

    #[inline]
    pub fn counts_nothing(&self) -> bool {
        self.counted.is_empty()
    }

    pub fn is_counted(&self, name: NameId, state: NameId) -> bool {
        self.counted.binary_search(&(name, state)).is_ok()
    }

    /// One of the states that are counted for a name; they are numbered from 0.
    pub fn counted_state(&self, name: NameId, number: usize) -> Option<NameId> {
        let first = self.counted.partition_point(|&(other, _)| other < name);
        self.counted.get(first + number).filter(|pair| pair.0 == name).map(|pair| pair.1)
    }

    pub fn has_any(&self, key: Key) -> bool {
        self.counts.contains_key(&key)
    }

    /// Counts an object in, or one that was counted out. Returns whether `has_any` has changed.
    pub fn count(&mut self, key: Key, joins: bool) -> bool {
        match self.counts.entry(key) {
            Entry::Occupied(count) if joins => *count.into_mut() += 1,
            Entry::Occupied(count) if *count.get() > 1 => *count.into_mut() -= 1,
            Entry::Occupied(last) => {
                last.remove();
                return true;
            }
            Entry::Vacant(first) => {
                first.insert(1);
                return true;
            }
        }
        false
    }

    pub fn has_watchers(&self) -> bool {
        !self.watchers.is_empty()
    }

    pub fn watch(&mut self, tree: &mut Tree, index: ObjectIndex, key: Key) {
        self.watchers.join(key, index, &mut tree.node_mut(index).watches);
    }

    /// Ends all of an object's watches.
    #[inline]
    pub fn unwatch(&mut self, tree: &mut Tree, index: ObjectIndex) {
        self.watchers.leave(&mut tree.node_mut(index).watches);
    }

    /// The next object that watches a key, which then watches nothing. It watches again when it has run, so a
    /// group that changes together wakes it once.
    pub fn take_watcher(&mut self, tree: &mut Tree, key: Key) -> Option<ObjectIndex> {
        let watcher = *self.watchers.iter(key).next()?;
        self.unwatch(tree, watcher);
        Some(watcher)
    }
}

#[cfg(test)]
mod tests {
    use super::{Key, NameId, Tree, Watches};
    use crate::scene::groups::WHOLE_STAGE;

    const NAMES: [NameId; 3] = [NameId::new(0), NameId::new(1), NameId::new(2)];

    #[test]
    fn only_the_first_in_and_the_last_out_change_the_answer() {
        let (mut watches, key) = (Watches::default(), Key::new(NAMES[0], WHOLE_STAGE));
        let steps = [true, true, false, false].map(|joins| (watches.count(key, joins), watches.has_any(key)));
        assert_eq!(steps, [(true, true), (false, true), (false, true), (true, false)]);
    }

    #[test]
    fn lists_the_counted_states_of_one_name() {
        let (mut watches, [a, b, c]) = (Watches::default(), NAMES);
        let are_new =
            [(b, c), (c, a), (a, a), (b, a), (b, c)].map(|(name, state)| watches.begin_counting(name, state));
        assert_eq!(are_new, [true, true, true, true, false]);
        assert_eq!([0, 1, 2].map(|number| watches.counted_state(b, number)), [Some(a), Some(c), None]);
    }

    #[test]
    fn a_watcher_is_woken_once_for_all_its_keys() {
        let (mut tree, [first, second]) = Tree::of_props();
        let (mut watches, [one, other, _]) =
            (Watches::default(), NAMES.map(|name| Key::new(name, WHOLE_STAGE)));
        for (index, key) in [(first, one), (first, other), (second, other)] {
            watches.watch(&mut tree, index, key);
        }
        let woken = [one, other, other].map(|key| watches.take_watcher(&mut tree, key));
        assert_eq!(woken, [Some(first), Some(second), None]);
    }
}
