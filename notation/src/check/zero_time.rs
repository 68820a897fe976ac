//! Refuses the cycles that take no time by their text alone. A block that compiles must go on compiling, so
//! these rules stay as they are, and what else is certain is a warning from `runaways`.

use super::flow::{self, Effect, Flow, Jump};
use super::pace::{self, Pace, SHORTEST};
use super::partners::literal;
use super::{Source, graph, sequences};
use crate::model::{Command, Kind, Machine, StateId, Track};
use crate::report::{Place, Report};
use crate::table;
use crate::wording::{circle, quoted};
use std::collections::BTreeSet;

/// Each cycle is compared with the whole state, so only so many are looked at.
const CYCLES_A_STATE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    Instant,
    Timed,
    Unsure,
}

pub(super) fn length(flow: &Flow, index: usize) -> Length {
    let command = &flow.commands[index];
    let has = |name: &str| command.arg(name).is_some();
    let speed = table::SPEEDS.iter().find(|row| row.0 == command.kind);
    let has_target = speed.is_some_and(|row| row.1.iter().any(|target| has(target)));
    let spread = if has("dt") { literal(command, "dt") } else { Some(0.0) };
    let length = match (literal(command, "t"), spread) {
        _ if flow.is_damaged(index) => Length::Unsure,
        _ if command.kind == Kind::Seq => sequences::length(flow, index),
        _ if pace::of_delay(command) == Pace::Timed && !flow::may_end_early(command) => Length::Timed,
        _ if flow::may_end_early(command) => Length::Unsure,
        (Some(time), Some(spread)) if time - spread >= SHORTEST => Length::Timed,
        _ if pace::of_delay(command) == Pace::Unsure => Length::Unsure,
        (Some(time), Some(spread)) if time + spread < SHORTEST => Length::Instant,
        _ if has("t") || has("dt") => Length::Unsure,
        _ if flow::is_endless(command) && !flow::is_guarded(command) => Length::Timed,
        _ => match command.kind {
            // The body's own speed may be anything.
            Kind::Move | Kind::Rot if has_target || has("vr") => Length::Unsure,
            Kind::Phys if !flow::is_bare(command) || !command.breaks => Length::Unsure,
            _ if speed.is_some_and(|row| has(row.2)) => Length::Unsure,
            _ => Length::Instant,
        },
    };
    if length == Length::Instant && flow::is_guarded(command) { Length::Unsure } else { length }
}

/// The command that certainly runs after an instant process command.
fn successor(flow: &Flow, index: usize) -> Option<usize> {
    let command = &flow.commands[index];
    let is_listed = command.kind.is_process() && !command.is_member;
    if !is_listed || length(flow, index) != Length::Instant || command.go.is_some() {
        return None;
    }
    let effect = flow.starts(index);
    match effect.on(command.track()) {
        _ if effect.go != Jump::None => None,
        Jump::None if flow::loops_for_ever(command) => Some(flow.heads[index]),
        _ if flow::may_loop(command) => None,
        Jump::To(target) => Some(target),
        Jump::Unsure => None,
        Jump::None if !command.breaks && flow.next[index].is_some() => flow.next[index],
        Jump::None => match effect.chains.into_values().collect::<Vec<_>>()[..] {
            [Jump::To(target)] => Some(target),
            _ => None,
        },
    }
}

pub(super) fn command_cycles(flow: &Flow, reached: &[bool], report: &mut Report) {
    for (index, command) in flow.commands.iter().enumerate() {
        let is_instant = literal(command, "ft").is_some_and(|time| time < SHORTEST);
        if let Some(given) =
            flow.source.commands[index].get("ft").filter(|_| is_instant && flow::loops_for_ever(command))
        {
            report.error(
                given.value,
                "this animation repeats for ever and takes no time; give `ft` a time above 0",
            );
        }
    }
    let successors: Vec<Vec<usize>> =
        (0..flow.commands.len()).map(|index| successor(flow, index).into_iter().collect()).collect();
    let cycles = graph::depth_first(&successors).cycles;
    for cycle in cycles.iter().filter(|cycle| reached[cycle[0]]).take(CYCLES_A_STATE) {
        if !flow.source.incomplete && !may_be_cut(flow, cycle, reached) {
            let steps = circle(cycle.iter().map(|&index| flow.label(index)).collect());
            let state = quoted(&flow.state.name);
            let text = format!(
                "these commands of state {state} repeat for ever and take no time: {steps}; give one a time `t` or a guard"
            );
            report.error(flow.commands[cycle[0]].span, text);
        }
    }
}

/// Whether another command might, in the same instant, leave the state or redirect a chain of the cycle.
fn may_be_cut(flow: &Flow, cycle: &[usize], reached: &[bool]) -> bool {
    let tracks: BTreeSet<Track> = cycle.iter().map(|&index| flow.commands[index].track()).collect();
    let mut is_outside = reached.to_vec();
    cycle.iter().for_each(|&index| is_outside[index] = false);
    flow.commands.iter().enumerate().filter(|&(index, _)| is_outside[index]).any(|(index, command)| {
        if command.kind.is_set_up() {
            return command.go.is_some() && !flow::is_animated(command);
        }
        if command.is_member && command.kind.is_process() {
            return sequences::acts(flow, index);
        }
        if !command.kind.is_process()
            || tracks.iter().eq([&command.track()])
            || length(flow, index) == Length::Timed
        {
            return false;
        }
        let effect = flow.starts(index);
        command.go.is_some()
            || effect.go != Jump::None
            || effect.chains.keys().any(|track| tracks.contains(track))
    })
}

/// What a state's own commands do in the instant in which it is entered.
#[derive(Clone, Copy)]
pub enum Entry {
    Stays,
    /// For that state, by the `go` at that place.
    Leaves(StateId, Place),
    Unsure,
}

