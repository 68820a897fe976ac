//! Small random scenes, searched by the explorer and by a plain search that merges nothing.

use crate::{explore_with, lengths, prop, put};
use kareta::explore::{self, Question, Roll, Sighting, Witness};
use kareta::{Cx, Host, Pointer, Stage, Transition, Vec2, inspect::Status, machine, vec2};
use kareta_explore::Trace;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{collections::BTreeSet, sync::Arc, time::Duration};

const NAMES: [&str; 3] = ["a", "b", "c"];
const BIN: Vec2 = vec2(-100.0, 0.0);

/// A piece's name, and a state.
type Fact = (&'static str, &'static str);

machine! {
    /// No state comes twice, so every play ends.
    struct Piece { gate: Option<Fact>, chance: f32, fuse: u32, spread: u32, next: &'static str, is_loose: bool }
    event Nudge;

    st = "new" {
        click { when=(self.is_free(cx)) go="tossed" }
        drag  { when=(self.is_loose) }
        drop  { obj="bin" go="lost" }
    }
    st = "tossed" {
        call { p=(self.chance) go="lit" }
        wait { t=0 go="dud" }
    }
    st = "lit" {
        wait  { t=(self.fuse) dt=(self.spread) go="spent" }
        alpha { ta=0.5 t=30 }
        alpha { ta=1 t=40 loop=-1 }
        click { go="caught" }
    }
    st = "dud" { on { ev=Nudge go="caught" } }
    st = "caught" { init { al=1 } call { do=(cx.signal(self.next, "Nudge")) } }
    st = "spent" { init { al=1 } }
    st = "lost" {}
}

impl Piece {
    fn is_free(&self, cx: &Cx<'_, impl Host>) -> bool {
        self.gate.is_none_or(|(name, state)| cx.find(name).all(|id| cx.state_name(id) != Some(state)))
    }
}

/// It hears of transitions for the plain search, and is the same to the explorer whatever it has heard.
#[derive(Clone, Default)]
struct Ear(Vec<String>);

impl std::fmt::Debug for Ear {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Ear")
    }
}

impl Host for Ear {
    fn transitioned(&mut self, transition: &Transition<'_>) {
        self.0.push(transition.to.into());
    }
}

/// Decides each roll by one bit of a number, and counts them.
#[derive(Debug)]
struct Dice(usize, Arc<AtomicUsize>);

impl Witness for Dice {
    fn see(&mut self, _: Duration, _: Sighting<'_>) {}

    fn hear(&self, _: Question) {}

    fn steer(&mut self, _: Roll) -> Option<bool> {
        Some(self.0 >> self.1.fetch_add(1, Relaxed) & 1 != 0)
    }
}

fn holds(stage: &Stage<Ear>, facts: &[Fact]) -> bool {
    facts.iter().all(|&(name, state)| stage.find(name).all(|id| stage.state_name(id) == Some(state)))
}

#[derive(Default)]
struct PlainSearch {
    goal: Vec<Fact>,
    never: Vec<Fact>,
    solution: Option<usize>,
    dead_end: Option<usize>,
    violation: Option<usize>,
    entered: BTreeSet<String>,
}

fn lower(least: &mut Option<usize>, moves: usize) {
    *least = Some(least.map_or(moves, |least| least.min(moves)));
}

impl PlainSearch {
    /// Returns whether the goal can be reached.
    fn play_on(&mut self, stage: &Stage<Ear>, moves: usize) -> bool {
        if holds(stage, &self.never) {
            lower(&mut self.violation, moves);
        }
        if holds(stage, &self.goal) {
            lower(&mut self.solution, moves);
            return true;
        }
        let mut is_hopeful = false;
        let waits = stage.inspect_all().flat_map(|it| it.chains).filter(|chain| chain.command.kind == "wait");
        let remaining =
            |status| if let Status::Running { remaining, .. } = status { Some(remaining) } else { None };
        if let Some(next) = waits.filter_map(|chain| remaining(chain.status)).min() {
            is_hopeful |= self.step(stage, &[], next, moves);
        }
        for (piece, _) in stage.iter::<Piece>() {
            let at = stage.body(piece).unwrap().position;
            if at != BIN {
                for to in [at, BIN] {
                    is_hopeful |=
                        self.step(stage, &[Pointer::Down(at), Pointer::Up(to)], Duration::ZERO, moves + 1);
                }
            }
        }
        if !is_hopeful {
            lower(&mut self.dead_end, moves);
        }
        is_hopeful
    }

