//! The situations that have been seen, and the steps between them.

use crate::explorer::Verdict;
use crate::step::Play;
use std::{cmp::Reverse, collections::BinaryHeap};

/// A situation, by the order in which they were found.
pub type Id = u32;

/// The stage as it was given, before its first tick. It is no situation.
pub const ROOT: Id = 0;

/// The most situations that a `Link` can tell apart.
pub const MOST_SITUATIONS: usize = (1 << 30) - 1;

pub struct Node {
    pub hash: u128,
    /// The situation that it was first reached from, which has a lower id, and how.
    pub parent: Id,
    pub play: Play,
    pub verdict: Verdict,
    /// The size of the largest situation on that way, and how often the way has set such a record.
    pub largest: usize,
    pub swellings: u32,
}

/// A step, in four bytes: where it leads, whether it is a move, and whether it has a fault.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Link(u32);

impl Link {
    pub fn new(to: Id, is_move: bool, has_fault: bool) -> Self {
        Self(to << 2 | u32::from(is_move) << 1 | u32::from(has_fault))
    }

    pub fn to(self) -> Id {
        self.0 >> 2
    }

    pub fn is_move(self) -> bool {
        self.0 & 2 != 0
    }

    pub fn has_fault(self) -> bool {
        self.0 & 1 != 0
    }
}

#[derive(Default)]
pub struct Map {
    pub nodes: Vec<Node>,
    /// Those of one node after those of another, in the order of the nodes.
    pub links: Vec<Link>,
    /// Where the links of each node end, for the nodes from which every step has been tried.
    ends: Vec<usize>,
}

impl Map {
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..).take(self.nodes.len())
    }

    /// How many nodes have all their links. The next one may have some.
    pub fn finished(&self) -> usize {
        self.ends.len()
    }

    pub fn finish_node(&mut self) {
        self.ends.push(self.links.len());
    }

    pub fn links_of(&self, id: Id) -> &[Link] {
        let end = |id: usize| self.ends.get(id).copied().unwrap_or(self.links.len());
        &self.links[(id as usize).checked_sub(1).map_or(0, end)..end(id as usize)]
    }

    /// For each node, whether it leads to the goal or to a node whose steps have not all been tried.
    pub fn hopeful(&self) -> Vec<bool> {
        // The links by where they lead: a counting sort, after which `starts[n]` is the first of those to `n`.
        let mut starts = vec![0; self.nodes.len() + 1];
        self.links.iter().for_each(|link| starts[link.to() as usize] += 1);
        (1..starts.len()).for_each(|id| starts[id] += starts[id - 1]);
        let mut sources = vec![ROOT; self.links.len()];
        for (from, link) in self.ids().flat_map(|id| self.links_of(id).iter().map(move |link| (id, link))) {
            starts[link.to() as usize] -= 1;
            sources[starts[link.to() as usize]] = from;
        }
        let is_source = |(id, node): (usize, &Node)| node.verdict.is_goal || id >= self.finished();
        let mut hopeful: Vec<bool> = self.nodes.iter().enumerate().map(is_source).collect();
        let mut pending: Vec<usize> = (0..hopeful.len()).filter(|&id| hopeful[id]).collect();
        while let Some(id) = pending.pop() {
            for &from in &sources[starts[id]..starts[id + 1]] {
                if !std::mem::replace(&mut hopeful[from as usize], true) {
                    pending.push(from as usize);
                }
            }
        }
        hopeful
    }

    /// The way to each node with the fewest moves and, of those, the fewest waits.
    pub fn routes(&self) -> Routes {
        let unreached = Route { cost: (u32::MAX, 0), from: ROOT, by: Link(0) };
        let mut routes = vec![unreached; self.nodes.len()];
        routes[ROOT as usize].cost = (0, 0);
        let mut pending = BinaryHeap::from([Reverse(((0, 0), ROOT))]);
        while let Some(Reverse((cost, from))) = pending.pop() {
            if cost != routes[from as usize].cost {
                continue;
            }
            for &by in self.links_of(from) {
                let (cost, route) = (after(cost, by), &mut routes[by.to() as usize]);
                if cost < route.cost {
                    *route = Route { cost, from, by };
                    pending.push(Reverse((cost, by.to())));
                }
            }
        }
        Routes(routes)
    }
}

/// Moves, then other steps.
type Cost = (u32, u32);

fn after((moves, waits): Cost, link: Link) -> Cost {
    (moves + u32::from(link.is_move()), waits + u32::from(!link.is_move()))
}

#[derive(Clone, Copy)]
struct Route {
    cost: Cost,
    from: Id,
    by: Link,
}

pub struct Routes(Vec<Route>);

/// The links from the root, each with the node that it leaves.
pub type Way = Vec<(Id, Link)>;

impl Routes {
    /// A shortest way whose last link is one of those wanted.
    pub fn shortest(&self, map: &Map, is_wanted: impl Fn(Link) -> bool) -> Option<Way> {
        let links = map.ids().flat_map(|from| map.links_of(from).iter().map(move |&link| (from, link)));
        let wanted = links.filter(|&(_, link)| is_wanted(link));
        let last = wanted.min_by_key(|&(from, link)| after(self.0[from as usize].cost, link))?;
        let before = |&(node, _): &(Id, Link)| {
            let Route { from, by, .. } = self.0[node as usize];
            (node != ROOT).then_some((from, by))
        };
        let mut way: Way = std::iter::successors(Some(last), before).collect();
        way.reverse();
        Some(way)
    }
}
