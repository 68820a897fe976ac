//! The host that machines run with, which is their way into the world.

use std::collections::HashSet;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, mem};

use bevy::prelude::*;
use kareta::{Audio, Faults, Host, ObjectId, Picture, Sound, Transition};

use crate::catalogue::{Catalogue, Latest};
use crate::outbox::{Job, Outbox};
use crate::{Faulted, Pictures, SoundAction, SoundRequest, Transitioned, pose, stage};

/// The host of every machine in Bevy. It dereferences to the app's [`World`].
///
/// With the line `host Ecs;`, a machine's Rust has all of the world as `cx.host`.
///
/// ```
/// # use bevy::prelude::*;
/// # use kareta_bevy::Ecs;
/// #[derive(Resource)]
/// struct Score(u32);
///
/// kareta::machine! {
///     struct Coin;
///     host Ecs;
///
///     st = "shining" {
///         click { do=(cx.host.resource_mut::<Score>().0 += 1) go="taken" }
///     }
///     st = "taken" {
///         alpha { ta=0 t=200 do=(cx.host.this_mut().despawn()) }
///     }
/// }
/// ```
pub struct Ecs {
    /// The app's world, unless the machine has no `host` line. A `Stage` keeps one host type for life, so it cannot
    /// borrow it.
    world: Option<Box<World>>,
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) outbox: Outbox,
    entity: Entity,
    on_stage: bool,
    /// Whether what is running is still on its entity.
    is_at_home: Option<IsAtHome>,
    /// What the running machine takes its entity's transform to be.
    watched: Option<Transform>,
    has_broken_off: AtomicBool,
    /// Takes the place of an entity that is gone.
    ghost: Option<Entity>,
    /// How many transitions the running entity has made in this tick.
    pub(crate) transitions: usize,
}

type IsAtHome = fn(&World, Entity) -> bool;

impl Ecs {
    /// The entity whose [`StateMachine`](crate::StateMachine) or [`MachineStage`](crate::MachineStage) is
    /// running.
    pub fn this(&self) -> Entity {
        self.entity
    }

    /// That entity, to change or despawn.
    ///
    /// Once it is despawned, as it may be in an `exit`, this is an empty entity that lasts until the tick ends.
    pub fn this_mut(&mut self) -> EntityWorldMut<'_> {
        let mut candidates = [self.entity].into_iter().chain(self.ghost);
        match candidates.find(|&entity| self.get_entity(entity).is_ok()) {
            Some(entity) => self.entity_mut(entity),
            None => {
                let ghost = self.spawn_empty().id();
                self.ghost = Some(ghost);
                self.entity_mut(ghost)
            }
        }
    }

    pub(crate) fn without_world(catalogue: &Arc<Catalogue>) -> Self {
        Self {
            world: None,
            catalogue: catalogue.clone(),
            outbox: Outbox::default(),
            entity: Entity::PLACEHOLDER,
            on_stage: false,
            is_at_home: None,
            watched: None,
            has_broken_off: AtomicBool::new(false),
            ghost: None,
            transitions: 0,
        }
    }

    /// Moves the world into a host, for the length of `work`.
    pub(crate) fn with_world(world: &mut World, work: impl FnOnce(&mut Self)) {
        let Some(Latest(catalogue)) = world.get_resource() else { return };
        let mut ecs = Self::without_world(catalogue);
        let spare = world.get_resource_or_init::<SpareWorld>().0.take();
        mem::swap(world, ecs.world.insert(spare.unwrap_or_default()));
        let mut loan = Loan { ecs, home: world };
        work(&mut loan.ecs);
    }

    /// Runs one entity's machine or stage, until `is_at_home` fails.
    pub(crate) fn run_as(&mut self, entity: Entity, on_stage: bool, is_at_home: Option<IsAtHome>) {
        (self.entity, self.on_stage, self.is_at_home) = (entity, on_stage, is_at_home);
        (self.watched, self.transitions) = (None, 0);
    }

    /// Has an actor's tick break off when the entity's transform is no longer this.
    pub(crate) fn watch(&mut self, transform: Option<Transform>) {
        self.watched = transform;
        *self.has_broken_off.get_mut() = false;
    }

    pub(crate) fn has_broken_off(&mut self) -> bool {
        *self.has_broken_off.get_mut()
    }

    /// The entity's transform, if the machine's Rust could have written to it.
    pub(crate) fn transform(&self) -> Option<Transform> {
        self.world.as_ref()?.get(self.entity).copied()
    }

    /// Does what the tick has left. The machine must be back on its entity, where observers look for it.
    pub(crate) fn deliver(&mut self) {
        let Some(world) = &mut self.world else { return };
        if let Some(ghost) = self.ghost.take() {
            self.outbox.push(ghost, Job::Despawn);
        }
        self.outbox.deliver(world);
    }

    pub(crate) fn report<T>(&mut self, result: Result<T, Faults>) -> Option<T> {
        let log = |faults: Faults| {
            let entity = self.entity;
            error!("{entity}: {faults}");
            for fault in faults {
                self.outbox.push(entity, Job::Faulted(Faulted { entity, fault }));
            }
        };
        result.map_err(log).ok()
    }

    pub(crate) fn request(&mut self, object: Option<ObjectId>, action: SoundAction) {
        let (entity, object) = (self.entity, object.filter(|_| self.on_stage));
        self.outbox.push(entity, Job::Sound(SoundRequest { entity, object, action }));
    }
}

