//! The names that `was` gives. Each must lead an older save to just one machine, state or var.

use super::names::Names;
use crate::model::{Former, Par, State, Text, Value};
use crate::parse::unraw;
use crate::report::Report;
use crate::syntax::{Block, Name};
use crate::wording::quoted;
use std::collections::{HashMap, HashSet};

/// The old names of one kind of thing.
struct Claims<'a> {
    noun: &'static str,
    current: Vec<&'a str>,
    in_use: HashSet<&'a str>,
    owners: HashMap<String, usize>,
    accepted: Vec<(String, usize)>,
}

impl<'a> Claims<'a> {
    fn new(noun: &'static str, current: impl Iterator<Item = &'a str>) -> Self {
        let current: Vec<&str> = current.collect();
        let in_use = current.iter().copied().collect();
        Self { noun, current, in_use, owners: HashMap::new(), accepted: Vec::new() }
    }

    fn add(&mut self, Name { text, span }: &Name, owner: usize, report: &mut Report) {
        let (noun, name) = (self.noun, quoted(text));
        if self.in_use.contains(text.as_str()) {
            report.error(
                *span,
                format!("{name} is still the name of a {noun}, so it is no old name; remove it here"),
            );
        } else if let Some(&first) = self.owners.get(text) {
            let first = quoted(self.current[first]);
            report.error(*span, format!("{name} is already an old name of the {noun} {first}; remove one"));
        } else {
            self.owners.insert(text.clone(), owner);
            self.accepted.push((text.clone(), owner));
        }
    }
}

/// Those of the machine and its states.
pub fn of_lines(block: &Block, report: &mut Report) -> Former {
    let own_name = unraw(&block.item.name);
    let mut machine = Claims::new("machine", [own_name.as_str()].into_iter());
    block.lines.was.iter().for_each(|name| machine.add(name, 0, report));
    let mut states = Claims::new("state", block.states.iter().map(|state| state.name.text.as_str()));
    for (id, state) in block.states.iter().enumerate() {
        state.was.iter().for_each(|name| states.add(name, id, report));
    }
    let machine = machine.accepted.into_iter().map(|(name, _)| name).collect();
    Former { machine, states: states.accepted, vars: Vec::new() }
}

/// Takes each `was` out of its `var` command, to whose meaning it adds nothing.
pub fn of_vars(states: &mut [State], names: &Names, report: &mut Report) -> Vec<(String, usize)> {
    let mut vars = Claims::new("var", names.var_names());
    for command in states.iter_mut().flat_map(|state| &mut state.commands) {
        let Some(place) = command.args.iter().position(|arg| arg.name == "was") else { continue };
        let was = command.args.remove(place);
        if let (Value::Text(Text::Literal(text)), Some(&Value::Par(Par::Var(var)))) =
            (was.value, command.arg("name"))
        {
            vars.add(&Name { text, span: was.span }, var, report);
        }
    }
    vars.accepted
}
