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

/// An object's own clock, which a `rate` has parted from its driver's.
///
/// It is a function of the driver's time, in exact fixed point, so it ignores how ticks are cut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// The driver's time at the last change of rate.
    pub since: Time,
    /// Its own time then.
    pub reading: Time,
    /// The rate, in units of 2^-`POINT`.
    factor: u64,
}

impl Clock {
    pub const FASTEST: f64 = 1000.0;
    /// Leaves room for `FASTEST` in 63 bits.
    const POINT: u32 = 53;
    const ONE: u64 = 1 << Self::POINT;

    /// The driver's own.
    pub const DRIVER: Self = Self { since: 0, reading: 0, factor: Self::ONE };

    /// A rate above `FASTEST` counts as that.
    pub fn new(since: Time, reading: Time, rate: f64) -> Self {
        Self { since, reading, factor: (rate.min(Self::FASTEST) * Self::ONE as f64) as u64 }
    }

    pub fn rate(self) -> f64 {
        self.factor as f64 / Self::ONE as f64
    }

    /// The clock that goes on from `now` at another rate; `None` if that is the one that it has.
    pub fn changed(self, now: Time, rate: f64) -> Option<Self> {
        Some(Self::new(now, self.at(now), rate)).filter(|new| new.factor != self.factor)
    }

    /// Its own time at the driver's, rounded down. It stands still once it reaches `LAST`.
    #[inline]
    pub fn at(self, now: Time) -> Time {
        let scaled = (u128::from(now - self.since) * u128::from(self.factor)) >> Self::POINT;
        (u128::from(self.reading) + scaled).min(LAST.into()) as Time
    }

    /// The driver's first time, from `now` on, at which it has reached `end`; or `NEVER`.
    pub fn reaches(self, end: Time, now: Time) -> Time {
        if end <= self.reading {
            return now;
        }
        if self.factor == 0 || end > LAST {
            return NEVER;
        }
        let wait = (u128::from(end - self.reading) << Self::POINT).div_ceil(self.factor.into());
        tick_end(self.since, wait).map_or(NEVER, |due| due.max(now))
    }
}

#[cfg(test)]
mod tests {
    use super::{Clock, LAST, NEVER};

    #[test]
    fn a_deadline_is_the_first_time_that_reaches_its_end() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let rate = f64::from(rng.f32() + 0.001) * [0.01, 1.0, 990.0][rng.usize(..3)];
            let clock = Clock::new(rng.u64(..1 << 40), rng.u64(..1 << 40), rate);
            let end = clock.reading + rng.u64(1..1 << 40);
            let due = clock.reaches(end, clock.since);
            assert!(clock.at(due - 1) < end && end <= clock.at(due), "{clock:?} to {end}");
        }
    }

    #[test]
    fn no_clock_passes_the_last_moment() {
        let (fast, slow) = (Clock::new(0, 0, 1e9), Clock::new(0, 0, 1e-12));
        assert_eq!((fast.at(7), fast.at(LAST)), (7000, LAST));
        assert_eq!([fast.reaches(LAST + 1, 0), slow.reaches(1 << 40, 0)], [NEVER; 2]);
    }
}
