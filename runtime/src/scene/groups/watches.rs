//! Counts how many of a group are in a state, and remembers the guards that wait for that to change.
//!
//! So a guard costs the same for a group of any size, and sleeps through changes that cannot affect it.

use super::lists::{Key, KeyMap};
use super::waiters::{Waiter, Waiters};
use crate::scene::index::{NameId, ObjectIndex, OwnLinks};
use crate::scene::tree::Tree;
use crate::slab::{NIL, Slab};
use alloc::vec::Vec;

/// So many of an object's watches are searched for one to renew.
const MOST_RENEWED: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Tally {
    members: u32,
    watchers: u32,
    /// The watchers that saw no member, and those that saw some.
    queues: [u32; 2],
}

impl Tally {
    const EMPTY: Self = Self { members: 0, watchers: 0, queues: [NIL; 2] };
}

#[derive(Debug, Default)]
pub struct Watches {
    /// The names and states that guards have asked about, sorted. Only these are counted. They are literals,
    /// whose ids are never reused.
    counted: Vec<(NameId, NameId)>,
    /// Where each key with a member or a watcher is in `tallies`.
    places: KeyMap<u32>,
    tallies: Slab<Tally>,
    waiters: Waiters,
    watchers: u32,
    /// The keys whose answer has changed in this instant, each with the cause that `Cascade` gave.
    pub flipped: Vec<(Key, u32)>,
}

clone_reusing_memory!(Watches { counted, places, tallies, waiters, watchers, flipped });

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

    fn tally(&self, key: Key) -> &Tally {
        self.places.get(&key).map_or(&Tally::EMPTY, |&place| &self.tallies[place])
    }

    fn place(&mut self, key: Key) -> u32 {
        *self.places.entry(key).or_insert_with(|| self.tallies.insert(Tally::EMPTY))
    }

    fn drop_if_empty(&mut self, key: Key, place: u32) {
        if self.tallies[place].members == 0 && self.tallies[place].watchers == 0 {
            self.places.remove(&key);
            self.tallies.free(place);
        }
    }

    pub fn has_any(&self, key: Key) -> bool {
        self.tally(key).members != 0
    }

    /// Counts an object in, or one that was counted out. Returns whether `has_any` has changed.
    pub fn count(&mut self, key: Key, joins: bool) -> bool {
        let place = self.place(key);
        let members = &mut self.tallies[place].members;
        *members = if joins { *members + 1 } else { *members - 1 };
        let has_changed = *members == u32::from(joins);
        self.drop_if_empty(key, place);
        has_changed
    }

    pub fn has_watchers(&self) -> bool {
        self.watchers != 0
    }

    pub fn watchers_of(&self, key: Key) -> usize {
        self.tally(key).watchers as usize
    }

    pub fn watch(&mut self, tree: &mut Tree, index: ObjectIndex, key: Key) {
        if self.renew(tree.node(index).watches, key) {
            return;
        }
        let (place, node) = (self.place(key), tree.node_mut(index));
        let tally = &mut self.tallies[place];
        let waiter = Waiter::new((key, place), tally.members != 0, index, node.place(), node.watches);
        node.watches = OwnLinks::new(self.waiters.join(&mut tally.queues[usize::from(waiter.saw)], waiter));
        tally.watchers += 1;
        self.watchers += 1;
    }

    /// Most turns end by waiting for the same as before, which then costs no change to any queue.
    fn renew(&mut self, mut own: OwnLinks, key: Key) -> bool {
        for _ in 0..MOST_RENEWED {
            if own.is_none() {
                break;
            }
            let waiter = self.waiters.get_mut(own.raw());
            if waiter.key == key && waiter.saw == (self.tallies[waiter.tally].members != 0) {
                waiter.is_renewed = true;
                return true;
            }
            own = waiter.older;
        }
        false
    }

    /// Ends all of an object's watches.
    pub fn unwatch(&mut self, tree: &mut Tree, index: ObjectIndex) {
        let mut rest = core::mem::take(&mut tree.node_mut(index).watches);
        while !rest.is_none() {
            rest = self.end(rest);
        }
    }

    /// Ends those that `watch` has not been asked for since the last call.
    pub fn keep_renewed(&mut self, tree: &mut Tree, index: ObjectIndex) {
        let kept = &mut tree.node_mut(index).watches;
        let mut rest = core::mem::take(kept);
        while !rest.is_none() {
            let waiter = self.waiters.get_mut(rest.raw());
            rest = if core::mem::take(&mut waiter.is_renewed) {
                core::mem::replace(&mut waiter.older, core::mem::replace(kept, rest))
            } else {
                self.end(rest)
            };
        }
    }

    /// Returns the same object's next watch.
    fn end(&mut self, watch: OwnLinks) -> OwnLinks {
        let Waiter { key, saw, older, tally: place, .. } = *self.waiters.get(watch.raw());
        let tally = &mut self.tallies[place];
        self.waiters.leave(&mut tally.queues[usize::from(saw)], watch.raw());
        tally.watchers -= 1;
        self.watchers -= 1;
        self.drop_if_empty(key, place);
        older
    }

    /// The first spawned of those that watch a key and saw another answer than it has now.
    pub fn first_outdated(&self, key: Key) -> Option<ObjectIndex> {
        let tally = self.tally(key);
        self.first_of(tally.queues[usize::from(tally.members == 0)])
    }

    pub fn any_watcher(&self, key: Key) -> Option<ObjectIndex> {
        self.tally(key).queues.into_iter().find_map(|queue| self.first_of(queue))
    }

    fn first_of(&self, queue: u32) -> Option<ObjectIndex> {
        (queue != NIL).then(|| self.waiters.get(queue).object)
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
    fn a_watch_lasts_only_while_it_is_renewed_and_sees_the_latest_answer() {
        let (mut tree, [object]) = Tree::of_props();
        let (mut watches, keys) = (Watches::default(), NAMES.map(|name| Key::new(name, WHOLE_STAGE)));
        let mut round = |watches: &mut Watches, asked: &[usize]| {
            asked.iter().for_each(|&n| watches.watch(&mut tree, object, keys[n]));
            watches.keep_renewed(&mut tree, object);
            keys.map(|key| watches.watchers_of(key))
        };
        assert_eq!(round(&mut watches, &[0, 1]), [1, 1, 0]);
        assert_eq!(round(&mut watches, &[2, 1]), [0, 1, 1]);
        watches.count(keys[1], true);
        assert_eq!(watches.first_outdated(keys[1]), Some(object));
        assert_eq!(round(&mut watches, &[1]), [0, 1, 0]);
        assert_eq!(watches.first_outdated(keys[1]), None);
        assert_eq!(round(&mut watches, &[]), [0, 0, 0]);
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
    fn only_those_that_saw_another_answer_are_outdated_and_the_first_spawned_comes_first() {
        let (mut tree, [first, second, third]) = Tree::of_props();
        let (mut watches, [key, other, _]) =
            (Watches::default(), NAMES.map(|name| Key::new(name, WHOLE_STAGE)));
        for (index, key) in [(third, key), (second, other), (second, key)] {
            watches.watch(&mut tree, index, key);
        }
        assert_eq!(watches.first_outdated(key), None);
        watches.count(key, true);
        watches.watch(&mut tree, first, key);
        assert_eq!(watches.first_outdated(key), Some(second));
        watches.unwatch(&mut tree, second);
        assert_eq!((watches.first_outdated(key), watches.any_watcher(other)), (Some(third), None));
        watches.count(key, false);
        assert_eq!((watches.first_outdated(key), watches.watchers_of(key)), (Some(first), 2));
    }
}
