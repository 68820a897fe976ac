//! The tick scheduler for many objects.

mod bodies;
mod check;
mod contact;
mod family;
mod handover;
mod pointer;
mod runner;
mod tick;

use crate::pace::{Pace, Period};
use crate::scene::{Action, Queued, Scene};
use crate::time::to_duration;
use crate::turn::{Prop, Runners, Spawn};
use crate::{
    Body, Canvas, Edge, FaultCause, Handle, Host, Machine, ObjectId, Payload, RunsOn, Sound, Sprite, Target,
    Unsealed,
};
use alloc::vec::Vec;
use bodies::Bodies;
use core::{fmt, time::Duration};
use runner::Desk;

/// Many objects on one clock, with names, parents, a pointer and collisions.
///
/// Only [`tick`](Self::tick) runs machines. Calls that act on an object are queued, and the next tick
/// handles them in order. A call with a stale id does nothing, and a look-up with one gives `None`.
///
/// A clone is a complete snapshot, and `clone_from` reuses the memory that it overwrites.
///
/// ```
/// use kareta::{Stage, machine};
/// use std::time::Duration;
///
/// machine! {
///     struct Switch;
///     obj "lamp": Lamp;
///     st = "off" { click { go="on" } }
///     st = "on" { set { obj="lamp" st="lit" } }
/// }
/// machine! {
///     struct Lamp;
///     st = "dark" {}
///     st = "lit" {}
/// }
///
/// let mut stage = Stage::new();
/// let switch = stage.spawn(Switch).id();
/// let lamp = stage.spawn(Lamp).name("lamp").id();
/// stage.send(switch, SwitchEvent::Click);
/// stage.tick(Duration::from_millis(16), &mut ())?;
/// assert_eq!(stage.state(lamp), Some(LampState::Lit));
/// # Ok::<(), kareta::Faults>(())
/// ```
pub struct Stage<H = ()> {
    pub(crate) scene: Scene,
    pub(crate) runners: Runners<H>,
    pub(crate) pace: Pace,
    desk: Desk,
}

clone_reusing_memory!(Stage<H> { scene, runners, pace, desk });

impl<H> fmt::Debug for Stage<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut objects = f.debug_map();
        for (id, body) in self.bodies() {
            let machine = self
                .scene
                .index(id)
                .and_then(|index| self.scene.graph(index))
                .map_or("prop", |graph| graph.name);
            objects.entry(&id, &(machine, self.name(id), self.state_name(id), body));
        }
        objects.finish()
    }
}

impl<H> Default for Stage<H> {
    fn default() -> Self {
        Self::new()
    }
}

/// Building and steering.
impl<H> Stage<H> {
    /// An empty stage with the seed 0.
    #[must_use]
    pub fn new() -> Self {
        Self::with_seed(0)
    }

    /// An empty stage. The seed and an object's place in spawn order fix its random stream.
    #[must_use]
    pub fn with_seed(seed: u64) -> Self {
        Self {
            scene: Scene::with_seed(seed),
            runners: Runners::default(),
            pace: Pace::REAL_TIME,
            desk: Desk::default(),
        }
    }

    /// Adds an object, which enters its first state in the next tick.
    pub fn spawn<M>(&mut self, machine: M) -> Spawn<'_, M>
    where
        H: Host,
        M: RunsOn<H, Event: Send + Sync> + Send + Sync,
    {
        Spawn::machine(&mut self.scene, &mut self.runners, machine, None)
    }

