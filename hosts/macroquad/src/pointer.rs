//! Turns the window's events into pointer inputs. Polling once a frame would lose a quick click, and would
//! put a press where the pointer went afterwards.

use crate::fingers::Fingers;
use crate::view::Placement;
use kareta::{Affine2, Pointer, Vec2, vec2};
use macroquad::input::{is_mouse_button_down, is_simulating_mouse_with_touch, utils};
use macroquad::miniquad::{EventHandler, MouseButton, TouchPhase};
use std::mem::take;

/// The mouse and the fingers, with their inputs on the stage that have not been asked for yet.
#[derive(Default)]
pub(crate) struct Pointers {
    subscriber: Option<usize>,
    mouse: Mouse,
    /// `None` while fingers act as the mouse.
    fingers: Option<Fingers>,
    /// What took the view onto the stage at the last reading.
    onto_stage: Affine2,
    mouse_inputs: Vec<Pointer>,
    finger_inputs: Vec<(u64, Pointer)>,
}

impl Pointers {
    /// Whether a release is still to come.
    pub(crate) fn is_pressed(&self) -> bool {
        self.mouse.pressed || self.has_fingers_down()
    }

    fn has_fingers_down(&self) -> bool {
        self.fingers.as_ref().is_some_and(|fingers| !fingers.down().is_empty())
    }

    pub(crate) fn allow_fingers(&mut self, allowed: bool) {
        if allowed {
            self.fingers.get_or_insert_default();
        } else if let Some(mut fingers) = self.fingers.take() {
            self.finger_inputs.extend(fingers.cancel_all());
        }
    }

    pub(crate) fn read(&mut self, placement: Placement, camera: Option<Affine2>) {
        let (parts_fingers, is_simulated) = (self.fingers.is_some(), is_simulating_mouse_with_touch());
        let mut events = Events { parts_fingers, is_simulated, ..Events::default() };
        let subscriber = *self.subscriber.get_or_insert_with(utils::register_input_subscriber);
        utils::repeat_all_miniquad_input(&mut events, subscriber);
        self.add(events, is_mouse_button_down(MouseButton::Left), placement, camera);
    }

    fn add(&mut self, events: Events, is_held: bool, placement: Placement, camera: Option<Affine2>) {
        let onto_stage = placement.through(camera);
        let (mut mouse, mut touches) = (Vec::new(), Vec::new());
        // When the camera moves, a pointer that stands still is over something else.
        if std::mem::replace(&mut self.onto_stage, onto_stage) != onto_stage {
            mouse.extend(self.mouse.position.map(Pointer::Move));
            let down = self.fingers.iter().flat_map(Fingers::down);
            touches.extend(down.map(|&(finger, point)| (finger, Pointer::Move(point))));
        }
        if let Some(fingers) = &mut self.fingers {
            for touch in events.touches {
                match touch {
                    Some((finger, input)) => {
                        touches
                            .extend(fingers.translate(finger, input, placement).map(|input| (finger, input)));
                    }
                    None => touches.extend(fingers.cancel_all()),
                }
            }
        }
        // A finger holds macroquad's left button down too.
        let is_held = is_held && !self.has_fingers_down();
        mouse.extend(self.mouse.translate(events.mouse, is_held, placement));
        let on_stage = |input| moved(input, |point| onto_stage.transform_point2(point));
        self.mouse_inputs.extend(mouse.into_iter().map(on_stage));
        self.finger_inputs.extend(touches.into_iter().map(|(finger, input)| (finger, on_stage(input))));
    }

    pub(crate) fn take_mouse_inputs(&mut self) -> Vec<Pointer> {
        take(&mut self.mouse_inputs)
    }

    pub(crate) fn take_finger_inputs(&mut self) -> Vec<(u64, Pointer)> {
        take(&mut self.finger_inputs)
    }
}

