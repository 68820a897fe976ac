//! Finds every situation, breadth first, and then the shortest ways among them.
//!
//! Waits and moves are taken in turn, so that a clock that counts for ever cannot keep the moves from being tried.

use crate::explorer::{Explorer, Verdict};
use crate::growth::Growth;
use crate::identity::Portrait;
use crate::map::{Id, Link, MOST_SITUATIONS, Map, Node, ROOT, Way};
use crate::player::{Flow, Halt, Origin, Outcome, Player};
use crate::snapshots::Snapshots;
use crate::step::{Play, Step, World};
use crate::story::Ending;
use crate::{Report, Trace};
use kareta::{Host, explore::Cast};
use std::collections::hash_map::{Entry, HashMap};
use std::hash::{BuildHasherDefault, Hasher};
use std::time::{Duration, Instant};
use std::{fmt::Debug, io::Write};

/// How often the situations of one play may outgrow all before them. Each takes longer than the last, so such a
/// search would not come to its limit.
pub const MOST_SWELLINGS: u32 = 2_000;

/// Which situations are hashed in full before they are played from, to check that steps hash all that they change.
/// A wrong part is handed down to those that follow, so it does not go unseen for long.
const ALL_CHECKED: Id = 2_000;
const CHECK_EVERY: Id = 16;

const PROGRESS_EVERY: Duration = Duration::from_secs(3);

pub fn run<'a, H: Host + Clone + Debug>(rules: &'a Explorer<'a, H>) -> Report<H> {
    let mut player = Player::new(rules);
    loop {
        let mut search = Search::new(rules);
        match search.run(&mut player).break_value() {
            Some(Halt::NewInterest) => player.caveats = <_>::default(),
            // A step may have changed an object that had no part in it.
            Some(Halt::Unrepeatable) if !player.is_thorough => player.is_thorough = true,
            halt => return report(player, &search.map, halt.map(|halt| (halt, search.growth.names()))),
        }
    }
}

/// For a key that is a hash already.
#[derive(Default)]
struct Hashed(u64);

impl Hasher for Hashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().copied().map_or(0, u64::from_le_bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

struct Search<'a, H> {
    rules: &'a Explorer<'a, H>,
    map: Map,
    seen: HashMap<u128, Id, BuildHasherDefault<Hashed>>,
    snapshots: Snapshots<H>,
    growth: Growth,
}

impl<'a, H: Host + Clone + Debug> Search<'a, H> {
    fn new(rules: &'a Explorer<'a, H>) -> Self {
        let (play, mut map) = (Play { step: Step::Start, luck: Box::new([]) }, Map::default());
        let verdict = Verdict { is_goal: false, broken: None };
        map.nodes.push(Node { hash: 0, parent: ROOT, play, verdict, largest: 0, swellings: 0 });
        Self {
            rules,
            map,
            seen: HashMap::default(),
            snapshots: Snapshots::new(&rules.start, rules.budget),
            growth: Growth::default(),
        }
    }

    fn run(&mut self, player: &mut Player<'a, H>) -> Flow {
        player.start(&mut |outcome| self.add(ROOT, outcome))?;
        self.map.finish_node();
        // A browser has no such clock, and no standard error.
        let mut told = (!cfg!(target_family = "wasm")).then(Instant::now);
        for id in ROOT + 1.. {
            let Some(node) = self.map.nodes.get(id as usize) else { break };
            if !node.verdict.is_goal {
                let (world, parts) = self.snapshots.take(id, &self.map, &player.hands);
                let is_checked = player.is_thorough || id < ALL_CHECKED || id % CHECK_EVERY == 0;
                let origin = match parts.filter(|_| !is_checked) {
                    Some(parts) => {
                        let portrait = Portrait { cast: Cast::of(&world.stage, &self.rules.ignored), parts };
                        Origin { world: &world, portrait, hash: node.hash }
                    }
                    None => player.origin(&world),
                };
                if origin.hash != node.hash {
                    return Flow::Break(Halt::Unrepeatable);
                }
                player.play_on(&origin, &mut |outcome| self.add(id, outcome))?;
                self.snapshots.give_back(world);
            }
            self.map.finish_node();
            if told.is_some_and(|told| told.elapsed() > PROGRESS_EVERY) {
                let (seen, left) = (self.seen.len(), self.map.nodes.len() - self.map.finished());
                // A test would hold back what `eprintln!` prints.
                let _ =
                    writeln!(std::io::stderr(), "exploring: {seen} situations, {left} still to play from");
                told = Some(Instant::now());
            }
        }
        Flow::Continue(())
    }

