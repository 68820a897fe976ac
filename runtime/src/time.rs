//! The integer clock.

use core::time::Duration;

/// Nanoseconds, as a moment since the driver began or as a length.
pub type Time = u64;

/// The deadline of what does not end.
pub const NEVER: Time = Time::MAX;

/// The clock's last moment, after 146 years, and the longest length. Their sum cannot overflow.
pub const LAST: Time = 1 << 62;

pub const SECOND: f64 = 1e9;

/// Rounds a length that is not negative to the nearest microsecond.
#[inline]
pub const fn from_millis(millis: f64) -> Time {
    let micros = (millis * 1000.0 + 0.5) as Time;
    (if micros < LAST / 1000 { micros } else { LAST / 1000 }) * 1000
}

#[inline]
pub fn to_duration(time: Time) -> Duration {
    Duration::from_nanos(time)
}

/// The end of a tick, unless it is past the clock's last moment.
#[inline]
pub fn tick_end(now: Time, nanos: u128) -> Option<Time> {
    (nanos <= u128::from(LAST - now)).then(|| now + nanos as Time)
}

/// Scales ticks in fixed point and carries the fraction, so that their sum ignores how they were cut.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub speed: f32,
    /// Nanoseconds owed, in units of 2^-32.
    pub carry: u32,
}

impl Pace {
    pub const REAL_TIME: Self = Self { speed: 1.0, carry: 0 };
    pub const FASTEST: f32 = 1e6;

    #[inline]
    pub fn scale(&mut self, dt: Duration) -> u128 {
        let factor = (f64::from(self.speed) * (1u64 << 32) as f64) as u64;
        let scaled = dt.as_nanos().saturating_mul(factor.into()).saturating_add(self.carry.into());
        self.carry = scaled as u32;
        scaled >> 32
    }
}
