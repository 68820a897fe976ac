//! The curves that take arguments.

use super::track::{Easing, eased};
use crate::time::Time;

/// What an `ease=` can name.
#[derive(Clone, Copy, Debug)]
pub enum Ease {
    Linear,
    Function(Easing),
    /// `x1`, `y1`, `x2` and `y2`, with both `x` from 0 to 1.
    Bezier([f32; 4]),
    /// At least 1.
    Steps(u32),
    /// Its bounce, from 0 to 0.9.
    Spring(f32),
}

/// A moment of one way of a glide. It is a ratio of whole numbers, so that steps fall on exact moments.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub elapsed: Time,
    pub length: Time,
}

impl Progress {
    pub fn is_complete(self) -> bool {
        self.elapsed >= self.length
    }

    pub fn fraction(self) -> f64 {
        self.elapsed as f64 / self.length as f64
    }
}

impl Ease {
    /// The eased progress: exactly 1 at the end.
    pub(super) fn at(self, progress: Progress) -> f64 {
        match self {
            _ if progress.is_complete() => 1.0,
            Self::Linear => progress.fraction(),
            Self::Function(ease) => eased(ease, progress.fraction() as f32).into(),
            Self::Bezier(points) => bezier(points.map(f64::from), progress.fraction()),
            Self::Steps(steps) => {
                let taken = u128::from(progress.elapsed) * u128::from(steps) / u128::from(progress.length);
                taken as f64 / f64::from(steps)
            }
            Self::Spring(bounce) => Spring::at(bounce, progress.fraction()).travelled(),
        }
    }
}

/// Newton's method, kept inside a bracket, finds where the curve is at `x`.
fn bezier([x1, y1, x2, y2]: [f64; 4], x: f64) -> f64 {
    let value = |a: f64, b: f64, s: f64| 3.0 * s * (1.0 - s) * ((1.0 - s) * a + s * b) + s * s * s;
    let slope =
        |s: f64| 3.0 * ((1.0 - s) * (1.0 - s) * x1 + 2.0 * s * (1.0 - s) * (x2 - x1) + s * s * (1.0 - x2));
    let (mut low, mut high, mut s) = (0.0, 1.0, x);
    // Where the curve is upright, a round gains only a third.
    for _ in 0..48 {
        let miss = value(x1, x2, s) - x;
        if miss == 0.0 {
            break;
        }
        *(if miss < 0.0 { &mut low } else { &mut high }) = s;
        let guess = s - miss / slope(s);
        let next = if (low..=high).contains(&guess) { guess } else { f64::midpoint(low, high) };
        if (core::mem::replace(&mut s, next) - next).abs() < 1e-9 {
            break;
        }
    }
    value(y1, y2, s)
}

/// A spring's swing dies away as `e^(-DAMPING·u)`.
const DAMPING: f64 = 10.0;

/// A damped spring at one moment. Slopes are by progress.
pub(super) struct Spring {
    frequency: f64,
    /// `e^(-10u)·cos(ku)`.
    cos: f64,
    /// `e^(-10u)·sin(ku)/k`.
    sin: f64,
}

impl Spring {
    pub fn at(bounce: f32, progress: f64) -> Self {
        let ratio = 1.0 - f64::from(bounce);
        let frequency = DAMPING * libm::sqrt(1.0 - ratio * ratio) / ratio;
        let (decay, (sin, cos)) = (libm::exp(-DAMPING * progress), libm::sincos(frequency * progress));
        Self {
            frequency,
            cos: decay * cos,
            sin: decay * if frequency == 0.0 { progress } else { sin / frequency },
        }
    }

    /// The part of its change that it has made.
    pub fn travelled(&self) -> f64 {
        1.0 - (self.cos + DAMPING * self.sin)
    }

    /// How far a first slope of 1 has thrown it.
    pub fn thrown(&self) -> f64 {
        self.sin
    }

    pub fn slope(&self, change: f64, first_slope: f64) -> f64 {
        change * (DAMPING * DAMPING + self.frequency * self.frequency) * self.sin
            + first_slope * (self.cos - DAMPING * self.sin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LENGTH: Time = 3_000_000_000;

    fn at(ease: Ease, elapsed: Time) -> f64 {
        ease.at(Progress { elapsed, length: LENGTH })
    }

    #[test]
    fn a_bezier_passes_through_the_points_of_its_parametric_form() {
        for points in
            [[0.25, 0.1, 0.25, 1.0], [1.0, 0.0, 0.0, 1.0], [0.0, 5.0, 0.0, -4.0], [1.0, 1.0, 1.0, 0.0f64]]
        {
            for s in (0..=200).map(|n| f64::from(n) / 200.0) {
                let on = |a: f64, b: f64| {
                    3.0 * (1.0 - s).powi(2) * s * a + 3.0 * (1.0 - s) * s * s * b + s.powi(3)
                };
                let found = bezier(points, on(points[0], points[2]));
                assert!((found - on(points[1], points[3])).abs() < 1e-4, "{points:?} at {s}");
            }
        }
    }

    #[test]
    fn a_step_falls_on_its_exact_nanosecond() {
        let moments = [0, 999_999_999, 1_000_000_000, LENGTH - 1, LENGTH];
        assert_eq!(moments.map(|now| at(Ease::Steps(3), now)), [0.0, 0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0]);
    }

    #[test]
    fn a_spring_without_bounce_creeps_and_one_with_it_overshoots() {
        assert!((at(Ease::Spring(0.0), LENGTH / 10) - (1.0 - 2.0 / core::f64::consts::E)).abs() < 1e-12);
        // Its first peak is half a swing in.
        let peak = core::f64::consts::PI / (10.0 * 3f64.sqrt());
        assert!((Spring::at(0.5, peak).travelled() - (1.0 + (-10.0 * peak).exp())).abs() < 1e-12);
        assert_eq!([0, LENGTH].map(|now| at(Ease::Spring(0.9), now)), [0.0, 1.0]);
    }
}
