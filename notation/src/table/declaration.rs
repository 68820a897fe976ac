//! The one declaration of the notation's commands, their parameters and the body's parameters.
//!
//! The checks, the lowering, the runtime's enums, and the names in saves and in the inspector all come from
//! here. The runtime does not compile until it has each method that a row names.

use super::types::{Group, Param, Range, Role, Trait, Type, Unit, Use};

const PLAIN: Type = Type::Number(Unit::None, Range::Any);
const PIXELS: Type = Type::Number(Unit::Pixels, Range::Any);
const LENGTH: Type = Type::Number(Unit::Pixels, Range::NotNegative);
const DEGREES: Type = Type::Number(Unit::Degrees, Range::Any);
const TIME: Type = Type::Number(Unit::Milliseconds, Range::NotNegative);
pub(super) const FRACTION: Type = Type::Number(Unit::None, Range::Fraction);
const OPACITY: Type = Type::Number(Unit::None, Range::Opacity);
const SWITCH: Type = Type::Number(Unit::None, Range::Switch);
const RATE: Type = Type::Number(Unit::None, Range::Rate);
const REBOUND: Type = Type::Number(Unit::None, Range::Rebound);
const FRAME: Type = Type::Number(Unit::None, Range::Frame);
pub(super) const REPEATS: Type = Type::Number(Unit::None, Range::Repeats);
const PRIMARY: Type = Type::Number(Unit::None, Range::Colour);
const OF_PAR: Type = Type::Number(Unit::Any, Range::Any);
const VAL: Param = ("val", OF_PAR);
const DELAY: Param = ("delay", TIME);
const COLOR: Param = ("color", Type::Colour);
const T: Param = ("t", TIME);
const EASE: Param = ("ease", Type::Ease);
const OBJ: Param = ("obj", Type::Text);
const ST: Param = ("st", Type::Text);
const PAR: Param = ("par", Type::Par);

#[rustfmt::skip]
pub const BODY: &[Param] = &[
    ("x", PIXELS), ("y", PIXELS), ("w", LENGTH), ("h", LENGTH), ("px", PIXELS), ("py", PIXELS),
    ("sx", PLAIN), ("sy", PLAIN), ("ang", DEGREES), ("al", OPACITY), ("v", PIXELS), ("vr", DEGREES),
    ("vx", PIXELS), ("vy", PIXELS), ("ax", PIXELS), ("ay", PIXELS), ("solid", SWITCH), ("z", PLAIN),
    // From here on, each gives way to a var of its name. See `FIRST_BODY`.
    ("visible", SWITCH), ("block", SWITCH), ("rate", RATE),
    ("red", PRIMARY), ("green", PRIMARY), ("blue", PRIMARY),
];

/// How many of [`BODY`] the first release had. Its programs may have vars with the names of the others, so with
/// `par`, and by name from Rust, those are spelt exactly and mean the body only where there is no such var.
pub const FIRST_BODY: usize = 18;

/// The body's parameters, then `color`.
const INIT: [Param; BODY.len() + 1] = {
    let mut all = [COLOR; BODY.len() + 1];
    all.split_at_mut(BODY.len()).0.copy_from_slice(BODY);
    all
};

/// The body's parameters that a `tween` can move.
pub const TWEENED: [&str; 14] =
    ["x", "y", "w", "h", "px", "py", "sx", "sy", "ang", "al", "z", "red", "green", "blue"];

/// The parameters that give a glide a style, which the runtime's plain glides do not know.
pub const STYLE_PARAMS: [&str; 8] = ["from", "yoyo", "repeat", "obj", "arc", "path", "orient", "short"];

/// A glide's own parameters, then those that all glides have.
macro_rules! glide {
    ($($own:expr),*) => {
        &[$($own,)* T, EASE, DELAY, ("from", Type::Flag), ("yoyo", Type::Flag), ("repeat", REPEATS)]
    };
}

/// Parameters that name something on a stage, so that an `Actor` cannot run their command.
pub const STAGE_PARAMS: [&str; 5] = ["obj", "guest", "cur_scr", "pr_scr", "was_scr"];

/// A row is: variant, keyword, group, traits, own parameters, and calls.
macro_rules! commands {
    ($(
        $kind:ident $keyword:literal $group:ident [$($trait:expr),*] $params:expr
        $(, $role:ident $method:literal [$($key:literal)*])*;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind {
            $($kind),*
        }

        /// Each command's keyword and own parameters, in the order of [`Kind`].
        pub const COMMANDS: [(Kind, &str, &[Param]); [$($keyword),*].len()] =
            [$((Kind::$kind, $keyword, $params)),*];

        impl Kind {
            pub fn group(self) -> Group {
                match self {
                    $(Self::$kind => Group::$group),*
                }
            }

            pub fn traits(self) -> &'static [Trait] {
                use Trait::*;
                match self {
                    $(Self::$kind => &[$($trait),*]),*
                }
            }

            pub fn uses(self) -> &'static [Use] {
                match self {
                    $(Self::$kind => &[$(Use { role: Role::$role, method: $method, keys: &[$($key),*] }),*]),*
                }
            }
        }
    };
}