/// The empty world that stands in the app during a loan. A new one takes long to make.
#[derive(Resource, Default)]
struct SpareWorld(Option<Box<World>>);

/// Gives the world back even if a machine's Rust panics.
struct Loan<'a> {
    ecs: Ecs,
    home: &'a mut World,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let Some(mut world) = self.ecs.world.take() else { return };
        mem::swap(self.home, &mut world);
        if let Some(mut spare) = self.home.get_resource_mut::<SpareWorld>() {
            spare.0 = Some(world);
        }
    }
}

const HAS_WORLD: &str = "Rust that can name this host runs with the world";

impl Deref for Ecs {
    type Target = World;

    fn deref(&self) -> &World {
        self.world.as_ref().expect(HAS_WORLD)
    }
}

impl DerefMut for Ecs {
    fn deref_mut(&mut self) -> &mut World {
        self.world.as_mut().expect(HAS_WORLD)
    }
}

impl fmt::Debug for Ecs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ecs").field("entity", &self.entity).finish_non_exhaustive()
    }
}

/// The products that `if { buy=… }` counts as bought.
#[derive(Resource, Clone, Debug, Default)]
pub struct Purchases(pub HashSet<String>);

impl Host for Ecs {
    fn picture(&self, res: &str) -> Option<Picture> {
        let Some(world) = &self.world else { return self.catalogue.pictures.get(res)?.picture };
        world.resource::<Pictures>().sheets.get(res)?.measure(world.get_resource(), world.get_resource())
    }

    fn purchased(&self, product: &str) -> bool {
        let bought = self.world.as_ref().map(|world| &world.resource::<Purchases>().0);
        bought.unwrap_or(&self.catalogue.purchases).contains(product)
    }

    fn audio(&mut self) -> Option<&mut dyn Audio> {
        Some(self)
    }

    fn transitioned(&mut self, transition: &Transition<'_>) {
        self.transitions += 1;
        let transitioned = Transitioned {
            entity: self.entity,
            object: self.on_stage.then_some(transition.object),
            machine: transition.machine.to_owned(),
            from: transition.from.map(str::to_owned),
            to: transition.to.to_owned(),
            at: transition.at,
            cause: transition.cause,
        };
        self.outbox.push(self.entity, Job::Transitioned(transitioned));
    }

    fn __is_gone(&self) -> bool {
        self.is_at_home.is_some_and(|is_at_home| !is_at_home(self, self.entity))
    }

    fn __has_news(&self) -> bool {
        let has_news =
            self.transform().zip(self.watched).is_some_and(|(new, old)| !pose::is_same(&new, &old));
        if has_news {
            self.has_broken_off.store(true, Ordering::Relaxed);
        }
        has_news
    }

    fn __hides(&self, object: ObjectId) -> bool {
        self.on_stage && stage::is_hidden(self, self.entity, object)
    }
}

impl Audio for Ecs {
    fn play(&mut self, sound: &Sound<'_>) {
        let &Sound { object, name, kind, looped, volume, .. } = sound;
        self.request(Some(object), SoundAction::Play { name: name.to_owned(), kind, looped, volume });
    }

    fn preload(&mut self, name: &str) {
        self.request(None, SoundAction::Preload(name.to_owned()));
    }

    fn stop_music(&mut self) {
        self.request(None, SoundAction::StopMusic);
    }

    fn stop_sounds(&mut self, object: ObjectId) {
        self.request(Some(object), SoundAction::StopSounds);
    }

    fn set_volume(&mut self, object: ObjectId, volume: f32) {
        self.request(Some(object), SoundAction::SetVolume(volume));
    }
}
