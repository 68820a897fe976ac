//! A machine's current states, with what each of their commands remembers.

use super::SaveError;
use super::body::{capture_motion, restore_motion};
use super::curve;
use super::error::{Checked, damaged, require};
use super::exact::Exact;
use super::format::{self, Command, Fact, Motion, Progress};
use super::patch::{self, Version};
use super::restart::Standing;
use crate::body::{BodyMut, BodyView, Lane};
use crate::graph::{CommandId, CommandInfo, Digests, Graph, Retune, StateId};
use crate::id::ObjectId;
use crate::registers::{Chain, Phase, Registers, RegistersMut, wide};
use crate::time::{LAST, NEVER};
use crate::words::Kind;
use alloc::vec::Vec;

/// What a driver keeps of a machine apart from its registers.
pub struct Surroundings<'a> {
    pub digests: Digests<'a>,
    pub view: BodyView<'a>,
    pub vars: &'a [f32],
    /// The innermost state, if it has entered one.
    pub entered: Option<StateId>,
    /// The state that it will start in, if it has not.
    pub start: StateId,
    pub is_restarting: bool,
    /// Each `apply` with an object that it overlaps, sorted.
    pub contacts: &'a [(CommandId, ObjectId)],
}

pub fn capture(graph: &Graph, registers: Registers<'_>, around: &Surroundings<'_>) -> format::Machine {
    let name = |state: StateId| graph.state(state).name.into();
    let current = graph.outwards(registers.innermost(graph, around.entered));
    let mut states: Vec<format::State> =
        current.map(|state| capture_state(graph, state, registers, around)).collect();
    states.reverse();
    let history = graph
        .states
        .iter()
        .filter_map(|state| Some((state.name.into(), name(registers.state_in(state.history?)?))));
    let vars = graph
        .vars
        .iter()
        .zip(0..)
        .map(|(name, var)| (name, around.view.var(var, around.vars)))
        .filter(|(_, value)| value.to_bits() != 0);
    format::Machine {
        name: graph.name.into(),
        states,
        entering: around.entered.is_none().then(|| name(around.start)),
        history: history.collect(),
        vars: vars.map(|(&name, value)| (name.into(), Exact(value))).collect(),
        restarting: around.is_restarting,
        looping: around.view.details.looping().map(|draw| {
            (patch::place(graph, draw), Version { graph, digests: around.digests }.saved_digest(draw))
        }),
    }
}

fn capture_state(
    graph: &Graph,
    state: StateId,
    registers: Registers<'_>,
    around: &Surroundings<'_>,
) -> format::State {
    let (info, mut commands) = (graph.state(state), Vec::new());
    let word = |word: Option<u32>| word.map(|word| registers.words[word as usize]);
    let cell = |cell: Option<u32>| word(cell).map(|value| value as u32).filter(|&value| value != 0);
    for index in graph.commands_of(state) {
        let command = graph.command(index);
        let chain = command.chain.map(|chain| &registers.chains[chain as usize]);
        let chain = chain.filter(|chain| chain.phase != Phase::Idle && chain.command == index);
        let touching: Vec<ObjectId> =
            around.contacts.iter().filter(|contact| contact.0 == index).map(|contact| contact.1).collect();
        // A patch must be able to tell a computed 0 from a value that was not computed.
        let kept = |kept: Option<u32>| cell(kept).or(chain.and(kept).map(|_| 0));
        let has_digest =
            patch::is_known_by_digest(command.kind) || chain.is_some_and(|it| it.length.is_infinite());
        let digest = has_digest.then(|| Version { graph, digests: around.digests }.saved_digest(index));
        let facts = [
            chain.map(|chain| Fact::Current(capture_progress(graph, chain, command, &around.view))),
            match command.kind {
                Kind::Step => word(command.register).map(Exact).map(Fact::Fired),
                Kind::Apply | Kind::If | Kind::Click | Kind::On => {
                    cell(command.register).map(|_| Fact::Holds)
                }
                _ => cell(command.register).map(Fact::Passes),
            },
            cell(chain.and(command.cursor)).map(|begun| Fact::Members(begun as u16)),
            kept(command.kept_repeats).map(Fact::Loop),
            kept(command.kept_chance).map(|bits| Fact::P(Exact(f32::from_bits(bits)))),
            (!touching.is_empty()).then_some(Fact::Touching(touching)),
        ];
        let (kind, number) = (command.kind.name(), command.number);
        commands.extend(facts.into_iter().flatten().map(|fact| Command {
            kind: kind.into(),
            number,
            fact,
            digest,
        }));
    }
    format::State {
        name: info.name.into(),
        fingerprint: Exact(around.digests.states[usize::from(state.0)]),
        entered: word(info.clocks.clone().next()).map(Exact),
        greeted: around.view.details.over_fired >> info.depth & 1 != 0,
        commands,
        shape: Some(Exact(info.shape)),
    }
}

