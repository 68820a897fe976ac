//! The system that ticks all machines of one type: an ordinary parallel one, unless their Rust uses the world.

use std::mem;

use bevy::ecs::batching::BatchingStrategy;
use bevy::ecs::system::{BoxedSystem, SystemParam, SystemState};
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool};
use bevy::utils::Parallel;
use kareta::RunsOn;

use super::outputs::{self, Outputs};
use super::tick::{Seen, Shown};
use super::{FitsEntity, StateMachine, life};
use crate::catalogue::Latest;
use crate::outbox::Outbox;
use crate::pace::{Clocks, Pace};
use crate::pointer::Inputs;
use crate::pose::is_same;
use crate::{Ecs, RealClock};

/// Fewer machines than this are not worth a thread.
const SMALLEST_BATCH: usize = 1024;

/// Any machine may be reloaded in any tick, which takes the world.
const IS_LIVE: bool = cfg!(all(feature = "live", debug_assertions));

pub fn system<M: FitsEntity, P: Pace>() -> BoxedSystem {
    if IS_LIVE || <M as RunsOn<Ecs>>::__USES_HOST {
        Box::new(IntoSystem::into_system(tick_with_world::<M, P>))
    } else {
        Box::new(IntoSystem::into_system(tick_apart::<M, P>))
    }
}

type Parts<M> = (
    Entity,
    &'static mut StateMachine<M>,
    &'static mut Shown<M>,
    &'static mut Transform,
    Option<&'static mut Sprite>,
    Has<RealClock>,
);

#[derive(SystemParam)]
struct Machines<'w, 's, M: FitsEntity, P: Pace> {
    all: Query<'w, 's, Parts<M>, <P as Pace>::Filter>,
    clocks: Clocks<'w>,
    inputs: Res<'w, Inputs>,
    catalogue: Res<'w, Latest>,
    edition: Local<'s, u64>,
}

impl<M: FitsEntity, P: Pace> Machines<'_, '_, M, P> {
    /// Wakes the machines that something has happened to.
    fn take_inputs(&mut self) {
        let edition = self.catalogue.0.edition;
        if mem::replace(&mut *self.edition, edition) != edition || IS_LIVE {
            self.all.iter_mut().for_each(|(_, mut machine, ..)| machine.bypass_change_detection().wake());
        }
        let inbox = &self.inputs.0[P::INDEX];
        for &(entity, colour) in &inbox.colours {
            if let Ok((_, mut machine, shown, ..)) = self.all.get_mut(entity) {
                machine.bypass_change_detection().see_colour(colour, &shown);
            }
        }
        for (&entity, pointed) in &inbox.pointed {
            if let Ok((_, mut machine, mut shown, ..)) = self.all.get_mut(entity) {
                machine.bypass_change_detection().wake();
                shown.rest.hearing.inputs.clone_from(&pointed.inputs);
                shown.rest.hearing.is_hovered = !pointed.hovering.is_empty();
            }
        }
    }
}

/// Makes the tick of a machine at rest that nothing has touched, and returns whether it was one.
#[inline(always)]
fn rest<M: FitsEntity>(delta: u64, machine: &mut Mut<'_, StateMachine<M>>, seen: &Seen<'_>) -> bool {
    machine.is_still()
        && !(machine.is_changed()
            | seen.transform.is_changed()
            | seen.sprite.as_ref().is_some_and(Mut::is_changed))
        && machine.bypass_change_detection().rest(delta)
}

/// Makes a machine's tick and returns `true`, unless a command would run in it.
#[inline(always)]
fn pass_time<M: FitsEntity>(
    delta: u64,
    machine: &mut Mut<'_, StateMachine<M>>,
    shown: &mut Shown<M>,
    seen: &mut Seen<'_>,
    ecs: &mut Ecs,
) -> bool {
    // The game may have put another machine in this one's place.
    let is_touched = machine.is_changed();
    let machine = machine.bypass_change_detection();
    if is_touched {
        machine.wake();
    }
    if let Some(sprite) = seen.sprite.as_ref().filter(|sprite| sprite.is_changed()) {
        machine.see_colour(sprite.color.into(), shown);
    }
    machine.coast(delta, shown, seen, ecs)
}

fn tick_apart<M: FitsEntity, P: Pace>(
    mut both: ParamSet<(Machines<M, P>, Outputs<M, P>)>,
    mut hosts: Local<Parallel<Ecs>>,
    mut commands: Commands,
) {
    let mut machines = both.p0();
    if machines.all.is_empty() {
        return;
    }
    machines.take_inputs();
    let (deltas, catalogue) = (machines.clocks.deltas::<P>(), &machines.catalogue.0);
    let host = || {
        let mut ecs = hosts.borrow_local_mut_or(|| Ecs::without_world(catalogue));
        ecs.catalogue.clone_from(catalogue);
        ecs
    };
    ComputeTaskPool::get_or_init(TaskPool::default);
    let all =
        machines.all.par_iter_mut().batching_strategy(BatchingStrategy::new().min_batch_size(SMALLEST_BATCH));
    // This is kept small, so that Bevy's loop inlines it and need not copy each entity's parts.
    all.for_each_init(
        host,
        #[inline(always)]
        |ecs, (entity, mut machine, mut shown, transform, sprite, is_real)| {
            let (delta, seen) =
                (if is_real { deltas[1] } else { deltas[0] }, Seen { entity, transform, sprite });
            if !rest(delta, &mut machine, &seen) {
                stir_apart(delta, machine, shown.bypass_change_detection(), seen, ecs);
            }
        },
    );

    let mut outbox = Outbox::default();
    hosts.iter_mut().for_each(|ecs| outbox.append(&mut ecs.outbox));
    outputs::give::<M, P>(both.p1(), &mut outbox);
    outbox.post(&mut commands);
}

