//! Where the mouse and each finger are, and what they have pressed and hold.

use super::trails::Trails;
use crate::ObjectId;
use crate::limits::MOST_FINGERS;
use alloc::vec::Vec;
use glam::Vec2;

/// What a mouse or a finger did, in the stage's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pointer {
    /// It was pressed here. A press that is still going on is cancelled first.
    Down(Vec2),
    /// It moved here, pressed or not.
    Move(Vec2),
    /// It was released here.
    Up(Vec2),
    /// It is gone, and is over nothing. A press ends with `release`, but no `drop`, `throw` or `click`.
    Cancel,
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    /// It is never paused, but it may have been despawned.
    pub object: ObjectId,
    /// Where it began, on the stage.
    pub origin: Vec2,
    /// While the object follows the pointer.
    pub grab: Option<Grab>,
    /// The pointer has dragged the object too far for a click.
    pub dragged: bool,
}

/// The object's position and the pointer's when the hold began, in the parent's space.
#[derive(Clone, Copy, Debug)]
pub struct Grab {
    pub object: Vec2,
    pub pointer: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointerId {
    #[default]
    Mouse,
    Finger(u64),
}

/// The mouse, or a finger that is down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub id: PointerId,
    /// `None` before its first input, and after a `Cancel`.
    pub position: Option<Vec2>,
    /// No two are on one object.
    pub press: Option<Press>,
    /// It came down on an object that another pointer was pressing, so its release does nothing.
    pub swallowed: bool,
}

/// What `drop { moved }` and `throw { flick }` ask of the release that is being handled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Release {
    /// The pressed object, if it was dragged too far for a click.
    pub dragged: Option<ObjectId>,
    /// The pointer's, in the space of the pressed object's parent.
    pub velocity: Vec2,
}

#[derive(Debug, Default)]
pub struct PointerState {
    mouse: Spot,
    /// In the order that they came down.
    fingers: Vec<Spot>,
    /// The position of the pointer that was heard from last.
    latest: Option<Vec2>,
    /// The objects that a finger, and not the mouse, was in at their last sample. Sorted.
    hovers: Vec<(ObjectId, u64)>,
    pub trails: Trails,
    /// Only while an input is handled: the pointer that caused it.
    pub cause: Option<PointerId>,
    /// Only while one is handled.
    pub release: Option<Release>,
    /// The mouse has been given a `Down` since the stage was made or loaded, so its press is not from a save.
    has_been_pressed: bool,
    /// The fingers that were down in a save, and that the game has not pressed or lifted since.
    loaded: Vec<u64>,
}

clone_reusing_memory!(PointerState {
    mouse,
    fingers,
    latest,
    hovers,
    trails,
    cause,
    release,
    has_been_pressed,
    loaded
});

impl PointerState {
    /// The mouse, then the fingers.
    #[inline]
    pub fn spots(&self) -> impl Iterator<Item = &Spot> {
        core::iter::once(&self.mouse).chain(&self.fingers)
    }

    fn spots_mut(&mut self) -> impl Iterator<Item = &mut Spot> {
        core::iter::once(&mut self.mouse).chain(&mut self.fingers)
    }

    pub fn mouse(&self) -> &Spot {
        &self.mouse
    }

    pub fn spot(&self, who: PointerId) -> Option<&Spot> {
        self.spots().find(|spot| spot.id == who)
    }

    fn change(&mut self, who: PointerId, change: impl FnOnce(&mut Spot)) {
        if let Some(spot) = self.spots_mut().find(|spot| spot.id == who) {
            change(spot);
        }
    }

    /// Makes room for a pointer that comes down. Returns `false` if there are too many.
    pub fn admit(&mut self, who: PointerId) -> bool {
        if self.spot(who).is_none() && self.fingers.len() < MOST_FINGERS {
            self.fingers.push(Spot { id: who, ..Spot::default() });
        }
        self.spot(who).is_some()
    }

    /// Forgets a finger. The mouse stays where it is.
    pub fn lift(&mut self, who: PointerId) {
        self.fingers.retain(|spot| spot.id != who);
        self.set_swallowed(who, false);
    }

    /// That of the pointer that caused the current input, or else of the one heard from last.
    pub fn position(&self) -> Option<Vec2> {
        self.cause.and_then(|who| self.spot(who)).map_or(self.latest, |spot| spot.position)
    }

    pub fn set_position(&mut self, who: PointerId, position: Option<Vec2>) {
        self.change(who, |spot| spot.position = position);
        self.latest = position.or_else(|| self.spots().filter_map(|spot| spot.position).last());
    }

    #[cfg(feature = "serde")]
    pub fn set_latest(&mut self, position: Option<Vec2>) {
        self.latest = position;
    }

    pub fn set_swallowed(&mut self, who: PointerId, swallowed: bool) {
        self.change(who, |spot| spot.swallowed = swallowed);
    }

    /// Notes an input as the game gives it, before it is handled.
    pub fn note_input(&mut self, who: PointerId, input: Pointer) {
        match (who, input) {
            (_, Pointer::Move(_)) => {}
            (PointerId::Mouse, _) => self.has_been_pressed |= matches!(input, Pointer::Down(_)),
            (PointerId::Finger(finger), _) => self.loaded.retain(|&other| other != finger),
        }
    }

