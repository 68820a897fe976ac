//! All of a stage that does not depend on its host's type: plain data, so that a clone is a snapshot.
//!
//! A scene is made of *parts*. Each owns its fields and knows nothing of [`Scene`]; one that needs another is
//! lent it. The methods of `Scene` are the changes and questions that span several parts.

// The parts.
mod cascade;
mod groups;
mod index;
mod names;
mod pointer;
mod pool;
mod queue;
mod schedule;
mod screens;
mod sounds;
mod space;
mod trails;
mod tree;
#[allow(missing_docs, reason = "only the explorer sees these")]
mod witness;

// What spans them.
mod attach;
pub mod contact;
mod guards;
mod hold;
mod lookup;
mod objects;
mod overlaps;
mod picture;
mod play;
mod polls;
mod post;
mod signals;
mod switches;

pub use groups::Group;
pub use index::{NameId, ObjectIndex, PoolId, PoolSlot};
pub use pointer::{Grab, Pointer, PointerId, Press, Release};
#[cfg(feature = "serde")]
pub use pointer::{PointerState, Spot};
pub use pool::{Input, Pool, Store};
pub use post::Message;
pub use queue::{Action, Delivery, Queued};
pub use screens::Screens;
#[cfg(feature = "serde")]
pub use sounds::Playing;
pub use space::Shape;
pub use tree::Node;
#[cfg(feature = "serde")]
pub use witness::Witness;
pub use witness::{Question, Roll, Sighting};

use crate::body::{BodyMut, BodyView, Param};
use crate::fault::FaultLog;
use crate::graph::StateId;
use crate::operand::Par;
use crate::time::Time;
use crate::words::Kind;
use crate::{Body, Graph, ObjectId};
use alloc::vec::Vec;
use core::any::TypeId;
use space::Layout;

/// The hash maps in here are only ever looked up, so their order cannot reach a result.
#[derive(Debug, Default)]
pub struct Scene {
    /// It never goes back, and no deadline is before it.
    now: Time,
    pub tree: tree::Tree,
    /// By `PoolId`. None is ever removed.
    pools: Vec<Pool>,
    /// Sorted.
    pool_of: Vec<(TypeId, PoolId)>,
    pub names: names::Names,
    groups: groups::Groups,
    watches: groups::Watches,
    polls: polls::Polls,
    pub screens: Screens,
    pub schedule: schedule::Schedule,
    pub queue: queue::Queue,
    pub cascade: cascade::Cascade,
    pub space: space::Space,
    pub contacts: space::Contacts,
    /// For `hit` and `part`.
    pub world: Option<alloc::boxed::Box<contact::World>>,
    pub pointer: pointer::PointerState,
    pub sounds: sounds::Sounds,
    pub witness: witness::Seat,
    pub faults: FaultLog,
    pub spare: Spare,
}

clone_reusing_memory!(Scene {
    now,
    tree,
    pools,
    pool_of,
    names,
    groups,
    watches,
    polls,
    screens,
    schedule,
    queue,
    cascade,
    space,
    contacts,
    world,
    pointer,
    sounds,
    witness,
    faults,
    spare
});

/// Lists that are kept only for their memory. Whoever needs one takes it, and puts it back.
#[derive(Debug, Default)]
pub struct Spare {
    /// For packing a caption.
    pub text: alloc::string::String,
    /// For the receivers of a `set`.
    pub receivers: Vec<ObjectIndex>,
    /// For objects that the stage goes through while their machines run.
    pub objects: Vec<ObjectIndex>,
}

clone_reusing_memory!(Spare { text, receivers, objects });

impl Scene {
    pub fn with_seed(seed: u64) -> Self {
        Self { tree: tree::Tree::with_seed(seed), ..Self::default() }
    }

    #[inline]
    pub fn now(&self) -> Time {
        self.now
    }

    /// Moves the clock on, to no later than the next deadline.
    #[inline]
    pub fn advance_to(&mut self, now: Time) {
        self.now = now;
    }

    /// Forgets what has been counted towards runaways, once nothing is left to do in this instant.
    #[inline]
    pub fn end_instant(&mut self) {
        self.cascade.end_instant(&mut self.tree);
        self.queue.end_instant();
    }

    /// Replaces an object's deadline, which is on the stage's clock and not in the past.
    #[inline]
    pub fn schedule(&mut self, index: ObjectIndex, due: Time) {
        self.schedule.set(index, self.tree.node(index), due);
    }

    /// Gives an object a turn in this instant, as an effect of the current one.
    pub fn rouse(&mut self, index: ObjectIndex) {
        self.cascade.note_woken(index);
        self.schedule(index, self.now);
    }

