//! Keeps the visible children of each parent in the order that they are drawn, from the first drawing on.
//!
//! The end of each tick files the objects that have changed. So a drawing sorts only what was spawned since.

use super::Layout;
use super::order::{Around, Values};
use crate::body::Face;
use crate::caption::Caption;
use crate::scene::index::{NameId, ObjectIndex};
use crate::scene::tree::Reader;
use crate::slab::{NIL, Slab, prefetch};
use crate::sort::sort_by;
use crate::time::Time;
use crate::used;
use crate::{Canvas, ObjectId};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// So many objects that were spawned since the last tick are sorted on the stack.
const FEW: usize = 512;

/// How many siblings ahead a drawing fetches.
const AHEAD: usize = 16;

/// What decides where an object is filed.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rank {
    parent: ObjectIndex,
    z: f32,
    place: u64,
}

impl Rank {
    /// `None` for an object that is gone, or is not `visible` itself.
    fn of(layout: &Layout<'_>, index: ObjectIndex) -> Option<Self> {
        let (tree, node) = (layout.tree, layout.tree.node(index));
        let is_shown = tree.index(tree.id(index)).is_some() && tree.details(index).visible != 0.0;
        is_shown.then(|| Self { parent: node.parent(), z: layout.z(index), place: node.place() })
    }

    #[inline]
    fn compare(one: Option<Self>, other: Option<Self>) -> Ordering {
        let key = |rank: Option<Self>| rank.map(|Self { parent, z, place }| (parent, z, place));
        key(one).partial_cmp(&key(other)).unwrap_or(Ordering::Equal)
    }
}

/// All that a drawing reads of most objects besides their motions, in half a cache line.
#[derive(Clone, Copy, Debug)]
struct Card {
    face: Face,
    picture: NameId,
    /// In `Drawing::families`, if it has visible children.
    children: u32,
}

#[derive(Debug, Default)]
struct Siblings {
    /// From back to front.
    order: Vec<ObjectIndex>,
    has_leavers: bool,
}

/// It is worked out again by the next tick, so a clone need not copy it.
#[derive(Debug, Default)]
pub struct Drawing {
    /// Drawing only borrows a stage, so this is how it tells the next tick.
    is_wanted: AtomicBool,
    /// By index; `None` for an object that is in no list.
    ranks: Vec<Option<Rank>>,
    cards: Vec<Card>,
    roots: Siblings,
    families: Slab<Siblings>,
    /// What the next update looks at. Between ticks, the objects whose `z` is being tweened.
    pub changed: Vec<ObjectIndex>,
    /// Only during an update: the objects to file, and the parents whose lists some have left.
    arrivals: Vec<(Option<Rank>, ObjectIndex)>,
    deserted: Vec<ObjectIndex>,
}

impl Clone for Drawing {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl Drawing {
    #[inline]
    pub fn is_wanted(&self) -> bool {
        self.is_wanted.load(Relaxed) && used::DRAWING.is_noted()
    }

    /// Files the objects in `changed` again or, with `afresh`, all.
    pub fn update(&mut self, layout: &Layout<'_>, afresh: bool) {
        if afresh {
            self.forget();
            self.changed.extend(layout.tree.indices());
        }
        let count = layout.tree.index_count();
        self.ranks.resize(count, None);
        self.cards.resize(count, Card { face: Face::VARYING, picture: NameId::NONE, children: NIL });
        let mut changed = core::mem::take(&mut self.changed);
        changed.retain(|&index| self.look_at(layout, index));
        // One that is also listed as changed would stay twice.
        sort_by(&mut changed, |a, b| a.cmp(&b));
        changed.dedup();
        self.changed = changed;
        while let Some(parent) = self.deserted.pop() {
            self.drop_leavers(parent);
        }
        let mut arrivals = core::mem::take(&mut self.arrivals);
        sort_by(&mut arrivals, |a, b| Rank::compare(a.0, b.0));
        arrivals.dedup_by_key(|arrival| arrival.1);
        let parent = |arrival: &(Option<Rank>, ObjectIndex)| arrival.0.map(|rank| rank.parent);
        for siblings in arrivals.chunk_by(|a, b| parent(a) == parent(b)) {
            self.merge(parent(&siblings[0]).unwrap_or_default(), siblings);
        }
        arrivals.clear();
        self.arrivals = arrivals;
    }

    fn forget(&mut self) {
        for Card { children, .. } in self.cards.drain(..).filter(|card| card.children != NIL) {
            self.families[children].order.clear();
            self.families.free(children);
        }
        self.ranks.clear();
        self.roots.order.clear();
        self.changed.clear();
    }

    /// Returns whether it must be looked at after each tick.
    fn look_at(&mut self, layout: &Layout<'_>, index: ObjectIndex) -> bool {
        let rank = Rank::of(layout, index);
        if rank != self.ranks[index.get()] {
            if let Some(Rank { parent, .. }) = self.ranks[index.get()].take()
                && !core::mem::replace(&mut self.siblings(parent).has_leavers, true)
            {
                self.deserted.push(parent);
            }
            self.arrivals.extend(rank.map(|_| (rank, index)));
        }
        let (view, picture, card) =
            (layout.view(index), layout.tree.node(index).picture(), &mut self.cards[index.get()]);
        let is_text = layout.names.text(picture).is_some_and(Caption::is_packed_in);
        (card.face, card.picture) = (if is_text { Face::VARYING } else { Face::of(&view) }, picture);
        rank.is_some() && view.tweens_z()
    }