commands! {
    Init "init" SetUp [] &INIT, Job "init" [];
    Draw "draw" SetUp [Goes, Loops, Breaks, LastsWith("ft")]
        &[
            ("res", Type::Text), ("ft", TIME), ("c1", FRAME), ("c2", FRAME), ("c", FRAME),
            ("text", Type::Template), ("size", LENGTH), ("align", Type::Align),
        ],
        Job "draw" [];
    Set "set" SetUp [] &[OBJ, ST, PAR, VAL, ("ev", Type::Send)], Job "set" ["obj" "st" "par" "val" "ev"];
    Play "play" SetUp []
        &[
            ("snd", Type::Text), ("voice", Type::Text), ("mus", Type::Text), ("preload", Type::Flag),
            ("loop", Type::Flag), ("mus_stop", Type::Flag), ("snd_stop", Type::Flag), ("volume", FRACTION),
        ],
        Job "play" [];
    Var "var" SetUp [] &[("name", Type::VarName), OBJ, PAR, VAL, ("was", Type::FixedText)], Job "var" [];
    Attach "attach" SetUp [NeedsStage] &[OBJ], Job "attach" [];
    Despawn "despawn" SetUp [NeedsStage] &[OBJ], Job "despawn" [];
    Call "call" SetUp [Goes, Branches] &[];

    Wait "wait" Process [Goes] &[T, ("dt", TIME), OBJ, ("until", Type::Text), ("ev", Type::Send)],
        Job "wait" [], Test "awaits" ["obj" "until"];
    Move "move" Process [Goes]
        glide![
            ("tx", PIXELS), ("ty", PIXELS), ("dx", PIXELS), ("dy", PIXELS), ("v", PIXELS), OBJ, ("arc", PIXELS),
            ("path", Type::Path), ("relative", Type::Flag), ("smooth", Type::Flag), ("orient", Type::Flag)
        ],
        Job "glide" [];
    Rot "rot" Process [Goes] glide![("ta", DEGREES), ("da", DEGREES), ("vr", DEGREES), ("short", Type::Flag), OBJ],
        Job "rot" [];
    Alpha "alpha" Process [Goes] glide![("ta", OPACITY), ("da", PLAIN), ("va", PLAIN)], Job "glide" [];
    Scale "scale" Process [Goes]
        glide![("tx", PLAIN), ("ty", PLAIN), ("dx", PLAIN), ("dy", PLAIN), ("ts", PLAIN), ("ds", PLAIN), ("vs", PLAIN)],
        Job "glide" [];
    Tint "tint" Process [Goes] glide![COLOR], Job "styled" [];
    Tween "tween" Process [Goes] glide![PAR, ("to", OF_PAR), ("by", OF_PAR), ("v", OF_PAR)], Job "styled" [];
    Phys "phys" Process [Goes]
        &[
            ("vx", PIXELS), ("vy", PIXELS), ("ax", PIXELS), ("ay", PIXELS),
            ("tx", PIXELS), ("ty", PIXELS), ("tvx", PIXELS), ("tvy", PIXELS), T, DELAY,
        ],
        Job "phys" [];
    Seq "seq" Process [Goes] &[], Job "seq" [];

    Click "click" Input [Goes, Event] &[];
    Press "press" Input [Goes, Event] &[];
    Release "release" Input [Goes, Event] &[];
    TouchIn "touch_in" Input [Goes, Event] &[];
    TouchOut "touch_out" Input [Goes, Event] &[];
    Over "over" Input [Goes, Event, Sampled] &[];
    Drag "drag" Input [NeedsStage] &[("x1", PIXELS), ("x2", PIXELS), ("y1", PIXELS), ("y2", PIXELS)],
        Probe "drag" ["x1" "x2" "y1" "y2"];
    Drop "drop" Input [Goes, Event] &[OBJ, ("moved", Type::Flag)], Test "moved" ["moved"], Probe "lands_on" ["obj"];
    Throw "throw" Input [Goes, Event] &[("force", PLAIN), ("flick", Type::Flag)], Job "throw" [];
    Apply "apply" Input [Goes, Sampled, Remembers]
        &[
            OBJ, ("rm", LENGTH), ("ro", LENGTH), ST, ("ev", Type::Send),
            ("x1", PIXELS), ("x2", PIXELS), ("y1", PIXELS), ("y2", PIXELS),
        ],
        Probe "apply" ["obj" "rm" "ro" "x1" "x2" "y1" "y2"], Job "set" ["st" "ev"];
    Hit "hit" Input [Goes]
        &[
            OBJ, ("rm", LENGTH), ("ro", LENGTH), ST, ("ev", Type::Send),
            ("x1", PIXELS), ("x2", PIXELS), ("y1", PIXELS), ("y2", PIXELS), ("bounce", REBOUND),
        ],
        Arm "sense" ["obj" "rm" "ro" "x1" "x2" "y1" "y2" "bounce"], Probe "meet" [""], Job "set" ["st" "ev"];
    Part "part" Input [Goes, NeedsStage] &[OBJ, ("rm", LENGTH), ("ro", LENGTH), ST, ("ev", Type::Send)],
        Arm "sense" ["obj" "rm" "ro"], Probe "meet" [""], Job "set" ["st" "ev"];
    On "on" Input [Goes] &[("ev", Type::Pattern)];
    Step "step" Input [Goes, Sampled, Clocked] &[];
    Exit "exit" Input [] &[];

    If "if" Condition []
        &[
            OBJ, ST, PAR, VAL, ("op", Type::Op), ("guest", Type::FixedText),
            ("cur_scr", Type::Text), ("pr_scr", Type::Text), ("was_scr", Type::Text), ("buy", Type::Text),
        ],
        Entry "note_guest" ["guest"], Test "finds" ["op" "par" "val" "obj" "st"], Test "guest" ["guest"],
        Test "cur_scr" ["cur_scr"], Test "pr_scr" ["pr_scr"], Test "was_scr" ["was_scr"], Test "buy" ["buy"];
}
