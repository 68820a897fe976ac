//! What an engine with a pointer and entities of its own needs of an actor.

use crate::actor::Actor;
use crate::body::Forecast;
use crate::caption::Caption;
use crate::fault::Faults;
use crate::graph::Graph;
use crate::host::Host;
use crate::id::ObjectId;
use crate::operand::Par;
use crate::stage::Stage;
use crate::time::LAST;
use crate::turn::{Lift, Machine, RunsOn, STOPPED, marks::Embeddable};
use crate::words::{Kind, Param};
use glam::Vec2;

/// What the passing of time alone does to an actor, until its next turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    /// Nothing changes.
    Still,
    /// Only its place, angle, scale and vars change.
    Moving,
    /// Anything may change.
    Changing,
}

#[doc(hidden)]
impl<M: Machine> Actor<M> {
    /// Like `new`, but the machine may have a `drag`.
    #[must_use]
    pub fn __embed(data: M) -> Self
    where
        M: Embeddable,
    {
        let (registers, core) = Self::fresh_parts();
        Self { data, registers, core }
    }

    /// Right after a tick: a tick of fewer nanoseconds than this would run no command.
    #[must_use]
    pub fn __quiet_time(&self) -> u64 {
        let (core, time) = (&self.core, self.core.driver_time());
        // An actor has no pointer to sample, so hovering and dragging do not count.
        let is_sampled = |state| core.graph.state(state).kinds & (Kind::Apply.bit() | Kind::Step.bit()) != 0;
        if core.state.is_none() || core.polling || core.graph.outwards(core.state).any(is_sampled) {
            return 0;
        }
        let due = core.paced.as_deref().map_or(core.due, |(clock, _)| clock.reaches(core.due, time));
        due.min(LAST).saturating_sub(time)
    }

    /// A tick that is shorter than the quiet time.
    #[inline]
    pub fn __coast(&mut self, nanos: u64) {
        self.core.advance_towards(self.core.driver_time() + nanos);
    }

    #[must_use]
    pub fn __activity(&self) -> Activity {
        // A text may show a position.
        let has_text = self.core.res.as_deref().is_some_and(Caption::is_packed_in);
        match self.core.view() {
            view if view.is_changing_looks() || (has_text && view.is_changing()) => Activity::Changing,
            view if view.is_changing() => Activity::Moving,
            _ => Activity::Still,
        }
    }

    /// All that changes until its next turn, if a forecast can hold that.
    #[must_use]
    pub fn __forecast(&self) -> Option<Forecast> {
        let has_text = self.core.res.as_deref().is_some_and(Caption::is_packed_in);
        if has_text || self.core.paced.is_some() { None } else { self.core.view().forecast() }
    }

    /// What `param` reads for this name.
    #[must_use]
    pub fn __par(&self, name: &str) -> Option<Par> {
        Par::named(name, self.core.graph.vars)
    }

    /// A body parameter, even if a var has its name.
    #[must_use]
    #[inline]
    pub fn __body_param(&self, param: Param) -> f32 {
        self.core.view().param(param)
    }

    /// Writes red, green and blue, even if vars have their names. They must be finite.
    pub fn __set_colour(&mut self, [red, green, blue]: [f32; 3]) {
        self.core.body_mut().write(&[(Param::Red, red), (Param::Green, green), (Param::Blue, blue)]);
    }

    /// Fires the `drag` that takes a press, and returns whether there is one.
    pub fn __grab<H: Host>(&mut self, host: &mut H) -> Result<bool, Faults>
    where
        M: RunsOn<H>,
    {
        self.input(host, |turn| turn.offer(Kind::Drag, Vec2::ZERO).is_some())
    }

    /// Puts it at a place, within the limits of its `drag`. Returns `false` if no `drag` applies, which ends the hold.
    pub fn __drag_to<H: Host>(&mut self, place: Vec2, host: &mut H) -> Result<bool, Faults>
    where
        M: RunsOn<H>,
    {
        self.input(host, |turn| turn.drag_alone(place))
    }

    /// Offers a `drop` or a `throw` at the end of a press that has gone this `way`.
    pub fn __lift<H: Host>(&mut self, kind: Kind, way: Vec2, lift: Lift, host: &mut H) -> Result<bool, Faults>
    where
        M: RunsOn<H>,
    {
        self.input(host, |turn| {
            turn.lift = Some(lift);
            turn.offer(kind, way).is_some()
        })
    }

    /// Leaves all its states, as an object that is despawned does. It must not run again.
    pub fn __leave<H: Host>(&mut self, host: &mut H) -> Result<(), Faults>
    where
        M: RunsOn<H>,
    {
        if self.core.state.is_some() {
            self.lend(host, None, |turn| {
                turn.leave(0);
                turn.work = STOPPED;
            });
        }
        self.core.faults.take()
    }
}

#[doc(hidden)]
impl<H> Stage<H> {
    /// Whether the Rust of any machine that has been on it can reach the host.
    #[must_use]
    pub fn __uses_host(&self) -> bool {
        self.runners.uses_host
    }

    /// A body parameter, even if a var has its name.
    #[must_use]
    pub fn __body_param(&self, id: ObjectId, param: Param) -> Option<f32> {
        self.scene.index(id).map(|index| self.scene.view(index).param(param))
    }
}

/// Whether a machine has a command of any of these kinds.
#[must_use]
pub fn has_any(graph: &Graph, kinds: &[Kind]) -> bool {
    kinds.iter().any(|kind| graph.has(kind.bit()))
}
