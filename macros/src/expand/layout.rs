//! Numbers a machine's commands, and gives each state the registers that its commands need.

use super::rust::mentions_cx;
use kareta_notation::model::{Command, Kind, Machine, Number, StateId};
use std::collections::BTreeMap;
use std::ops::Range;

pub struct Layout {
    pub states: Vec<StateLayout>,
    /// Levels of nesting.
    pub levels: usize,
    /// How many states have `history`.
    pub histories: usize,
}

#[derive(Default)]
pub struct StateLayout {
    /// The number of its first command in the machine.
    pub first_command: usize,
    pub depth: usize,
    pub first_child: Option<StateId>,
    pub history: Option<usize>,
    pub chains: usize,
    pub clocks: usize,
    pub cells: usize,
    pub commands: Vec<Place>,
}

/// Where a command stands in its list and in its state's registers. Commands are counted within the state.
#[derive(Clone, Default)]
pub struct Place {
    pub number: usize,
    /// Command 0 of its list.
    pub first: usize,
    pub next: Option<usize>,
    pub chain: Option<usize>,
    /// The cells that count its chain's loops.
    pub counters: Range<usize>,
    /// The cell of its loop counter or its flag, or the clock of a `step`.
    pub register: Option<usize>,
    /// The cells that keep a computed `loop` and `p` while the command runs.
    pub kept_repeats: Option<usize>,
    pub kept_chance: Option<usize>,
}

impl Layout {
    pub fn new(machine: &Machine) -> Self {
        let mut layout = Self { states: Vec::new(), levels: 1, histories: 0 };
        let mut first_command = 0;
        for (id, state) in machine.states.iter().enumerate() {
            let mut own = StateLayout { first_command, ..StateLayout::new(&state.commands) };
            first_command += state.commands.len();
            if let Some(parent) = state.parent {
                own.depth = layout.states[parent].depth + 1;
                layout.states[parent].first_child.get_or_insert(id);
            }
            own.history = state.history.then(|| take(&mut layout.histories));
            layout.levels = layout.levels.max(own.depth + 1);
            layout.states.push(own);
        }
        layout
    }
}

fn take(count: &mut usize) -> usize {
    *count += 1;
    *count - 1
}

pub fn is_animated(command: &Command) -> bool {
    command.kind == Kind::Draw && command.arg("ft").is_some()
}

/// Whether the command becomes due at some time after it has started.
pub fn is_awaited(command: &Command) -> bool {
    let fires = command.action.is_some() || !command.starts.is_empty();
    command.kind.is_process()
        || (command.kind.is_set_up() && command.go.is_some())
        || (is_animated(command) && fires)
}

fn is_computed(number: Option<&Number>) -> bool {
    number.is_some_and(|number| !matches!(number, Number::Literal(_)))
}

impl StateLayout {
    fn new(commands: &[Command]) -> Self {
        let mut lists: BTreeMap<Kind, Vec<usize>> = BTreeMap::new();
        for (index, command) in commands.iter().enumerate() {
            lists.entry(command.kind).or_default().push(index);
        }
        // Clock 0 is the time of entry.
        let clocked = lists.contains_key(&Kind::Step) || commands.iter().any(mentions_cx);
        let places = vec![Place::default(); commands.len()];
        let mut state = Self { clocks: clocked.into(), commands: places, ..Self::default() };
        for list in lists.values() {
            state.place_list(commands, list);
        }
        for (command, place) in commands.iter().zip(&mut state.commands).filter(|(c, _)| is_awaited(c)) {
            let is_counted = command.kind.is_process() && is_computed(command.repeats.as_ref());
            place.kept_repeats = is_counted.then(|| take(&mut state.cells));
            place.kept_chance = is_computed(command.chance.as_ref()).then(|| take(&mut state.cells));
        }
        state
    }

    fn place_list(&mut self, commands: &[Command], list: &[usize]) {
        let (first_cell, mut shared_chain) = (self.cells, None);
        for (number, &index) in list.iter().enumerate() {
            let command = &commands[index];
            let chain = is_awaited(command).then(|| match command.kind {
                // Several `call` commands can each have a `go` due.
                Kind::Call => take(&mut self.chains),
                _ => *shared_chain.get_or_insert_with(|| take(&mut self.chains)),
            });
            let counts = command.kind.is_process()
                && command.repeats.as_ref().is_some_and(|n| !matches!(n, Number::Literal(n) if *n <= 0.0));
            let register = if command.kind == Kind::Step {
                Some(take(&mut self.clocks))
            } else {
                (counts || command.kind == Kind::Apply || command.arg("guest").is_some())
                    .then(|| take(&mut self.cells))
            };
            let next = list.get(number + 1).copied();
            self.commands[index] =
                Place { number, first: list[0], next, chain, register, ..Place::default() };
        }
        for &index in list.iter().filter(|&&index| commands[index].kind.is_process()) {
            self.commands[index].counters = first_cell..self.cells;
        }
    }
}
