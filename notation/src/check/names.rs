//! What a block declares: states, vars, events and `obj` lines.

use crate::model::{Event, Kind, StateId, Var};
use crate::report::Report;
use crate::syntax::{Block, Name, State};
use crate::wording::{code, fold, list, nearest, quoted};
use crate::{identifiers, limits, parse, table};
use proc_macro2::Ident;
use std::collections::{HashMap, HashSet};

pub struct NamedState {
    pub name: String,
    pub ident: Ident,
    pub edge_fn: Ident,
    /// An earlier state has the same name, so nothing can lead to this one.
    pub is_repeat: bool,
}

#[derive(Default)]
pub struct Names {
    pub machine: String,
    pub states: Vec<NamedState>,
    pub vars: Vec<Var>,
    /// Each event's name and the length of its payload.
    pub events: Vec<(String, usize)>,
    /// The built-in events that the machine handles.
    pub inputs: Vec<String>,
    /// A declaration may have been skipped, so an unknown name is not certainly a mistake.
    pub incomplete: bool,
    /// The same, for vars alone.
    pub vars_incomplete: bool,
    /// It sends its events by name, so it needs no `obj` lines.
    pub is_script: bool,
    state_ids: HashMap<String, StateId>,
    var_ids: HashMap<String, usize>,
    event_ids: HashMap<String, usize>,
    peer_ids: HashMap<String, usize>,
}

impl Names {
    /// Reads the declarations, and removes from the block those that the model cannot hold.
    pub fn declare(block: &mut Block, report: &mut Report) -> Names {
        let machine = block.item.name.to_string();
        let mut names = Names { machine, incomplete: block.incomplete, ..Names::default() };
        drop_bare_repeats(&mut block.states);
        names.declare_states(&block.states, report);
        names.declare_vars(&block.states, report);
        let handles =
            |kind| block.states.iter().flat_map(State::all_commands).any(|it| it.kind == Some(kind));
        names.inputs = table::built_in_events().filter(|row| handles(row.1)).map(|row| row.0).collect();
        block.lines.events.retain(|event| names.declare_event(event, report));
        block.lines.peers.retain_mut(|(name, _)| names.declare_peer(name, report));
        names
    }

    fn declare_states(&mut self, states: &[State], report: &mut Report) {
        let mut owners: HashMap<String, StateId> = HashMap::new();
        let mut edge_fns = HashSet::new();
        for (id, state) in states.iter().enumerate() {
            let Name { text, span } = &state.name;
            let mut name = text.clone();
            // The compiler normalises identifiers, so they are compared as it gives them back.
            let mut ident = identifiers::generated(&identifiers::state(text), *span);
            let owner = *owners.entry(ident.to_string()).or_insert(id);
            if *self.state_ids.entry(text.clone()).or_insert(id) != id {
                let message = format!(
                    "`{}` already has a state {}; rename this one, or join the two",
                    self.machine,
                    quoted(text)
                );
                report.error(*span, message);
                name = format!("{text} ({id})");
            } else if owner != id {
                let (this, other) = (quoted(text), quoted(&states[owner].name.text));
                report.error(
                    *span,
                    format!("states {other} and {this} would both be `{ident}` in Rust; rename one"),
                );
            }
            if owner != id {
                ident = identifiers::generated(&format!("{ident}_{id}"), *span);
            }
            let mut edge_fn = identifiers::generated(&identifiers::edge(text), *span);
            while !edge_fns.insert(edge_fn.to_string()) {
                edge_fn = identifiers::generated(&format!("{edge_fn}_{id}"), *span);
            }
            self.states.push(NamedState { is_repeat: name != *text, name, ident, edge_fn });
        }
    }

    fn declare_vars(&mut self, states: &[State], report: &mut Report) {
        self.vars_incomplete = self.incomplete || states.iter().any(|state| state.incomplete);
        let commands = states.iter().flat_map(State::all_commands);
        for command in commands.filter(|command| command.kind == Some(Kind::Var)) {
            // A misspelt `name` still declares its var.
            let param = command.params.iter().find(|param| nearest(&param.key.text, ["name"]).is_some());
            let name = if let Some([token]) = param.map(|param| &param.value[..]) {
                parse::name(token)
            } else {
                None
            };
            let Some(Name { text, span }) = name else {
                self.vars_incomplete |=
                    command.damaged || command.params.iter().any(|param| !table::is_flag(&param.key.text));
                continue;
            };
            if self.var_ids.contains_key(&text) {
                continue;
            }
            if self.vars.len() == limits::VARS {
                let message =
                    format!("a machine has at most {} vars; keep more data in its struct", limits::VARS);
                report.error(span, message);
                report.stop_suggesting();
                self.vars_incomplete = true;
                return;
            }
            let ident = identifiers::exact(&text, span).filter(|ident| ident != "cx");
            self.var_ids.insert(text.clone(), self.vars.len());
            self.vars.push(Var { name: text, ident });
        }
    }

