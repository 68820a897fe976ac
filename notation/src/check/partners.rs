//! Parameters of one command that need, exclude or override one another.

use super::{Written, flow, glides};
use crate::model::{Command, Kind, Number, Value};
use crate::report::Report;
use crate::table;
use crate::wording::code;

/// Commands, a parameter, the partners of which it needs one, and why.
type Need = (&'static [Kind], &'static str, &'static [&'static str], &'static str);

#[rustfmt::skip]
const NEEDS: [Need; 29] = [
    (&[Kind::Draw], "size", &["text"], "a picture's size is `w` and `h`, which `init` sets"),
    (&[Kind::Draw], "align", &["text"], "a picture is placed by `px` and `py`, which `init` sets"),
    (&[Kind::Set], "st", &["obj"], "name the object, or change this one's state with `call { go=… }`"),
    (&[Kind::Apply, Kind::Hit], "st", &["obj"], "name the object that is hit, or change this one's state with `go`"),
    (&[Kind::If], "st", &["obj"], "name the object whose state is tested"),
    (&[Kind::Apply, Kind::Hit], "ev", &["obj"], "name the object that gets the event"),
    (&[Kind::Set], "par", &["obj"], "name the object, or change this one with `init` or `var`"),
    (&[Kind::Set, Kind::If], "par", &["val"], "add the value, as in `val=1`"),
    (&[Kind::If], "op", &["par"], "name what is compared, as in `par=\"x\"`"),
    (&[Kind::Set, Kind::If], "val", &["par"], "name the body parameter or var, as in `par=\"x\"`"),
    (&[Kind::Set], "obj", &["st", "par", "ev"], "say what to do with the object"),
    (&[Kind::Var], "par", &["name"], "name the var that gets the value"),
    (&[Kind::Var], "val", &["name"], "name the var that gets the value"),
    (&[Kind::Var], "was", &["name"], "give the name that the var has now"),
    (&[Kind::Var], "obj", &["par"], "name what to read from the object"),
    (&[Kind::Apply, Kind::Hit], "rm", &["obj"], "a radius only matters against another object"),
    (&[Kind::Apply, Kind::Hit], "ro", &["obj"], "a radius only matters against another object"),
    (&[Kind::Wait], "obj", &["until"], "name the state to wait for, as in `until=\"idle\"`"),
    (&[Kind::Wait], "until", &["obj"], "name the object whose state it waits for"),
    (&[Kind::Wait], "ev", &["obj"], "name the object that gets the event, or wait for an event with `on` in a `seq`"),
    (&[Kind::Move], "v", &["tx", "ty", "dx", "dy", "obj", "path"], "to keep moving with no target, use `phys { vx=… }`"),
    (&[Kind::Alpha], "va", &["ta", "da"], "say how far to fade"),
    (&[Kind::Scale], "vs", &["tx", "ty", "dx", "dy", "ts", "ds"], "say how far to scale"),
    (&[Kind::Tween], "to", &["par"], "name the var or body parameter, as in `par=\"w\"`"),
    (&[Kind::Tween], "by", &["par"], "name the var or body parameter, as in `par=\"w\"`"),
    (&[Kind::Tween], "v", &["to", "by"], "say how far to go"),
    (&[Kind::Rot], "short", &["ta", "obj"], "only a target can be reached two ways"),
    (&[Kind::Move], "relative", &["path"], "for one step from where it is, write `dx` and `dy`"),
    (&[Kind::Move], "smooth", &["path"], "to soften the start and the end, write `ease=sine_in_out`"),
];

pub fn literal(command: &Command, name: &str) -> Option<f64> {
    match command.arg(name)? {
        Value::Number(Number::Literal(value)) | Value::Time(Number::Literal(value)) => Some(*value),
        _ => None,
    }
}

pub(super) fn check(command: &mut Command, written: &Written, report: &mut Report) {
    // A parameter that could not be read may be the partner that seems to be missing.
    if !written.damaged {
        missing(command, written, report);
        super::contact::subjects(command, written, report);
        go_never_taken(command, written, report);
    }
    glides::check(command, written, report);
    ranges(command, written, report);
    overrides(command, written, report);
    drop_orphans(command);
}

fn needs(kind: Kind) -> impl Iterator<Item = &'static Need> {
    NEEDS.iter().filter(move |need| need.0.contains(&kind))
}