impl Entry {
    fn with(self, other: Entry) -> Entry {
        match (self, other) {
            (Entry::Stays, only) | (only, Entry::Stays) => only,
            (Entry::Leaves(one, _), Entry::Leaves(other, _)) if one == other => self,
            _ => Entry::Unsure,
        }
    }
}

pub(super) fn entry(flow: &Flow) -> Entry {
    if flow.source.incomplete {
        return Entry::Unsure;
    }
    let mut effect = Effect::default();
    // Whether each set-up list is still running: `None` once it has certainly stopped, else how surely.
    let mut running = [Some(true); table::COMMANDS.len()];
    let runs_on_entry = |command: &Command| command.kind.is_set_up() && command.holder.is_none();
    for (index, command) in flow.commands.iter().enumerate().filter(|(_, command)| runs_on_entry(command)) {
        let Some(surely) = running[command.kind as usize] else { continue };
        if flow.is_damaged(index) {
            return Entry::Unsure;
        }
        let (own, guarded) = (flow.set_up(index), flow::is_guarded(command));
        effect = effect.then(if surely && !guarded { own } else { own.perhaps() });
        if flow::ends_list(command) {
            running[command.kind as usize] = guarded.then_some(false);
        }
    }
    let set_up = match effect.go {
        Jump::None => Entry::Stays,
        Jump::To(index) if flow.commands[index].kind == Kind::Call || draws(flow) == 1 => leaves(flow, index),
        _ => Entry::Unsure,
    };
    let processes = flow.commands.iter().filter(|command| command.kind.is_process());
    let tracks: BTreeSet<Track> = processes.map(Command::track).collect();
    tracks.into_iter().fold(set_up, |entry, track| entry.with(chain_entry(flow, track, effect.on(track))))
}

/// A later `draw` cancels the `go` of an earlier one.
fn draws(flow: &Flow) -> usize {
    flow.commands.iter().filter(|command| command.kind == Kind::Draw).count()
}

pub(super) fn leaves(flow: &Flow, index: usize) -> Entry {
    match (&flow.commands[index], flow.source.commands[index].get("go")) {
        (Command { go: Some(target), chance: None, .. }, Some(given)) => Entry::Leaves(*target, given.value),
        _ => Entry::Unsure,
    }
}

fn chain_entry(flow: &Flow, track @ (kind, _): Track, start: Jump) -> Entry {
    let acts = |index: usize| {
        let command = &flow.commands[index];
        command.go.is_some()
            || flow.is_damaged(index)
            || flow.starts(index) != Effect::default()
            || (kind == Kind::Seq && command.held.clone().any(|member| sequences::acts(flow, member)))
    };
    let is_on_chain =
        |&index: &usize| flow.commands[index].track() == track && !flow.commands[index].is_member;
    let chain: Vec<usize> = (0..flow.commands.len()).filter(is_on_chain).collect();
    if !chain.iter().any(|&index| acts(index)) {
        return Entry::Stays;
    }
    let mut index = match start {
        Jump::None if flow.commands[chain[0]].holder.is_some() => return Entry::Stays,
        Jump::None => chain[0],
        Jump::To(target) => target,
        Jump::Unsure => return Entry::Unsure,
    };
    for _ in &chain {
        let command = &flow.commands[index];
        let effect = flow.starts(index);
        let others = effect.chains.keys().any(|&other| other != track);
        match length(flow, index) {
            Length::Timed => return Entry::Stays,
            Length::Unsure if kind == Kind::Seq => return sequences::entry(flow, index),
            Length::Instant if effect.go == Jump::None && !flow::may_loop(command) => {}
            _ => return Entry::Unsure,
        }
        index = match (effect.on(track), flow.next[index]) {
            _ if command.go.is_some() => return leaves(flow, index),
            _ if others => return Entry::Unsure,
            (Jump::To(target), _) => target,
            (Jump::None, Some(next)) if !command.breaks => next,
            (Jump::None, _) => return Entry::Stays,
            (Jump::Unsure, _) => return Entry::Unsure,
        };
    }
    Entry::Unsure
}

pub(super) fn state_cycles(machine: &Machine, sources: &[Source], entries: &[Entry], report: &mut Report) {
    let states = &machine.states;
    // Entering a state goes on into its first child, unless `history` chooses. Children follow parents.
    let mut inward = entries.to_vec();
    for (id, state) in states.iter().enumerate().rev() {
        if let Some(parent) = state.parent {
            let below = if states[parent].history { Entry::Unsure } else { inward[id] };
            inward[parent] = entries[parent].with(below);
        }
    }
    // Whether an ancestor is entered too depends on where the transition comes from.
    let mut calm_above: Vec<bool> = Vec::new();
    for state in states {
        calm_above.push(
            state.parent.is_none_or(|parent| calm_above[parent] && matches!(entries[parent], Entry::Stays)),
        );
    }
    let exit = |id: StateId| match inward[id] {
        Entry::Leaves(target, place) if calm_above[id] => Some((target, place)),
        _ => None,
    };
    let successors: Vec<Vec<usize>> =
        (0..states.len()).map(|id| exit(id).map(|exit| exit.0).into_iter().collect()).collect();
    for cycle in graph::depth_first(&successors).cycles {
        let last = cycle[cycle.len() - 1];
        let steps = circle(cycle.iter().map(|&id| quoted(&states[id].name)).collect());
        let text = format!(
            "these states follow one another for ever and take no time: {steps}; give a command on the way a time `t` or a guard"
        );
        report.error(exit(last).map_or(sources[last].name.into(), |exit| exit.1), text);
    }
}
