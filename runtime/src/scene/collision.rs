//! Finds what an object overlaps, and remembers what each `apply` was already touching.

use super::grid::{Grid, Grids};
use super::groups::Key;
use super::{Scene, Shape};
use crate::ObjectId;
use crate::slab::{NIL, Slab};
use crate::value::Obj;
use alloc::vec::Vec;
use core::ops::Range;

/// Groups up to this size are quicker to test one by one than to index.
const FEW: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub command: u16,
    pub other: ObjectId,
    pub next: u32,
}

#[derive(Debug, Default)]
pub struct Collisions {
    pub contacts: Slab<Contact>,
    pub grids: Grids,
    /// What the current `apply` overlaps, the latest spawned first.
    hits: Vec<u32>,
    /// What it was touching at its last check, sorted.
    known: Vec<ObjectId>,
    /// What the current `drop` overlaps, each with the area that they share, the best last.
    landings: Vec<(f32, u32)>,
}

clone_reusing_memory!(Collisions { contacts, grids, hits, known, landings });

impl Scene {
    fn is_hit(&self, index: u32, other: u32, shape: &Shape, radius: f32) -> bool {
        other != index && self.is_tangible(other) && shape.overlaps(&self.shape(other).rounded(radius))
    }

    /// Lists the objects named `obj` whose boxes overlap this one's, for `next_landing`.
    pub fn find_landings(&mut self, index: u32, obj: Obj<'_>) {
        let (shape, mut landings) = (self.shape(index), core::mem::take(&mut self.collisions.landings));
        let overlapped = self.named(index, obj).filter(|&other| self.is_hit(index, other, &shape, 0.0));
        landings.clear();
        landings.extend(overlapped.map(|other| (shape.shared_area(&self.shape(other)), other)));
        let place = |other: u32| self.node(other).place;
        landings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(place(b.1).cmp(&place(a.1))));
        self.collisions.landings = landings;
    }

    /// Takes the one that shares the largest area, and of equals the first spawned.
    pub fn next_landing(&mut self) -> Option<ObjectId> {
        self.collisions.landings.pop().map(|(_, other)| self.id(other))
    }

    #[inline]
    pub fn clear_hits(&mut self) {
        self.collisions.hits.clear();
    }

    /// Lists the objects named `obj` that overlap `shape`; they are circles unless `radius` is 0.
    pub fn find_hits(&mut self, index: u32, obj: Obj<'_>, shape: Shape, radius: f32) {
        let group = self.group(index, obj);
        let mut hits = core::mem::take(&mut self.collisions.hits);
        hits.extend(group.head);
        match self.grid_for(group.key) {
            Some(grid) => self.collisions.grids.grids[grid].search(&shape, radius, |other| hits.push(other)),
            None => hits.extend(self.members.iter(group.key)),
        }
        // An index in the grid may have passed to a newer object, of another group.
        let is_member = |other: u32| {
            self.node(other).name == group.key.name
                && (group.key.scope == NIL || self.lineage(other).any(|outer| outer == group.key.scope))
        };
        hits.retain(|&other| is_member(other) && self.is_hit(index, other, &shape, radius));
        hits.sort_unstable_by_key(|&other| core::cmp::Reverse(self.node(other).place));
        hits.dedup();
        self.collisions.hits = hits;
    }

    /// The up-to-date grid of a group, unless the group is small.
    fn grid_for(&mut self, key: Key) -> Option<usize> {
        let built = self.collisions.grids.built.get(&key).copied();
        if built.is_none() {
            self.members.iter(key).nth(FEW)?;
        }
        if !self.collisions.grids.moved.is_empty() {
            self.catch_grids_up();
        }
        let Grids { built: index, grids, .. } = &mut self.collisions.grids;
        if built.is_some_and(|grid| !grids[grid].is_worn()) {
            return built;
        }
        let place = built.unwrap_or(index.len());
        index.insert(key, place);
        grids.resize_with(grids.len().max(place + 1), Grid::default);
        let mut grid = core::mem::take(&mut grids[place]);
        grid.build(self.members.iter(key).map(|other| (other, self.shape(other))));
        self.collisions.grids.grids[place] = grid;
        Some(place)
    }

    fn catch_grids_up(&mut self) {
        while let Some(index) = self.collisions.grids.moved.pop() {
            let mut child = self.node(index).first_child;
            while child != NIL {
                self.collisions.grids.moved.push(child);
                child = self.node(child).next_sibling;
            }
            if self.node(index).memberships != NIL {
                let shape = self.shape(index);
                let Grids { built, grids, .. } = &mut self.collisions.grids;
                for key in self.members.keys(self.nodes[index as usize].memberships) {
                    built.get(&key).into_iter().for_each(|&grid| grids[grid].add(index, &shape));
                }
            }
        }
    }

    /// The next object that the current `apply` overlaps, and whether it is newly hit.
    #[inline]
    pub fn next_hit(&mut self) -> Option<(ObjectId, bool)> {
        let hit = self.collisions.hits.pop().map(|hit| self.id(hit))?;
        Some((hit, self.collisions.known.binary_search(&hit).is_err()))
    }

    /// Takes out what this `apply` was touching, for `next_hit` to compare with.
    #[inline]
    pub fn recall_contacts(&mut self, index: u32, command: u16) {
        self.collisions.known.clear();
        if self.extra(index).contacts != NIL {
            self.take_contacts(index, command..command + 1, |known, other| known.push(other));
            self.collisions.known.sort_unstable();
        }
    }

    #[inline]
    pub fn forget_contacts(&mut self, index: u32, commands: Range<u16>) {
        if self.extra(index).contacts != NIL {
            self.take_contacts(index, commands, |_, _| ());
        }
    }

    fn take_contacts(&mut self, index: u32, commands: Range<u16>, take: fn(&mut Vec<ObjectId>, ObjectId)) {
        let (mut link, mut kept) = (self.extra(index).contacts, NIL);
        let Collisions { contacts, known, .. } = &mut self.collisions;
        while link != NIL {
            let Contact { command, other, next } = contacts[link];
            if commands.contains(&command) {
                take(known, other);
                contacts.free(link);
            } else {
                contacts[link].next = core::mem::replace(&mut kept, link);
            }
            link = next;
        }
        self.extra_mut(index).contacts = kept;
    }

    /// Each `apply` of an object, with each object that it was touching.
    #[cfg(feature = "serde")]
    pub fn contacts(&self, index: u32) -> impl Iterator<Item = (u16, ObjectId)> {
        let contact = |link: u32| (link != NIL).then(|| self.collisions.contacts[link]);
        core::iter::successors(contact(self.extra(index).contacts), move |last| contact(last.next))
            .map(|contact| (contact.command, contact.other))
    }

    pub fn add_contact(&mut self, index: u32, command: u16, other: ObjectId) {
        let next = self.extra(index).contacts;
        self.extra_mut(index).contacts = self.collisions.contacts.insert(Contact { command, other, next });
    }
}
