//! Where the parts of a body live: all together for an actor, and in a shared store for a stage.

use super::angle::LARGE_ANGLE;
use super::effects::{Effects, NO_EFFECTS, Scratch};
use super::form::Form;
use super::look::Look;
use super::track::{Easing, eased};
use super::view::placement;
use super::{Body, BodyMut, BodyView, Details, Lane, Pose};
use crate::host::Picture;
use crate::slab::{NIL, Slab, prefetch, push_lean};
use crate::time::Time;
use alloc::vec::Vec;
use glam::Affine2;

/// How many looks ahead a loop over bodies fetches. Objects mostly get theirs in the order of their poses.
const LOOKS_AHEAD: usize = 48;
const DETAILS_AHEAD: u32 = 12;

/// A body with room for all its parts.
#[derive(Clone, Debug)]
pub struct WholeBody {
    pose: Pose,
    look: Look,
    details: Details,
    effects: Effects,
}

impl WholeBody {
    pub const NEW: Self =
        Self { pose: Pose::NEW, look: Look::NEW, details: Details::NEW, effects: Effects::NONE };

    #[inline]
    pub fn view(&self, now: Time, picture: Option<Picture>) -> BodyView<'_> {
        BodyView {
            pose: &self.pose,
            look: &self.look,
            details: &self.details,
            effects: &self.effects,
            now,
            picture,
        }
    }

    #[inline]
    pub fn edit(&mut self, now: Time) -> BodyMut<'_> {
        BodyMut {
            pose: &mut self.pose,
            home: Home::Whole(&mut self.look, &mut self.details, &mut self.effects),
            now,
        }
    }
}

/// The looks and details of a stage's objects. Each object holds its *slot* here, which is `NIL` until it needs one.
#[derive(Debug, Default)]
pub struct DetailStore {
    /// By slot. A look is idle unless its pose has `LOOK`.
    looks: Vec<Look>,
    details: Slab<Details>,
    /// A freed entry is empty, and keeps its memory.
    effects: Slab<Effects>,
}

clone_reusing_memory!(DetailStore { looks, details, effects });

impl DetailStore {
    #[inline]
    pub fn get(&self, slot: u32) -> &Details {
        if slot == NIL { &Details::NEW } else { &self.details[slot] }
    }

    /// For changes that a [`Body`] does not show.
    #[inline]
    pub fn get_mut(&mut self, slot: &mut u32) -> &mut Details {
        let slot = self.ensure(slot);
        &mut self.details[slot]
    }

    #[inline]
    fn ensure(&mut self, slot: &mut u32) -> u32 {
        if *slot == NIL {
            *slot = self.insert();
        }
        *slot
    }

    fn insert(&mut self) -> u32 {
        let slot = self.details.insert(Details::NEW);
        match self.looks.get_mut(slot as usize) {
            Some(look) => *look = Look::NEW,
            None => push_lean(&mut self.looks, Look::NEW),
        }
        slot
    }

    pub fn free(&mut self, slot: u32) {
        if slot == NIL {
            return;
        }
        let effects = self.details[slot].effects;
        if effects != NIL {
            self.effects[effects].motions.clear();
            self.effects[effects].path.clear();
            self.effects.free(effects);
        }
        self.details.free(slot);
    }

    /// An object with motions among its effects is `DETAILED`.
    #[inline]
    fn effects(&self, pose: &Pose, details: &Details) -> &Effects {
        if pose.is(Pose::DETAILED) && details.effects != NIL {
            &self.effects[details.effects]
        } else {
            &NO_EFFECTS
        }
    }

    fn effects_mut(&mut self, slot: &mut u32) -> &mut Effects {
        let slot = self.ensure(slot);
        let index = &mut self.details[slot].effects;
        if *index == NIL {
            *index = self.effects.recycle().unwrap_or_else(|| self.effects.insert(Effects::NONE));
        }
        &mut self.effects[*index]
    }

    #[inline]
    fn look(&self, pose: &Pose) -> &Look {
        if pose.is(Pose::LOOK) { &self.looks[pose.look()] } else { &Look::NEW }
    }

    #[inline]
    pub fn has_looks(&self) -> bool {
        !self.looks.is_empty()
    }

    /// Begins to bring a pose's look into the cache.
    #[inline]
    pub fn prefetch_look(&self, pose: &Pose) {
        if pose.is(Pose::LOOK) {
            prefetch(&self.looks, pose.look());
        }
    }

    /// Begins to bring into the cache what a collision test reads, some slots further on.
    #[inline]
    pub fn prefetch_after(&self, slot: u32) {
        if let Some(details) = self.details.get(slot.saturating_add(DETAILS_AHEAD)) {
            prefetch(&details.size, 0);
            prefetch(core::slice::from_ref(&details.visible), 0);
        }
    }

    /// Cold, so that a loop over bodies saves its registers only on the way here.
    #[cold]
    #[inline(never)]
    fn call(&self, slot: u32, lane: Lane, progress: f32) -> f32 {
        if let Some(coming) = self.details.get(slot + DETAILS_AHEAD) {
            prefetch(&coming.called, lane as usize);
        }
        self.details[slot].called[lane as usize].map_or(progress, |ease| eased(ease, progress))
    }

