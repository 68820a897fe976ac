//! Explains a parameter that its command does not take.

use crate::model::Kind;
use crate::report::Report;
use crate::syntax::Param;
use crate::table::{self, Type};
use crate::wording::{code, fold, full_list, nearest};

/// Words that people reach for, and the parameters that they may mean.
const SYNONYMS: [(&[&str], &[&str]); 16] = [
    (&["time", "duration", "dur", "ms"], &["t", "ft"]),
    (&["goto", "next", "state"], &["st", "go"]),
    (&["speed"], &["v", "vr", "va", "vs"]),
    (&["repeat", "repeats"], &["loop"]),
    (&["easing", "curve"], &["ease"]),
    (&["chance", "probability"], &["p"]),
    (&["value"], &["val"]),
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
    kind: Kind,
    param: &Param,
    siblings: &[Param],
    taken: &[&str],
    report: &mut Report,
) -> Option<table::Param> {
    let (key, keyword) = (&param.key.text, table::keyword(kind));
    let folded = fold(key);
    let mut guess = None;
    let names_object = || siblings.iter().take(NEARBY).any(|other| fold(&other.key.text) == "obj");
    if folded == "st" && names_object() && table::param(kind, "obj").is_none() {
        // The error on `obj` covers both.
        return None;
    }
    let advice = match (folded.as_str(), table::param(kind, "go")) {
        ("obj" | "st", _) if kind != Kind::Var && names_object() => {
            "to act on another object, start a `set { obj=… st=… }` with `set=0`".to_owned()
        }
        ("st", Some(go)) => {
            guess = Some(go);
            format!("to change this object's state, write `go={}`", crate::parse::excerpt(&param.value))
        }
        ("go" | "p" | "st", None) => match kind {
            Kind::If => "a condition only answers; guard another command with it, as in `wait { if=0 go=… }`",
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
