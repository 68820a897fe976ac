//! A way through points, measured so that it can be travelled at an even speed.

use crate::fault::FaultCause;
use crate::limits::MOST_POINTS;
use crate::value::{checked, saturate};
use alloc::vec::Vec;
use core::array::from_fn;

/// The straight pieces in each leg of a smooth path. On a quarter circle they stray by 0.03% of its radius.
const PIECES: u32 = 32;

type Point = [f64; 2];

/// The start of a straight piece.
#[derive(Clone, Copy, Debug)]
struct Knot {
    /// From the path's start.
    offset: Point,
    /// Along the path. It grows from each knot to the next.
    distance: f64,
    /// Of the piece, in degrees, and within half a turn of the piece before. The last knot repeats it.
    direction: f64,
}

/// Its memory serves one path after another.
#[derive(Debug, Default)]
pub struct Path {
    /// The start first. No two in a row are the same.
    points: Vec<[f32; 2]>,
    is_smooth: bool,
    /// Worked out from the two above.
    knots: Vec<Knot>,
}

clone_reusing_memory!(Path { points, is_smooth, knots });

/// The flags that go with a `path=`.
#[derive(Clone, Copy, Debug, Default)]
pub struct PathFlags {
    pub relative: bool,
    pub smooth: bool,
    /// For `from`: it leads from the last point back to the start.
    pub backwards: bool,
}

/// `angle`, plus or minus whole turns, within half a turn of `near`; clockwise at exactly half a turn.
pub fn nearest_turn(angle: f64, near: f64) -> f64 {
    angle + 360.0 * libm::floor((near - angle) / 360.0 + 0.5)
}

pub(super) fn direction([x, y]: Point) -> f64 {
    libm::atan2(y, x).to_degrees()
}

fn between(from: Point, to: Point, part: f64) -> Point {
    from_fn(|n| from[n] + (to[n] - from[n]) * part)
}

fn gap(from: Point, to: Point) -> f64 {
    libm::hypot(to[0] - from[0], to[1] - from[1])
}

/// The centripetal Catmull-Rom spline between the middle two of four points, by Barry and Goldman's pyramid.
fn spline(points: [Point; 4], part: f64) -> Point {
    let [before, during, after] = from_fn(|n| libm::sqrt(gap(points[n], points[n + 1])));
    let time = part * during;
    let first = between(points[0], points[1], (before + time) / before);
    let second = between(points[1], points[2], part);
    let third = between(points[2], points[3], (time - during) / after);
    let early = between(first, second, (before + time) / (before + during));
    between(early, between(second, third, time / (during + after)), part)
}

impl Path {
    /// How fine its detail is: its length as a multiple of its shortest leg's, up to 100,000.
    pub(super) fn length_over_shortest_leg(&self) -> f64 {
        let legs =
            self.points.windows(2).map(|leg| libm::hypotf(leg[1][0] - leg[0][0], leg[1][1] - leg[0][1]));
        let (sum, least) =
            legs.fold((0.0, f32::MAX), |(sum, least), leg| (sum + f64::from(leg), leg.min(least)));
        (sum / f64::from(least)).min(1e5)
    }

    pub const NONE: Self = Self { points: Vec::new(), is_smooth: false, knots: Vec::new() };

    /// Replaces the path. After a fault there is none.
    pub(super) fn lay(
        &mut self,
        start: [f32; 2],
        points: &mut dyn Iterator<Item = [f32; 2]>,
        flags: PathFlags,
    ) -> Result<(), FaultCause> {
        self.clear();
        self.points.push(start);
        self.gather(start, points, flags.relative).inspect_err(|_| self.clear())?;
        self.points.dedup();
        if flags.backwards {
            self.points.reverse();
        }
        self.is_smooth = flags.smooth;
        self.measure();
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.points.clear();
        self.knots.clear();
    }

    fn gather(
        &mut self,
        start: [f32; 2],
        points: &mut dyn Iterator<Item = [f32; 2]>,
        is_relative: bool,
    ) -> Result<(), FaultCause> {
        for (count, [x, y]) in (1..).zip(points) {
            if count > MOST_POINTS {
                return Err(FaultCause::bad("path", count as f64));
            }
            let point = [checked("path", x.into())?, checked("path", y.into())?];
            self.points.push(if is_relative {
                from_fn(|n| saturate((start[n] + point[n]).into()))
            } else {
                point
            });
        }
        Ok(())
    }

    fn offset(&self, index: usize) -> Point {
        from_fn(|n| f64::from(self.points[index][n]) - f64::from(self.points[0][n]))
    }

    fn measure(&mut self) {
        self.knots.push(Knot { offset: [0.0; 2], distance: 0.0, direction: 0.0 });
        for leg in 1..self.points.len() {
            let (from, to) = (self.offset(leg - 1), self.offset(leg));
            if self.is_smooth {
                // Past each end, the spline takes the end's leg to go straight on.
                let before = if leg > 1 { self.offset(leg - 2) } else { between(from, to, -1.0) };
                let after =
                    if leg + 1 < self.points.len() { self.offset(leg + 1) } else { between(from, to, 2.0) };
                for piece in 1..PIECES {
                    self.extend(spline([before, from, to, after], f64::from(piece) / f64::from(PIECES)));
                }
            }
            self.extend(to);
        }
    }

