//! A machine's current states, with what each of their commands remembers.

use super::SaveError;
use super::body::{capture_motion, restore_motion};
use super::error::{Checked, damaged, require};
use super::exact::Exact;
use super::format::{self, Command, Fact, Motion, Progress};
use crate::body::{BodyMut, BodyView};
use crate::chain::{Chain, Memory, Phase, Slot};
use crate::graph::{CommandInfo, GuardKind, Kind, NONE};
use crate::machine::Process;
use crate::time::{LAST, NEVER};
use crate::{Graph, Machine, ObjectId};
use alloc::vec::Vec;

/// What a driver keeps of a machine apart from its process structs.
pub struct Surroundings<'a> {
    pub view: BodyView<'a>,
    pub vars: &'a [f32],
    /// The state that it has yet to enter.
    pub entering: Option<u16>,
    /// Each `apply` with an object that it overlaps, sorted.
    pub contacts: &'a [(u16, ObjectId)],
}

pub fn capture<M: Machine>(process: &Process<M>, around: &Surroundings<'_>) -> format::Machine {
    let (graph, mut slots) = (M::GRAPH, process.slots.clone());
    let name = |state: u16| graph.state(state).name.into();
    let current = slots.as_mut().iter_mut().filter(|slot| slot.state() != NONE);
    let children = process.history.as_ref().iter().filter(|&&child| child != NONE);
    let vars = graph.vars.iter().zip(around.vars).filter(|(_, value)| value.to_bits() != 0);
    format::Machine {
        name: graph.name.into(),
        states: current.map(|slot| capture_state(graph, slot.state(), &slot.memory(), around)).collect(),
        entering: around.entering.map(name),
        history: children.map(|&child| (name(graph.parent(child)), name(child))).collect(),
        vars: vars.map(|(&name, &value)| (name.into(), Exact(value))).collect(),
    }
}

fn capture_state(graph: &Graph, state: u16, memory: &Memory<'_>, around: &Surroundings<'_>) -> format::State {
    let (info, mut commands) = (graph.state(state), Vec::new());
    let cell = |cell: u16| memory.cells.get(usize::from(cell)).copied().filter(|&value| value != 0);
    for index in info.commands.0..info.commands.1 {
        let command = graph.command(index);
        let chain = memory.chains.get(usize::from(command.chain)).filter(|chain| chain.command == index);
        let touching: Vec<ObjectId> =
            around.contacts.iter().filter(|contact| contact.0 == index).map(|contact| contact.1).collect();
        let facts = [
            chain.map(|chain| Fact::Current(capture_progress(chain, command.kind, &around.view))),
            match command.kind {
                Kind::Step => Some(Fact::Fired(Exact(memory.clocks[usize::from(command.register)]))),
                Kind::Apply | Kind::If => cell(command.register).map(|_| Fact::Holds),
                _ => cell(command.register).map(Fact::Passes),
            },
            cell(command.kept_repeats).map(Fact::Loop),
            cell(command.kept_chance).map(|bits| Fact::P(Exact(f32::from_bits(bits)))),
            (!touching.is_empty()).then_some(Fact::Touching(touching)),
        ];
        let (kind, number) = (command.kind.keyword(), command.number);
        commands.extend(facts.into_iter().flatten().map(|fact| Command { kind: kind.into(), number, fact }));
    }
    format::State {
        name: info.name.into(),
        fingerprint: Exact(info.fingerprint),
        entered: memory.clocks.first().copied().map(Exact),
        greeted: around.view.details.over_fired >> info.depth & 1 != 0,
        commands,
    }
}

fn capture_progress(chain: &Chain, kind: Kind, view: &BodyView<'_>) -> Progress {
    let phase = match chain.phase {
        Phase::Running if chain.due == NEVER => format::Phase::ForEver,
        Phase::Running => format::Phase::Until(Exact(chain.due)),
        Phase::Endless => format::Phase::Untried,
        _ => format::Phase::Waiting,
    };
    Progress { phase, length: Exact(chain.length), motion: capture_motion(view, kind) }
}

pub struct Restored<M: Machine> {
    pub process: Process<M>,
    /// The innermost state, or the one to enter.
    pub state: u16,
    /// If not, the process holds just the outer states that have not changed.
    pub is_entered: bool,
    pub contacts: Vec<(u16, ObjectId)>,
}

pub fn named_state(graph: &Graph, name: &str) -> Checked<u16> {
    let found = graph.states.iter().position(|state| state.name == name);
    found.map(|state| state as u16).ok_or_else(|| SaveError::missing(graph, "state", name))
}

/// The vars that the machine still has, by index.
pub fn restore_vars(graph: &Graph, saved: &format::Machine, vars: &mut [f32]) -> Checked {
    for (name, var) in graph.vars.iter().zip(vars) {
        *var = saved.vars.get(*name).map_or(Ok(0.0), |value| value.value(name))?;
    }
    Ok(())
}

