//! Turns the window's events into pointer inputs. Polling once a frame would lose a quick click, and would
//! put a press where the pointer went afterwards.

use crate::view::Placement;
use kareta::{Pointer, vec2};
use macroquad::input::{is_mouse_button_down, utils};
use macroquad::miniquad::{EventHandler, MouseButton, TouchPhase};

#[derive(Default)]
pub(crate) struct Mouse {
    subscriber: Option<usize>,
    /// Whether the stage was given a press that has not ended.
    pressed: bool,
}

impl Mouse {
    /// Whether a release is still to come.
    pub(crate) fn is_pressed(&self) -> bool {
        self.pressed
    }

    pub(crate) fn read(&mut self, placement: Placement) -> Vec<Pointer> {
        let mut events = Events(Vec::new());
        let subscriber = *self.subscriber.get_or_insert_with(utils::register_input_subscriber);
        utils::repeat_all_miniquad_input(&mut events, subscriber);
        self.translate(events.0, is_mouse_button_down(MouseButton::Left), placement)
    }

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
            self.pressed = false;
            return input;
        };
        let point = placement.to_stage(point);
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

/// macroquad repeats touches as the left button, all but their cancelling.
struct Events(Vec<Pointer>);

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.0.push(Pointer::Move(vec2(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.0.extend((button == MouseButton::Left).then_some(Pointer::Down(vec2(x, y))));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.0.extend((button == MouseButton::Left).then_some(Pointer::Up(vec2(x, y))));
    }

    fn touch_event(&mut self, phase: TouchPhase, _id: u64, _x: f32, _y: f32) {
        self.0.extend((phase == TouchPhase::Cancelled).then_some(Pointer::Cancel));
    }

    fn window_minimized_event(&mut self) {
        self.0.push(Pointer::Cancel);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Pointer::{Cancel, Down, Move, Up};
    use kareta::Vec2;

    fn at(both: f32) -> Vec2 {
        Vec2::splat(both)
    }

    fn translate(inputs: &[Pointer], is_held: bool) -> Vec<Pointer> {
        let placement = Placement { top_left: at(100.0), scale: 2.0, size: at(50.0) };
        Mouse::default().translate(inputs.to_vec(), is_held, placement)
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
}