    /// Adds an object with this name and no machine. It has a body, and its state is any text.
    pub fn spawn_prop(&mut self, name: impl AsRef<str>) -> Spawn<'_, Prop> {
        Spawn::prop(&mut self.scene, name.as_ref(), None)
    }

    /// Queues the removal of an object and its descendants. They leave their states first, `exit` included.
    pub fn despawn(&mut self, target: impl Target) {
        target.each(&mut self.scene, None, |scene, id| scene.post_to(id, None, Action::Despawn));
    }

    /// Queues an event.
    pub fn send<M: Machine>(&mut self, handle: Handle<M>, event: M::Event) {
        self.scene.post_event(handle, None, event);
    }

    /// Queues the event of this name, if the object's machine has one without a payload.
    pub fn signal(&mut self, target: impl Target, event: &str) {
        target.each(&mut self.scene, None, |scene, id| scene.post_signal(id, None, event));
    }

    /// Like [`signal`](Self::signal), for an event with a payload. An object that has no event of this name
    /// ignores it, and data that does not fit the payload is a fault of the next tick.
    pub fn signal_with(&mut self, target: impl Target, event: &str, data: impl Payload) {
        let mut targets = Vec::new();
        target.each(&mut self.scene, None, |_, id| targets.push(id));
        if let Err(cause) = self.scene.post_signals(&targets, None, event, &data.data()) {
            self.scene.report(None, cause);
        }
    }

    /// Queues a change of state, which restarts the state if it is the current one.
    pub fn set_state<M: Unsealed>(&mut self, handle: Handle<M>, state: M::State) {
        self.scene.post_state(handle, None, state);
    }

    /// Queues a declared edge, such as `lamp::On::go_off`. If the object is then in the edge's source
    /// state, it takes the edge without its guard or `do`.
    pub fn go<M: Edge<A, B>, A, B>(&mut self, handle: Handle<M>, edge: fn(A) -> B) {
        let _ = edge;
        self.scene.post_go(handle, None, M::__ENDS);
    }

    /// Queues a write to a body parameter or a var. An unknown name or a value that is not finite is a
    /// fault of the next tick.
    pub fn set_param(&mut self, target: impl Target, name: &str, value: f32) {
        target.each(&mut self.scene, None, |scene, id| {
            if let Err(cause) = scene.post_param(id, None, name, value) {
                scene.report(Some(id), cause);
            }
        });
    }

    /// Queues a pause of an object and its descendants. They are still drawn, but their clocks stop,
    /// nothing hits them, and what is sent to them waits.
    pub fn pause(&mut self, target: impl Target) {
        target.each(&mut self.scene, None, |scene, id| scene.post_to(id, None, Action::Pause));
    }

    /// Queues the end of a pause, for an object and its descendants.
    pub fn resume(&mut self, target: impl Target) {
        target.each(&mut self.scene, None, |scene, id| scene.post_to(id, None, Action::Resume));
    }

    /// Queues a change of screen, for `curScr`, `prScr` and `wasScr`.
    pub fn set_screen(&mut self, name: impl AsRef<str>) {
        let screen = self.scene.names.intern(name.as_ref());
        self.scene.queue.push_call(Queued::Screen(screen));
    }

    /// Scales the length of later ticks. A speed outside 0 to 1,000,000 is a fault of the next tick.
    pub fn set_speed(&mut self, speed: f32) {
        if (0.0..=Pace::FASTEST).contains(&speed) {
            self.pace.speed = speed;
        } else {
            self.scene.report(None, FaultCause::bad("speed", speed));
        }
    }

    /// Samples at each multiple of `period` that the clock advances to, so that `apply`, `step`, hovering and
    /// waiting guards do not depend on the frame rate. `None`, the default, samples when a tick ends.
    ///
    /// A period under 100 µs changes nothing, and is a fault of the next tick.
    pub fn set_sampling(&mut self, period: Option<Duration>) {
        match period.map(Period::new).transpose() {
            Ok(period) => self.pace.sampling = period,
            Err(cause) => self.scene.report(None, cause),
        }
    }

    /// An object's struct, to change at once.
    pub fn data_mut<M: Machine>(&mut self, handle: Handle<M>) -> Option<&mut M> {
        self.scene.data_mut(handle)
    }
}

/// Reading.
impl<H> Stage<H> {
    /// The sum of all ticks, each scaled by the speed.
    #[must_use]
    pub fn now(&self) -> Duration {
        to_duration(self.scene.now())
    }

    /// What [`set_speed`](Self::set_speed) last set; at first 1.
    #[must_use]
    pub fn speed(&self) -> f32 {
        self.pace.speed
    }

    /// What [`set_sampling`](Self::set_sampling) last set.
    #[must_use]
    pub fn sampling(&self) -> Option<Duration> {
        self.pace.sampling.map(Period::length)
    }

    /// The current screen.
    #[must_use]
    pub fn screen(&self) -> Option<&str> {
        self.scene.names.text(self.scene.screens.current()?)
    }

