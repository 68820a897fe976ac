//! What `apply`, `drop` and the pointer ask of space, about the objects that a command means.

use super::space::Layout;
use super::tree::Reader;
use super::{ObjectIndex, Pool, Scene, Shape};
use crate::ObjectId;
use crate::operand::Obj;
use crate::words::Kind;
use alloc::vec::Vec;
use glam::Vec2;

/// So many objects that take the pointer are quicker to test one by one than to keep a grid of.
const FEW_BUTTONS: usize = 64;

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
    #[cfg(feature = "serde")]
    pub fn scan_under(&self, point: Vec2, kinds: u64, found: &mut Vec<ObjectIndex>) {
        let pools = self.pools.iter().filter(|pool| pool.graph.has(kinds));
        found.clear();
        found.extend(pools.flat_map(Pool::objects).filter_map(|index| index.some()));
        self.layout().keep_under(point, found);
    }

    /// The same through a grid of the buttons, if they are many.
    pub fn collect_under(&mut self, point: Vec2, kinds: u64, found: &mut Vec<ObjectIndex>) {
        let Self { pools, tree, space, .. } = self;
        let takes_pointer = |pool: &&Pool| {
            pool.graph.has(Kind::PRESSABLE.iter().fold(Kind::Drop.bit(), |bits, kind| bits | kind.bit()))
        };
        let rows = pools.iter().filter(takes_pointer).map(Pool::objects);
        let all = rows.clone().flatten().filter_map(|index| index.some());
        let is_many = rows.map(<[_]>::len).sum::<usize>() > FEW_BUTTONS;
        if is_many {
            tree.changes.begin(Reader::Pointer);
            space.buttons.changed.extend(core::iter::from_fn(|| tree.changes.take(Reader::Pointer)));
        }
        let layout = Layout::new(tree, &self.names, &self.pointer, self.now);
        found.clear();
        if is_many {
            space.buttons.catch_up(&layout, pools.iter().map(|pool| takes_pointer(&pool)), all);
            space.buttons.search(point, found);
        } else {
            found.extend(all);
        }
        found.retain(|&index| {
            pools.get(tree.node(index).pool().get()).is_some_and(|pool| pool.graph.has(kinds))
        });
        layout.keep_under(point, found);
    }
}
