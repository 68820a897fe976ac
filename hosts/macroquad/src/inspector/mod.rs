//! An overlay that shows what objects are doing.

mod chart;
mod outlines;
mod panel;
mod pen;

use kareta::inspect::Inspection;
use kareta::{Affine2, ObjectId, Transition, Vec2};
use macroquad::camera::{pop_camera_state, push_camera_state, set_default_camera};
use macroquad::input::{
    KeyCode, MouseButton, is_key_pressed, is_mouse_button_pressed, mouse_position, mouse_wheel,
};
use macroquad::window::screen_width;
use std::{collections::VecDeque, time::Duration};

const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// The transitions that are remembered, of all objects together.
const MOST_RECORDS: usize = 4096;

/// While it is closed it records nothing and inspects nothing.
#[derive(Debug, Default)]
pub struct Inspector {
    open: bool,
    paused: bool,
    picked: Option<Pick>,
    records: VecDeque<Record>,
    /// The panel keeps out of the picked object's way.
    panel_on_left: bool,
    scroll: f32,
}

/// All actors have one id, so they are told apart by how many came before.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pick {
    object: ObjectId,
    namesakes: usize,
}

#[derive(Debug)]
struct Record {
    object: ObjectId,
    machine: String,
    text: String,
}

impl Inspector {
    /// Reads the keys, and gives the length of this frame's tick: `dt`, one step, or `None` while paused.
    pub fn pace(&mut self, dt: Duration) -> Option<Duration> {
        self.pace_by(is_key_pressed, dt)
    }

    fn pace_by(&mut self, is_pressed: impl Fn(KeyCode) -> bool, dt: Duration) -> Option<Duration> {
        self.open ^= is_pressed(KeyCode::F1);
        if !self.open {
            self.records.clear();
        }
        let step = is_pressed(KeyCode::F3);
        let stepped = step && self.paused;
        self.paused = self.open && (step || self.paused ^ is_pressed(KeyCode::F2));
        if self.paused { stepped.then_some(STEP) } else { Some(dt) }
    }

    pub fn record(&mut self, transition: &Transition<'_>) {
        if !self.open {
            return;
        }
        let Transition { object, machine, from, to, at, cause, .. } = *transition;
        let text = format!("{:.3} s  {} -> {to}  ({cause})", at.as_secs_f64(), from.unwrap_or("*"));
        self.records.truncate(MOST_RECORDS - 1);
        self.records.push_front(Record { object, machine: machine.into(), text });
    }

    /// Also reads the mouse.
    pub fn draw<'a>(&mut self, objects: impl IntoIterator<Item = Inspection<'a>>, to_window: Affine2) {
        if !self.open {
            return;
        }
        let objects: Vec<Inspection<'_>> = objects.into_iter().collect();
        let picked = self.update_pick(&objects, to_window);
        push_camera_state();
        set_default_camera();
        outlines::draw(&objects, picked, to_window);
        let hidden = panel::draw(self, picked.map(|index| &objects[index]));
        pop_camera_state();
        // A notch of the wheel is 1 on some platforms and 120 on others.
        self.scroll = (self.scroll - mouse_wheel().1.clamp(-1.0, 1.0) * 3.0 * pen::LINE).clamp(0.0, hidden);
    }

    /// Returns the picked object's place in `objects`.
    fn update_pick(&mut self, objects: &[Inspection<'_>], to_window: Affine2) -> Option<usize> {
        let with_id = |id: ObjectId| (0..objects.len()).filter(move |&index| objects[index].object == id);
        let current = self.picked.and_then(|pick| with_id(pick.object).nth(pick.namesakes));
        let candidates = if is_mouse_button_pressed(MouseButton::Right) {
            outlines::under(objects, Vec2::from(mouse_position()), to_window)
        } else if is_key_pressed(KeyCode::F4) || self.picked.is_none() {
            (0..objects.len()).filter(|&index| objects[index].graph.is_some()).collect()
        } else {
            Vec::new()
        };
        let Some(next) = after(&candidates, current) else { return current };
        let Inspection { object, pivot, .. } = objects[next];
        self.picked =
            Some(Pick { object, namesakes: with_id(object).take_while(|&index| index < next).count() });
        self.panel_on_left = to_window.transform_point2(pivot).x > screen_width() - panel::WIDTH;
        self.scroll = 0.0;
        Some(next)
    }
}

/// The candidate after `current`, or else the first.
fn after(candidates: &[usize], current: Option<usize>) -> Option<usize> {
    let mut later = candidates.iter().skip_while(|&&index| Some(index) != current).skip(1);
    later.next().or(candidates.first()).copied()
}

#[cfg(test)]
mod tests {
    use super::*;
    use KeyCode::{F1, F2, F3, Space};

    #[test]
    fn keys_pause_and_step_only_while_it_is_open() {
        let dt = Duration::from_millis(7);
        let frames = [
            (F2, Some(dt)),
            (F3, Some(dt)),
            (F1, Some(dt)),
            (F2, None),
            (Space, None),
            (F3, Some(STEP)),
            (Space, None),
            (F2, Some(dt)),
            (F3, None),
            (F1, Some(dt)),
            (F1, Some(dt)),
        ];
        let mut inspector = Inspector::default();
        for (frame, (key, tick)) in frames.into_iter().enumerate() {
            assert_eq!(inspector.pace_by(|asked| asked == key, dt), tick, "frame {frame}");
        }
    }

    #[test]
    fn picking_goes_round_the_candidates() {
        let picks = [None, Some(9), Some(4), Some(2)].map(|current| after(&[4, 2], current));
        assert_eq!(picks, [Some(4), Some(4), Some(2), Some(4)]);
        assert_eq!(after(&[], Some(1)), None);
    }
}
