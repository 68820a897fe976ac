//! Where the pointer is, and what it has pressed and holds.

use crate::ObjectId;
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

#[derive(Clone, Copy, Debug, Default)]
pub struct PointerState {
    /// `None` before the first pointer input, and after a `Cancel`.
    position: Option<Vec2>,
    press: Option<Press>,
    /// A `Down` has been given since the stage was made or loaded, so a press is not from a save.
    has_been_pressed: bool,
}

impl PointerState {
    #[inline]
    pub fn position(&self) -> Option<Vec2> {
        self.position
    }

    pub fn set_position(&mut self, position: Option<Vec2>) {
        self.position = position;
    }

    /// Notes an input as the game gives it, before it is handled.
    pub fn note_input(&mut self, input: Pointer) {
        self.has_been_pressed |= matches!(input, Pointer::Down(_));
    }

    pub fn has_been_pressed(&self) -> bool {
        self.has_been_pressed
    }

    #[inline]
    pub fn press(&self) -> Option<Press> {
        self.press
    }

    pub fn begin_press(&mut self, press: Press) {
        self.press = Some(press);
    }

    pub fn end_press(&mut self) {
        self.press = None;
    }

    /// Begins or ends the hold of the pressed object.
    pub fn set_grab(&mut self, grab: Option<Grab>) {
        if let Some(press) = &mut self.press {
            press.grab = grab;
        }
    }

    /// Rules out a click, if the pressed object is held.
    pub fn note_dragged(&mut self) {
        if let Some(press) = &mut self.press {
            press.dragged |= press.grab.is_some();
        }
    }

    /// The object that follows the pointer, and how it was taken hold of.
    #[inline]
    pub fn held(&self) -> Option<(ObjectId, Grab)> {
        let press = self.press.as_ref()?;
        Some((press.object, press.grab?))
    }
}

#[cfg(test)]
mod tests {
    use super::{Grab, ObjectId, Pointer, PointerState, Press, Vec2};

    const PRESS: Press = Press { object: ObjectId::ACTOR, origin: Vec2::ZERO, grab: None, dragged: false };

    #[test]
    fn only_a_held_object_is_dragged_and_its_press_outlasts_the_hold() {
        let mut pointer = PointerState::default();
        pointer.begin_press(PRESS);
        pointer.note_dragged();
        assert!(pointer.held().is_none() && pointer.press().is_some_and(|press| !press.dragged));
        pointer.set_grab(Some(Grab { object: Vec2::ZERO, pointer: Vec2::ONE }));
        pointer.note_dragged();
        assert_eq!(
            pointer.held().map(|(object, grab)| (object, grab.pointer)),
            Some((PRESS.object, Vec2::ONE))
        );
        pointer.set_grab(None);
        assert!(pointer.held().is_none() && pointer.press().is_some_and(|press| press.dragged));
    }

    #[test]
    fn a_loaded_press_is_not_one_that_the_game_gave() {
        let mut pointer = PointerState::default();
        pointer.begin_press(PRESS);
        pointer.note_input(Pointer::Move(Vec2::ONE));
        assert!(!pointer.has_been_pressed());
        pointer.note_input(Pointer::Down(Vec2::ONE));
        pointer.note_input(Pointer::Up(Vec2::ONE));
        assert!(pointer.has_been_pressed());
    }
}