/// The same input at another point.
pub(crate) fn moved(input: Pointer, map: impl Fn(Vec2) -> Vec2) -> Pointer {
    match input {
        Pointer::Down(point) => Pointer::Down(map(point)),
        Pointer::Move(point) => Pointer::Move(map(point)),
        Pointer::Up(point) => Pointer::Up(map(point)),
        other => other,
    }
}

#[derive(Default)]
struct Mouse {
    /// Whether the stage was given a press that has not ended.
    pressed: bool,
    /// In the view, unless the stage was told that it is gone.
    position: Option<Vec2>,
}

impl Mouse {
    fn translate(&mut self, mut inputs: Vec<Pointer>, is_held: bool, placement: Placement) -> Vec<Pointer> {
        // macroquad reports a release when a drag comes back into the window, with the button still held.
        let last = inputs.iter_mut().rfind(|input| !matches!(input, Pointer::Move(_)));
        if let (Some(input), true) = (last, is_held)
            && let Pointer::Up(point) = *input
        {
            *input = Pointer::Move(point);
        }
        inputs.into_iter().map(|input| self.on_stage(input, placement)).collect()
    }

    fn on_stage(&mut self, input: Pointer, placement: Placement) -> Pointer {
        let (Pointer::Down(point) | Pointer::Move(point) | Pointer::Up(point)) = input else {
            (self.pressed, self.position) = (false, None);
            return input;
        };
        let point = placement.to_stage(point);
        self.position = (self.pressed || placement.shows(point)).then_some(point);
        match input {
            Pointer::Up(_) if self.pressed => {
                self.pressed = false;
                Pointer::Up(point)
            }
            Pointer::Move(_) if self.pressed => Pointer::Move(point),
            // What is cut off at the view's edge cannot be touched.
            _ if !placement.shows(point) => Pointer::Cancel,
            Pointer::Down(_) => {
                self.pressed = true;
                Pointer::Down(point)
            }
            _ => Pointer::Move(point),
        }
    }
}

