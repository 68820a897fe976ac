//! The terms that the declaration is written in.

use super::Kind;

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
    /// The same, for red, green or blue.
    Colour,
    /// Any value but 0 is on. It may be written `true` or `false`.
    Switch,
    /// 0 to 1,000.
    Rate,
    /// 0 to 2.
    Rebound,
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
    /// A text to show. A literal may name values in braces.
    Template,
    Align,
    Flag,
    Ease,
    /// Red, green and blue at once.
    Colour,
    /// A list of points.
    Path,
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

/// Which of the notation's four groups a command is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    SetUp,
    Process,
    Input,
    Condition,
}

/// What sets a command apart from the others of its group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    /// It takes `go` and `p`.
    Goes,
    /// It takes `loop` as a count, as every process does.
    Loops,
    /// Its list stops after it, with or without `break`.
    Breaks,
    /// Its list stops after it if it has a `go`, which is due on a chain of its own.
    Branches,
    /// With this parameter it takes time, and fires at its end.
    LastsWith(&'static str),
    /// It is also a variant of the event enum, so that a game can send it.
    Event,
    /// Its state is looked at when each tick ends.
    Sampled,
    /// It keeps a flag while its state lasts.
    Remembers,
    /// It keeps the time of its last firing.
    Clocked,
    /// An `Actor` cannot run it.
    NeedsStage,
}

/// When the runtime is called for a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// As its state is entered, before any set-up command.
    Entry,
    /// As its state is entered, after the set-up commands.
    Arm,
    /// As part of its guard.
    Test,
    /// To look at its geometry.
    Probe,
    /// As it starts or, for an input, as it fires.
    Job,
}

/// One call into the runtime that a command makes.
#[derive(Clone, Copy)]
pub struct Use {
    pub role: Role,
    /// A method of the runtime's `Turn`.
    pub method: &'static str,
    /// The parameters that it gets, in the order that they are computed. Unless it probes, it is left out when
    /// none of them is written. With an empty list it gets all, in written order, and is always made. With `[""]` it gets none.
    pub keys: &'static [&'static str],
}
