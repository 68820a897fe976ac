//! Fills in an inspection from either driver.

use super::{Chain, Command, Inspection, Obstacle, Status};
use crate::body::BodyView;
use crate::graph::{CommandInfo, StateId};
use crate::registers::{Chain as Cursor, Phase, Registers, Storage};
use crate::scene::ObjectIndex;
use crate::time::{Clock, NEVER, Time, to_duration};
use crate::words::Kind;
use crate::{Actor, Graph, Machine, ObjectId, Stage};
use alloc::vec::Vec;
use core::fmt::Debug;
use glam::{Affine2, Vec2, vec2};

/// What the two drivers keep of a machine, each in its own way.
struct Parts<'a> {
    graph: &'static Graph,
    data: &'a dyn Debug,
    /// The innermost.
    state: Option<StateId>,
    registers: Registers<'a>,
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
        let obstacle =
            |index: ObjectIndex| Obstacle { object: scene.id(index), name: self.name(scene.id(index)) };
        let (tree, layout) = (&scene.tree, scene.layout());
        let bare = Inspection {
            name: self.name(id),
            paused: scene.is_paused(index),
            hidden_by: tree.hider(index).map(obstacle),
            blocked_by: layout.blocker(index, layout.shape(index).centre).map(obstacle),
            frozen_by: tree.lineage(index).find(|&outer| tree.details(outer).rate == 0.0).map(obstacle),
            rate: tree.rate_through(index).min(Clock::FASTEST) as f32,
            ..bare
        };
        let Some(pool) = scene.pool(index) else {
            return Some(Inspection { states: self.state_name(id).into_iter().collect(), ..bare });
        };
        let (data, registers) = (pool.store.data(node.slot())?, pool.registers(node.slot()));
        let (graph, state, vars) = (pool.described(), node.entered_state(), pool.vars(node.slot()));
        Some(bare.with_machine(Parts { graph, data, state, registers, vars }, &view))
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
        let view = self.core.view();
        let parts = Parts {
            graph: self.core.described(),
            data: &self.data,
            state: self.core.state,
            registers: self.registers.parts().0,
            vars: self.registers.parts().1,
        };
        Inspection::of_body(ObjectId::ACTOR, &view, view.transform()).with_machine(parts, &view)
    }
}

impl<'a> Inspection<'a> {
    fn of_body(object: ObjectId, view: &BodyView<'_>, to_stage: Affine2) -> Self {
        let (size, place) = (view.size(), view.box_transform(to_stage));
        let corners = [Vec2::ZERO, vec2(size.x, 0.0), size, vec2(0.0, size.y)];
        let itself = Obstacle { object, name: None };
        Self {
            object,
            name: None,
            graph: None,
            data: None,
            states: Vec::new(),
            paused: false,
            hidden_by: (view.details.visible == 0.0).then_some(itself),
            blocked_by: None,
            frozen_by: (view.details.rate == 0.0).then_some(itself),
            rate: view.details.rate,
            chains: Vec::new(),
            inputs: Vec::new(),
            vars: Vec::new(),
            corners: corners.map(|corner| place.transform_point2(corner)),
            pivot: to_stage.translation,
        }
    }

    fn with_machine(mut self, parts: Parts<'a>, view: &BodyView<'_>) -> Self {
        let Parts { graph, data, state, registers, vars } = parts;
        let word = |word: Option<u32>| word.map(|word| registers.words[word as usize] as usize);
        (self.graph, self.data) = (Some(graph), Some(data));
        self.vars = graph.vars.iter().zip(0..).map(|(&name, var)| (name, view.var(var, vars))).collect();
        for state in graph.outwards(state) {
            self.states.insert(0, graph.state(state).name);
            let own = graph.commands_of(state).map(|command| graph.command(command));
            let (members, others): (Vec<_>, Vec<_>) =
                own.filter(|info| is_input(info.kind)).partition(|info| info.holder.is_some());
            let listening = members.into_iter().filter(|info| word(info.register) != Some(0));
            self.inputs.extend(listening.chain(others).map(|info| command(graph, info)));
        }
        let mut cursors: Vec<&Cursor> =
            registers.chains.iter().filter(|cursor| cursor.phase != Phase::Idle).collect();
        cursors.sort_unstable_by_key(|cursor| graph.command(cursor.command).order);
        self.chains.extend(cursors.iter().map(|cursor| {
            let info = graph.command(cursor.command);
            let status = match word(info.cursor).filter(|_| cursor.phase == Phase::Running) {
                Some(begun) => Status::Sequence { begun, members: info.held.len() },
                None => status(cursor, info, view.now),
            };
            Chain { command: command(graph, info), status }
        }));
        self
    }
}

fn is_input(kind: Kind) -> bool {
    kind.is_among(Kind::INPUTS) && kind != Kind::Exit
}

fn command(graph: &Graph, info: &CommandInfo) -> Command {
    let unless_empty = |text: &'static str| Some(text).filter(|text| !text.is_empty());
    Command {
        state: graph.state(info.state).name,
        kind: info.kind.name(),
        number: info.number.into(),
        holder: graph.holders(info).last().map(|holder| (holder.kind.name(), holder.number.into())),
        par: graph.tweened(info),
        event: unless_empty(info.event),
        guard: unless_empty(info.guard_text),
        go: info.go.map(|state| graph.state(state).name),
        file: graph.file,
        line: info.line,
    }
}

fn status(cursor: &Cursor, info: &CommandInfo, now: Time) -> Status {
    match cursor.phase {
        Phase::Delayed => Status::Delayed { remaining: to_duration(cursor.due.saturating_sub(now)) },
        Phase::Running if cursor.due == NEVER => Status::Endless,
        Phase::Running => {
            let remaining = cursor.due.saturating_sub(now);
            let progress = if remaining == 0 { 1.0 } else { 1.0 - remaining as f32 / cursor.length };
            Status::Running { progress: progress.clamp(0.0, 1.0), remaining: to_duration(remaining) }
        }
        _ => Status::Waiting { guard: info.awaited_text },
    }
}
