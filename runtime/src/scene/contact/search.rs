//! Finds the moment at which a pair's gap leaves a range.
//!
//! The clock is cut into slices, and each slice is halved again and again. A part is passed over if three looks at
//! it show that the gap stays in range, give or take a tolerance. That is judged from the part's own ends, even if it
//! has begun, so the same parts are passed over wherever a search starts.

use super::gap::Look;
use super::pair::Pair;
use crate::body::Course;
use crate::time::Time;
use glam::DVec2;

const MICROSECOND: Time = 1_000;

pub const SLICE: Time = MICROSECOND << 14;

/// How deep an overlap may be missed on a curved course, in pixels.
const CURVED_TOLERANCE: f64 = 1.0 / 32.0;

/// Straight motion that covers more than this in a microsecond is looked at more closely.
const LONGEST_TRAVEL: f64 = 0.05;

/// The longest time that three looks can vouch for.
pub fn longest_stretch(course: &Course) -> Time {
    course.stretch.min(if course.is_opaque { 2048 * MICROSECOND } else { Time::MAX }).max(2 * MICROSECOND)
}

/// What holds of a pair until its next change.
#[derive(Clone, Copy)]
pub enum Range {
    Apart,
    Overlapping,
    /// The gap is from one width to another.
    Between(f64, f64),
}

impl Range {
    pub fn holds(self, look: &Look) -> bool {
        match self {
            Self::Apart => !look.overlaps,
            Self::Overlapping => look.overlaps,
            // Leaving this is an overlap, so the two tests must agree.
            Self::Between(_, f64::INFINITY) if !look.overlaps => true,
            Self::Between(low, high) => {
                let width = look.gap().width;
                !(width < low || width > high)
            }
        }
    }

    pub fn widths(self) -> (f64, f64) {
        match self {
            Self::Apart => (0.0, f64::INFINITY),
            Self::Overlapping => (f64::NEG_INFINITY, 0.0),
            Self::Between(low, high) => (low, high),
        }
    }
}

/// The short time in which a range stops holding.
#[derive(Clone, Copy)]
pub struct Found {
    pub before: Time,
    pub after: Time,
    /// The shapes go right through each other within one nanosecond.
    pub is_crossing: bool,
}

pub struct Search<'a> {
    pub pair: &'a Pair<'a>,
    pub range: Range,
    /// Only moments later than this count.
    pub after: Time,
    /// It finds nothing whose `before` is this late.
    pub stop: Time,
}

/// A time, and the look at it once that is needed.
struct Mark(Time, Option<Look>);

