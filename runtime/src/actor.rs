//! One machine and its body, to embed in a game's own types.

use crate::chain::{Phase, Slot};
use crate::graph::{Kind, NONE};
use crate::machine::{Array, Process};
use crate::random::Stream;
use crate::run::Run;
use crate::site::{Site, Solo, World};
use crate::stage::Runners;
use crate::time::{tick_end, to_duration};
use crate::value::Par;
use crate::{Body, Canvas, Edge, FaultCause, Faults, Host, Machine, ObjectId, Picture};
use crate::{RunsOn, Sprite, Standalone, Unsealed};
use alloc::borrow::Cow;
use core::time::Duration;

/// One machine and its body, to keep in a struct or an ECS component.
///
/// It takes its host afresh in each call, so the host may borrow from the game. It has no pointer and no
/// neighbours: the game sends it `Click` and the rest, and machines that name each other need a
/// [`Stage`](crate::Stage). It allocates only for a fault or a computed name.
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
    pub(crate) process: Process<M>,
    pub(crate) vars: M::__Vars,
    pub(crate) solo: Solo,
}

struct Alone<'a>(&'a mut Solo, &'a mut [f32]);

impl<H> World<H> for Alone<'_> {
    const STAGED: bool = false;

    #[inline]
    fn site(&mut self) -> Site<'_> {
        Site::Solo(self.0, self.1)
    }

    #[inline]
    fn parts(&mut self) -> (Site<'_>, Option<&mut Runners<H>>) {
        (Site::Solo(self.0, self.1), None)
    }
}

impl<M: Machine> Actor<M> {
    /// An actor that enters its first state in its first `tick`, `send`, `go` or `set_state`.
    #[must_use]
    pub fn new(data: M) -> Self
    where
        M: Standalone,
    {
        Self { data, process: Process::unentered(), vars: Array::filled(0.0), solo: Solo::new(M::GRAPH) }
    }

