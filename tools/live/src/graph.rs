//! Makes the runtime's `Graph` of a plan, as `macros/src/print/graph.rs` prints it.
//!
//! Each struct is written out whole, so a field that the runtime gains does not compile until it is here.

use crate::analysis::Excerpt;
use crate::kept;
use crate::pieces::Links;
use crate::translate::{declared, literal};
use kareta::__private::live::{CURVES, Revised, Value};
use kareta::__private::terms::{
    C, CommandInfo, Digests, Former, Graph, Kind, Live, Reference, S, StateInfo, Uses, Waits,
};
use kareta_notation::model::{self, Ease};
use kareta_notation::plan::{self, Plan};
use kareta_notation::table;
use std::collections::HashMap;
use std::ops::Range;

/// Where a plan's text comes from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// What the build of this graph kept, which has no lines.
    Build(&'static Graph),
    Edit(&'static Graph),
    /// The script of this name.
    Script(&'a str),
}

impl Origin<'_> {
    pub fn built(self) -> Option<&'static Graph> {
        if let Self::Build(graph) | Self::Edit(graph) = self { Some(graph) } else { None }
    }
}

fn state_id(id: usize) -> S {
    S(id as u16)
}

fn command_id(id: usize) -> C {
    C(id as u16)
}

fn word(word: Option<usize>) -> Option<u32> {
    word.map(|word| word as u32)
}

fn words(range: &Range<usize>) -> Range<u32> {
    range.start as u32..range.end as u32
}

fn kind(kind: model::Kind) -> Kind {
    declared(Kind::named(table::keyword(kind)))
}

/// Without what changes when a number does: see `Revision`.
pub fn of(plan: &Plan<'_>, links: &Links, excerpt: &Excerpt<'_>, origin: Origin<'_>) -> &'static Graph {
    let (machine, built) = (plan.machine, origin.built());
    let revised = built.map(|built| revised(plan, built));
    let commands = (0..plan.commands.len()).map(|number| command(plan, number, links, excerpt, origin));
    let (name, file) = match origin {
        Origin::Script(name) => (kept::name(name), kept::name(name)),
        Origin::Build(built) | Origin::Edit(built) => (built.name, built.file),
    };
    keep(Graph {
        name,
        file,
        start: state_id(machine.start),
        states: kept::list((0..plan.states.len()).map(|id| state(plan, id))),
        commands: kept::list(commands),
        vars: kept::names(machine.vars.iter().map(|var| &var.name)),
        // The event enum is the build's, whichever inputs the machine has now.
        events: built.map_or_else(|| kept::names(plan.events()), |built| built.events),
        inputs: built.map_or_else(|| kept::list(plan.inputs.iter().copied().map(kind)), |built| built.inputs),
        names: kept::names(&plan.names),
        declared: plan.declared,
        references: kept::list(plan.references.iter().map(|it| reference(it, built))),
        chains: plan.chains,
        words: plan.words + usize::from(revised.is_some_and(|revised| revised.last_known.is_some())),
        sealed: machine.sealed,
        broken: false,
        uses: uses(plan),
        digests: Digests { states: &[], commands: &[] },
        former: former(&machine.former),
        live: Live {
            source: "",
            package: None,
            peers: built.map_or(&[], |built| built.live.peers),
            notes: word(plan.notes),
            revised,
        },
    })
}

/// Its lists have been kept, so their addresses tell them apart, and the rest follows from them.
fn keep(graph: Graph) -> &'static Graph {
    let Graph { name, start, states, commands, vars, events, names, references, sealed, .. } = graph;
    let revised = graph.live.revised.map(std::ptr::from_ref);
    let lists =
        format!("{states:p} {commands:p} {vars:p} {events:p} {names:p} {references:p} {:p}", graph.former);
    kept::value(format!("{name:?} {start:?} {sealed} {:?} {revised:?} {lists}", graph.live.notes), graph)
}

