//! The scene's typed look-ups.

use super::Machine;
use super::structs::{Housed, Structs};
use crate::graph::StateId;
use crate::id::{Handle, ObjectId};
use crate::operand::Parcel;
use crate::scene::{Action, ObjectIndex, PoolId, Scene};
use crate::slab::push_lean;
use core::any::{Any, TypeId};

impl Scene {
    #[inline]
    pub fn structs<M: Machine>(&self, pool: PoolId) -> Option<&Structs<M>> {
        let (_, all): &Housed<M> = (&*self.pool_at(pool.some()?).store as &dyn Any).downcast_ref()?;
        Some(all)
    }

    #[inline]
    pub fn structs_mut<M: Machine>(&mut self, pool: PoolId) -> Option<&mut Structs<M>> {
        let (_, all): &mut Housed<M> =
            (&mut *self.pool_at_mut(pool.some()?).store as &mut dyn Any).downcast_mut()?;
        Some(all)
    }

    /// Gives a new object its machine.
    pub fn enlist<M: Machine>(&mut self, index: ObjectIndex, pool: PoolId, data: M) {
        self.join_pool(index, pool);
        if let Some(all) = self.structs_mut::<M>(pool) {
            push_lean(&mut all.structs, Some(data));
        }
    }

    /// The index of a live object that runs `M`.
    #[inline]
    pub fn index_of<M: Machine>(&self, id: impl Into<ObjectId>) -> Option<ObjectIndex> {
        self.index(id).filter(|&index| self.pool(index).is_some_and(|pool| pool.machine == TypeId::of::<M>()))
    }

    #[inline]
    pub fn state_of<M: Machine>(&self, handle: Handle<M>) -> Option<M::State> {
        M::__STATES.get(usize::from(self.built_state(self.index_of::<M>(handle)?)?.0)).copied()
    }

    /// An object's state, as the build numbers it.
    #[inline]
    pub fn built_state(&self, index: ObjectIndex) -> Option<StateId> {
        let pool = self.pool(index)?;
        Some(pool.graph.built_state(self.state(index)?, || pool.registers(self.node(index).slot()).words))
    }

    /// One of the build's states, as an object's machine numbers it. `None` if a reload has removed it.
    #[inline]
    pub fn own_state(&self, index: ObjectIndex, built: StateId) -> Option<StateId> {
        self.graph(index)?.own_state(built)
    }

    pub fn is_in<M: Machine>(&self, handle: Handle<M>, state: M::State) -> bool {
        let is_within = |index: ObjectIndex| {
            Some(self.graph(index)?.is_within(self.state(index), self.own_state(index, M::__index(state))?))
        };
        self.index_of::<M>(handle).and_then(is_within) == Some(true)
    }

    pub fn data<M: Machine>(&self, handle: Handle<M>) -> Option<&M> {
        let node = self.node(self.index(handle)?);
        self.structs::<M>(node.pool())?.structs[node.slot().get()].as_ref()
    }

    pub fn data_mut<M: Machine>(&mut self, handle: Handle<M>) -> Option<&mut M> {
        let node = *self.node(self.index(handle)?);
        self.structs_mut::<M>(node.pool())?.structs[node.slot().get()].as_mut()
    }

    /// In spawn order.
    pub fn iter<M: Machine>(&self) -> impl Iterator<Item = (Handle<M>, &M)> {
        let members = self.pool_of(TypeId::of::<M>()).and_then(|pool| {
            Some(self.pool_at(pool).objects().iter().zip(&self.structs::<M>(pool)?.structs))
        });
        members
            .into_iter()
            .flatten()
            .filter_map(|(&index, data)| Some((data.as_ref()?, index)))
            .map(|(data, index)| (Handle::new(self.id(index)), data))
    }

    /// Puts an event in its machine's pool, for a `set` to send.
    pub fn parcel<M: Machine>(&mut self, event: M::Event) -> Parcel {
        let pool = self.pool_of(TypeId::of::<M>())?;
        Some((pool.raw(), self.structs_mut::<M>(pool)?.add_event(event)))
    }

    pub fn post_state<M: Machine>(
        &mut self,
        target: Handle<M>,
        sender: Option<ObjectIndex>,
        state: M::State,
    ) {
        if let Some(index) = self.index_of::<M>(target)
            && let Some(state) = self.own_state(index, M::__index(state))
        {
            self.enqueue(target.id(), sender, self.forcing(index, sender, state));
        }
    }

    pub fn post_go<M: Machine>(
        &mut self,
        target: Handle<M>,
        sender: Option<ObjectIndex>,
        ends: (StateId, StateId),
    ) {
        if let Some((from, to)) =
            self.index_of::<M>(target).and_then(|index| self.graph(index)?.own_edge(ends))
        {
            self.post_to(target.id(), sender, Action::Go { from, to });
        }
    }

    pub fn post_event<M: Machine>(
        &mut self,
        target: Handle<M>,
        sender: Option<ObjectIndex>,
        event: M::Event,
    ) {
        let Some(pool) = self.index(target).map(|index| self.node(index).pool()) else { return };
        if let Some(event) = self.structs_mut::<M>(pool).map(|all| all.add_event(event)) {
            self.post_to(target.id(), sender, Action::Event { pool, event });
        }
    }
}