    /// A step has at most two rolls. One that causes no transition is not followed.
    fn step(&mut self, stage: &Stage<Ear>, inputs: &[Pointer], time: Duration, moves: usize) -> bool {
        let mut is_hopeful = false;
        for luck in 0..4 {
            let (mut stage, mut ear, rolls) = (stage.clone(), Ear::default(), Arc::new(AtomicUsize::new(0)));
            explore::seat(&mut stage, Some(Box::new(Dice(luck, rolls.clone()))));
            inputs.iter().for_each(|&input| stage.pointer(input));
            stage.tick(time, &mut ear).unwrap();
            if luck >> rolls.load(Relaxed) == 0 && !ear.0.is_empty() {
                self.entered.extend(ear.0);
                is_hopeful |= self.play_on(&stage, moves);
            }
            if luck == 0 && rolls.load(Relaxed) == 0 {
                break;
            }
        }
        is_hopeful
    }
}

#[test]
fn the_explorer_agrees_with_a_search_that_merges_nothing() {
    let mut kinds_of_answer = BTreeSet::new();
    for seed in 0..80 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let names = &NAMES[..if seed % 4 == 0 { 3 } else { 2 }];
        let fact = |rng: &mut fastrand::Rng, name: &'static str| {
            (name, rng.choice(["lit", "dud", "caught", "caught", "spent", "lost"]).unwrap())
        };
        let mut stage = Stage::with_seed(seed);
        prop(&mut stage, "bin", BIN.x, 20.0);
        for (n, &name) in names.iter().enumerate() {
            let other = names[(n + 1) % names.len()];
            let piece = Piece {
                gate: rng.bool().then(|| (other, rng.choice(["new", "lit", "lost"]).unwrap())),
                chance: rng.choice([0.0, 0.3, 1.0, 1.0]).unwrap(),
                fuse: rng.u32(2..5) * 100,
                spread: rng.choice([0, 0, 100]).unwrap(),
                next: other,
                is_loose: rng.bool(),
            };
            put!(stage, piece, name, n as f32 * 100.0);
        }
        let goal: Vec<Fact> = names[..rng.usize(1..=2)].iter().map(|name| fact(&mut rng, name)).collect();
        let never: Vec<Fact> = names[names.len() - 2..].iter().map(|name| fact(&mut rng, name)).collect();

        let is_goal = |stage: &Stage<Ear>, _: &Ear| holds(stage, &goal);
        let report = explore_with(&stage, &Ear::default(), &is_goal, |explorer| {
            explorer.never("it", |stage, _| holds(stage, &never))
        });
        let mut plain = PlainSearch { goal: goal.clone(), never: never.clone(), ..PlainSearch::default() };
        plain.step(&stage, &[], Duration::ZERO, 0);

        let states = Piece::GRAPH.states().iter().map(|state| ("Piece", state.name()));
        let unreached: Vec<_> = states.filter(|state| !plain.entered.contains(state.1)).collect();
        assert_eq!(
            (report.is_complete(), lengths(&report), report.violation().map(Trace::len), report.unreached()),
            (true, (plain.solution, plain.dead_end), plain.violation, &unreached[..]),
            "seed {seed}: {report}"
        );
        kinds_of_answer.insert([plain.solution, plain.dead_end, plain.violation].map(|it| it.is_some()));
    }
    // With no solution, the start is a dead end.
    assert_eq!(kinds_of_answer.len(), 6, "{kinds_of_answer:?}");
}
