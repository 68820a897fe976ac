//! Lists by name and scope. An item joins or leaves in constant time.

use crate::scene::index::{NameId, ObjectIndex, OwnLinks};
use crate::slab::{NIL, Slab};
use core::hash::{BuildHasherDefault, Hash, Hasher};
use hashbrown::HashMap;

/// The scope that holds every object.
pub const WHOLE_STAGE: ObjectIndex = ObjectIndex::NONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub name: NameId,
    /// The object whose descendants are meant, or `WHOLE_STAGE`.
    pub scope: ObjectIndex,
    /// The name of a state, or `NONE` for any.
    pub state: NameId,
}

impl Key {
    #[inline]
    pub const fn new(name: NameId, scope: ObjectIndex) -> Self {
        Self { name, scope, state: NameId::NONE }
    }
}

impl Hash for Key {
    #[inline]
    fn hash<S: Hasher>(&self, hasher: &mut S) {
        hasher.write_u32(self.name.raw() ^ self.state.raw().wrapping_add(1).reverse_bits());
        hasher.write_u32(self.scope.raw());
    }
}

pub type KeyMap<T> = HashMap<Key, T, BuildHasherDefault<Neighbourly>>;

#[derive(Clone, Copy, Debug)]
struct Link<T> {
    key: Key,
    item: T,
    previous: u32,
    next: u32,
    /// The same owner's next older link, in any list.
    sibling: u32,
}

#[derive(Clone, Copy, Debug)]
struct Ends {
    first: u32,
    last: u32,
}

/// Hashes a [`Key`] so that neighbouring scopes stay neighbours in the table. Objects are spawned and run
/// in order, so on a large stage that spares each look-up a cache miss.
#[derive(Default)]
pub struct Neighbourly(u64);

impl Hasher for Neighbourly {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.0 = self.0 << 32 | u64::from(word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        // The low bits choose the bucket, and the top seven are the table's tag.
        let (block, within) = (self.0 >> 5, self.0 & 31);
        let product = u128::from(block ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        ((product >> 64) as u64 ^ product as u64).wrapping_add(within | within << 57)
    }
}

#[derive(Debug)]
pub struct Lists<T> {
    /// No list is empty: such a key is removed.
    lists: KeyMap<Ends>,
    /// Each link is in two chains: its key's, through `previous` and `next`, and its owner's, through `sibling`.
    links: Slab<Link<T>>,
}

clone_reusing_memory!(Lists<T: Clone> { lists, links });

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { lists: KeyMap::default(), links: Slab::default() }
    }
}

impl<T> Lists<T> {
    pub fn contains(&self, key: Key) -> bool {
        self.lists.contains_key(&key)
    }

    /// Appends an item for the owner of `own`, and returns whether the list is new.
    pub fn join(&mut self, key: Key, item: T, own: &mut OwnLinks) -> bool {
        let ends = self.lists.entry(key).or_insert(Ends { first: NIL, last: NIL });
        let link = self.links.insert(Link { key, item, previous: ends.last, next: NIL, sibling: own.raw() });
        match core::mem::replace(&mut ends.last, link) {
            NIL => ends.first = link,
            last => self.links[last].next = link,
        }
        *own = OwnLinks::new(link);
        ends.first == link
    }

    /// Like `join`, in a list that is kept sorted by `rank`.
    ///
    /// The search goes back from the list's end or from its link in `hints`, which it sets. So many items that come
    /// with the highest rank first take one pass together. No item may leave while `hints` is in use.
    ///
    /// Meanwhile it goes on from the item's place in the whole stage's list, to the next that is in both. One way is
    /// short while the list is, and the other once it is long. `links_of` gives another item's own links.
    pub fn insert(
        &mut self,
        key: Key,
        item: T,
        own: &mut OwnLinks,
        (rank, links_of): (impl Fn(&T) -> u64, impl Fn(&T) -> OwnLinks),
        hints: &mut KeyMap<u32>,
    ) -> bool {
        let is_after =
            |links: &Slab<Link<T>>, link: u32| link != NIL && rank(&links[link].item) > rank(&item);
        let Some(&ends) = self.lists.get(&key).filter(|ends| is_after(&self.links, ends.last)) else {
            return self.join(key, item, own);
        };
        let hint = hints.get(&key).copied().unwrap_or(ends.last);
        let mut next = if is_after(&self.links, ends.first) { ends.first } else { hint };
        let mut guide = self.link_in(Key { scope: WHOLE_STAGE, ..key }, *own);
        while is_after(&self.links, self.links[next].previous) {
            guide = guide.map(|guide| self.links[guide].next).filter(|&guide| guide != NIL);
            let in_both = guide.and_then(|guide| self.link_in(key, links_of(&self.links[guide].item)));
            next = in_both.unwrap_or(self.links[next].previous);
        }
        let previous = self.links[next].previous;
        let link = self.links.insert(Link { key, item, previous, next, sibling: own.raw() });
        self.links[next].previous = link;
        match previous {
            NIL => drop(self.lists.insert(key, Ends { first: link, ..ends })),
            previous => self.links[previous].next = link,
        }
        hints.insert(key, link);
        *own = OwnLinks::new(link);
        false
    }