fn missing(command: &Command, written: &Written, report: &mut Report) {
    let unmet = needs(command.kind).find_map(|&(_, name, partners, advice)| {
        let given = written.get(name).filter(|_| !partners.iter().any(|partner| written.has(partner)))?;
        Some((given, partners, advice))
    });
    if let Some((given, partners, advice)) = unmet {
        let mut partners: Vec<String> = partners.iter().copied().map(code).collect();
        let last = partners.pop().unwrap_or_default();
        let choice = if partners.is_empty() { last } else { format!("{} or {last}", partners.join(", ")) };
        report.error(given.key, format!("`{}` needs {choice}; {advice}", given.name));
    }
    if let Some(chance) = written.get("p").filter(|_| !written.has("go")) {
        report.error(
            chance.key,
            "`p` needs `go`, as it is the chance that `go` is taken; add one, or remove `p`",
        );
    }
    if command.kind == Kind::On && !written.has("ev") {
        report.error(command.span, "`on` needs `ev`; name the event that it handles, as in `ev=Reload`");
    }
    if let Some(val) = written.get("val").filter(|_| command.kind == Kind::Var && written.has("par")) {
        report.error(val.key, "a var gets its value from `par` or from `val`; remove one");
    }
}

fn go_never_taken(command: &Command, written: &Written, report: &mut Report) {
    let Some(go) = written.get("go") else { return };
    let complete = written.given.iter().all(|given| match given.name {
        "if" | "when" => flow::is_guarded(command),
        name => {
            command.arg(name).is_some() || !table::own_params(command.kind).iter().any(|own| own.0 == name)
        }
    });
    if flow::loops_for_ever(command) && (command.kind != Kind::Draw || written.has("ft")) {
        report.error(go.key, "this `go` is never taken, as `loop=-1` repeats for ever; give `loop` a count, or put `go` on another command");
    } else if complete && flow::repeats_for_ever(command) && !flow::is_guarded(command) {
        report.error(
            go.key,
            "this `go` is never taken, as `repeat=-1` plays for ever; give `repeat` a count, or add a guard",
        );
    } else if complete && flow::is_endless(command) && !flow::is_guarded(command) {
        let keyword = table::keyword(command.kind);
        report.error(go.key, format!("this `go` is never taken, as this `{keyword}` never ends; give it a target, a time `t` or a guard"));
    }
}

fn ranges(command: &Command, written: &Written, report: &mut Report) {
    for (low, high) in [("x1", "x2"), ("y1", "y2")] {
        if let (Some(from), Some(to), Some(given)) =
            (literal(command, low), literal(command, high), written.get(low))
            && from > to
        {
            report.error(given.value, format!("`{low}` ({from}) is greater than `{high}` ({to}); swap them"));
        }
    }
    let time = if written.has("t") || written.damaged { literal(command, "t") } else { Some(0.0) };
    if let (Some(time), Some(spread), Some(given)) = (time, literal(command, "dt"), written.get("dt"))
        && spread > time
    {
        let text = format!(
            "`dt` ({spread} ms) is greater than `t` ({time} ms); a wait lasts from `t - dt` to `t + dt`, so raise `t` or lower `dt`"
        );
        report.error(given.value, text);
    }
}

fn overrides(command: &mut Command, written: &Written, report: &mut Report) {
    let mut ignore = |command: &mut Command, name: &str, reason: String| {
        if let Some(given) = written.get(name).filter(|_| !written.damaged) {
            report.warn(given.key, format!("`{name}` has no effect, as {reason}"));
        }
        command.args.retain(|arg| arg.name != name);
    };
    if command.kind == Kind::Draw && !written.has("ft") {
        for name in ["c1", "c2", "loop"] {
            ignore(
                command,
                name,
                "without `ft` the picture is still; add a frame time, or remove it".to_owned(),
            );
        }
        command.repeats = None;
    }
    let Some(&(_, targets, speed)) = table::SPEEDS.iter().find(|row| row.0 == command.kind) else { return };
    for (target, change) in [("tx", "dx"), ("ty", "dy"), ("ta", "da"), ("ts", "ds"), ("to", "by")] {
        if written.has(target) && written.has(change) {
            ignore(command, target, format!("`{change}` overrides it; remove one"));
        }
    }
    if ["tx", "dx"].iter().any(|x| written.has(x)) && ["ty", "dy"].iter().any(|y| written.has(y)) {
        for both in ["ts", "ds"].into_iter().filter(|both| command.arg(both).is_some()).collect::<Vec<_>>() {
            ignore(command, both, "each axis has its own value; remove it".to_owned());
        }
    }
    if !targets.iter().any(|target| written.has(target)) {
        return;
    }
    if written.has("t") {
        ignore(command, speed, "the time overrides it; remove one".to_owned());
    } else if let Some(given) = written.get(speed).filter(|_| literal(command, speed) == Some(0.0)) {
        report.error(
            given.value,
            format!("at `{speed}=0` the target is never reached; give a speed, or `t=0` to jump there"),
        );
    }
}

/// Leaves only parameters whose partners are there, so that a broken command expands like any other.
fn drop_orphans(command: &mut Command) {
    if command.go.is_none() {
        command.chance = None;
    }
    let is_orphan = |command: &Command, need: &Need| {
        command.arg(need.1).is_some() && need.2.iter().all(|partner| command.arg(partner).is_none())
    };
    while let Some(need) = needs(command.kind).find(|need| is_orphan(command, need)) {
        command.args.retain(|arg| arg.name != need.1);
    }
}
