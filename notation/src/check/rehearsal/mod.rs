//! Plays one instant of a machine in the runtime's order, to count the commands that run in it.
//!
//! Where only a run can tell what happens, the rehearsal guesses and begins its count again. So a count
//! covers only commands that certainly follow one another. `tests/tests/compiler` compares it with real runs.

mod members;

use super::flow::{self, Flow};
use super::pace::{self, Body, Pace};
use crate::limits;
use crate::model::{Command, Kind, Number, StateId};
use std::collections::{BTreeMap, BTreeSet};

/// A state, and an index into its commands.
pub type At = (StateId, usize);

/// A cycle that needs a guess is not certain, so there is little to learn from many.
const MOST_GUESSES: usize = 16;

pub(super) struct Rehearsal<'a> {
    flows: &'a [Flow<'a>],
    /// The answer to every guess: whether guards hold, chances are taken and loops have run out.
    answer: bool,
    pub guesses: usize,
    /// All that has been done or looked at, for the caller's budget.
    pub effort: usize,
    /// The commands and entries since the last guess.
    work: usize,
    /// The commands that ran in the later half of `work`, by when any lead-in is over.
    culprits: BTreeSet<At>,
    /// Outermost first.
    active: Vec<StateId>,
    history: BTreeMap<StateId, StateId>,
    running: Vec<(At, Pace)>,
    passes: BTreeMap<At, f64>,
    /// For each state whose `seq` is running: that command, and its first member that has not begun.
    cursors: BTreeMap<StateId, (usize, usize)>,
    /// A `seq` is beginning its members.
    advancing: bool,
    body: Body,
    /// The process that is finishing, and the command of its chain that its starts have named.
    finishing: Option<(At, Option<usize>)>,
    leaving: bool,
}

