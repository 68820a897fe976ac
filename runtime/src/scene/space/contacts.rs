//! Remembers what each `apply` was already touching, so that it fires once for each meeting.

use crate::ObjectId;
use crate::graph::CommandId;
use crate::scene::index::ObjectIndex;
use crate::scene::tree::Tree;
use crate::slab::{NIL, Slab};
use alloc::vec::Vec;
use core::ops::Range;

#[derive(Clone, Copy, Debug)]
struct Contact {
    command: CommandId,
    /// It may have been despawned since.
    other: ObjectId,
    next: u32,
}

#[derive(Debug, Default)]
pub struct Contacts {
    /// One linked list an object, which begins at the `contacts` of its body.
    links: Slab<Contact>,
    /// What the current `apply` was touching at its last check, sorted.
    recalled: Vec<ObjectId>,
}

clone_reusing_memory!(Contacts { links, recalled });

impl Contacts {
    pub fn add(&mut self, tree: &mut Tree, index: ObjectIndex, command: CommandId, other: ObjectId) {
        let first = &mut tree.details_mut(index).contacts;
        *first = self.links.insert(Contact { command, other, next: *first });
    }

    /// Takes out what this `apply` was touching, for `is_new` to compare with.
    #[inline]
    pub fn recall(&mut self, tree: &mut Tree, index: ObjectIndex, command: CommandId) {
        self.recalled.clear();
        if tree.details(index).contacts != NIL {
            self.take(tree, index, command.0..command.0 + 1, true);
            crate::sort::sort_by(&mut self.recalled, |a, b| a.cmp(&b));
        }
    }

    #[inline]
    pub fn is_new(&self, other: ObjectId) -> bool {
        self.recalled.binary_search(&other).is_err()
    }

    #[inline]
    pub fn forget(&mut self, tree: &mut Tree, index: ObjectIndex, commands: Range<u16>) {
        if tree.details(index).contacts != NIL {
            self.take(tree, index, commands, false);
        }
    }

    fn take(&mut self, tree: &mut Tree, index: ObjectIndex, commands: Range<u16>, recall: bool) {
        let kept = &mut tree.details_mut(index).contacts;
        let mut link = core::mem::replace(kept, NIL);
        while link != NIL {
            let Contact { command, other, next } = self.links[link];
            if commands.contains(&command.0) {
                self.recalled.extend(recall.then_some(other));
                self.links.free(link);
            } else {
                self.links[link].next = core::mem::replace(kept, link);
            }
            link = next;
        }
    }

    /// Each `apply` of an object, with each object that it was touching.
    #[cfg(any(test, feature = "serde"))]
    pub fn of(&self, tree: &Tree, index: ObjectIndex) -> impl Iterator<Item = (CommandId, ObjectId)> {
        let contact = |link: u32| (link != NIL).then(|| self.links[link]);
        core::iter::successors(contact(tree.details(index).contacts), move |last| contact(last.next))
            .map(|contact| (contact.command, contact.other))
    }
}
