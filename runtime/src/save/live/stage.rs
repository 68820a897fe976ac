//! Reloads a stage's machines, and adds scripts to it.

use super::{Change, Loader, Reloadable, Running, add_retune, carry_notes, in_place, rehome};
use crate::graph::{Retune, Revision};
use crate::save::error::{Checked, damaged};
use crate::save::format::{self, Role};
use crate::save::restore::{self, restore_states};
use crate::save::{SaveError, capture, scripts};
use crate::scene::{Action, Delivery, ObjectIndex, Pool, PoolId, Queued, Scene};
use crate::turn::{Interpreted, Reviser, Scripted, empty_store};
use crate::{Spawn, Stage};
use alloc::{collections::BTreeMap, string::String, sync::Arc, vec, vec::Vec};

/// By pool.
type Changes<'a> = [Option<&'a Change>];

/// Takes a script's name and its text.
type Parse = fn(&str, &str) -> Result<Arc<dyn Interpreted>, String>;

fn is_for(change: &Change, pool: &Pool) -> bool {
    match &change.replaces {
        Some(old) => pool.revision.as_ref().is_some_and(|own| Arc::ptr_eq(own, old)),
        None => change.is_for(pool.graph),
    }
}

fn pool_ids() -> impl Iterator<Item = PoolId> {
    (0..u16::MAX).map(PoolId::new)
}

pub(super) fn members(scene: &Scene, pool: PoolId) -> Vec<ObjectIndex> {
    scene.pool_at(pool).objects().iter().copied().filter(|index| !index.is_none()).collect()
}

/// It comes before the calls that the game has queued, as the edit is in force at once.
pub(super) fn post(scene: &mut Scene, index: ObjectIndex, retune: Retune) {
    let delivery = Delivery { target: scene.id(index), sender: None, action: Action::Retune(retune) };
    scene.queue.push_first_call(Queued::Delivery(delivery));
}

impl<H> Reloadable for Stage<H> {
    const IS_ACTOR: bool = false;

    fn running(&self) -> Vec<Running> {
        let compiled = self.scene.pools().iter().filter(|pool| scripts::text(pool).is_none());
        compiled.map(|pool| Running { built: pool.graph.built(), revision: pool.revision.clone() }).collect()
    }

    fn scripts(&self) -> Vec<Arc<dyn Revision>> {
        let pools = self.scene.pools().iter().filter(|pool| scripts::text(pool).is_some());
        pools.filter_map(|pool| pool.revision.clone()).collect()
    }

    fn revise(&mut self, changes: &[Change]) -> Result<(), SaveError> {
        if self.scene.queue.is_ticking() {
            return Err(SaveError::Interrupted);
        }
        let mut has_retunes = false;
        self.scene.queue.retain_waiting(|delivery| {
            has_retunes |= matches!(delivery.action, Action::Retune(_));
            true
        });
        let pools = self.scene.pools().iter();
        let changes: Vec<_> = pools.map(|pool| changes.iter().find(|it| is_for(it, pool))).collect();
        let changed = || pool_ids().zip(&changes).filter_map(|(pool, change)| Some((pool, (*change)?)));
        // A script's events may have changed too, so those on their way must be read again.
        let suits = |(pool, change): (PoolId, &Change)| {
            change.replaces.is_none() && in_place::suits(self.scene.pool_at(pool), &*change.program)
        };
        if changed().all(suits) {
            changed().for_each(|(pool, change)| in_place::revise(self, pool, &change.program));
        } else {
            self.rebuild(&changes)?;
        }
        changed().for_each(|(pool, change)| self.reapply(pool, change));
        if has_retunes {
            join_retunes(&mut self.scene);
        }
        Ok(())
    }

    fn set_reviser(&mut self, reviser: &Reviser) {
        self.runners.reviser = Some(reviser.clone());
    }
}

