//! Hashes the parts of a state that an edit can change separately. Saves hold these, like fingerprints.

use super::fingerprint::Hasher;
use super::layout::lasts;
use crate::model::{Command, Machine, State};
use crate::plan::{Digest, Place};
use crate::table::{self, Group};

fn has_job(command: &Command) -> bool {
    command.kind.is_set_up() || command.kind.is_process()
}

/// While this stays the same, an object can go on in the state.
pub fn shape(machine: &Machine, state: &State) -> u64 {
    let mut hasher = Hasher::new(machine);
    for command in state.commands.iter().filter(|command| has_job(command)) {
        hasher.word(table::keyword(command.kind));
        hasher.part("par", command.arg("par").filter(|_| command.kind.is_process()), Hasher::value);
        hasher.word(if lasts(command) { "lasts" } else { "" });
    }
    // A `seq` keeps its place by a count of members, and an input that is edited would stop listening.
    for command in &state.commands {
        let Some(holder) = command.holder else { continue };
        hasher.word(&format!("{} in {holder} {}", table::keyword(command.kind), command.with));
        if command.kind.group() == Group::Input {
            hasher.command(command);
        }
    }
    hasher.hash
}

/// One parameter as it is written, or left out.
pub fn of_value(machine: &Machine, command: &Command, key: &str) -> u32 {
    let mut hasher = Hasher::new(machine);
    hasher.part(key, command.arg(key), Hasher::value);
    folded(hasher.hash)
}

fn folded(hash: u64) -> u32 {
    (hash ^ hash >> 32) as u32
}

/// One for each of a state's commands.
pub fn all(machine: &Machine, state: &State, places: &[Place]) -> Vec<Digest> {
    let alias = |(command, place): (&Command, &Place)| {
        let mut hasher = Hasher::new(machine);
        match command.kind.group() {
            Group::Condition => hasher.command(command),
            _ => hasher.word(&format!("{} {}", table::keyword(command.kind), place.number)),
        }
        hasher.hash
    };
    let aliases: Vec<u64> = state.commands.iter().zip(places).map(alias).collect();
    let digest = |command: &Command| {
        let mut hasher = Hasher::new(machine);
        hasher.aliases = &aliases;
        if has_job(command) {
            let mut args: Vec<_> = command.args.iter().collect();
            args.sort_by_key(|arg| arg.name);
            args.iter().for_each(|arg| hasher.part(arg.name, Some(&arg.value), Hasher::value));
            hasher.part("loop", command.repeats.as_ref().filter(|_| lasts(command)), Hasher::number);
        } else {
            hasher.command(command);
        }
        let speed = |key: &str| command.arg(key).map_or(0, |_| of_value(machine, command, key));
        Digest { values: folded(hasher.hash), velocity: ["vx", "vy"].map(speed) }
    };
    state.commands.iter().map(digest).collect()
}