fn capture_progress(graph: &Graph, chain: &Chain, command: &CommandInfo, view: &BodyView<'_>) -> Progress {
    let phase = match chain.phase {
        Phase::Running if chain.due == NEVER => format::Phase::ForEver,
        Phase::Running => format::Phase::Until(Exact(chain.due)),
        Phase::Delayed => format::Phase::Delayed(Exact(chain.due)),
        Phase::Endless => format::Phase::Untried,
        _ => format::Phase::Waiting,
    };
    let mut motion = capture_motion(view, command);
    if let Some(Motion::Styled(styled)) = &mut motion {
        styled.par = graph.tweened(command).map(Into::into);
    }
    let curve = motion.as_ref().map(|_| curve::capture(view, command));
    Progress { phase, length: Exact(chain.length), motion, curve }
}

pub struct Restored {
    /// The innermost state, or the one to enter.
    pub state: StateId,
    /// If not, the registers hold just the outer states that have not changed.
    pub is_entered: bool,
    pub contacts: Vec<(CommandId, ObjectId)>,
    /// The vars that a restart has put where their tweens would have ended.
    pub landed_vars: Vec<(usize, f32)>,
    /// An edit has caused the entry that is to come.
    pub is_restarting: bool,
    pub retunes: Vec<Retune>,
}

pub fn named_state(graph: &Graph, name: &str) -> Checked<StateId> {
    graph.state_once_named(name).ok_or_else(|| SaveError::missing(graph, "state", name))
}

/// The vars that the machine still has, by index.
pub fn restore_vars(graph: &Graph, saved: &format::Machine, vars: &mut [f32]) -> Checked {
    for (name, value) in &saved.vars {
        if let Some(var) = graph.var_once_named(name).map(usize::from) {
            vars[var] = value.value(graph.vars[var])?;
        }
    }
    Ok(())
}

/// The registers are fresh, `body` is at rest, and `body.now` is the object's own clock.
pub fn restore(
    version: Version<'_>,
    saved: &format::Machine,
    registers: &mut RegistersMut<'_>,
    body: &mut BodyMut<'_>,
) -> Checked<Restored> {
    let (graph, mut contacts, mut retunes) = (version.graph, Vec::new(), Vec::new());
    let innermost = saved.entering.as_ref().or(saved.states.last().map(|state| &state.name));
    let mut state = named_state(graph, innermost.ok_or_else(|| damaged("the machine is in no state"))?)?;
    let mut path: Vec<StateId> = graph.outwards(state).collect();
    path.reverse();
    path.truncate(path.len() - usize::from(saved.entering.is_some()));
    let (mut kept, standing) = (0, Standing::of(&body.view()));
    for (&state, saved) in path.iter().zip(&saved.states) {
        let is_edited = !version.is_unchanged(state, saved);
        let Some(saved) = &version.carry(state, saved, body.now, &mut retunes) else { break };
        StateReader { graph, state, is_edited, registers, body, contacts: &mut contacts }.read(saved)?;
        kept += 1;
    }
    cut_flight_of(saved.states.iter().skip(kept), body)?;
    let landed_vars = standing.cut(graph, saved, kept, body)?;
    restore_history(graph, saved, registers);
    if let Some((draw, retune)) = version.looping(saved) {
        body.details().drawn_by = draw.0;
        retunes.extend(retune.filter(|_| path[..kept].contains(&graph.command(draw).state)));
    }

    let mut is_entered = kept > graph.depth(state);
    if is_entered && let Some(child) = graph.state(state).first_child {
        (state, is_entered) = (child, false);
    }
    if !is_entered && let Some(&outer) = path[..kept].last() {
        registers.keep(outer);
    }
    let is_restarting = !is_entered && (saved.restarting || kept < saved.states.len());
    Ok(Restored { state, is_entered, contacts, is_restarting, retunes, landed_vars })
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
fn restore_history(graph: &Graph, saved: &format::Machine, registers: &mut RegistersMut<'_>) {
    for (parent, child) in &saved.history {
        if let (Ok(parent), Ok(child)) = (named_state(graph, parent), named_state(graph, child))
            && graph.parent(child) == Some(parent)
            && let Some(word) = graph.state(parent).history
        {
            registers.remember(word, child);
        }
    }
}

struct StateReader<'a, 'b, 'c> {
    graph: &'a Graph,
    state: StateId,
    is_edited: bool,
    registers: &'a mut RegistersMut<'c>,
    body: &'a mut BodyMut<'b>,
    contacts: &'a mut Vec<(CommandId, ObjectId)>,
}

