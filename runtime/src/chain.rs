//! What a state remembers while it runs: cursors, deadlines and counters.

use crate::graph::NONE;
use crate::time::{NEVER, Time};
use core::fmt::Debug;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Idle,
    /// The command's time is up at `due`.
    Running,
    /// The command has no end but its guard, which is first tried at `due`.
    Endless,
    /// The command waits for its guard.
    Waiting,
    /// Only within a run: a waiting guard is to be tried now.
    Retrying,
    /// Only within a run: the command is firing its `do`, starts and `go`.
    Finishing,
    /// Only within a run: a finishing command has started its own chain at `command`.
    Jumping,
}

/// The cursor of a process list, of an animation, or of a `go` that is due.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    /// `NEVER` unless it is running or about to try its guard.
    pub(crate) due: Time,
    /// The command's whole length in nanoseconds, only to show progress.
    pub(crate) length: f32,
    pub(crate) command: u16,
    pub(crate) phase: Phase,
}

impl Chain {
    pub(crate) const IDLE: Self = Self { due: NEVER, length: 0.0, command: NONE, phase: Phase::Idle };

    /// Moves the end of a running command, and keeps its start.
    #[inline]
    pub(crate) fn end_at(&mut self, due: Time) {
        if due != self.due && self.length.is_finite() {
            self.length = (self.length + due.wrapping_sub(self.due) as i64 as f32).max(0.0);
        }
        self.due = due;
    }
}

/// The content of a process struct, sized for one state.
#[derive(Clone, Debug)]
pub struct Registers<const CHAINS: usize, const CLOCKS: usize, const CELLS: usize> {
    chains: [Chain; CHAINS],
    clocks: [Time; CLOCKS],
    cells: [u32; CELLS],
}

impl<const CHAINS: usize, const CLOCKS: usize, const CELLS: usize> Registers<CHAINS, CLOCKS, CELLS> {
    pub const FRESH: Self = Self { chains: [Chain::IDLE; CHAINS], clocks: [0; CLOCKS], cells: [0; CELLS] };

    #[inline]
    pub fn memory(&mut self) -> Memory<'_> {
        Memory { chains: &mut self.chains, clocks: &mut self.clocks, cells: &mut self.cells }
    }
}

/// Any state's [`Registers`].
#[derive(Default)]
pub struct Memory<'a> {
    pub(crate) chains: &'a mut [Chain],
    /// When the state was entered, then when each `step` last fired.
    pub(crate) clocks: &'a mut [Time],
    /// Loop counters, computed `loop` and `p` values, and the flags of `Guest` and `apply`.
    pub(crate) cells: &'a mut [u32],
}

/// The process struct of whichever state is current at one level of nesting.
pub trait Slot: Clone + Debug + Send + Sync + 'static {
    const EMPTY: Self;

    fn fresh(state: u16) -> Self;

    /// `NONE` when empty.
    fn state(&self) -> u16;

    fn memory(&mut self) -> Memory<'_>;
}

/// One state's process struct.
pub trait StateProcess: Clone {
    type Slot: Slot;
    const STATE: u16;

    fn into_slot(self) -> Self::Slot;

    fn from_slot(slot: &Self::Slot) -> Option<&Self>;
}
