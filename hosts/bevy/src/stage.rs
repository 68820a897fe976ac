//! A whole stage on one entity, with a descendant entity for each of its objects.

use std::collections::HashMap;
use std::mem;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use kareta::{Canvas, ObjectId, Stage};

use crate::ecs::{Ecs, Spare};
use crate::look::{self, Look};
use crate::pose::Pose;
use crate::stage_pointer::StagePointer;

/// How far each sprite is in front of the last. A power of two adds up exactly down the hierarchy.
const LAYER: f32 = 1.0 / 1024.0;

/// A [`Stage`] as a component, for machines that name each other. It dereferences to the stage.
///
/// The entity's [`Transform`] places the stage. Each object gets an entity below it, with a [`StageObject`].
/// A tick marks the component as changed only when some machine changes state.
///
/// # Panics
///
/// Dereferencing panics if the Rust of one of the stage's own machines reaches it through the world.
#[derive(Component, Debug)]
#[require(Transform, Visibility, StagePointer)]
#[component(on_discard = despawn_mirrors)]
pub struct MachineStage {
    /// Taken out during its own tick, when its machines' Rust has the whole world.
    stage: Option<Box<Stage<Ecs>>>,
    mirrors: HashMap<ObjectId, Mirror>,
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

#[derive(Debug)]
struct Mirror {
    entity: Entity,
    parent: Entity,
    /// In front of the stage's entity, not of the parent's.
    depth: f32,
    pose: Pose,
    look: Look,
}

const IN_ITS_OWN_TICK: &str = "this stage is the one that is running; its machines' Rust has `cx` instead";

impl MachineStage {
    /// The entity that shows an object, from the end of the object's first tick.
    pub fn entity(&self, object: impl Into<ObjectId>) -> Option<Entity> {
        self.mirrors.get(&object.into()).map(|mirror| mirror.entity)
    }
}

impl From<Stage<Ecs>> for MachineStage {
    fn from(stage: Stage<Ecs>) -> Self {
        Self { stage: Some(Box::new(stage)), mirrors: HashMap::new() }
    }
}

impl Default for MachineStage {
    fn default() -> Self {
        Stage::new().into()
    }
}

impl Deref for MachineStage {
    type Target = Stage<Ecs>;

    #[track_caller]
    fn deref(&self) -> &Stage<Ecs> {
        self.stage.as_ref().expect(IN_ITS_OWN_TICK)
    }
}

impl DerefMut for MachineStage {
    #[track_caller]
    fn deref_mut(&mut self) -> &mut Stage<Ecs> {
        self.stage.as_mut().expect(IN_ITS_OWN_TICK)
    }
}

/// A stage that is removed or replaced takes its objects' entities with it.
fn despawn_mirrors(mut world: DeferredWorld<'_>, context: HookContext) {
    let Some(mut component) = world.get_mut::<MachineStage>(context.entity) else { return };
    for mirror in mem::take(&mut component.mirrors).into_values() {
        world.commands().entity(mirror.entity).try_despawn();
    }
}

pub(crate) fn tick_all(
    world: &mut World,
    stages: &mut QueryState<Entity, With<MachineStage>>,
    mut spare: Local<Spare>,
) {
    let delta = world.resource::<Time<Virtual>>().delta();
    let roots: Vec<Entity> = stages.iter(world).collect();
    let loan = spare.lend(world);
    for root in roots {
        tick(loan.ecs.run_as(root, true), delta);
    }
}

fn tick(ecs: &mut Ecs, delta: Duration) {
    let root = ecs.this();
    let Some(mut component) = ecs.get_mut::<MachineStage>(root) else { return };
    let Some(mut stage) = component.bypass_change_detection().stage.take() else { return };

    #[cfg(feature = "live")]
    crate::live::reload(ecs, &mut *stage);
    let result = stage.tick(delta, ecs);
    ecs.report(result);

    let changed_state = ecs.transition_count() > 0;
    // The tick may have despawned the entity, or given it another stage.
    if let Some(mut component) =
        ecs.get_mut::<MachineStage>(root).filter(|component| component.stage.is_none())
    {
        let mut mirrors = mem::take(&mut component.bypass_change_detection().mirrors);
        Showing { world: ecs, root, stage: &stage, mirrors: &mut mirrors, depth: 0.0 }.show();
        if let Some(mut component) = ecs.get_mut::<MachineStage>(root) {
            *component.bypass_change_detection() = MachineStage { stage: Some(stage), mirrors };
            if changed_state {
                component.set_changed();
            }
        }
    }
    ecs.announce();
}

/// Brings a stage's entities into line with its objects.
struct Showing<'a> {
    world: &'a mut World,
    root: Entity,
    stage: &'a Stage<Ecs>,
    mirrors: &'a mut HashMap<ObjectId, Mirror>,
    depth: f32,
}

impl Showing<'_> {
    fn show(mut self) {
        let (stage, root) = (self.stage, self.root);
        for (object, _) in stage.bodies() {
            let mirror = self.mirrors.entry(object).or_insert_with(|| {
                let components =
                    (StageObject { stage: root, object }, Transform::IDENTITY, Visibility::default());
                let entity = self.world.spawn((components, ChildOf(root))).id();
                Mirror { entity, parent: root, depth: 0.0, pose: Pose::ORIGIN, look: Look::default() }
            });
            mirror.depth = 0.0;
        }
        stage.draw(&mut self);
        for (object, body) in stage.bodies() {
            self.place(object, &body);
        }
        for (_, mirror) in self.mirrors.extract_if(|&object, _| stage.body(object).is_none()) {
            // An error means that it went with its parent.
            let _ = self.world.try_despawn(mirror.entity);
        }
    }

    fn place(&mut self, object: ObjectId, body: &kareta::Body) {
        let parent = self.stage.parent(object).and_then(|parent| self.mirrors.get(&parent));
        let (parent, parent_depth) = parent.map_or((self.root, 0.0), |parent| (parent.entity, parent.depth));
        let Some(mirror) = self.mirrors.get_mut(&object) else { return };
        if mirror.depth == 0.0 {
            mirror.look.draw_nothing(self.world, mirror.entity, body.alpha);
        }
        let Ok(mut entity) = self.world.get_entity_mut(mirror.entity) else { return };
        if mem::replace(&mut mirror.parent, parent) != parent {
            entity.insert(ChildOf(parent));
        }
        let heading = self.stage.heading(object).unwrap_or_default();
        let pose = Pose::new(body, heading, mirror.depth - parent_depth);
        if pose != mirror.pose
            && let Some(mut transform) = entity.get_mut::<Transform>()
        {
            pose.write_changes(mem::replace(&mut mirror.pose, pose), &mut transform);
        }
    }
}

impl Canvas for Showing<'_> {
    fn draw(&mut self, drawn: &kareta::Sprite<'_>) {
        let Some(mirror) = self.mirrors.get_mut(&drawn.object) else { return };
        self.depth += LAYER;
        mirror.depth = self.depth;
        let pivot = look::pivot(|name| self.stage.param(drawn.object, name));
        mirror.look.draw(self.world, mirror.entity, drawn, pivot);
    }
}
