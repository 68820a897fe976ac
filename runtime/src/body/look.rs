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

    /// The body of a pose that is not `DETAILED`, between ticks: bit for bit what its motions give one by one.
    #[inline]
    pub fn body(&self, pose: &Pose, now: Time) -> Body {
        let [remainder] = self.under_way(Lane::Angle, &pose.angle(), now);
        Body {
            position: self.under_way(Lane::Position, &pose.position(), now).into(),
            angle: Angle { turns: self.turns, remainder }.rounded(),
            scale: self.under_way(Lane::Scale, &self.scale, now).into(),
            alpha: self.under_way(Lane::Alpha, &self.alpha, now)[0].clamp(0.0, 1.0),
            velocity: Vec2::ZERO,
        }
    }

    #[inline]
    fn under_way<const N: usize>(&self, lane: Lane, track: &Track<N>, now: Time) -> [f32; N] {
        let progress = track.progress(now) as f32;
        match self.eases[lane as usize] {
            None => track.straight(progress),
            Some(ease) => track.curved(track.change(), eased(ease, progress)),
        }
    }
}
