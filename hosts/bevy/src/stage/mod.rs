//! A whole stage on one entity, with a descendant entity for each of its objects.

mod camera;
mod mirrors;
mod pointer;

use std::mem;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy::ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::system::{BoxedSystem, SystemState};
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use kareta::{ObjectId, Stage};

use crate::pace::{self, Clocks, EachFrame, FixedStep, Pace};
use crate::pointer::Inputs;
use crate::{Ecs, RealClock};
pub use camera::{LookThrough, aim_cameras};
use mirrors::Mirrors;
use pointer::Presses;

/// A [`Stage`] as a component, for machines that name each other. It dereferences to the stage.
///
/// The entity's [`Transform`] places the stage. Each object gets an entity below it, with a [`StageObject`].
/// A tick marks the component as changed only when some machine changes state.
///
/// # Panics
///
/// While it [`is_ticking`](Self::is_ticking), it reads as it was when that tick began, and changing it panics.
#[derive(Component, Debug)]
#[require(Transform, Visibility)]
#[component(on_insert = begin, on_discard = despawn_mirrors, on_remove = end, clone_behavior = Custom(clone))]
pub struct MachineStage {
    /// Taken out during its own tick, when its machines' Rust has the whole world.
    stage: Option<Box<Stage<Ecs>>>,
    /// The stage as its last tick began, if that Rust could set off an observer. Each tick reuses its memory.
    before: Box<Stage<Ecs>>,
    mirrors: Mirrors,
    presses: Presses,
}

/// Marks the entity that shows an object of a [`MachineStage`]. It is despawned with the object.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageObject {
    /// The entity with the stage.
    pub stage: Entity,
    /// The object on it.
    pub object: ObjectId,
}

const IN_ITS_OWN_TICK: &str = "this stage is the one that is running; its machines' Rust has `cx` instead";

impl MachineStage {
    /// The entity that shows an object, from the end of the object's first tick.
    pub fn entity(&self, object: impl Into<ObjectId>) -> Option<Entity> {
        self.mirrors.entity(object.into())
    }

    /// Gives each finger a press and a hover of its own. Otherwise one finger at a time is the mouse.
    pub fn allow_fingers(&mut self, allow: bool) {
        self.presses.allows_fingers = allow;
    }

    /// Whether the Rust of one of its machines is running, as it is for an observer that this Rust sets off.
    pub fn is_ticking(&self) -> bool {
        self.stage.is_none()
    }
}

impl From<Stage<Ecs>> for MachineStage {
    fn from(stage: Stage<Ecs>) -> Self {
        Self {
            stage: Some(Box::new(stage)),
            before: default(),
            mirrors: Mirrors::default(),
            presses: Presses::default(),
        }
    }
}

impl Default for MachineStage {
    fn default() -> Self {
        Stage::new().into()
    }
}

impl Deref for MachineStage {
    type Target = Stage<Ecs>;

    fn deref(&self) -> &Stage<Ecs> {
        self.stage.as_ref().unwrap_or(&self.before)
    }
}

impl DerefMut for MachineStage {
    #[track_caller]
    fn deref_mut(&mut self) -> &mut Stage<Ecs> {
        self.stage.as_mut().expect(IN_ITS_OWN_TICK)
    }
}

/// The component is not `Clone`, so that `clone()` gives the `Stage`, which is the snapshot to assign back.
fn clone(source: &SourceComponent<'_>, target: &mut ComponentCloneCtx<'_, '_>) {
    if let Some(source) = source.read::<MachineStage>() {
        let mut clone = MachineStage::from(Stage::clone(source));
        clone.allow_fingers(source.presses.allows_fingers);
        target.write_target_component(clone);
    }
}

fn begin(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    fn system<P: Pace>() -> BoxedSystem {
        Box::new(IntoSystem::into_system(tick_all::<P>))
    }
    if !pace::register::<MachineStage>(&mut world, [system::<EachFrame>, system::<FixedStep>]) {
        warn!("{entity}: add `KaretaPlugin` before spawning a `MachineStage`, or it will not run");
    }
}

