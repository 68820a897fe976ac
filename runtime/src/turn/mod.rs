//! One object's turn: the only copy of what commands mean.
//!
//! A [`Turn`] and a machine's [`Code`] call each other. The code, printed or interpreted from a plan, says which
//! methods to call with which operands; the methods here do the rest. Nothing but the edge, where the user's own
//! types come in, is generic, so a turn is compiled once.

/// A function on the way of an event through a machine that has no processes. In an optimised build it is
/// inlined into `Actor::send`, where all that the machine does not use folds away.
macro_rules! on_the_way_of_an_event {
    ($($function:item)*) => { $(#[cfg_attr(not(debug_assertions), inline(always))] $function)* };
}

mod alone;
mod answer;
mod calling;
mod chains;
mod condition;
mod contact;
mod control;
mod cx;
mod delay;
mod family;
mod glide;
mod held;
mod input;
#[cfg(feature = "live")]
mod live;
mod machine;
mod message;
mod object;
mod on_stage;
mod parcel;
mod picture;
mod process;
#[cfg(feature = "serde")]
mod retune;
mod runners;
mod sample;
#[cfg(feature = "live")]
mod scripted;
mod sequence;
mod sound;
mod spawn;
mod store;
mod structs;
mod styled;
mod target;
mod transition;

pub use alone::{ActorCore, InActor, OwnRust};
pub use answer::Answer;
pub use chains::{Outlook, aim_at_landing};
pub use cx::Cx;
pub use glide::Handover;
pub use input::Lift;
#[cfg(feature = "live")]
pub use live::{
    Interpreted, Method, Reviser, WithoutRust, first_program, has_run, interpret, interpret_all_with,
    method_named,
};
pub use machine::{Edge, Machine, RunsOn, Standalone, UnknownState, Unsealed, marks, parse_state};
pub use object::{Game, Object};
pub use on_stage::OnStage;
pub use runners::{Runners, StagedRust};
#[cfg(feature = "live")]
pub use scripted::{Scripted, empty_store};
pub use spawn::{Prop, Spawn};
pub use target::Target;

use crate::fault::FaultCause;
use crate::graph::{CommandId, CommandInfo, Graph, StateId, Uses};
use crate::id::ObjectId;
use crate::operand::{Lookup, Obj, Operands, Par};
use crate::registers::{Chain, RegistersMut};
use crate::time::Time;
use crate::words::Key;
use glam::Vec2;
use object::Setting;

/// The work of a runaway that has been stopped.
pub const STOPPED: u32 = u32::MAX;

/// Runs one of a state's routines. A state that has none for the hook gives `true`.
pub type Code = fn(&mut Turn<'_>, StateId, Hook) -> bool;

/// All of a machine but its types and its Rust.
pub type Program = (&'static Graph, Code);

/// What a turn asks of a state.
#[derive(Clone, Copy, Debug)]
pub enum Hook {
    /// Run the set-up commands, and start the chains.
    Enter,
    /// Offer one of the machine's own events, by its index in `Graph::events`.
    Receive(u16),
    Guard(CommandId),
    /// Look at a command's geometry.
    Probe(CommandId),
    /// Do a set-up command's work, set a process going, or have an input look for contacts.
    Job(CommandId),
    /// Run the `do`, starts, `loop` and `go`.
    Fire(CommandId),
}

/// What follows a command that has fired.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    /// No command took the input.
    Ignored,
    Done,
    /// Its chain goes back to this command.
    Repeat(CommandId),
    /// This command's `go` is taken.
    Go(CommandId),
}

/// What is known about the input that is being handled.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    hit: Option<ObjectId>,
    sender: Option<ObjectId>,
    dt: Time,
}

/// What a driver knows of an object as its turn begins.
pub struct Opening<'a> {
    pub graph: &'static Graph,
    /// The graph's. Given as a constant, it lets the optimiser drop what the machine does not use.
    pub uses: Uses,
    pub code: Code,
    pub registers: RegistersMut<'a>,
    /// On the object's own clock.
    pub now: Time,
    /// The same moment on the driver's.
    pub at: Time,
    /// The innermost state; `None` until the first entry.
    pub state: Option<StateId>,
    /// The commands and entries that count against it already.
    pub work: u32,
}

pub struct Turn<'a> {
    graph: &'static Graph,
    uses: Uses,
    code: Code,
    /// What `code` runs, if the machine is interpreted.
    #[cfg(feature = "live")]
    pub(crate) program: Option<&'a dyn Interpreted>,
    object: &'a mut dyn Object,
    game: &'a mut dyn Game,
    registers: RegistersMut<'a>,
    /// On the object's own clock, which all commands run on.
    now: Time,
    /// On the driver's, for the host.
    at: Time,
    pub(crate) state: Option<StateId>,
    pub(crate) work: u32,
    /// Some command has fired.
    pub(crate) has_fired: bool,
    flow: Flow,
    moment: Moment,
    /// The listed name of the object that set the state being entered.
    guest: Option<u16>,
    /// The pointer's way from press to release, for a `throw`; or where an actor is dragged to.
    thrown: Vec2,
    /// What an actor's engine knows of the release that is being handled.
    pub(crate) lift: Option<Lift>,
    /// The kinds whose set-up lists have met a `break` in this entry.
    broken_lists: u64,
    /// A state is being left, so `go` and starts of chains do nothing.
    leaving: bool,
    /// The objects that a guard looks at are to wake this one when they change.
    watching: bool,
    /// An `until` cannot be judged before this instant's deliveries have been made.
    is_early: bool,
    /// A `seq` is beginning its members.
    advancing: bool,
    /// The current start or transition has cut a spring, whose velocity the body has noted.
    has_cut_spring: bool,
}

