//! The checked machine: names resolved to indices, ready to lower.
//!
//! A block with mistakes still gives a model. What was wrong is replaced by its likeliest meaning or
//! left out, so every index is in range and every value has its parameter's type. Lowering cannot fail.

use crate::table;
pub use crate::table::Kind;
use proc_macro2::{Ident, Span, TokenStream};
use std::ops::Range;

/// An index into [`Machine::states`].
pub type StateId = usize;

pub struct Machine {
    /// The path of the runtime crate: the front macro's `$crate`.
    pub runtime: TokenStream,
    pub item: Struct,
    /// The type on the `host` line.
    pub host: Option<TokenStream>,
    pub peers: Vec<Peer>,
    pub events: Vec<Event>,
    pub module: Ident,
    /// May be a parent. Meaningless when a broken machine has no states.
    pub start: StateId,
    pub sealed: bool,
    pub former: Former,
    /// In order of first declaration.
    pub vars: Vec<Var>,
    /// In written order, so a parent comes before its children. Empty only when `broken`.
    pub states: Vec<State>,
    /// An error was reported, so other machines should not check themselves against this one.
    pub broken: bool,
}

/// The names that `was` gives, in written order.
#[derive(Default)]
pub struct Former {
    pub machine: Vec<String>,
    pub states: Vec<(String, StateId)>,
    /// Each with an index into [`Machine::vars`].
    pub vars: Vec<(String, usize)>,
}

/// One outer attribute or doc comment, with its `#` and brackets.
pub type Attribute = TokenStream;

pub struct Struct {
    pub attrs: Vec<Attribute>,
    pub vis: TokenStream,
    pub name: Ident,
    pub fields: Fields,
}

pub enum Fields {
    Unit,
    Named(Vec<Field>),
    Tuple(Vec<Field>),
}

pub struct Field {
    pub attrs: Vec<Attribute>,
    pub vis: TokenStream,
    /// `None` in a tuple struct.
    pub name: Option<Ident>,
    pub ty: TokenStream,
    pub default: Option<TokenStream>,
}

/// An `obj "gate": Gate;` line.
pub struct Peer {
    pub name: String,
    pub ty: TokenStream,
}

/// An `event Hit(f32);` line.
pub struct Event {
    pub attrs: Vec<Attribute>,
    pub name: Ident,
    /// The types in its parentheses.
    pub payload: Vec<TokenStream>,
}

pub struct Var {
    pub name: String,
    /// Its name inside the user's Rust, if it can have one there.
    pub ident: Option<Ident>,
}

pub struct State {
    pub attrs: Vec<Attribute>,
    pub name: String,
    /// The enum variant and the process struct.
    pub ident: Ident,
    /// The transition function of edges that end here, such as `go_on`. Unique in the machine.
    pub edge_fn: Ident,
    pub parent: Option<StateId>,
    pub history: bool,
    /// In written order, `if` commands included, without those of nested states. The commands that stand inside
    /// others come last, each holder's side by side.
    pub commands: Vec<Command>,
}

pub struct Command {
    pub kind: Kind,
    /// The command's keyword.
    pub span: Span,
    /// Its rank among all the commands of the block, in written order.
    pub order: usize,
    /// Its `id=`.
    pub id: Option<String>,
    /// The kind's own parameters, in written order, without overridden ones and flags that are off.
    pub args: Vec<Arg>,
    pub guard: Option<Guard>,
    pub when: Option<Rust>,
    /// Its `do=`.
    pub action: Option<Rust>,
    /// As indices into the state's `commands`: the first of each list that it holds, then those written.
    pub starts: Vec<usize>,
    pub go: Option<StateId>,
    /// Its `p=`.
    pub chance: Option<Number>,
    /// Its `loop=`, on a process or a `draw`. On `play`, `loop` is a flag in `args`.
    pub repeats: Option<Number>,
    /// `break` as written: not the break that `draw` and `call { go=… }` imply.
    pub breaks: bool,
    /// The command in whose braces it stands, as an index into the state's `commands`.
    pub holder: Option<usize>,
    /// The commands in its own braces.
    pub held: Range<usize>,
    /// Its holder is a `seq`.
    pub is_member: bool,
    /// It is a member that starts together with the one before it.
    pub with: bool,
}

/// A kind and, for a kind that has several chains in a state, which of them.
pub type Track = (Kind, usize);

impl Command {
    /// The processes of a state that have the same track cut one another, but for the `wait`s of a `seq`.
    pub fn track(&self) -> Track {
        let chain = match self.tweened() {
            Some(Par::Body(name)) => table::TWEENED.iter().position(|it| it == name).map_or(0, |at| at + 1),
            Some(Par::Var(var)) => table::TWEENED.len() + 1 + var,
            _ => 0,
        };
        (self.kind, chain)
    }

    /// The `par` of a `tween`.
    pub fn tweened(&self) -> Option<&Par> {
        if let (Kind::Tween, Some(Value::Par(par))) = (self.kind, self.arg("par")) { Some(par) } else { None }
    }

