//! The traits that `machine!` implements. They are for bounds: do not implement them by hand.

use super::{Answer, Code, Cx, Program};
use crate::graph::{Graph, StateId};
use crate::host::Host;
use crate::payload::Datum;
use crate::registers::Storage;
use crate::scene::Input;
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
    type __Edges: Send + Sync + 'static;
    #[doc(hidden)]
    type __Registers: Storage;
    #[doc(hidden)]
    const __CODE: Code;
    /// Gives the graph and the code from behind a call that is never inlined. A stage asks this way, or else the
    /// linker's optimiser would go over all its callers again whenever a number in the graph has changed.
    #[doc(hidden)]
    const __PROGRAM: fn() -> Program;
    #[doc(hidden)]
    const __STATES: &'static [Self::State];

    #[doc(hidden)]
    fn __index(state: Self::State) -> StateId;

    /// The event without a payload that has this name.
    #[doc(hidden)]
    fn __event(name: &str) -> Option<Self::Event>;

    /// The event of this name whose payload the data fits.
    #[doc(hidden)]
    fn __event_with(_name: &str, _data: &[Datum]) -> Option<Self::Event> {
        None
    }

    #[doc(hidden)]
    fn __input(event: &Self::Event) -> Input;
}

/// A machine that can run with the host `H`: any host, unless its block has a `host` line.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot run with the host `{H}`",
    label = "expected a machine with this host type on its `host` line, or with no `host` line"
)]
pub trait RunsOn<H: Host>: Machine {
    /// It has a `host` line, and Rust that could use it.
    #[doc(hidden)]
    const __USES_HOST: bool = false;

    /// Runs a piece of the user's Rust, by its number in the plan.
    #[doc(hidden)]
    #[inline]
    fn __rust(&mut self, _piece: u32, _: &mut Cx<'_, H>, _: Option<&Self::Event>) -> Answer {
        Answer::Nothing
    }
}

/// A machine that can run as an [`Actor`](crate::Actor): it has no `obj`, `drag`, `despawn`, screen or `Guest`.
///
/// ```compile_fail,E0277
/// kareta::machine! {
///     struct Fader;
///     st = "ready" { drag {} }
/// }
///
/// kareta::Actor::new(Fader);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` needs a `Stage`, so it cannot run as an `Actor`",
    label = "this machine uses other objects, `drag`, `attach`, screens or `Guest`",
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
    const __ENDS: (StateId, StateId);
}

/// What the macro implements, so that the public bounds above each have one impl. That impl is marked
/// `do_not_recommend`, or else an error about one machine would list all the others; generated code cannot
/// carry the mark itself, as it does not resolve under `no_implicit_prelude`.
#[doc(hidden)]
pub mod marks {
    pub use crate::graph::printed::HasEdge;

    pub trait IsStandalone {}
    /// It needs nothing of a stage but, for `drag`, the pointer.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` needs a `Stage`, so it cannot run on an entity",
        label = "this machine uses other objects, `attach`, screens or `Guest`",
        note = "spawn it on a `MachineStage`"
    )]
    pub trait Embeddable {}
    pub trait IsUnsealed {}
}

#[diagnostic::do_not_recommend]
impl<M: Machine + marks::IsStandalone> Standalone for M {}

#[diagnostic::do_not_recommend]
impl<M: Standalone> marks::Embeddable for M {}

#[diagnostic::do_not_recommend]
impl<M: Machine + marks::IsUnsealed> Unsealed for M {}

#[diagnostic::do_not_recommend]
impl<M: Machine<__Edges: marks::HasEdge<From, To>>, From, To> Edge<From, To> for M {
    const __ENDS: (StateId, StateId) = {
        let (from, to) = <M::__Edges as marks::HasEdge<From, To>>::ENDS;
        (StateId(from), StateId(to))
    };
}

/// The error of parsing a state enum from text that names none of its states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownState {
    machine: &'static str,
    name: String,
}

#[doc(hidden)]
pub fn parse_state<M: Machine>(name: &str) -> Result<M::State, UnknownState> {
    M::GRAPH
        .state_named(name)
        .map(|state| M::__STATES[usize::from(state.0)])
        .ok_or_else(|| UnknownState { machine: M::GRAPH.name, name: name.into() })
}

impl Display for UnknownState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no state {:?} in `{}`", self.name, self.machine)
    }
}

impl core::error::Error for UnknownState {}
