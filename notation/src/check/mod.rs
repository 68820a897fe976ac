//! Syntax tree to model: resolves names, types values, and reports all that is wrong or suspect.

mod command;
mod contact;
mod cycles;
mod events;
pub(crate) mod flow;
mod former;
mod glides;
mod graph;
mod guard;
mod held;
mod lists;
mod lookalikes;
mod loops;
mod names;
mod number;
mod pace;
mod partners;
mod peers;
mod reach;
mod rehearsal;
mod runaways;
mod sequences;
mod shapes;
mod text;
mod unknown;
mod value;
mod zero_time;

use crate::model::{Kind, Machine, Peer, State};
use crate::report::{Place, Report};
use crate::syntax::Block;
use crate::wording::quoted;
use crate::{identifiers, parse};
use names::Names;
use proc_macro2::Span;

/// What the model does not keep about a state, for the checks that look at several commands at once.
struct Source {
    name: Span,
    /// Beside [`State::commands`].
    commands: Vec<Written>,
    /// Commands may be missing from it.
    incomplete: bool,
    is_repeat: bool,
}

impl Source {
    fn is_sound(&self) -> bool {
        !self.incomplete && self.commands.iter().all(|written| !written.damaged)
    }
}

/// Where a command's parameters stand, including those whose values were refused.
#[derive(Default)]
struct Written {
    given: Vec<Given>,
    /// The lists that it starts by a number, not by an id.
    numbered: Vec<Kind>,
    /// It had an error, so the model may not say what its author meant.
    damaged: bool,
}

#[derive(Clone, Copy)]
struct Given {
    /// The table's name.
    name: &'static str,
    key: Span,
    value: Place,
}

impl Written {
    fn get(&self, name: &str) -> Option<Given> {
        self.given.iter().find(|given| given.name == name).copied()
    }

    fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }
}

pub fn machine(mut block: Block, is_script: bool, report: &mut Report) -> Machine {
    let mut names = Names::declare(&mut block, report);
    names.is_script = is_script;
    let mut former = former::of_lines(&block, report);
    let Block { runtime, item, lines, states: written_states, incomplete } = block;
    if written_states.is_empty() && !incomplete {
        let text = format!("`{}` has no states; add one, such as `st = \"idle\" {{}}`", item.name);
        report.error(item.name.span(), text);
    }
    let start = lines.start.as_ref().map_or(Some(0), |name| names.state(name, report));

    let mut is_parent = vec![false; written_states.len()];
    written_states.iter().filter_map(|state| state.parent).for_each(|parent| is_parent[parent] = true);
    let (mut states, mut sources) = (Vec::new(), Vec::new());
    for ((state, named), is_parent) in written_states.into_iter().zip(&names.states).zip(is_parent) {
        if let Some(span) = state.history.filter(|_| !is_parent && !incomplete) {
            let text = format!(
                "`history` remembers a nested state, and {} has none; move it to the parent state",
                quoted(&state.name.text)
            );
            report.error(span, text);
        }
        let lists = lists::Lists::new(&state, report);
        let ((commands, written), incomplete) = (command::all(&lists, &names, report), lists.is_incomplete());
        sources.push(Source {
            name: state.name.span,
            commands: written,
            incomplete,
            is_repeat: named.is_repeat,
        });
        states.push(State {
            attrs: state.attrs,
            name: named.name.clone(),
            ident: named.ident.clone(),
            edge_fn: named.edge_fn.clone(),
            parent: state.parent,
            history: state.history.is_some() && is_parent,
            commands,
        });
    }

    former.vars = former::of_vars(&mut states, &names, report);

    let struct_name = parse::unraw(&item.name);
    let module = lines.module.filter(|module| {
        let clashes = ["", "State", "Event"].iter().any(|suffix| *module == format!("{struct_name}{suffix}"));
        if clashes {
            report
                .error(module.span(), format!("`{module}` is one of the machine's types; rename the module"));
        }
        !clashes
    });
    let mut machine = Machine {
        runtime,
        module: module.unwrap_or_else(|| identifiers::module(&struct_name, item.name.span())),
        item,
        host: lines.host,
        peers: lines.peers.into_iter().map(|(name, ty)| Peer { name: name.text, ty }).collect(),
        events: lines.events,
        start: start.unwrap_or(0),
        sealed: lines.sealed,
        former,
        vars: names.vars,
        states,
        broken: false,
    };
    flow::check(&machine, &sources, report);
    if machine.sealed && !incomplete && start.is_some() {
        reach::states(&machine, &sources, report);
    }
    contact::bounces(&machine, &sources, report);
    peers::check(&machine, report);
    machine.broken = !report.errors.is_empty();
    machine
}
