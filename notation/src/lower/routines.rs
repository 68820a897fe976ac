//! The routines of one state: its entry, and each command's guard, job, `do`, starts, `loop` and `go`.

use super::layout::lasts;
use super::operands::{Operands, Owner, pattern};
use crate::model::{Command, Guard, Kind, Number};
use crate::plan::{Call, Hook, Method, Operand, Pattern, Place, Purpose, Routine, Step, Test, control};
use crate::table::{Group, Role, Trait, Use};
use std::collections::{BTreeMap, BTreeSet};

/// Commands are counted within the state here; `first` is the number of its first in the machine.
pub struct StateLowering<'a, 'm> {
    pub commands: &'m [Command],
    pub first: usize,
    pub places: &'a [Place],
    pub first_own_event: usize,
    pub operands: &'a mut Operands<'m>,
}

impl<'m> StateLowering<'_, 'm> {
    pub fn routines(mut self) -> Vec<Routine> {
        let (commands, mut conditions) = (self.commands, BTreeMap::new());
        let is_condition = |n: &usize| commands[*n].kind.group() == Group::Condition;
        for n in (0..commands.len()).filter(is_condition) {
            conditions.insert(n, all(self.tests(n, &BTreeMap::new())));
        }
        let mut routines = vec![Routine { hook: Hook::Enter, steps: self.entry() }];
        let mut offers: BTreeMap<usize, Vec<Step>> = BTreeMap::new();
        let mut members_first: Vec<usize> = (0..commands.len()).filter(|n| !is_condition(n)).collect();
        members_first.sort_by_key(|&n| !commands[n].is_member);
        for n in members_first {
            let (number, tests) = (self.first + n, self.tests(n, &conditions));
            let probe = self.calls(n, Role::Probe).map(|call| Step::Return(Test::Call(call))).collect();
            let (job, fire) = self.job_and_firing(n);
            let events: BTreeSet<usize> = commands[n].alternatives().iter().map(|it| it.event).collect();
            if !events.is_empty() {
                let taken = [self.control(control::TAKE, n)].into_iter().chain(fire);
                let then = taken.chain([Step::Return(all(Vec::new()))]).collect();
                let offer = when(tests, then);
                for event in events {
                    offers.entry(self.first_own_event + event).or_default().extend(offer.iter().cloned());
                }
            } else {
                let guard = if tests.is_empty() { Vec::new() } else { vec![Step::Return(all(tests))] };
                let hooks = [Hook::Guard, Hook::Probe, Hook::Job, Hook::Fire].map(|hook| hook(number));
                let each = hooks.into_iter().zip([guard, probe, job, fire]);
                routines.extend(each.map(|(hook, steps)| Routine { hook, steps }));
            }
        }
        routines
            .extend(offers.into_iter().map(|(event, steps)| Routine { hook: Hook::Receive(event), steps }));
        routines.retain(|routine| !routine.steps.is_empty());
        routines
    }

    fn call(&self, method: Method, n: usize, operands: Vec<(&'static str, Operand)>) -> Call {
        Call { method, command: self.first + n, operands }
    }

    fn control(&self, method: Method, n: usize) -> Step {
        Step::Call(self.call(method, n, Vec::new()))
    }

    fn owner(&self, n: usize, is_guard: bool) -> Owner<'m> {
        Owner { command: &self.commands[n], pattern: self.bindings(n), is_guard }
    }

    /// The pattern of the `on` that is firing whenever the command starts: itself, or one that holds it.
    fn bindings(&self, n: usize) -> Option<Pattern<'m>> {
        let command = &self.commands[n];
        match command.holder {
            Some(holder) if command.kind.is_set_up() && !lasts(&self.commands[holder]) => {
                self.bindings(holder)
            }
            _ => pattern(command),
        }
    }

    fn is_listener(&self, n: usize) -> bool {
        self.commands[n].is_member && self.commands[n].kind.group() == Group::Input
    }

    fn shared_number(&mut self, n: usize, key: &'static str, number: &'m Number) -> (&'static str, Operand) {
        (key, self.operands.number(self.owner(n, false), Purpose::Number, number))
    }

    /// The calls that the command's row lists in this role.
    fn calls(&mut self, n: usize, role: Role) -> impl Iterator<Item = Call> + use<> {
        let uses = self.commands[n].kind.uses().iter().filter(|used| used.role == role);
        uses.filter_map(|used| self.row_call(n, used)).collect::<Vec<Call>>().into_iter()
    }

    fn row_call(&mut self, n: usize, used: &Use) -> Option<Call> {
        let (command, owner) = (&self.commands[n], self.owner(n, used.role == Role::Test));
        let written = command.args.iter().map(|arg| arg.name);
        let written: Vec<&str> = written.filter(|&key| key != "delay" || !waits_first(command)).collect();
        let keys = if used.keys.is_empty() { &written } else { used.keys };
        let operand = |&key: &&'static str| Some(self.operands.all(owner, key, command.arg(key)?));
        let mut operands: Vec<_> = keys.iter().filter_map(operand).flatten().collect();
        if operands.is_empty() && !used.keys.is_empty() && used.role != Role::Probe {
            return None;
        }
        // Neither means what it does on other commands, so the job gets them.
        if let Some(repeats) = command.repeats.as_ref().filter(|_| command.kind.has(Trait::Loops)) {
            operands.push(self.shared_number(n, "loop", repeats));
        }
        operands
            .extend((command.breaks && command.kind.has(Trait::Breaks)).then_some(("break", Operand::Flag)));
        Some(self.call(if command.is_styled() { control::STYLED } else { used.into() }, n, operands))
    }

    fn entry(&mut self) -> Vec<Step> {
        let (commands, all) = (self.commands, 0..self.commands.len());
        let mut steps: Vec<Step> =
            all.clone().flat_map(|n| self.calls(n, Role::Entry)).map(Step::Call).collect();
        let all = all.filter(|&n| commands[n].holder.is_none());
        let set_up = all.clone().filter(|&n| commands[n].kind.is_set_up());
        steps.extend(set_up.map(|n| self.control(control::SET_UP, n)));
        let armed =
            all.clone().filter(|&n| commands[n].kind.uses().iter().any(|used| used.role == Role::Arm));
        steps.extend(armed.map(|n| self.control(control::ARM, n)));
        let chains = all.filter(|&n| commands[n].kind.is_process() && self.places[n].first == self.first + n);
        for n in chains {
            // Its members may be on the chains that are still to open.
            if commands[n].kind == Kind::Seq {
                steps.push(self.control(control::OPEN_ALL, n));
                break;
            }
            steps.push(self.control(control::OPEN, n));
        }
        steps
    }

    /// All that must hold for a command.
    fn tests(&mut self, n: usize, conditions: &BTreeMap<usize, Test>) -> Vec<Test> {
        let (command, number, owner) = (&self.commands[n], self.first + n, self.owner(n, true));
        let rust = |piece: usize| Test::Rust { command: number, piece };
        let mut tests = Vec::new();
        tests.extend(self.is_listener(n).then(|| Test::Call(self.call(control::LISTENS, n, Vec::new()))));
        tests.extend(pattern(command).map(|_| rust(self.operands.piece(owner, Purpose::Guard, None))));
        tests.extend(self.calls(n, Role::Test).map(Test::Call));
        tests.extend(command.guard.iter().map(|guard| expression(guard, conditions)));
        tests.extend(
            command.when.iter().map(|when| rust(self.operands.piece(owner, Purpose::Guard, Some(when)))),
        );
        tests
    }

    /// What a command does as it starts, and as it fires.
    fn job_and_firing(&mut self, n: usize) -> (Vec<Step>, Vec<Step>) {
        let command = &self.commands[n];
        let mut job: Vec<Step> = self.calls(n, Role::Job).map(Step::Call).collect();
        job.extend(self.is_listener(n).then(|| self.control(control::HEAR, n)));
        if command.kind.has(Trait::Branches) && command.go.is_some() {
            job.push(self.control(control::POST, n));
        }
        let job = self.keeping(n, job);
        let (job, effects, ending) = (self.delaying(n, job), self.effects(n), self.ending(n));
        match command.kind.group() {
            Group::SetUp if !lasts(command) => ([job, effects].concat(), ending),
            Group::SetUp | Group::Process => (job, [effects, ending].concat()),
            Group::Input | Group::Condition => {
                (self.calls(n, Role::Arm).map(Step::Call).collect(), [job, effects, ending].concat())
            }
        }
    }

    /// A command with a `delay` is asked for its job twice, and does it the second time.
    fn delaying(&mut self, n: usize, job: Vec<Step>) -> Vec<Step> {
        let command = &self.commands[n];
        let Some(delay) = command.arg("delay").filter(|_| waits_first(command)) else { return job };
        let operands = self.operands.all(self.owner(n, false), "delay", delay);
        let resumes = Test::Call(self.call(control::RESUMES, n, Vec::new()));
        let delays = Test::Call(self.call(control::DELAYS, n, operands));
        when(vec![Test::Any(vec![resumes, Test::Not(delays.into())])], job)
    }

    /// Computes a command's `loop` and `p` as it starts. If either is faulty, the job is not done.
    fn keeping(&mut self, n: usize, job: Vec<Step>) -> Vec<Step> {
        let (command, place) = (&self.commands[n], &self.places[n]);
        let kept =
            [("loop", place.kept_repeats, &command.repeats), ("p", place.kept_chance, &command.chance)];
        let kept = kept.into_iter().filter_map(|(key, word, value)| Some((key, word.and(value.as_ref())?)));
        let operands: Vec<_> = kept.map(|(key, value)| self.shared_number(n, key, value)).collect();
        if operands.is_empty() {
            return job;
        }
        let test = Test::Call(self.call(control::KEEP, n, operands));
        vec![Step::If { test, then: job, otherwise: vec![self.control(control::POST, n)] }]
    }

    /// Its `do`, then the commands that it holds, then its starts.
    fn effects(&mut self, n: usize) -> Vec<Step> {
        let (command, mut owner) = (&self.commands[n], self.owner(n, false));
        // An animation ends long after the event that began it.
        owner.pattern = owner.pattern.filter(|_| !lasts(command));
        let action =
            command.action.as_ref().map(|action| self.operands.piece(owner, Purpose::Action, Some(action)));
        let action = action.map(|piece| Step::Rust { command: self.first + n, piece });
        let holds = !command.held.is_empty() && command.kind != Kind::Seq;
        let starts = command.starts.iter().filter(|start| !command.held.contains(start));
        let starts = starts.map(|&start| self.control(control::START, start));
        action.into_iter().chain(holds.then(|| self.control(control::RUN_HELD, n))).chain(starts).collect()
    }

    /// Its `loop`, then its `go`. A value that was kept at the start is not given again.
    fn ending(&mut self, n: usize) -> Vec<Step> {
        let (command, place) = (&self.commands[n], &self.places[n]);
        let repeats = command.repeats.as_ref().filter(|count| !matches!(count, Number::Literal(0.0)));
        let again = repeats.filter(|_| command.kind.is_process()).map(|count| {
            let count = place.kept_repeats.is_none().then(|| self.shared_number(n, "loop", count));
            self.call(control::REPEATS, n, count.into_iter().collect())
        });
        if command.go.is_none() {
            return again.into_iter().map(Step::Call).collect();
        }
        let mut tests: Vec<Test> =
            again.into_iter().map(|again| Test::Not(Test::Call(again).into())).collect();
        if let Some(chance) = &command.chance {
            let chance = place.kept_chance.is_none().then(|| self.shared_number(n, "p", chance));
            tests.push(Test::Call(self.call(control::CHANCE, n, chance.into_iter().collect())));
        }
        when(tests, vec![self.control(control::GO, n)])
    }
}

/// Whether any `delay` comes before the command's values are worked out.
fn waits_first(command: &Command) -> bool {
    command.arg("from").is_none()
}

fn all(tests: Vec<Test>) -> Test {
    match <[Test; 1]>::try_from(tests) {
        Ok([test]) => test,
        Err(tests) => Test::All(tests),
    }
}

fn when(tests: Vec<Test>, then: Vec<Step>) -> Vec<Step> {
    if tests.is_empty() { then } else { vec![Step::If { test: all(tests), then, otherwise: Vec::new() }] }
}

fn expression(guard: &Guard, conditions: &BTreeMap<usize, Test>) -> Test {
    let each = |guards: &[Guard]| guards.iter().map(|guard| expression(guard, conditions)).collect();
    match guard {
        Guard::If(index) => conditions.get(index).cloned().unwrap_or(Test::All(Vec::new())),
        Guard::Not(guard) => Test::Not(expression(guard, conditions).into()),
        Guard::All(guards) => Test::All(each(guards)),
        Guard::Any(guards) => Test::Any(each(guards)),
    }
}
