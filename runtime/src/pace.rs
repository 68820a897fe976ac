//! How a driver takes its ticks: their speed, and the period of sampling.

use crate::fault::FaultCause;
use crate::time::{LAST, Time, to_duration};
use core::{num::NonZeroU64, time::Duration};

#[derive(Clone, Copy, Debug)]
pub struct Period(NonZeroU64);

impl Period {
    const SHORTEST: Duration = Duration::from_micros(100);

    /// The fault gives the period in milliseconds. One that the clock cannot reach is shortened to one that it
    /// cannot reach either.
    pub fn new(period: Duration) -> Result<Self, FaultCause> {
        let nanos = NonZeroU64::new(period.as_nanos().min(u128::from(LAST) + 1) as Time);
        let checked = nanos.filter(|_| period >= Self::SHORTEST).map(Self);
        checked.ok_or_else(|| FaultCause::bad("sampling", period.as_nanos() as f64 / 1e6))
    }

    pub fn length(self) -> Duration {
        to_duration(self.0.get())
    }

    /// The first multiple that is after `done` and not before `now`.
    #[inline]
    pub fn next(self, done: Time, now: Time) -> Time {
        (done + 1).max(now).next_multiple_of(self.0.get())
    }
}

/// Scales ticks in fixed point and carries the fraction, so that their sum ignores how they were cut.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub speed: f32,
    /// Nanoseconds owed, in units of 2^-32.
    pub carry: u32,
    /// `None` samples when a tick ends.
    pub sampling: Option<Period>,
}

impl Pace {
    pub const REAL_TIME: Self = Self { speed: 1.0, carry: 0, sampling: None };
    pub const FASTEST: f32 = 1e6;

    #[inline]
    pub fn scale(&mut self, dt: Duration) -> u128 {
        let factor = (f64::from(self.speed) * (1u64 << 32) as f64) as u64;
        let scaled = dt.as_nanos().saturating_mul(factor.into()).saturating_add(self.carry.into());
        self.carry = scaled as u32;
        scaled >> 32
    }
}
