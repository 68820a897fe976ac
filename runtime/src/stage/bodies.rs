//! The loop over every body, which a game runs each frame.

use crate::body::{DetailStore, Looks, Pose};
use crate::scene::Scene;
use crate::slab::prefetch;
use crate::time::Time;
use crate::{Body, ObjectId};

/// Processors do not read ahead by themselves past the end of a page of memory.
const POSES_A_PAGE: usize = 4096 / size_of::<Pose>();

/// Written out, so that the caller's loop holds one test and the arithmetic, and nothing else.
pub struct Bodies<'a> {
    scene: &'a Scene,
    poses: &'a [Pose],
    looks: Looks<'a>,
    next: usize,
    now: Time,
    /// The flags of a pose that can be read the quickest way; none has them once the clock is too old or
    /// is not the only one, or while a pose moves away from where its object is held.
    quick: u32,
}

impl<'a> Bodies<'a> {
    #[inline]
    pub fn new(scene: &'a Scene) -> Self {
        let strays = scene.held_objects().any(|held| scene.tree.pose(held).position().is_moving());
        let quick =
            if scene.now() < Pose::YOUNG && !strays && !scene.tree.has_clocks() { 0 } else { u32::MAX };
        Self {
            scene,
            poses: scene.tree.poses(),
            looks: scene.tree.detail_store().looks(),
            next: 0,
            now: scene.now(),
            quick,
        }
    }
}

impl Iterator for Bodies<'_> {
    type Item = (ObjectId, Body);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        let pose = self.poses.get(self.next)?;
        prefetch(self.poses, self.next + POSES_A_PAGE);
        let id = ObjectId { index: self.next as u32, generation: pose.generation };
        let (id, body) = if pose.flags == self.quick {
            (id, pose.plain_body(self.now))
        } else if self.quick == 0 && DetailStore::is_quick(pose) {
            (id, self.looks.quick_body(pose, self.now))
        } else {
            let found = next_live(self.scene, self.next)?;
            self.next = found.0.index as usize;
            found
        };
        self.next += 1;
        Some((id, body))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.poses.len() - self.next))
    }
}

#[cold]
fn next_live(scene: &Scene, from: usize) -> Option<(ObjectId, Body)> {
    let index = scene.tree.indices_from(from).next()?;
    let (pose, now) = (scene.tree.pose(index), scene.tree.own_time(index, scene.now()));
    let is_quick = DetailStore::is_quick(pose) && now < Pose::YOUNG && !scene.is_held(index);
    let body =
        if is_quick { scene.tree.detail_store().looks().quick_body(pose, now) } else { scene.body(index) };
    Some((scene.id(index), body))
}
