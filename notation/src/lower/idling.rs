//! Finds the chains that run on for ever and fire nothing, which a search of a scene may leave out.

use crate::check::flow::{is_endless, loops_for_ever, may_loop};
use crate::model::{self, Kind, Machine, Par, Text, Value};
use crate::plan::Command;
use crate::table::BODY;
use std::iter::successors;

const _: () = assert!(BODY.len() <= u32::BITS as usize);

fn bits(names: &[&str]) -> u32 {
    let named = BODY.iter().enumerate().filter(|(_, param)| names.contains(&param.0));
    named.fold(0, |bits, (bit, _)| bits | 1 << bit)
}

/// The body parameters that a process moves; `None` if it does more than that.
fn moved(command: &model::Command) -> Option<u32> {
    let is_guarded = command.guard.is_some() || command.when.is_some();
    let is_in_sequence = command.is_member || command.kind == Kind::Seq;
    if is_guarded
        || is_in_sequence
        || command.action.is_some()
        || !command.starts.is_empty()
        || command.go.is_some()
    {
        return None;
    }
    Some(bits(match command.kind {
        // It can fault.
        _ if command.arg("obj").is_some() => return None,
        Kind::Wait => &[],
        Kind::Move if command.arg("orient").is_some() => &["x", "y", "ang"],
        Kind::Tint => &["red", "green", "blue"],
        Kind::Tween => match command.tweened() {
            Some(Par::Body(name)) => std::slice::from_ref(name),
            _ => return None,
        },
        Kind::Move => &["x", "y"],
        Kind::Rot => &["ang"],
        Kind::Alpha => &["al"],
        Kind::Scale => &["sx", "sy"],
        Kind::Phys => &["x", "y", "vx", "vy", "ax", "ay"],
        _ => return None,
    }))
}

fn read_of_own_body(command: &model::Command) -> u32 {
    match (command.kind, command.arg("par"), command.arg("obj")) {
        (Kind::If | Kind::Var, Some(Value::Par(Par::Body(name))), None) => bits(&[name]),
        _ => 0,
    }
}

/// Whether it looks at the body of an object that only its Rust can name.
pub fn pries(command: &model::Command) -> bool {
    let looks = match command.kind {
        Kind::Set => false,
        Kind::If => command.arg("par").is_some(),
        _ => true,
    };
    looks && matches!(command.arg("obj"), Some(Value::Text(Text::Rust(_))))
}

/// Fills in each command's `idles`.
pub fn mark(machine: &Machine, commands: &mut [Command<'_>]) {
    let written: Vec<&model::Command> = machine.states.iter().flat_map(|state| &state.commands).collect();
    let read = written.iter().fold(0, |read, command| read | read_of_own_body(command));
    let heads: Vec<usize> = (0..commands.len()).filter(|&n| commands[n].place.first == n).collect();
    for head in heads {
        let list: Vec<usize> = successors(Some(head), |&n| commands[n].place.next).collect();
        // What a `loop` on each command runs again.
        let passes = list.iter().scan(Some(0), |pass, &n| {
            *pass = union(*pass, moved(written[n]));
            let is_left = commands[n].breaks || is_endless(written[n]) || loops_for_ever(written[n]);
            let own = *pass;
            *pass = pass.filter(|_| !is_left);
            Some(own)
        });
        let passes: Vec<Option<u32>> = passes.collect();
        let mut later = None;
        for (&n, &pass) in list.iter().zip(&passes).rev() {
            let command = written[n];
            later = match command {
                _ if is_endless(command) => moved(command),
                _ if loops_for_ever(command) => pass,
                _ if commands[n].breaks => None,
                _ => union(later, if may_loop(command) { pass } else { moved(command) }),
            };
            commands[n].idles = later.filter(|moved| moved & read == 0);
        }
    }
}

fn union(a: Option<u32>, b: Option<u32>) -> Option<u32> {
    Some(a? | b?)
}