    fn declare_event(&mut self, event: &Event, report: &mut Report) -> bool {
        let name = parse::unraw(&event.name);
        let text = if let Some((_, kind)) = table::built_in_events().find(|row| row.0 == name) {
            let keyword = table::keyword(kind);
            format!(
                "`{name}` is built in; handle it with `{keyword} {{ … }}`, or give this event another name"
            )
        } else if self.event_ids.contains_key(&name) {
            format!("`{}` already has an event `{name}`; remove this line", self.machine)
        } else {
            self.event_ids.insert(name.clone(), self.events.len());
            self.events.push((name, event.payload.len()));
            return true;
        };
        report.error(event.name.span(), text);
        self.incomplete |= table::command(&event.name.to_string()).is_some();
        false
    }

    fn declare_peer(&mut self, name: &mut Name, report: &mut Report) -> bool {
        name.text = unscoped(&name.text).to_owned();
        let id = self.peer_ids.len();
        let is_new = *self.peer_ids.entry(name.text.clone()).or_insert(id) == id;
        if !is_new {
            report.error(
                name.span,
                format!("{} already has an `obj` line; remove this one", quoted(&name.text)),
            );
        }
        is_new
    }

    /// The state of that name or, after an error, the nearest.
    pub fn state(&self, name: &Name, report: &mut Report) -> Option<StateId> {
        if let Some(&id) = self.state_ids.get(&name.text) {
            return Some(id);
        }
        let all = || self.states.iter().map(|state| state.name.as_str());
        let guess = report.nearest(&name.text, all());
        let advice = match guess {
            Some(guess) => format!("did you mean {}?", quoted(guess)),
            None if self.incomplete || self.states.is_empty() => return None,
            None => format!("it has {}", list(all().map(quoted))),
        };
        report.error(name.span, format!("no state {} in `{}`; {advice}", quoted(&name.text), self.machine));
        self.state_ids.get(guess?).copied()
    }

    /// The event of that name or, after an error, the nearest.
    pub fn event(&self, name: &Name, report: &mut Report) -> Option<usize> {
        if let Some(&id) = self.event_ids.get(&name.text) {
            return Some(id);
        }
        let all = || self.events.iter().map(|event| event.0.as_str());
        let guess = report.nearest(&name.text, all());
        let built_in = table::built_in_events().find(|row| fold(&row.0) == fold(&name.text));
        let advice = match (guess, built_in) {
            (Some(guess), _) => format!("did you mean `{guess}`?"),
            _ if self.incomplete => return None,
            (_, Some((_, kind))) => {
                format!("that input has its own command, `{} {{ … }}`", table::keyword(kind))
            }
            _ if self.events.is_empty() => format!("declare it with the line `event {};`", name.text),
            _ => format!("its `event` lines declare {}", list(all().map(code))),
        };
        report.error(name.span, format!("no event `{}` in `{}`; {advice}", name.text, self.machine));
        self.event_ids.get(guess?).copied()
    }

    pub fn var(&self, name: &str) -> Option<usize> {
        self.var_ids.get(name).copied()
    }

    pub fn var_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.vars.iter().map(|var| var.name.as_str())
    }

    /// The `obj` line that covers an `obj=` value.
    pub fn peer(&self, object: &str) -> Option<usize> {
        self.peer_ids.get(unscoped(object)).copied()
    }
}

pub fn unscoped(object: &str) -> &str {
    object.strip_prefix("./").unwrap_or(object)
}

/// Removes each `st = "name"` without braces that names another state: it declares nothing.
fn drop_bare_repeats(states: &mut Vec<State>) {
    let declared = states.iter().filter(|state| !state.bare).map(|state| state.name.text.clone());
    let mut declared: HashSet<String> = declared.collect();
    let mut new_ids = Vec::new();
    for mut state in std::mem::take(states) {
        new_ids.push(states.len());
        state.parent = state.parent.map(|parent| new_ids[parent]);
        if !state.bare || declared.insert(state.name.text.clone()) {
            states.push(state);
        } else if let Some(parent) = state.parent {
            states[parent].incomplete = true;
        }
    }
}
