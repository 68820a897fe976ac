//! One machine and its body, to embed in a game's own types.

mod turns;

use crate::body::Body;
use crate::caption::{Caption, Placing};
use crate::fault::{FaultCause, Faults};
use crate::graph::{Graph, StateId, Uses};
use crate::host::{Canvas, Host, Sprite};
use crate::id::ObjectId;
use crate::operand::Par;
use crate::pace::Period;
use crate::random::Stream;
use crate::registers::{Room, Storage};
use crate::time::{tick_end, to_duration};
use crate::turn::{ActorCore, InActor, Object, aim_at_landing};
use crate::turn::{Edge, Machine, RunsOn, Standalone, Unsealed};
use crate::words::{Kind, Param};
use alloc::borrow::Cow;
use core::time::Duration;

/// One machine and its body, to keep in a struct or an ECS component.
///
/// It takes its host afresh in each call, so the host may borrow from the game. It has no pointer and no
/// neighbours: the game sends it `Click` and the rest, and machines that name each other need a
/// [`Stage`](crate::Stage). It allocates only for a fault, a computed name, a `rate`, a `hit` or a first event to itself.
///
/// ```
/// use kareta::{Actor, machine};
/// use std::time::Duration;
///
/// machine! {
///     struct Door;
///     st = "shut" { click { go="opening" } }
///     st = "opening" { move { dy=-64 t=400 } }
/// }
///
/// let mut door = Actor::new(Door).at(10.0, 100.0);
/// door.send(DoorEvent::Click, &mut ())?;
/// door.tick(Duration::from_millis(100), &mut ())?;
/// assert_eq!(door.body().position.y, 84.0);
/// # Ok::<(), kareta::Faults>(())
/// ```
#[derive(Clone, Debug)]
pub struct Actor<M: Machine> {
    pub(crate) data: M,
    /// With its vars.
    pub(crate) registers: Room<M::__Registers>,
    pub(crate) core: ActorCore,
}

impl<M: Machine> Actor<M> {
    /// An actor that enters its first state in its first `tick`, `send`, `go` or `set_state`.
    #[must_use]
    pub fn new(data: M) -> Self
    where
        M: Standalone,
    {
        let (registers, core) = Self::fresh_parts();
        Self { data, registers, core }
    }

