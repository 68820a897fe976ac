//! Follows each finger from its press to its release.

use crate::view::Placement;
use kareta::{Pointer, Vec2};

/// Those that came down inside the view, each with its place in the view.
#[derive(Default)]
pub(crate) struct Fingers(Vec<(u64, Vec2)>);

impl Fingers {
    pub(crate) fn down(&self) -> &[(u64, Vec2)] {
        &self.0
    }

    /// Takes an input from the window into the view; `None` for one that the stage is not to hear of.
    pub(crate) fn translate(&mut self, finger: u64, input: Pointer, placement: Placement) -> Option<Pointer> {
        let input = crate::pointer::moved(input, |point| placement.to_stage(point));
        let known = self.0.iter().position(|&(other, _)| other == finger);
        match (input, known) {
            // What is cut off at the view's edge cannot be touched.
            (Pointer::Down(point), None) if placement.shows(point) => self.0.push((finger, point)),
            (_, None) => return None,
            (Pointer::Down(point) | Pointer::Move(point), Some(known)) => self.0[known].1 = point,
            (_, Some(known)) => drop(self.0.remove(known)),
        }
        Some(input)
    }

    pub(crate) fn cancel_all(&mut self) -> impl Iterator<Item = (u64, Pointer)> {
        self.0.drain(..).map(|(finger, _)| (finger, Pointer::Cancel))
    }
}
