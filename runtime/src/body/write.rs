//! Writes to a body's parameters. Whatever is running on one goes on to add only what remains.

use super::track::resized;
use super::{Angle, BodyMut, Lane, Param, Pose, Track, Tweened};

impl BodyMut<'_> {
    /// Sets checked values all at once, so that a flight is aimed again only with the last of them in place.
    pub fn write(&mut self, values: &[(Param, f32)]) {
        let steers = values.iter().any(|(param, _)| param.steers_flight());
        let flight = if steers { self.stop_flight() } else { None };
        for &(param, value) in values {
            self.store(param, value);
        }
        if let Some(flight) = flight {
            self.aim_again(&flight);
        }
        self.simplify();
    }

    fn store(&mut self, param: Param, value: f32) {
        let axis = param.axis();
        match param {
            Param::X | Param::Y => {
                if self.pose.is(Pose::DETAILED) {
                    self.disturb_flight([axis == 0, axis == 1]);
                }
                self.write_axis(Lane::Position, axis, value);
            }
            Param::Sx | Param::Sy => self.write_axis(Lane::Scale, axis, value),
            Param::Ang => self.write_degrees(value.into()),
            Param::Al => self.write_axis(Lane::Alpha, 0, value.clamp(0.0, 1.0)),
            Param::W | Param::H => self.details().size[axis] = Some(value),
            Param::Px | Param::Py => self.details().pivot[axis] = Some(value),
            Param::V => self.details().move_speed = value,
            Param::Vr => self.details().turn_speed = value,
            Param::Vx | Param::Vy => self.shown_details().velocity[axis] = value,
            Param::Ax | Param::Ay => self.details().acceleration[axis] = value,
            Param::Solid => self.details().solid = value,
            Param::Z => self.details().z = value,
            Param::Visible => self.details().visible = value,
            Param::Block => self.details().block = value,
            Param::Rate => self.details().rate = value,
            Param::Red => self.write_colour(0, value),
            Param::Green => self.write_colour(1, value),
            Param::Blue => self.write_colour(2, value),
        }
        if self.pose.is(Pose::DETAILED) && Lane::holding(param).is_none() {
            self.rebase(Tweened::Param(param), value);
        }
    }

    /// Writes the angle with all its turns, at full precision.
    pub fn write_degrees(&mut self, degrees: f64) {
        let Angle { turns, remainder } = Angle::new(degrees);
        self.set_turns(turns);
        self.write_lane(Lane::Angle, [remainder, 0.0]);
    }

    fn write_axis(&mut self, lane: Lane, axis: usize, value: f32) {
        let track = self.track(lane);
        if !self.pose.is(Pose::DETAILED) && !track.is_moving() {
            let mut values = track.straight(0.0);
            values[axis] = value;
            return self.set_track(lane, Track::rest(values));
        }
        let mut values = self.plus_tweens(lane, self.view().lane(lane));
        values[axis] = value;
        self.write_lane(lane, values);
    }

    /// The values hold what any tweens have added so far.
    pub(super) fn write_lane(&mut self, lane: Lane, values: [f32; 2]) {
        let view = self.view();
        self.put(lane, view.motion(lane).written(self.now, resized(values), view.path()));
        self.rebase_lane(lane, values);
    }
}
