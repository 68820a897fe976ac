//! Plays a trace at a pace that can be watched.

use crate::Trace;
use crate::log::Log;
use crate::step::Beat;
use kareta::{Faults, Host, Pointer, Stage, Vec2, explore};
use std::{collections::VecDeque, fmt, time::Duration};

/// How long the pointer is shown to travel, and how long any other input is shown to take.
const TRAVEL: Duration = Duration::from_millis(700);
const PAUSE: Duration = Duration::from_millis(250);

/// A [`Trace`] under way. It ends where [`Trace::replay`] does, whatever the length of the frames.
///
/// Waits take their own time. A move takes none on the stage, whose clock stands still while the pointer is shown
/// to travel.
pub struct Playback<H = ()> {
    trace: Trace<H>,
    log: Log,
    /// How many plays have been begun, and what is left of the last.
    begun: usize,
    beats: VecDeque<Beat>,
    /// How much of the first beat has been shown.
    shown: Duration,
    /// Where the last beat left the pointer.
    rested: Option<Vec2>,
    pointer: Option<Vec2>,
    is_pressed: bool,
}

impl<H: Host> Playback<H> {
    pub(crate) fn new(trace: Trace<H>) -> Self {
        let (log, beats, shown) = <_>::default();
        Self { trace, log, begun: 0, beats, shown, rested: None, pointer: None, is_pressed: false }
    }

    /// Shows `dt` more of it. Call this in place of `Stage::tick`, and give the stage no other input meanwhile.
    ///
    /// # Errors
    /// The first faults that a tick had.
    pub fn advance(&mut self, mut dt: Duration, stage: &mut Stage<H>, host: &mut H) -> Result<(), Faults> {
        let mut outcome = Ok(());
        while let Some(beat) = self.next_beat(stage) {
            let length = match beat {
                Beat::Time(length) => length,
                Beat::Pointer(Pointer::Move(_)) => TRAVEL,
                _ => PAUSE,
            };
            let left = length.saturating_sub(self.shown);
            if dt < left {
                return outcome.and(self.show_part(beat, dt, stage, host));
            }
            dt = dt.saturating_sub(left);
            outcome = outcome.and(self.finish(beat, left, stage, host));
        }
        outcome
    }

    fn next_beat(&mut self, stage: &Stage<H>) -> Option<Beat> {
        while self.beats.is_empty() {
            let play = self.trace.plays.get(self.begun)?;
            self.trace.hands.begin(play, stage, &mut self.log);
            self.beats.extend(play.step.beats());
            self.begun += 1;
        }
        self.beats.front().copied()
    }

    /// Nothing is sampled here, since the search did not.
    fn show_part(
        &mut self,
        beat: Beat,
        dt: Duration,
        stage: &mut Stage<H>,
        host: &mut H,
    ) -> Result<(), Faults> {
        self.shown += dt;
        if let Beat::Pointer(Pointer::Move(to)) = beat {
            let progress = kareta::ease::sine_in_out(self.shown.div_duration_f32(TRAVEL));
            let at = self.rested.unwrap_or(to).lerp(to, progress);
            self.pointer = Some(at);
            if self.is_pressed {
                stage.pointer(Pointer::Move(at));
            }
        }
        let length = if let Beat::Time(_) = beat { dt } else { Duration::ZERO };
        self.log.watch(stage, |stage| explore::advance(stage, length, false, host))
    }

    fn finish(
        &mut self,
        beat: Beat,
        left: Duration,
        stage: &mut Stage<H>,
        host: &mut H,
    ) -> Result<(), Faults> {
        self.beats.pop_front();
        self.shown = Duration::ZERO;
        if let Beat::Pointer(input) = beat {
            (self.rested, self.is_pressed) = match input {
                Pointer::Move(at) => (Some(at), self.is_pressed),
                Pointer::Down(at) => (Some(at), true),
                Pointer::Up(at) => (Some(at), false),
                _ => (None, false),
            };
            self.pointer = self.rested;
        }
        let beat = if let Beat::Time(_) = beat { Beat::Time(left) } else { beat };
        self.trace.hands.beat(beat, stage, host, &mut self.log)
    }
}

impl<H> Playback<H> {
    /// Whether all of the trace has been played.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.beats.is_empty() && self.begun == self.trace.plays.len()
    }

    /// Where to draw the pointer.
    #[must_use]
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// Whether its button is down.
    #[must_use]
    pub fn is_pressed(&self) -> bool {
        self.is_pressed
    }

    /// What the player is doing, such as `click "drawer"`.
    #[must_use]
    pub fn caption(&self) -> &str {
        &self.trace.story.deeds[self.begun.saturating_sub(1)]
    }
}

impl<H> fmt::Debug for Playback<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback").field("caption", &self.caption()).finish_non_exhaustive()
    }
}
