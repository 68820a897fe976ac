//! A glide that is worked out once, and then follows another with a few instructions.

use super::angle::LARGE_ANGLE;
use super::form::Form;
use super::track::Easing;
use super::{BodyMut, End, Lane, Pose, Track};
use crate::time::Time;
use crate::value::LARGEST;
use core::array::from_fn;
use core::hint::select_unpredictable;

#[derive(Clone, Copy, Debug)]
pub struct Leg {
    lane: Lane,
    /// By axis, whether `changes` holds a target.
    are_targets: [bool; 2],
    /// Adding -0 changes no bit of any number.
    changes: [f32; 2],
    rate: f64,
    pub ease: Option<Easing>,
    form: Form,
}

impl Leg {
    /// `length` is not 0.
    pub fn new(lane: Lane, ends: [End; 2], length: Time, ease: Option<Easing>) -> Self {
        Self {
            lane,
            are_targets: ends.map(|end| matches!(end, End::To(_))),
            changes: ends.map(|end| if let End::To(value) | End::By(value) = end { value } else { -0.0 }),
            rate: Track::new(0, length, [], []).rate,
            ease,
            form: Form::of(ease),
        }
    }

    #[inline]
    fn track(&self, start: Time, from: [f32; 2], (least, most): (f32, f32)) -> Track<2> {
        let base = |n: usize| select_unpredictable(self.are_targets[n], -0.0, from[n]);
        Track {
            start,
            rate: self.rate,
            from,
            to: from_fn(|n| (base(n) + self.changes[n]).clamp(least, most)),
        }
    }
}

impl BodyMut<'_> {
    /// Bit for bit a `land` and then a `glide`. Returns `false`, having done nothing, where those have more to do.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn go_on(&mut self, leg: &Leg) -> bool {
        const ANY: (f32, f32) = (-LARGEST, LARGEST);
        if self.pose.is(Pose::DETAILED) {
            return false;
        }
        match leg.lane {
            Lane::Position => self.pose.set_position(leg.track(self.now, self.pose.position().to, ANY)),
            Lane::Angle => {
                let [from] = self.pose.angle().to;
                if self.turns() != 0 || from.abs() >= LARGE_ANGLE {
                    return false;
                }
                self.pose.set_angle(leg.track(self.now, [from, 0.0], ANY).resized());
            }
            Lane::Alpha => {
                let (now, look) = (self.now, self.look_mut());
                let [from] = Track::rest(look.alpha.to).straight(0.0);
                look.alpha = leg.track(now, [from.clamp(0.0, 1.0), 0.0], (0.0, 1.0)).resized();
            }
            Lane::Scale => {
                let (now, look) = (self.now, self.look_mut());
                look.scale = leg.track(now, Track::rest(look.scale.to).straight(0.0), ANY);
            }
        }
        if leg.ease.is_some() || self.pose.is(Pose::LOOK) {
            let old = self.set_form(leg.lane, leg.ease, leg.form);
            if old != Form::LINEAR && leg.ease.is_none() {
                self.simplify();
            }
        }
        true
    }
}
