//! One machine on the game's own entity.

mod hearing;
mod life;
mod outputs;
#[cfg(feature = "serde")]
mod save;
mod systems;
mod tick;

use std::any::type_name;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::{fmt, mem};

use bevy::prelude::*;
use kareta::__private::{Embeddable, embedding::Activity};
use kareta::{Actor, Edge, Faults, RunsOn, Standalone, Unsealed};

use crate::Ecs;
pub(crate) use life::resume;
use tick::Shown;

/// A machine that can be a [`StateMachine`]: it names no other object, and its host, if any, is [`Ecs`].
///
/// This is only a short name for those bounds.
pub trait FitsEntity: RunsOn<Ecs, Event: Send + Sync> + Embeddable + Send + Sync {}

impl<M: RunsOn<Ecs, Event: Send + Sync> + Embeddable + Send + Sync> FitsEntity for M {}

/// A machine that [fits an entity](FitsEntity) and has no `drag`, so that [`Actor::new`] takes it too.
pub trait EntityMachine: FitsEntity + Standalone {}

impl<M: FitsEntity + Standalone> EntityMachine for M {}

type Call<M> = Arc<dyn Fn(&mut Actor<M>, &mut Ecs) -> Result<(), Faults> + Send + Sync>;

/// A machine as a component. It drives its entity's [`Transform`] and [`Sprite`], and hears picking.
///
/// A tick marks the component as changed only when the machine changes state. A clone is a snapshot, with the
/// events that wait for its next tick.
///
/// ```
/// # use bevy::prelude::*;
/// # use kareta_bevy::StateMachine;
/// kareta::machine! {
///     struct Door;
///     event Knock;
///     st = "shut" { on { ev=Knock go="open" } }
///     st = "open" { move { dy=-64 t=500 } }
/// }
///
/// fn build(mut commands: Commands) {
///     commands.spawn((StateMachine::new(Door), Transform::from_xyz(80.0, 0.0, 0.0)));
/// }
///
/// fn knock(mut door: Single<&mut StateMachine<Door>>) {
///     door.send(DoorEvent::Knock);
/// }
/// ```
#[derive(Component, Reflect)]
#[require(Transform, Driven, Shown::<M>)]
#[component(on_insert = life::begin::<M>, on_remove = life::end::<M>)]
#[reflect(opaque, type_path = false, Component, Clone, Debug)]
pub struct StateMachine<M: FitsEntity> {
    /// Apart, so that a tick passes over a machine at rest without fetching it.
    running: Box<Running<M>>,
    /// A tick of fewer nanoseconds than this runs no command.
    quiet: u64,
    /// The time that has passed at rest or by a forecast, which the actor has yet to hear of.
    owed: u64,
    activity: Activity,
    /// The game has asked for the actor while it was owed time.
    was_read: AtomicBool,
    /// For so many more ticks the actor is kept up to date, since the game may well ask again.
    watched: u8,
    /// The actor is away in its own tick, and the one here is a copy from before that.
    is_ticking: bool,
}

/// The entity has a machine of some type.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Driven;

struct Running<M: FitsEntity> {
    actor: Actor<M>,
    calls: Vec<Call<M>>,
    /// A copy of the actor that has been paid what it is owed.
    paid: OnceLock<Box<Actor<M>>>,
    needs_seed: bool,
    /// It has yet to take its entity's place and colour. A clone or a save imposes its own.
    is_new: bool,
    colour: Option<Srgba>,
}

impl<M: FitsEntity> Running<M> {
    fn copy(&self) -> Box<Self> {
        Box::new(Self {
            actor: self.actor.clone(),
            calls: self.calls.clone(),
            paid: OnceLock::new(),
            ..*self
        })
    }
}

impl<M: FitsEntity> StateMachine<M> {
    /// A machine in its start state. Its random numbers are seeded by its entity.
    pub fn new(data: M) -> Self {
        let mut machine = Self::from(Actor::__embed(data));
        machine.running.needs_seed = true;
        machine
    }

