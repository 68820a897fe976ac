//! What an object's states remember while they run: cursors, deadlines and counters.

use crate::graph::{CommandId, Graph, StateId};
use crate::time::{NEVER, Time};
use alloc::collections::VecDeque;
use core::{any::Any, fmt::Debug, ops::Range};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Idle,
    /// The command's time is up at `due`.
    Running,
    /// The command works out its values at `due`, when its `delay` is over.
    Delayed,
    /// Only within a turn: its `delay` is over.
    Resuming,
    /// The command has no end but its guard, which is first tried at `due`.
    Endless,
    /// The command waits for its guard.
    Waiting,
    /// Only within a turn: a waiting guard is to be tried now.
    Retrying,
    /// Only within a turn: the command is firing its `do`, starts and `go`.
    Finishing,
    /// Only within a turn: a finishing command has started its own chain at `command`.
    Jumping,
}

/// The cursor of a process list, of an animation, or of a `go` that is due.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    /// `NEVER` unless it is running or about to try its guard.
    pub(crate) due: Time,
    /// The command's whole length in nanoseconds, only to show progress.
    pub(crate) length: f32,
    /// It means nothing while the chain is idle.
    pub(crate) command: CommandId,
    pub(crate) phase: Phase,
}

impl Chain {
    pub(crate) const IDLE: Self = Self { due: NEVER, length: 0.0, command: CommandId(0), phase: Phase::Idle };

    /// A command that begins now. Its length may be `NEVER`.
    #[inline]
    pub(crate) fn running(command: CommandId, now: Time, length: Time) -> Self {
        let shown = if length == NEVER { f32::INFINITY } else { length as i64 as f32 };
        Self { due: now.saturating_add(length), length: shown, command, phase: Phase::Running }
    }

    /// Moves the end of a running command, and keeps its start.
    #[inline]
    pub(crate) fn end_at(&mut self, due: Time) {
        if due != self.due && self.length.is_finite() {
            self.length = (self.length + due.wrapping_sub(self.due) as i64 as f32).max(0.0);
        }
        self.due = due;
    }
}

/// One object's registers. The graph says which of them each state and command has.
///
/// The chains of a state that is not current are idle. Its words mean nothing, and are set as it is entered.
#[derive(Clone, Copy)]
pub struct Registers<'a> {
    pub(crate) chains: &'a [Chain],
    pub(crate) words: &'a [u64],
}

/// [`Registers`], to change.
pub struct RegistersMut<'a> {
    pub(crate) chains: &'a mut [Chain],
    pub(crate) words: &'a mut [u64],
}

/// With nesting, the word for the innermost state that a load has kept of an object that must enter anew.
const KEPT: u32 = 0;

impl Registers<'_> {
    /// The state that a word remembers. It is stored plus 1, so that a fresh word remembers none.
    #[inline]
    pub(crate) fn state_in(self, word: u32) -> Option<StateId> {
        self.words[word as usize].checked_sub(1).map(|state| StateId(state as u16))
    }

    /// The innermost state whose registers are in use, given the one that has been entered.
    #[inline]
    pub(crate) fn innermost(self, graph: &Graph, entered: Option<StateId>) -> Option<StateId> {
        entered.or_else(|| if graph.uses.nested { self.state_in(KEPT) } else { None })
    }
}

impl RegistersMut<'_> {
    #[inline]
    pub(crate) fn view(&self) -> Registers<'_> {
        Registers { chains: self.chains, words: self.words }
    }

    #[inline]
    pub(crate) fn remember(&mut self, word: u32, state: StateId) {
        self.words[word as usize] = u64::from(state.0) + 1;
    }

    /// See [`Registers::innermost`].
    #[cfg(feature = "serde")]
    pub(crate) fn keep(&mut self, outer: StateId) {
        self.remember(KEPT, outer);
    }

    /// Sets a state's words for its entry.
    #[inline]
    pub(crate) fn enter(&mut self, graph: &Graph, state: StateId, now: Time) {
        let info = graph.state(state);
        self.words[wide(&info.clocks)].fill(now);
        self.words[wide(&info.cells)].fill(0);
    }

    /// Moves every deadline and clock later, by the length of a pause.
    pub(crate) fn delay(&mut self, graph: &Graph, entered: Option<StateId>, pause: Time) {
        self.chains.iter_mut().filter(|chain| chain.due != NEVER).for_each(|chain| chain.due += pause);
        for state in graph.outwards(self.view().innermost(graph, entered)) {
            self.words[wide(&graph.state(state).clocks)].iter_mut().for_each(|clock| *clock += pause);
        }
    }
}

