//! What a search found, and what it did not try.

use crate::Trace;
use crate::caveats::Footnotes;
use crate::label::on_one_line;
use crate::player::{Halt, MOST_LUCKS};
use crate::search::MOST_SWELLINGS;
use std::fmt::{self, Display, Formatter};

/// What [`Explorer::run`](crate::Explorer::run) found. It prints in full.
///
/// A shortest trace has the fewest moves. If the search is incomplete, that is among the situations that it saw.
pub struct Report<H = ()> {
    pub(crate) solution: Option<Trace<H>>,
    pub(crate) dead_end: Option<Trace<H>>,
    pub(crate) violation: Option<Trace<H>>,
    pub(crate) fault: Option<Trace<H>>,
    pub(crate) has_goal: bool,
    pub(crate) situations: usize,
    /// Why it is incomplete, and what kept growing.
    pub(crate) halt: Option<(Halt, Vec<String>)>,
    pub(crate) unreached: Vec<(&'static str, &'static str)>,
    pub(crate) notes: Footnotes,
}

impl<H> Report<H> {
    /// A shortest way to the goal.
    #[must_use]
    pub fn solution(&self) -> Option<&Trace<H>> {
        self.solution.as_ref()
    }

    /// A shortest way to a situation from which the goal cannot be reached, with any luck. All that follows from
    /// that situation was seen. With no goal there is none.
    #[must_use]
    pub fn dead_end(&self) -> Option<&Trace<H>> {
        self.dead_end.as_ref()
    }

    /// A shortest way to break a `never`.
    #[must_use]
    pub fn violation(&self) -> Option<&Trace<H>> {
        self.violation.as_ref()
    }

    /// A shortest way to a fault.
    #[must_use]
    pub fn fault(&self) -> Option<&Trace<H>> {
        self.fault.as_ref()
    }

    /// The states that no play entered, each as its machine's name and its own, machine by machine.
    #[must_use]
    pub fn unreached(&self) -> &[(&'static str, &'static str)] {
        &self.unreached
    }

    /// How many situations it saw.
    #[must_use]
    pub fn situations(&self) -> usize {
        self.situations
    }

    /// Whether that was all of them.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.halt.is_none()
    }

    /// Makes a test of the report.
    ///
    /// # Panics
    /// With the report, unless it is complete and has a solution, and no dead end, violation or fault.
    #[track_caller]
    pub fn assert_ok(&self) {
        let is_sound = self.dead_end.is_none() && self.violation.is_none() && self.fault.is_none();
        assert!(self.is_complete() && self.solution.is_some() && is_sound, "{self}");
    }

    fn write_extent(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let seen = format!("{} situation{}", self.situations, if self.situations == 1 { "" } else { "s" });
        let Some((halt, growing)) = &self.halt else { return write!(f, "The search is complete: {seen}.") };
        write!(f, "The search is incomplete: it stopped at {seen}, ")?;
        match halt {
            Halt::Swelling => write!(f, "since one play made them larger {MOST_SWELLINGS} times.")?,
            Halt::TooManyLucks => {
                return write!(f, "since the chances of one step can go more than {MOST_LUCKS} ways.");
            }
            Halt::Unrepeatable => {
                f.write_str("since the same play led to two different ones.\n")?;
                return f
                    .write_str("Clones of the host and of the data must share nothing that play changes.");
            }
            Halt::Limit | Halt::NewInterest | Halt::Found => f.write_str("its limit.")?,
        }
        if growing.is_empty() {
            f.write_str("\nNo one value kept growing.")?;
        }
        list(f, "What kept growing", growing)
    }
}

fn list(f: &mut Formatter<'_>, title: &str, items: &[String]) -> fmt::Result {
    if !items.is_empty() {
        write!(f, "\n\n{title}:")?;
    }
    items.iter().try_for_each(|item| write!(f, "\n  {item}"))
}

impl<H> Display for Report<H> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_extent(f)?;
        match (&self.solution, self.has_goal, self.is_complete()) {
            (Some(solution), ..) => write!(f, "\n\n{solution}")?,
            (None, false, _) => {
                f.write_str("\n\nNo goal was given, so there is no solution and no dead end.")?;
            }
            (None, true, true) => f.write_str("\n\nNo play that was tried reaches the goal.")?,
            (None, true, false) => {
                f.write_str("\n\nThe goal is in none of the situations that were seen.")?;
            }
        }
        for trace in [&self.dead_end, &self.violation, &self.fault].into_iter().flatten() {
            write!(f, "\n\n{trace}")?;
        }
        let machines = self.unreached.chunk_by(|a, b| a.0 == b.0).map(|states| {
            let names: Vec<String> = states.iter().map(|state| on_one_line(state.1)).collect();
            format!("{}: {}", states[0].0, names.join(", "))
        });
        list(f, "States that no play entered", &machines.collect::<Vec<String>>())?;
        list(f, "Chains that only decorate, and were left out", &self.notes.decorations)?;
        list(f, "Ignored", &self.notes.ignored)?;
        list(f, "Not tried", &self.notes.untried)
    }
}

/// The same as `Display`, so that a failed assertion reads well.
impl<H> fmt::Debug for Report<H> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
