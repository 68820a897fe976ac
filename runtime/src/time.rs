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
