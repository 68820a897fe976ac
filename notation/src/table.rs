//! Which commands exist, and the parameters of each, with type, unit and range.

use crate::model::{Kind, Op};
use crate::wording::fold;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    None,
    Pixels,
    Degrees,
    Milliseconds,
    /// That of whichever parameter `par` names.
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Range {
    Any,
    NotNegative,
    /// 0 to 1.
    Fraction,
    /// Clamped to 0..1 when it runs, so only a value on another scale is refused.
    Opacity,
    /// A whole number from 0.
    Frame,
    /// A whole number from -1.
    Repeats,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Number(Unit, Range),
    /// A name, which Rust may compute.
    Text,
    /// A name that must be written out.
    FixedText,
    Flag,
    Ease,
    Op,
    Par,
    VarName,
    /// An event of this machine, as a pattern.
    Pattern,
    /// An event of another machine, as an expression.
    Send,
    Guard,
    Id,
    Rust,
    State,
    Start(Kind),
}

pub type Param = (&'static str, Type);

const PLAIN: Type = Type::Number(Unit::None, Range::Any);
const PIXELS: Type = Type::Number(Unit::Pixels, Range::Any);
const LENGTH: Type = Type::Number(Unit::Pixels, Range::NotNegative);
const DEGREES: Type = Type::Number(Unit::Degrees, Range::Any);
const TIME: Type = Type::Number(Unit::Milliseconds, Range::NotNegative);
const FRACTION: Type = Type::Number(Unit::None, Range::Fraction);
const OPACITY: Type = Type::Number(Unit::None, Range::Opacity);
const FRAME: Type = Type::Number(Unit::None, Range::Frame);
const REPEATS: Type = Type::Number(Unit::None, Range::Repeats);
const VAL: Param = ("val", Type::Number(Unit::Any, Range::Any));
const T: Param = ("t", TIME);
const EASE: Param = ("ease", Type::Ease);
const OBJ: Param = ("obj", Type::Text);
const ST: Param = ("st", Type::Text);
const PAR: Param = ("par", Type::Par);

#[rustfmt::skip]
pub const BODY: &[Param] = &[
    ("x", PIXELS), ("y", PIXELS), ("w", LENGTH), ("h", LENGTH), ("px", PIXELS), ("py", PIXELS),
    ("sx", PLAIN), ("sy", PLAIN), ("ang", DEGREES), ("al", OPACITY), ("v", PIXELS), ("vr", DEGREES),
    ("vx", PIXELS), ("vy", PIXELS), ("ax", PIXELS), ("ay", PIXELS), ("solid", PLAIN), ("z", PLAIN),
];

/// Each command's keyword and own parameters, in the order of [`Kind`].
#[rustfmt::skip]
pub const COMMANDS: [(Kind, &str, &[Param]); 26] = [
    (Kind::Init, "init", BODY),
    (Kind::Draw, "draw", &[("res", Type::Text), ("ft", TIME), ("c1", FRAME), ("c2", FRAME), ("c", FRAME)]),
    (Kind::Set, "set", &[OBJ, ST, PAR, VAL, ("ev", Type::Send)]),
    (Kind::Play, "play", &[
        ("snd", Type::Text), ("voice", Type::Text), ("mus", Type::Text), ("preload", Type::Flag),
        ("loop", Type::Flag), ("mus_stop", Type::Flag), ("snd_stop", Type::Flag), ("volume", FRACTION),
    ]),
    (Kind::Var, "var", &[("name", Type::VarName), OBJ, PAR, VAL]),
    (Kind::Call, "call", &[]),
    (Kind::Wait, "wait", &[T, ("dt", TIME)]),
    (Kind::Move, "move", &[("tx", PIXELS), ("ty", PIXELS), ("dx", PIXELS), ("dy", PIXELS), ("v", PIXELS), T, EASE]),
    (Kind::Rot, "rot", &[("ta", DEGREES), ("da", DEGREES), ("vr", DEGREES), T, EASE]),
    (Kind::Alpha, "alpha", &[("ta", OPACITY), ("da", PLAIN), ("va", PLAIN), T, EASE]),
    (Kind::Scale, "scale", &[("tx", PLAIN), ("ty", PLAIN), ("dx", PLAIN), ("dy", PLAIN), ("vs", PLAIN), T, EASE]),
    (Kind::Phys, "phys", &[
        ("vx", PIXELS), ("vy", PIXELS), ("ax", PIXELS), ("ay", PIXELS),
        ("tx", PIXELS), ("ty", PIXELS), ("tvx", PIXELS), ("tvy", PIXELS), T,
    ]),
    (Kind::Click, "click", &[]),
    (Kind::Press, "press", &[]),
    (Kind::Release, "release", &[]),
    (Kind::TouchIn, "touch_in", &[]),
    (Kind::TouchOut, "touch_out", &[]),
    (Kind::Over, "over", &[]),
    (Kind::Drag, "drag", &[("x1", PIXELS), ("x2", PIXELS), ("y1", PIXELS), ("y2", PIXELS)]),
    (Kind::Drop, "drop", &[OBJ]),
    (Kind::Throw, "throw", &[("force", PLAIN)]),
    (Kind::Apply, "apply", &[
        OBJ, ("rm", LENGTH), ("ro", LENGTH), ST, ("ev", Type::Send),
        ("x1", PIXELS), ("x2", PIXELS), ("y1", PIXELS), ("y2", PIXELS),
    ]),
    (Kind::On, "on", &[("ev", Type::Pattern)]),
    (Kind::Step, "step", &[]),
    (Kind::Exit, "exit", &[]),
    (Kind::If, "if", &[
        OBJ, ST, PAR, VAL, ("op", Type::Op), ("guest", Type::FixedText),
        ("cur_scr", Type::Text), ("pr_scr", Type::Text), ("was_scr", Type::Text), ("buy", Type::Text),
    ]),
];

/// Says which kinds of command take a parameter.
type Takers = fn(Kind) -> bool;

/// The parameters that commands share, other than starts.
const SHARED: [(Param, Takers); 8] = [
    (("go", Type::State), can_go),
    (("p", FRACTION), can_go),
    (("loop", REPEATS), |kind| kind.is_process() || kind == Kind::Draw),
    (("break", Type::Flag), can_be_started),
    (("if", Type::Guard), |kind| kind != Kind::If),
    (("when", Type::Rust), |_| true),
    (("do", Type::Rust), |kind| kind != Kind::If),
    (("id", Type::Id), |_| true),
];

/// A command, another name for one of its parameters, and that parameter.
const ALIASES: [(Kind, &str, &str); 2] = [(Kind::Alpha, "dt", "t"), (Kind::Draw, "label", "loop")];

/// A process, its targets, and its speed.
pub const SPEEDS: [(Kind, &[&str], &str); 4] = [
    (Kind::Move, &["tx", "ty", "dx", "dy"], "v"),
    (Kind::Rot, &["ta", "da"], "vr"),
    (Kind::Alpha, &["ta", "da"], "va"),
    (Kind::Scale, &["tx", "ty", "dx", "dy"], "vs"),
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

/// The variants that an event enum may have without an `event` line, and the commands that handle them.
#[rustfmt::skip]
pub const BUILT_IN_EVENTS: [(&str, Kind); 8] = [
    ("Click", Kind::Click), ("Press", Kind::Press), ("Release", Kind::Release), ("TouchIn", Kind::TouchIn),
    ("TouchOut", Kind::TouchOut), ("Over", Kind::Over), ("Drop", Kind::Drop), ("Throw", Kind::Throw),
];

fn can_go(kind: Kind) -> bool {
    !matches!(kind, Kind::Init | Kind::Set | Kind::Play | Kind::Var | Kind::Drag | Kind::Exit | Kind::If)
}

fn can_be_started(kind: Kind) -> bool {
    kind.is_set_up() || kind.is_process()
}

/// Whether a [`fold`]ed word is the table's `name`.
pub fn spells(folded: &str, name: &str) -> bool {
    folded.bytes().eq(name.bytes().filter(|&byte| byte != b'_'))
}

pub fn keyword(kind: Kind) -> &'static str {
    COMMANDS[kind as usize].1
}

pub fn command(word: &str) -> Option<Kind> {
    let word = fold(word);
    COMMANDS.iter().find(|row| spells(&word, row.1)).map(|row| row.0)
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
    matches!(param(Kind::Play, word), Some((_, Type::Flag)))
}
