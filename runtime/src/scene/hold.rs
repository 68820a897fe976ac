//! Keeps a dragged object under the pointer, whatever its own motions do meanwhile.
//!
//! The place where it is held is the start of its position's track, and readers are given that. The motions
//! run on unseen. They are *anchored*, by a write of that place, only when the pointer moves it, when one of
//! them starts or stops, and when the hold ends; so the result does not depend on where ticks end.

use super::{Grab, Scene};
use crate::body::{BodyView, Param};
use crate::value::LARGEST;
use glam::{Affine2, Vec2};

impl Scene {
    #[inline]
    fn grab(&self, index: u32) -> Option<Grab> {
        self.pointer.press.as_ref().filter(|press| press.object == self.id(index))?.grab
    }

    #[inline]
    pub fn is_held(&self, index: u32) -> bool {
        self.grab(index).is_some()
    }

    #[inline]
    pub fn held_object(&self) -> Option<u32> {
        self.index(self.pointer.press.as_ref().filter(|press| press.grab.is_some())?.object)
    }

    /// The position of an object, if it is held.
    #[inline]
    pub fn held_at(&self, index: u32) -> Option<Vec2> {
        self.is_held(index).then(|| self.pose(index).position().from.into())
    }

    /// Takes an object's own space into its parent's, given its view.
    #[inline]
    pub fn transform(&self, index: u32, view: &BodyView<'_>) -> Affine2 {
        let transform = view.transform();
        self.held_at(index).map_or(transform, |translation| Affine2 { translation, ..transform })
    }

    /// Where a held object would be with no limits.
    pub fn dragged_position(&self, index: u32) -> Option<Vec2> {
        let (grab, pointer) = (self.grab(index)?, self.in_parent(index, self.pointer.position?)?);
        Some((grab.object + (pointer - grab.pointer)).clamp(Vec2::splat(-LARGEST), Vec2::splat(LARGEST)))
    }

    /// Moves an object that is held. Staying in place writes nothing, since each write rounds a motion.
    pub fn hold_at(&mut self, index: u32, place: Vec2) {
        let bits = |place: Vec2| place.to_array().map(f32::to_bits);
        if self.held_at(index).is_some_and(|held| bits(held) != bits(place)) {
            self.put(index, place);
        }
    }

    /// If an object is held, has its motions go on from that place.
    #[inline]
    pub fn anchor(&mut self, index: u32) {
        if let Some(place) = self.held_at(index)
            && place != self.view(index).position().into()
        {
            self.put(index, place);
        }
    }

    fn put(&mut self, index: u32, place: Vec2) {
        self.body_mut(index).write(&[(Param::X, place.x), (Param::Y, place.y)]);
    }

    /// Ends the pressed object's hold. The press goes on, so the object still gets its release.
    pub fn let_go(&mut self, index: u32) {
        self.anchor(index);
        if let Some(press) = &mut self.pointer.press {
            press.grab = None;
        }
    }
}