impl StateReader<'_, '_, '_> {
    fn read(mut self, saved: &format::State) -> Checked {
        let (info, now) = (self.graph.state(self.state), self.body.now);
        let entered = saved.entered.map_or(Ok(now), |entered| entered.within(0..=now, "a state's entry"))?;
        self.registers.words[wide(&info.clocks)].fill(entered);
        if saved.greeted {
            self.body.details().over_fired |= 1 << info.depth;
        }
        for Command { kind, number, fact, .. } in &saved.commands {
            let is_meant = |command: &CommandInfo| command.number == *number && command.kind.name() == kind;
            let found = self.graph.commands_of(self.state).find(|&index| is_meant(self.graph.command(index)));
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

    fn read_fact(&mut self, index: CommandId, fact: &Fact) -> Checked {
        let command = self.graph.command(index);
        let is_flag = matches!(command.kind, Kind::Apply | Kind::If | Kind::Click | Kind::On);
        let (cell, value) = match fact {
            Fact::Current(progress) => return self.read_progress(index, progress),
            Fact::Fired(at) if command.kind == Kind::Step => {
                (command.register, at.within(0..=self.body.now, "its last firing")?)
            }
            Fact::Touching(others) if command.kind == Kind::Apply => {
                self.contacts.extend(others.iter().map(|&other| (index, other)));
                return Ok(());
            }
            Fact::Holds if is_flag => (command.register, 1),
            Fact::Passes(passes) if !is_flag && command.kind != Kind::Step => {
                (command.register, u64::from(*passes))
            }
            Fact::Members(begun) if usize::from(*begun) <= command.held.len() && self.is_current(index) => {
                (command.cursor, u64::from(*begun))
            }
            Fact::Loop(repeats) => (command.kept_repeats, u64::from(*repeats)),
            Fact::P(chance) => (command.kept_chance, chance.within(0.0..=1.0, "p")?.to_bits().into()),
            _ => (None, 0),
        };
        let cell = cell.map(|cell| &mut self.registers.words[cell as usize]);
        *cell.ok_or_else(|| damaged(format_args!("it keeps nothing like {fact:?}")))? = value;
        Ok(())
    }

    fn is_current(&self, index: CommandId) -> bool {
        let chain = self.graph.command(index).chain.map(|chain| self.registers.chains[chain as usize]);
        chain.is_some_and(|chain| chain.phase != Phase::Idle && chain.command == index)
    }

    fn read_progress(&mut self, index: CommandId, progress: &Progress) -> Checked {
        let (command, now) = (self.graph.command(index), self.body.now);
        let chain = command.chain.map(|chain| &mut self.registers.chains[chain as usize]);
        let chain = chain.ok_or_else(|| damaged("it takes no time, so it cannot be running"))?;
        require(chain.phase == Phase::Idle, "its chain is at another command too")?;
        let (phase, due) = match progress.phase {
            format::Phase::Until(due) => (Phase::Running, due.within(now..=now + LAST, "its end")?),
            format::Phase::Delayed(due) => {
                let may_delay =
                    command.kind == Kind::Phys || command.styled || Lane::of(command.kind).is_some();
                require(may_delay && progress.motion.is_none(), "it cannot be waiting out a `delay`")?;
                (Phase::Delayed, due.within(now..=now + LAST, "the end of its delay")?)
            }
            format::Phase::ForEver => (Phase::Running, NEVER),
            format::Phase::Untried => (Phase::Endless, now),
            format::Phase::Waiting => (Phase::Waiting, NEVER),
        };
        // A patch may have removed the guard, and the command then finishes.
        require(phase != Phase::Waiting || command.waits.is_some(), "it has no guard to wait for")?;
        let length = progress.length.within(0.0..=f32::INFINITY, "its length")?;
        *chain = Chain { due, length, command: index, phase };
        let end = if phase == Phase::Running { due } else { NEVER };
        curve::restore(self.graph, (command, self.is_edited), progress, end, self.body)
    }
}
