//! What the Rust inside a machine can reach.

use super::object::{Home, Object, Setting};
use super::{Edge, Machine, Moment, OnStage, Prop, Runners, RunsOn, Spawn, Target, Unsealed};
use crate::body::Body;
use crate::fault::{Culprit, FaultCause};
use crate::graph::{CommandId, Graph};
use crate::host::Host;
use crate::id::{Handle, ObjectId};
use crate::operand::{Obj, Par};
use crate::scene::{Action, ObjectIndex, Question, Scene};
use crate::time::{Time, to_duration};
use crate::value::checked;
use crate::words::Param;
use core::{any::Any, ops::Range, time::Duration};
use glam::Vec2;

/// `cx`, in a machine's Rust: the host, the object's own body and clock, and the other objects.
///
/// A method of yours takes `cx: &mut Cx<Game>`, or `&Cx<Game>` in a guard. Without a `host` line, write
/// `Cx<impl Host>`.
///
/// Writes to the object's own body act at once. What it does to other objects is queued, and delivered in
/// order within the same instant. On an [`Actor`](crate::Actor) there are no other objects: look-ups find
/// nothing, and sending, spawning, despawning, attaching, pausing and `set_screen` are faults.
///
/// ```
/// use kareta::{Cx, Host, Stage, machine};
/// use std::time::Duration;
///
/// machine! {
///     struct Gun;
///     st = "firing" { wait { t=100 do=(self.fire(cx)) loop=-1 } }
/// }
/// machine! {
///     struct Shot;
///     st = "flying" { move { dx=500 v=1000 do=(cx.despawn(cx.id())) } }
/// }
///
/// impl Gun {
///     fn fire(&self, cx: &mut Cx<impl Host>) {
///         let muzzle = cx.body().position;
///         cx.spawn(Shot).at(muzzle.x, muzzle.y);
///     }
/// }
///
/// let mut stage = Stage::new();
/// stage.spawn(Gun);
/// stage.tick(Duration::from_secs(10), &mut ())?;
/// assert_eq!(stage.iter::<Shot>().count(), 5);
/// # Ok::<(), kareta::Faults>(())
/// ```
pub struct Cx<'a, H> {
    /// The game: what `tick` was given.
    pub host: &'a mut H,
    pub(super) home: Home<'a>,
    runners: Option<&'a mut Runners<H>>,
    command: CommandId,
    entered: Option<Time>,
    moment: Moment,
    /// On an actor that sends itself events, the queue of those.
    pub(super) mail: Option<&'a mut dyn Any>,
}

/// Calls a method of the object, wherever it lives. Once inlined, the other case folds away.
macro_rules! own {
    ($home:expr, $object:ident => $call:expr) => {
        match $home {
            Home::Actor($object) => $call,
            Home::Stage($object) => $call,
        }
    };
}

impl<'a, H> Cx<'a, H> {
    #[inline]
    pub(super) fn new(host: &'a mut H, runners: Option<&'a mut Runners<H>>, setting: Setting<'a>) -> Self {
        let Setting { home, command, entered, moment } = setting;
        Self { host, home, runners, command, entered, moment, mail: None }
    }

    /// The scene and this object's index in it.
    #[inline]
    fn place(&self) -> Option<(&Scene, ObjectIndex)> {
        if let Home::Stage(own) = &self.home { Some((own.scene, own.index)) } else { None }
    }

    /// On the object's own clock.
    #[inline]
    fn time(&self) -> Time {
        match &self.home {
            Home::Actor(own) => own.core.now,
            Home::Stage(own) => own.scene.tree.own_time(own.index, own.scene.now()),
        }
    }

    #[inline]
    pub(super) fn report(&mut self, outcome: Result<(), FaultCause>) {
        if let Err(cause) = outcome {
            own!(&mut self.home, object => object.report(Some(self.command), cause));
        }
    }
}

impl<H> core::fmt::Debug for Cx<'_, H> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Cx").field("id", &self.id()).field("now", &self.now()).finish_non_exhaustive()
    }
}

