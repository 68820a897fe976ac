//! The one motion that serves every glide: values as a function of the clock.

use super::style::Styled;
use super::track::{ARRIVED, Easing, Track, eased};
use super::{Ease, Path, Style};
use crate::time::{SECOND, Time};
use crate::used;
use crate::value::saturate;
use core::array::from_fn;

/// How many values a motion has. A lane with fewer leaves the last at 0.
pub const WIDTH: usize = 3;

pub type Values = [f32; WIDTH];

/// The target of an endless `rot`: 2^70. No value is that large, and scaling by it loses no precision.
const FAR: f32 = (1u128 << 70) as f32;

/// A lane's values over time. The track's `from` is the base, and the rest says what is added to it.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub track: Track<WIDTH>,
    /// `None` for a linear motion, and at rest.
    pub curve: Option<Curve>,
    /// In place of a curve, for all that a curve cannot do. The track's start may then lie ahead.
    pub styled: Option<Styled>,
}

/// How an eased motion moves.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    pub ease: Easing,
    /// The eased progress at which the values were `from`. A write moves it on.
    pub done: f32,
    /// The command's whole change.
    pub change: Values,
}

impl Curve {
    #[inline]
    fn part(&self, progress: f64) -> f32 {
        eased(self.ease, progress as f32) - self.done
    }
}

impl Motion {
    #[inline]
    pub fn rest(values: Values) -> Self {
        Self::along(Track::rest(values), None)
    }

    /// A motion that nothing has written to.
    #[inline]
    pub fn along(track: Track<WIDTH>, ease: Option<Easing>) -> Self {
        Self {
            track,
            curve: ease.map(|ease| Curve { ease, done: 0.0, change: track.change() }),
            styled: None,
        }
    }

    pub fn styled(start: Time, from: Values, to: Values, styled: Styled) -> Self {
        used::STYLES.note();
        Self {
            track: Track::new(start, styled.style.length.max(1), from, to),
            curve: None,
            styled: Some(styled),
        }
    }

    /// A styled motion with the same ends, which is over.
    pub(super) fn arrived(self) -> Self {
        let styled = self.styled.map(|styled| Styled { style: Style::once(0, Ease::Linear), ..styled });
        Self { track: Track { start: 0, ..self.track }, styled, ..self }
    }

    pub(super) fn lands_when_cut(&self) -> bool {
        self.styled.is_some_and(|styled| styled.style.lands_when_cut())
    }

    pub(super) fn moves(&self, axis: usize) -> bool {
        self.styled.map_or(self.track.from[axis] != self.track.to[axis], |styled| styled.moves(axis))
    }

    /// What a styled motion has added since its start; `None` once it is over.
    fn offset(&self, styled: &Styled, now: Time, path: &Path) -> Option<[f64; WIDTH]> {
        let Some(elapsed) = now.checked_sub(self.track.start) else { return Some([0.0; WIDTH]) };
        (used::STYLES.is_noted() && elapsed < styled.style.whole_length())
            .then(|| styled.offset(elapsed, path))
    }

    #[inline(never)]
    fn styled_at(&self, styled: &Styled, now: Time, path: &Path) -> [f64; WIDTH] {
        self.offset(styled, now, path).map_or(self.track.to.map(f64::from), |offset| {
            from_fn(|n| f64::from(self.track.from[n]) + (offset[n] - styled.done[n]))
        })
    }

    /// An endless turn at `speed` degrees a second. It is an ordinary track, so it is as quick to read.
    pub fn spinning(start: Time, from: f32, speed: f32) -> Self {
        let rate = f64::from(speed) / SECOND / f64::from(FAR);
        let track =
            if speed == 0.0 { Track::rest([from]) } else { Track { start, rate, from: [from], to: [FAR] } };
        Self::along(track.resized(), None)
    }

    /// The speed of an endless turn.
    pub fn spin(&self) -> Option<f32> {
        (self.track.to[0] == FAR).then(|| (self.track.rate * f64::from(FAR) * SECOND) as f32)
    }

    /// Whether [`Self::along`] would give it back from its track and its ease.
    pub(super) fn is_unwritten(&self) -> bool {
        self.curve.is_none_or(|Curve { done, change, .. }| {
            done.to_bits() == 0 && change.map(f32::to_bits) == self.track.change().map(f32::to_bits)
        })
    }

    /// `path` is the body's.
    #[inline]
    pub fn at(&self, now: Time, path: &Path) -> Values {
        if let Some(styled) = &self.styled {
            return self.styled_at(styled, now, path).map(saturate);
        }
        let progress = self.track.progress(now);
        match &self.curve {
            _ if progress >= ARRIVED => self.track.to,
            None => self.track.straight(progress as f32),
            Some(curve) => self.track.curved(curve.change, curve.part(progress)),
        }
    }

    /// The first value without the rounding of an `f32`, which a long turn would show.
    pub(super) fn precisely(&self, now: Time, path: &Path) -> f64 {
        if let Some(styled) = &self.styled {
            return self.styled_at(styled, now, path)[0];
        }
        let progress = self.track.progress(now);
        let (from, to) = (f64::from(self.track.from[0]), f64::from(self.track.to[0]));
        match &self.curve {
            _ if progress >= ARRIVED => to,
            None => from + (to - from) * progress,
            Some(curve) => from + f64::from(curve.change[0]) * f64::from(curve.part(progress)),
        }
    }

    /// Sets the values as of `now`. The motion goes on to add what remains of it.
    pub(super) fn written(mut self, now: Time, values: Values, path: &Path) -> Self {
        if let Some(speed) = self.spin() {
            return Self::spinning(now, values[0], speed);
        }
        let progress = self.track.progress(now);
        let offset = self.styled.map(|styled| self.offset(&styled, now, path));
        if !self.track.is_moving() || offset.map_or(progress >= ARRIVED, |offset| offset.is_none()) {
            return Self::rest(values);
        }
        let (before, track) = (self.at(now, path), &mut self.track);
        for n in (0..WIDTH).filter(|&n| values[n] != before[n]) {
            track.to[n] = saturate(f64::from(values[n]) + f64::from(track.to[n] - before[n]));
        }
        track.from = values;
        match (&mut self.curve, self.styled.as_mut().zip(offset.flatten())) {
            (_, Some((styled, offset))) => styled.done = offset,
            (Some(curve), None) => curve.done = eased(curve.ease, progress as f32),
            (None, None) => (track.start, track.rate) = (now, track.rate / (1.0 - progress)),
        }
        self
    }
}
