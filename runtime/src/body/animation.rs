//! Which frame of its picture an object shows, as a function of the clock.

use crate::time::{LAST, NEVER, Time};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation {
    pub start: Time,
    /// 0 shows the last frame at once.
    pub frame_time: Time,
    /// Where the first pass starts.
    pub first: u32,
    /// Where each repeat starts.
    pub again: u32,
    /// `None` for the picture's last frame, which the host may tell only later.
    pub last: Option<u32>,
    /// `None` is for ever.
    pub repeats: Option<u32>,
}

impl Animation {
    pub const fn still(frame: u32) -> Self {
        Self { start: 0, frame_time: 0, first: frame, again: frame, last: Some(frame), repeats: Some(0) }
    }

    /// The last frame, and how many frames the first pass and each repeat show.
    fn passes(&self, frames: Option<u32>) -> (u32, u64, u64) {
        let last = self.last.or(frames.map(|frames| frames - 1)).unwrap_or(self.first.max(self.again));
        (last, u64::from(self.first.abs_diff(last)) + 1, u64::from(self.again.abs_diff(last)) + 1)
    }

    pub fn length(&self, frames: Option<u32>) -> Time {
        let (_, first_pass, repeat) = self.passes(frames);
        self.repeats.map_or(NEVER, |repeats| {
            let shown = repeat.saturating_mul(repeats.into()).saturating_add(first_pass);
            shown.saturating_mul(self.frame_time).min(LAST)
        })
    }

    pub fn is_playing(&self, now: Time, frames: Option<u32>) -> bool {
        self.frame_time != 0 && now.saturating_sub(self.start) < self.length(frames)
    }

    pub fn frame(&self, now: Time, frames: Option<u32>) -> u32 {
        let (last, first_pass, repeat) = self.passes(frames);
        if !self.is_playing(now, frames) {
            return last;
        }
        let shown = now.saturating_sub(self.start) / self.frame_time;
        let (from, steps) = match shown.checked_sub(first_pass) {
            None => (self.first, shown as u32),
            Some(later) => (self.again, (later % repeat) as u32),
        };
        if from <= last { from + steps } else { from - steps }
    }
}
