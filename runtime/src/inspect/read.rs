//! Fills in an inspection from either driver.

use super::{Chain, Command, Inspection, Status};
use crate::body::BodyView;
use crate::chain::{Chain as Cursor, Phase, Slot};
use crate::graph::{CommandInfo, Kind};
use crate::machine::Process;
use crate::time::{NEVER, Time, to_duration};
use crate::{Actor, Graph, Machine, ObjectId, Stage};
use alloc::vec::Vec;
use core::fmt::Debug;
use glam::{Affine2, Vec2, vec2};

/// What the two drivers keep of a machine, each in its own way.
struct Parts<'a> {
    graph: &'static Graph,
    data: &'a dyn Debug,
    /// The innermost, or `NONE`.
    state: u16,
    cursors: Vec<Cursor>,
    vars: &'a [f32],
}

impl<H> Stage<H> {
    /// What an object is doing and what it waits for. See [`inspect`](crate::inspect).
    #[must_use]
    pub fn inspect(&self, id: impl Into<ObjectId>) -> Option<Inspection<'_>> {
        let (id, scene) = (id.into(), &self.scene);
        let index = scene.index(id)?;
        let (node, view) = (scene.node(index), scene.view(index));
        let bare = Inspection::of_body(id, &view, scene.layout().own_to_stage(index));
        let bare = Inspection { name: self.name(id), paused: scene.is_paused(index), ..bare };
        let Some(troupe) = scene.troupe(index) else {
            return Some(Inspection { states: self.state_name(id).into_iter().collect(), ..bare });
        };
        let (data, cursors) = troupe.pool.inspect(node.slot())?;
        let (graph, state, vars) = (troupe.graph, node.entered_state(), troupe.vars(node.slot()));
        Some(bare.with_machine(Parts { graph, data, state, cursors, vars }, view.now))
    }

    /// Inspects every object, in the order of [`bodies`](Self::bodies).
    pub fn inspect_all(&self) -> impl Iterator<Item = Inspection<'_>> {
        self.bodies().filter_map(|(id, _)| self.inspect(id))
    }
}

impl<M: Machine> Actor<M> {
    /// What it is doing and what it waits for. See [`inspect`](crate::inspect).
    #[must_use]
    pub fn inspect(&self) -> Inspection<'_> {
        let view = self.solo.view();
        let parts = Parts {
            graph: M::GRAPH,
            data: &self.data,
            state: self.solo.state,
            cursors: cursors(&self.process),
            vars: self.vars.as_ref(),
        };
        Inspection::of_body(ObjectId::ACTOR, &view, view.transform()).with_machine(parts, view.now)
    }
}

/// The cursors of the chains that have not ended.
pub fn cursors<M: Machine>(process: &Process<M>) -> Vec<Cursor> {
    let mut cursors = Vec::new();
    // A copy, because a slot lends its registers only for writing.
    for slot in process.slots.clone().as_mut() {
        cursors.extend(slot.memory().chains.iter().filter(|cursor| cursor.phase != Phase::Idle));
    }
    cursors
}

impl<'a> Inspection<'a> {
    fn of_body(object: ObjectId, view: &BodyView<'_>, to_stage: Affine2) -> Self {
        let (size, place) = (view.size(), view.box_transform(to_stage));
        let corners = [Vec2::ZERO, vec2(size.x, 0.0), size, vec2(0.0, size.y)];
        Self {
            object,
            name: None,
            graph: None,
            data: None,
            states: Vec::new(),
            paused: false,
            chains: Vec::new(),
            inputs: Vec::new(),
            vars: Vec::new(),
            corners: corners.map(|corner| place.transform_point2(corner)),
            pivot: to_stage.translation,
        }
    }

    fn with_machine(mut self, parts: Parts<'a>, now: Time) -> Self {
        let Parts { graph, data, state, mut cursors, vars } = parts;
        (self.graph, self.data) = (Some(graph), Some(data));
        self.vars = graph.vars.iter().copied().zip(vars.iter().copied()).collect();
        for state in graph.outwards(state).map(|state| graph.state(state)) {
            self.states.insert(0, state.name);
            let own = (state.commands.0..state.commands.1).map(|command| graph.command(command));
            self.inputs.extend(own.filter(|info| is_input(info.kind)).map(|info| command(graph, info)));
        }
        cursors.sort_unstable_by_key(|cursor| graph.command(cursor.command).order);
        self.chains.extend(cursors.iter().map(|cursor| {
            let info = graph.command(cursor.command);
            Chain { command: command(graph, info), status: status(cursor, info, now) }
        }));
        self
    }
}

fn is_input(kind: Kind) -> bool {
    (Kind::Click as u8..=Kind::Step as u8).contains(&(kind as u8))
}

fn command(graph: &Graph, info: &CommandInfo) -> Command {
    let unless_empty = |text: &'static str| Some(text).filter(|text| !text.is_empty());
    Command {
        state: graph.state(info.state).name,
        kind: info.kind.keyword(),
        number: info.number.into(),
        event: unless_empty(info.event),
        guard: unless_empty(info.guard_text),
        go: graph.states.get(usize::from(info.go)).map(|state| state.name),
        file: graph.file,
        line: info.line,
    }
}

fn status(cursor: &Cursor, info: &CommandInfo, now: Time) -> Status {
    match cursor.phase {
        Phase::Running if cursor.due == NEVER => Status::Endless,
        Phase::Running => {
            let remaining = cursor.due.saturating_sub(now);
            let progress = if remaining == 0 { 1.0 } else { 1.0 - remaining as f32 / cursor.length };
            Status::Running { progress: progress.clamp(0.0, 1.0), remaining: to_duration(remaining) }
        }
        _ => Status::Waiting { guard: info.awaited_text },
    }
}
