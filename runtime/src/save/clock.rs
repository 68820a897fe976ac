//! An object's own clock, which every other time in its part of a save is on.

use super::error::Checked;
use super::exact::Exact;
use super::format::{self, Trait};
use crate::time::{Clock, LAST, Time};

/// Adds the clock, if there is one, to a body's traits.
pub fn capture(clock: Option<Clock>, mut body: format::Body) -> format::Body {
    body.traits.extend(clock.map(|clock| {
        let (since, reading, rate) = (Exact(clock.since), Exact(clock.reading), Exact(clock.rate()));
        Trait::Clock(format::Clock { since, reading, rate })
    }));
    body
}

/// `now` is the driver's time.
pub fn restore(body: &format::Body, now: Time) -> Checked<Option<Clock>> {
    let saved =
        body.traits.iter().find_map(|saved| if let Trait::Clock(clock) = saved { Some(clock) } else { None });
    let Some(format::Clock { since, reading, rate }) = saved else { return Ok(None) };
    Ok(Some(Clock::new(
        since.within(0..=now, "the last change of its rate")?,
        reading.within(0..=LAST, "its clock")?,
        rate.within(0.0..=Clock::FASTEST, "its clock's rate")?,
    )))
}
