//! A value as a function of the clock.

use crate::time::{SECOND, Time};
use crate::value::saturate;
use core::array::from_fn;

/// Progress from which a track reads as its target: 1, less what rounding the rate can lose.
const ARRIVED: f64 = 1.0 - 1e-14;

/// `N` values that go from `from` to `to` together.
#[derive(Clone, Copy, Debug)]
pub struct Track<const N: usize> {
    pub start: Time,
    /// Progress a nanosecond; 0 at rest.
    pub rate: f64,
    pub from: [f32; N],
    pub to: [f32; N],
}

/// How an eased track moves.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    pub ease: fn(f32) -> f32,
    /// The eased progress at which the value was `from`. A write moves it on.
    pub done: f32,
    /// The command's whole change.
    pub change: [f32; 2],
}

impl Curve {
    /// A custom curve may return anything; linear progress stands in for what is not finite.
    fn at(&self, progress: f64) -> f32 {
        let eased = (self.ease)(progress as f32);
        if eased.is_finite() { saturate(eased.into()) } else { progress as f32 }
    }
}

impl<const N: usize> Track<N> {
    #[inline]
    pub const fn rest(value: [f32; N]) -> Self {
        Self { start: 0, rate: 0.0, from: value, to: value }
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.rate != 0.0
    }

    pub fn rests_at(&self, value: [f32; N]) -> bool {
        !self.is_moving() && self.from == value
    }

    #[inline]
    fn progress(&self, now: Time) -> f64 {
        // Through `i64`, which converts in one instruction.
        now.wrapping_sub(self.start) as i64 as f64 * self.rate
    }

    /// The value of a linear track that is not due. `Pose::plain_body` must agree with it.
    #[inline]
    fn under_way(&self, now: Time) -> [f32; N] {
        let progress = self.progress(now) as f32;
        from_fn(|n| self.from[n] + (self.to[n] - self.from[n]) * progress)
    }

    #[inline]
    pub fn at(&self, now: Time, curve: Option<&Curve>) -> [f32; N] {
        let progress = self.progress(now);
        match curve {
            _ if progress >= ARRIVED => self.to,
            None => self.under_way(now),
            Some(curve) => {
                let part = f64::from(curve.at(progress) - curve.done);
                from_fn(|n| saturate(f64::from(self.from[n]) + f64::from(curve.change[n]) * part))
            }
        }
    }

    /// Sets the value as of `now`. A motion goes on to add what remains of it.
    pub fn written(mut self, now: Time, curve: Option<&mut Curve>, value: [f32; N]) -> Self {
        let progress = self.progress(now);
        if !self.is_moving() || progress >= ARRIVED {
            return Self::rest(value);
        }
        let before = self.at(now, curve.as_deref());
        for n in (0..N).filter(|&n| value[n] != before[n]) {
            self.to[n] = saturate(f64::from(value[n]) + f64::from(self.to[n] - before[n]));
        }
        self.from = value;
        match curve {
            Some(curve) => curve.done = curve.at(progress),
            None => (self.start, self.rate) = (now, self.rate / (1.0 - progress)),
        }
        self
    }
}

/// The target of an endless `rot`: 2^70. No value is that large, and scaling by it loses no precision.
const FAR: f32 = (1u128 << 70) as f32;

impl Track<1> {
    /// An endless turn at `speed` degrees a second. It is an ordinary track, so it is as quick to read.
    pub fn spinning(start: Time, from: f32, speed: f32) -> Self {
        if speed == 0.0 {
            return Self::rest([from]);
        }
        Self { start, rate: f64::from(speed) / SECOND / f64::from(FAR), from: [from], to: [FAR] }
    }

    /// The value without the rounding of an `f32`, which a long turn would show.
    pub fn precisely(&self, now: Time, curve: Option<&Curve>) -> f64 {
        let (progress, from, to) = (self.progress(now), f64::from(self.from[0]), f64::from(self.to[0]));
        match curve {
            _ if progress >= ARRIVED => to,
            None => from + (to - from) * progress,
            Some(curve) => from + f64::from(curve.change[0]) * f64::from(curve.at(progress) - curve.done),
        }
    }

    /// The speed of an endless turn.
    pub fn spin(&self) -> Option<f32> {
        (self.to == [FAR]).then(|| (self.rate * f64::from(FAR) * SECOND) as f32)
    }
}
