//! Gives a stage the pointers in its own coordinates.

use bevy::picking::pointer::{PointerAction, PointerId};
use bevy::prelude::*;
use kareta::{Pointer, Stage};

use crate::Ecs;
use crate::pointer::Motion;

#[derive(Debug, Default)]
pub struct Presses {
    pub allows_fingers: bool,
    /// The pointer that is down as the stage's mouse. Meanwhile no other is heard as that.
    mouse: Option<PointerId>,
    fingers: Vec<u64>,
}

impl Presses {
    pub fn feed(&mut self, stage: &mut Stage<Ecs>, place: &GlobalTransform, motions: &[Motion]) {
        if self.mouse.is_none() && self.fingers.is_empty() {
            stage.end_loaded_press();
        }
        for &Motion { pointer, action, point, is_taken } in motions {
            let finger = pointer.get_touch_id().filter(|_| self.allows_fingers);
            if finger.is_none() && self.mouse.is_some_and(|by| by != pointer) {
                continue;
            }
            let point = point
                .map(|point| place.affine().inverse().transform_point3(point.extend(0.0)))
                .map(|point| kareta::vec2(point.x, -point.y))
                .filter(|point| point.is_finite());
            let input = match (action, point) {
                (PointerAction::Move { .. }, Some(point)) => Pointer::Move(point),
                (PointerAction::Press(PointerButton::Primary), Some(point)) if !is_taken => {
                    self.lift(finger);
                    match finger {
                        Some(finger) => self.fingers.push(finger),
                        None => self.mouse = Some(pointer),
                    }
                    Pointer::Down(point)
                }
                (PointerAction::Release(PointerButton::Primary), _) if self.lift(finger) => {
                    point.map_or(Pointer::Cancel, Pointer::Up)
                }
                (PointerAction::Cancel, _) => {
                    self.lift(finger);
                    Pointer::Cancel
                }
                _ => continue,
            };
            match finger {
                Some(finger) => stage.touch(finger, input),
                None => stage.pointer(input),
            }
        }
    }

    /// Returns whether that finger, or else the mouse, was down.
    fn lift(&mut self, finger: Option<u64>) -> bool {
        match finger {
            Some(finger) => self.fingers.extract_if(.., |other| *other == finger).count() > 0,
            None => self.mouse.take().is_some(),
        }
    }
}