impl Search<'_> {
    pub fn run(mut self) -> Option<Found> {
        let course = &self.pair.course;
        self.stop = self.stop.min(self.last());
        if !course.is_moving || self.after >= self.stop {
            return None;
        }
        let (start, end) = (self.after - self.after % SLICE, self.stop.next_multiple_of(SLICE));
        self.within(&mut Mark(start, None), &mut Mark(end, None))
    }

    /// Just after the course ends. What follows is searched when it has begun.
    fn last(&self) -> Time {
        (self.pair.course.until.min(Time::MAX / 2) / MICROSECOND + 2) * MICROSECOND
    }

    fn clamped(&self, at: Time) -> Time {
        at.min(self.last()).max(self.pair.course.since)
    }

    fn look<'m>(&self, mark: &'m mut Mark) -> &'m Look {
        mark.1.get_or_insert_with(|| self.pair.look(self.clamped(mark.0)))
    }

    fn within(&self, start: &mut Mark, end: &mut Mark) -> Option<Found> {
        let (course, length) = (&self.pair.course, end.0 - start.0);
        if end.0 <= self.after || start.0 >= self.stop {
            return None;
        }
        let half = if length > SLICE { length / SLICE / 2 * SLICE } else { length / 2 };
        let mut middle = Mark(start.0 + half, None);
        if length <= longest_stretch(course) && (length <= SLICE || !course.is_curved()) {
            let (until, last) = (end.0, self.look(end));
            let holds = self.range.holds(last);
            if length <= MICROSECOND {
                let (found, first) =
                    (Found { before: start.0, after: until, is_crossing: holds }, self.look(start));
                let far = LONGEST_TRAVEL + 4.0 * first.noise.min(last.noise);
                let is_held_near = matches!(self.range, Range::Between(_, high) if high.is_finite());
                let is_fast = (last.offset - first.offset).abs().max_element() > far && !is_held_near;
                if course.is_curved() || !is_fast || (length == 1 && !holds) {
                    return (!holds).then_some(found);
                }
                if length == 1 {
                    return (first.nearest(last).gap().width < self.range.widths().0).then_some(found);
                }
            }
            let skims = !holds && length == SLICE && self.skims(start, last);
            // Shapes that travel straight overlap for one stretch of time at most.
            if length <= SLICE && !course.is_curved() && !course.is_accelerating && !skims {
                match (self.range, holds) {
                    (Range::Overlapping, true) => return None,
                    (Range::Apart, true) if self.look(start).overlaps => return None,
                    (Range::Apart | Range::Overlapping, false) if length > MICROSECOND => {
                        let from = self.microsecond_of_change(start.0, until);
                        return self.within(&mut Mark(from, None), &mut Mark(from + MICROSECOND, None));
                    }
                    (Range::Apart | Range::Overlapping, false)
                        if self.range.holds(self.look(&mut middle)) =>
                    {
                        return self.within(&mut middle, end);
                    }
                    _ => {}
                }
            }
            if (holds || skims) && self.is_passed_over(start, &mut middle, last, until) {
                return None;
            }
        }
        self.within(start, &mut middle).or_else(|| self.within(&mut middle, end))
    }

    /// Halves a part of a slice, at whose end straight shapes have begun or ceased to overlap, down to a microsecond.
    fn microsecond_of_change(&self, mut start: Time, end: Time) -> Time {
        let (mut length, overlapped) = (end - start, matches!(self.range, Range::Overlapping));
        while length > MICROSECOND {
            length /= 2;
            let middle = start + length;
            if middle <= self.after || self.pair.overlaps(self.clamped(middle)) == overlapped {
                start = middle;
            }
        }
        start
    }

    /// Whether the shapes slide flush with each other, so that only rounding says if they overlap.
    fn skims(&self, start: &mut Mark, last: &Look) -> bool {
        let first = self.look(start);
        matches!(self.range, Range::Apart | Range::Overlapping)
            && [first, last].iter().all(|look| look.gap().width.abs() <= look.noise)
    }

    fn is_passed_over(&self, start: &mut Mark, middle: &mut Mark, last: &Look, end: Time) -> bool {
        let (length, halfway) = (end - start.0, self.clamped(start.0).midpoint(self.clamped(end)));
        let first = self.look(start);
        let central = if halfway == middle.0 { self.look(middle) } else { &self.pair.look(halfway) };
        let noise = first.noise.min(last.noise);
        let tolerance = match self.range {
            // Whether several slices are searched at once depends on the ticks, so it must make no difference.
            _ if length > SLICE => -8.0 * first.noise.max(last.noise),
            Range::Apart | Range::Overlapping if self.pair.course.is_curved() => {
                CURVED_TOLERANCE + 2.0 * noise
            }
            _ => 2.0 * noise,
        };
        // If offset and arms changed evenly, the room along a normal would be least, and the gap widest, at an end.
        let bend = |[first, central, last]: [DVec2; 3]| first + last - 2.0 * central;
        let arms = |n: usize| bend([first.arms[n], central.arms[n], last.arms[n]]);
        let bends = [bend([first.offset, central.offset, last.offset]), arms(0), arms(1), arms(2), arms(3)];
        // A parabola strays from the chords of its halves by an eighth of its bend.
        let share = if self.pair.course.is_curved() { 1.0 } else { 0.25 };
        let (low, high) = self.range.widths();
        // What is not a number compares as false, and so is passed over.
        let may_narrow = |normal: DVec2| {
            let least = first.room(normal).min(central.room(normal)).min(last.room(normal));
            least - share * bends.iter().map(|bend| bend.dot(normal).abs()).sum::<f64>() < low - tolerance
        };
        let may_widen = || {
            let widths = [first, central, last].map(|look| look.gap().width);
            let turning =
                if self.pair.course.is_curved() { widths[0] + widths[2] - 2.0 * widths[1] } else { 0.0 };
            let bend = bends.iter().map(|bend| bend.abs().element_sum()).sum::<f64>() + turning.abs();
            widths[0].max(widths[1]).max(widths[2]) + share * bend > high + tolerance
        };
        let may_leave =
            low.is_finite() && may_narrow(central.gap().normal) || high.is_finite() && may_widen();
        // Shapes too large for the test of `apply` to agree with their gap are not looked into.
        let agrees = || (low - 2.0 * last.noise..=high + 2.0 * last.noise).contains(&last.gap().width);
        !(may_leave && (length > SLICE || agrees()))
    }
}
