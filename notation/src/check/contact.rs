//! What `hit` and `part` need.

use super::{Source, Written};
use crate::model::{Command, Kind, Machine, StateId};
use crate::report::Report;
use crate::wording::quoted;
use std::iter::successors;

/// Each looks for objects or for bounds.
pub(super) fn subjects(command: &Command, written: &Written, report: &mut Report) {
    let bound = ["x1", "x2", "y1", "y2"].into_iter().find_map(|name| written.get(name));
    // A parameter that needs `obj` has said so itself.
    let is_reported = ["st", "ev", "rm", "ro"].into_iter().any(|name| written.has(name));
    match (command.kind, written.has("obj"), bound) {
        (Kind::Hit, true, Some(bound)) => {
            let text =
                format!("a `hit` has `obj` or bounds, not both; give `{}` a `hit` of its own", bound.name);
            report.error(bound.key, text);
        }
        (Kind::Hit, false, None) if !is_reported => {
            report
                .error(command.span, "`hit` needs something to hit; add `obj`, or a bound such as `y2=400`");
        }
        (Kind::Part, false, _) => {
            report.error(command.span, "`part` needs `obj`; name the object that it parts from");
        }
        _ => {}
    }
}

/// A bounce writes `vx` and `vy`, which only a `phys` moves by.
pub(super) fn bounces(machine: &Machine, sources: &[Source], report: &mut Report) {
    let outwards = |state: StateId| successors(Some(state), |&state| machine.states[state].parent);
    let may_fly = |state: StateId| {
        sources[state].incomplete || machine.states[state].commands.iter().any(|it| it.kind == Kind::Phys)
    };
    let mut holds_flight = vec![false; machine.states.len()];
    (0..machine.states.len())
        .filter(|&state| may_fly(state))
        .flat_map(outwards)
        .for_each(|it| holds_flight[it] = true);
    for (state, source) in sources.iter().enumerate() {
        let bounce = source.commands.iter().find_map(|written| written.get("bounce"));
        if let Some(bounce) = bounce.filter(|_| !holds_flight[state] && !outwards(state).any(may_fly)) {
            let text = format!(
                "`bounce` changes `vx` and `vy`, and no `phys` moves by them in state {}; add `phys {{}}`, or remove `bounce`",
                quoted(&machine.states[state].name)
            );
            report.error(bounce.key, text);
        }
    }
}