    /// Gives it the random stream of the first object on a stage with this seed. The default seed is 0.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.core.stream = Stream::new(seed, 0);
        self
    }

    /// Chooses its first state. It changes nothing once the actor has started.
    #[must_use]
    pub fn with_state(mut self, state: M::State) -> Self
    where
        M: Unsealed,
    {
        self.core.start = self.own_state(state).unwrap_or(self.core.start);
        self
    }

    /// Sets `x` and `y`.
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Self {
        self.with_param("x", x).with_param("y", y)
    }

    /// Sets `w` and `h`.
    #[must_use]
    pub fn size(self, width: f32, height: f32) -> Self {
        self.with_param("w", width).with_param("h", height)
    }

    /// Gives it a picture, which it keeps until a `draw` replaces it.
    #[must_use]
    pub fn picture(mut self, res: impl Into<Cow<'static, str>>) -> Self {
        (self.core.res, self.core.picture) = (Some(res.into()), None);
        self
    }

    /// Like [`set_param`](Self::set_param), for building.
    #[must_use]
    pub fn with_param(mut self, name: &str, value: f32) -> Self {
        self.set_param(name, value);
        self
    }

    /// Advances the clock by `dt`, and runs all that falls due at its own exact moment.
    ///
    /// # Errors
    /// The faults that it met. The tick still completed.
    #[inline]
    pub fn tick<H: Host>(&mut self, dt: Duration, host: &mut H) -> Result<(), Faults>
    where
        M: RunsOn<H>,
    {
        self.ask_for_picture(host);
        self.catch_up(host);
        let end = tick_end(self.core.driver_time(), dt.as_nanos()).unwrap_or_else(|| {
            self.object().report(None, FaultCause::ClockFull);
            self.core.driver_time()
        });
        if let Some(period) = self.core.sampling {
            self.run_in_periods(host, period, end);
            return self.core.faults.take();
        }
        let goes_on = |host: &H| !host.__is_gone() && !host.__has_news();
        while goes_on(host) && self.core.advance_towards(end) {
            self.lend(host, None, |_| ());
        }
        if self.is_sampled() && goes_on(host) {
            self.lend(host, None, |turn| turn.sample_alone());
        }
        self.core.faults.take()
    }

    /// Delivers an event at once, and returns whether a command handled it.
    ///
    /// # Errors
    /// The faults that it met. The event was still delivered.
    #[inline]
    pub fn send<H: Host>(&mut self, event: M::Event, host: &mut H) -> Result<bool, Faults>
    where
        M: RunsOn<H>,
    {
        self.catch_up(host);
        let handled = self.lend(host, Some(&event), |turn| turn.receive(M::__input(&event), None));
        self.core.faults.take().map(|()| handled)
    }

    /// Takes a declared edge, such as `lamp::On::go_off`, without its guard or `do`. Returns `false`, and
    /// does nothing, unless the actor is in the edge's source state.
    ///
    /// # Errors
    /// The faults that it met.
    pub fn go<H: Host, A, B>(&mut self, edge: fn(A) -> B, host: &mut H) -> Result<bool, Faults>
    where
        M: RunsOn<H> + Edge<A, B>,
    {
        let _ = edge;
        let ends = self.graph().own_edge(M::__ENDS);
        self.input(host, |turn| ends.is_some_and(|ends| turn.take_edge(ends)))
    }

    /// Forces a state, restarting it if it is the current one.
    ///
    /// # Errors
    /// The faults that it met.
    pub fn set_state<H: Host>(&mut self, state: M::State, host: &mut H) -> Result<(), Faults>
    where
        M: RunsOn<H> + Unsealed,
    {
        let state = self.own_state(state);
        self.input(host, |turn| state.into_iter().for_each(|state| turn.force(state, None, None)))
    }

    /// Writes a body parameter or a var at once. An unknown name or a value that is not finite changes
    /// nothing, and is a fault of the next call that runs the machine.
    pub fn set_param(&mut self, name: &str, value: f32) {
        if let Err(cause) = self.object().assign(name, value) {
            self.object().report(None, cause);
        }
        if self.graph().has(Kind::Phys.bit() | Kind::CONTACTS) {
            aim_at_landing(self.graph(), self.registers.parts_mut().0.chains, self.core.view().flight_end());
            self.core.due = self.core.now;
        }
    }

    /// Samples at each multiple of `period` that the clock advances to, so that `apply`, `step` and
    /// waiting guards do not depend on the frame rate. `None`, the default, samples when a tick ends.
    ///
    /// A period under 100 µs changes nothing, and is a fault of the next tick.
    pub fn set_sampling(&mut self, period: Option<Duration>) {
        match period.map(Period::new).transpose() {
            Ok(period) => self.core.sampling = period,
            Err(cause) => self.object().report(None, cause),
        }
    }

    /// What [`set_sampling`](Self::set_sampling) last set.
    #[must_use]
    pub fn sampling(&self) -> Option<Duration> {
        self.core.sampling.map(Period::length)
    }

    /// The innermost state or, before the start, the one that it will start in.
    #[must_use]
    #[inline]
    pub fn state(&self) -> M::State {
        M::__STATES
            [usize::from(self.graph().built_state(self.state_index(), || self.registers.parts().0.words).0)]
    }

    /// The name of its [`state`](Self::state), even if a live reload has added that since the build.
    #[must_use]
    pub fn state_name(&self) -> &'static str {
        self.graph().state(self.state_index()).name
    }

    /// Whether it is in this state, or in one nested in it.
    #[must_use]
    #[inline]
    pub fn is_in(&self, state: M::State) -> bool {
        self.own_state(state).is_some_and(|state| self.graph().is_within(self.state_index(), state))
    }

    /// Its position, angle, scale, opacity and velocity now.
    #[must_use]
    #[inline]
    pub fn body(&self) -> Body {
        self.core.view().body()
    }

    /// Its angle without the whole turns: `angle % 360.0`, but as precise after a month of turning as at first.
    #[must_use]
    pub fn heading(&self) -> f32 {
        self.core.view().heading()
    }

    /// A body parameter or a var, by name.
    #[must_use]
    pub fn param(&self, name: &str) -> Option<f32> {
        Some(self.core.read(self.registers.parts().1, Par::named(name, self.graph().vars)?))
    }

    /// The machine's struct.
    #[must_use]
    pub fn data(&self) -> &M {
        &self.data
    }

    /// The machine's struct, to change.
    pub fn data_mut(&mut self) -> &mut M {
        &mut self.data
    }

    /// The sum of its ticks.
    #[must_use]
    pub fn now(&self) -> Duration {
        to_duration(self.core.driver_time())
    }

    /// Whether it has started, and nothing moves, animates or is sampled. Until a `wait` ends or an input
    /// comes, a tick only advances its clock.
    #[must_use]
    pub fn is_idle(&self) -> bool {
        #[cfg(feature = "serde")]
        if !self.core.retunes.is_empty() {
            return false;
        }
        self.core.state.is_some() && !self.is_sampled() && !self.core.view().is_changing()
    }

    /// What it shows, unless it has no picture or is hidden.
    #[must_use]
    pub fn sprite(&self) -> Option<Sprite<'_>> {
        let view = self.core.view();
        view.sprite(ObjectId::ACTOR, self.core.res.as_deref()?, view.transform(), view.shade())
    }

    /// Draws its [`sprite`](Self::sprite), or its text.
    pub fn draw(&self, canvas: &mut (impl Canvas + ?Sized)) {
        if let Some(sprite) = self.sprite() {
            canvas.draw(&sprite);
        } else if let Some(caption) = self.core.res.as_deref().and_then(Caption::unpack) {
            let view = self.core.view();
            let (transform, alpha, z) = (view.transform(), view.alpha(), view.param(Param::Z));
            let placing = Placing { object: ObjectId::ACTOR, transform, alpha, tint: view.colour(), z };
            if view.is_shown() {
                caption.draw(placing, &|name| self.param(name), canvas);
            }
        }
    }

    /// The registers and the core of an actor that has not started.
    pub(crate) fn fresh_parts() -> (Room<M::__Registers>, ActorCore) {
        #[cfg(feature = "live")]
        if let Some(program) = crate::turn::first_program(M::GRAPH) {
            let graph = program.graph();
            return (Room::fresh_for(graph), ActorCore { program: Some(program), ..ActorCore::new(graph) });
        }
        (Storage::FRESH, ActorCore::new(M::GRAPH))
    }

    /// A constant unless it can be reloaded, so that what the machine does not use folds away.
    #[inline]
    fn graph(&self) -> &'static Graph {
        if cfg!(feature = "live") { self.core.graph } else { M::GRAPH }
    }

    #[inline]
    fn uses(&self) -> Uses {
        if cfg!(feature = "live") { self.core.graph.uses } else { const { M::GRAPH.uses } }
    }

    #[inline]
    fn own_state(&self, state: M::State) -> Option<StateId> {
        self.graph().own_state(M::__index(state))
    }

    #[inline]
    fn state_index(&self) -> StateId {
        self.core.state.unwrap_or_else(|| self.graph().first_leaf(self.core.start))
    }

    #[inline]
    fn is_sampled(&self) -> bool {
        self.core.polling || self.core.state.is_some_and(|state| self.graph().state(state).sampled)
    }

    fn object(&mut self) -> InActor<'_> {
        InActor { core: &mut self.core, vars: self.registers.parts_mut().1 }
    }
}
