//! Lends out each object's body, on that object's own clock.

use super::Tree;
use crate::Picture;
use crate::body::{BodyMut, BodyView, Extra, ExtraSource, Pose};
use crate::scene::index::ObjectIndex;
use crate::slab::NIL;
use crate::time::Time;

impl Tree {
    /// By index, vacant ones included.
    #[inline]
    pub fn poses(&self) -> &[Pose] {
        &self.poses
    }

    #[inline]
    pub(in crate::scene) fn poses_mut(&mut self) -> &mut [Pose] {
        &mut self.poses
    }

    #[inline]
    pub fn pose(&self, index: ObjectIndex) -> &Pose {
        &self.poses[index.get()]
    }

    #[inline]
    pub fn extra(&self, index: ObjectIndex) -> &Extra {
        match self.node(index).extra {
            NIL => &Extra::NEW,
            extra => &self.extras[extra],
        }
    }

    /// For changes that move nothing.
    pub fn extra_mut(&mut self, index: ObjectIndex) -> &mut Extra {
        let extra = &mut self.nodes[index.get()].extra;
        if *extra == NIL {
            *extra = self.extras.insert(Extra::NEW);
        }
        &mut self.extras[*extra]
    }

    /// The body when the stage's clock reads `now`.
    #[inline]
    pub(in crate::scene) fn view(
        &self,
        index: ObjectIndex,
        now: Time,
        picture: Option<Picture>,
    ) -> BodyView<'_> {
        let (pose, extra) = (self.pose(index), self.extra(index));
        let now = if pose.is(Pose::PAUSED) { extra.paused_at } else { now };
        BodyView { pose, extra, now, picture }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::scene) fn body_mut(&mut self, index: ObjectIndex, now: Time) -> BodyMut<'_> {
        let source = ExtraSource::Pooled(&mut self.extras, &mut self.nodes[index.get()].extra);
        BodyMut { pose: &mut self.poses[index.get()], source, now }
    }

    #[inline]
    pub fn is_paused(&self, index: ObjectIndex) -> bool {
        self.pose(index).is(Pose::PAUSED)
    }

    /// Whether the pointer and other objects can hit it.
    #[inline]
    pub fn is_tangible(&self, index: ObjectIndex) -> bool {
        !self.pose(index).is(Pose::PAUSED | Pose::DEAD) && self.extra(index).solid != 0.0
    }

    pub(in crate::scene) fn stop_clock(&mut self, index: ObjectIndex, now: Time) {
        self.extra_mut(index).paused_at = now;
        self.poses[index.get()].flags |= Pose::PAUSED;
    }

    /// The caller delays whatever was under way.
    pub(in crate::scene) fn start_clock(&mut self, index: ObjectIndex) {
        self.poses[index.get()].flags &= !Pose::PAUSED;
    }
}
