//! Mistakes that only a run can show.

use crate::ObjectId;
use crate::graph::{CommandId, Graph};
use crate::limits::{DEEPEST, MOST_WAITING, MOST_WORK};
use crate::time::{Time, to_duration};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::{fmt, slice, time::Duration};

/// One mistake, and where it happened. The tick that met it still completed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// The object at fault, or `None` for a call on the stage as a whole.
    pub object: Option<ObjectId>,
    /// Its machine's name; empty for a prop or the stage.
    pub machine: &'static str,
    /// The state that holds the command; empty if a call from the game was at fault.
    pub state: &'static str,
    /// The command's keyword, such as `"set"`; empty if a call from the game was at fault.
    pub command: &'static str,
    /// The command's number among that kind in its state.
    pub number: usize,
    /// The source file of the machine.
    pub file: &'static str,
    /// The command's source line, or 0 without a command.
    pub line: u32,
    /// The moment.
    pub at: Duration,
    /// What was wrong.
    pub cause: FaultCause,
}

/// What was wrong in a [`Fault`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FaultCause {
    /// No object in scope has this name.
    NoObject(String),
    /// The object has no state of this name.
    NoState(String),
    /// The object has no body parameter or var of this name.
    NoParam(String),
    /// The object of this name is not the machine that the `obj` line declares.
    WrongMachine(String),
    /// A state was forced on the sealed machine of this name.
    Sealed(&'static str),
    /// A value was NaN, infinite or out of range.
    #[non_exhaustive]
    BadValue {
        /// The parameter.
        name: &'static str,
        /// What it was given.
        value: f64,
    },
    /// Without time passing, the object caused itself more than 10,000 commands and entries, or sent
    /// something once 4,000,000 deliveries were waiting.
    Runaway,
    /// Objects kept spawning each other without time passing.
    EndlessSpawning,
    /// An [`Actor`](crate::Actor) called this method of `cx`, which needs a stage.
    NeedsStage(&'static str),
    /// The parent given at spawn or to `attach` was despawned.
    NoParent,
    /// Under the parent given at spawn or to `attach`, some object would have too many ancestors.
    TooDeep,
    /// The tick would take the clock past 146 years, so no time passed.
    ClockFull,
    /// The parent given to `attach` is the object itself, or one of its descendants.
    OwnDescendant,
    /// The parent given to `attach` is scaled to nothing, so no place in it matches the object's.
    FlatParent,
    /// A signal's data does not fit the payload of the event of this name.
    WrongPayload(String),
    /// A script sends the event of this name, and none of its receivers has one. Only
    /// [`Stage::check`](crate::Stage::check) reports this.
    NoEvent(String),
}

impl FaultCause {
    pub(crate) fn bad(name: &'static str, value: impl Into<f64>) -> Self {
        Self::BadValue { name, value: value.into() }
    }
}

impl fmt::Display for FaultCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoObject(name) => write!(f, "no object named {name:?}"),
            Self::NoState(name) => write!(f, "the object has no state {name:?}"),
            Self::NoEvent(name) => write!(f, "the object has no event `{name}`"),
            Self::NoParam(name) => write!(f, "the object has no parameter or var {name:?}"),
            Self::WrongMachine(name) => write!(f, "{name:?} is not the machine that its `obj` line names"),
            Self::Sealed(name) => {
                write!(f, "`{name}` is sealed, so its state cannot be set; send it an event")
            }
            Self::BadValue { name, value } if value.is_finite() => {
                write!(f, "`{name}` is {value:?}, which is out of range")
            }
            Self::BadValue { name, value } => write!(f, "`{name}` is {value}, which is not a finite number"),
            Self::Runaway => {
                write!(f, "runaway: more than {MOST_WORK} commands and entries ran with no time passing")?;
                write!(f, ", or {MOST_WAITING} deliveries were waiting")
            }
            Self::EndlessSpawning => f.write_str("objects spawn each other without end"),
            Self::NeedsStage(method) => write!(f, "`cx.{method}` needs a `Stage`, and this is an `Actor`"),
            Self::NoParent => f.write_str("the parent was despawned, so it cannot take the object"),
            Self::TooDeep => {
                write!(
                    f,
                    "an object may have {DEEPEST} ancestors at most, so the parent cannot take this one"
                )
            }
            Self::OwnDescendant => {
                f.write_str("an object cannot be attached to itself or to its own descendant")
            }
            Self::FlatParent => {
                f.write_str("the parent has a scale of 0, so the object cannot keep its place in it")
            }
            Self::WrongPayload(name) => {
                write!(f, "the data does not fit the payload on the receiver's line `event {name}`")
            }
            Self::ClockFull => f.write_str("the tick would take the clock past 146 years"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { machine, state, command, number, file, line, cause, .. } = self;
        match (*machine, *command) {
            ("", _) => write!(f, "{cause}"),
            (_, "") => write!(f, "`{machine}`: {cause}"),
            _ => write!(f, "{file}:{line}: `{machine}`, state {state:?}, `{command}` {number}: {cause}"),
        }
    }
}

