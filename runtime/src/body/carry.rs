//! Rewrites a body for another parent, so that it stays where it is on the stage.

use super::{BodyMut, Param};
use crate::value::saturate;
use alloc::vec::Vec;
use glam::{Affine2, Vec2};

/// With double precision, so that there and back again gives the same `f32`.
type Wide = [f64; 2];

fn wide(vector: Vec2) -> Wide {
    vector.to_array().map(f64::from)
}

fn cross(a: Wide, b: Wide) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn area(space: Affine2) -> f64 {
    cross(wide(space.x_axis), wide(space.y_axis))
}

/// From one parent's space into another's, given what takes each onto the stage.
#[derive(Clone, Copy)]
pub struct SpaceChange {
    old: Affine2,
    new: Affine2,
}

impl SpaceChange {
    /// `None` if the new space is scaled to nothing, or either beyond all measure.
    pub fn new(old: Affine2, new: Affine2) -> Option<Self> {
        (old.is_finite() && new.is_finite() && area(new) != 0.0).then_some(Self { old, new })
    }

    /// `weight` is 1 for a point and 0 for a vector.
    fn apply(self, [x, y]: Wide, weight: f64) -> Wide {
        let Self { old, new } = self;
        let [x_axis, y_axis, from, to] = [old.x_axis, old.y_axis, old.translation, new.translation].map(wide);
        let on_stage = [0, 1].map(|n| x_axis[n] * x + y_axis[n] * y + (from[n] - to[n]) * weight);
        [cross(on_stage, wide(new.y_axis)), cross(wide(new.x_axis), on_stage)].map(|part| part / area(new))
    }

    pub fn point(self, point: Vec2) -> Vec2 {
        self.apply(wide(point), 1.0).map(saturate).into()
    }

    /// What it adds to this angle, and multiplies the scale by. Under a shear, an object keeps its x axis and its
    /// area. A mirroring goes to the axis that needs the smaller turn.
    fn turn_and_stretch(self, degrees: f64) -> (f64, Wide) {
        let (sin, cos) = libm::sincos(libm::fmod(degrees, 360.0).to_radians());
        let (axis, growth) = (self.apply([cos, sin], 0.0), area(self.old) / area(self.new));
        let (along, length) = (cos * axis[0] + sin * axis[1], libm::hypot(axis[0], axis[1]));
        if length == 0.0 {
            return (0.0, [0.0; 2]);
        }
        let sign = if growth < 0.0 && along < 0.0 { -1.0 } else { 1.0 };
        let turn = libm::atan2(sign * cross([cos, sin], axis), sign * along).to_degrees();
        // A turn this small is only rounding.
        (if turn.abs() < 1e-9 { 0.0 } else { turn }, [sign * length, sign * growth / length])
    }
}

impl BodyMut<'_> {
    /// What stays as it is is not written, since each write rounds a motion or aims a flight again.
    pub fn carry(&mut self, change: SpaceChange) {
        let view = self.view();
        let degrees = view.degrees();
        let (turn, stretch) = change.turn_and_stretch(degrees);
        let rewrites: [(_, &dyn Fn(Wide) -> Wide); 4] = [
            ([Param::X, Param::Y], &|position| change.apply(position, 1.0)),
            ([Param::Sx, Param::Sy], &|scale| [0, 1].map(|n| scale[n] * stretch[n])),
            ([Param::Vx, Param::Vy], &|velocity| change.apply(velocity, 0.0)),
            ([Param::Ax, Param::Ay], &|acceleration| change.apply(acceleration, 0.0)),
        ];
        let mut values = Vec::new();
        for (params, rewrite) in rewrites {
            let old = params.map(|param| view.param(param));
            let new = rewrite(old.map(f64::from)).map(saturate);
            values.extend(params.into_iter().zip(new).filter(|_| new != old));
        }
        if turn != 0.0 {
            self.write_degrees(degrees + turn);
        }
        self.write(&values);
    }
}
