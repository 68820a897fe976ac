//! The two ends of a motion and its pace: all that most motions need to have stored.

use crate::time::Time;
use crate::value::{LARGEST, saturate};
use core::array::from_fn;

/// 2^52. A whole number below it, added to these bits, gives the `f64` that is so much larger.
pub const SHIFT: f64 = 4_503_599_627_370_496.0;

/// Progress from which a motion reads as its target: 1, less what rounding the rate can lose.
pub const ARRIVED: f64 = 1.0 - 1e-14;

/// Maps progress in time to progress in value.
pub type Easing = fn(f32) -> f32;

/// `N` values that go from `from` to `to` together.
#[derive(Clone, Copy, Debug)]
pub struct Track<const N: usize> {
    pub start: Time,
    /// Progress a nanosecond; 0 at rest, where `to` is `from`.
    pub rate: f64,
    pub from: [f32; N],
    pub to: [f32; N],
}

/// A custom curve may return anything; linear progress stands in for what is not finite.
#[inline]
pub fn eased(ease: Easing, progress: f32) -> f32 {
    let eased = ease(progress);
    if eased.abs() <= LARGEST { eased } else { tamed(eased, progress) }
}

#[cold]
fn tamed(eased: f32, progress: f32) -> f32 {
    if eased.is_finite() { saturate(eased.into()) } else { progress }
}

/// Drops values from the end, or adds zeros.
#[inline]
pub fn resized<const N: usize, const M: usize>(values: [f32; N]) -> [f32; M] {
    from_fn(|n| values.get(n).copied().unwrap_or(0.0))
}

impl<const N: usize> Track<N> {
    #[inline]
    pub const fn rest(value: [f32; N]) -> Self {
        Self { start: 0, rate: 0.0, from: value, to: value }
    }

    /// `length` is not 0.
    #[inline]
    pub fn new(start: Time, length: Time, from: [f32; N], to: [f32; N]) -> Self {
        Self { start, rate: 1.0 / length as i64 as f64, from, to }
    }

    #[inline]
    pub(super) fn resized<const M: usize>(self) -> Track<M> {
        Track { start: self.start, rate: self.rate, from: resized(self.from), to: resized(self.to) }
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.rate != 0.0
    }

    #[inline]
    pub(super) fn rests_at(&self, value: [f32; N]) -> bool {
        !self.is_moving() && self.from == value
    }

    #[inline]
    pub(super) fn progress(&self, now: Time) -> f64 {
        // Through `i64`, which converts in one instruction.
        now.wrapping_sub(self.start) as i64 as f64 * self.rate
    }

    /// The same as an `f32`, before `Pose::YOUNG` and not before its start.
    #[inline]
    pub(super) fn quick_progress(&self, now: Time) -> f32 {
        // Unlike a cast, this has a vector form on every x86-64.
        let elapsed = f64::from_bits((now + SHIFT.to_bits()).wrapping_sub(self.start)) - SHIFT;
        (elapsed * self.rate) as f32
    }

    #[inline]
    pub(super) fn change(&self) -> [f32; N] {
        from_fn(|n| self.to[n] - self.from[n])
    }

    /// Bit for bit what a motion along it gives, if nothing has written to that.
    #[inline]
    pub fn at(&self, now: Time, ease: Option<Easing>) -> [f32; N] {
        let progress = self.progress(now);
        match ease {
            _ if progress >= ARRIVED => self.to,
            None => self.straight(progress as f32),
            Some(ease) => self.eased_at(ease, progress as f32),
        }
    }

    #[inline(never)]
    fn eased_at(&self, ease: Easing, progress: f32) -> [f32; N] {
        self.curved(self.change(), eased(ease, progress))
    }

    /// The values of a linear motion. `Pose::plain_body` must agree with it.
    #[inline]
    pub(super) fn straight(&self, progress: f32) -> [f32; N] {
        let change = self.change();
        from_fn(|n| self.from[n] + change[n] * progress)
    }

    /// The values of an eased motion, which may overshoot any bound.
    #[inline]
    pub(super) fn curved(&self, change: [f32; N], part: f32) -> [f32; N] {
        from_fn(|n| saturate(f64::from(self.from[n]) + f64::from(change[n]) * f64::from(part)))
    }
}
