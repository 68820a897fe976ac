//! Diagrams of machines, as Mermaid and DOT. This file chooses the machines to draw.

mod dot;
mod mermaid;
mod sketch;

use crate::{Graph, Stage};
use alloc::{string::String, vec::Vec};
use sketch::Sketch;

/// Several machines in one picture, with an arrow for each `set` or `apply` that reaches from one to another.
///
/// A command names an object, not a machine, so a diagram must be told which machine has which name.
/// [`Stage::diagram`] takes that from a stage.
///
/// ```
/// use kareta::{graph::Diagram, machine};
///
/// machine! {
///     struct Switch;
///     st = "off" { click { go="on" } }
///     st = "on" { set { obj="lamp" st="lit" } }
/// }
/// machine! {
///     struct Lamp;
///     st = "dark" {}
///     st = "lit" {}
/// }
///
/// let diagram = Diagram::new().machine(Switch::GRAPH).object("lamp", Lamp::GRAPH);
/// assert!(diagram.to_mermaid().contains("m0_s1 --> m1_s1 : set"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Diagram {
    members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub graph: &'static Graph,
    /// The names of its objects, sorted.
    pub names: alloc::collections::BTreeSet<String>,
}

impl Diagram {
    /// A diagram of no machines.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a machine, unless it is there already.
    #[must_use]
    pub fn machine(mut self, graph: &'static Graph) -> Self {
        self.member(graph);
        self
    }

    /// Adds a machine, unless it is there already, and leads the arrows for `obj="name"` to it.
    #[must_use]
    pub fn object(mut self, name: impl Into<String>, graph: &'static Graph) -> Self {
        self.member(graph).names.insert(name.into());
        self
    }

    /// The source of a Mermaid state diagram. The same machines always give the same bytes.
    #[must_use]
    pub fn to_mermaid(&self) -> String {
        mermaid::write(&Sketch::of_several(&self.members))
    }

    /// The source of a Graphviz graph. The same machines always give the same bytes.
    #[must_use]
    pub fn to_dot(&self) -> String {
        dot::write(&Sketch::of_several(&self.members))
    }

    fn member(&mut self, graph: &'static Graph) -> &mut Member {
        let known = self.members.iter().position(|member| member.graph.is_same_machine(graph));
        let place = known.unwrap_or_else(|| {
            self.members.push(Member { graph, names: Default::default() });
            self.members.len() - 1
        });
        &mut self.members[place]
    }
}

impl Graph {
    /// The source of a Mermaid state diagram of this machine. It always gives the same bytes.
    ///
    /// ```
    /// kareta::machine! {
    ///     struct Lamp;
    ///     st = "off" { click { go="on" } }
    ///     st = "on" { wait { t=3s go="off" } }
    /// }
    ///
    /// assert!(Lamp::GRAPH.to_mermaid().contains("s0 --> s1 : click"));
    /// ```
    #[must_use]
    pub fn to_mermaid(&self) -> String {
        mermaid::write(&Sketch::of_one(self))
    }

    /// The source of a Graphviz graph of this machine, for `dot -Tsvg`. It always gives the same bytes.
    #[must_use]
    pub fn to_dot(&self) -> String {
        dot::write(&Sketch::of_one(self))
    }

    /// A constant has no one address, and two modules may each have a `Lamp`.
    fn is_same_machine(&self, other: &Self) -> bool {
        let states = |graph: &Self| graph.states.iter().map(|state| (state.name, state.parent, state.shape));
        // An interpreted machine's graph has no fingerprints.
        let is_alike = self.digests.states.iter().zip(other.digests.states).all(|(a, b)| a == b);
        core::ptr::eq(self, other)
            || ((self.name, self.file, self.start) == (other.name, other.file, other.start)
                && states(self).eq(states(other))
                && is_alike)
    }
}

impl<H> Stage<H> {
    /// A diagram of the machines that are on the stage now, under their objects' names, in spawn order.
    #[must_use]
    pub fn diagram(&self) -> Diagram {
        let scene = &self.scene;
        let mut objects: Vec<_> = scene.tree.indices().collect();
        objects.sort_unstable_by_key(|&index| scene.node(index).place());
        objects.into_iter().fold(Diagram::new(), |diagram, index| {
            match (scene.pool(index).map(|pool| pool.described()), self.name(scene.id(index))) {
                (Some(graph), Some(name)) => diagram.object(name, graph),
                (Some(graph), None) => diagram.machine(graph),
                (None, _) => diagram,
            }
        })
    }
}
