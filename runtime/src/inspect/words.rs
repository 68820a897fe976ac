//! Puts an inspection into words.

use super::{Chain, Command, Inspection, Obstacle, Status};
use core::fmt::{Display, Formatter, Result};

impl Display for Inspection<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.graph.map_or("prop", |graph| graph.name))?;
        self.name.iter().try_for_each(|name| write!(f, " {name:?}"))?;
        write!(f, " {:?} in ", self.object)?;
        if self.states.is_empty() {
            f.write_str("no state yet")?;
        }
        for (depth, state) in self.states.iter().enumerate() {
            write!(f, "{}{state:?}", if depth == 0 { "" } else { " > " })?;
        }
        if self.paused {
            f.write_str(", paused")?;
        }
        let obstacles = [
            (self.hidden_by, "hidden", "with"),
            (self.blocked_by, "blocked", "by"),
            (self.frozen_by, "at rate 0", "with"),
        ];
        for (obstacle, what, link) in obstacles {
            match obstacle {
                Some(own) if own.object == self.object => write!(f, ", {what}")?,
                Some(other) => write!(f, ", {what} {link} {other}")?,
                None => {}
            }
        }
        if self.frozen_by.is_none() && self.rate != 1.0 {
            write!(f, ", at rate {}", self.rate)?;
        }
        for chain in &self.chains {
            write!(f, "\n  {chain} ({}:{})", chain.command.file, chain.command.line)?;
        }
        for input in &self.inputs {
            write!(f, "\n  {input} ({}:{})", input.file, input.line)?;
        }
        if self.graph.is_some() && !self.states.is_empty() && self.chains.is_empty() && self.inputs.is_empty()
        {
            f.write_str("\n  no chain runs and no input is handled")?;
        }
        self.vars.iter().try_for_each(|(name, value)| write!(f, "\n  {name} = {value}"))?;
        self.data.iter().try_for_each(|data| write!(f, "\n  {data:?}"))
    }
}

impl Display for Obstacle<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.name.iter().try_for_each(|name| write!(f, "{name:?} "))?;
        write!(f, "{:?}", self.object)
    }
}

impl Display for Chain {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self { command, status } = *self;
        // The status of a waiting chain gives its guard.
        let guard = command.guard.filter(|_| !matches!(status, Status::Waiting { .. }));
        write!(f, "{}: {status}", Command { guard, ..command })
    }
}

impl Display for Status {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Running { progress, remaining } => {
                write!(f, "{:.0}%, {} ms left", progress * 100.0, remaining.as_nanos().div_ceil(1_000_000))
            }
            Self::Sequence { begun, members } => write!(f, "at member {begun} of {members}"),
            Self::Delayed { remaining } => {
                write!(f, "starts in {} ms", remaining.as_nanos().div_ceil(1_000_000))
            }
            Self::Endless => f.write_str("endless"),
            Self::Waiting { guard } => write!(f, "waits until {guard}"),
        }
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self.event {
            Some(event) => write!(f, "{} {event}", self.kind)?,
            None if self.holder.is_some() => f.write_str(self.kind)?,
            None => write!(f, "{} {}", self.kind, self.number)?,
        }
        self.par.iter().try_for_each(|par| write!(f, " of {par}"))?;
        self.holder.iter().try_for_each(|(kind, number)| write!(f, " in {kind} {number}"))?;
        self.guard.iter().try_for_each(|guard| write!(f, " [{guard}]"))?;
        self.go.iter().try_for_each(|state| write!(f, " -> {state:?}"))
    }
}