    /// It gives a parent a list if it has none.
    fn siblings(&mut self, parent: ObjectIndex) -> &mut Siblings {
        let Some(Card { children, .. }) = self.cards.get_mut(parent.get()) else { return &mut self.roots };
        if *children == NIL {
            *children = self.families.recycle().unwrap_or_else(|| self.families.insert(Siblings::default()));
        }
        &mut self.families[*children]
    }

    fn drop_leavers(&mut self, parent: ObjectIndex) {
        let mut order = core::mem::take(self.siblings(parent)).order;
        order.retain(|index| self.ranks[index.get()].is_some());
        let is_empty = order.is_empty();
        self.siblings(parent).order = order;
        if is_empty && let Some(card) = self.cards.get_mut(parent.get()) {
            self.families.free(core::mem::replace(&mut card.children, NIL));
        }
    }

    /// It works from the front, where new objects mostly go.
    fn merge(&mut self, parent: ObjectIndex, arrivals: &[(Option<Rank>, ObjectIndex)]) {
        let mut order = core::mem::take(&mut self.siblings(parent).order);
        let mut old = order.len();
        order.resize(old + arrivals.len(), ObjectIndex::NONE);
        for (behind, &(rank, index)) in arrivals.iter().enumerate().rev() {
            let at =
                order[..old].partition_point(|other| Rank::compare(self.ranks[other.get()], rank).is_lt());
            order.copy_within(at..old, at + behind + 1);
            (order[at + behind], self.ranks[index.get()], old) = (index, rank, at);
        }
        self.siblings(parent).order = order;
    }

    pub fn draw(&self, layout: &Layout<'_>, values: Values<'_>, canvas: &mut (impl Canvas + ?Sized)) {
        used::DRAWING.note();
        self.is_wanted.store(true, Relaxed);
        let is_new = |index: &ObjectIndex| self.ranks.get(index.get()).is_none_or(Option::is_none);
        let changed = layout.tree.changes.waiting_for(Reader::Drawing);
        let Some(changed) = changed.filter(|changed| changed.iter().all(is_new)) else {
            return layout.draw(values, canvas);
        };
        let (mut few, mut many) = ([ObjectIndex::NONE; FEW], Vec::new());
        let new = few.get_mut(..changed.len()).unwrap_or_else(|| {
            many.resize(changed.len(), ObjectIndex::NONE);
            &mut many
        });
        new.copy_from_slice(changed);
        sort_by(new, |a, b| Rank::compare(Rank::of(layout, a), Rank::of(layout, b)));
        let new = &new[new.partition_point(|&index| Rank::of(layout, index).is_none())..];
        let painter = Painter { drawing: self, layout, values, new, now: layout.common_time() };
        painter.draw_children(ObjectIndex::NONE, &self.roots.order, Around::STAGE, canvas);
    }
}

struct Painter<'a> {
    drawing: &'a Drawing,
    layout: &'a Layout<'a>,
    values: Values<'a>,
    /// The visible objects that are not filed yet, by rank.
    new: &'a [ObjectIndex],
    now: Option<Time>,
}

impl Painter<'_> {
    fn draw_children(
        &self,
        parent: ObjectIndex,
        mut filed: &[ObjectIndex],
        around: Around,
        canvas: &mut (impl Canvas + ?Sized),
    ) {
        let Self { drawing, layout, .. } = *self;
        let parent_of = |index: &ObjectIndex| layout.tree.node(*index).parent();
        let from_own = &self.new[self.new.partition_point(|index| parent_of(index) < parent)..];
        for &index in from_own.iter().take_while(|index| parent_of(index) == parent) {
            let rank = Rank::of(layout, index);
            let is_behind = |other: &ObjectIndex| Rank::compare(drawing.ranks[other.get()], rank).is_lt();
            let (behind, rest) = filed.split_at(filed.partition_point(is_behind));
            self.draw_filed(behind, around, canvas);
            layout.draw_family(index, around, self.values, canvas);
            filed = rest;
        }
        self.draw_filed(filed, around, canvas);
    }

    fn draw_filed(&self, filed: &[ObjectIndex], around: Around, canvas: &mut (impl Canvas + ?Sized)) {
        let Self { drawing, layout, .. } = *self;
        let (poses, cards) = (layout.tree.poses(), &drawing.cards[..]);
        let (looks, names, has_new) =
            (layout.tree.detail_store().looks(), layout.names, !self.new.is_empty());
        for (number, &index) in filed.iter().enumerate() {
            if let Some(coming) = filed.get(number + AHEAD) {
                prefetch(poses, coming.get());
                prefetch(cards, coming.get());
            }
            let (pose, card) = (&poses[index.get()], &cards[index.get()]);
            let placed = looks.quick_placement(pose, self.now.unwrap_or_else(|| layout.quick_time(index)));
            let own = match placed {
                Some((transform, alpha)) if card.face.is_steady() => {
                    let own = around.times(transform, glam::Vec4::new(1.0, 1.0, 1.0, alpha));
                    if let Some((res, picture)) = names.text_and_picture(card.picture) {
                        let object = ObjectId { index: index.raw(), generation: pose.generation };
                        canvas.draw(&card.face.sprite(object, res, picture, own.to_stage, own.shade));
                    }
                    own
                }
                _ => layout.draw_one(index, placed.map(|placed| placed.0), around, self.values, canvas),
            };
            if card.children != NIL || has_new {
                let children =
                    if card.children == NIL { &[][..] } else { &drawing.families[card.children].order };
                if has_new {
                    self.draw_children(index, children, own, canvas);
                } else {
                    self.draw_filed(children, own, canvas);
                }
            }
        }
    }
}
