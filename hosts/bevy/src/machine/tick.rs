//! A frame of each [`StateMachine`]: the game's changes go in, time passes, and the results come out.

use std::any::TypeId;
use std::collections::HashSet;
use std::mem;
use std::time::Duration;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use kareta::Actor;

use super::{EntityMachine, StateMachine};
use crate::ecs::{Ecs, Spare};
use crate::look::{self, Look};
use crate::picking::{self, Pointed};
use crate::pose::Pose;

type Runner = Box<dyn FnMut(&mut Ecs, Duration) + Send + Sync>;

/// One runner for each type of machine that has been spawned, so that no type needs registering by hand.
#[derive(Resource, Default)]
pub struct Runners {
    known: HashSet<TypeId>,
    new: Vec<Runner>,
}

pub fn register<M: EntityMachine>(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    if let Some(mut machine) = world.get_mut::<StateMachine<M>>(entity)
        && let Some(mut running) = machine.running.take_if(|running| mem::take(&mut running.needs_seed))
    {
        running.actor = running.actor.with_seed(entity.to_bits());
        machine.running = Some(running);
    }
    let Some(mut runners) = world.get_resource_mut::<Runners>() else {
        warn!("{entity}: add `KaretaPlugin` before spawning a `{}`, or it will not run", M::GRAPH.name());
        return;
    };
    if runners.known.insert(TypeId::of::<M>()) {
        runners.new.push(runner::<M>());
    }
    if picking::EVENTS.into_iter().any(|name| M::event_named(name).is_some()) {
        world.commands().entity(entity).try_insert_if_new(Pointed::default());
    }
}

pub fn tick_all(world: &mut World, mut spare: Local<Spare>, mut runners: Local<Vec<Runner>>) {
    runners.append(&mut world.resource_mut::<Runners>().new);
    let delta = world.resource::<Time<Virtual>>().delta();
    let loan = spare.lend(world);
    for run in &mut runners {
        run(loan.ecs, delta);
    }
}

fn runner<M: EntityMachine>() -> Runner {
    let mut query: Option<QueryState<Entity, With<StateMachine<M>>>> = None;
    let mut entities = Vec::new();
    Box::new(move |ecs, delta| {
        entities.extend(query.get_or_insert_with(|| ecs.query_filtered()).iter(ecs));
        for entity in entities.drain(..) {
            tick::<M>(ecs.run_as(entity, false), delta);
        }
    })
}

/// A machine's Rust may despawn any entity or replace any component, so each look-up can fail.
fn tick<M: EntityMachine>(ecs: &mut Ecs, delta: Duration) {
    let entity = ecs.this();
    let Some(mut machine) = ecs.get_mut::<StateMachine<M>>(entity) else { return };
    let machine = machine.bypass_change_detection();
    machine.state_before_tick = machine.state();
    let Some(mut running) = machine.running.take() else { return };
    let calls = mem::take(&mut machine.calls);

    #[cfg(feature = "live")]
    crate::live::reload(ecs, &mut running.actor);
    running.read_transform(ecs);
    if let Some(alpha) = running.look.read_alpha(ecs, entity) {
        running.actor.set_param("al", alpha);
    }
    for call in calls {
        let result = call(&mut running.actor, ecs);
        ecs.report(result);
    }
    let is_hovered = running.send_pointer_inputs(ecs);
    let before_over = ecs.transition_count();
    running.over_fired =
        is_hovered && ((running.over_fired && before_over == 0) || running.offer("Over", ecs));
    let result = running.actor.tick(delta, ecs);
    ecs.report(result);
    running.show(ecs);

    let changed_state = ecs.transition_count() > 0;
    running.over_fired &= ecs.transition_count() == before_over;
    if let Some(mut machine) = ecs.get_mut::<StateMachine<M>>(entity) {
        machine.bypass_change_detection().running.get_or_insert(running);
        if changed_state {
            machine.set_changed();
        }
    }
    ecs.announce();
}

/// An actor, and what it last agreed on with its entity.
pub struct Running<M: EntityMachine> {
    pub actor: Actor<M>,
    needs_seed: bool,
    pose: Pose,
    /// Where the entity's transform differs from this, someone else has written to it.
    transform: Transform,
    look: Look,
    /// `over` fires once, until the pointer leaves or the state changes.
    over_fired: bool,
    is_pressed: bool,
    is_touched: bool,
}

impl<M: EntityMachine> Running<M> {
    pub fn new(actor: Actor<M>, needs_seed: bool) -> Self {
        let (pose, transform) = (Pose::ORIGIN, Transform::IDENTITY);
        Self {
            actor,
            needs_seed,
            pose,
            transform,
            look: Look::default(),
            over_fired: false,
            is_pressed: false,
            is_touched: false,
        }
    }

    fn body_pose(&self) -> Pose {
        Pose::new(&self.actor.body(), self.actor.heading(), self.actor.param("z").unwrap_or_default())
    }

    fn read_transform(&mut self, ecs: &Ecs) {
        let Some(&transform) = ecs.get::<Transform>(ecs.this()) else { return };
        if transform == self.transform {
            return;
        }
        self.pose.read_changes(&self.transform, &transform, |name, value| self.actor.set_param(name, value));
        self.transform = transform;
    }

    /// Returns whether a pointer is over the entity.
    fn send_pointer_inputs(&mut self, ecs: &mut Ecs) -> bool {
        let Some(pointed) = ecs.get::<Pointed>(ecs.this()) else { return false };
        let (inputs, is_hovered) = (pointed.inputs.clone(), !pointed.hovering.is_empty());
        for offer in inputs {
            offer.iter().any(|name| self.offer(name, ecs));
        }
        is_hovered
    }

    /// Whether the machine handled it.
    fn offer(&mut self, name: &str, ecs: &mut Ecs) -> bool {
        let is_solid = self.actor.param("solid") != Some(0.0);
        // A press or a touch ends for the machine just if it began for it.
        let is_heard = match name {
            "Release" => mem::take(&mut self.is_pressed),
            "TouchOut" => mem::take(&mut self.is_touched),
            _ => is_solid,
        };
        self.is_pressed |= is_heard && name == "Press";
        self.is_touched |= is_heard && name == "TouchIn";
        M::event_named(name).filter(|_| is_heard).is_some_and(|event| {
            let result = self.actor.send(event, ecs);
            ecs.report(result).unwrap_or(true)
        })
    }

    fn show(&mut self, ecs: &mut Ecs) {
        let (entity, pose) = (ecs.this(), self.body_pose());
        if pose != self.pose
            && let Some(mut transform) = ecs.get_mut::<Transform>(entity)
        {
            pose.write_changes(self.pose, &mut transform);
            pose.write_changes(self.pose, &mut self.transform);
            self.pose = pose;
        }
        match self.actor.sprite() {
            Some(drawn) => self.look.draw(ecs, entity, &drawn, look::pivot(|name| self.actor.param(name))),
            None => self.look.draw_nothing(ecs, entity, self.actor.body().alpha),
        }
    }
}