/// The object itself.
impl<H> Cx<'_, H> {
    /// This object.
    #[must_use]
    pub fn id(&self) -> ObjectId {
        own!(&self.home, object => object.id())
    }

    /// The exact moment at which this code runs, which may be inside a tick. No `rate` changes it.
    #[must_use]
    pub fn now(&self) -> Duration {
        self.home.overhear(Question::Clock);
        to_duration(match &self.home {
            Home::Actor(own) => own.core.driver_time(),
            Home::Stage(own) => own.scene.now(),
        })
    }

    /// In a `step`, the time since that command last fired or its state was entered, on the object's own
    /// clock. Elsewhere, zero.
    #[must_use]
    pub fn dt(&self) -> Duration {
        self.home.overhear(Question::Dt);
        to_duration(self.moment.dt)
    }

    /// The time since the state that holds this command was entered, on the object's own clock.
    #[must_use]
    pub fn time_in_state(&self) -> Duration {
        self.home.overhear(Question::Clock);
        to_duration(self.entered.map_or(0, |entered| self.time().saturating_sub(entered)))
    }

    /// Whether this entry is a restart, which a patch or a live edit of the state has caused. With
    /// `when=(!cx.restarted())`, a reward is not given twice.
    #[must_use]
    pub fn restarted(&self) -> bool {
        own!(&self.home, object => object.is_restarting())
    }

    /// The object that a `hit`, `part`, `apply` or `drop` has met: in that command, and in the entry that it causes.
    #[must_use]
    pub fn hit(&self) -> Option<ObjectId> {
        self.moment.hit
    }

    /// The object that sent the event being handled, or set the state being entered; `None` for the game.
    #[must_use]
    pub fn sender(&self) -> Option<ObjectId> {
        self.moment.sender
    }

    /// Where on the stage the pointer is that caused this input, or else the one that was heard from last.
    #[must_use]
    pub fn pointer(&self) -> Option<Vec2> {
        self.home.overhear(Question::Pointer);
        self.scene()?.pointer.position()
    }

    /// The object's own body.
    #[must_use]
    pub fn body(&self) -> Body {
        match &self.home {
            Home::Actor(own) => own.view().body(),
            Home::Stage(own) => own.scene.body(own.index),
        }
    }

    /// One of the object's own body parameters or vars, by name.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<f32> {
        own!(&self.home, object => Some(object.read(Par::named(name, object.graph().map_or(&[], Graph::vars))?)))
    }

    /// Writes one of the object's own body parameters or vars. Running processes go on to add what remains.
    pub fn set(&mut self, name: &str, value: f32) {
        let outcome = own!(&mut self.home, object => object.assign(name, value));
        self.report(outcome);
    }

    /// Writes `x` and `y`.
    pub fn set_position(&mut self, position: impl Into<[f32; 2]>) {
        self.set_pair([Param::X, Param::Y], position.into());
    }

    /// Writes `vx` and `vy`, which aims a running `phys` again.
    pub fn set_velocity(&mut self, velocity: impl Into<[f32; 2]>) {
        self.set_pair([Param::Vx, Param::Vy], velocity.into());
    }

    /// The next number of the object's own random stream, from 0 up to but excluding 1.
    pub fn random(&mut self) -> f32 {
        self.home.overhear(Question::Random);
        (own!(&mut self.home, object => object.stream()).bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// A random number from the range's start to its end.
    pub fn random_range(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.random()
    }

    /// A random whole number from 0 up to but excluding `bound`; 0 if that is 0.
    pub fn random_below(&mut self, bound: u32) -> u32 {
        self.home.overhear(Question::Random);
        own!(&mut self.home, object => object.stream()).below(bound.into()) as u32
    }

    #[doc(hidden)]
    #[must_use]
    #[inline]
    pub fn __var(&self, var: u16) -> f32 {
        own!(&self.home, object => {
            object.graph().and_then(|graph| graph.own_var(var)).map_or(0.0, |var| object.read(Par::Var(var)))
        })
    }

    fn set_pair(&mut self, params: [Param; 2], values: [f32; 2]) {
        let values = [(params[0], values[0]), (params[1], values[1])];
        let valid =
            values.iter().try_for_each(|&(param, value)| checked(param.name(), value.into()).map(drop));
        let outcome = valid.map(|()| own!(&mut self.home, object => object.write_body(&values)));
        self.report(outcome);
    }
}

/// Reading other objects, as on a [`Stage`](crate::Stage).
impl<H> Cx<'_, H> {
    pub(super) fn scene(&self) -> Option<&Scene> {
        self.place().map(|(scene, _)| scene)
    }

    /// The scene, unless this object's first entry is still queued: until then it is in no state.
    fn scene_of_entered(&self, id: ObjectId) -> Option<&Scene> {
        let has_entered =
            |scene: &Scene, index| scene.graph(index).is_none() || scene.node(index).has_entered();
        self.scene().filter(|scene| scene.index(id).is_some_and(|index| has_entered(scene, index)))
    }

    /// The objects that `obj=` would mean by this name, in spawn order. `"./name"` works too.
    pub fn find(&self, name: &str) -> impl Iterator<Item = ObjectId> + use<'_, H> {
        let named = self
            .place()
            .map(|(scene, index)| scene.named(index, Obj::computed(name)).map(|other| scene.id(other)));
        named.into_iter().flatten()
    }

    /// Every other object that runs `M`, with its struct, in spawn order.
    pub fn iter<M: Machine>(&self) -> impl Iterator<Item = (Handle<M>, &M)> {
        self.scene().into_iter().flat_map(Scene::iter)
    }

    /// The typed handle of an object, if it runs `M`.
    #[must_use]
    pub fn handle<M: Machine>(&self, id: impl Into<ObjectId>) -> Option<Handle<M>> {
        let id = id.into();
        self.scene()?.index_of::<M>(id).map(|_| Handle::new(id))
    }

    /// This object's parent.
    #[must_use]
    pub fn parent(&self) -> Option<ObjectId> {
        self.parent_of(self.id())
    }

    /// An object's innermost state; `None` until its first entry, as for `if { obj=… st=… }`.
    #[must_use]
    pub fn state<M: Machine>(&self, handle: Handle<M>) -> Option<M::State> {
        self.scene_of_entered(handle.id())?.state_of(handle)
    }

    /// Whether an object is in this state, or in one nested in it.
    #[must_use]
    pub fn is_in<M: Machine>(&self, handle: Handle<M>, state: M::State) -> bool {
        self.scene_of_entered(handle.id()).is_some_and(|scene| scene.is_in(handle, state))
    }

    /// The name of any object's innermost state.
    #[must_use]
    pub fn state_name(&self, id: impl Into<ObjectId>) -> Option<&str> {
        let id = id.into();
        self.scene_of_entered(id)?.state_name(id)
    }

    /// Any object's body, in its parent's space.
    #[must_use]
    pub fn body_of(&self, id: impl Into<ObjectId>) -> Option<Body> {
        self.scene().and_then(|scene| Some(scene.body(scene.index(id)?)))
    }

    /// Any object's body parameter or var.
    #[must_use]
    pub fn param(&self, id: impl Into<ObjectId>, name: &str) -> Option<f32> {
        self.scene()?.param(id.into(), name)
    }

    /// Another object's struct. For this object's own, use `self`.
    #[must_use]
    pub fn data<M: Machine>(&self, handle: Handle<M>) -> Option<&M> {
        self.scene()?.data(handle)
    }

    /// The front-most solid box at a point of the stage.
    #[must_use]
    pub fn pick(&self, point: impl Into<[f32; 2]>) -> Option<ObjectId> {
        self.scene().and_then(|scene| Some(scene.id(scene.layout().pick(point.into().into())?)))
    }

    /// Whether an object is paused.
    #[must_use]
    pub fn is_paused(&self, id: impl Into<ObjectId>) -> bool {
        self.scene().is_some_and(|scene| scene.index(id).is_some_and(|index| scene.is_paused(index)))
    }

    /// The stage's current screen.
    #[must_use]
    pub fn screen(&self) -> Option<&str> {
        self.scene().and_then(|scene| scene.names.text(scene.screens.current()?))
    }
}

