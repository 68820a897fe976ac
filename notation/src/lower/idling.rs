//! Finds the chains that run on for ever and fire nothing, which a search of a scene may leave out.

use crate::check::flow::{is_endless, loops_for_ever, may_loop};
use crate::model::{self, Kind, Machine, Number, Par, Path, Text, Value};
use crate::plan::Command;
use crate::table::BODY;
use crate::tokens::mentions;
use std::iter::successors;

/// The bit for the var of a `tween`, above those of the body.
const VAR: u32 = 1 << 31;

const _: () = assert!(BODY.len() < u32::BITS as usize);

fn bits(names: &[&str]) -> u32 {
    let named = BODY.iter().enumerate().filter(|(_, param)| names.contains(&param.0));
    named.fold(0, |bits, (bit, _)| bits | 1 << bit)
}

fn is_silent(command: &model::Command) -> bool {
    !command.has_conditions() && command.action.is_none() && command.starts.is_empty() && command.go.is_none()
}

/// What a process that is no member moves; `None` if it does more than that.
fn effect(machine: &Machine, state: &model::State, command: &model::Command) -> Option<u32> {
    if command.is_member || !is_silent(command) {
        return None;
    }
    match (command.kind, command.tweened()) {
        (Kind::Seq, _) => state.commands[command.held.clone()].iter().try_fold(0, |bits, member| {
            // It would cut a command that may fire something.
            let is_rival =
                |other: &model::Command| other.holder != member.holder && other.track() == member.track();
            let is_alone = member.waits_apart() || !state.commands.iter().any(is_rival);
            Some(bits | moved(member).filter(|_| is_alone && is_silent(member))?)
        }),
        (_, Some(&Par::Var(var))) => (!is_read(machine, var)).then_some(VAR),
        _ => moved(command),
    }
}

/// Whether any of the machine's commands depends on a var.
fn is_read(machine: &Machine, var: usize) -> bool {
    let is_it = |number: &Number| matches!(number, Number::Var(it) if *it == var);
    machine.states.iter().flat_map(|state| &state.commands).any(|command| {
        let in_values = command.args.iter().any(|arg| match &arg.value {
            Value::Number(number) | Value::Time(number) => is_it(number),
            Value::Path(Path::Points(points)) => points.as_flattened().iter().any(is_it),
            Value::Par(Par::Var(it)) => {
                *it == var && arg.name == "par" && matches!(command.kind, Kind::If | Kind::Var)
            }
            _ => false,
        });
        in_values
            || command.chance.iter().chain(&command.repeats).any(is_it)
            || command.rust().any(|rust| mentions(&rust.tokens).contains_key(&machine.vars[var].name))
    })
}

/// The body parameters that a process moves; `None` if it moves anything else.
fn moved(command: &model::Command) -> Option<u32> {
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
        Kind::Set | Kind::Despawn | Kind::Wait => false,
        Kind::If => command.arg("par").is_some(),
        _ => true,
    };
    looks && matches!(command.arg("obj"), Some(Value::Text(Text::Rust(_))))
}

/// Fills in each command's `idles`.
pub fn mark(machine: &Machine, commands: &mut [Command<'_>]) {
    let written: Vec<&model::Command> = machine.states.iter().flat_map(|state| &state.commands).collect();
    let read = written.iter().fold(0, |read, command| read | read_of_own_body(command));
    let effects =
        machine.states.iter().flat_map(|state| state.commands.iter().map(|it| effect(machine, state, it)));
    let effects: Vec<Option<u32>> = effects.collect();
    let heads: Vec<usize> = (0..commands.len()).filter(|&n| commands[n].place.first == n).collect();
    for head in heads {
        let list: Vec<usize> = successors(Some(head), |&n| commands[n].place.next).collect();
        // What a `loop` on each command runs again.
        let passes = list.iter().scan(Some(0), |pass, &n| {
            *pass = union(*pass, effects[n]);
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
                _ if is_endless(command) => effects[n],
                _ if loops_for_ever(command) => pass,
                _ if commands[n].breaks => None,
                _ => union(later, if may_loop(command) { pass } else { effects[n] }),
            };
            commands[n].idles = later.filter(|moved| moved & read == 0);
        }
    }
    for n in (0..commands.len()).filter(|&n| written[n].is_member) {
        commands[n].idles = commands[n].place.holder.and_then(|sequence| commands[sequence].idles);
    }
}

fn union(a: Option<u32>, b: Option<u32>) -> Option<u32> {
    Some(a? | b?)
}
