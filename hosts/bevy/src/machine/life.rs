//! What happens as a machine is put on an entity, as that is enabled again, and as the machine is taken off.

use std::mem;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use kareta::__private::embedding::{Kind, has_any};
use kareta::Actor;

use super::systems::system;
use super::tick::Shown;
use super::{Driven, FitsEntity, StateMachine, hearing};
use crate::pace::{self, EachFrame, FixedStep};
use crate::pointer::Listens;
use crate::{Ecs, SoundAction, look, markers};

pub fn begin<M: FitsEntity>(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    let colour = look::colour_of(world.entity(entity));
    if let Some(machine) = world.get_mut::<StateMachine<M>>(entity).map(Mut::into_inner) {
        machine.wake();
        let running = &mut machine.running;
        running.colour = colour.filter(|_| running.is_new);
        if mem::take(&mut running.needs_seed) {
            running.actor = running.actor.clone().with_seed(entity.to_bits());
        }
    }
    // A removal has taken the markers away, whatever state it comes back in.
    if let Some(mut shown) = world.get_mut::<Shown<M>>(entity) {
        shown.rest.state = None;
    }
    if !pace::register::<M>(&mut world, [system::<M, EachFrame>, system::<M, FixedStep>]) {
        warn!("{entity}: add `KaretaPlugin` before spawning a `{}`, or it will not run", M::GRAPH.name());
        return;
    }
    if has_any(M::GRAPH, hearing::KINDS) {
        world.commands().entity(entity).try_insert_if_new(Listens);
    }
    #[cfg(feature = "ui")]
    if world.entity(entity).contains::<Node>() {
        world.commands().queue(move |world: &mut World| crate::node::complete_ancestors(world, entity));
    }
}

/// Ticks have passed a disabled entity by, so what the game wrote to it no longer counts as a change.
pub fn resume(enabled: On<Remove, Disabled>, mut world: DeferredWorld<'_>) {
    let Ok(mut entity) = world.get_entity_mut(enabled.entity) else { return };
    if entity.contains::<Driven>() {
        entity.get_mut::<Transform>().iter_mut().for_each(Mut::set_changed);
        look::touch_colour(&mut entity);
    }
}

/// Runs on a removal or a despawn. A machine that is replaced, as in a rollback, just ceases.
pub fn end<M: FitsEntity>(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    markers::clear::<M>(&mut world, entity);
    let Some(machine) = world.get::<StateMachine<M>>(entity) else { return };
    // In its own tick, that tick sees to it.
    if !machine.is_ticking && has_any(M::GRAPH, &[Kind::Exit, Kind::Step, Kind::Play]) {
        let mut actor = machine.clone().running.actor;
        world.commands().queue(move |world: &mut World| {
            Ecs::with_world(world, |ecs| {
                leave(&mut actor, entity, ecs);
                ecs.deliver();
            });
        });
    }
}

/// Does what despawning does to an object on a stage.
pub fn leave<M: FitsEntity>(actor: &mut Actor<M>, entity: Entity, ecs: &mut Ecs) {
    ecs.run_as(entity, false, None);
    let result = actor.__leave(ecs);
    ecs.report(result);
    if has_any(M::GRAPH, &[Kind::Play]) {
        ecs.request(None, SoundAction::StopSounds);
    }
}