    fn link_in(&self, key: Key, own: OwnLinks) -> Option<u32> {
        let mut all =
            core::iter::successors(own.some(), |own| OwnLinks::new(self.links[own.raw()].sibling).some());
        all.find(|own| self.links[own.raw()].key == key).map(OwnLinks::raw)
    }

    /// Takes all of an owner's items out of their lists, and returns whether that was the end of any.
    pub fn leave(&mut self, own: &mut OwnLinks) -> bool {
        self.leave_some(own, |_| true)
    }

    /// Like `leave`, for the lists that `is_left` picks.
    #[inline]
    pub fn leave_some(&mut self, own: &mut OwnLinks, is_left: impl Fn(Key) -> bool) -> bool {
        let (lists, mut rest) = (self.lists.len(), core::mem::take(own).raw());
        while rest != NIL {
            let Link { key, previous, next, sibling, .. } = self.links[rest];
            let link = core::mem::replace(&mut rest, sibling);
            if !is_left(key) {
                self.links[link].sibling = core::mem::replace(own, OwnLinks::new(link)).raw();
                continue;
            }
            self.links.free(link);
            if previous != NIL {
                self.links[previous].next = next;
            }
            if next != NIL {
                self.links[next].previous = previous;
            }
            if previous == NIL && next == NIL {
                self.lists.remove(&key);
            } else if let (true, Some(ends)) = (previous == NIL || next == NIL, self.lists.get_mut(&key)) {
                *if previous == NIL { &mut ends.first } else { &mut ends.last } = previous.min(next);
            }
        }
        self.lists.len() < lists
    }

    /// A list's items, in the order that they joined.
    pub fn iter(&self, key: Key) -> impl Iterator<Item = &T> + Clone {
        let first = self.lists.get(&key).map_or(NIL, |ends| ends.first);
        self.walk(first, |link| link.next).map(|link| &link.item)
    }

    /// The lists that one owner has items in.
    pub fn keys(&self, own: OwnLinks) -> impl Iterator<Item = Key> {
        self.walk(own.raw(), |link| link.sibling).map(|link| link.key)
    }

    /// The newest first.
    pub fn own_items(&self, own: OwnLinks) -> impl Iterator<Item = &T> {
        self.walk(own.raw(), |link| link.sibling).map(|link| &link.item)
    }

    pub fn change_own_items(&mut self, own: OwnLinks, mut change: impl FnMut(&mut T)) {
        let mut link = own.raw();
        while link != NIL {
            change(&mut self.links[link].item);
            link = self.links[link].sibling;
        }
    }

    fn walk(
        &self,
        first: u32,
        next: impl Fn(&Link<T>) -> u32 + Clone,
    ) -> impl Iterator<Item = &Link<T>> + Clone {
        let link = move |index: u32| (index != NIL).then(|| &self.links[index]);
        core::iter::successors(link(first), move |current| link(next(current)))
    }
}

#[cfg(test)]
mod tests {
    use super::{Key, Lists, NameId, OwnLinks, WHOLE_STAGE};
    use alloc::vec::Vec;

    #[test]
    fn behaves_as_plain_vectors_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        let key = |list: usize| Key::new(NameId::new(list as u32), WHOLE_STAGE);
        let (mut lists, mut owners) = (Lists::default(), [OwnLinks::NONE; 6]);
        let mut model: [Vec<usize>; 4] = Default::default();
        for _ in 0..2000 {
            let (owner, list) = (rng.usize(..owners.len()), rng.usize(..model.len()));
            if rng.bool() {
                assert_eq!(lists.join(key(list), owner, &mut owners[owner]), model[list].is_empty());
                model[list].push(owner);
            } else {
                let ends_one = model.iter().any(|list| !list.is_empty() && list.iter().all(|&o| o == owner));
                assert_eq!(lists.leave(&mut owners[owner]), ends_one);
                model.iter_mut().for_each(|list| list.retain(|&other| other != owner));
            }
            assert!(model.iter().enumerate().all(|(list, items)| lists.iter(key(list)).eq(items)));
            assert!(lists.own_items(owners[owner]).eq(model.iter().flatten().filter(|&&item| item == owner)));
        }
    }
}
