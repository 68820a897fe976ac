//! The rules between the parameters that give a glide its style.

use super::Written;
use super::flow;
use super::pace::SHORTEST;
use super::partners::literal;
use crate::model::{Command, Kind, Par, Value};
use crate::report::Report;
use crate::table;
use crate::wording::{code, full_list};

/// A parameter, those that it cannot stand beside, and why.
#[rustfmt::skip]
const CLASHES: [(&str, &[&str], &str); 4] = [
    ("from", &["yoyo"], "`from` ends where the values were, and `yoyo` where it began"),
    ("path", &["tx", "ty", "dx", "dy", "obj"], "a path ends at its last point"),
    ("arc", &["path"], "an arc lifts a straight way; give the path more points and `smooth`"),
    ("obj", &["tx", "ty", "ta"], "the object is the target; to stop beside it, give a change such as `dx` or `da`"),
];

pub(super) fn check(command: &mut Command, written: &Written, report: &mut Report) {
    if !command.is_styled() {
        return;
    }
    for (name, others, reason) in CLASHES {
        let other = others.iter().find(|other| command.arg(other).is_some());
        if let (Some(given), Some(_), Some(other)) = (written.get(name), command.arg(name), other) {
            report.error(given.key, format!("`{name}` cannot go with `{other}`, as {reason}; remove one"));
            command.args.retain(|arg| arg.name != name);
        }
    }
    tweened(command, written, report);
    if !written.damaged {
        endless(command, written, report);
    }
}

fn tweened(command: &mut Command, written: &Written, report: &mut Report) {
    match (command.tweened(), written.get("par")) {
        (Some(Par::Body(name)), Some(given)) if !table::TWEENED.contains(name) => {
            let all = full_list(table::TWEENED.map(code).to_vec());
            report.error(
                given.value,
                format!("`{name}` cannot be tweened; a `tween` moves a var, or one of {all}"),
            );
            command.args.retain(|arg| arg.name != "par");
        }
        (Some(Par::Body(name @ ("al" | "red" | "green" | "blue"))), _) => {
            if let (Some(target @ 2.000_001..), Some(given)) = (literal(command, "to"), written.get("to")) {
                report.error(
                    given.value,
                    format!("`{name}` runs from 0 to 1, not to {target}; write a fraction"),
                );
            }
        }
        (None, None) if command.kind == Kind::Tween && command.breaks && written.given.len() == 1 => {
            let text =
                "this `break` holds no tween back, as each `par` has a chain of its own; add the `par`";
            report.warn(command.span, text);
        }
        _ => {}
    }
}

fn endless(command: &Command, written: &Written, report: &mut Report) {
    let has = |name: &str| command.arg(name).is_some();
    if flow::spins_for_ever(command) {
        let styles = |name: &str, value: &Value| {
            table::STYLE_PARAMS.contains(&name) || matches!(value, Value::Curve(_))
        };
        let styled = command.args.iter().find(|arg| styles(arg.name, &arg.value) && arg.name != "short");
        if let Some(given) = styled.and_then(|arg| written.get(arg.name)) {
            let text = format!("this `{}` needs a turn that ends; add a target, or a time `t`", given.name);
            report.error(given.key, text);
        }
        return;
    }
    let may_take_time = table::SPEEDS.iter().any(|&(kind, targets, speed)| {
        let has_speed = has(speed) || matches!(kind, Kind::Move | Kind::Rot);
        kind == command.kind && has_speed && targets.iter().any(|target| has(target))
    });
    let is_instant =
        if has("t") { literal(command, "t").is_some_and(|t| t < SHORTEST) } else { !may_take_time };
    if let Some(given) = written.get("repeat").filter(|_| is_instant && flow::repeats_for_ever(command)) {
        report.error(given.value, "this repeats for ever and takes no time; give it a time `t` above 0");
    }
}
