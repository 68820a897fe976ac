//! A grid of the objects that take the pointer and stand still, so that a press does not test them all.

use super::grid::Grid;
use super::{Layout, Shape};
use crate::scene::index::ObjectIndex;
use crate::sort::sort_by;
use alloc::vec::Vec;
use glam::Vec2;

/// It is worked out again when it is needed, so a clone need not copy it.
#[derive(Debug, Default)]
pub struct Buttons {
    grid: Grid,
    /// Those that may move without notice, which are tested one by one.
    restless: Vec<ObjectIndex>,
    /// Objects that may have changed, with their descendants, since the last search.
    pub changed: Vec<ObjectIndex>,
    /// By pool, whether its objects were taken as buttons.
    pools: Vec<bool>,
    /// Of the names, when all were filed.
    revision: u64,
    /// How many more may be added before filing all again is cheaper.
    room: usize,
}

impl Clone for Buttons {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.room = 0;
    }
}

impl Buttons {
    /// `pools` says which pools hold buttons, and `all` lists their objects.
    pub fn catch_up(
        &mut self,
        layout: &Layout<'_>,
        pools: impl Iterator<Item = bool> + Clone,
        all: impl Iterator<Item = ObjectIndex>,
    ) {
        let (tree, before) = (layout.tree, self.restless.len());
        if self.revision != layout.names.revision() || !pools.clone().eq(self.pools.iter().copied()) {
            self.room = 0;
        }
        while let Some(index) = self.changed.pop().filter(|_| self.room > 0) {
            self.changed.extend(tree.children(index));
            if self.pools.get(tree.node(index).pool().get()) == Some(&true) {
                self.restless.push(index);
                self.room -= 1;
            }
        }
        if self.room == 0 {
            self.pools.clear();
            self.pools.extend(pools);
            return self.build(layout, all);
        }
        if self.restless.len() > before {
            sort_by(&mut self.restless, |a, b| a.cmp(&b));
            self.restless.dedup();
        }
        self.restless.retain(|&index| {
            let (is_shown, may_move) = (is_shown(layout, index), may_move(layout, index));
            if is_shown && !may_move {
                self.grid.add(index, &area(layout, index));
            }
            is_shown && may_move
        });
    }

    fn build(&mut self, layout: &Layout<'_>, all: impl Iterator<Item = ObjectIndex>) {
        self.changed.clear();
        self.restless.clear();
        let still =
            all.inspect(|_| self.room += 2).filter(|&index| is_shown(layout, index)).filter(|&index| {
                let may_move = may_move(layout, index);
                self.restless.extend(may_move.then_some(index));
                !may_move
            });
        self.grid.build(still.map(|index| (index, area(layout, index))));
        self.revision = layout.names.revision();
    }

    /// Adds, perhaps more than once, each button that may be at a point, and perhaps objects that have their indices.
    pub fn search(&self, point: Vec2, found: &mut Vec<ObjectIndex>) {
        found.extend(&self.restless);
        self.grid.search(&Shape::upright(point, Vec2::ZERO), 0.0, |index| found.push(index));
    }
}

fn is_shown(layout: &Layout<'_>, index: ObjectIndex) -> bool {
    layout.tree.details(index).solid != 0.0 && layout.tree.is_visible(index)
}

fn may_move(layout: &Layout<'_>, index: ObjectIndex) -> bool {
    layout.tree.lineage(index).any(|outer| layout.view(outer).may_move())
}

/// A little larger than its box, since `Shape::contains` rounds otherwise than the grid.
fn area(layout: &Layout<'_>, index: ObjectIndex) -> Shape {
    let shape = layout.shape(index);
    Shape::upright(shape.centre, shape.reach() * 1.01)
}
