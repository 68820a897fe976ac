//! What acts on an object with its descendants: changing parent, pausing and despawning.

use super::Stage;
use super::runner::Job;
use crate::scene::{Action, ObjectIndex};
use crate::used;
use crate::{FaultCause, Host, ObjectId, Target};
use glam::{Affine2, Vec2};

/// Parents and their spaces.
impl<H> Stage<H> {
    /// Queues a change of parent. The child's position, angle, scale, velocity and acceleration are rewritten so
    /// that nothing moves on the stage. A paused child waits until it resumes.
    ///
    /// It is a fault if the parent is gone, is the child or its descendant, or has a scale of 0, or if an object would
    /// have more than 255 ancestors.
    pub fn attach(&mut self, child: impl Target, parent: impl Into<ObjectId>) {
        let parent = parent.into();
        child.each(&mut self.scene, None, |scene, id| scene.post_to(id, None, Action::Attach(parent)));
    }

    /// Like [`attach`](Self::attach), with the stage as the parent.
    pub fn detach(&mut self, child: impl Target) {
        child.each(&mut self.scene, None, |scene, id| scene.post_to(id, None, Action::Detach));
    }

    /// What takes the space that an object's children are in onto the stage. Its origin is the object's pivot.
    #[must_use]
    pub fn transform(&self, id: impl Into<ObjectId>) -> Option<Affine2> {
        self.scene.index(id).map(|index| self.scene.layout().own_to_stage(index))
    }

    /// Where on the stage a point of the space is that this object's children are in.
    #[must_use]
    pub fn to_stage(&self, id: impl Into<ObjectId>, point: impl Into<[f32; 2]>) -> Option<Vec2> {
        Some(self.transform(id)?.transform_point2(point.into().into()))
    }

    /// The reverse of [`to_stage`](Self::to_stage); `None` too if the object is scaled to nothing.
    #[must_use]
    pub fn to_local(&self, id: impl Into<ObjectId>, point: impl Into<[f32; 2]>) -> Option<Vec2> {
        self.scene.layout().in_own(self.scene.index(id)?, point.into().into())
    }
}

impl<H: Host> Stage<H> {
    /// `None` is the stage.
    #[cold]
    pub(super) fn change_parent(&mut self, index: ObjectIndex, parent: Option<ObjectId>) {
        let parent =
            parent.map_or(Ok(ObjectIndex::NONE), |id| self.scene.index(id).ok_or(FaultCause::NoParent));
        if let Err(cause) = parent.and_then(|parent| self.scene.attach(index, parent)) {
            self.scene.report(Some(self.scene.id(index)), cause);
        }
    }

    /// Visits an object and its descendants in spawn order, or against it.
    fn each_in_family(
        &mut self,
        root: ObjectIndex,
        backwards: bool,
        mut visit: impl FnMut(&mut Self, ObjectIndex),
    ) {
        let mut family = core::mem::take(&mut self.scene.spare.objects);
        self.scene.tree.collect_family(root, &mut family);
        if backwards {
            family.reverse();
        }
        family.iter().for_each(|&index| visit(self, index));
        self.scene.spare.objects = family;
    }

    /// Pauses a family that has been attached to a paused parent, unless that has resumed since.
    pub(super) fn pause_with_parent(&mut self, host: &mut H, root: ObjectIndex) {
        if self.scene.node(root).parent().some().is_some_and(|parent| self.scene.is_paused(parent)) {
            self.pause_family(host, root);
        }
    }

    pub(super) fn pause_family(&mut self, host: &mut H, root: ObjectIndex) {
        // A paused object ignores the pointer, so it would never hear of the release.
        if used::POINTER.is_noted() {
            self.cancel_presses_within(host, root);
        }
        self.each_in_family(root, false, |stage, index| stage.scene.pause(index));
    }

    pub(super) fn resume_family(&mut self, root: ObjectIndex) {
        // What waited is older than what is in the queue, so it goes in front, in spawn order.
        self.each_in_family(root, true, |Self { scene, .. }, index| {
            if !scene.is_paused(index) {
                return;
            }
            scene.unpause(index);
            if scene.node(index).has_entered() {
                // Its turn gives it its deadline and its place among the sampled again.
                scene.rouse(index);
            }
            if used::AWAITS.is_noted() {
                scene.wake_senders(index);
            }
            scene.queue.release_held(index);
        });
    }

    pub(super) fn despawn_family(&mut self, host: &mut H, root: ObjectIndex) {
        // The family is listed first, so that an `exit` which attaches its object elsewhere does not save it.
        let (mut family, spawned) =
            (core::mem::take(&mut self.scene.spare.objects), self.scene.tree.spawned());
        self.scene.tree.collect_family(root, &mut family);
        // All leave their states before any is removed, so that an `exit` can still name the others.
        for &index in &family {
            if self.scene.is_paused(index) {
                self.scene.unpause(index);
            }
            self.run(host, index, Job::Leave);
        }
        if self.scene.tree.spawned() != spawned {
            self.scene.tree.add_newborn(&mut family, spawned);
        }
        family.iter().rev().for_each(|&index| self.remove(host, index));
        self.scene.spare.objects = family;
    }

    /// Removes an object, unless it is gone, after any children that are older than it.
    fn remove(&mut self, host: &mut H, index: ObjectIndex) {
        let id = self.scene.id(index);
        if self.scene.index(id).is_none() {
            return;
        }
        while let Some(child) = self.scene.node(index).first_child().some() {
            self.remove(host, child);
        }
        let was_sounding = self.scene.sounds.silence(&mut self.scene.tree, &mut self.scene.names, index);
        if let (true, Some(audio)) = (was_sounding, host.audio()) {
            audio.stop_sounds(id);
        }
        self.scene.remove(index);
    }
}
