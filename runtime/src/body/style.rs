//! The closed form of a glide that does more than go once along a straight line by a named curve.

use super::curves::{Ease, Progress, Spring};
use super::motion::WIDTH;
use super::path::{Path, direction, nearest_turn};
use crate::time::{LAST, NEVER, SECOND, Time};
use core::array::from_fn;

/// What a motion adds to its values.
pub type Offset = [f64; WIDTH];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Straight,
    /// With its height.
    Arc(f32),
    /// Along the body's path.
    Path,
}

/// How a glide plays.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub ease: Ease,
    /// Of one way.
    pub length: Time,
    /// Plays after the first; `None` is for ever, and then `length` is not 0.
    pub repeats: Option<u32>,
    pub yoyo: bool,
    /// The values jump to the command's target, and come back.
    pub from: bool,
    /// Only for a `move`.
    pub way: Way,
}

impl Style {
    pub const fn once(length: Time, ease: Ease) -> Self {
        Self { ease, length, repeats: Some(0), yoyo: false, from: false, way: Way::Straight }
    }

    fn play_length(&self) -> Time {
        self.length << u32::from(self.yoyo)
    }

    /// Of all its plays, without a delay.
    pub fn whole_length(&self) -> Time {
        self.repeats
            .map_or(NEVER, |repeats| self.play_length().saturating_mul(u64::from(repeats) + 1).min(LAST))
    }

    /// Whether it goes once along a straight line, so that a spring may carry velocity in and out.
    pub fn is_direct(&self) -> bool {
        self.repeats == Some(0) && !self.yoyo && !self.from && self.way == Way::Straight
    }

    /// Whether a cut puts its values where it would have ended.
    pub(super) fn lands_when_cut(&self) -> bool {
        self.from || self.yoyo
    }
}

/// A style at work on some values.
#[derive(Clone, Copy, Debug)]
pub struct Styled {
    pub style: Style,
    /// From one end of the way to the other.
    pub change: Offset,
    /// A spring's velocity at its start, by progress.
    pub first_slope: Offset,
    /// The offset at which the values were the track's `from`. A write moves it on.
    pub done: Offset,
    /// For `orient`: its one value is the direction of the way, whose `change` is the position's.
    pub faces: bool,
}

/// Where in its plays a glide is.
struct Place {
    play: u64,
    is_returning: bool,
    progress: Progress,
}

impl Styled {
    /// At the end and after it, that is the end of the last play.
    fn place(&self, elapsed: Time) -> Place {
        let Style { length, yoyo, repeats, .. } = self.style;
        if elapsed >= self.style.whole_length() || length == 0 {
            let progress = Progress { elapsed: u64::from(!yoyo), length: 1 };
            return Place { play: repeats.map_or(0, u64::from), is_returning: yoyo, progress };
        }
        let play_length = self.style.play_length();
        let (play, into) = (elapsed / play_length, elapsed % play_length);
        let is_returning = into > length;
        Place {
            play,
            is_returning,
            progress: Progress { elapsed: if is_returning { play_length - into } else { into }, length },
        }
    }

    /// What it has added after `elapsed`.
    pub(super) fn offset(&self, elapsed: Time, path: &Path) -> Offset {
        let place = self.place(elapsed);
        let part = self.style.ease.at(place.progress);
        if self.faces {
            return [self.turn(&place, part, path), 0.0, 0.0];
        }
        let mut offset = self.change.map(|change| change * part);
        match (self.style.way, self.spring(place.progress)) {
            (Way::Arc(height), _) => offset[1] -= 4.0 * f64::from(height) * part * (1.0 - part),
            (Way::Path, _) => [offset[0], offset[1]] = path.offset_at(part),
            (Way::Straight, Some(spring)) => {
                offset = from_fn(|n| offset[n] + self.first_slope[n] * spring.thrown())
            }
            (Way::Straight, None) => {}
        }
        offset
    }

    /// A spring that carries velocity, while it is under way.
    fn spring(&self, progress: Progress) -> Option<Spring> {
        let Ease::Spring(bounce) = self.style.ease else { return None };
        (self.style.is_direct() && !progress.is_complete()).then(|| Spring::at(bounce, progress.fraction()))
    }

    /// What a spring that cuts it starts with, in units a second.
    pub(super) fn spring_velocity(&self, elapsed: Time) -> Offset {
        let seconds = self.style.length as f64 / SECOND;
        let velocity =
            |spring: Spring| from_fn(|n| spring.slope(self.change[n], self.first_slope[n]) / seconds);
        self.spring(self.place(elapsed).progress).map_or([0.0; WIDTH], velocity)
    }

    /// Of the way out, with no jump by a whole turn.
    pub(super) fn direction(&self, part: f64, path: &Path) -> f64 {
        let [dx, dy, _] = self.change;
        match self.style.way {
            Way::Straight => direction([dx, dy]),
            Way::Arc(height) => {
                let at = |part: f64| direction([dx, dy - 4.0 * f64::from(height) * (1.0 - 2.0 * part)]);
                nearest_turn(at(part), at(0.0))
            }
            Way::Path => path.direction_at(part),
        }
    }

    /// How far the direction of travel has turned. Each play of a circuit goes on from the turns of the last.
    fn turn(&self, place: &Place, part: f64, path: &Path) -> f64 {
        let turn = |part: f64| self.direction(part, path) - self.direction(0.0, path);
        let each_play = if self.style.yoyo { 0.0 } else { nearest_turn(0.0, turn(1.0)) };
        turn(part) + each_play * place.play as f64 + if place.is_returning { 180.0 } else { 0.0 }
    }

    /// Whether one of its values ever changes.
    pub(super) fn moves(&self, axis: usize) -> bool {
        let strays = match self.style.way {
            Way::Straight => self.first_slope[axis] != 0.0,
            Way::Arc(_) => axis == 1,
            Way::Path => true,
        };
        strays || self.change[axis] != 0.0
    }
}
