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
    let own = state.commands.iter().filter(|command| command.holder.is_none());
    outline(&mut hasher, state, own.filter(|command| has_job(command) || holds_process(state, command)));
    hasher.hash
}

fn holds_process(state: &State, command: &Command) -> bool {
    state.commands[command.held.clone()]
        .iter()
        .any(|held| held.kind.is_process() || holds_process(state, held))
}

fn outline<'a>(hasher: &mut Hasher<'_>, state: &State, commands: impl Iterator<Item = &'a Command>) {
    for command in commands {
        hasher.word(table::keyword(command.kind));
        hasher.part("with", command.with.then_some(""), Hasher::word);
        if !command.held.is_empty() && (has_job(command) || holds_process(state, command)) {
            hasher.word("{");
            outline(hasher, state, state.commands[command.held.clone()].iter());
            hasher.word("}");
        }
        hasher.part("par", command.arg("par").filter(|_| command.kind.is_process()), Hasher::value);
        hasher.word(if lasts(command) { "lasts" } else { "" });
    }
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
            // Its number changes with the commands that others hold.
            _ if command.holder.is_some() => hasher.word(table::keyword(command.kind)),
            Group::Condition => hasher.command(command),
            _ => hasher.word(&format!("{} {}", table::keyword(command.kind), place.number)),
        }
        hasher.hash
    };
    let aliases: Vec<u64> = state.commands.iter().zip(places).map(alias).collect();
    let mut listeners = 0..;
    let digest = |command: &Command| {
        let mut hasher = Hasher::new(machine);
        hasher.aliases = &aliases;
        if has_job(command) {
            let mut args: Vec<_> = command.args.iter().collect();
            args.sort_by_key(|arg| arg.name);
            args.iter().for_each(|arg| hasher.part(arg.name, Some(&arg.value), Hasher::value));
            hasher.part("loop", command.repeats.as_ref().filter(|_| lasts(command)), Hasher::number);
        } else if command.is_member {
            // Its sequence must go on waiting for it, whatever it says now. The shape fixes its rank.
            hasher.word(&format!("member {}", listeners.next().unwrap_or(0)));
        } else {
            hasher.command(command);
        }
        let speed = |key: &str| command.arg(key).map_or(0, |_| of_value(machine, command, key));
        Digest { values: folded(hasher.hash), velocity: ["vx", "vy"].map(speed) }
    };
    state.commands.iter().map(digest).collect()
}