impl<'a> Turn<'a> {
    on_the_way_of_an_event! {
        pub(crate) fn new(opening: Opening<'a>, object: &'a mut dyn Object, game: &'a mut dyn Game) -> Self {
            let Opening { graph, uses, code, registers, now, at, state, work } = opening;
            Self {
                graph,
                uses,
                code,
                #[cfg(feature = "live")]
                program: None,
                object,
                game,
                registers,
                now,
                at,
                state,
                work,
                has_fired: false,
                flow: Flow::Done,
                moment: Moment::default(),
                guest: None,
                thrown: Vec2::ZERO,
                lift: None,
                broken_lists: 0,
                leaving: false,
                watching: false,
                is_early: false,
                advancing: false,
                has_cut_spring: false,
            }
        }

        /// Runs a piece of the user's Rust that belongs to `command`.
        pub fn rust(&mut self, command: CommandId, piece: u32) -> Answer {
            let entered = if self.uses.clocked { self.entered(command) } else { None };
            self.game.rust(piece, Setting { home: self.object.home(), command, entered, moment: self.moment })
        }

        fn ask(&mut self, state: StateId, hook: Hook) -> bool {
            (self.code)(self, state, hook)
        }

        fn count_work(&mut self) {
            self.work = self.work.saturating_add(1);
        }
    }

    /// The value of one of the object's vars.
    pub fn value_of(&mut self, var: u16) -> Answer {
        Answer::Number(self.object.read(Par::Var(var)).into())
    }

    /// When the state that holds a command was entered, if it keeps that.
    #[inline]
    fn entered(&self, command: CommandId) -> Option<Time> {
        let mut clocks = self.graph.state(self.info(command).state).clocks.clone();
        clocks.next().map(|word| self.registers.words[word as usize])
    }

    #[inline]
    fn ask_of(&mut self, command: CommandId, hook: fn(CommandId) -> Hook) -> bool {
        self.ask(self.info(command).state, hook(command))
    }

    #[inline]
    fn holds(&mut self, command: CommandId) -> bool {
        self.ask_of(command, Hook::Guard)
    }

    #[inline]
    fn info(&self, command: CommandId) -> &'static CommandInfo {
        self.graph.command(command)
    }

    fn obj<'o>(&self, operands: &Operands<'o>) -> Option<Obj<'o>> {
        self.graph.obj(operands.value(Key::Obj)?)
    }

    /// For a command that has a chain.
    #[inline]
    fn chain(&mut self, command: CommandId) -> &mut Chain {
        &mut self.registers.chains[self.info(command).chain.unwrap_or(u32::MAX) as usize]
    }

    /// For a word that the plan has given out.
    #[inline]
    fn word(&mut self, word: Option<u32>) -> &mut u64 {
        &mut self.registers.words[word.unwrap_or(u32::MAX) as usize]
    }

    /// A command's own counter, flag or clock.
    #[inline]
    fn register(&mut self, command: CommandId) -> &mut u64 {
        self.word(self.info(command).register)
    }

    #[cold]
    fn fault(&mut self, command: CommandId, cause: FaultCause) {
        self.object.report(Some(command), cause);
    }

    #[inline]
    fn or_fault<T>(&mut self, command: CommandId, result: Result<T, FaultCause>) -> Option<T> {
        result.map_err(|cause| self.fault(command, cause)).ok()
    }
}