impl<H> Stage<H> {
    #[doc(hidden)]
    pub fn __spawn_script(&mut self, program: &Arc<dyn Interpreted>) -> Spawn<'_, Scripted> {
        let pool = self.runners.register_script(&mut self.scene, program);
        Spawn::script(&mut self.scene, pool)
    }

    fn rebuild(&mut self, changes: &Changes<'_>) -> Checked {
        let old = &self.scene;
        let (mut saved, events) = capture::of_listed(old, self.pace, &vec![true; changes.len()])?;
        for object in &mut saved.objects {
            let pool = old.node(ObjectIndex::new(object.id.index)).pool();
            if let (Role::Machine(machine), Some(Some(change))) = (&mut object.role, changes.get(pool.get()))
            {
                rehome(change.program.graph(), machine);
            }
        }
        let Stage { mut scene, runners, .. } = restore::build(&saved, true, |loader| {
            loader.stage.runners = self.runners.clone();
            loader.adopt_pools(old, changes);
            events
                .iter()
                .filter(|&&(pool, _)| scripts::text(old.pool_at(pool)).is_none())
                .for_each(|&(pool, event)| loader.payloads.entry(pool).or_default().push_back(event));
            saved.objects.iter().try_for_each(|object| adopt(&mut loader.stage.scene, old, object))
        })?;
        // A load would take each press for one that the player has long let go of.
        scene.pointer.clone_from(&old.pointer);
        (self.scene, self.runners) = (scene, runners);
        Ok(())
    }

    fn reapply(&mut self, pool: PoolId, change: &Change) {
        if change.set_ups.is_empty() {
            return;
        }
        let mut all = Vec::new();
        for index in members(&self.scene, pool) {
            let (node, is_paused) = (*self.scene.node(index), self.scene.is_paused(index));
            change.reapply(self.scene.pool_at(pool).registers(node.slot()), node.entered_state(), &mut all);
            for it in &all {
                if it.in_next_turn || is_paused {
                    post(&mut self.scene, index, it.retune);
                }
                if it.at_once && !is_paused {
                    self.retune_at_once(index, it.retune);
                }
            }
            // A write may have moved the end of a flight.
            if !all.is_empty() && node.has_entered() && !is_paused {
                self.scene.schedule(index, self.scene.now());
            }
        }
    }
}

fn join_retunes(scene: &mut Scene) {
    let mut by_object = BTreeMap::new();
    scene.queue.retain_waiting(|delivery| {
        let Action::Retune(retune) = delivery.action else { return true };
        add_retune(by_object.entry(delivery.target.index).or_default(), retune);
        false
    });
    for (index, retunes) in by_object {
        retunes.into_iter().rev().for_each(|retune| post(scene, ObjectIndex::new(index), retune));
    }
}

fn adopt(scene: &mut Scene, old: &Scene, object: &format::Object) -> Checked {
    let Role::Machine(machine) = &object.role else { return Ok(()) };
    let index = ObjectIndex::new(object.id.index);
    let (node, pool) = (old.node(index), old.node(index).pool());
    scene.join_pool(index, pool);
    restore_states(scene, index, pool, machine).map_err(|error| error.of(object.id))?;
    let (slot, before, after) = (scene.node(index).slot(), old.pool_at(pool), scene.pool_at_mut(pool));
    carry_notes(
        (before.graph, before.registers(node.slot())),
        node.state(),
        after.graph,
        &mut after.registers_mut(slot),
    );
    Ok(())
}

impl<H> Loader<'_, H> {
    /// Adds each pool of a scene, under the same number, with its structs and events but no objects yet.
    fn adopt_pools(&mut self, old: &Scene, changes: &Changes<'_>) {
        let Stage { scene, runners, .. } = &mut self.stage;
        for (number, (pool, change)) in old.pools().iter().zip(changes).enumerate() {
            let program = change.map(|it| &it.program).or(runners.by_pool[number].program.as_ref());
            let script = program.filter(|_| scripts::text(pool).is_some());
            let mut store = script.map_or_else(|| pool.store.clone(), empty_store);
            store.compact(pool.objects());
            let id = scene.add_pool(change.map_or(pool.graph, |it| it.program.graph()), pool.machine, store);
            scene.pool_at_mut(id).revision.clone_from(&pool.revision);
            change.iter().for_each(|change| runners.interpret(scene, id, change.program.clone()));
        }
    }

    /// Gives the objects of each script in the save their states.
    ///
    /// # Errors
    /// A text is refused, or does not fit its objects.
    pub fn enlist_scripts(&mut self, parse: Parse) -> Checked {
        let Stage { scene, runners, .. } = &mut self.stage;
        for (number, format::Script { name, text }) in self.saved.scripts.iter().enumerate() {
            let Some(objects) = self.waiting.remove(&*scripts::numbered(number)) else { continue };
            let known = runners.by_pool.len();
            let pool = runners.register_script(scene, &parse(name, text).map_err(damaged)?);
            if pool.get() < known {
                return Err(damaged(format_args!("it holds the script {name:?} twice")));
            }
            for (object, machine) in objects {
                let index = ObjectIndex::new(object.id.index);
                scene.join_pool(index, pool);
                restore_states(scene, index, pool, machine).map_err(|error| error.of(object.id))?;
            }
        }
        Ok(())
    }
}
