//! Puts guards into words, for diagrams, documentation and the inspector.

use crate::model::{Alternative, Command, Guard, Machine, Number, Op, Par, Rust, State, Text, Value};
use proc_macro2::TokenTree;
use syn::ext::IdentExt;

/// Longer texts are cut, so that a long `if` that many commands share cannot swell the expansion.
const LONGEST: usize = 200;

/// The event that a command sends.
pub fn event(command: &Command) -> Option<String> {
    if let Value::Send { variant, .. } = command.arg("ev")? {
        Some(variant.unraw().to_string())
    } else {
        None
    }
}

/// The events that an `on` takes, with their patterns, which may be all that tells two edges apart.
pub fn pattern(machine: &Machine, command: &Command) -> Option<String> {
    let Value::Pattern { alternatives, is_wildcard } = command.arg("ev")? else { return None };
    let texts = alternatives.iter().map(|Alternative { event, fields, .. }| {
        let fields = fields.as_ref().map(|fields| format!("({})", shortened(&fields.tokens.to_string())));
        machine.events[*event].name.unraw().to_string() + &fields.unwrap_or_default()
    });
    Some(if *is_wildcard { "_".into() } else { texts.collect::<Vec<String>>().join(" | ") })
}

pub fn par<'a>(machine: &'a Machine, par: &'a Par) -> &'a str {
    match par {
        Par::Body(name) => name,
        Par::Var(var) => &machine.vars[*var].name,
        Par::Foreign(name) => name,
    }
}

/// A command's guards and chance; empty if it has none.
pub fn guard(machine: &Machine, state: &State, command: &Command) -> String {
    let text = conditions(machine, state, command);
    let Some(chance) = &command.chance else { return text };
    format!("{text}{}p={}", if text.is_empty() { "" } else { ", " }, shortened(&number(machine, chance)))
}

/// A command's `if` and `when`; empty if it has neither.
pub fn conditions(machine: &Machine, state: &State, command: &Command) -> String {
    let mut parts: Vec<String> = Vec::new();
    parts.extend(command.arg("moved").map(|_| "moved".to_owned()));
    let awaited = command.arg("obj").zip(command.arg("until"));
    parts.extend(awaited.map(|(obj, state)| format!("{} is {}", value(machine, obj), value(machine, state))));
    let has_more = command.when.is_some() || !parts.is_empty();
    parts.extend(command.guard.iter().map(|guard| expression(machine, state, guard, has_more)));
    let is_inner = !parts.is_empty();
    parts.extend(command.when.iter().map(|when| operand(when, is_inner)));
    shortened(&parts.join(" & "))
}

/// A guard in Rust. One with `||` needs parentheses beside an `&`.
fn operand(rust: &Rust, is_inner: bool) -> String {
    let is_bar = |token: TokenTree| matches!(token, TokenTree::Punct(mark) if mark.as_char() == '|');
    let text = rust.tokens.to_string();
    if is_inner && rust.tokens.clone().into_iter().any(is_bar) { format!("({text})") } else { text }
}

/// On one line, too.
fn shortened(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<&str>>().join(" ");
    text.char_indices().nth(LONGEST).map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

fn expression(machine: &Machine, state: &State, guard: &Guard, is_inner: bool) -> String {
    let join = |guards: &[Guard], operator: &str| {
        let parts: Vec<String> = guards.iter().map(|guard| expression(machine, state, guard, true)).collect();
        if is_inner { format!("({})", parts.join(operator)) } else { parts.join(operator) }
    };
    match guard {
        Guard::If(index) => shortened(&condition(machine, &state.commands[*index], is_inner)),
        Guard::Not(guard) => match expression(machine, state, guard, false) {
            text if text.contains(' ') => format!("!({text})"),
            text => format!("!{text}"),
        },
        Guard::All(guards) => join(guards, " & "),
        Guard::Any(guards) => join(guards, " | "),
    }
}

fn condition(machine: &Machine, command: &Command, is_inner: bool) -> String {
    if let Some(id) = &command.id {
        return id.clone();
    }
    let word = |name: &str| command.arg(name).map(|value| self::value(machine, value));
    let mut parts: Vec<String> = Vec::new();
    match (word("obj"), word("st"), word("par")) {
        (Some(obj), Some(st), _) => parts.push(format!("{obj} is {st}")),
        (Some(obj), None, None) => parts.push(format!("{obj} exists")),
        _ => {}
    }
    if let (Some(par), Some(val)) = (word("par"), word("val")) {
        let owner = word("obj").map(|obj| obj + ".").unwrap_or_default();
        parts.push(format!("{owner}{par} {} {val}", word("op").as_deref().unwrap_or("=")));
    }
    let phrases = [
        ("guest", "set by"),
        ("cur_scr", "screen is"),
        ("pr_scr", "screen was"),
        ("was_scr", "has shown"),
        ("buy", "bought"),
    ];
    parts.extend(phrases.iter().filter_map(|(name, phrase)| Some(format!("{phrase} {}", word(name)?))));
    let is_inner = is_inner || !parts.is_empty();
    parts.extend(command.when.iter().map(|when| operand(when, is_inner)));
    if parts.is_empty() { "true".into() } else { parts.join(" & ") }
}

fn value(machine: &Machine, value: &Value) -> String {
    match value {
        Value::Number(value) => number(machine, value),
        Value::Text(Text::Literal(text)) => text.clone(),
        Value::Text(Text::Rust(rust)) => rust.tokens.to_string(),
        Value::Par(name) => par(machine, name).into(),
        Value::Op(op) => operator(*op).into(),
        _ => String::new(),
    }
}

pub fn operator(op: Op) -> &'static str {
    match op {
        Op::Eq => "=",
        Op::Ne => "!=",
        Op::Lt => "<",
        Op::Gt => ">",
        Op::Le => "<=",
        Op::Ge => ">=",
    }
}

fn number(machine: &Machine, number: &Number) -> String {
    match number {
        Number::Literal(value) => value.to_string(),
        Number::Var(var) => machine.vars[*var].name.clone(),
        Number::Rust(rust) => rust.tokens.to_string(),
    }
}