    /// An object's innermost state or, before its first tick, the one that it will start in.
    #[must_use]
    pub fn state<M: Machine>(&self, handle: Handle<M>) -> Option<M::State> {
        self.scene.state_of(handle)
    }

    /// Whether an object is in this state, or in one nested in it.
    #[must_use]
    pub fn is_in<M: Machine>(&self, handle: Handle<M>, state: M::State) -> bool {
        self.scene.is_in(handle, state)
    }

    /// The name of any object's innermost state; `None` for a prop that has not been given one.
    #[must_use]
    pub fn state_name(&self, id: impl Into<ObjectId>) -> Option<&str> {
        self.scene.state_name(id.into())
    }

    /// An object's position, angle, scale, opacity and velocity, in its parent's space.
    #[must_use]
    pub fn body(&self, id: impl Into<ObjectId>) -> Option<Body> {
        self.scene.index(id).map(|index| self.scene.body(index))
    }

    /// An object's angle without the whole turns: `angle % 360.0`, but as precise after a month of turning as at
    /// first.
    #[must_use]
    pub fn heading(&self, id: impl Into<ObjectId>) -> Option<f32> {
        self.scene.index(id).map(|index| self.scene.view(index).heading())
    }

    /// Every object's body. This is the quick way to read many. The order is that of spawning, except that
    /// new objects fill the places of despawned ones.
    #[inline]
    pub fn bodies(&self) -> impl Iterator<Item = (ObjectId, Body)> {
        Bodies::new(&self.scene)
    }

    /// A body parameter or a var, by name.
    #[must_use]
    pub fn param(&self, id: impl Into<ObjectId>, name: &str) -> Option<f32> {
        self.scene.param(id.into(), name)
    }

    /// An object's struct.
    #[must_use]
    pub fn data<M: Machine>(&self, handle: Handle<M>) -> Option<&M> {
        self.scene.data(handle)
    }

    /// The name that an object was spawned with.
    #[must_use]
    pub fn name(&self, id: impl Into<ObjectId>) -> Option<&str> {
        self.scene.names.text(self.scene.node(self.scene.index(id)?).name())
    }

    /// An object's parent.
    #[must_use]
    pub fn parent(&self, id: impl Into<ObjectId>) -> Option<ObjectId> {
        let parent = self.scene.node(self.scene.index(id)?).parent();
        parent.some().map(|parent| self.scene.id(parent))
    }

    /// Whether an object is paused.
    #[must_use]
    pub fn is_paused(&self, id: impl Into<ObjectId>) -> bool {
        self.scene.index(id).is_some_and(|index| self.scene.is_paused(index))
    }

    /// The typed handle of an object, if it runs `M`.
    #[must_use]
    pub fn handle<M: Machine>(&self, id: impl Into<ObjectId>) -> Option<Handle<M>> {
        self.scene.index_of::<M>(id).map(|index| Handle::new(self.scene.id(index)))
    }

    /// Every object of this name, in spawn order.
    pub fn find(&self, name: &str) -> impl Iterator<Item = ObjectId> + use<'_, H> {
        self.scene.find(name).map(|index| self.scene.id(index))
    }

    /// Every object that runs `M`, with its struct, in spawn order.
    pub fn iter<M: Machine>(&self) -> impl Iterator<Item = (Handle<M>, &M)> {
        self.scene.iter()
    }

    /// The front-most solid box at a point. Paused and hidden objects are passed over, and nothing behind
    /// a `block` is found.
    #[must_use]
    pub fn pick(&self, point: impl Into<[f32; 2]>) -> Option<ObjectId> {
        self.scene.layout().pick(point.into().into()).map(|index| self.scene.id(index))
    }

    /// What one object shows, unless it has no picture or is hidden.
    #[must_use]
    pub fn sprite(&self, id: impl Into<ObjectId>) -> Option<Sprite<'_>> {
        self.scene.layout().sprite(self.scene.index(id)?)
    }

    /// Draws every visible object that shows a picture or a text, from back to front.
    pub fn draw(&self, canvas: &mut (impl Canvas + ?Sized)) {
        self.scene.draw(canvas);
    }

    /// The music, then the looping sounds, that should be playing. After a load or a rollback, a host can
    /// start these again.
    pub fn playing(&self) -> impl Iterator<Item = Sound<'_>> {
        self.scene.sounds.playing(&self.scene.names)
    }
}