    /// Gives it the random stream of the first object on a stage with this seed. The default seed is 0.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.solo.stream = Stream::new(seed, 0);
        self
    }

    /// Chooses its first state. It changes nothing once the actor has started.
    #[must_use]
    pub fn with_state(mut self, state: M::State) -> Self
    where
        M: Unsealed,
    {
        self.solo.start = M::__index(state);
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
        (self.solo.res, self.solo.picture) = (Some(res.into()), None);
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
        let end = tick_end(self.solo.now, dt.as_nanos()).unwrap_or_else(|| {
            self.site().report(NONE, FaultCause::ClockFull);
            self.solo.now
        });
        while self.solo.due <= end {
            self.solo.now = self.solo.due;
            self.run(host, |_| ());
        }
        self.solo.now = end;
        if self.is_sampled() {
            self.run(host, |run| run.sample());
        }
        self.solo.faults.take()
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
        self.input(host, |run| run.receive(&event, None))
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
        self.input(host, |run| run.take_edge(M::__ENDS))
    }

    /// Forces a state, restarting it if it is the current one.
    ///
    /// # Errors
    /// The faults that it met.
    pub fn set_state<H: Host>(&mut self, state: M::State, host: &mut H) -> Result<(), Faults>
    where
        M: RunsOn<H> + Unsealed,
    {
        self.input(host, |run| run.force(M::__index(state), None, NONE))
    }

    /// Writes a body parameter or a var at once. An unknown name or a value that is not finite changes
    /// nothing, and is a fault of the next call that runs the machine.
    pub fn set_param(&mut self, name: &str, value: f32) {
        self.site().assign(NONE, name, value);
        if M::GRAPH.has(Kind::Phys.bit()) {
            // The write may have moved the end of a `phys`.
            let end = self.site().body().flight_end();
            let chains = self.process.slots.as_mut().iter_mut().flat_map(|slot| slot.memory().chains);
            chains
                .filter(|chain| {
                    chain.phase == Phase::Running && M::GRAPH.command(chain.command).kind == Kind::Phys
                })
                .for_each(|chain| chain.end_at(end));
            self.solo.due = self.solo.now;
        }
    }

    /// The innermost state or, before the start, the one that it will start in.
    #[must_use]
    #[inline]
    pub fn state(&self) -> M::State {
        M::__STATES[usize::from(self.state_index())]
    }

    /// Whether it is in this state, or in one nested in it.
    #[must_use]
    #[inline]
    pub fn is_in(&self, state: M::State) -> bool {
        M::GRAPH.is_within(self.state_index(), M::__index(state))
    }

    /// Its position, angle, scale, opacity and velocity now.
    #[must_use]
    #[inline]
    pub fn body(&self) -> Body {
        self.solo.view().body()
    }

    /// Its angle without the whole turns: `angle % 360.0`, but as precise after a month of turning as at first.
    #[must_use]
    pub fn heading(&self) -> f32 {
        self.solo.view().heading()
    }

    /// A body parameter or a var, by name.
    #[must_use]
    pub fn param(&self, name: &str) -> Option<f32> {
        Some(match Par::named(name, M::GRAPH.vars)? {
            Par::Body(param) => self.solo.view().param(param),
            Par::Var(var) | Par::Foreign(var) => self.vars.as_ref()[usize::from(var)],
        })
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
        to_duration(self.solo.now)
    }

    /// Whether it has started, and nothing moves, animates or is sampled. Until a `wait` ends or an input
    /// comes, a tick only advances its clock.
    #[must_use]
    pub fn is_idle(&self) -> bool {
        self.solo.state != NONE && !self.is_sampled() && !self.solo.view().is_changing()
    }

    /// What it shows, unless it has no picture or has hidden it.
    #[must_use]
    pub fn sprite(&self) -> Option<Sprite<'_>> {
        let view = self.solo.view();
        view.sprite(ObjectId::ACTOR, self.solo.res.as_deref()?, view.transform(), view.alpha())
    }

    /// Draws its [`sprite`](Self::sprite).
    pub fn draw(&self, canvas: &mut (impl Canvas + ?Sized)) {
        if let Some(sprite) = self.sprite() {
            canvas.draw(&sprite);
        }
    }

    #[inline]
    fn state_index(&self) -> u16 {
        if self.solo.state == NONE { M::GRAPH.first_leaf(self.solo.start) } else { self.solo.state }
    }

    #[inline]
    fn is_sampled(&self) -> bool {
        self.solo.polling || M::GRAPH.state(self.solo.state).sampled
    }

    fn site(&mut self) -> Site<'_> {
        Site::Solo(&mut self.solo, self.vars.as_mut())
    }

    #[inline]
    fn ask_for_picture(&mut self, host: &impl Host) {
        if let Some(res) = &self.solo.res
            && (self.solo.picture.is_none() || self.solo.picture_is_recalled)
            && let Some(picture) = Picture::ask(host, res)
        {
            (self.solo.picture, self.solo.picture_is_recalled) = (Some(picture), false);
        }
    }

    #[inline]
    fn input<H: Host, T>(
        &mut self,
        host: &mut H,
        job: impl FnOnce(&mut Run<'_, M, H, Alone<'_>>) -> T,
    ) -> Result<T, Faults>
    where
        M: RunsOn<H>,
    {
        self.catch_up(host);
        let outcome = self.run(host, job);
        self.solo.faults.take().map(|()| outcome)
    }

    /// Makes the first entry, or runs what a `set_param` has made due.
    #[inline]
    fn catch_up<H: Host>(&mut self, host: &mut H)
    where
        M: RunsOn<H>,
    {
        let unentered =
            NONE == if M::GRAPH.nested { self.solo.state } else { self.process.slots.as_ref()[0].state() };
        if unentered || (M::GRAPH.timed && self.solo.due <= self.solo.now) {
            self.start_or_settle(host);
        }
    }

    #[cold]
    fn start_or_settle<H: Host>(&mut self, host: &mut H)
    where
        M: RunsOn<H>,
    {
        self.ask_for_picture(host);
        let first = (self.solo.state == NONE).then_some(self.solo.start);
        self.run(host, |run| first.map(|state| run.start_in(state)));
    }

    #[inline]
    fn run<H: Host, T>(&mut self, host: &mut H, job: impl FnOnce(&mut Run<'_, M, H, Alone<'_>>) -> T) -> T
    where
        M: RunsOn<H>,
    {
        let world = Alone(&mut self.solo, self.vars.as_mut());
        let mut run = Run::new(&mut self.data, &mut self.process, host, world, 0);
        let outcome = job(&mut run);
        let outlook = run.settle();
        if M::GRAPH.timed {
            (self.solo.due, self.solo.polling) = (outlook.due, outlook.polling);
        }
        outcome
    }
}
