//! The semantics of a machine, written once for both drivers.
//!
//! A [`Run`] is one object's turn. Generated code and this module call each other: the generated `match`es
//! say what each command does, and the methods here say what that means.

mod chains;
mod condition;
mod input;
mod process;
mod sample;
mod set_up;
mod transition;

pub use chains::Outlook;
pub use condition::Op;
pub use process::{Alpha, Move, Phys, Rot, Scale, Wait};
pub use sample::Probe;
pub use set_up::{Draw, Play};

use crate::body::BodyMut;
use crate::chain::{Chain, Memory, Slot, StateProcess};
use crate::graph::{CommandInfo, NONE};
use crate::machine::{Process, cross};
use crate::site::World;
use crate::time::Time;
use crate::value::{Name, Par};
use crate::{Cx, FaultCause, Host, Machine, ObjectId, RunsOn};
use glam::Vec2;

/// The commands and entries that one object may run in one turn, or in one circle of causes.
pub const MOST_WORK: u32 = 10_000;

/// The work of a runaway that has been stopped.
pub const STOPPED: u32 = u32::MAX;

/// What follows a command that has fired.
pub enum Flow<S> {
    /// No command took the input.
    Ignored,
    Done,
    /// Its chain goes back to this command.
    Repeat(u16),
    /// This command leads to the state of this fresh process struct.
    Go(u16, S),
}

/// What is known about the input that is being handled.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub hit: Option<ObjectId>,
    pub sender: Option<ObjectId>,
    pub dt: Time,
}

pub struct Run<'a, M: Machine, H, W> {
    data: &'a mut M,
    process: &'a mut Process<M>,
    host: &'a mut H,
    world: W,
    pub(crate) work: u32,
    moment: Moment,
    /// The listed name of the object that set the state being entered.
    guest: u16,
    thrown: Vec2,
    /// A state is being left, so `go` and starts of chains do nothing.
    leaving: bool,
    /// The objects that a guard looks at are to wake this one when they change.
    watching: bool,
}

impl<'a, M: RunsOn<H>, H: Host, W: World<H>> Run<'a, M, H, W> {
    #[inline]
    pub(crate) fn new(
        data: &'a mut M,
        process: &'a mut Process<M>,
        host: &'a mut H,
        world: W,
        work: u32,
    ) -> Self {
        let (moment, thrown) = (Moment::default(), Vec2::ZERO);
        Self {
            data,
            process,
            host,
            world,
            work,
            moment,
            guest: NONE,
            thrown,
            leaving: false,
            watching: false,
        }
    }

    /// Runs a piece of the user's Rust that belongs to `command`.
    #[inline]
    pub fn rust<T>(&mut self, command: u16, code: impl FnOnce(&mut M, &mut Cx<'_, H>) -> T) -> T {
        let entered = if M::GRAPH.clocked { self.memory(command).clocks.first().copied() } else { None };
        let (site, runners) = self.world.parts();
        code(self.data, &mut Cx { host: self.host, site, runners, command, entered, moment: self.moment })
    }

    #[inline]
    pub fn var(&mut self, var: u16) -> f64 {
        self.world.site().read(Par::Var(var)).into()
    }

    /// Takes the `go` of `command` through the edge's transition function.
    #[inline]
    pub fn go<A, B>(&mut self, command: u16, edge: impl FnOnce(A) -> B) -> Flow<M::__Slot>
    where
        A: StateProcess<Slot = M::__Slot>,
        B: StateProcess<Slot = M::__Slot>,
    {
        let slot = &self.process.slots.as_ref()[M::GRAPH.depth(A::STATE)];
        cross(slot, edge).map_or(Flow::Done, |target| Flow::Go(command, target))
    }

    /// Rolls for a `p`.
    pub fn chance(&mut self, command: u16, chance: f64) -> bool {
        self.is_chance(command, chance) && self.world.site().stream().unit() < chance
    }

    fn is_chance(&mut self, command: u16, chance: f64) -> bool {
        let valid = (0.0..=1.0).contains(&chance);
        if !valid {
            self.fault(command, FaultCause::bad("p", chance));
        }
        valid
    }

    #[inline]
    fn now(&mut self) -> Time {
        self.world.site().now()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn body(&mut self) -> BodyMut<'_> {
        self.world.site().body()
    }

    #[inline]
    fn info(command: u16) -> &'static CommandInfo {
        M::GRAPH.command(command)
    }

    #[inline]
    fn text(name: Name<'_>) -> &str {
        match name {
            Name::Listed(index) => M::GRAPH.names[usize::from(index)],
            Name::Computed(text) => text,
        }
    }

    #[inline]
    fn level(&mut self, depth: usize) -> Memory<'_> {
        self.process.slots.as_mut()[depth].memory()
    }

    #[inline]
    fn levels(&self) -> usize {
        self.process.slots.as_ref().len()
    }

    /// The registers of the state that holds `command`.
    #[inline]
    fn memory(&mut self, command: u16) -> Memory<'_> {
        self.level(if M::GRAPH.nested { M::GRAPH.depth(Self::info(command).state) } else { 0 })
    }

    #[inline]
    fn chain(&mut self, command: u16) -> &mut Chain {
        &mut self.memory(command).chains[usize::from(Self::info(command).chain)]
    }

    #[inline]
    fn cell(&mut self, command: u16, cell: u16) -> &mut u32 {
        &mut self.memory(command).cells[usize::from(cell)]
    }

    #[inline]
    fn count_work(&mut self) {
        self.work = self.work.saturating_add(1);
    }

    #[cold]
    fn fault(&mut self, command: u16, cause: FaultCause) {
        self.world.site().report(command, cause);
    }

    #[inline]
    fn or_fault<T>(&mut self, command: u16, result: Result<T, FaultCause>) -> Option<T> {
        result.map_err(|cause| self.fault(command, cause)).ok()
    }
}