    fn add(&mut self, from: Id, outcome: &Outcome<'_, H>) -> Flow {
        let (count, print) = (self.seen.len(), outcome.print);
        let to = match self.seen.entry(print.hash) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(_) if count >= self.rules.limit.min(MOST_SITUATIONS) => {
                return Flow::Break(Halt::Limit);
            }
            Entry::Vacant(place) => {
                let (id, parent) = (count as Id + 1, self.map.node(from));
                let swellings = parent.swellings + u32::from(print.size > parent.largest);
                if swellings > MOST_SWELLINGS {
                    return Flow::Break(Halt::Swelling);
                }
                let (play, verdict, largest) =
                    (outcome.play(), outcome.verdict, parent.largest.max(print.size));
                self.map.nodes.push(Node {
                    hash: print.hash,
                    parent: from,
                    play,
                    verdict,
                    largest,
                    swellings,
                });
                self.growth.offer(count, outcome.world, &self.rules.ignored, outcome.decor);
                if !verdict.is_goal {
                    self.snapshots.offer(id, outcome.world, print.size, outcome.parts);
                }
                *place.insert(id)
            }
        };
        if to != from || outcome.has_fault {
            self.map.links.push(Link::new(to, outcome.step.is_move(), outcome.has_fault));
        }
        Flow::Continue(())
    }
}

fn report<H: Host + Clone + Debug>(
    mut player: Player<'_, H>,
    map: &Map,
    halt: Option<(Halt, Vec<String>)>,
) -> Report<H> {
    let (rules, routes, hopeful) = (player.rules, map.routes(), map.hopeful());
    let states = player.machines.iter().flat_map(|(graph, entered)| {
        let unreached = graph.states().iter().zip(entered).filter(|(_, entered)| !**entered);
        unreached.map(|(state, _)| (graph.name(), state.name()))
    });
    let unreached = states.collect();
    let notes = player.caveats.notes(rules, player.machines.iter().map(|known| known.0));
    let verdict = |link: Link| map.node(link.to()).verdict;
    let mut trace = |is_wanted: &dyn Fn(Link) -> bool, ending: &dyn Fn(Link) -> Ending| {
        let way = routes.shortest(map, is_wanted)?;
        let plays =
            follow(&mut player, map, &way).or_else(|| follow(&mut player, map, &as_found(map, &way)))?;
        Some(Trace::new(player.hands.clone(), plays, &rules.start, &ending(way.last()?.1)))
    };
    let broken = |link: Link| Ending::Violation(rules.nevers[verdict(link).broken.unwrap_or(0)].0.clone());
    Report {
        solution: trace(&|link| verdict(link).is_goal, &|_| Ending::Goal),
        dead_end: trace(&|link| rules.goal.is_some() && !hopeful[link.to() as usize], &|_| Ending::DeadEnd),
        violation: trace(&|link| verdict(link).broken.is_some(), &broken),
        fault: trace(&Link::has_fault, &|_| Ending::Fault),
        has_goal: rules.goal.is_some(),
        situations: map.nodes.len() - 1,
        halt,
        unreached,
        notes,
    }
}

/// The way by which the search came to the last link of another. Two plays to one situation may differ in what
/// is not compared, such as Rust's random numbers, so only this one is sure to lead on as it did.
fn as_found(map: &Map, way: &[(Id, Link)]) -> Way {
    let before = |&(id, _): &(Id, Link)| {
        let node = map.node(id);
        let link = map.links_of(node.parent).iter().find(|link| link.to() == id);
        link.filter(|_| id != ROOT).map(|&link| (node.parent, link))
    };
    let mut found: Way = std::iter::successors(way.last().copied(), before).collect();
    found.reverse();
    found
}

/// Plays along a way, so that a trace holds only what has really happened in one run.
fn follow<H: Host + Clone + Debug>(
    player: &mut Player<'_, H>,
    map: &Map,
    way: &[(Id, Link)],
) -> Option<Vec<Play>> {
    let (mut plays, mut world): (Vec<Play>, World<H>) = (Vec::new(), player.rules.start.clone());
    let mut next = world.clone();
    for &(from, link) in way {
        let mut visit = |outcome: &Outcome<'_, H>| {
            let is_alike = Link::new(link.to(), outcome.step.is_move(), outcome.has_fault) == link;
            if !is_alike || outcome.print.hash != map.node(link.to()).hash {
                return Flow::Continue(());
            }
            plays.push(outcome.play());
            next.clone_from(outcome.world);
            Flow::Break(Halt::Found)
        };
        let flow = if from == ROOT {
            player.start(&mut visit)
        } else {
            let origin = player.origin(&world);
            player.play_on(&origin, &mut visit)
        };
        flow.break_value().filter(|&halt| halt == Halt::Found)?;
        std::mem::swap(&mut world, &mut next);
    }
    Some(plays)
}
