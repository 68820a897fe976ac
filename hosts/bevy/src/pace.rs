//! The two schedules that machines tick in, their clocks, and the systems that each type of machine adds to them.

use std::any::TypeId;
use std::collections::HashSet;
use std::mem;

use bevy::ecs::query::QueryFilter;
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::ecs::system::{BoxedSystem, SystemParam};
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

/// Has this entity's machines or stage tick in [`FixedUpdate`], by the [`Time`] of that schedule.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct FixedClock;

/// Has this entity's machines or stage follow [`Time<Real>`], which is never paused. A [`FixedClock`] overrules it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct RealClock;

/// One of the two schedules.
pub trait Pace: Send + Sync + 'static {
    const INDEX: usize;
    /// The entities that tick in it.
    type Filter: QueryFilter + 'static;
}

pub struct EachFrame;
pub struct FixedStep;

impl Pace for EachFrame {
    const INDEX: usize = 0;
    type Filter = Without<FixedClock>;
}

impl Pace for FixedStep {
    const INDEX: usize = 1;
    type Filter = With<FixedClock>;
}

/// Each holds a pace's index, since the game may give both paces one schedule.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Read(usize),
    Tick(usize),
    /// The tick of one type, by the order in which types were first spawned.
    Type(usize, usize),
    Write(usize),
}

#[derive(SystemParam)]
pub struct Clocks<'w> {
    own: Res<'w, Time>,
    game: Res<'w, Time<Virtual>>,
    real: Res<'w, Time<Real>>,
}

impl Clocks<'_> {
    /// This tick's nanoseconds, without and with a [`RealClock`].
    pub fn deltas<P: Pace>(&self) -> [u64; 2] {
        let is_fixed = P::INDEX == FixedStep::INDEX;
        let deltas = if is_fixed { [self.own.delta(); 2] } else { [self.game.delta(), self.real.delta()] };
        deltas.map(|delta| u64::try_from(delta.as_nanos()).unwrap_or(u64::MAX))
    }
}

pub type MakeSystem = fn() -> BoxedSystem;

/// The types that have been spawned, so that none needs registering by hand.
#[derive(Resource)]
pub struct Types {
    known: HashSet<TypeId>,
    lanes: [Lane; 2],
}

struct Lane {
    schedule: InternedScheduleLabel,
    installed: usize,
    /// A schedule cannot take a system while it runs.
    waiting: Vec<MakeSystem>,
}

pub fn prepare(app: &mut App, schedules: [InternedScheduleLabel; 2]) {
    let lanes = schedules.map(|schedule| Lane { schedule, installed: 0, waiting: Vec::new() });
    app.insert_resource(Types { known: HashSet::new(), lanes })
        .add_systems(First, retry)
        .add_systems(Last, retry);
}

/// Gives a type its system in each schedule, unless it has them. Returns `false` if the app lacks the plugin.
pub fn register<T: 'static>(world: &mut DeferredWorld<'_>, systems: [MakeSystem; 2]) -> bool {
    let Some(mut types) = world.get_resource_mut::<Types>() else { return false };
    if types.known.insert(TypeId::of::<T>()) {
        types.lanes.iter_mut().zip(systems).for_each(|(lane, system)| lane.waiting.push(system));
        world.commands().queue(install);
    }
    true
}

fn retry(types: Res<Types>, mut commands: Commands) {
    if types.lanes.iter().any(|lane| !lane.waiting.is_empty()) {
        commands.queue(install);
    }
}

fn install(world: &mut World) {
    for pace in [EachFrame::INDEX, FixedStep::INDEX] {
        let label = world.resource::<Types>().lanes[pace].schedule;
        if !world.resource::<Schedules>().contains(label) {
            continue;
        }
        let lane = &mut world.resource_mut::<Types>().into_inner().lanes[pace];
        let (first, waiting) = (lane.installed + 1, mem::take(&mut lane.waiting));
        lane.installed += waiting.len();
        for (number, make) in (first..).zip(waiting) {
            let system = make().in_set(Step::Tick(pace)).in_set(Step::Type(pace, number));
            let system = system.after_ignore_deferred(Step::Type(pace, number - 1));
            world.resource_mut::<Schedules>().add_systems(label, system);
        }
    }
}

/// Ticks the types that were first spawned while this schedule was running, so that they lose no frame.
pub fn stand_in<P: Pace>(types: Res<Types>, mut commands: Commands) {
    for &make in &types.lanes[P::INDEX].waiting {
        commands.queue(move |world: &mut World| {
            run_once(make(), world);
            #[cfg(feature = "ui")]
            run_once(Box::new(IntoSystem::into_system(crate::node::write::<P>)), world);
        });
    }
}

fn run_once(mut system: BoxedSystem, world: &mut World) {
    system.initialize(world);
    if let Err(error) = system.run((), world) {
        error!("machines could not tick: {error}");
    }
}
