//! States, commands and conditions that nothing leads to.

use super::flow::{self, Flow, Jump};
use super::{Source, graph};
use crate::model::{Alternative, Command, Guard, Kind, Machine, Text, Value};
use crate::report::Report;
use crate::wording::quoted;
use crate::{parse, table};
use proc_macro2::TokenTree;
use std::collections::HashMap;

/// Reports the outermost states of a sealed machine that no edge leads to.
pub(super) fn states(machine: &Machine, sources: &[Source], report: &mut Report) {
    let states = &machine.states;
    let lost_an_edge = states.iter().zip(sources).any(|(state, source)| {
        let mut commands = state.commands.iter().zip(&source.commands);
        source.incomplete || commands.any(|(command, written)| written.has("go") && command.go.is_none())
    });
    if lost_an_edge || states.is_empty() {
        return;
    }
    // Node `id` is "the state is active". Node `entered + id` is "it is a target", which enters a child too.
    let entered = states.len();
    let mut successors = vec![Vec::new(); 2 * entered];
    for (id, state) in states.iter().enumerate() {
        let targets = state.commands.iter().filter_map(|command| Some(entered + command.go?));
        successors[id].extend(targets.chain(state.parent));
        successors[entered + id].push(id);
        if let Some(parent) = state.parent.filter(|&parent| parent + 1 == id) {
            successors[entered + parent].push(entered + id);
        }
    }
    let active = graph::reachable(&successors, vec![entered + machine.start]);
    for (id, state) in states.iter().enumerate() {
        if !active[id] && !sources[id].is_repeat && state.parent.is_none_or(|parent| active[parent]) {
            let (name, owner) = (quoted(&state.name), &machine.item.name);
            let text = format!(
                "state {name} cannot be reached, and `{owner}` is sealed, so nothing else can set it; add a `go={name}`, or remove the state"
            );
            report.error(sources[id].name, text);
        }
    }
}

/// Which commands of a state can run.
pub(super) fn commands(flow: &Flow) -> Vec<bool> {
    graph::reachable(&successors(flow), flow.outer_heads().collect())
}

/// For each command, those that it starts or that its list runs on to.
pub(super) fn successors(flow: &Flow) -> Vec<Vec<usize>> {
    (0..flow.commands.len())
        .map(|index| {
            let command = &flow.commands[index];
            let next = flow.next[index].filter(|_| obstacle(flow, index).is_none());
            let first_member = command.held.clone().next().filter(|_| command.kind == Kind::Seq);
            let next_member = flow.next_member(index).filter(|_| member_obstacle(flow, index).is_none());
            command.starts.iter().copied().chain(next).chain(first_member).chain(next_member).collect()
        })
        .collect()
}

/// Why a `seq` never goes on from this member to the next: a member of the group that ends here, and the reason.
fn member_obstacle(flow: &Flow, index: usize) -> Option<(usize, &'static str)> {
    let commands = flow.commands;
    if flow.next_member(index).is_some_and(|next| commands[next].with) {
        return None;
    }
    let mut group = std::iter::successors(Some(index), |&member| commands[member].with.then(|| member - 1));
    group.find_map(|member| {
        let command = &commands[member];
        let is_skipped = command.kind.is_set_up() && flow::is_guarded(command);
        // A member that is cut counts as finished.
        let is_cut = command.kind == Kind::Draw
            || (command.kind.is_process() && !command.waits_apart() && flow.has_list_of(command.kind));
        match command.go {
            _ if is_skipped || is_cut => None,
            Some(target) if flow.is_left_for(target) && command.chance.is_none() => {
                Some((member, "has `go`"))
            }
            _ => (flow::is_endless(command) && !flow::is_guarded(command)).then_some((member, "never ends")),
        }
    })
}

/// Why the list never runs on from this command to the next.
pub(super) fn obstacle(flow: &Flow, index: usize) -> Option<&'static str> {
    let command = &flow.commands[index];
    Some(match command.kind {
        kind if kind.is_set_up() && flow::is_guarded(command) => return None,
        Kind::Draw => "ends its list, as every `draw` does",
        _ if command.breaks => "has `break`",
        Kind::Call if command.go.is_some() => "has `go`",
        kind if !kind.is_process() => return None,
        _ if flow::loops_for_ever(command) => "loops for ever",
        _ if flow::is_endless(command) && !flow::is_guarded(command) => "never ends",
        _ if command.go.is_some_and(|target| flow.is_left_for(target)) && command.chance.is_none() => {
            "has `go`"
        }
        _ if matches!(flow.starts(index).on(command.track()), Jump::To(_)) => "jumps elsewhere",
        _ => return None,
    })
}