/// Acting on other objects, as on a [`Stage`](crate::Stage).
impl<H> Cx<'_, H> {
    /// The scene and this object's index in it. On an actor, `method` is reported instead.
    pub(super) fn staged(&mut self, method: &'static str) -> Option<(&mut Scene, ObjectIndex)> {
        if self.place().is_none() {
            self.report(Err(FaultCause::NeedsStage(method)));
        }
        if let Home::Stage(own) = &mut self.home { Some((own.scene, own.index)) } else { None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn post(&mut self, method: &'static str, target: impl Target, action: Action) {
        action.note_use();
        if let Some((scene, index)) = self.staged(method) {
            target.each(scene, Some(index), |scene, id| scene.enqueue(id, Some(index), action));
        }
    }

    fn culprit(&self) -> Option<Culprit> {
        Some(Culprit {
            object: Some(self.id()),
            graph: own!(&self.home, object => object.graph()),
            command: Some(self.command),
        })
    }

    /// Adds an object. It exists at once, and its first entry is queued.
    pub fn spawn<M>(&mut self, machine: M) -> Spawn<'_, M>
    where
        H: Host,
        M: RunsOn<H, Event: Send + Sync> + Send + Sync,
    {
        let by = self.culprit();
        self.staged("spawn");
        match (&mut self.home, &mut self.runners) {
            (Home::Stage(OnStage { scene, .. }), Some(runners)) => {
                Spawn::machine(scene, runners, machine, by)
            }
            _ => Spawn::REFUSED,
        }
    }

    /// Adds an object with this name and no machine.
    pub fn spawn_prop(&mut self, name: impl AsRef<str>) -> Spawn<'_, Prop> {
        let by = self.culprit();
        self.staged("spawn_prop").map_or(Spawn::REFUSED, |(scene, _)| Spawn::prop(scene, name.as_ref(), by))
    }

    /// Queues the removal of an object, which may be this one, and its descendants.
    pub fn despawn(&mut self, target: impl Target) {
        self.post("despawn", target, Action::Despawn);
    }

    /// Queues an event.
    pub fn send<M: Machine>(&mut self, handle: Handle<M>, event: M::Event) {
        if let Some((scene, index)) = self.staged("send") {
            scene.post_event(handle, Some(index), event);
        }
    }

    /// Queues the event of this name, if the object's machine has one without a payload.
    pub fn signal(&mut self, target: impl Target, event: &str) {
        if let Some((scene, index)) = self.staged("signal") {
            target.each(scene, Some(index), |scene, id| scene.post_signal(id, Some(index), event));
        }
    }

    /// Queues a change of state, as `set { obj=… st=… }` does.
    pub fn set_state<M: Unsealed>(&mut self, handle: Handle<M>, state: M::State) {
        if let Some((scene, index)) = self.staged("set_state") {
            scene.post_state(handle, Some(index), state);
        }
    }

    /// Queues a declared edge, which the object takes if it is then in the edge's source state.
    pub fn go<M: Edge<A, B>, A, B>(&mut self, handle: Handle<M>, edge: fn(A) -> B) {
        let _ = edge;
        if let Some((scene, index)) = self.staged("go") {
            scene.post_go(handle, Some(index), M::__ENDS);
        }
    }

    /// Queues a write to any object's body parameter or var. For this object's own, [`set`](Self::set)
    /// acts at once.
    pub fn set_param(&mut self, target: impl Target, name: &str, value: f32) {
        let mut posted = Ok(());
        if let Some((scene, index)) = self.staged("set_param") {
            target.each(scene, Some(index), |scene, id| {
                if let Err(cause) = scene.post_param(id, Some(index), name, value) {
                    posted = Err(cause);
                }
            });
        }
        self.report(posted);
    }

    /// Queues a pause of an object and its descendants.
    pub fn pause(&mut self, target: impl Target) {
        self.post("pause", target, Action::Pause);
    }

    /// Queues the end of a pause, for an object and its descendants.
    pub fn resume(&mut self, target: impl Target) {
        self.post("resume", target, Action::Resume);
    }

    /// Changes the stage's screen at once.
    pub fn set_screen(&mut self, name: impl AsRef<str>) {
        if let Some((scene, _)) = self.staged("set_screen") {
            let screen = scene.names.intern(name.as_ref());
            scene.screens.show(screen, &mut scene.names);
        }
    }
}
