//! Motion under constant acceleration, added on top of the position's track.

use super::aim::{Aim, Axis, solve};
use super::{BodyMut, BodyView, Lane, Param, Pose};
use crate::time::{NEVER, SECOND, Time};
use crate::used;
use crate::value::saturate;

/// A running `phys`. Its acceleration is the body's, unless it is supported.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub start: Time,
    pub end: Time,
    /// At `start`.
    pub velocity: [f64; 2],
    /// Kept for aiming again.
    pub aim: Aim,
    /// It has a `t`, so aiming again keeps its end.
    pub timed: bool,
    /// It rests on something, which takes a part of the acceleration.
    pub is_supported: bool,
    /// The exact values at `end`, on the axes where nothing else has moved the body.
    pub landing: Aim,
}

impl Flight {
    fn seconds(&self, now: Time) -> f64 {
        now.min(self.end).saturating_sub(self.start) as f64 / SECOND
    }

    pub fn position(&self, now: Time, base: [f32; 2], acceleration: [f32; 2]) -> [f32; 2] {
        let seconds = self.seconds(now);
        [0, 1].map(|n| match self.landing.position[n] {
            Some(target) if now >= self.end => target,
            _ => {
                let mean_velocity = self.velocity[n] + f64::from(acceleration[n]) * seconds / 2.0;
                saturate(f64::from(base[n]) + mean_velocity * seconds)
            }
        })
    }

    pub fn velocity(&self, now: Time, acceleration: [f32; 2]) -> [f64; 2] {
        [0, 1].map(|n| match self.landing.velocity[n] {
            Some(target) if now >= self.end => target.into(),
            _ => self.velocity[n] + f64::from(acceleration[n]) * self.seconds(now),
        })
    }
}

impl BodyView<'_> {
    /// When the flight ends: now, if there is none.
    #[inline]
    pub fn flight_end(&self) -> Time {
        self.details.flight.as_ref().map_or(self.now, |flight| flight.end)
    }
}

impl BodyMut<'_> {
    #[inline]
    pub fn is_flying(&self) -> bool {
        self.pose.is(Pose::DETAILED) && self.view().details.flight.is_some()
    }

    /// Puts back a flight that was saved.
    #[cfg(feature = "serde")]
    pub fn resume_flight(&mut self, flight: Flight) {
        self.shown_details().flight = Some(flight);
    }

    /// Starts a flight from the stored velocity, and returns when it ends.
    pub fn fly(&mut self, aim: Aim, length: Option<Time>) -> Time {
        let (now, view) = (self.now, self.view());
        let (position, motion) = (view.position(), view.motion(Lane::Position));
        let is_moved =
            [Param::X, Param::Y].map(|param| motion.moves(param.axis()) || view.tween(param).is_some());
        let details = self.shown_details();
        let axes = [0, 1].map(|n| Axis {
            velocity: details.velocity[n].into(),
            acceleration: details.acceleration[n].into(),
            distance: aim.position[n].map(|target| f64::from(target) - f64::from(position[n])),
            final_velocity: aim.velocity[n].map(f64::from),
        });
        let (solved, courses) = solve(axes, length);
        let end = now.saturating_add(solved);
        let undisturbed = |n: usize| solved == 0 || !is_moved[n];
        details.flight = Some(Flight {
            start: now,
            end,
            velocity: courses.map(|course| course.velocity),
            aim,
            timed: length.is_some(),
            is_supported: false,
            landing: Aim {
                position: [0, 1].map(|n| aim.position[n].filter(|_| undisturbed(n))),
                velocity: courses.map(|course| course.final_velocity.map(saturate)),
            },
        });
        if solved == 0 {
            self.stop_flight();
        }
        end
    }

    /// Ends the flight where it is, and returns it if its time was not up.
    pub fn stop_flight(&mut self) -> Option<Flight> {
        let flight = self.view().details.flight.filter(|_| used::FLIGHTS.is_noted())?;
        let (now, position) = (self.now, self.view().position());
        let details = self.shown_details();
        details.velocity = flight.velocity(now, details.pull()).map(saturate);
        details.flight = None;
        self.write_lane(Lane::Position, position);
        self.simplify();
        (now < flight.end).then_some(flight)
    }

    /// Moves the way flown so far into the position's track, before something else changes these axes.
    pub(super) fn disturb_flight(&mut self, axes: [bool; 2]) {
        let pull = self.view().details.pull();
        let Some(mut flight) = self.stop_flight() else { return };
        let now = self.now;
        let details = self.shown_details();
        flight.velocity = flight.velocity(now, pull);
        (flight.start, flight.is_supported) = (now, false);
        for n in (0..2).filter(|&n| axes[n]) {
            flight.landing.position[n] = None;
        }
        details.flight = Some(flight);
    }

    pub(super) fn aim_again(&mut self, flight: &Flight) {
        let remaining = (flight.timed && flight.end != NEVER).then(|| flight.end - self.now);
        self.fly(flight.aim, remaining);
    }
}