pub(super) fn warn(flow: &Flow, reached: &[bool], report: &mut Report) {
    let mut used = vec![false; flow.commands.len()];
    flow.commands
        .iter()
        .filter_map(|command| command.guard.as_ref())
        .for_each(|guard| mark(guard, &mut used));
    let mut catchers: HashMap<(Kind, Subject), usize> = HashMap::new();
    for (index, command) in flow.commands.iter().enumerate() {
        // Only the first of a run of dead commands is named.
        if let Some(next) = flow.next[index].filter(|&next| reached[index] && !reached[next]) {
            let (dead, before) = (flow.label(next), flow.label(index));
            let start = format!("{}={}", table::keyword(command.kind), flow.numbers[next]);
            let reason = obstacle(flow, index).unwrap_or_default();
            let text = match command.holder {
                Some(_) => format!("{dead} never runs, as the one before it {reason}; remove one of them"),
                None => {
                    format!("{dead} never runs, as {before} {reason}; start it with `{start}`, or remove it")
                }
            };
            report.warn(flow.commands[next].span, text);
        }
        if let Some(next) = flow.next_member(index).filter(|&next| reached[index] && !reached[next])
            && let Some((member, reason)) = member_obstacle(flow, index)
        {
            let (dead, keyword) = (flow.label(next), table::keyword(flow.commands[member].kind));
            let text =
                format!("{dead} never runs, as the `{keyword}` before it {reason}; add `with`, or remove it");
            report.warn(flow.commands[next].span, text);
        }
        if command.kind == Kind::If && !used[index] {
            let name = command.id.clone().unwrap_or_else(|| flow.numbers[index].to_string());
            let text =
                format!("nothing uses {}; guard a command with `if={name}`, or remove it", flow.label(index));
            report.warn(command.span, text);
        }
        let subjects = subjects(command);
        let catcher = |subject: &Subject| {
            let earlier =
                [Subject::Any, subject.clone()].map(|it| catchers.get(&(command.kind, it)).copied());
            earlier.into_iter().flatten().min()
        };
        let earlier: Option<Vec<usize>> = subjects.iter().map(|(subject, _)| catcher(subject)).collect();
        if let Some(earlier) = earlier.and_then(|all| all.into_iter().max()) {
            let (hidden, earlier) = (flow.label(index), flow.label(earlier));
            let text = format!(
                "{hidden} never fires, as {earlier} comes first and has no guard; guard that one, or join the two"
            );
            report.warn(command.span, text);
        } else if !flow::is_guarded(command) {
            for (subject, _) in subjects.into_iter().filter(|&(_, takes_all)| takes_all) {
                catchers.entry((command.kind, subject)).or_insert(index);
            }
        }
    }
}

fn mark(guard: &Guard, used: &mut [bool]) {
    match guard {
        Guard::If(index) => used[*index] = true,
        Guard::Not(inner) => mark(inner, used),
        Guard::All(parts) | Guard::Any(parts) => parts.iter().for_each(|part| mark(part, used)),
    }
}

/// Which inputs of its kind a command is for.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Any,
    Event(usize),
    Object(String),
}

/// For an input that only one command gets: its subjects, and whether the command takes all inputs of each.
fn subjects(command: &Command) -> Vec<(Subject, bool)> {
    // A member is tried first, and listens only for a while.
    if !(Kind::Click..=Kind::On).contains(&command.kind)
        || matches!(command.kind, Kind::Apply | Kind::Hit | Kind::Part)
        || command.is_member
    {
        return Vec::new();
    }
    let of_event = |Alternative { event, fields, .. }: &Alternative| {
        let mut patterns = fields.iter().flat_map(|fields| parse::flatten(fields.tokens.clone()));
        (Subject::Event(*event), patterns.all(|token| only_binds(&token)))
    };
    match command.arg("ev").or(command.arg("obj")) {
        Some(Value::Pattern { alternatives, .. }) => alternatives.iter().map(of_event).collect(),
        Some(Value::Text(Text::Literal(object))) => vec![(Subject::Object(object.clone()), true)],
        other => vec![(Subject::Any, other.is_none())],
    }
}

/// Whether the token can be part of a pattern that matches everything.
fn only_binds(token: &TokenTree) -> bool {
    match token {
        TokenTree::Ident(word) => {
            word != "true" && word != "false" && !word.to_string().contains(char::is_uppercase)
        }
        token => matches!(parse::punct(token), Some(',' | '.')),
    }
}
