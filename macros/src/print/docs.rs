//! Generated rustdoc.

use super::Context;
use kareta_notation::plan::{Command, Plan};
use kareta_notation::table;
use std::fmt::Write;

/// The user's text in code type. Every mark is an entity, so none can act as Markdown or HTML.
pub fn code(text: &str) -> String {
    let mut html = String::from("<code>");
    for character in text.chars() {
        if character.is_alphanumeric() || character == ' ' {
            html.push(character);
        } else if character.is_control() {
            html.extend(character.escape_default().map(entity));
        } else {
            html += &entity(character);
        }
    }
    html + "</code>"
}

fn entity(character: char) -> String {
    format!("&#{};", u32::from(character))
}

/// A command's keyword or event, after those of the commands that hold it.
fn cause(plan: &Plan<'_>, command: &Command<'_>) -> String {
    let own = if command.event_text.is_empty() { table::keyword(command.kind) } else { &command.event_text };
    let holder = command.place.holder.map(|holder| &plan.commands[holder]);
    holder.map_or_else(|| own.into(), |holder| format!("{} > {own}", cause(plan, holder)))
}

/// What follows the user's own documentation of the struct.
pub fn transition_table(context: &Context<'_>) -> String {
    let machine = context.machine;
    let Some(start) = machine.states.get(machine.start) else { return String::new() };
    // A sentence comes first, since it is the summary of a struct that the user has not documented.
    let mut doc = format!("\n\nA state machine that starts in {}.\n\n", code(&start.name));
    let mut header = Some("# Transitions\n\n| From | On | When | To |\n|---|---|---|---|\n");
    for command in &context.plan.commands {
        let Some(target) = command.go else { continue };
        let cause = cause(context.plan, command);
        let [from, cause, to] =
            [&*machine.states[command.state].name, &cause, &machine.states[target].name].map(code);
        let guard = if command.guard_text.is_empty() { String::new() } else { code(&command.guard_text) };
        let _ = writeln!(doc, "{}| {from} | {cause} | {guard} | {to} |", header.take().unwrap_or_default());
    }
    doc
}
