//! Explains a parameter that its command does not take.

use super::lists::{self, Lists};
use crate::model::Kind;
use crate::parse::excerpt;
use crate::report::Report;
use crate::syntax::{Command, Param};
use crate::table::{self, Type};
use crate::wording::{code, fold, full_list, nearest};

/// Words that people reach for, and the parameters that they may mean.
const SYNONYMS: [(&[&str], &[&str]); 19] = [
    (&["time", "duration", "dur", "ms"], &["t", "ft"]),
    (&["goto", "next", "state"], &["st", "go"]),
    (&["speed"], &["v", "vr", "va", "vs"]),
    (&["repeat", "repeats"], &["repeat", "loop"]),
    (&["pingpong"], &["yoyo"]),
    (&["points"], &["path"]),
    (&["val", "target"], &["to"]),
    (&["easing", "curve"], &["ease"]),
    (&["chance", "probability"], &["p"]),
    (&["value"], &["val", "to"]),
    (&["param", "parameter"], &["par"]),
    (&["object"], &["obj"]),
    (&["event"], &["ev"]),
    (&["image", "picture", "sprite", "src"], &["res"]),
    (&["sound"], &["snd"]),
    (&["angle", "rotation", "rot"], &["ang", "ta"]),
    (&["opacity", "alpha"], &["al", "ta"]),
    (&["x", "width"], &["tx", "w"]),
    (&["y", "height"], &["ty", "h"]),
];

/// No command takes this many parameters, so a search among those written can stop here.
const NEARBY: usize = 64;

/// The parameters with which a `set` acts on another object.
const MESSAGE: [&str; 5] = ["obj", "st", "par", "val", "ev"];

fn find<'a>(command: &'a Command, key: &str) -> Option<&'a Param> {
    command.params.iter().take(NEARBY).find(|param| fold(&param.key.text) == key)
}

/// How to have a `set` do what the `misplaced` parameters ask for, just when `command` fires.
fn through_set(command: &Command, misplaced: Vec<&str>) -> String {
    let moved = MESSAGE.into_iter().filter(|key| *key == "obj" || misplaced.contains(key));
    let mut values: Vec<String> =
        moved.filter_map(|key| Some(format!("{key}={}", excerpt(&find(command, key)?.value)))).collect();
    values.extend((values.len() == 1).then(|| "st=…".to_owned()));
    let (values, misplaced) = (values.join(" "), full_list(misplaced.into_iter().map(code).collect()));
    format!("to act on another object, write `set {{ {values} }}` in place of {misplaced}")
}

fn synonym(kind: Kind, word: &str) -> Option<table::Param> {
    let word = fold(word);
    let (_, meanings) = SYNONYMS.iter().find(|row| row.0.contains(&word.as_str()))?;
    meanings.iter().find_map(|name| table::param(kind, name))
}

pub fn body_synonym(word: &str) -> Option<&'static str> {
    synonym(Kind::Init, word)
        .map(|param| param.0)
        .filter(|name| table::BODY.iter().any(|body| body.0 == *name))
}

/// Reports the parameter, and returns the one that it most likely stands for.
pub fn parameter(
    command: &Command,
    param: &Param,
    lists: &Lists,
    taken: &[&str],
    report: &mut Report,
) -> Option<table::Param> {
    let kind = lists::kind_of(command);
    let (key, keyword) = (&param.key.text, table::keyword(kind));
    let folded = fold(key);
    let mut guess = None;
    let acts_on_object = kind != Kind::Var && kind != Kind::If && find(command, "obj").is_some();
    let misplaced = || {
        MESSAGE.into_iter().filter(|key| table::param(kind, key).is_none() && find(command, key).is_some())
    };
    let is_message = acts_on_object && MESSAGE.contains(&folded.as_str());
    if is_message && misplaced().next() != Some(&folded) {
        // The error on the first of them covers all.
        return None;
    }
    let advice = match (folded.as_str(), table::param(kind, "go")) {
        ("st", _) if is_message && kind == Kind::Wait && find(command, "t").is_none() => {
            guess = table::param(kind, "until");
            format!("to wait for that state, write `until={}`", excerpt(&param.value))
        }
        _ if is_message => {
            let is_needless = kind == Kind::Wait && find(command, "until").is_none();
            through_set(command, is_needless.then_some("obj").into_iter().chain(misplaced()).collect())
        }
        ("st", Some(go)) => {
            guess = Some(go);
            format!("to change this object's state, write `go={}`", excerpt(&param.value))
        }
        ("go" | "p", None) if kind == Kind::If => format!(
            "a condition only answers; guard another command with it, as in `wait {{ if={} go=… }}`",
            lists.number(command)
        ),
        ("go" | "p" | "st", None) => match kind {
            Kind::Exit => "the state is already being left",
            Kind::Drag => "change state with `press` or `drop`",
            _ => "to change state at once, add `call { go=… }`",
        }
        .to_owned(),
        _ if kind == Kind::If && table::BODY.iter().any(|body| body.0 == folded) => {
            format!("compare it like this: `if {{ par=\"{folded}\" op=\">\" val=0 }}`")
        }
        _ => {
            // Starts are left out, as a stray word is too often near one of their names.
            let free = table::params(kind)
                .filter(|(name, ty)| !taken.contains(name) && !matches!(ty, Type::Start(_)));
            let starts =
                table::params(kind).filter(|(name, ty)| matches!(ty, Type::Start(_)) && name.len() > 3);
            let near = || {
                nearest(key, free.chain(starts).map(|param| param.0))
                    .and_then(|name| table::param(kind, name))
            };
            let elsewhere = table::COMMANDS.iter().any(|row| table::param(row.0, key).is_some());
            guess = synonym(kind, key).or_else(|| if elsewhere && key.len() != 2 { None } else { near() });
            match guess {
                Some((name, _)) => format!("did you mean `{name}`?"),
                None => {
                    let all = table::own_params(kind).iter().copied().chain(table::shared_params(kind));
                    let all = all.filter(|param| param.0 != "with");
                    let mut names: Vec<String> = all.map(|param| code(param.0)).collect();
                    names.extend((kind != Kind::If).then(|| "starts such as `move=0`".to_owned()));
                    format!("it takes {}", full_list(names))
                }
            }
        }
    };
    report.error(param.key.span, format!("`{keyword}` has no parameter `{key}`; {advice}"));
    guess.filter(|guess| !taken.contains(&guess.0))
}