impl<'a> Rehearsal<'a> {
    pub fn new(flows: &'a [Flow<'a>], answer: bool) -> Self {
        Rehearsal {
            flows,
            answer,
            guesses: 0,
            effort: 0,
            work: 0,
            culprits: BTreeSet::new(),
            active: Vec::new(),
            history: BTreeMap::new(),
            running: Vec::new(),
            passes: BTreeMap::new(),
            cursors: BTreeMap::new(),
            advancing: false,
            body: Body::default(),
            finishing: None,
            leaving: false,
        }
    }

    /// Opens the instant by spawning the machine in a state.
    pub fn spawn_in(&mut self, state: StateId) {
        self.transition(None, state);
    }

    /// Opens the instant with an input or the end of a command, while nothing else is due.
    pub fn fire(&mut self, at: At) {
        let command = self.command(at);
        self.active = self.path_into(at.0);
        if command.kind.is_process() && flow::may_loop(command) && self.guess() {
            self.passes.insert(at, f64::INFINITY);
        }
        self.resume_at(at);
        self.body.land(command);
        self.finish(at);
    }

    /// Runs what is due, and returns the commands of a runaway. It gives up at one that is already `blamed`.
    pub fn settle(&mut self, blamed: &BTreeSet<At>, most_effort: usize) -> Option<BTreeSet<At>> {
        while self.work <= limits::WORK {
            self.effort += self.running.len();
            let due = (0..self.running.len())
                .filter(|&n| self.running[n].1 != Pace::Timed || self.is_at_rest(self.running[n].0));
            let first = due.min_by_key(|&n| self.command(self.running[n].0).order)?;
            let (at, pace) = self.running.swap_remove(first);
            if blamed.contains(&at) || self.guesses > MOST_GUESSES || self.effort > most_effort {
                return None;
            }
            if self.cursors.get(&at.0).is_some_and(|cursor| cursor.0 == at.1) {
                self.running.push((at, pace));
                self.advance(at);
                continue;
            }
            if pace == Pace::Unsure {
                self.guess();
                self.body.land(self.command(at));
            }
            self.finish(at);
        }
        Some(std::mem::take(&mut self.culprits))
    }

    fn command(&self, (state, index): At) -> &'a Command {
        &self.flows[state].commands[index]
    }

    fn guess(&mut self) -> bool {
        self.guesses += 1;
        self.work = 0;
        self.culprits.clear();
        self.answer
    }

    fn count(&mut self) {
        self.work += 1;
        self.effort += 1;
    }

    fn suspect(&mut self, at: At) {
        if self.work > limits::WORK / 2 {
            self.culprits.insert(at);
        }
    }

    /// The states that are active once `state` is entered, outermost first.
    fn path_into(&self, mut state: StateId) -> Vec<StateId> {
        let parent = |id: StateId| self.flows.get(id)?.state.parent;
        while parent(state + 1) == Some(state) {
            state = self.history.get(&state).copied().unwrap_or(state + 1);
        }
        let mut path: Vec<StateId> = std::iter::successors(Some(state), |&id| parent(id)).collect();
        path.reverse();
        path
    }

    /// Takes a `go` that is written in the state `own`.
    fn transition(&mut self, own: Option<StateId>, target: StateId) {
        let to_own = self.active.iter().position(|&id| Some(id) == own).map_or(0, |depth| depth + 1);
        let shared = self.active[..to_own].iter().zip(self.path_into(target));
        let kept = shared.take_while(|&(&old, new)| old == new && new != target).count();
        for state in self.active.split_off(kept).into_iter().rev() {
            self.leave(state);
        }
        self.active = self.path_into(target);
        for depth in kept..self.active.len() {
            self.enter(self.active[depth]);
        }
    }

    fn leave(&mut self, state: StateId) {
        let flow = &self.flows[state];
        self.running.retain(|(at, _)| at.0 != state);
        self.passes.retain(|at, _| at.0 != state);
        self.cursors.remove(&state);
        self.leaving = true;
        for index in flow.list(Kind::Step).chain(flow.list(Kind::Exit)) {
            self.perform((state, index));
        }
        self.leaving = false;
        if let Some(parent) = flow.state.parent.filter(|&parent| self.flows[parent].state.history) {
            self.history.insert(parent, state);
        }
    }

    fn enter(&mut self, state: StateId) {
        let flow = &self.flows[state];
        self.count();
        self.effort += flow.commands.len();
        let mut ended = Vec::new();
        for (index, command) in flow.commands.iter().enumerate() {
            let runs = command.kind.is_set_up() && command.holder.is_none();
            if runs && !ended.contains(&command.kind) && !self.perform((state, index)) {
                ended.push(command.kind);
            }
        }
        let is_idle =
            |&head: &usize| !self.running.iter().any(|&(at, _)| self.share_a_chain(at, (state, head)));
        let heads = flow.outer_heads().filter(|&head| flow.commands[head].kind.is_process());
        for head in heads.filter(is_idle).collect::<Vec<usize>>() {
            self.start((state, head));
        }
    }

    fn share_a_chain(&self, one: At, other: At) -> bool {
        let (first, second) = (self.command(one), self.command(other));
        let are_apart = first.waits_apart() || second.waits_apart();
        one == other || (one.0 == other.0 && first.track() == second.track() && !are_apart)
    }

    /// Runs a set-up command, a `step` or an `exit`. Returns whether its list goes on.
    fn perform(&mut self, at: At) -> bool {
        let command = self.command(at);
        let (guarded, ends_list) = (flow::is_guarded(command), flow::ends_list(command));
        self.effort += 1;
        if guarded && (ends_list || !command.starts.is_empty()) && !self.guess() {
            return true;
        }
        if !guarded {
            self.count();
        }
        match command.kind {
            Kind::Init => self.body.init(command, !guarded),
            Kind::Attach => self.body = Body::default(),
            Kind::Draw => {
                let flows = self.flows;
                self.running.retain(|&((state, index), _)| flows[state].commands[index].kind != Kind::Draw);
            }
            _ => {}
        }
        let is_awaited = command.kind.is_set_up() && (command.go.is_some() || flow::is_animated(command));
        let holds_up = command.is_member && !flow::loops_for_ever(command);
        let acts = command.go.is_some() || !command.starts.is_empty() || holds_up;
        if is_awaited && acts && !self.leaving {
            self.running.retain(|&(other, _)| other != at);
            self.running.push((at, pace::written(command).unwrap_or(Pace::Instant)));
        }
        if !flow::is_animated(command) {
            self.effects(at);
        }
        !ends_list
    }

    /// A command's `do`, then its starts.
    fn effects(&mut self, at @ (state, _): At) {
        let (flow, command) = (&self.flows[state], self.command(at));
        if command.action.is_some() {
            self.body = Body::default();
        }
        let mut ended = Vec::new();
        for index in command.held.clone().filter(|_| command.kind != Kind::Seq) {
            let kind = flow.commands[index].kind;
            if kind.is_process() && flow.heads[index] == index {
                self.start((state, index));
            } else if kind.is_set_up() && !ended.contains(&kind) && !self.perform((state, index)) {
                ended.push(kind);
            }
        }
        for &start in command.starts.iter().filter(|start| !command.held.contains(start)) {
            if flow.commands[start].kind.is_process() {
                self.start((state, start));
                continue;
            }
            self.suspect(at);
            // Lists that start each other can multiply, so both kinds of end must be found here too.
            let mut next = Some(start);
            while let Some(index) = next.filter(|_| self.work <= limits::WORK && self.guesses <= MOST_GUESSES)
            {
                next = flow.next[index];
                if !self.perform((state, index)) {
                    break;
                }
            }
        }
    }

    fn start(&mut self, target: At) {
        if self.leaving {
            return;
        }
        let on_chain = self.passes.keys().chain(self.running.iter().map(|it| &it.0));
        let on_chain = on_chain.chain(self.finishing.as_ref().map(|it| &it.0));
        let on_chain: Vec<At> = on_chain.copied().filter(|&at| self.share_a_chain(at, target)).collect();
        let is_other = |at: &At| !on_chain.contains(at);
        if self.command(target).kind == Kind::Seq {
            self.cut_members(target.0);
        }
        self.passes.retain(|at, _| is_other(at));
        match &mut self.finishing {
            Some((at, jump)) if !is_other(at) => *jump = Some(target.1),
            _ => {
                self.running.retain(|(at, _)| is_other(at));
                self.begin(target);
            }
        }
    }

    fn begin(&mut self, at: At) {
        let (flow, command) = (&self.flows[at.0], self.command(at));
        self.count();
        if command.kind == Kind::Seq {
            return self.begin_sequence(at);
        }
        let mut pace = self.body.begin(command);
        if pace == Pace::Unsure || (pace == Pace::Instant && flow::is_guarded(command)) {
            // The end of a chain that affects nothing else is not worth a guess.
            let is_idle = !command.is_member
                && flow.onwards(flow.heads[at.1]).all(|index| {
                    let other = &flow.commands[index];
                    self.effort += 1;
                    other.go.is_none()
                        && other.starts.is_empty()
                        && other.action.is_none()
                        && !flow::may_loop(other)
                });
            pace = if is_idle { Pace::Timed } else { Pace::Unsure };
            if is_idle {
                flow.onwards(flow.heads[at.1]).for_each(|index| self.body.forget(&flow.commands[index]));
            }
        }
        self.running.push((at, pace));
    }

    fn finish(&mut self, at @ (state, index): At) {
        let (flow, command) = (&self.flows[state], self.command(at));
        let is_process = command.kind.is_process();
        self.suspect(at);
        self.finishing = is_process.then_some((at, None));
        if !command.kind.is_set_up() || flow::is_animated(command) {
            self.effects(at);
        }
        let jump = self.finishing.take().and_then(|(_, jump)| jump);
        if is_process && self.repeats(at) {
            return self.begin((state, flow.heads[index]));
        }
        if let Some(target) = command.go.filter(|_| self.is_lucky(command)) {
            self.transition(Some(state), target);
            if flow.is_left_for(target) {
                return;
            }
        }
        if let Some(next) = jump.or(flow.next[index].filter(|_| is_process && !command.breaks)) {
            self.begin((state, next));
        }
    }

    fn repeats(&mut self, at: At) -> bool {
        match self.command(at).repeats {
            None => false,
            Some(Number::Literal(..0.0)) => true,
            Some(Number::Literal(count)) => {
                let passes = self.passes.entry(at).or_default();
                let again = *passes < count;
                *passes = if again { *passes + 1.0 } else { 0.0 };
                again
            }
            Some(_) => !self.guess(),
        }
    }

    fn is_lucky(&mut self, command: &Command) -> bool {
        match command.chance {
            None | Some(Number::Literal(1.0)) => true,
            Some(Number::Literal(0.0)) => false,
            Some(_) => self.guess(),
        }
    }
}
