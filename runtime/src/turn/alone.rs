//! An object that lives in an actor.

use super::object::{Game, Home, Object, Setting};
use super::{Answer, Cx, Machine, RunsOn};
use crate::body::{BodyMut, BodyView, WholeBody};
use crate::caption::Caption;
use crate::fault::{Culprit, FaultCause, FaultLog};
use crate::graph::{CommandId, Graph, StateId};
use crate::host::{Host, Picture};
use crate::id::ObjectId;
use crate::operand::{Name, Par};
use crate::pace::Period;
use crate::random::Stream;
use crate::scene::contact::Senses;
use crate::time::{Clock, NEVER, Time};
use crate::used;
use crate::words::Param;
use alloc::{borrow::Cow, boxed::Box, collections::VecDeque};
use core::any::Any;

/// All of an actor that does not depend on its machine's type.
#[derive(Clone, Debug)]
pub struct ActorCore {
    pub body: WholeBody,
    pub graph: &'static Graph,
    /// `None` while it runs compiled.
    #[cfg(feature = "live")]
    pub program: Option<alloc::sync::Arc<dyn super::Interpreted>>,
    /// On its own clock, like `due`.
    pub now: Time,
    /// Once it has had a `rate`, its own clock and the sum of its ticks.
    pub paced: Option<Box<(Clock, Time)>>,
    /// When it next needs a turn.
    pub due: Time,
    /// A guard waits to be tried at the end of each tick.
    pub polling: bool,
    pub sampling: Option<Period>,
    /// The innermost state; `None` until the first entry, which is into `start`.
    pub state: Option<StateId>,
    pub start: StateId,
    pub stream: Stream,
    pub res: Option<Cow<'static, str>>,
    pub picture: Option<Picture>,
    /// The picture is what a save knew, which a patch may have changed.
    pub picture_is_recalled: bool,
    /// An edit of its machine has caused the entry that is to come.
    pub is_restarting: bool,
    /// What such an edit has left for its next turn.
    #[cfg(feature = "serde")]
    pub retunes: alloc::boxed::Box<[crate::graph::Retune]>,
    pub faults: FaultLog,
    /// Once it has had a `hit`.
    pub senses: Option<Box<Senses>>,
}

impl ActorCore {
    pub fn new(graph: &'static Graph) -> Self {
        Self {
            body: WholeBody::NEW,
            graph,
            #[cfg(feature = "live")]
            program: None,
            now: 0,
            paced: None,
            due: NEVER,
            polling: false,
            sampling: None,
            state: None,
            start: graph.start,
            stream: Stream::new(0, 0),
            res: None,
            picture: None,
            picture_is_recalled: false,
            is_restarting: false,
            #[cfg(feature = "serde")]
            retunes: alloc::boxed::Box::default(),
            faults: FaultLog::default(),
            senses: None,
        }
    }

    /// The sum of its ticks.
    #[inline]
    pub fn driver_time(&self) -> Time {
        self.paced.as_ref().map_or(self.now, |paced| paced.1)
    }

    /// Moves on to its deadline and returns `true`, if the driver's time `end` reaches that; else to `end`.
    #[inline]
    pub fn advance_towards(&mut self, end: Time) -> bool {
        let (is_due, own_end) = match self.paced.as_deref_mut() {
            None => (self.due <= end, end),
            Some((clock, time)) => {
                let due = clock.reaches(self.due, *time);
                *time = due.min(end);
                (due <= end, clock.at(end))
            }
        };
        self.now = if is_due { self.due } else { own_end };
        is_due
    }

    /// Brings its clock to its `rate`.
    #[cold]
    pub fn update_clock(&mut self) {
        let (old, time) = self.paced.as_deref().copied().unwrap_or((Clock::DRIVER, self.now));
        if let Some(new) = old.changed(time, self.view().details.rate.into()) {
            **self.paced.get_or_insert_with(|| Box::new((new, time))) = (new, time);
        }
    }