#[inline(never)]
fn stir_apart<M: FitsEntity>(
    delta: u64,
    mut machine: Mut<'_, StateMachine<M>>,
    shown: &mut Shown<M>,
    mut seen: Seen<'_>,
    ecs: &mut Ecs,
) {
    if !pass_time(delta, &mut machine, shown, &mut seen, ecs) {
        run_apart(delta, seen.entity, machine, shown, seen.transform, ecs);
    }
}

#[inline(never)]
fn run_apart<M: FitsEntity>(
    delta: u64,
    entity: Entity,
    mut machine: Mut<'_, StateMachine<M>>,
    shown: &mut Shown<M>,
    transform: Mut<'_, Transform>,
    ecs: &mut Ecs,
) {
    let (plain, mut new) = (machine.bypass_change_detection(), *transform);
    ecs.run_as(entity, false, None);
    plain.running.tick(delta, shown, &mut new, ecs);
    plain.look_ahead();
    put(new, transform);
    if ecs.transitions > 0 {
        machine.set_changed();
    }
}

fn put(new: Transform, mut transform: Mut<'_, Transform>) {
    if !is_same(&new, &transform) {
        *transform = new;
    }
}

/// The outputs have a state of their own, so that the next tick still notices what this one's Rust has written.
fn tick_with_world<M: FitsEntity, P: Pace>(
    world: &mut World,
    state: &mut SystemState<Machines<M, P>>,
    outputs: &mut SystemState<Outputs<M, P>>,
) {
    let Ok(mut machines) = state.get_mut(world) else { return };
    if machines.all.is_empty() {
        return;
    }
    machines.take_inputs();
    let (deltas, mut ecs) = (machines.clocks.deltas::<P>(), Ecs::without_world(&machines.catalogue.0));
    let mut due = Vec::new();
    machines.all.iter_mut().for_each(|(entity, mut machine, mut shown, transform, sprite, is_real)| {
        let (delta, shown) = (deltas[usize::from(is_real)], shown.bypass_change_detection());
        let mut seen = Seen { entity, transform, sprite };
        if !rest(delta, &mut machine, &seen) && !pass_time(delta, &mut machine, shown, &mut seen, &mut ecs) {
            due.push((entity, delta));
        }
    });
    ecs.outbox.deliver(world);
    if !due.is_empty() {
        Ecs::with_world(world, |ecs| {
            due.into_iter().for_each(|(entity, delta)| run_with_world::<M>(delta, entity, ecs))
        });
    }
    if let Ok(outputs) = outputs.get_mut(world) {
        outputs::give::<M, P>(outputs, &mut ecs.outbox);
    }
    ecs.outbox.deliver(world);
}

/// A machine's Rust may despawn any entity or replace any component, so each look-up can fail.
fn run_with_world<M: FitsEntity>(delta: u64, entity: Entity, ecs: &mut Ecs) {
    let Ok(mut home) = ecs.get_entity_mut(entity) else { return };
    let Some(mut transform) = home.get::<Transform>().copied() else { return };
    let Some(mut machine) = home.get_mut::<StateMachine<M>>() else { return };
    let machine = machine.bypass_change_detection();
    // An earlier machine's Rust may have put another in its place.
    machine.pay();
    let mut copy = machine.running.copy();
    copy.calls.clear();
    machine.is_ticking = true;
    let mut running = mem::replace(&mut machine.running, copy);
    let mut shown = home.get_mut::<Shown<M>>().map(|mut shown| mem::take(&mut *shown)).unwrap_or_default();

    let is_at_home =
        |world: &World, entity| world.get::<StateMachine<M>>(entity).is_some_and(|it| it.is_ticking);
    ecs.run_as(entity, false, Some(is_at_home));
    #[cfg(feature = "live")]
    crate::live::reload(ecs, &mut running.actor);
    running.tick(delta, &mut shown, &mut transform, ecs);

    if let Some(mut place) = ecs.get_mut::<Shown<M>>(entity) {
        *place = shown;
    }
    if let Some(place) = ecs.get_mut::<Transform>(entity) {
        put(transform, place);
    }
    let changed_state = ecs.transitions > 0;
    match ecs.get_mut::<StateMachine<M>>(entity) {
        Some(mut machine) if machine.is_ticking => {
            let plain = machine.bypass_change_detection();
            running.calls = mem::take(&mut plain.running.calls);
            (plain.running, plain.is_ticking) = (running, false);
            plain.look_ahead();
            if changed_state {
                machine.set_changed();
            }
        }
        Some(_) => {}
        None => life::leave(&mut running.actor, entity, ecs),
    }
    ecs.deliver();
}