    #[inline]
    pub fn node(&self, index: ObjectIndex) -> &Node {
        self.tree.node(index)
    }

    #[inline]
    pub fn id(&self, index: ObjectIndex) -> ObjectId {
        self.tree.id(index)
    }

    /// The index of a live object.
    #[inline]
    pub fn index(&self, id: impl Into<ObjectId>) -> Option<ObjectIndex> {
        self.tree.index(id.into())
    }

    #[cfg(feature = "serde")]
    pub fn pools(&self) -> &[Pool] {
        &self.pools
    }

    #[inline]
    pub fn pool_at(&self, pool: PoolId) -> &Pool {
        &self.pools[pool.get()]
    }

    #[inline]
    pub fn pool_at_mut(&mut self, pool: PoolId) -> &mut Pool {
        &mut self.pools[pool.get()]
    }

    /// `None` for a prop.
    #[inline]
    pub fn pool(&self, index: ObjectIndex) -> Option<&Pool> {
        self.pools.get(self.node(index).pool().get())
    }

    pub fn graph(&self, index: ObjectIndex) -> Option<&'static Graph> {
        self.pool(index).map(|pool| pool.graph)
    }

    #[inline]
    pub fn is_paused(&self, index: ObjectIndex) -> bool {
        self.tree.is_paused(index)
    }

    /// For asking where objects are.
    #[inline]
    pub fn layout(&self) -> Layout<'_> {
        Layout::new(&self.tree, &self.names, &self.pointer, self.now)
    }

    #[inline]
    pub fn view(&self, index: ObjectIndex) -> BodyView<'_> {
        self.layout().view(index)
    }

    /// For an object that is not paused, or has been paused since it was spawned.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn body_mut(&mut self, index: ObjectIndex) -> BodyMut<'_> {
        self.space.note_moved(index);
        self.tree.body_mut(index, self.now)
    }

    #[inline]
    pub fn body(&self, index: ObjectIndex) -> Body {
        self.layout().body(index)
    }

    /// Reads a parameter that was resolved for this object.
    #[inline]
    pub fn read(&self, index: ObjectIndex, par: Par) -> f32 {
        match par {
            Par::Body(Param::X) if self.is_held(index) => self.body(index).position.x,
            Par::Body(Param::Y) if self.is_held(index) => self.body(index).position.y,
            Par::Body(param) => self.view(index).param(param),
            Par::Var(var) | Par::Foreign(var) => {
                let node = self.node(index);
                let pool = self.pool_at(node.pool());
                let vars = pool.vars(node.slot());
                if pool.graph.has(Kind::Tween.bit()) {
                    self.view(index).var(var, vars)
                } else {
                    vars[usize::from(var)]
                }
            }
        }
    }

    pub fn write_var(&mut self, index: ObjectIndex, var: u16, value: f32) {
        let node = *self.tree.node(index);
        let pool = &mut self.pools[node.pool().get()];
        let (has_tweens, vars) = (pool.graph.has(Kind::Tween.bit()), pool.vars_mut(node.slot()));
        if has_tweens {
            self.tree.body_mut(index, self.now).write_var(var, value, vars);
        } else {
            self.tree.changes.note(index, tree::Reader::Polls.bit());
            vars[usize::from(var)] = value;
        }
    }

    /// As [`Self::body_mut`], for a machine.
    pub fn body_and_vars(&mut self, index: ObjectIndex) -> (BodyMut<'_>, &mut [f32]) {
        let node = *self.tree.node(index);
        self.space.note_moved(index);
        (self.tree.body_mut(index, self.now), self.pools[node.pool().get()].vars_mut(node.slot()))
    }

    pub fn param(&self, id: ObjectId, name: &str) -> Option<f32> {
        let index = self.index(id)?;
        Some(self.read(index, Par::named(name, self.graph(index).map_or(&[], Graph::vars))?))
    }

    /// A machine's innermost state or, before its first entry, the one that it will start in.
    #[inline]
    pub fn state(&self, index: ObjectIndex) -> Option<StateId> {
        let (node, graph) = (self.node(index), self.graph(index)?);
        Some(if node.has_entered() { node.state() } else { graph.first_leaf(node.state()) })
    }

    pub fn state_name(&self, id: ObjectId) -> Option<&str> {
        let index = self.index(id)?;
        match self.graph(index) {
            Some(graph) => Some(graph.state(self.state(index)?).name),
            None => self.names.text(self.node(index).prop_state()),
        }
    }
}
