//! Which commands exist, and the parameters of each, with type, unit and range.

mod declaration;
mod types;

use std::collections::BTreeSet;
use std::sync::LazyLock;

pub use declaration::{BODY, COMMANDS, FIRST_BODY, Kind, STAGE_PARAMS, STYLE_PARAMS, TWEENED};
pub use types::{Group, Param, Range, Role, Trait, Type, Unit, Use};

use crate::model::Op;
use crate::wording::fold;
use declaration::{FRACTION, REPEATS};

/// Each line's keyword and an example of it.
pub const LINES: [(&str, &str); 6] = [
    ("host", "host Game;"),
    ("obj", "obj \"gate\": Gate;"),
    ("event", "event Hit(f32);"),
    ("start", "start \"idle\";"),
    ("sealed", "sealed;"),
    ("mod", "mod lamp_states;"),
];

/// Says which kinds of command take a parameter.
type Takers = fn(Kind) -> bool;

/// The parameters that commands share, other than starts.
const SHARED: [(Param, Takers); 9] = [
    (("go", Type::State), can_go),
    (("p", FRACTION), can_go),
    (("loop", REPEATS), |kind| kind.is_process() || kind.has(Trait::Loops)),
    (("break", Type::Flag), can_be_started),
    (("if", Type::Guard), |kind| kind != Kind::If),
    (("when", Type::Rust), |_| true),
    (("do", Type::Rust), |kind| kind != Kind::If),
    (("id", Type::Id), |_| true),
    (("with", Type::Flag), can_be_member),
];

/// A command, another name for one of its parameters, and that parameter.
pub const ALIASES: [(Kind, &str, &str); 4] = [
    (Kind::Alpha, "dt", "t"),
    (Kind::Draw, "label", "loop"),
    (Kind::Init, "colour", "color"),
    (Kind::Tint, "colour", "color"),
];

/// A process, its targets, and its speed.
pub const SPEEDS: [(Kind, &[&str], &str); 5] = [
    (Kind::Move, &["tx", "ty", "dx", "dy", "obj", "path"], "v"),
    (Kind::Rot, &["ta", "da", "obj"], "vr"),
    (Kind::Alpha, &["ta", "da"], "va"),
    (Kind::Scale, &["tx", "ty", "dx", "dy", "ts", "ds"], "vs"),
    (Kind::Tween, &["to", "by"], "v"),
];

#[rustfmt::skip]
pub const OPS: [(&str, Op); 8] = [
    ("=", Op::Eq), ("==", Op::Eq), ("!=", Op::Ne), ("<>", Op::Ne),
    ("<", Op::Lt), (">", Op::Gt), ("<=", Op::Le), (">=", Op::Ge),
];

#[rustfmt::skip]
pub const EASES: [&str; 31] = [
    "linear",
    "sine_in", "sine_out", "sine_in_out", "quad_in", "quad_out", "quad_in_out",
    "cubic_in", "cubic_out", "cubic_in_out", "quart_in", "quart_out", "quart_in_out",
    "quint_in", "quint_out", "quint_in_out", "expo_in", "expo_out", "expo_in_out",
    "circ_in", "circ_out", "circ_in_out", "back_in", "back_out", "back_in_out",
    "elastic_in", "elastic_out", "elastic_in_out", "bounce_in", "bounce_out", "bounce_in_out",
];

/// The curves that take arguments, and the keys under which the runtime gets those.
pub const CURVES: [(&str, &[&str]); 3] =
    [("bezier", &["x1", "y1", "x2", "y2"]), ("steps", &["steps"]), ("spring", &["bounce"])];

/// The variants that an event enum may have without an `event` line, and the commands that handle them.
pub fn built_in_events() -> impl Iterator<Item = (String, Kind)> {
    kinds().filter(|kind| kind.has(Trait::Event)).map(|kind| (format!("{kind:?}"), kind))
}

pub fn kinds() -> impl Iterator<Item = Kind> {
    COMMANDS.iter().map(|row| row.0)
}

impl Kind {
    pub fn is_set_up(self) -> bool {
        self.group() == Group::SetUp
    }

    pub fn is_process(self) -> bool {
        self.group() == Group::Process
    }

    pub fn has(self, wanted: Trait) -> bool {
        self.traits().contains(&wanted)
    }
}

fn can_go(kind: Kind) -> bool {
    kind.has(Trait::Goes)
}

fn can_be_started(kind: Kind) -> bool {
    kind.is_set_up() || kind.is_process()
}

/// Whether a `seq` may hold it.
pub fn can_be_member(kind: Kind) -> bool {
    (can_be_started(kind) && kind != Kind::Seq) || matches!(kind, Kind::Click | Kind::On)
}

/// Whether a folded word is the table's `name`.
pub fn spells(folded: &str, name: &str) -> bool {
    // The first letter settles nearly all, which matters since a macro is not optimised.
    matches!((folded.as_bytes(), name.as_bytes()), ([own, ..], [first, ..]) if *own == *first)
        && folded.bytes().eq(name.bytes().filter(|&byte| byte != b'_'))
}

pub fn keyword(kind: Kind) -> &'static str {
    COMMANDS[kind as usize].1
}

pub fn command(word: &str) -> Option<Kind> {
    let word = fold(word);
    COMMANDS.iter().find(|row| spells(&word, row.1)).map(|row| row.0)
}

/// The body parameter that is spelt exactly so, if it is one that gives way to a var of its name.
pub fn yielding_param(word: &str) -> Option<&'static str> {
    BODY[FIRST_BODY..].iter().map(|param| param.0).find(|&name| name == word)
}

pub fn own_params(kind: Kind) -> &'static [Param] {
    COMMANDS[kind as usize].2
}

pub fn shared_params(kind: Kind) -> impl Iterator<Item = Param> {
    SHARED.iter().filter(move |(_, takes)| takes(kind)).map(|&(param, _)| param)
}

/// Every parameter of a command: its own, the shared ones, then starts.
pub fn params(kind: Kind) -> impl Iterator<Item = Param> {
    let lists = COMMANDS.iter().filter(move |row| kind != Kind::If && can_be_started(row.0));
    let starts = lists.map(|&(list, name, _)| (name, Type::Start(list)));
    own_params(kind).iter().copied().chain(shared_params(kind)).chain(starts)
}

pub fn param(kind: Kind, word: &str) -> Option<Param> {
    let word = fold(word);
    let alias = ALIASES.iter().find(|row| row.0 == kind && row.1 == word);
    let word = alias.map_or(word.as_str(), |row| row.2);
    params(kind).find(|(name, _)| spells(word, name))
}

/// Whether the word can stand alone as a parameter of some command.
pub fn is_flag(word: &str) -> bool {
    static FLAGS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
        let all = COMMANDS.iter().flat_map(|row| row.2).chain(SHARED.iter().map(|row| &row.0));
        all.filter(|param| param.1 == Type::Flag).map(|param| fold(param.0)).collect()
    });
    FLAGS.contains(&fold(word))
}

/// Whether the word is a flag that the first release did not have, so that a machine may use it as an id.
pub fn is_new_flag(word: &str) -> bool {
    is_flag(word) && !["break", "loop", "preload", "musstop", "sndstop"].contains(&fold(word).as_str())
}