    #[cfg(feature = "serde")]
    pub fn digests(&self) -> crate::graph::Digests<'_> {
        #[cfg(feature = "live")]
        if let Some(program) = &self.program {
            return program.digests();
        }
        self.graph.digests
    }

    /// Its graph, with the words for guards.
    pub fn described(&self) -> &'static Graph {
        #[cfg(feature = "live")]
        if let Some(program) = &self.program {
            return program.described();
        }
        self.graph
    }

    #[inline]
    pub fn view(&self) -> BodyView<'_> {
        self.body.view(self.now, self.picture)
    }

    #[inline]
    pub fn body_mut(&mut self) -> BodyMut<'_> {
        self.stir();
        self.body.edit(self.now)
    }

    /// Follows whatever may move its box.
    #[inline]
    pub fn stir(&mut self) {
        self.senses.iter_mut().for_each(|senses| senses.stir());
    }

    pub fn read(&self, vars: &[f32], par: Par) -> f32 {
        match par {
            Par::Body(param) => self.view().param(param),
            Par::Var(var) | Par::Foreign(var) => self.view().var(var, vars),
        }
    }
}

pub struct InActor<'a> {
    pub core: &'a mut ActorCore,
    pub vars: &'a mut [f32],
}

impl Object for InActor<'_> {
    #[inline]
    fn home(&mut self) -> Home<'_> {
        Home::Actor(InActor { core: self.core, vars: self.vars })
    }

    #[inline]
    fn id(&self) -> ObjectId {
        ObjectId::ACTOR
    }

    fn graph(&self) -> Option<&'static Graph> {
        Some(self.core.graph)
    }

    fn view(&self) -> BodyView<'_> {
        self.core.view()
    }

    fn body_mut(&mut self) -> BodyMut<'_> {
        self.core.body_mut()
    }

    fn body_and_vars(&mut self) -> (BodyMut<'_>, &mut [f32]) {
        (self.core.body_mut(), self.vars)
    }

    fn stream(&mut self) -> &mut Stream {
        &mut self.core.stream
    }

    fn read(&self, par: Par) -> f32 {
        self.core.read(self.vars, par)
    }

    fn write_body(&mut self, values: &[(Param, f32)]) {
        self.body_mut().write(values);
        if values.iter().any(|&(param, _)| param == Param::Rate) {
            self.core.update_clock();
        }
    }

    fn write_var(&mut self, var: u16, value: f32) {
        self.core.body_mut().write_var(var, value, self.vars);
    }

    #[inline]
    fn set_state(&mut self, state: StateId) {
        self.core.state = Some(state);
    }

    fn is_restarting(&self) -> bool {
        self.core.is_restarting
    }

    fn end_restart(&mut self) {
        self.core.is_restarting = false;
    }

    fn show(&mut self, res: Name<'_>, host: &dyn Host) {
        let (text, core) = (self.core.graph.text(res), &mut *self.core);
        if core.res.as_deref() == Some(text) && core.picture.is_some() {
            return;
        }
        core.picture = Picture::ask(host, text);
        core.senses.iter_mut().for_each(|senses| senses.stir());
        core.res = Some(match res {
            Name::Listed(index) => Cow::Borrowed(core.graph.names[usize::from(index)]),
            Name::Computed(text) => Cow::Owned(text.into()),
        });
    }

    fn show_text(&mut self, caption: &Caption<'_>) {
        if !used::TEXTS.is_noted() {
            return;
        }
        caption.pack_into(self.core.res.get_or_insert_default().to_mut());
        self.core.picture = None;
        self.core.stir();
    }

    fn forget_contacts(&mut self, state: StateId) {
        if let (Some(senses), true) = (&mut self.core.senses, used::CONTACTS.is_noted()) {
            senses.forget(&self.core.graph.state(state).commands).for_each(drop);
            senses.stir();
        }
    }

    fn report(&mut self, command: Option<CommandId>, cause: FaultCause) {
        let culprit = Culprit { object: Some(ObjectId::ACTOR), graph: self.graph(), command };
        self.core.faults.report(culprit, self.core.driver_time(), cause);
    }
}

/// The user's types, as an actor lends them to a turn.
pub struct OwnRust<'a, M: Machine, H> {
    pub data: &'a mut M,
    pub host: &'a mut H,
    pub event: Option<&'a M::Event>,
    /// Where the events that it sends itself wait.
    pub mail: Option<&'a mut VecDeque<M::Event>>,
}

impl<M: RunsOn<H>, H: Host> Game for OwnRust<'_, M, H> {
    #[inline]
    fn host(&mut self) -> &mut dyn Host {
        self.host
    }

    on_the_way_of_an_event! {
        fn rust(&mut self, piece: u32, setting: Setting<'_>) -> Answer {
            let mut cx = Cx::new(self.host, None, setting);
            cx.mail = self.mail.as_deref_mut().map(|mail| mail as &mut dyn Any);
            self.data.__rust(piece, &mut cx, self.event)
        }
    }
}
