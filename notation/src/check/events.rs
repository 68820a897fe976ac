//! A machine's own events, as `on` takes them and as `set` sends them to the object itself.

use super::value::Reader;
use crate::identifiers;
use crate::model::{Alternative, Value};
use proc_macro2::TokenTree;

pub fn pattern(reader: &mut Reader) -> Option<Value> {
    let parts = reader.alternatives();
    if matches!(&parts[..], [only] if is_wildcard(only)) {
        return wildcard(reader);
    }
    let alternatives: Vec<_> = parts.iter().map(|part| alternative(part, reader)).collect();
    if alternatives.is_empty() {
        return reader.fail("`ev` names no event; write one, as in `ev=Reload`".into());
    }
    Some(Value::Pattern {
        alternatives: alternatives.into_iter().collect::<Option<_>>()?,
        is_wildcard: false,
    })
}

fn is_wildcard(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [token] if crate::parse::name(token).is_some_and(|name| name.text == "_"))
}

fn wildcard(reader: &mut Reader) -> Option<Value> {
    let (span, count) = (reader.param.place().first, reader.names.events.len());
    match count {
        0 if reader.names.incomplete => None,
        0 => reader.fail(format!(
            "`_` is any of the machine's own events, and `{}` has none; declare one with a line such as `event Reload;`",
            reader.names.machine
        )),
        _ => {
            let alternatives = (0..count).map(|event| Alternative { event, span, fields: None }).collect();
            Some(Value::Pattern { alternatives, is_wildcard: true })
        }
    }
}

fn alternative(tokens: &[TokenTree], reader: &mut Reader) -> Option<Alternative> {
    if is_wildcard(tokens) {
        return reader.fail("`_` is any event already; write `ev=_` alone".into());
    }
    let (name, fields) = reader.event_in(tokens)?;
    let (event, span) = (reader.names.event(&name, reader.report)?, name.span);
    let (name, payload) = &reader.names.events[event];
    match fields {
        Some(fields) if *payload == 0 && !fields.tokens.is_empty() => no_payload(name, reader),
        _ => Some(Alternative { event, span, fields: fields.filter(|_| *payload > 0) }),
    }
}

fn no_payload<T>(name: &str, reader: &mut Reader) -> Option<T> {
    reader.fail(format!("event `{name}` has no payload; write `ev={name}`, or give its `event` line a type"))
}

/// The `ev` of a `set` that has no `obj`.
pub fn to_oneself(reader: &mut Reader) -> Option<Value> {
    let (name, fields) = reader.event()?;
    let (names, fields) = (reader.names, fields.filter(|fields| !fields.tokens.is_empty()));
    let mut text = &name.text;
    if !names.inputs.contains(text) {
        let (found, payload) = &names.events[names.event(&name, reader.report)?];
        match (payload, &fields) {
            _ if found != text => return None,
            (0, Some(_)) => return no_payload(found, reader),
            (1.., None) => {
                return reader.fail(format!("event `{found}` has a payload; write `ev={found}(…)`"));
            }
            _ => text = found,
        }
    }
    let mut variant = identifiers::exact(text, name.span)?;
    variant.set_span(name.span);
    Some(Value::Send { peer: None, variant, fields })
}
