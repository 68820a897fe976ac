//! The traits that `machine!` implements. They are for bounds: do not implement them by hand.

use crate::chain::{Slot, StateProcess};
use crate::run::{Flow, Probe, Run};
use crate::site::World;
use crate::{Graph, Host};
use alloc::string::String;
use core::fmt::{self, Debug, Display};
use core::hash::Hash;

/// A struct declared in a [`machine!`](crate::machine) block. Only the macro implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a machine",
    label = "expected a struct declared in a `machine!` block"
)]
pub trait Machine: Clone + Debug + 'static {
    /// Its states, such as `LampState`.
    type State: Copy + Ord + Hash + Debug + Display + Send + Sync + 'static;

    /// The inputs that it handles, such as `LampEvent`.
    type Event: Clone + Debug + 'static;

    /// Its states and edges.
    const GRAPH: &'static Graph;

    /// The event of this name, such as `"Click"`, if the machine handles it and it has no payload.
    ///
    /// This lets a host offer its inputs to machines of any type.
    ///
    /// ```
    /// use kareta::Machine;
    ///
    /// kareta::machine! {
    ///     struct Bell;
    ///     st = "quiet" { click { go="quiet" } }
    /// }
    ///
    /// assert!(matches!(Bell::event_named("Click"), Some(BellEvent::Click)));
    /// assert!(Bell::event_named("Press").is_none());
    /// ```
    #[must_use]
    fn event_named(name: &str) -> Option<Self::Event> {
        Self::__event(name)
    }

    #[doc(hidden)]
    type __Slot: Slot;
    #[doc(hidden)]
    type __Slots: Array<Self::__Slot>;
    #[doc(hidden)]
    type __History: Array<u16>;
    #[doc(hidden)]
    type __Vars: Array<f32>;
    #[doc(hidden)]
    const __STATES: &'static [Self::State];

    #[doc(hidden)]
    fn __index(state: Self::State) -> u16;

    /// The event without a payload that has this name.
    #[doc(hidden)]
    fn __event(name: &str) -> Option<Self::Event>;

    #[doc(hidden)]
    fn __event_name(event: &Self::Event) -> &'static str;
}

/// An array whose length the macro chose.
pub trait Array<T>: AsRef<[T]> + AsMut<[T]> + Clone + Debug + Send + Sync + 'static {
    fn filled(item: T) -> Self;
}

impl<T: Clone + Debug + Send + Sync + 'static, const N: usize> Array<T> for [T; N] {
    #[inline]
    fn filled(item: T) -> Self {
        core::array::from_fn(|_| item.clone())
    }
}

/// The process structs of the current states, outermost first, and what `history` remembers.
#[derive(Clone, Debug)]
pub struct Process<M: Machine> {
    pub slots: M::__Slots,
    pub history: M::__History,
}

impl<M: Machine> Process<M> {
    pub fn unentered() -> Self {
        Self { slots: Array::filled(M::__Slot::EMPTY), history: Array::filled(crate::graph::NONE) }
    }
}

/// An event, and the state that it is offered to.
#[doc(hidden)]
pub struct Input<'a, E> {
    pub state: u16,
    pub event: &'a E,
}

