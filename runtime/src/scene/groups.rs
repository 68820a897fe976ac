//! Lists of objects by name and scope. An object joins or leaves in constant time.

use crate::slab::{NIL, Slab};
use core::hash::{BuildHasherDefault, Hash, Hasher};
use hashbrown::HashMap;

/// The scope that holds every object.
pub const WHOLE_STAGE: u32 = NIL;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub name: u32,
    /// The object whose descendants are meant, or `WHOLE_STAGE`.
    pub scope: u32,
    /// The name of a state, or `NIL` for any.
    pub state: u32,
}

impl Key {
    #[inline]
    pub const fn new(name: u32, scope: u32) -> Self {
        Self { name, scope, state: NIL }
    }
}

impl Hash for Key {
    #[inline]
    fn hash<S: Hasher>(&self, hasher: &mut S) {
        hasher.write_u32(self.name ^ self.state.wrapping_add(1).reverse_bits());
        hasher.write_u32(self.scope);
    }
}

pub type KeyMap<T> = HashMap<Key, T, BuildHasherDefault<Neighbourly>>;

#[derive(Clone, Copy, Debug)]
struct Link {
    key: Key,
    object: u32,
    previous: u32,
    next: u32,
    /// The same object's link in another list.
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

#[derive(Debug, Default)]
pub struct Groups {
    lists: KeyMap<Ends>,
    links: Slab<Link>,
}

clone_reusing_memory!(Groups { lists, links });

impl Groups {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    pub fn contains(&self, key: Key) -> bool {
        self.lists.contains_key(&key)
    }

    /// Appends an object, and returns whether the list is new. `own` is the head of the object's own links.
    pub fn join(&mut self, key: Key, object: u32, own: &mut u32) -> bool {
        let ends = self.lists.entry(key).or_insert(Ends { first: NIL, last: NIL });
        let link = self.links.insert(Link { key, object, previous: ends.last, next: NIL, sibling: *own });
        match core::mem::replace(&mut ends.last, link) {
            NIL => ends.first = link,
            last => self.links[last].next = link,
        }
        *own = link;
        ends.first == link
    }

    /// Takes an object out of every list that it is in, and returns whether that was the end of any.
    pub fn leave(&mut self, own: &mut u32) -> bool {
        let lists = self.lists.len();
        while *own != NIL {
            let Link { key, previous, next, sibling, .. } = self.links[*own];
            self.links.free(core::mem::replace(own, sibling));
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

    /// A list's objects, in the order that they joined.
    pub fn iter(&self, key: Key) -> impl Iterator<Item = u32> + Clone {
        let first = self.lists.get(&key).map_or(NIL, |ends| ends.first);
        self.walk(first, |link| link.next).map(|link| link.object)
    }

    pub fn first(&self, key: Key) -> Option<u32> {
        self.iter(key).next()
    }

    /// The lists that one object is in.
    pub fn keys(&self, own: u32) -> impl Iterator<Item = Key> {
        self.walk(own, |link| link.sibling).map(|link| link.key)
    }

    /// What one owner has put in lists.
    pub fn entries(&self, own: u32) -> impl Iterator<Item = u32> {
        self.walk(own, |link| link.sibling).map(|link| link.object)
    }

    fn walk(&self, first: u32, next: impl Fn(&Link) -> u32 + Clone) -> impl Iterator<Item = &Link> + Clone {
        let link = move |index: u32| (index != NIL).then(|| &self.links[index]);
        core::iter::successors(link(first), move |current| link(next(current)))
    }
}
