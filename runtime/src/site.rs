//! Where a running object lives: alone in an actor, or in a stage's scene.

use crate::body::{BodyMut, BodyView, Param, WholeBody};
use crate::fault::{Culprit, FaultLog};
use crate::graph::NONE;
use crate::random::Stream;
use crate::scene::{ObjectIndex, Scene};
use crate::stage::Runners;
use crate::time::{NEVER, Time};
use crate::value::Par;
use crate::{FaultCause, Graph, ObjectId, Picture};
use alloc::borrow::Cow;

/// All of an actor that does not depend on its machine's type.
#[derive(Clone, Debug)]
pub struct Solo {
    pub body: WholeBody,
    pub graph: &'static Graph,
    pub now: Time,
    pub due: Time,
    /// A guard waits to be tried at the end of each tick.
    pub polling: bool,
    /// The innermost state; `NONE` until the first entry.
    pub state: u16,
    pub start: u16,
    pub stream: Stream,
    pub res: Option<Cow<'static, str>>,
    pub picture: Option<Picture>,
    /// The picture is what a save knew, which a patch may have changed.
    pub picture_is_recalled: bool,
    pub faults: FaultLog,
}

impl Solo {
    pub fn new(graph: &'static Graph) -> Self {
        Self {
            body: WholeBody::NEW,
            graph,
            now: 0,
            due: NEVER,
            polling: false,
            state: NONE,
            start: graph.start,
            stream: Stream::new(0, 0),
            res: None,
            picture: None,
            picture_is_recalled: false,
            faults: FaultLog::default(),
        }
    }

    #[inline]
    pub fn view(&self) -> BodyView<'_> {
        self.body.view(self.now, self.picture)
    }
}

/// One object's place. The variant is known wherever a [`World`] is inlined, so the matches fold away.
pub enum Site<'a> {
    /// With its vars.
    Solo(&'a mut Solo, &'a mut [f32]),
    /// With its index.
    Staged(&'a mut Scene, ObjectIndex),
}

/// A driver, as the generic code that runs a machine sees it.
pub trait World<H> {
    const STAGED: bool;

    fn site(&mut self) -> Site<'_>;

    /// With what spawning needs, on a stage.
    fn parts(&mut self) -> (Site<'_>, Option<&mut Runners<H>>);
}

impl<'a> Site<'a> {
    #[inline]
    pub fn reborrow(&mut self) -> Site<'_> {
        match self {
            Self::Solo(solo, vars) => Site::Solo(solo, vars),
            Self::Staged(scene, index) => Site::Staged(scene, *index),
        }
    }

    #[inline]
    pub fn staged(self) -> Option<(&'a mut Scene, ObjectIndex)> {
        match self {
            Self::Solo(..) => None,
            Self::Staged(scene, index) => Some((scene, index)),
        }
    }

    #[inline]
    pub fn scene(&self) -> Option<(&Scene, ObjectIndex)> {
        match self {
            Self::Solo(..) => None,
            Self::Staged(scene, index) => Some((scene, *index)),
        }
    }

    #[inline]
    pub fn now(&self) -> Time {
        match self {
            Self::Solo(solo, _) => solo.now,
            Self::Staged(scene, _) => scene.now(),
        }
    }

    #[inline]
    pub fn id(&self) -> ObjectId {
        self.scene().map_or(ObjectId::ACTOR, |(scene, index)| scene.id(index))
    }

    pub fn graph(&self) -> Option<&'static Graph> {
        match self {
            Self::Solo(solo, _) => Some(solo.graph),
            Self::Staged(scene, index) => scene.graph(*index),
        }
    }

    /// The innermost state; `NONE` until the first entry.
    #[inline]
    pub fn state(&self) -> u16 {
        match self {
            Self::Solo(solo, _) => solo.state,
            Self::Staged(scene, index) => scene.node(*index).entered_state(),
        }
    }

    #[inline]
    pub fn set_state(self, state: u16) {
        match self {
            Self::Solo(solo, _) => solo.state = state,
            Self::Staged(scene, index) => scene.set_state(index, state),
        }
    }

    #[inline]
    pub fn view(&self) -> BodyView<'_> {
        match self {
            Self::Solo(solo, _) => solo.view(),
            Self::Staged(scene, index) => scene.view(*index),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn body(self) -> BodyMut<'a> {
        match self {
            Self::Solo(solo, _) => solo.body.edit(solo.now),
            Self::Staged(scene, index) => scene.body_mut(index),
        }
    }

    #[inline]
    pub fn stream(self) -> &'a mut Stream {
        match self {
            Self::Solo(solo, _) => &mut solo.stream,
            Self::Staged(scene, index) => scene.tree.stream_mut(index),
        }
    }

    #[inline]
    pub fn read(&self, par: Par) -> f32 {
        match (self, par) {
            (Self::Staged(scene, index), _) => scene.read(*index, par),
            (Self::Solo(solo, _), Par::Body(param)) => solo.view().param(param),
            (Self::Solo(_, vars), Par::Var(var) | Par::Foreign(var)) => vars[usize::from(var)],
        }
    }

    /// Writes checked values to the body, all at once.
    #[inline]
    pub fn write_body(mut self, values: &[(Param, f32)]) {
        if let Self::Staged(scene, index) = &mut self
            && values.iter().any(|(param, _)| matches!(param, Param::X | Param::Y) || param.steers_flight())
        {
            scene.anchor(*index);
        }
        self.body().write(values);
    }

    /// Writes a checked value to one of the object's own parameters.
    pub fn write(self, par: Par, value: f32) {
        match (self, par) {
            (site, Par::Body(param)) => site.write_body(&[(param, value)]),
            (Self::Solo(_, vars), Par::Var(var) | Par::Foreign(var)) => vars[usize::from(var)] = value,
            (Self::Staged(scene, index), Par::Var(var) | Par::Foreign(var)) => {
                *scene.var_mut(index, var) = value
            }
        }
    }

    /// Writes by name for the user's Rust, which `command` holds.
    pub fn assign(self, command: u16, name: &str, value: f32) {
        match Par::assignment(name, self.graph().map_or(&[], Graph::vars), value) {
            Ok(par) => self.write(par, value),
            Err(cause) => self.report(command, cause),
        }
    }

    #[cold]
    pub fn report(self, command: u16, cause: FaultCause) {
        let (culprit, now) = (Culprit { object: Some(self.id()), graph: self.graph(), command }, self.now());
        match self {
            Self::Solo(solo, _) => solo.faults.report(culprit, now, cause),
            Self::Staged(scene, _) => scene.faults.report(culprit, now, cause),
        }
    }
}
