//! Keeps a dragged object under the pointer, whatever its own motions do meanwhile.
//!
//! The place where it is held is the start of its position's track, and readers are given that. The motions
//! run on unseen. They are *anchored*, by a write of that place, only when the pointer moves it, when one of
//! them starts or stops, and when the hold ends; so the result does not depend on where ticks end.

use super::{ObjectIndex, Scene};
use crate::body::Param;
use glam::Vec2;

impl Scene {
    #[inline]
    pub fn is_held(&self, index: ObjectIndex) -> bool {
        self.pointer.hold_of(|| self.id(index)).is_some()
    }

    #[inline]
    pub fn held_objects(&self) -> impl Iterator<Item = ObjectIndex> {
        self.pointer
            .presses()
            .filter(|press| press.grab.is_some())
            .filter_map(|press| self.index(press.object))
    }

    /// Moves an object that is held. Staying in place writes nothing, since each write rounds a motion.
    pub fn hold_at(&mut self, index: ObjectIndex, place: Vec2) {
        let bits = |place: Vec2| place.to_array().map(f32::to_bits);
        if self.layout().held_at(index).is_some_and(|held| bits(held) != bits(place)) {
            self.put(index, place);
        }
    }

    /// If an object is held, has its motions go on from that place.
    #[inline]
    pub fn anchor(&mut self, index: ObjectIndex) {
        if let Some(place) = self.layout().held_at(index)
            && place != self.view(index).position().into()
        {
            self.put(index, place);
        }
    }

    fn put(&mut self, index: ObjectIndex, place: Vec2) {
        self.body_mut(index).write(&[(Param::X, place.x), (Param::Y, place.y)]);
    }

    /// Ends a pressed object's hold. The press goes on, so the object still gets its release.
    pub fn let_go(&mut self, index: ObjectIndex) {
        self.anchor(index);
        self.pointer.set_grab(self.id(index), None);
        self.stir(index);
    }
}