/// A graph with the words for each command: its event, its guard, and what it waits for.
pub fn described(graph: &'static Graph, texts: &[[String; 3]]) -> &'static Graph {
    let commands = graph.commands.iter().zip(texts).map(|(command, texts)| {
        let [event, guard_text, awaited_text] = texts.each_ref().map(|text| kept::name(text));
        CommandInfo { event, guard_text, awaited_text, ..command.clone() }
    });
    keep(Graph { commands: kept::list(commands), live: Live { ..graph.live }, ..*graph })
}

fn revised(plan: &Plan<'_>, built: &'static Graph) -> &'static Revised {
    let (states, vars) = (&plan.machine.states, &plan.machine.vars);
    let former = plan.machine.former.states.iter().map(|(name, state)| (name.as_str(), *state));
    let by_name: HashMap<&str, usize> =
        states.iter().map(|state| state.name.as_str()).zip(0..).chain(former).collect();
    let own_states =
        kept::list(built.states.iter().map(|state| by_name.get(state.name).copied().map(state_id)));
    let own_vars =
        built.vars.iter().map(|name| vars.iter().position(|var| var.name == *name).map(|n| n as u16));
    let mut built_states = vec![None; states.len()];
    for (id, own) in own_states.iter().enumerate().filter_map(|(id, own)| Some((id, usize::from((*own)?.0))))
    {
        if built_states[own].is_none() || built.states[id].name == states[own].name {
            built_states[own] = Some(state_id(id));
        }
    }
    let last_known = built_states.contains(&None).then_some(plan.words as u32);
    let (own_vars, built_states) = (kept::list(own_vars), kept::list(built_states));
    let key = format!("{built:p} {own_states:p} {own_vars:p} {built_states:p} {last_known:?}");
    kept::value(key, Revised { built, own_states, own_vars, built_states, last_known })
}

fn former(former: &model::Former) -> &'static Former {
    let pairs =
        |names: &[(String, usize)]| kept::list(names.iter().map(|(name, n)| (kept::name(name), *n as u16)));
    let former = Former {
        machine: kept::names(&former.machine),
        states: pairs(&former.states),
        vars: pairs(&former.vars),
    };
    kept::value(format!("{former:?}"), former)
}

fn uses(plan: &Plan<'_>) -> Uses {
    Uses {
        kinds: plan.kinds(0..plan.commands.len()),
        nested: plan.is_nested(),
        guarded: plan.commands.iter().any(|command| command.waits.is_some()),
        watches: plan.has_guard(plan::Waits::Watched),
        timed: plan.chains > 0,
        clocked: plan.states.iter().any(|state| !state.clocks.is_empty()),
    }
}

fn state(plan: &Plan<'_>, id: usize) -> StateInfo {
    let (state, written) = (&plan.states[id], &plan.machine.states[id]);
    StateInfo {
        name: kept::name(&written.name),
        parent: written.parent.map(state_id),
        first_child: state.first_child.map(state_id),
        depth: state.depth as u8,
        history: word(state.history),
        commands: state.commands.start as u16..state.commands.end as u16,
        chains: words(&state.chains),
        clocks: words(&state.clocks),
        cells: words(&state.cells),
        kinds: plan.kinds(state.commands.clone()),
        sampled: state.sampled,
        shape: state.shape,
    }
}

fn command(
    plan: &Plan<'_>,
    id: usize,
    links: &Links,
    excerpt: &Excerpt<'_>,
    origin: Origin<'_>,
) -> CommandInfo {
    let (command, place) = (&plan.commands[id], &plan.commands[id].place);
    CommandInfo {
        kind: kind(command.kind),
        state: state_id(command.state),
        number: place.number as u16,
        order: command.order as u16,
        line: match origin {
            Origin::Build(built) => built.commands[id].line,
            _ => excerpt.line_of(command.span) as u32,
        },
        first: command_id(if command.kind.is_process() { place.first } else { 0 }),
        next: place.next.map(command_id),
        breaks: command.breaks,
        chain: word(place.chain),
        counters: words(&place.counters),
        register: word(place.register),
        kept_repeats: word(place.kept_repeats),
        kept_chance: word(place.kept_chance),
        cursor: word(place.cursor),
        holder: place.holder.map(command_id),
        held: place.held.start as u16..place.held.end as u16,
        with: place.with,
        waits: command.waits.map(|waits| match waits {
            plan::Waits::Watched => Waits::Watched,
            plan::Waits::Polled => Waits::Polled,
        }),
        go: command.go.map(state_id),
        ease: command.ease.and_then(|ease| match ease {
            Ease::Named(name) => CURVES.iter().find(|curve| curve.0 == *name).map(|curve| curve.1),
            Ease::Custom(_) => origin.built()?.commands[links.curves[&id]].ease,
        }),
        styled: command.styled,
        tweened: command
            .tweened
            .as_ref()
            .and_then(|it| if let Value::Of(par) = literal(it) { Some(par) } else { None }),
        handover: None,
        idles: command.idles,
        pries: command.pries,
        event: "",
        guard_text: "",
        awaited_text: "",
    }
}

fn reference(reference: &plan::Reference, built: Option<&Graph>) -> Reference {
    Reference {
        command: command_id(reference.command),
        obj: reference.obj as u16,
        inner: reference.inner,
        st: reference.st.map(|name| name as u16),
        par: kept::name(&reference.par),
        event: kept::name(&reference.event),
        receiver: built.zip(reference.receiver).map(|(built, peer)| built.live.peers[peer].machine),
    }
}