    /// Seeds its random numbers, so that they are the same on any entity.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.wake();
        self.running.actor = self.running.actor.with_seed(seed);
        self.running.needs_seed = false;
        self
    }

    /// Chooses its first state. It changes nothing once the machine has started.
    #[must_use]
    pub fn with_state(mut self, state: M::State) -> Self
    where
        M: Unsealed,
    {
        self.running.actor = self.running.actor.with_state(state);
        self
    }

    fn with(running: Box<Running<M>>) -> Self {
        let (activity, was_read) = (Activity::Still, AtomicBool::new(false));
        Self { running, quiet: 0, owed: 0, activity, was_read, watched: 0, is_ticking: false }
    }

    /// The innermost state.
    pub fn state(&self) -> M::State {
        self.running.actor.state()
    }

    /// Whether it is in this state, or in one nested in it.
    pub fn is_in(&self, state: M::State) -> bool {
        self.running.actor.is_in(state)
    }

    /// A body parameter or a var, by name.
    pub fn param(&self, name: &str) -> Option<f32> {
        let actor = if self.activity == Activity::Still { &self.running.actor } else { self.actor() };
        actor.param(name)
    }

    /// Queues an event for the start of the next tick.
    pub fn send(&mut self, event: M::Event) {
        self.queue(Arc::new(move |actor, ecs| actor.send(event.clone(), ecs).map(drop)));
    }

    /// Queues a declared edge, such as `door::Shut::go_open`. It is ignored in any other state.
    pub fn go<A: 'static, B: 'static>(&mut self, edge: fn(A) -> B)
    where
        M: Edge<A, B>,
    {
        self.queue(Arc::new(move |actor, ecs| actor.go(edge, ecs).map(drop)));
    }

    /// Queues a forced change of state.
    pub fn set_state(&mut self, state: M::State)
    where
        M: Unsealed,
    {
        self.queue(Arc::new(move |actor, ecs| actor.set_state(state, ecs)));
    }

    /// The actor, for its data, body and vars, or to clone as a snapshot.
    ///
    /// During the machine's own tick, as in an observer that its Rust sets off, this is the actor as that tick began.
    pub fn actor(&self) -> &Actor<M> {
        if self.owed == 0 {
            return &self.running.actor;
        }
        self.was_read.store(true, Ordering::Relaxed);
        self.running.paid.get_or_init(|| {
            let mut actor = Box::new(self.running.actor.clone());
            actor.__coast(self.owed);
            actor
        })
    }

    /// The actor, to change its data and vars, or to replace with a snapshot.
    ///
    /// # Panics
    ///
    /// During the machine's own tick, since the change would be lost.
    #[track_caller]
    pub fn actor_mut(&mut self) -> &mut Actor<M> {
        assert!(
            !self.is_ticking,
            "this machine is the one that is running; its Rust has `self` and `cx` instead"
        );
        self.wake();
        &mut self.running.actor
    }

    fn queue(&mut self, call: Call<M>) {
        self.wake();
        self.running.calls.push(call);
    }

    /// Has the next tick run it in full.
    fn wake(&mut self) {
        self.pay();
        self.quiet = 0;
    }

    #[inline]
    fn pay(&mut self) {
        if self.owed != 0 {
            self.running.actor.__coast(mem::take(&mut self.owed));
            self.running.paid.take();
        }
    }
}

/// Takes an actor as it is, with its seed, state and picture, or one that was loaded from a save.
impl<M: FitsEntity> From<Actor<M>> for StateMachine<M> {
    fn from(actor: Actor<M>) -> Self {
        let (calls, paid) = (Vec::new(), OnceLock::new());
        Self::with(Box::new(Running { actor, calls, paid, needs_seed: false, is_new: true, colour: None }))
    }
}

impl<M: FitsEntity> Clone for StateMachine<M> {
    fn clone(&self) -> Self {
        let mut clone = Self { owed: self.owed, ..Self::with(self.running.copy()) };
        clone.pay();
        clone
    }
}

impl<M: FitsEntity> TypePath for StateMachine<M> {
    fn type_path() -> &'static str {
        type_name::<Self>()
    }

    fn short_type_path() -> &'static str {
        type_name::<Self>().trim_start_matches("kareta_bevy::machine::")
    }
}

impl<M: FitsEntity + Default> Default for StateMachine<M> {
    fn default() -> Self {
        Self::new(M::default())
    }
}

impl<M: FitsEntity> fmt::Debug for StateMachine<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateMachine")
            .field("machine", &M::GRAPH.name())
            .field("state", &self.state())
            .finish_non_exhaustive()
    }
}