/// A stage that is removed or replaced takes its objects' entities with it.
fn despawn_mirrors(mut world: DeferredWorld<'_>, context: HookContext) {
    let Some(mut component) = world.get_mut::<MachineStage>(context.entity) else { return };
    for entity in mem::take(&mut component.mirrors).into_entities() {
        world.commands().entity(entity).try_despawn();
    }
}

fn end(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    // In its own tick, that tick sees to it.
    let Some(mut stage) = world.get::<MachineStage>(entity).and_then(|it| it.stage.clone()) else { return };
    world.commands().queue(move |world: &mut World| {
        Ecs::with_world(world, |ecs| {
            leave(&mut stage, entity, ecs);
            ecs.deliver();
        });
    });
}

/// Despawns all objects, so that their `exit`s run and their sounds stop.
fn leave(stage: &mut Stage<Ecs>, root: Entity, ecs: &mut Ecs) {
    let objects = stage.bodies().map(|(object, _)| object);
    for object in Vec::from_iter(objects.filter(|&object| stage.parent(object).is_none())) {
        stage.despawn(object);
    }
    ecs.run_as(root, true, None);
    let result = stage.tick(Duration::ZERO, ecs);
    ecs.report(result);
}

/// Whether the `Visibility` of an object's entity, or of an ancestor, hides it.
pub(crate) fn is_hidden(world: &World, root: Entity, object: ObjectId) -> bool {
    let own = world.get::<MachineStage>(root).and_then(|stage| stage.entity(object)).unwrap_or(root);
    let lineage = std::iter::successors(Some(own), |&entity| world.get(entity).map(ChildOf::parent));
    let mut visibilities = lineage.map_while(|entity| world.get::<Visibility>(entity));
    visibilities.find(|&&visibility| visibility != Visibility::Inherited) == Some(&Visibility::Hidden)
}

type Stages<'w, 's, P> = Query<
    'w,
    's,
    (Entity, &'static mut MachineStage, &'static GlobalTransform, Has<RealClock>),
    <P as Pace>::Filter,
>;

fn tick_all<P: Pace>(world: &mut World, state: &mut SystemState<(Stages<P>, Clocks, Res<Inputs>)>) {
    let Ok((mut stages, clocks, inputs)) = state.get_mut(world) else { return };
    let mut roots = Vec::new();
    for (root, mut component, transform, is_real) in &mut stages {
        if let MachineStage { stage: Some(stage), presses, .. } = component.bypass_change_detection() {
            presses.feed(stage, transform, &inputs.0[P::INDEX].motions);
            roots.push((root, Duration::from_nanos(clocks.deltas::<P>()[usize::from(is_real)])));
        }
    }
    if !roots.is_empty() {
        Ecs::with_world(world, |ecs| roots.into_iter().for_each(|(root, delta)| tick(root, delta, ecs)));
    }
}

fn tick(root: Entity, delta: Duration, ecs: &mut Ecs) {
    let Some(mut component) = ecs.get_mut::<MachineStage>(root) else { return };
    let component = component.bypass_change_detection();
    let Some(mut stage) = component.stage.take() else { return };
    if stage.__uses_host() {
        component.before.clone_from(&stage);
    }

    ecs.run_as(root, true, Some(|world, root| world.get(root).is_some_and(MachineStage::is_ticking)));
    #[cfg(feature = "live")]
    crate::live::reload(ecs, &mut *stage);
    let result = stage.tick(delta, ecs);
    ecs.report(result);

    // The tick may have despawned the entity, or given it another stage.
    match ecs.get_mut::<MachineStage>(root) {
        Some(mut component) if component.is_ticking() => {
            let mut mirrors = mem::take(&mut component.bypass_change_detection().mirrors);
            mirrors.show(&stage, root, ecs);
            let changed_state = ecs.transitions > 0;
            if let Some(mut component) = ecs.get_mut::<MachineStage>(root) {
                let plain = component.bypass_change_detection();
                (plain.stage, plain.mirrors) = (Some(stage), mirrors);
                if changed_state {
                    component.set_changed();
                }
            }
        }
        Some(_) => {}
        None => leave(&mut stage, root, ecs),
    }
    ecs.deliver();
}
