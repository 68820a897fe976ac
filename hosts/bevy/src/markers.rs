//! States as query filters and run conditions.

use std::any::TypeId;
use std::sync::Arc;

use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use crate::{FitsEntity, StateMachine};

/// Adds [`mark_state`](Self::mark_state) to an [`App`].
pub trait MarkStates {
    /// Keeps the component `C` on just those entities whose [`StateMachine`] is in this state, or in one nested in it.
    ///
    /// Call it before any such machine is spawned. One component may mark several states.
    fn mark_state<M: FitsEntity, C: Component + Default>(&mut self, state: M::State) -> &mut Self;
}

impl MarkStates for App {
    fn mark_state<M: FitsEntity, C: Component + Default>(&mut self, state: M::State) -> &mut Self {
        let marker = Marker {
            machine: TypeId::of::<M>(),
            component: TypeId::of::<C>(),
            holds: Arc::new(move |entity| {
                entity.get::<StateMachine<M>>().map(|machine| machine.is_in(state))
            }),
            set: |entity, is_on| match (is_on, entity.contains::<C>()) {
                (true, false) => _ = entity.insert(C::default()),
                (false, true) => _ = entity.remove::<C>(),
                _ => {}
            },
        };
        Arc::make_mut(&mut self.world_mut().get_resource_or_init::<Markers>().0).push(marker);
        self
    }
}

/// A run condition: some [`StateMachine`] of this type is in this state, or in one nested in it.
pub fn any_in<M: FitsEntity>(state: M::State) -> impl Fn(Query<&StateMachine<M>>) -> bool + Clone {
    move |machines| machines.iter().any(|machine| machine.is_in(state))
}

#[derive(Resource, Default)]
pub struct Markers(Arc<Vec<Marker>>);

type Holds = Arc<dyn Fn(EntityRef<'_>) -> Option<bool> + Send + Sync>;

#[derive(Clone)]
struct Marker {
    machine: TypeId,
    component: TypeId,
    /// `None` if the entity has no such machine.
    holds: Holds,
    set: fn(&mut EntityWorldMut<'_>, bool),
}

pub fn update(world: &mut World, entity: Entity) {
    set_where(world, entity, |marker, entity| (marker.holds)(entity).is_some());
}

/// Follows the removal of a machine.
pub fn clear<M: FitsEntity>(world: &mut DeferredWorld<'_>, entity: Entity) {
    let is_own = |marker: &Marker| marker.machine == TypeId::of::<M>();
    if world.get_resource::<Markers>().is_some_and(|markers| markers.0.iter().any(is_own)) {
        world.commands().queue(move |world: &mut World| set_where(world, entity, |marker, _| is_own(marker)));
    }
}

fn set_where(world: &mut World, entity: Entity, applies: impl Fn(&Marker, EntityRef<'_>) -> bool) {
    let markers = world.resource::<Markers>().0.clone();
    for marker in markers.iter() {
        // An observer of the last marker may have despawned it.
        let Ok(found) = world.get_entity(entity) else { return };
        if applies(marker, found) {
            let mut alike = markers.iter().filter(|other| other.component == marker.component);
            let is_on = alike.any(|other| (other.holds)(found) == Some(true));
            (marker.set)(&mut world.entity_mut(entity), is_on);
        }
    }
}