impl core::error::Error for Fault {}

/// Whom a fault is blamed on.
#[derive(Clone, Copy, Debug)]
pub struct Culprit {
    pub object: Option<ObjectId>,
    pub graph: Option<&'static Graph>,
    pub command: Option<CommandId>,
}

impl Culprit {
    pub const GAME: Self = Self { object: None, graph: None, command: None };
}

/// The faults of one tick or call, in order. There is at least one.
#[derive(Clone, PartialEq)]
pub struct Faults(Box<Report>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Report {
    faults: Vec<Fault>,
    omitted: u64,
}

/// Keeps a long catch-up over a faulty loop from filling the memory.
const MOST_FAULTS: usize = 1000;

impl Faults {
    /// The first 1,000 faults.
    pub fn iter(&self) -> slice::Iter<'_, Fault> {
        self.0.faults.iter()
    }

    /// How many more there were.
    #[must_use]
    pub fn omitted(&self) -> u64 {
        self.0.omitted
    }
}

impl core::ops::Deref for Faults {
    type Target = [Fault];

    fn deref(&self) -> &[Fault] {
        &self.0.faults
    }
}

impl IntoIterator for Faults {
    type Item = Fault;
    type IntoIter = alloc::vec::IntoIter<Fault>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.faults.into_iter()
    }
}

impl<'a> IntoIterator for &'a Faults {
    type Item = &'a Fault;
    type IntoIter = slice::Iter<'a, Fault>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (n, fault) in self.iter().enumerate() {
            write!(f, "{}{fault}", if n == 0 { "" } else { "\n" })?;
        }
        match self.omitted() {
            0 => Ok(()),
            more => write!(f, "\nand {more} more"),
        }
    }
}

/// The same as `Display`, since this is what `unwrap` and a `main` that returns an error print.
impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Faults {}

/// Faults that have not been returned yet.
#[derive(Clone, Debug, Default)]
pub struct FaultLog(Option<Faults>);

impl FaultLog {
    #[cold]
    pub fn report(&mut self, culprit: Culprit, at: Time, cause: FaultCause) {
        let graph = culprit.graph;
        let command = graph.zip(culprit.command).map(|(graph, command)| graph.command(command));
        let fault = Fault {
            object: culprit.object,
            machine: graph.map_or("", Graph::name),
            state: graph.zip(command).map_or("", |(graph, command)| graph.state(command.state).name),
            command: command.map_or("", |command| command.kind.name()),
            number: command.map_or(0, |command| command.number.into()),
            file: graph.map_or("", |graph| graph.file),
            line: command.map_or(0, |command| command.line),
            at: to_duration(at),
            cause,
        };
        let report = &mut self.0.get_or_insert_with(|| Faults(Box::default())).0;
        // A faulty command takes no time, so in a loop it would bury the report of its own runaway.
        if command.is_some() && report.faults.iter().rev().take(16).any(|seen| seen.repeats(&fault)) {
            return;
        }
        if report.faults.len() < MOST_FAULTS {
            #[cfg(feature = "log")]
            fault.log();
            report.faults.push(fault);
        } else {
            report.omitted += 1;
        }
    }

    #[cfg(feature = "serde")]
    pub fn pending(&self) -> Option<&Faults> {
        self.0.as_ref()
    }

    #[cfg(feature = "serde")]
    pub fn omit(&mut self, count: u64) {
        self.0.iter_mut().for_each(|faults| faults.0.omitted += count);
    }

    #[inline]
    pub fn take(&mut self) -> Result<(), Faults> {
        if self.0.is_none() { Ok(()) } else { self.0.take().map_or(Ok(()), Err) }
    }
}

impl Fault {
    #[cfg(feature = "log")]
    fn log(&self) {
        const TARGET: &str = "kareta::fault";
        match self.object {
            Some(object) => log::warn!(target: TARGET, "{:?} {object:?}: {self}", self.at),
            None => log::warn!(target: TARGET, "{:?}: {self}", self.at),
        }
    }

    fn repeats(&self, other: &Self) -> bool {
        let place = |fault: &Self| (fault.object, fault.at, fault.state, fault.command, fault.number);
        place(self) == place(other)
            && match (&self.cause, &other.cause) {
                (FaultCause::BadValue { name: a, .. }, FaultCause::BadValue { name: b, .. }) => a == b,
                (a, b) => a == b,
            }
    }
}