    /// A body when the stage's clock reads `now`.
    #[inline]
    pub fn view<'a>(
        &'a self,
        pose: &'a Pose,
        slot: u32,
        now: Time,
        picture: Option<Picture>,
    ) -> BodyView<'a> {
        let details = self.get(slot);
        let now = if pose.is(Pose::PAUSED) { details.paused_at } else { now };
        BodyView { pose, look: self.look(pose), details, effects: self.effects(pose, details), now, picture }
    }

    /// `slot` is not read unless the change needs it, so a glide's hand-over leaves it out of the cache.
    #[inline]
    pub fn edit<'a>(&'a mut self, pose: &'a mut Pose, slot: &'a mut u32, now: Time) -> BodyMut<'a> {
        BodyMut { pose, home: Home::Stored(self, slot), now }
    }

    #[inline]
    pub fn looks(&self) -> Looks<'_> {
        Looks(&self.looks, self)
    }

    /// Whether [`Looks::quick_body`] can read this pose.
    #[inline]
    pub fn is_quick(pose: &Pose) -> bool {
        !pose.is(Pose::PAUSED | Pose::DEAD | Pose::DETAILED)
    }
}

/// All that a loop over bodies needs of a store.
#[derive(Clone, Copy)]
pub struct Looks<'a>(&'a [Look], &'a DetailStore);

impl Looks<'_> {
    /// A body without a look at its details, between ticks and before `Pose::YOUNG`.
    ///
    /// Inlined, it works out only what its caller reads, and takes half as long.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn quick_body(self, pose: &Pose, now: Time) -> Body {
        if !pose.is(Pose::LOOK) {
            return pose.turned_body(now);
        }
        prefetch(self.0, pose.look() + LOOKS_AHEAD);
        self.0[pose.look()].body(pose, now, |lane, progress| self.1.call(pose.look() as u32, lane, progress))
    }

    /// Bit for bit a view's `transform` and `alpha`, between ticks. `None` if they need more than `quick_body` reads.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn quick_placement(self, pose: &Pose, now: Time) -> Option<(Affine2, f32)> {
        if !DetailStore::is_quick(pose) || now >= Pose::YOUNG {
            return None;
        }
        let turns = if pose.is(Pose::LOOK) { self.0[pose.look()].turns } else { pose.turns() };
        let Body { position, angle, scale, alpha, .. } = self.quick_body(pose, now);
        let is_small = |degrees: f32| degrees.abs() < LARGE_ANGLE;
        let is_small = turns == 0 && is_small(pose.angle().from[0]) && (angle == 0.0 || is_small(angle));
        is_small.then(|| (placement(position, scale, angle), alpha))
    }
}

/// The look and details of a body that is being changed.
pub enum Home<'a> {
    Whole(&'a mut Look, &'a mut Details, &'a mut Effects),
    Stored(&'a mut DetailStore, &'a mut u32),
}

impl BodyMut<'_> {
    /// Without the picture, so not for reading sizes.
    #[inline]
    pub fn view(&self) -> BodyView<'_> {
        let (details, effects) = match &self.home {
            Home::Whole(_, details, effects) => (&**details, &**effects),
            Home::Stored(store, slot) => (store.get(**slot), store.effects(self.pose, store.get(**slot))),
        };
        BodyView { pose: self.pose, look: self.look(), details, effects, now: self.now, picture: None }
    }

    /// For changes that a [`Body`] does not show.
    pub fn details(&mut self) -> &mut Details {
        match &mut self.home {
            Home::Whole(_, details, _) => details,
            Home::Stored(store, slot) => store.get_mut(slot),
        }
    }

    /// For changes that a [`Body`] shows.
    pub(super) fn shown_details(&mut self) -> &mut Details {
        self.pose.flags |= Pose::DETAILED;
        self.details()
    }

    pub(super) fn effects(&mut self) -> &mut Effects {
        self.pose.flags |= Pose::DETAILED;
        self.unshown_effects()
    }

    pub fn scratch(&mut self) -> &mut Scratch {
        &mut self.unshown_effects().scratch
    }

    fn unshown_effects(&mut self) -> &mut Effects {
        match &mut self.home {
            Home::Whole(.., effects) => effects,
            Home::Stored(store, slot) => store.effects_mut(slot),
        }
    }

    #[inline]
    pub(super) fn look(&self) -> &Look {
        match &self.home {
            Home::Whole(look, ..) => look,
            Home::Stored(store, _) => store.look(self.pose),
        }
    }

    #[inline]
    pub(super) fn look_mut(&mut self) -> &mut Look {
        if !self.pose.is(Pose::LOOK) {
            self.add_look();
        }
        match &mut self.home {
            Home::Whole(look, ..) => look,
            Home::Stored(store, _) => &mut store.looks[self.pose.look()],
        }
    }

    /// Gives a lane an ease, whose `form` this is. Returns the form that it had.
    #[inline]
    pub(super) fn set_form(&mut self, lane: Lane, ease: Option<Easing>, form: Form) -> Form {
        let old = core::mem::replace(&mut self.look_mut().forms[lane as usize], form);
        if form == Form::CALLED {
            let details = match &mut self.home {
                Home::Whole(_, details, _) => &mut **details,
                Home::Stored(store, _) => &mut store.details[self.pose.look() as u32],
            };
            details.called[lane as usize] = ease;
        }
        old
    }

    fn add_look(&mut self) {
        let turns = self.pose.turns();
        self.pose.set_look(match &mut self.home {
            Home::Whole(..) => 0,
            Home::Stored(store, slot) => store.ensure(slot),
        });
        self.look_mut().turns = turns;
    }

    /// Returns the body to the quickest way of reading that it allows.
    #[inline]
    pub(super) fn simplify(&mut self) {
        if self.pose.is(Pose::DETAILED)
            && !self.view().details.show()
            && self.view().effects.motions.is_empty()
        {
            self.pose.flags &= !Pose::DETAILED;
        }
        if self.pose.is(Pose::LOOK) && self.look().is_idle() {
            self.pose.set_turns(self.look().turns);
            self.pose.flags &= !Pose::LOOK;
        }
    }
}
