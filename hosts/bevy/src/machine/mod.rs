//! One machine on the game's own entity.

mod tick;

use std::fmt;

use bevy::prelude::*;
use kareta::{Actor, Edge, Faults, RunsOn, Standalone, Unsealed};

use crate::Ecs;
use tick::Running;
pub(crate) use tick::{Runners, tick_all};

/// A machine that can be a [`StateMachine`]: it names no other object, and its host, if any, is [`Ecs`].
///
/// This is only a short name for those bounds.
pub trait EntityMachine: RunsOn<Ecs, Event: Send + Sync> + Standalone + Send + Sync {}

impl<M: RunsOn<Ecs, Event: Send + Sync> + Standalone + Send + Sync> EntityMachine for M {}

type Call<M> = Box<dyn FnOnce(&mut Actor<M>, &mut Ecs) -> Result<(), Faults> + Send + Sync>;

/// A machine as a component. It drives its entity's [`Transform`] and [`Sprite`], and hears picking.
///
/// A tick marks the component as changed only when the machine changes state.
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
#[derive(Component)]
#[require(Transform)]
#[component(on_insert = tick::register::<M>)]
pub struct StateMachine<M: EntityMachine> {
    /// Taken out during its own tick, when its Rust has the whole world.
    running: Option<Box<Running<M>>>,
    state_before_tick: M::State,
    calls: Vec<Call<M>>,
}

const IN_ITS_OWN_TICK: &str = "this machine is the one that is running; its Rust has `self` and `cx` instead";

impl<M: EntityMachine> StateMachine<M> {
    /// A machine in its start state. Its random numbers are seeded by its entity.
    pub fn new(data: M) -> Self {
        Self::with(Running::new(Actor::new(data), true))
    }

    fn with(running: Running<M>) -> Self {
        Self { state_before_tick: running.actor.state(), running: Some(Box::new(running)), calls: Vec::new() }
    }

    /// The innermost state.
    pub fn state(&self) -> M::State {
        self.running.as_ref().map_or(self.state_before_tick, |running| running.actor.state())
    }

    /// Queues an event for the start of the next tick.
    pub fn send(&mut self, event: M::Event) {
        self.calls.push(Box::new(|actor, ecs| actor.send(event, ecs).map(drop)));
    }

    /// Queues a declared edge, such as `door::Shut::go_open`. It is ignored in any other state.
    pub fn go<A: 'static, B: 'static>(&mut self, edge: fn(A) -> B)
    where
        M: Edge<A, B>,
    {
        self.calls.push(Box::new(move |actor, ecs| actor.go(edge, ecs).map(drop)));
    }

    /// Queues a forced change of state.
    pub fn set_state(&mut self, state: M::State)
    where
        M: Unsealed,
    {
        self.calls.push(Box::new(move |actor, ecs| actor.set_state(state, ecs)));
    }

    /// The actor, for its data, body and vars, or to clone as a snapshot.
    ///
    /// # Panics
    ///
    /// If the machine's own Rust reaches this through the world.
    #[track_caller]
    pub fn actor(&self) -> &Actor<M> {
        &self.running.as_ref().expect(IN_ITS_OWN_TICK).actor
    }

    /// The actor, to change its data and vars, or to replace with a snapshot.
    ///
    /// # Panics
    ///
    /// If the machine's own Rust reaches this through the world.
    #[track_caller]
    pub fn actor_mut(&mut self) -> &mut Actor<M> {
        &mut self.running.as_mut().expect(IN_ITS_OWN_TICK).actor
    }
}

/// Takes an actor as it is, with its seed, state and picture, or one that was loaded from a save.
impl<M: EntityMachine> From<Actor<M>> for StateMachine<M> {
    fn from(actor: Actor<M>) -> Self {
        Self::with(Running::new(actor, false))
    }
}

impl<M: EntityMachine + Default> Default for StateMachine<M> {
    fn default() -> Self {
        Self::new(M::default())
    }
}

impl<M: EntityMachine> fmt::Debug for StateMachine<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateMachine")
            .field("machine", &M::GRAPH.name())
            .field("state", &self.state())
            .finish_non_exhaustive()
    }
}
