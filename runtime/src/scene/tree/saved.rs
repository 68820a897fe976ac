//! What a save needs of the tree, so that a loaded stage gives out the same ids and random numbers.

use super::Tree;
use crate::ObjectId;
use crate::body::Pose;
use crate::random::Stream;
use crate::scene::index::ObjectIndex;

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

    /// Makes a reserved object alive, and not paused.
    pub fn revive(&mut self, index: ObjectIndex, place: u64, stream: Stream) {
        let node = self.node_mut(index);
        (node.place, node.stream) = (place, stream);
        self.poses[index.get()].flags = 0;
    }
}
