//! What a tick leaves to be done to the world, once its machines are back in their components.

use bevy::prelude::*;

use crate::look::Change;
use crate::{Faulted, SoundRequest, StageObject, Transitioned, bind, markers};

pub enum Job {
    Look(Change),
    /// The state may differ from what the entity's markers say.
    Mark,
    Mirror(StageObject),
    Place(Transform),
    Adopt(Entity),
    Despawn,
    Transitioned(Transitioned),
    Faulted(Faulted),
    Sound(SoundRequest),
}

#[derive(Default)]
pub struct Outbox {
    /// These come first, so that observers of the others find their entities up to date.
    changes: Vec<(Entity, Job)>,
    pub writes: Vec<bind::Write>,
    news: Vec<(Entity, Job)>,
}

impl Outbox {
    pub fn push(&mut self, entity: Entity, job: Job) {
        let is_news = matches!(job, Job::Transitioned(_) | Job::Faulted(_) | Job::Sound(_));
        if is_news { &mut self.news } else { &mut self.changes }.push((entity, job));
    }

    pub fn append(&mut self, other: &mut Self) {
        self.changes.append(&mut other.changes);
        self.writes.append(&mut other.writes);
        self.news.append(&mut other.news);
    }

    /// Has it delivered at the next sync point, in an order that does not depend on which thread ticked what.
    pub fn post(mut self, commands: &mut Commands<'_, '_>) {
        if !self.changes.is_empty() || !self.writes.is_empty() || !self.news.is_empty() {
            self.changes.sort_by_key(|(entity, _)| entity.index());
            self.news.sort_by_key(|(entity, _)| entity.index());
            commands.queue(move |world: &mut World| self.deliver(world));
        }
    }

    pub fn deliver(&mut self, world: &mut World) {
        Self::carry_out(&mut self.changes, world);
        self.writes.drain(..).for_each(|write| write.apply(world));
        Self::carry_out(&mut self.news, world);
        world.flush();
    }

    /// An observer may despawn any entity on the way, so each look-up can fail.
    fn carry_out(jobs: &mut Vec<(Entity, Job)>, world: &mut World) {
        for (entity, job) in jobs.drain(..) {
            match job {
                Job::Look(change) => change.apply(world, entity),
                Job::Mark => markers::update(world, entity),
                Job::Mirror(object) => {
                    let components = (object, Transform::IDENTITY, Visibility::default());
                    insert(world, entity, (components, ChildOf(object.stage)));
                }
                Job::Place(transform) => insert(world, entity, transform),
                Job::Adopt(parent) => insert(world, entity, ChildOf(parent)),
                // An error means that it went with its parent.
                Job::Despawn => _ = world.try_despawn(entity),
                Job::Transitioned(transition) => {
                    world.write_message(transition.clone());
                    world.trigger(transition);
                    world.flush();
                }
                Job::Faulted(fault) => _ = world.write_message(fault),
                Job::Sound(request) => _ = world.write_message(request),
            }
        }
    }
}

fn insert(world: &mut World, entity: Entity, bundle: impl Bundle) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.insert(bundle);
    }
}