/// A machine that can run with the host `H`: any host, unless its block has a `host` line.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot run with the host `{H}`",
    label = "expected a machine with this host type on its `host` line, or with no `host` line"
)]
pub trait RunsOn<H: Host>: Machine {
    /// Runs a state's set-up commands and starts its chains.
    #[doc(hidden)]
    #[inline]
    fn __enter<W: World<H>>(_: &mut Run<'_, Self, H, W>, _state: u16) {}

    /// Runs a set-up command whose guard holds.
    #[doc(hidden)]
    #[inline]
    fn __perform<W: World<H>>(_: &mut Run<'_, Self, H, W>, _command: u16) {}

    /// Computes a process command's values and sets it going.
    #[doc(hidden)]
    #[inline]
    fn __begin<W: World<H>>(_: &mut Run<'_, Self, H, W>, _command: u16) {}

    #[doc(hidden)]
    #[inline]
    fn __holds<W: World<H>>(_: &mut Run<'_, Self, H, W>, _command: u16) -> bool {
        true
    }

    /// Runs the `do`, starts, `loop` and `go` of a command that has finished or fired.
    #[doc(hidden)]
    #[inline]
    fn __fire<W: World<H>>(_: &mut Run<'_, Self, H, W>, _command: u16) -> Flow<Self::__Slot> {
        Flow::Done
    }

    /// Offers an event to one state's own commands.
    #[doc(hidden)]
    #[inline]
    fn __receive<W: World<H>>(_: &mut Run<'_, Self, H, W>, _: Input<'_, Self::Event>) -> Flow<Self::__Slot> {
        Flow::Ignored
    }

    /// Tests the geometry of an `apply`, or follows the pointer for a `drag`.
    #[doc(hidden)]
    #[inline]
    fn __probe<W: World<H>>(_: &mut Run<'_, Self, H, W>, _command: u16) -> Probe {
        Probe::CLEAR
    }
}

/// A machine that can run as an [`Actor`](crate::Actor): it has no `obj`, `drag`, screen or `Guest`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` needs a `Stage`, so it cannot run as an `Actor`",
    label = "this machine uses other objects, `drag`, screens or `Guest`",
    note = "spawn it with `Stage::spawn`"
)]
pub trait Standalone: Machine {}

/// A machine without the line `sealed;`, whose state can be forced.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is sealed, so its state cannot be forced",
    label = "a sealed machine moves only along its declared edges",
    note = "send it an event, or take a declared edge with `go`"
)]
pub trait Unsealed: Machine {}

/// A machine with a `go` from the state of the process struct `From` to that of `To`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares no edge from `{From}` to `{To}`",
    label = "expected one of this machine's `go_…` functions"
)]
pub trait Edge<From, To>: Machine {
    #[doc(hidden)]
    const __ENDS: (u16, u16);
}

/// What the macro implements, so that the public bounds above each have one impl. That impl is marked
/// `do_not_recommend`, or else an error about one machine would list all the others; generated code cannot
/// carry the mark itself, as it does not resolve under `no_implicit_prelude`.
#[doc(hidden)]
pub mod marks {
    pub trait IsStandalone {}
    pub trait IsUnsealed {}
    pub trait HasEdge<From, To> {
        const ENDS: (u16, u16);
    }
}

#[diagnostic::do_not_recommend]
impl<M: Machine + marks::IsStandalone> Standalone for M {}

#[diagnostic::do_not_recommend]
impl<M: Machine + marks::IsUnsealed> Unsealed for M {}

#[diagnostic::do_not_recommend]
impl<M: Machine + marks::HasEdge<From, To>, From, To> Edge<From, To> for M {
    const __ENDS: (u16, u16) = M::ENDS;
}

/// The error of parsing a state enum from text that names none of its states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownState {
    machine: &'static str,
    name: String,
}

#[doc(hidden)]
pub fn parse_state<M: Machine>(name: &str) -> Result<M::State, UnknownState> {
    let found = M::GRAPH.states.iter().position(|state| state.name == name);
    found
        .map(|state| M::__STATES[state])
        .ok_or_else(|| UnknownState { machine: M::GRAPH.name, name: name.into() })
}

impl Display for UnknownState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no state {:?} in `{}`", self.name, self.machine)
    }
}

impl core::error::Error for UnknownState {}

/// Takes an edge through its transition function, from the process struct in `slot`.
#[inline]
pub fn cross<A, B>(slot: &A::Slot, edge: impl FnOnce(A) -> B) -> Option<A::Slot>
where
    A: StateProcess,
    B: StateProcess<Slot = A::Slot>,
{
    A::from_slot(slot).map(|from| edge(from.clone()).into_slot())
}
