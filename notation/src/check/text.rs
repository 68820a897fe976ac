//! The `text` of a `draw`, and its `align`.

use super::Written;
use super::value::Reader;
use crate::model::{Number, Text, Value};
use crate::report::Report;
use crate::table;
use crate::wording::fold;

/// The runtime gets the place in this list.
const ALIGNS: [&[&str]; 3] = [&["left"], &["center", "centre"], &["right"]];

pub fn align(reader: &mut Reader) -> Option<Value> {
    let word = reader.name()?.text;
    match ALIGNS.iter().position(|names| names.contains(&fold(word.trim()).as_str())) {
        Some(place) => Some(Value::Number(Number::Literal(place as f64))),
        None => reader.fail(format!("no alignment `{word}`; write `left`, `center` or `right`")),
    }
}

pub fn template(reader: &mut Reader) -> Option<Value> {
    let text = reader.text()?;
    let mut rest = if let Text::Literal(literal) = &text { literal.as_str() } else { "" };
    while let Some(at) = rest.find(['{', '}']) {
        let (brace, after) = rest[at..].split_at(1);
        rest = match (after.strip_prefix(brace), after.split_once('}')) {
            (Some(after), _) => after,
            (None, Some((inside, after))) if brace == "{" => field(inside, reader).map(|()| after)?,
            _ => {
                let rule = "a value is shown as `{name}`";
                return reader.fail(format!(
                    "this text has a lone `{brace}`; {rule}, and the brace itself as `{brace}{brace}`"
                ));
            }
        };
    }
    Some(Value::Text(text))
}

/// Checks what stands between braces.
fn field(inside: &str, reader: &mut Reader) -> Option<()> {
    let (name, format) = inside.split_once(':').unwrap_or((inside, ".0"));
    let (name, names) = (name.trim(), reader.names);
    if !matches!(format.trim().as_bytes(), [b'.', b'0'..=b'9']) {
        return reader.fail(format!(
            "`{{{inside}}}` has an unknown format; write `{{{name}:.2}}` for 2 decimals, or up to 9"
        ));
    }
    let known = || names.var_names().chain(table::BODY.iter().map(|param| -> &str { param.0 }));
    if known().any(|known| known == name) {
        return Some(());
    }
    let advice = match reader.report.nearest(name, known()) {
        _ if name.is_empty() => "name one, as in `{score}`, or write `{{}}` for the braces".to_owned(),
        Some(guess) => format!("did you mean `{{{guess}}}`?"),
        None if names.vars_incomplete => return None,
        None => {
            "declare it with `var`, or give the whole text from Rust, as in `text=(format!(…))`".to_owned()
        }
    };
    reader.fail(format!("`{{{name}}}` names no var or body parameter of `{}`; {advice}", names.machine))
}

pub(super) fn without_frames(written: &Written, report: &mut Report) {
    if let Some(given) = written.get("ft").or(written.get("c")).filter(|_| written.has("text")) {
        report.error(
            given.key,
            format!("a text has no frames, so it takes no `{}`; remove one of the two", given.name),
        );
    }
}
