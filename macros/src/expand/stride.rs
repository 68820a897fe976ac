//! Finds the hand-overs between commands that a stage can make without running the machine.

use super::values::literal;
use super::{Context, index};
use kareta_notation::model::{Command, Kind, Number, StateId, Value};
use proc_macro2::TokenStream;
use quote::quote;

/// The runtime's `Stride` for what follows this command, if it ends silently and what follows is plain.
pub fn after(context: &Context<'_>, id: StateId, n: usize) -> Option<TokenStream> {
    let (commands, layout) = (&context.machine.states[id].commands, &context.layout.states[id]);
    let (command, place) = (&commands[n], &layout.commands[n]);
    let axes: &[[&str; 2]] = match command.kind {
        Kind::Wait => &[],
        Kind::Move => &[["dx", "tx"], ["dy", "ty"]],
        Kind::Rot => &[["da", "ta"]],
        _ => return None,
    };
    let is_silent = command.action.is_none() && command.starts.is_empty() && command.go.is_none();
    let next = match command.repeats {
        _ if !is_silent || command.guard.is_some() || command.when.is_some() => return None,
        Some(Number::Literal(..0.0)) => place.first,
        None if !command.breaks => place.next?,
        _ => return None,
    };

    let (following, kept) = (&commands[next], &layout.commands[next]);
    let is_plain = following.args.iter().all(|arg| {
        (arg.name == "t" || axes.as_flattened().contains(&arg.name))
            && constant(following, arg.name).is_some()
    });
    let millis = constant(following, "t").filter(|&millis| millis >= 0.001).map(literal)?;
    if !is_plain || kept.kept_repeats.is_some() || kept.kept_chance.is_some() {
        return None;
    }
    // Adding -0 is the one addition that changes no value, not even the sign of a 0.
    let (mut relative, mut values) = ([true; 2], [-0.0; 2]);
    for (axis, [change, target]) in axes.iter().enumerate() {
        match (constant(following, change), constant(following, target)) {
            (Some(change), _) => values[axis] = change,
            (None, Some(target)) => (relative[axis], values[axis]) = (false, target),
            (None, None) => {}
        }
    }
    let (next, values) = (index(layout.first_command + next), values.map(literal));
    Some(quote!(__k::Stride::new(#next, #millis, [#(#relative),*], [#(#values),*])))
}

fn constant(command: &Command, name: &str) -> Option<f64> {
    match command.arg(name)? {
        Value::Number(Number::Literal(value)) | Value::Time(Number::Literal(value)) => Some(*value),
        _ => None,
    }
}
