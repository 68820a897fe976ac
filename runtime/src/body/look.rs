//! The part of a body that scaling, fading and easing add, laid out for reading many at once.

use super::form::Form;
use super::{Angle, Body, Lane, Pose, Track};
use crate::time::Time;
use glam::Vec2;

/// One cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Look {
    pub scale: Track<2>,
    pub alpha: Track<1>,
    /// The whole turns that the angle's track leaves out.
    pub turns: i32,
    /// By `Lane`. That of a lane at rest is linear.
    pub forms: [Form; 4],
}

const _: () = assert!(size_of::<Look>() == 64);

impl Look {
    pub const NEW: Self =
        Self { scale: Track::rest([1.0; 2]), alpha: Track::rest([1.0]), turns: 0, forms: [Form::LINEAR; 4] };

    /// Whether a pose alone could do without it.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.forms == [Form::LINEAR; 4] && self.alpha.rests_at([1.0]) && self.scale.rests_at([1.0; 2])
    }

    /// The body of a pose that is not `DETAILED`, between ticks and before `Pose::YOUNG`: bit for bit what its
    /// motions give one by one. `call` works out a curve that is `Form::CALLED`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn body(&self, pose: &Pose, now: Time, call: impl Fn(Lane, f32) -> f32 + Copy) -> Body {
        let [remainder] = self.values(Lane::Angle, &pose.angle(), now, call);
        Body {
            position: self.values(Lane::Position, &pose.position(), now, call).into(),
            angle: Angle { turns: self.turns, remainder }.rounded(),
            scale: self.values(Lane::Scale, &self.scale, now, call).into(),
            alpha: self.values(Lane::Alpha, &self.alpha, now, call)[0].clamp(0.0, 1.0),
            velocity: Vec2::ZERO,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn values<const N: usize>(
        &self,
        lane: Lane,
        track: &Track<N>,
        now: Time,
        call: impl Fn(Lane, f32) -> f32,
    ) -> [f32; N] {
        let progress = track.quick_progress(now);
        let part = match self.forms[lane as usize] {
            Form::LINEAR => return track.straight(progress),
            Form::CALLED => call(lane, progress),
            power => power.at(progress),
        };
        track.curved(track.change(), part)
    }
}