    pub fn has_been_pressed(&self) -> bool {
        self.has_been_pressed
    }

    #[cfg(feature = "serde")]
    pub fn note_loaded(&mut self, finger: u64) {
        self.loaded.push(finger);
    }

    /// A finger that is down only because it was in a save.
    pub fn loaded_finger(&self) -> Option<u64> {
        self.loaded.first().copied()
    }

    #[inline]
    pub fn presses(&self) -> impl Iterator<Item = &Press> {
        self.spots().filter_map(|spot| spot.press.as_ref())
    }

    pub fn presser(&self, object: ObjectId) -> Option<PointerId> {
        self.spots().find(|spot| spot.press.is_some_and(|press| press.object == object)).map(|spot| spot.id)
    }

    pub fn begin_press(&mut self, who: PointerId, press: Press) {
        self.change(who, |spot| spot.press = Some(press));
    }

    pub fn end_press(&mut self, who: PointerId) {
        self.change(who, |spot| spot.press = None);
        self.trails.forget(who);
    }

    /// Begins or ends the hold of a pressed object.
    pub fn set_grab(&mut self, object: ObjectId, grab: Option<Grab>) {
        let presses = self.spots_mut().filter_map(|spot| spot.press.as_mut());
        presses.filter(|press| press.object == object).for_each(|press| press.grab = grab);
    }

    /// Rules out a click, if the pointer holds an object.
    pub fn note_dragged(&mut self, who: PointerId) {
        self.change(who, |spot| {
            spot.press.iter_mut().for_each(|press| press.dragged |= press.grab.is_some())
        });
    }

    /// How an object that follows a pointer was taken hold of, and that pointer. `object` is asked only if something
    /// is held, which spares most callers a fetch from memory.
    #[inline]
    pub fn hold_of(&self, object: impl Fn() -> ObjectId) -> Option<(Grab, &Spot)> {
        if self.may_be_pressed() { self.find_hold(&object) } else { None }
    }

    /// A quick test, which spares hot paths a loop over the pointers.
    #[inline]
    fn may_be_pressed(&self) -> bool {
        self.mouse.press.is_some() || !self.fingers.is_empty()
    }

    #[inline(never)]
    fn find_hold(&self, object: &dyn Fn() -> ObjectId) -> Option<(Grab, &Spot)> {
        self.spots().find_map(|spot| {
            let press = spot.press.as_ref()?;
            press.grab.filter(|_| press.object == object()).map(|grab| (grab, spot))
        })
    }

    /// Notes which pointer is in an object, and returns the one that was.
    #[inline]
    pub fn note_hover(&mut self, object: ObjectId, who: Option<PointerId>) -> PointerId {
        let place = self.hovers.binary_search_by_key(&object, |hover| hover.0);
        let was = place.map_or(PointerId::Mouse, |place| PointerId::Finger(self.hovers.remove(place).1));
        if let Some(PointerId::Finger(finger)) = who {
            self.hovers.insert(place.unwrap_or_else(|place| place), (object, finger));
        }
        was
    }

    pub fn forget_hovers(&mut self, is_gone: impl Fn(ObjectId) -> bool) {
        self.hovers.retain(|hover| !is_gone(hover.0));
    }

    #[cfg(feature = "serde")]
    pub fn hovers(&self) -> &[(ObjectId, u64)] {
        &self.hovers
    }
}

#[cfg(test)]
mod tests {
    use super::PointerId::Mouse;
    use super::{Grab, ObjectId, Pointer, PointerState, Press, Vec2};

    const PRESS: Press = Press { object: ObjectId::ACTOR, origin: Vec2::ZERO, grab: None, dragged: false };

    #[test]
    fn only_a_held_object_is_dragged_and_its_press_outlasts_the_hold() {
        let held = |pointer: &PointerState| pointer.hold_of(|| PRESS.object).map(|(grab, _)| grab.pointer);
        let dragged = |pointer: &PointerState| pointer.mouse().press.map(|press| press.dragged);
        let mut pointer = PointerState::default();
        pointer.begin_press(Mouse, PRESS);
        pointer.note_dragged(Mouse);
        assert_eq!((held(&pointer), dragged(&pointer)), (None, Some(false)));
        pointer.set_grab(PRESS.object, Some(Grab { object: Vec2::ZERO, pointer: Vec2::ONE }));
        pointer.note_dragged(Mouse);
        assert_eq!(held(&pointer), Some(Vec2::ONE));
        pointer.set_grab(PRESS.object, None);
        assert_eq!((held(&pointer), dragged(&pointer)), (None, Some(true)));
    }

    #[test]
    fn a_loaded_press_is_not_one_that_the_game_gave() {
        let mut pointer = PointerState::default();
        pointer.begin_press(Mouse, PRESS);
        pointer.note_input(Mouse, Pointer::Move(Vec2::ONE));
        assert!(!pointer.has_been_pressed());
        pointer.note_input(Mouse, Pointer::Down(Vec2::ONE));
        pointer.note_input(Mouse, Pointer::Up(Vec2::ONE));
        assert!(pointer.has_been_pressed());
    }
}
