//! What `apply`, `drop` and the pointer ask of space, about the objects that a command means.

use super::space::Layout;
use super::{ObjectIndex, Scene, Shape};
use crate::ObjectId;
use crate::operand::Obj;
use alloc::vec::Vec;
use glam::Vec2;

impl Scene {
    /// Lists the objects named `obj` whose boxes overlap this one's, for `next_landing`.
    pub fn find_landings(&mut self, index: ObjectIndex, obj: Obj<'_>) {
        let others = self.groups.members(self.group(index, obj));
        self.space.find_landings(
            &Layout::new(&self.tree, &self.names, &self.pointer, self.now),
            index,
            others,
        );
    }

    /// Takes the one that shares the largest area, and of equals the first spawned.
    pub fn next_landing(&mut self) -> Option<ObjectId> {
        self.space.next_landing().map(|other| self.id(other))
    }

    /// Lists the objects named `obj` that overlap `shape`; they are circles unless `radius` is 0.
    pub fn find_hits(&mut self, index: ObjectIndex, obj: Obj<'_>, shape: Shape, radius: f32) {
        let layout = Layout::new(&self.tree, &self.names, &self.pointer, self.now);
        self.space.find_hits(&layout, &self.groups, index, self.group(index, obj), &shape, radius);
    }

    /// The next object that the current `apply` overlaps, and whether it is newly hit.
    #[inline]
    pub fn next_hit(&mut self) -> Option<(ObjectId, bool)> {
        let hit = self.space.next_hit().map(|hit| self.id(hit))?;
        Some((hit, self.contacts.is_new(hit)))
    }

    /// Fills `found` with the objects at a point whose machines have any of these `Kind::bit`s, front first.
    pub fn collect_under(&self, point: Vec2, kinds: u64, found: &mut Vec<ObjectIndex>) {
        let pools = self.pools.iter().filter(|pool| pool.graph.has(kinds));
        let objects = pools.flat_map(|pool| pool.objects()).filter_map(|index| index.some());
        self.layout().collect_under(point, objects, found);
    }
}
