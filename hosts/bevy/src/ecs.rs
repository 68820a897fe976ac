//! The host that machines run with, which is their way into the world.

use std::collections::HashSet;
use std::mem;
use std::ops::{Deref, DerefMut};

use bevy::prelude::*;
use kareta::{Audio, Faults, Host, ObjectId, Picture, Sound, Transition};

use crate::{Faulted, Pictures, SoundAction, SoundRequest, Transitioned};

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
#[derive(Debug)]
pub struct Ecs {
    /// The app's world while machines run. A `Stage` keeps one host type for life, so it cannot borrow it.
    world: World,
    entity: Entity,
    on_stage: bool,
    transitions: Vec<Transitioned>,
}

impl Ecs {
    /// The entity whose [`StateMachine`](crate::StateMachine) or [`MachineStage`](crate::MachineStage) is
    /// running.
    pub fn this(&self) -> Entity {
        self.entity
    }

    /// That entity, to change or despawn.
    ///
    /// # Panics
    ///
    /// If it was despawned earlier in this tick.
    #[track_caller]
    pub fn this_mut(&mut self) -> EntityWorldMut<'_> {
        self.world.entity_mut(self.entity)
    }

    /// Runs one entity's machine or stage.
    pub(crate) fn run_as(&mut self, entity: Entity, on_stage: bool) -> &mut Self {
        (self.entity, self.on_stage) = (entity, on_stage);
        self
    }

    /// How many transitions the running entity has made in this tick.
    pub(crate) fn transition_count(&self) -> usize {
        self.transitions.len()
    }

    /// Tells the game of transitions. The machine must be back on its entity, where observers look for it.
    pub(crate) fn announce(&mut self) {
        for transition in self.transitions.drain(..) {
            self.world.write_message(transition.clone());
            self.world.trigger(transition);
        }
        self.world.flush();
    }

    pub(crate) fn report<T>(&mut self, result: Result<T, Faults>) -> Option<T> {
        let log = |faults: Faults| {
            error!("{}: {faults}", self.entity);
            let entity = self.entity;
            self.world.write_message_batch(faults.into_iter().map(|fault| Faulted { entity, fault }));
        };
        result.map_err(log).ok()
    }

    fn request(&mut self, object: Option<ObjectId>, action: SoundAction) {
        let object = object.filter(|_| self.on_stage);
        self.world.write_message(SoundRequest { entity: self.entity, object, action });
    }
}

/// An [`Ecs`] between ticks, when it holds an empty world.
pub(crate) struct Spare(Ecs);

impl Default for Spare {
    fn default() -> Self {
        Self(Ecs {
            world: World::new(),
            entity: Entity::PLACEHOLDER,
            on_stage: false,
            transitions: Vec::new(),
        })
    }
}

impl Spare {
    /// Moves the world into the host, until the result is dropped.
    pub fn lend<'a>(&'a mut self, world: &'a mut World) -> Loan<'a> {
        mem::swap(world, &mut self.0.world);
        Loan { ecs: &mut self.0, home: world }
    }
}

/// Gives the world back even if a machine's Rust panics.
pub(crate) struct Loan<'a> {
    pub ecs: &'a mut Ecs,
    home: &'a mut World,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        mem::swap(self.home, &mut self.ecs.world);
    }
}

impl Deref for Ecs {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Ecs {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

/// The products that `if { buy=… }` counts as bought.
#[derive(Resource, Clone, Debug, Default)]
pub struct Purchases(pub HashSet<String>);

impl Host for Ecs {
    fn picture(&self, res: &str) -> Option<Picture> {
        self.world.resource::<Pictures>().measure(res, &self.world)
    }

    fn purchased(&self, product: &str) -> bool {
        self.world.resource::<Purchases>().0.contains(product)
    }

    fn audio(&mut self) -> Option<&mut dyn Audio> {
        Some(self)
    }

    fn transitioned(&mut self, transition: &Transition<'_>) {
        self.transitions.push(Transitioned {
            entity: self.entity,
            object: self.on_stage.then_some(transition.object),
            machine: transition.machine.to_owned(),
            from: transition.from.map(str::to_owned),
            to: transition.to.to_owned(),
            at: transition.at,
            cause: transition.cause,
        });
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