    fn extend(&mut self, offset: Point) {
        let Some(last) = self.knots.last_mut() else { return };
        let distance = last.distance + gap(last.offset, offset);
        // Beside huge legs, rounding can leave a tiny one with no length, or with no number.
        if distance > last.distance {
            last.direction = nearest_turn(direction(from_fn(|n| offset[n] - last.offset[n])), last.direction);
            let direction = last.direction;
            self.knots.push(Knot { offset, distance, direction });
        }
    }

    /// The start first.
    pub fn points(&self) -> &[[f32; 2]] {
        &self.points
    }

    pub fn is_smooth(&self) -> bool {
        self.is_smooth
    }

    pub fn length(&self) -> f64 {
        self.knots.last().map_or(0.0, |knot| knot.distance)
    }

    /// The piece at a part of the length, and how far along it that is. The end pieces go on past the ends.
    fn locate(&self, part: f64) -> Option<(usize, f64)> {
        let (distance, inner) = (part * self.length(), self.knots.get(1..self.knots.len().checked_sub(1)?)?);
        let piece = inner.partition_point(|knot| knot.distance <= distance);
        let (start, end) = (self.knots[piece].distance, self.knots[piece + 1].distance);
        Some((piece, (distance - start) / (end - start)))
    }

    pub(super) fn offset_at(&self, part: f64) -> Point {
        let on = |(piece, along): (usize, f64)| {
            between(self.knots[piece].offset, self.knots[piece + 1].offset, along)
        };
        self.locate(part).map_or([0.0; 2], on)
    }

    /// A smooth path turns evenly from the middle of each piece to the middle of the next.
    pub(super) fn direction_at(&self, part: f64) -> f64 {
        let Some((piece, along)) = self.locate(part) else { return 0.0 };
        let own = self.knots[piece].direction;
        let neighbour = self.knots[if along < 0.5 { piece.saturating_sub(1) } else { piece + 1 }].direction;
        if self.is_smooth { own + (neighbour - own) * (along - 0.5).abs().min(0.5) } else { own }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMOOTH: PathFlags = PathFlags { relative: false, smooth: true, backwards: false };

    fn laid(points: &[[f32; 2]], flags: PathFlags) -> Path {
        let mut path = Path::NONE;
        path.lay([10.0, 0.0], &mut points.iter().copied(), flags).unwrap();
        path
    }

    #[test]
    fn straight_legs_are_travelled_by_distance_and_go_on_past_the_ends() {
        let path = laid(
            &[[30.0, 0.0], [30.0, 0.0], [30.0, 10.0]],
            PathFlags { relative: true, ..PathFlags::default() },
        );
        assert_eq!((path.length(), path.points().last()), (40.0, Some(&[40.0, 10.0])));
        assert_eq!(
            [-0.25, 0.5, 0.875, 1.25].map(|part| path.offset_at(part)),
            [[-10.0, 0.0], [20.0, 0.0], [30.0, 5.0], [30.0, 20.0]]
        );
        assert_eq!([0.5, 0.875].map(|part| path.direction_at(part)), [0.0, 90.0]);
    }

    #[test]
    fn a_smooth_path_follows_a_circle_evenly_and_counts_its_turns() {
        let on_circle = |n: u8| (f32::from(n) * 30.0).to_radians().sin_cos();
        let path = laid(&Vec::from_iter((1..=24).map(on_circle).map(|(y, x)| [10.0 * x, 10.0 * y])), SMOOTH);
        for part in (100..900).map(|n| f64::from(n) / 1000.0) {
            let (here, next) = (path.offset_at(part), path.offset_at(part + 0.001));
            assert!((gap([-10.0, 0.0], here) - 10.0).abs() < 0.03, "{part}");
            assert!((gap(here, next) / path.length() - 0.001).abs() < 1e-5, "{part}");
            assert!((path.direction_at(part) - (90.0 + 720.0 * part)).abs() < 1.0, "{part}");
        }
    }

    #[test]
    fn odd_paths_stay_finite_and_bad_ones_are_faults() {
        for points in
            [&[][..], &[[10.0, 0.0]], &[[0.0; 2], [10.0, 0.0]], &[[1e18, 0.0], [0.0, 1e-30], [0.0, 2e-30]]]
        {
            let path = laid(points, SMOOTH);
            for part in [-1.0, 0.0, 0.5, 1.0, 2.0] {
                assert!((path.offset_at(part).iter().sum::<f64>() + path.direction_at(part)).is_finite());
            }
        }
        let mut path = Path::NONE;
        let mut lay =
            |count, x| path.lay([0.0; 2], &mut core::iter::repeat_n([x, 0.0], count), SMOOTH).is_ok();
        assert_eq!([lay(MOST_POINTS, 1.0), lay(usize::MAX, 1.0), lay(1, f32::NAN)], [true, false, false]);
        assert!(path.points().is_empty());
    }

    #[test]
    fn the_shorter_way_is_clockwise_at_half_a_turn() {
        assert_eq!([350.0, 190.0, -170.0].map(|target| nearest_turn(target, 10.0)), [-10.0, 190.0, 190.0]);
    }
}
