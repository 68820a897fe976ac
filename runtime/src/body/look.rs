//! The part of a body that scaling, fading and easing add, laid out for reading many at once.

use super::form::Form;
use super::track::{Easing, eased};
use super::{Angle, Body, Lane, Pose, Track};
use crate::slab::prefetch;
use crate::time::Time;
use glam::Vec2;

/// It never lies across more than two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Look {
    /// By `Lane`. `None` for a lane that is linear or at rest.
    eases: [Option<Easing>; 4],
    pub scale: Track<2>,
    pub alpha: Track<1>,
    /// The whole turns that the angle's track leaves out.
    pub turns: i32,
    /// Of the eases.
    forms: [Form; 4],
}

impl Look {
    pub const NEW: Self = Self {
        eases: [None; 4],
        scale: Track::rest([1.0; 2]),
        alpha: Track::rest([1.0]),
        turns: 0,
        forms: [Form::LINEAR; 4],
    };

    #[inline]
    pub fn ease(&self, lane: Lane) -> Option<Easing> {
        self.eases[lane as usize]
    }

    /// `form` is the ease's.
    #[inline]
    pub fn set_ease(&mut self, lane: Lane, ease: Option<Easing>, form: Form) {
        (self.eases[lane as usize], self.forms[lane as usize]) = (ease, form);
    }

    /// Whether a pose alone could do without it.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.forms == [Form::LINEAR; 4] && self.alpha.rests_at([1.0]) && self.scale.rests_at([1.0; 2])
    }

    /// The body of a pose that is not `DETAILED`, between ticks and before `Pose::YOUNG`: bit for bit what its
    /// motions give one by one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn body(&self, pose: &Pose, now: Time) -> Body {
        let [remainder] = self.values(Lane::Angle, &pose.angle(), now);
        Body {
            position: self.values(Lane::Position, &pose.position(), now).into(),
            angle: Angle { turns: self.turns, remainder }.rounded(),
            scale: self.values(Lane::Scale, &self.scale, now).into(),
            alpha: self.values(Lane::Alpha, &self.alpha, now)[0].clamp(0.0, 1.0),
            velocity: Vec2::ZERO,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn values<const N: usize>(&self, lane: Lane, track: &Track<N>, now: Time) -> [f32; N] {
        let progress = track.quick_progress(now);
        let part = match self.forms[lane as usize] {
            Form::LINEAR => return track.straight(progress),
            Form::CALLED => self.call(lane, progress),
            power => power.at(progress),
        };
        track.curved(track.change(), part)
    }

    /// Cold, so that the caller saves its registers only on the way here.
    #[cold]
    #[inline(never)]
    fn call(&self, lane: Lane, progress: f32) -> f32 {
        self.ease(lane).map_or(progress, |ease| eased(ease, progress))
    }

    /// Begins to bring into the cache the look that is so many further on. It may lie across two lines.
    #[inline]
    pub fn prefetch(&self, ahead: usize) {
        prefetch(&self.eases, ahead * size_of::<Self>() / size_of::<Option<Easing>>());
        prefetch(&self.forms, ahead * size_of::<Self>());
    }
}
