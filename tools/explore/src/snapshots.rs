//! The worlds of situations that are still to be played from. A stage is large beside what a node holds, so only
//! some are kept, and the others are made again by playing from an ancestor.

use crate::identity::Part;
use crate::log::Log;
use crate::map::{Id, Map, ROOT};
use crate::step::{Hands, World};
use kareta::Host;
use std::collections::VecDeque;

const MOST_ANCESTORS: usize = 64;

/// Roughly the bytes of a world, given the size of its print.
fn weight(size: usize) -> usize {
    (24 << 10) + 16 * size
}

pub struct Snapshots<H> {
    /// In the order of their ids, each with its weight.
    kept: VecDeque<(Id, World<H>, usize)>,
    weight: usize,
    /// The prints of situations' objects, which are far smaller and have a budget of their own.
    parts: VecDeque<(Id, Vec<Part>)>,
    parts_weight: usize,
    budget: usize,
    /// Some ancestors of the last world that was made again, from the root on. Its successors mostly share them.
    ancestors: Vec<(Id, World<H>)>,
    /// Kept for their memory.
    spare: Vec<World<H>>,
    log: Log,
}

impl<H: Host + Clone> Snapshots<H> {
    pub fn new(root: &World<H>, budget: usize) -> Self {
        let ancestors = vec![(ROOT, root.clone())];
        Self {
            kept: VecDeque::new(),
            weight: 0,
            parts: VecDeque::new(),
            parts_weight: 0,
            budget,
            ancestors,
            spare: Vec::new(),
            log: Log::default(),
        }
    }

    /// Keeps a new situation's world and the prints of its objects, as far as there is room.
    pub fn offer(&mut self, id: Id, world: &World<H>, size: usize, parts: &[Part]) {
        if self.parts_weight < self.budget {
            self.parts_weight += size_of_val(parts);
            self.parts.push_back((id, parts.into()));
        }
        if self.weight < self.budget {
            self.weight += weight(size);
            self.kept.push_back((id, copy(world, &mut self.spare), weight(size)));
        }
    }

    pub fn give_back(&mut self, world: World<H>) {
        self.spare.push(world);
    }

    /// Situations are taken in the order of their ids.
    pub fn take(&mut self, id: Id, map: &Map, hands: &Hands<H>) -> (World<H>, Option<Vec<Part>>) {
        let parts = take_first(&mut self.parts, |parts| parts.0 == id).map(|parts| parts.1);
        self.parts_weight -= parts.as_deref().map_or(0, size_of_val);
        let Some((_, world, weight)) = take_first(&mut self.kept, |kept| kept.0 == id) else {
            return (self.make_again(id, map, hands), parts);
        };
        self.weight -= weight;
        (world, parts)
    }

    fn make_again(&mut self, id: Id, map: &Map, hands: &Hands<H>) -> World<H> {
        let (mut way, mut node) = (Vec::new(), id);
        let mut world = loop {
            let known = self.ancestors.partition_point(|ancestor| ancestor.0 <= node);
            self.spare.extend(self.ancestors.drain(known..).map(|ancestor| ancestor.1));
            if self.ancestors[known - 1].0 == node {
                break copy(&self.ancestors[known - 1].1, &mut self.spare);
            }
            way.push(node);
            node = map.node(node).parent;
        };
        for (left, &node) in way.iter().enumerate().rev() {
            // Its faults are known.
            let _ = hands.make(&map.node(node).play, &mut world.stage, &mut world.host, &mut self.log);
            if left == 3 || left.is_power_of_two() {
                self.ancestors.push((node, copy(&world, &mut self.spare)));
            }
        }
        let excess = self.ancestors.len().saturating_sub(MOST_ANCESTORS);
        self.ancestors.drain(1..=excess);
        world
    }
}

fn take_first<T>(queue: &mut VecDeque<T>, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
    if queue.front().is_some_and(is_wanted) { queue.pop_front() } else { None }
}

fn copy<H: Clone>(source: &World<H>, spare: &mut Vec<World<H>>) -> World<H> {
    let Some(mut world) = spare.pop() else { return source.clone() };
    world.clone_from(source);
    world
}

#[cfg(test)]
mod tests {
    use crate::Explorer;
    use kareta::{Stage, machine};

    machine! {
        struct Dial { notch: u32 = 0 }
        st = "still" {
            init  { w=10 h=10 }
            click { when=(self.notch < 20) p=0.5 go="turning" }
        }
        st = "turning" { wait { t=100 do=(self.notch += 1) go="still" } }
    }

    #[test]
    fn worlds_that_are_made_again_give_the_same_report() {
        let mut stage = Stage::new();
        let dials = [0.0, 20.0].map(|x| stage.spawn(Dial::default()).at(x, 0.0).id());
        let reports = [usize::MAX, 100 << 10, 0].map(|budget| {
            let is_done =
                |stage: &Stage, (): &()| dials.iter().all(|&it| stage.data(it).unwrap().notch == 20);
            Explorer { budget, ..Explorer::new(stage.clone(), ()).goal(is_done) }.run()
        });
        for report in &reports {
            // Each dial is still at one of 21 notches, or has just begun to turn from one of 20.
            assert_eq!((report.situations(), report.solution().unwrap().len()), (41 * 41, 40));
            assert_eq!(report.to_string(), reports[0].to_string());
        }
    }
}
