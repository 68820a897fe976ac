//! What a save needs of the tree, so that a loaded stage gives out the same ids and random numbers.

use super::Tree;
use crate::body::Pose;
use crate::limits::DEEPEST;
use crate::random::Stream;
use crate::scene::index::ObjectIndex;
use crate::{FaultCause, ObjectId};

impl Tree {
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The ids that vacant indices will give. Retired ones come first, with the generation that no object gets.
    pub fn vacant_ids(&self) -> impl Iterator<Item = ObjectId> {
        let all = (0..self.poses.len() as u32).map(ObjectIndex::new);
        let retired =
            all.filter(|&index| self.pose(index).is(Pose::DEAD) && self.pose(index).generation == u32::MAX);
        retired.chain(self.vacant.iter().copied()).map(|index| self.id(index))
    }

    /// Sets an index that has just been added aside for this id. It is not alive until `revive`.
    pub fn reserve(&mut self, id: ObjectId) {
        self.poses[id.index as usize] = Pose::at_rest(id.generation, Pose::DEAD);
    }

    /// Takes what `vacant_ids` and `spawned` gave.
    pub fn restore_vacant(&mut self, vacant: &[ObjectId], spawned: u64) {
        let usable = vacant.iter().filter(|id| id.generation != u32::MAX);
        self.vacant.extend(usable.map(|id| ObjectIndex::new(id.index)));
        self.spawned = spawned;
    }

    /// Gives a loaded object its parent, unless that is missing or would close a cycle. It looks at no more ancestors
    /// than an object may have, so all objects' depths must be checked afterwards.
    pub fn restore_parent(&mut self, index: ObjectIndex, parent: ObjectId) -> Result<(), FaultCause> {
        let parent = self.index(parent).ok_or(FaultCause::NoParent)?;
        self.check_depth(parent)?;
        if self.is_within(parent, index) {
            return Err(FaultCause::OwnDescendant);
        }
        self.set_parent(index, parent);
        Ok(())
    }

    pub fn check_depth(&self, index: ObjectIndex) -> Result<(), FaultCause> {
        self.lineage(index).nth(usize::from(DEEPEST) + 1).map_or(Ok(()), |_| Err(FaultCause::TooDeep))
    }

    /// Makes a reserved object alive, and not paused.
    pub fn revive(&mut self, index: ObjectIndex, place: u64, stream: Stream) {
        let node = self.node_mut(index);
        (node.place, node.stream) = (place, stream);
        self.poses[index.get()].flags = 0;
    }
}
