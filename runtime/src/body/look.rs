//! The part of a body that scaling, fading and easing add, laid out for reading many at once.

use super::track::{Easing, eased};
use super::{Angle, Body, Lane, Pose, Track};
use crate::time::Time;
use glam::Vec2;

/// It never lies across more than two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Look {
    /// By `Lane`. `None` for a lane that is linear or at rest.
    pub eases: [Option<Easing>; 4],
    pub scale: Track<2>,
    pub alpha: Track<1>,
    /// The whole turns that the angle's track leaves out.
    pub turns: i32,
}

impl Look {
    pub const NEW: Self =
        Self { eases: [None; 4], scale: Track::rest([1.0; 2]), alpha: Track::rest([1.0]), turns: 0 };

    /// Whether a pose alone could do without it.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.eases.iter().all(Option::is_none) && self.alpha.rests_at([1.0]) && self.scale.rests_at([1.0; 2])
    }

    /// The body of a pose that is not `DETAILED`, between ticks and before `Pose::YOUNG`: bit for bit what its
    /// motions give one by one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn body(&self, pose: &Pose, now: Time) -> Body {
        // The curves are called first, while there is little to keep across a call.
        let moved = self.part(Lane::Position, pose.position().quick_progress(now));
        let turned = self.part(Lane::Angle, pose.angle().quick_progress(now));
        let scaled = self.part(Lane::Scale, self.scale.quick_progress(now));
        let faded = self.part(Lane::Alpha, self.alpha.quick_progress(now));
        let [remainder] = self.values(Lane::Angle, &pose.angle(), turned);
        Body {
            position: self.values(Lane::Position, &pose.position(), moved).into(),
            angle: Angle { turns: self.turns, remainder }.rounded(),
            scale: self.values(Lane::Scale, &self.scale, scaled).into(),
            alpha: self.values(Lane::Alpha, &self.alpha, faded)[0].clamp(0.0, 1.0),
            velocity: Vec2::ZERO,
        }
    }

    #[inline]
    fn part(&self, lane: Lane, progress: f32) -> f32 {
        self.eases[lane as usize].map_or(progress, |ease| eased(ease, progress))
    }

    #[inline]
    fn values<const N: usize>(&self, lane: Lane, track: &Track<N>, part: f32) -> [f32; N] {
        if self.eases[lane as usize].is_some() {
            track.curved(track.change(), part)
        } else {
            track.straight(part)
        }
    }
}
