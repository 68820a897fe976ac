//! All of a stage that does not depend on its host's type: plain data, so that a clone is a snapshot.

mod agenda;
mod cascade;
mod census;
mod collision;
mod grid;
mod groups;
mod hold;
mod layers;
mod lookup;
mod names;
mod objects;
mod post;
mod press;
mod sampler;
mod shape;
mod sounds;
#[allow(missing_docs, reason = "only generated code sees these")]
mod stride;
mod troupe;
mod wheel;

pub use cascade::MOST_WAITING;
pub use lookup::Group;
pub use names::Screens;
pub use objects::{DEEPEST, Node};
pub use post::{Delivery, Message, Queued, What};
pub use press::{Grab, Press};
pub use shape::Shape;
#[cfg(feature = "serde")]
pub use sounds::Playing;
pub use stride::Stride;
pub use troupe::Troupe;

use crate::body::{BodyMut, BodyView, Extra, ExtraSource, Param, Pose};
use crate::fault::FaultLog;
use crate::slab::{NIL, Slab};
use crate::time::Time;
use crate::value::Par;
use crate::{Body, Graph, ObjectId};
use alloc::{collections::VecDeque, vec::Vec};
use core::any::TypeId;
use hashbrown::HashMap;

/// The hash maps in here are only ever looked up, so their order cannot reach a result.
#[derive(Debug, Default)]
pub struct Scene {
    pub now: Time,
    pub seed: u64,
    /// How many objects have ever been spawned.
    pub spawned: u64,

    /// By object index, like `nodes`.
    pub poses: Vec<Pose>,
    pub nodes: Vec<Node>,
    /// Indices to use again, the last first.
    pub vacant: Vec<u32>,
    pub extras: Slab<Extra>,
    pub troupes: Vec<Troupe>,
    pub troupe_of: HashMap<TypeId, u16>,

    pub names: names::Names,
    /// Each named object, under its name in each scope around it.
    pub members: groups::Groups,
    pub census: census::Census,
    pub screens: Screens,
    pub sounds: sounds::Sounds,
    pub pointer: press::PointerState,
    pub collisions: collision::Collisions,

    pub wheel: wheel::Wheel,
    pub sampler: sampler::Sampler,
    /// Objects spawned since the last tick.
    pub fresh: Vec<u32>,
    /// The game's calls since the last tick.
    pub inbox: VecDeque<Queued>,
    /// What objects have done to each other in this instant.
    pub queue: VecDeque<Delivery>,
    /// Deliveries that wait for a paused object.
    pub held: HashMap<u32, Vec<Delivery>>,
    pub instant: objects::Instant,
    pub cascade: cascade::Cascade,
    pub ticking: bool,
    pub faults: FaultLog,
    /// Spare room for the receivers of a `set`.
    pub scratch: Vec<u32>,
    /// Spare room for objects that the stage goes through while their machines run.
    pub family: Vec<u32>,
}

clone_reusing_memory!(Scene {
    now,
    seed,
    spawned,
    poses,
    nodes,
    vacant,
    extras,
    troupes,
    troupe_of,
    names,
    members,
    census,
    screens,
    sounds,
    pointer,
    collisions,
    wheel,
    sampler,
    fresh,
    inbox,
    queue,
    held,
    instant,
    cascade,
    ticking,
    faults,
    scratch,
    family,
});

impl Scene {
    #[inline]
    pub fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    #[inline]
    pub fn node_mut(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }

    #[inline]
    pub fn pose(&self, index: u32) -> &Pose {
        &self.poses[index as usize]
    }

    #[inline]
    pub fn id(&self, index: u32) -> ObjectId {
        ObjectId { index, generation: self.pose(index).generation }
    }

    /// The index of a live object.
    #[inline]
    pub fn index(&self, id: impl Into<ObjectId>) -> Option<u32> {
        let ObjectId { index, generation } = id.into();
        let pose = self.poses.get(index as usize)?;
        (pose.generation == generation && !pose.is(Pose::DEAD)).then_some(index)
    }

    /// The indices of all live objects.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        (0..self.poses.len() as u32).filter(|&index| !self.pose(index).is(Pose::DEAD))
    }

    /// `None` for a prop.
    #[inline]
    pub fn troupe(&self, index: u32) -> Option<&Troupe> {
        self.troupes.get(usize::from(self.node(index).troupe))
    }

    pub fn graph(&self, index: u32) -> Option<&'static Graph> {
        self.troupe(index).map(|troupe| troupe.graph)
    }

    #[inline]
    pub fn is_paused(&self, index: u32) -> bool {
        self.pose(index).is(Pose::PAUSED)
    }

    #[inline]
    pub fn extra(&self, index: u32) -> &Extra {
        match self.node(index).extra {
            NIL => &Extra::NEW,
            extra => &self.extras[extra],
        }
    }

    /// For changes that move nothing.
    pub fn extra_mut(&mut self, index: u32) -> &mut Extra {
        let extra = &mut self.nodes[index as usize].extra;
        if *extra == NIL {
            *extra = self.extras.insert(Extra::NEW);
        }
        &mut self.extras[*extra]
    }

    #[inline]
    pub fn view(&self, index: u32) -> BodyView<'_> {
        let (pose, extra) = (self.pose(index), self.extra(index));
        let now = if pose.is(Pose::PAUSED) { extra.paused_at } else { self.now };
        BodyView { pose, extra, now, picture: self.names.picture(self.node(index).picture) }
    }

    /// For an object that is not paused, or has been paused since it was spawned.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn body_mut(&mut self, index: u32) -> BodyMut<'_> {
        self.collisions.grids.note_moved(index);
        let source = ExtraSource::Pooled(&mut self.extras, &mut self.nodes[index as usize].extra);
        BodyMut { pose: &mut self.poses[index as usize], source, now: self.now }
    }

    #[inline]
    pub fn body(&self, index: u32) -> Body {
        let body = self.view(index).body();
        self.held_at(index).map_or(body, |position| Body { position, ..body })
    }

    /// Reads a parameter that was resolved for this object.
    #[inline]
    pub fn read(&self, index: u32, par: Par) -> f32 {
        match par {
            Par::Body(Param::X) if self.is_held(index) => self.body(index).position.x,
            Par::Body(Param::Y) if self.is_held(index) => self.body(index).position.y,
            Par::Body(param) => self.view(index).param(param),
            Par::Var(var) | Par::Foreign(var) => {
                let node = self.node(index);
                self.troupes[usize::from(node.troupe)].vars(node.slot)[usize::from(var)]
            }
        }
    }

    pub fn var_mut(&mut self, index: u32, var: u16) -> &mut f32 {
        let Node { troupe, slot, .. } = *self.node(index);
        &mut self.troupes[usize::from(troupe)].vars_mut(slot)[usize::from(var)]
    }

    pub fn param(&self, id: ObjectId, name: &str) -> Option<f32> {
        let index = self.index(id)?;
        Some(self.read(index, Par::named(name, self.graph(index).map_or(&[], Graph::vars))?))
    }

    /// A machine's innermost state or, before its first entry, the one that it will start in.
    #[inline]
    pub fn state(&self, index: u32) -> Option<u16> {
        let (node, graph) = (self.node(index), self.graph(index)?);
        Some(if node.is(Node::ENTERED) { node.state } else { graph.first_leaf(node.state) })
    }

    pub fn state_name(&self, id: ObjectId) -> Option<&str> {
        let index = self.index(id)?;
        match self.graph(index) {
            Some(graph) => Some(graph.state(self.state(index)?).name),
            None => self.names.text(self.node(index).slot),
        }
    }
}
