//! What resting on something does to a flight. The body's `ax` and `ay` stay as they were written.

use super::{BodyMut, BodyView, Param};
use crate::value::saturate;
use glam::DVec2;

/// What keeps a flying body on what it rests on, in its parent's space.
#[derive(Clone, Copy, Default)]
pub struct Support {
    pub shift: DVec2,
    /// Added to its velocity.
    pub push: DVec2,
    /// Added to `ax` and `ay`.
    pub reaction: DVec2,
}

/// A sum that only rounding keeps from 0 is 0, so that what has stopped costs nothing.
fn sum(a: DVec2, b: DVec2) -> DVec2 {
    if (a + b).abs().max_element() <= 1e-6 * a.abs().max_element() { DVec2::ZERO } else { a + b }
}

impl BodyView<'_> {
    /// `vx` and `vy`, not rounded.
    pub fn precise_velocity(&self) -> DVec2 {
        let flown = self.flight().map(|flight| flight.velocity(self.now, self.details.pull()));
        flown.unwrap_or(self.details.velocity.map(f64::from)).into()
    }

    fn pull_under(&self, support: &Support) -> [f32; 2] {
        sum(self.details.acceleration.map(f64::from).into(), support.reaction).to_array().map(saturate)
    }

    pub fn is_changed_by(&self, support: &Support) -> bool {
        let is_moved = support.shift != DVec2::ZERO || support.push != DVec2::ZERO;
        self.flight().is_some() && (is_moved || self.pull_under(support) != self.details.pull())
    }

    /// The acceleration of a flight that rests on something.
    #[cfg(feature = "serde")]
    pub fn supported_pull(&self) -> Option<[f32; 2]> {
        self.flight().filter(|flight| flight.is_supported).map(|_| self.details.pull())
    }
}

impl BodyMut<'_> {
    /// Unlike a write, it does not aim the flight again. Whatever restarts the flight ends the support.
    pub fn support(&mut self, support: &Support) {
        let view = self.view();
        let (position, pull) = (view.position(), view.pull_under(support));
        let velocity = sum(view.precise_velocity(), support.push).to_array();
        let axes = [0, 1].map(|n| support.push[n] != 0.0 || support.reaction[n] != 0.0);
        self.disturb_flight(axes);
        for (n, param) in
            [Param::X, Param::Y].into_iter().enumerate().filter(|&(n, _)| support.shift[n] != 0.0)
        {
            self.write(&[(param, saturate(f64::from(position[n]) + support.shift[n]))]);
        }
        let Some(flight) = &mut self.details().flight else { return };
        for n in (0..2).filter(|&n| axes[n]) {
            (flight.velocity[n], flight.landing.velocity[n]) = (velocity[n].clamp(-1e18, 1e18), None);
        }
        if support.reaction != DVec2::ZERO {
            self.set_pull(pull);
        }
    }

    /// Gives a flight another acceleration than the body's.
    pub fn set_pull(&mut self, pull: [f32; 2]) {
        let details = self.details();
        if let Some(flight) = &mut details.flight {
            (flight.is_supported, details.velocity) = (true, pull);
        }
    }
}