/// A range of registers, to index with.
#[inline]
pub fn wide(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// An actor's registers and vars, in arrays whose lengths the macro chose.
#[derive(Clone, Debug)]
pub struct Inline<const CHAINS: usize, const WORDS: usize, const VARS: usize> {
    chains: [Chain; CHAINS],
    words: [u64; WORDS],
    vars: [f32; VARS],
}

/// Any [`Inline`].
pub trait Storage: Clone + Debug + Send + Sync + 'static {
    const FRESH: Self;

    fn parts(&self) -> (Registers<'_>, &[f32]);

    fn parts_mut(&mut self) -> (RegistersMut<'_>, &mut [f32]);

    /// The parts, and the `VecDeque` of the events that the actor has sent itself, if it ever does.
    #[inline]
    fn with_mail(&mut self) -> (RegistersMut<'_>, &mut [f32], Option<&mut dyn Any>) {
        let (registers, vars) = self.parts_mut();
        (registers, vars, None)
    }
}

/// The storage of an actor that sends itself events. Between calls, none is waiting.
#[derive(Clone, Debug)]
pub struct Mailed<S, E> {
    storage: S,
    mail: VecDeque<E>,
}

impl<S: Storage, E: Clone + Debug + Send + Sync + 'static> Storage for Mailed<S, E> {
    const FRESH: Self = Self { storage: S::FRESH, mail: VecDeque::new() };

    fn parts(&self) -> (Registers<'_>, &[f32]) {
        self.storage.parts()
    }

    fn parts_mut(&mut self) -> (RegistersMut<'_>, &mut [f32]) {
        self.storage.parts_mut()
    }

    fn with_mail(&mut self) -> (RegistersMut<'_>, &mut [f32], Option<&mut dyn Any>) {
        let (registers, vars) = self.storage.parts_mut();
        (registers, vars, Some(&mut self.mail))
    }
}

impl<const CHAINS: usize, const WORDS: usize, const VARS: usize> Storage for Inline<CHAINS, WORDS, VARS> {
    const FRESH: Self = Self { chains: [Chain::IDLE; CHAINS], words: [0; WORDS], vars: [0.0; VARS] };

    #[inline]
    fn parts(&self) -> (Registers<'_>, &[f32]) {
        (Registers { chains: &self.chains, words: &self.words }, &self.vars)
    }

    #[inline]
    fn parts_mut(&mut self) -> (RegistersMut<'_>, &mut [f32]) {
        (RegistersMut { chains: &mut self.chains, words: &mut self.words }, &mut self.vars)
    }
}

/// Where an actor keeps its registers and vars.
#[cfg(not(feature = "live"))]
pub type Room<S> = S;

/// Where an actor keeps its registers and vars. After a reload it may need more than the macro gave it.
#[cfg(feature = "live")]
#[derive(Clone, Debug)]
pub enum Room<S> {
    Built(S),
    Own(alloc::boxed::Box<OwnRoom<S>>),
}

/// Chains, words and vars, and the built storage for its mail.
#[cfg(feature = "live")]
type OwnRoom<S> = (alloc::vec::Vec<Chain>, alloc::vec::Vec<u64>, alloc::vec::Vec<f32>, S);

#[cfg(feature = "live")]
impl<S: Storage> Room<S> {
    pub(crate) fn fresh_for(graph: &Graph) -> Self {
        use alloc::vec;
        Self::Own(
            (vec![Chain::IDLE; graph.chains], vec![0; graph.words], vec![0.0; graph.vars.len()], S::FRESH)
                .into(),
        )
    }
}

#[cfg(feature = "live")]
impl<S: Storage> Storage for Room<S> {
    const FRESH: Self = Self::Built(S::FRESH);

    #[inline]
    fn parts(&self) -> (Registers<'_>, &[f32]) {
        match self {
            Self::Built(inline) => inline.parts(),
            Self::Own(own) => (Registers { chains: &own.0, words: &own.1 }, &own.2),
        }
    }

    #[inline]
    fn parts_mut(&mut self) -> (RegistersMut<'_>, &mut [f32]) {
        match self {
            Self::Built(inline) => inline.parts_mut(),
            Self::Own(own) => (RegistersMut { chains: &mut own.0, words: &mut own.1 }, &mut own.2),
        }
    }

    #[inline]
    fn with_mail(&mut self) -> (RegistersMut<'_>, &mut [f32], Option<&mut dyn Any>) {
        match self {
            Self::Built(inline) => inline.with_mail(),
            Self::Own(own) => {
                (RegistersMut { chains: &mut own.0, words: &mut own.1 }, &mut own.2, own.3.with_mail().2)
            }
        }
    }
}