    /// Whether it is a glide that does more than take a lane once along a line, by a curve without arguments.
    pub fn is_styled(&self) -> bool {
        let styles =
            |arg: &Arg| table::STYLE_PARAMS.contains(&arg.name) || matches!(arg.value, Value::Curve(..));
        matches!(self.kind, Kind::Tint | Kind::Tween)
            || (self.kind.is_process() && self.kind != Kind::Wait && self.args.iter().any(styles))
    }

    /// Whether it has an `if`, a `when` or an `until`.
    pub fn has_conditions(&self) -> bool {
        self.guard.is_some() || self.when.is_some() || self.arg("until").is_some()
    }

    /// Commands of a state that agree in this run on from one to the next. A member is in no such list.
    pub fn list(&self) -> Option<(Option<usize>, Track)> {
        (!self.is_member).then(|| (self.holder, self.track()))
    }

    /// Whether it is a `wait` of a `seq`, which leaves the state's `wait` chain alone.
    pub fn waits_apart(&self) -> bool {
        self.is_member && self.kind == Kind::Wait
    }

    /// The events that an `on` takes.
    pub fn alternatives(&self) -> &[Alternative] {
        if let Some(Value::Pattern { alternatives, .. }) = self.arg("ev") { alternatives } else { &[] }
    }

    pub fn arg(&self, name: &str) -> Option<&Value> {
        self.args.iter().find(|arg| arg.name == name).map(|arg| &arg.value)
    }

    /// Each piece of Rust that runs for it.
    pub fn rust(&self) -> impl Iterator<Item = &Rust> {
        fn of_number(number: &Number) -> Option<&Rust> {
            if let Number::Rust(rust) = number { Some(rust) } else { None }
        }
        let values = self.args.iter().filter_map(|arg| match &arg.value {
            Value::Number(number) | Value::Time(number) => of_number(number),
            Value::Text(Text::Rust(rust)) => Some(rust),
            Value::Colour(Colour::Rust(rust)) | Value::Path(Path::Rust(rust)) => Some(rust),
            Value::Send { fields, .. } => fields.as_ref(),
            _ => None,
        });
        let points =
            if let Some(Value::Path(Path::Points(points))) = self.arg("path") { &points[..] } else { &[] };
        let shared =
            self.chance.iter().chain(&self.repeats).chain(points.as_flattened()).filter_map(of_number);
        values.chain(shared).chain(&self.when).chain(&self.action)
    }
}

pub struct Arg {
    /// The table's snake-case name: `cur_scr`, `guest`; `t` for `alpha`'s `dt`.
    pub name: &'static str,
    /// The value's first token.
    pub span: Span,
    pub value: Value,
}

pub enum Value {
    Number(Number),
    /// `t`, `dt` and `ft`: milliseconds or, from Rust, also a `Duration`.
    Time(Number),
    /// `res`, `snd`, `voice`, `mus`, `obj` (with its `./`), `st`, `guest`, the screens and `buy`.
    Text(Text),
    /// `preload`, `mus_stop`, `snd_stop` and `play`'s `loop`, when on.
    Flag,
    Ease(Ease),
    /// An `ease` that takes arguments, each with its name in [`CURVES`](table::CURVES).
    Curve(Vec<(&'static str, f64)>),
    Colour(Colour),
    Path(Path),
    Op(Op),
    /// `par`, and the `name` of a `var` command, which is always `Par::Var`.
    Par(Par),
    /// The `ev` of `on`. For `_`, the alternatives are all of the machine's events.
    Pattern {
        alternatives: Vec<Alternative>,
        is_wildcard: bool,
    },
    /// The `ev` of `set` and `apply`: an index into `Machine::peers` or none for this machine, the variant, and the
    /// expressions in its parentheses, if any.
    Send {
        peer: Option<usize>,
        variant: Ident,
        fields: Option<Rust>,
    },
}

/// One event that an `on` takes.
pub struct Alternative {
    /// An index into `Machine::events`.
    pub event: usize,
    pub span: Span,
    /// The patterns in its parentheses.
    pub fields: Option<Rust>,
}

pub enum Number {
    /// In the parameter's own unit, and in its range.
    Literal(f64),
    /// An index into `Machine::vars`.
    Var(usize),
    /// A constant or an expression.
    Rust(Rust),
}

pub enum Text {
    Literal(String),
    Rust(Rust),
}

pub enum Colour {
    /// `0xRRGGBB`.
    Literal(u32),
    Rust(Rust),
}

pub enum Path {
    Points(Vec<[Number; 2]>),
    Rust(Rust),
}

pub enum Par {
    /// A body parameter, by its lower-case name.
    Body(&'static str),
    /// A var of this machine: an index into `Machine::vars`.
    Var(usize),
    /// A var of the object that `obj` names.
    Foreign(String),
}

pub enum Ease {
    /// Such as `quad_in_out`.
    Named(&'static str),
    Custom(Rust),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Eq,
    Ne,
    Lt,
    Gt,
    Le,
    Ge,
}

pub enum Guard {
    /// An index into the state's `commands`.
    If(usize),
    Not(Box<Guard>),
    All(Vec<Guard>),
    Any(Vec<Guard>),
}

/// The user's tokens, without the parentheses around them.
pub struct Rust {
    pub tokens: TokenStream,
    /// The parentheses, or a constant's first token.
    pub span: Span,
}