/// `body` is at rest, and `body.now` is the object's own clock.
pub fn restore<M: Machine>(saved: &format::Machine, body: &mut BodyMut<'_>) -> Checked<Restored<M>> {
    let (graph, mut process, mut contacts) = (M::GRAPH, Process::<M>::unentered(), Vec::new());
    let innermost = saved.entering.as_ref().or(saved.states.last().map(|state| &state.name));
    let mut state = named_state(graph, innermost.ok_or_else(|| damaged("the machine is in no state"))?)?;
    let mut path: Vec<u16> = graph.outwards(state).collect();
    path.reverse();
    path.truncate(path.len() - usize::from(saved.entering.is_some()));
    let unchanged = path.iter().zip(&saved.states).take_while(|&(&state, saved)| {
        graph.state(state).name == saved.name && graph.state(state).fingerprint == saved.fingerprint.0
    });
    let mut kept = 0;
    for ((&state, saved), slot) in unchanged.zip(process.slots.as_mut()) {
        *slot = M::__Slot::fresh(state);
        StateReader { graph, state, memory: slot.memory(), body, contacts: &mut contacts }.read(saved)?;
        kept += 1;
    }
    cut_flight_of(saved.states.iter().skip(kept), body)?;
    restore_history(graph, saved, process.history.as_mut());

    let mut is_entered = kept > graph.depth(state);
    if is_entered && graph.state(state).first_child != NONE {
        (state, is_entered) = (graph.state(state).first_child, false);
    }
    Ok(Restored { process, state, is_entered, contacts })
}

/// A `move` that goes on must take over the way flown by a `phys` that does not.
fn cut_flight_of<'a>(states: impl Iterator<Item = &'a format::State>, body: &mut BodyMut<'_>) -> Checked {
    for command in states.flat_map(|state| &state.commands) {
        if let Fact::Current(Progress { motion: Some(flight @ Motion::Flight(_)), .. }) = &command.fact {
            restore_motion(flight, &CommandInfo { kind: Kind::Phys, ..CommandInfo::PLAIN }, NEVER, body)?;
            body.stop_flight();
        }
    }
    Ok(())
}

/// A state forgets a child that it no longer has.
fn restore_history(graph: &Graph, saved: &format::Machine, history: &mut [u16]) {
    for (parent, child) in &saved.history {
        if let (Ok(parent), Ok(child)) = (named_state(graph, parent), named_state(graph, child))
            && graph.parent(child) == parent
            && let Some(remembered) = history.get_mut(usize::from(graph.state(parent).history))
        {
            *remembered = child;
        }
    }
}

struct StateReader<'a, 'b> {
    graph: &'static Graph,
    state: u16,
    memory: Memory<'a>,
    body: &'a mut BodyMut<'b>,
    contacts: &'a mut Vec<(u16, ObjectId)>,
}

impl StateReader<'_, '_> {
    fn read(mut self, saved: &format::State) -> Checked {
        let (info, now) = (self.graph.state(self.state), self.body.now);
        let entered = saved.entered.map_or(Ok(now), |entered| entered.within(0..=now, "a state's entry"))?;
        self.memory.clocks.fill(entered);
        if saved.greeted {
            self.body.details().over_fired |= 1 << info.depth;
        }
        for Command { kind, number, fact } in &saved.commands {
            let is_meant =
                |command: &CommandInfo| command.number == *number && command.kind.keyword() == kind;
            let found = (info.commands.0..info.commands.1).find(|&index| is_meant(self.graph.command(index)));
            let read = found.ok_or_else(|| damaged("there is no such command"));
            read.and_then(|index| self.read_fact(index, fact)).map_err(|error| match error {
                SaveError::Damaged { problem, .. } => {
                    damaged(format_args!("state {:?}, `{kind}` {number}: {problem}", info.name))
                }
                other => other,
            })?;
        }
        Ok(())
    }

    fn read_fact(&mut self, index: u16, fact: &Fact) -> Checked {
        let command = self.graph.command(index);
        let is_flag = matches!(command.kind, Kind::Apply | Kind::If);
        let (cell, value) = match fact {
            Fact::Current(progress) => return self.read_progress(index, progress),
            Fact::Fired(at) if command.kind == Kind::Step => {
                let at = at.within(0..=self.body.now, "its last firing")?;
                self.memory.clocks[usize::from(command.register)] = at;
                return Ok(());
            }
            Fact::Touching(others) if command.kind == Kind::Apply => {
                self.contacts.extend(others.iter().map(|&other| (index, other)));
                return Ok(());
            }
            Fact::Holds if is_flag => (command.register, 1),
            Fact::Passes(passes) if !is_flag && command.kind != Kind::Step => (command.register, *passes),
            Fact::Loop(repeats) => (command.kept_repeats, *repeats),
            Fact::P(chance) => (command.kept_chance, chance.within(0.0..=1.0, "p")?.to_bits()),
            _ => (NONE, 0),
        };
        let cell = self.memory.cells.get_mut(usize::from(cell));
        *cell.ok_or_else(|| damaged(format_args!("it keeps nothing like {fact:?}")))? = value;
        Ok(())
    }

    fn read_progress(&mut self, index: u16, progress: &Progress) -> Checked {
        let (command, now) = (self.graph.command(index), self.body.now);
        let chain = self.memory.chains.get_mut(usize::from(command.chain));
        let chain = chain.ok_or_else(|| damaged("it takes no time, so it cannot be running"))?;
        require(chain.phase == Phase::Idle, "its chain is at another command too")?;
        let (phase, due) = match progress.phase {
            format::Phase::Until(due) => (Phase::Running, due.within(now..=now + LAST, "its end")?),
            format::Phase::ForEver => (Phase::Running, NEVER),
            format::Phase::Untried => (Phase::Endless, now),
            format::Phase::Waiting => (Phase::Waiting, NEVER),
        };
        require(phase == Phase::Running || command.guard != GuardKind::None, "it has no guard to wait for")?;
        let length = progress.length.within(0.0..=f32::INFINITY, "its length")?;
        *chain = Chain { due, length, command: index, phase };
        let end = if phase == Phase::Running { due } else { NEVER };
        progress.motion.iter().try_for_each(|motion| restore_motion(motion, command, end, self.body))
    }
}
