//! Carries a saved state over to an edited machine. docs/patches.md has the rules.
//!
//! It rewrites the state as the edited machine would have saved it, and leaves the checks to `states`.

use super::exact::Exact;
use super::format::{self, Command, Fact, Phase, Place, Progress};
use crate::graph::{CommandId, CommandInfo, Digest, Digests, Graph, Retune, StateId};
use crate::time::Time;
use crate::words::Kind;
use alloc::{borrow::Cow, vec::Vec};

/// One version of a machine.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub graph: &'a Graph,
    pub digests: Digests<'a>,
}

/// Whether a command is known by what it says, not by its number, since others of its kind may come and go.
pub fn is_known_by_digest(kind: Kind) -> bool {
    !kind.is_among(Kind::SET_UP | Kind::PROCESSES)
}

pub fn place(graph: &Graph, command: CommandId) -> Place {
    let info = graph.command(command);
    Place { state: graph.state(info.state).name.into(), kind: info.kind.name().into(), number: info.number }
}

fn numbered(graph: &Graph, state: StateId, kind: &str, number: u16) -> Option<CommandId> {
    graph.list(state, Kind::named(kind)?).find(|&command| graph.command(command).number == number)
}

fn command_at(graph: &Graph, place: &Place) -> Option<CommandId> {
    numbered(graph, graph.state_once_named(&place.state)?, &place.kind, place.number)
}

/// `None` for what only the program of a reload can do.
pub fn capture_retune(graph: &Graph, retune: Retune) -> Option<format::Retune> {
    match retune {
        Retune::Endless { command, kept } => Some(format::Retune { command: place(graph, command), kept }),
        #[cfg(feature = "live")]
        Retune::SetUp { .. } => None,
    }
}

/// `None` if a later patch has taken the command away.
pub fn restore_retune(graph: &Graph, saved: &format::Retune) -> Option<Retune> {
    Some(Retune::Endless { command: command_at(graph, &saved.command)?, kept: saved.kept })
}

fn digest([values, vx, vy]: format::Digest) -> Digest {
    Digest { values, velocity: [vx, vy] }
}

impl Version<'_> {
    pub fn digest(&self, command: CommandId) -> Digest {
        self.digests.commands[usize::from(command.0)]
    }

    pub fn saved_digest(&self, command: CommandId) -> format::Digest {
        let Digest { values, velocity: [vx, vy] } = self.digest(command);
        [values, vx, vy]
    }

    pub fn is_unchanged(&self, state: StateId, saved: &format::State) -> bool {
        self.digests.states[usize::from(state.0)] == saved.fingerprint.0
    }

    /// The `draw` whose animation loops, and what an edit of it asks for.
    pub fn looping(&self, saved: &format::Machine) -> Option<(CommandId, Option<Retune>)> {
        let (place, old) = saved.looping.as_ref().filter(|(place, _)| place.kind == Kind::Draw.name())?;
        let command = command_at(self.graph, place)?;
        Some((command, Retune::endless(command, digest(*old), self.digest(command))))
    }

    /// `None` if the state must restart. `now` is the object's own clock.
    pub fn carry<'s>(
        &self,
        state: StateId,
        saved: &'s format::State,
        now: Time,
        retunes: &mut Vec<Retune>,
    ) -> Option<Cow<'s, format::State>> {
        let (graph, info) = (self.graph, self.graph.state(state));
        if saved.name != info.name && graph.state_once_named(&saved.name) != Some(state) {
            return None;
        }
        if self.is_unchanged(state, saved) {
            return Some(Cow::Borrowed(saved));
        }
        saved.shape.filter(|shape| shape.0 == info.shape)?;
        let mut facts: Vec<(CommandId, Fact)> = Vec::new();
        for old in &saved.commands {
            let Some(command) = self.successor(state, old) else { continue };
            let (info, new) = (graph.command(command), self.digest(command));
            if let (Fact::Current(_), Some(old), false) = (&old.fact, old.digest, info.kind == Kind::Draw) {
                retunes.extend(Retune::endless(command, digest(old), new));
            }
            facts.extend(carry_fact(&old.fact, info).map(|fact| (command, fact)));
        }
        let contacts = graph.commands_of(state).filter(|&it| graph.command(it).kind.is_among(Kind::CONTACTS));
        retunes.extend(contacts.map(|command| Retune::Endless { command, kept: [true; 2] }));
        let fresh = fresh_facts(graph, state, &facts, now);
        let commands = fresh.into_iter().chain(facts).map(|(command, fact)| {
            let CommandInfo { kind, number, .. } = *graph.command(command);
            Command { kind: kind.name().into(), number, fact, digest: None }
        });
        Some(Cow::Owned(format::State { commands: commands.collect(), ..saved.clone() }))
    }

    /// `None` for an input or a condition that has been edited or removed.
    fn successor(&self, state: StateId, old: &Command) -> Option<CommandId> {
        let kind = Kind::named(&old.kind)?;
        if !is_known_by_digest(kind) {
            return numbered(self.graph, state, &old.kind, old.number);
        }
        self.same_input(state, kind, old.number, old.digest?)
    }

    /// The input or condition that says the same, and is nearest to where that was.
    pub fn same_input(
        &self,
        state: StateId,
        kind: Kind,
        number: u16,
        digest: format::Digest,
    ) -> Option<CommandId> {
        let same = self.graph.list(state, kind).filter(|&it| self.saved_digest(it) == digest);
        same.min_by_key(|&command| self.graph.command(command).number.abs_diff(number))
    }
}

/// `None` if the command has no place for it any more.
fn carry_fact(fact: &Fact, command: &CommandInfo) -> Option<Fact> {
    let place = match fact {
        Fact::Current(progress) => {
            let phase = match (&progress.phase, command.waits) {
                // A `seq` ends with its members.
                (Phase::ForEver, _) if command.kind == Kind::Seq => Phase::ForEver,
                // A command tries its new guard, or finishes without its old one.
                (Phase::ForEver, Some(_)) | (Phase::Waiting, None) => Phase::Untried,
                (phase, _) => phase.clone(),
            };
            return command.chain.map(|_| Fact::Current(Progress { phase, ..progress.clone() }));
        }
        Fact::Passes(_) | Fact::Holds => command.register,
        Fact::Loop(_) => command.kept_repeats,
        Fact::P(_) => command.kept_chance,
        _ => return Some(fact.clone()),
    };
    place.map(|_| fact.clone())
}

/// What the state keeps now that it did not before. Each comes first, so a fact that was carried replaces it.
fn fresh_facts(
    graph: &Graph,
    state: StateId,
    carried: &[(CommandId, Fact)],
    now: Time,
) -> Vec<(CommandId, Fact)> {
    let mut facts: Vec<_> =
        graph.list(state, Kind::Step).map(|step| (step, Fact::Fired(Exact(now)))).collect();
    for &(command, _) in carried.iter().filter(|(_, fact)| matches!(fact, Fact::Current(_))) {
        // It began before these were computed. It goes round once more, which computes them, or takes its `go`.
        let info = graph.command(command);
        facts.extend(info.kept_repeats.map(|_| (command, Fact::Loop(u32::MAX - 1))));
        facts.extend(info.kept_chance.map(|_| (command, Fact::P(Exact(1.0)))));
    }
    facts
}
