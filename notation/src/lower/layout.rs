//! Numbers a machine's commands, and gives each state the registers that its commands need.

use crate::model::{Command, Kind, Machine, Number, Track};
use crate::plan::{Place, State};
use crate::table::{Group, Role, Trait};
use crate::tokens::mentions;
use std::collections::BTreeMap;
use std::ops::Range;

/// The states without their routines, and the place of each command.
pub fn of(machine: &Machine) -> (Vec<State>, Vec<Place>) {
    let (mut states, mut places) = (Vec::<State>::new(), Vec::new());
    // With nesting, word 0 holds the outer state that a load has kept. What `history` remembers comes next.
    let mut lasting = usize::from(machine.states.iter().any(|state| state.parent.is_some()));
    let first_word = lasting + machine.states.iter().filter(|state| state.history).count();
    for (id, written) in machine.states.iter().enumerate() {
        let first = places.len();
        let mut state = State {
            history: written.history.then(|| take(&mut lasting)),
            commands: first..first + written.commands.len(),
            sampled: written.commands.iter().any(|command| command.kind.has(Trait::Sampled)),
            ..State::default()
        };
        let (mut chain, mut word) = (0, first_word);
        if let Some(parent) = written.parent.map(|parent| &mut states[parent]) {
            parent.first_child.get_or_insert(id);
            (state.depth, chain, word) = (parent.depth + 1, parent.chains.end, parent.cells.end);
            state.sampled |= parent.sampled;
        }
        places.extend(place_commands(&mut state, &written.commands, chain, word));
        states.push(state);
    }
    (states, places)
}

fn take(count: &mut usize) -> usize {
    *count += 1;
    *count - 1
}

fn grow(range: &mut Range<usize>) -> usize {
    take(&mut range.end)
}

/// Whether it is a set-up command that takes time.
pub fn lasts(command: &Command) -> bool {
    command
        .kind
        .traits()
        .iter()
        .any(|found| matches!(found, Trait::LastsWith(key) if command.arg(key).is_some()))
}

/// Whether the command becomes due at some time after it has started.
fn is_awaited(command: &Command) -> bool {
    let fires = command.action.is_some() || !command.starts.is_empty() || command.is_member;
    command.kind.is_process()
        || (command.kind.is_set_up() && command.go.is_some())
        || (lasts(command) && fires)
}

fn is_computed(number: Option<&Number>) -> bool {
    number.is_some_and(|number| !matches!(number, Number::Literal(_)))
}

/// Whether it has a loop counter or a flag.
fn has_cell(command: &Command) -> bool {
    let counts = command.repeats.as_ref().is_some_and(|count| !matches!(count, Number::Literal(..=0.0)));
    let on_entry = command.kind.uses().iter().filter(|used| used.role == Role::Entry);
    (command.kind.is_process() && counts)
        || command.kind.has(Trait::Remembers)
        || (command.is_member && command.kind.group() == Group::Input)
        || on_entry.flat_map(|used| used.keys).any(|key| command.arg(key).is_some())
}

fn place_commands(
    state: &mut State,
    commands: &[Command],
    first_chain: usize,
    first_word: usize,
) -> Vec<Place> {
    let mut places = vec![Place::default(); commands.len()];
    // Any Rust that has `cx` may ask for the time in the state.
    let reads_clock = |command: &Command| {
        command.kind.has(Trait::Clocked)
            || command.rust().any(|rust| mentions(&rust.tokens).contains_key("cx"))
    };
    state.clocks = first_word..first_word + usize::from(commands.iter().any(reads_clock));
    let (mut tracks, mut counts) = (BTreeMap::<Track, Vec<usize>>::new(), BTreeMap::<Kind, usize>::new());
    let (first, mut lasts) = (state.commands.start, BTreeMap::new());
    for (index, command) in commands.iter().enumerate() {
        places[index].register = command.kind.has(Trait::Clocked).then(|| grow(&mut state.clocks));
        places[index].number = take(counts.entry(command.kind).or_default());
        let before = command.list().and_then(|list| lasts.insert(list, index));
        places[index].first = before.map_or(first + index, |before| places[before].first);
        before.into_iter().for_each(|before| places[before].next = Some(first + index));
        let place = &mut places[index];
        (place.holder, place.with) = (command.holder.map(|holder| first + holder), command.with);
        place.held = first + command.held.start..first + command.held.end;
        tracks.entry(command.track()).or_default().push(index);
    }
    (state.chains, state.cells) = (first_chain..first_chain, state.clocks.end..state.clocks.end);
    tracks.values().for_each(|track| place_track(state, commands, track, &mut places));
    place_sequences(state, commands, &mut places);
    for (command, place) in commands.iter().zip(&mut places).filter(|(_, place)| place.chain.is_some()) {
        let is_counted = command.kind.is_process() && is_computed(command.repeats.as_ref());
        place.kept_repeats = is_counted.then(|| grow(&mut state.cells));
        place.kept_chance = is_computed(command.chance.as_ref()).then(|| grow(&mut state.cells));
    }
    places
}

/// One `seq` of a state runs at a time, so they share a cursor, and the chains on which their members wait.
fn place_sequences(state: &mut State, commands: &[Command], places: &mut [Place]) {
    let (mut cursor, mut chains, mut in_group) = (None, Vec::new(), 0);
    for (command, place) in commands.iter().zip(places) {
        if command.kind == Kind::Seq {
            place.cursor = Some(*cursor.get_or_insert_with(|| grow(&mut state.cells)));
        }
        if !command.with {
            in_group = 0;
        }
        if command.waits_apart() {
            if in_group == chains.len() {
                chains.push(grow(&mut state.chains));
            }
            place.chain = Some(chains[take(&mut in_group)]);
        }
    }
}

fn place_track(state: &mut State, commands: &[Command], track: &[usize], places: &mut [Place]) {
    let (first_cell, mut shared_chain) = (state.cells.end, None);
    let list: Vec<usize> = track.iter().copied().filter(|&index| !commands[index].waits_apart()).collect();
    for &index in &list {
        let (command, place) = (&commands[index], &mut places[index]);
        place.chain = is_awaited(command).then(|| match command.kind.has(Trait::Branches) {
            true => grow(&mut state.chains),
            false => *shared_chain.get_or_insert_with(|| grow(&mut state.chains)),
        });
        if has_cell(command) {
            place.register = Some(grow(&mut state.cells));
        }
    }
    for &index in list.iter().filter(|&&index| commands[index].kind.is_process()) {
        places[index].counters = first_cell..state.cells.end;
    }
}