/// What the window has reported, in its own pixels.
#[derive(Default)]
struct Events {
    parts_fingers: bool,
    /// macroquad repeats each touch but a cancelling as the left button, just before it reports the touch.
    is_simulated: bool,
    mouse: Vec<Pointer>,
    /// `None` cancels every finger.
    touches: Vec<Option<(u64, Pointer)>>,
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.mouse.push(Pointer::Move(vec2(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse.extend((button == MouseButton::Left).then_some(Pointer::Down(vec2(x, y))));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse.extend((button == MouseButton::Left).then_some(Pointer::Up(vec2(x, y))));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let input = match phase {
            TouchPhase::Started => Pointer::Down(vec2(x, y)),
            TouchPhase::Moved => Pointer::Move(vec2(x, y)),
            TouchPhase::Ended => Pointer::Up(vec2(x, y)),
            TouchPhase::Cancelled => Pointer::Cancel,
        };
        if !self.parts_fingers {
            return self.mouse.extend((input == Pointer::Cancel).then_some(input));
        }
        if self.is_simulated && input != Pointer::Cancel {
            self.mouse.pop_if(|repeated| *repeated == input);
        }
        self.touches.push(Some((id, input)));
    }

    fn window_minimized_event(&mut self) {
        self.mouse.push(Pointer::Cancel);
        self.touches.push(None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Pointer::{Cancel, Down, Move, Up};

    const PLACEMENT: Placement =
        Placement { top_left: Vec2::splat(100.0), scale: 2.0, size: Vec2::splat(50.0) };

    fn at(both: f32) -> Vec2 {
        Vec2::splat(both)
    }

    fn translate(inputs: &[Pointer], is_held: bool) -> Vec<Pointer> {
        Mouse::default().translate(inputs.to_vec(), is_held, PLACEMENT)
    }

    #[test]
    fn a_drag_within_one_frame_keeps_its_order_and_may_leave_the_view() {
        let inputs = translate(&[Down(at(120.0)), Move(at(300.0)), Up(at(400.0))], false);
        assert_eq!(inputs, [Down(at(10.0)), Move(at(100.0)), Up(at(150.0))]);
    }

    #[test]
    fn a_press_outside_the_view_neither_presses_nor_drops() {
        assert_eq!(translate(&[Down(at(90.0)), Up(at(120.0))], false), [Cancel, Move(at(10.0))]);
    }

    #[test]
    fn a_release_with_the_button_still_held_is_a_move() {
        assert_eq!(translate(&[Down(at(120.0)), Up(at(140.0))], true), [Down(at(10.0)), Move(at(20.0))]);
        let double_click = [Down(at(120.0)), Up(at(120.0)), Down(at(120.0))];
        assert_eq!(translate(&double_click, true), [Down(at(10.0)), Up(at(10.0)), Down(at(10.0))]);
    }

    #[test]
    fn a_cancelled_press_has_no_release() {
        let inputs = translate(&[Down(at(120.0)), Cancel, Up(at(120.0))], false);
        assert_eq!(inputs, [Down(at(10.0)), Cancel, Move(at(10.0))]);
    }

    /// Reports touches as macroquad does, and returns the mouse's inputs and the fingers'.
    fn touch(
        pointers: &mut Pointers,
        touches: &[(TouchPhase, u64, f32)],
    ) -> (Vec<Pointer>, Vec<(u64, Pointer)>) {
        let mut events =
            Events { parts_fingers: pointers.fingers.is_some(), is_simulated: true, ..Events::default() };
        for &(phase, id, both) in touches {
            match phase {
                TouchPhase::Started => events.mouse_button_down_event(MouseButton::Left, both, both),
                TouchPhase::Moved => events.mouse_motion_event(both, both),
                TouchPhase::Ended => events.mouse_button_up_event(MouseButton::Left, both, both),
                TouchPhase::Cancelled => {}
            }
            events.touch_event(phase, id, both, both);
        }
        pointers.add(events, false, PLACEMENT, None);
        (pointers.take_mouse_inputs(), pointers.take_finger_inputs())
    }

    #[test]
    fn fingers_are_the_mouse_until_they_are_allowed_and_then_only_fingers() {
        use TouchPhase::{Cancelled, Ended, Moved, Started};
        let mut pointers = Pointers::default();
        let tap = [(Started, 4, 120.0), (Ended, 4, 120.0)];
        assert_eq!(touch(&mut pointers, &tap), (vec![Down(at(10.0)), Up(at(10.0))], vec![]));
        pointers.allow_fingers(true);
        let outside = [(Started, 9, 0.0), (Moved, 9, 120.0), (Ended, 9, 120.0)];
        assert_eq!(touch(&mut pointers, &outside), (vec![], vec![]));
        let two = [(Started, 4, 120.0), (Started, 5, 140.0), (Moved, 4, 300.0), (Cancelled, 5, 0.0)];
        let expected = vec![(4, Down(at(10.0))), (5, Down(at(20.0))), (4, Move(at(100.0))), (5, Cancel)];
        assert_eq!(touch(&mut pointers, &two), (vec![], expected));
        assert!(pointers.is_pressed());
        pointers.allow_fingers(false);
        assert_eq!((pointers.take_finger_inputs(), pointers.is_pressed()), (vec![(4, Cancel)], false));
    }

    #[test]
    fn a_camera_that_moves_carries_a_still_pointer_along() {
        let mut pointers = Pointers::default();
        let mut look = |mouse: &[Pointer], from: f32| {
            let camera = Affine2::from_translation(at(from)) * Affine2::from_scale(at(2.0));
            pointers.add(
                Events { mouse: mouse.to_vec(), ..Events::default() },
                false,
                PLACEMENT,
                Some(camera),
            );
            pointers.take_mouse_inputs()
        };
        // The window's 160 is 5 past the middle of the view.
        assert_eq!(look(&[Move(at(160.0))], 1000.0), [Move(at(1010.0))]);
        assert_eq!(look(&[], 1000.0), []);
        assert_eq!(look(&[Cancel], 2000.0), [Move(at(2010.0)), Cancel]);
        assert_eq!(look(&[], 3000.0), []);
    }
}
