//! Lends out each object's body, on that object's own clock.

use super::{Reader, Tree};
use crate::Picture;
use crate::body::{BodyMut, BodyView, DetailStore, Details, Pose};
use crate::scene::index::ObjectIndex;
use crate::slab::prefetch;
use crate::time::Time;

impl Tree {
    /// By index, vacant ones included.
    #[inline]
    pub fn poses(&self) -> &[Pose] {
        &self.poses
    }

    #[inline]
    pub fn detail_store(&self) -> &DetailStore {
        &self.details
    }

    #[inline]
    pub fn pose(&self, index: ObjectIndex) -> &Pose {
        &self.poses[index.get()]
    }

    #[inline]
    pub fn details(&self, index: ObjectIndex) -> &Details {
        self.details.get(self.node(index).details)
    }

    /// Begins to bring later objects into the cache, for a pass in spawn order. They mostly lie in that order.
    #[inline]
    pub fn prefetch_after(&self, index: ObjectIndex) {
        const AHEAD: usize = 16;
        prefetch(&self.nodes, index.get() + AHEAD);
        prefetch(&self.poses, index.get() + AHEAD);
        self.details.prefetch_after(self.node(index).details);
    }

    /// For changes that move nothing.
    pub fn details_mut(&mut self, index: ObjectIndex) -> &mut Details {
        self.details.get_mut(&mut self.nodes[index.get()].details)
    }

    /// The body when the stage's clock reads `now`.
    #[inline]
    pub(in crate::scene) fn view(
        &self,
        index: ObjectIndex,
        now: Time,
        picture: Option<Picture>,
    ) -> BodyView<'_> {
        self.details.view(self.pose(index), self.node(index).details, self.own_time(index, now), picture)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::scene) fn body_mut(&mut self, index: ObjectIndex, now: Time) -> BodyMut<'_> {
        self.note_changed(index);
        self.lanes_mut(index, now)
    }

    /// For starting and ending glides, at a moment ahead of the stage's clock.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::scene) fn lanes_mut(&mut self, index: ObjectIndex, now: Time) -> BodyMut<'_> {
        self.changes.note(index, Reader::Pointer.bit());
        let now = self.own_time(index, now);
        self.details.edit(&mut self.poses[index.get()], &mut self.nodes[index.get()].details, now)
    }

    #[inline]
    pub fn is_paused(&self, index: ObjectIndex) -> bool {
        self.pose(index).is(Pose::PAUSED)
    }

    /// Whether the pointer and other objects can hit it.
    #[inline]
    pub fn is_tangible(&self, index: ObjectIndex) -> bool {
        !self.pose(index).is(Pose::PAUSED | Pose::DEAD)
            && self.details(index).solid != 0.0
            && self.is_visible(index)
    }

    pub(in crate::scene) fn stop_clock(&mut self, index: ObjectIndex, now: Time) {
        self.details_mut(index).paused_at = self.own_time(index, now);
        self.hold_clock(index, now);
        self.poses[index.get()].flags |= Pose::PAUSED;
    }

    /// The caller delays whatever was under way.
    pub(in crate::scene) fn start_clock(&mut self, index: ObjectIndex) {
        self.poses[index.get()].flags &= !Pose::PAUSED;
    }
}
