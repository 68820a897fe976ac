//! The builder that sets up a new object.

use super::{Machine, Object, OnStage, Runners, RunsOn, Unsealed};
use crate::fault::{Culprit, FaultCause};
use crate::host::Host;
use crate::id::{Handle, ObjectId};
use crate::operand::Name;
use crate::scene::{ObjectIndex, Scene};
use core::marker::PhantomData;

/// Stands for the machine of a [`Spawn`] that has none.
#[derive(Debug)]
pub enum Prop {}

/// Sets up an object that has just been spawned. The object exists whether or not `id` is called.
///
/// A value that is not finite, an unknown parameter or a despawned parent is left out, and is a fault.
pub struct Spawn<'a, M> {
    /// `None` if the spawn was refused.
    object: Option<(&'a mut Scene, ObjectIndex)>,
    /// The command whose Rust is spawning.
    by: Option<Culprit>,
    machine: PhantomData<fn() -> M>,
}

/// Adds an object, unless the one that spawns it may spawn no more.
fn admit(scene: &mut Scene, by: Option<Culprit>) -> Option<ObjectIndex> {
    let Some((by, spawner)) = by.and_then(|by| Some((by, scene.index(by.object?)?))) else {
        return Some(scene.add());
    };
    let added = scene.add_by(spawner);
    added
        .map_err(|cause| cause.into_iter().for_each(|cause| scene.faults.report(by, scene.now(), cause)))
        .ok()
}

impl<M> core::fmt::Debug for Spawn<'_, M> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Spawn").field(&self.object_id()).finish()
    }
}

#[allow(clippy::return_self_not_must_use, reason = "each call acts at once, so a chain may end anywhere")]
impl<'a, M> Spawn<'a, M> {
    pub(crate) const REFUSED: Self = Self { object: None, by: None, machine: PhantomData };

    fn add(scene: &'a mut Scene, by: Option<Culprit>) -> Self {
        let Some(index) = admit(scene, by) else { return Self::REFUSED };
        Self { object: Some((scene, index)), by, machine: PhantomData }
    }

    fn edit(mut self, change: impl FnOnce(&mut Scene, ObjectIndex) -> Result<(), FaultCause>) -> Self {
        if let Some((scene, index)) = &mut self.object {
            match (change(scene, *index), self.by) {
                (Ok(()), _) => {}
                (Err(cause), Some(by)) => scene.faults.report(by, scene.now(), cause),
                (Err(cause), None) => scene.report(Some(scene.id(*index)), cause),
            }
        }
        self
    }

    fn set(self, change: impl FnOnce(&mut Scene, ObjectIndex)) -> Self {
        self.edit(|scene, index| {
            change(scene, index);
            Ok(())
        })
    }

    fn object_id(&self) -> ObjectId {
        self.object.as_ref().map_or(ObjectId::NOBODY, |(scene, index)| scene.id(*index))
    }

    /// Names it, for `obj=` and `find`. Objects that share a name are a group.
    pub fn name(self, name: impl AsRef<str>) -> Self {
        self.set(|scene, index| scene.set_name(index, name.as_ref()))
    }

    /// Makes it a child, which moves, fades, pauses and despawns with its parent. An object may have 255
    /// ancestors.
    pub fn parent(self, parent: impl Into<ObjectId>) -> Self {
        self.edit(|scene, index| scene.set_parent(index, parent.into()))
    }

    /// Sets `x` and `y`.
    pub fn at(self, x: f32, y: f32) -> Self {
        self.with_param("x", x).with_param("y", y)
    }

    /// Sets `w` and `h`.
    pub fn size(self, width: f32, height: f32) -> Self {
        self.with_param("w", width).with_param("h", height)
    }

    /// Gives it a picture, which it keeps until a `draw` replaces it.
    pub fn picture(self, res: impl AsRef<str>) -> Self {
        self.set(|scene, index| scene.set_picture(index, Name::Computed(res.as_ref())))
    }

    /// Sets a body parameter or a var.
    pub fn with_param(self, name: &str, value: f32) -> Self {
        self.edit(|scene, index| OnStage { scene, index }.assign(name, value))
    }
}

#[allow(clippy::return_self_not_must_use, reason = "each call acts at once, so a chain may end anywhere")]
impl<'a, M: Machine> Spawn<'a, M> {
    pub(crate) fn machine<H: Host>(
        scene: &'a mut Scene,
        runners: &mut Runners<H>,
        data: M,
        by: Option<Culprit>,
    ) -> Self
    where
        M: RunsOn<H, Event: Send + Sync> + Send + Sync,
    {
        let mut spawn = Self::add(scene, by);
        if let Some((scene, index)) = &mut spawn.object {
            let pool = runners.register::<M>(scene);
            scene.enlist(*index, pool, data);
            scene.await_entry(*index);
        }
        spawn
    }

    /// Chooses its first state.
    pub fn state(self, state: M::State) -> Self
    where
        M: Unsealed,
    {
        self.set(|scene, index| {
            if let Some(state) = scene.own_state(index, M::__index(state)) {
                scene.tree.start_in(index, state);
            }
        })
    }

    /// The new object.
    #[allow(clippy::must_use_candidate, reason = "ending a chain with it is harmless")]
    pub fn id(self) -> Handle<M> {
        Handle::new(self.object_id())
    }
}

#[allow(clippy::return_self_not_must_use, reason = "each call acts at once, so a chain may end anywhere")]
impl<'a> Spawn<'a, Prop> {
    pub(crate) fn prop(scene: &'a mut Scene, name: &str, by: Option<Culprit>) -> Self {
        Self::add(scene, by).name(name)
    }

    /// Gives it a state, which is any text.
    pub fn state(self, state: impl AsRef<str>) -> Self {
        self.set(|scene, index| {
            let state = scene.names.intern(state.as_ref());
            scene.set_prop_state(index, state);
        })
    }

    /// The new object.
    #[allow(clippy::must_use_candidate, reason = "ending a chain with it is harmless")]
    pub fn id(self) -> ObjectId {
        self.object_id()
    }
}

#[cfg(feature = "live")]
#[allow(clippy::return_self_not_must_use, reason = "each call acts at once, so a chain may end anywhere")]
impl<'a> Spawn<'a, super::Scripted> {
    pub(crate) fn script(scene: &'a mut Scene, pool: crate::scene::PoolId) -> Self {
        Self::add(scene, None).set(|scene, index| {
            scene.join_pool(index, pool);
            scene.await_entry(index);
        })
    }

    /// Chooses its first state, by name. An unknown name or a sealed script is a fault.
    pub fn state(self, state: impl AsRef<str>) -> Self {
        self.edit(|scene, index| {
            let (graph, name) = (scene.pool_at(scene.node(index).pool()).graph, state.as_ref());
            if graph.sealed {
                return Err(FaultCause::Sealed(graph.name));
            }
            scene
                .tree
                .start_in(index, graph.state_named(name).ok_or_else(|| FaultCause::NoState(name.into()))?);
            Ok(())
        })
    }

    /// The new object.
    #[allow(clippy::must_use_candidate, reason = "ending a chain with it is harmless")]
    pub fn id(self) -> ObjectId {
        self.object_id()
    }
}
