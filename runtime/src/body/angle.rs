//! Keeps an angle precise, however long it has turned.
//!
//! An `f32` that counted a fan's degrees would move in steps of 4 after two days. So a large angle is split into
//! a count of whole turns and a remainder, and motions work on the remainder.

use crate::value::saturate;

/// Below this many degrees, 182 turns, an `f32` is precise to 1/256 of a degree, and an angle is not split.
pub const LARGE_ANGLE: f32 = 65_536.0;

/// What a pose has room to count. A larger angle is not split.
pub const MOST_TURNS: i32 = (1 << 27) - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Angle {
    pub turns: i32,
    /// In degrees.
    pub remainder: f32,
}

impl Angle {
    pub fn new(degrees: f64) -> Self {
        let turns = libm::round(degrees / 360.0);
        if degrees.abs() < LARGE_ANGLE.into() || turns.abs() > MOST_TURNS.into() {
            return Self { turns: 0, remainder: saturate(degrees) };
        }
        Self { turns: turns as i32, remainder: (degrees - turns * 360.0) as f32 }
    }

    #[inline]
    pub fn degrees(self) -> f64 {
        // Adding no turns would drop the sign of a zero.
        if self.turns == 0 { self.remainder.into() } else { whole(self.turns) + f64::from(self.remainder) }
    }

    /// As users read it.
    #[inline]
    pub fn rounded(self) -> f32 {
        if self.turns == 0 { self.remainder } else { self.degrees() as f32 }
    }

    /// The same angle, with a small remainder again.
    #[inline]
    pub fn split(self) -> Self {
        if self.turns == 0 && self.remainder.abs() < LARGE_ANGLE { self } else { Self::new(self.degrees()) }
    }

    /// The start of a turn to `target`, and the remainder that it ends on. The end is always exact.
    #[inline]
    pub fn toward(self, target: f32) -> (Self, f32) {
        if self.turns == 0 {
            return (self, target);
        }
        let end = Self { remainder: (f64::from(target) - whole(self.turns)) as f32, ..self };
        if end.degrees() == f64::from(target) {
            (self, end.remainder)
        } else {
            (Self { turns: 0, remainder: self.rounded() }, target)
        }
    }
}

#[inline]
pub fn whole(turns: i32) -> f64 {
    f64::from(turns) * 360.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_angle_is_split() {
        assert_eq!(Angle::new(-65_535.5), Angle { turns: 0, remainder: -65_535.5 });
        assert_eq!(Angle::new(72_000.25), Angle { turns: 200, remainder: 0.25 });
        assert_eq!(Angle::new(-3.6e9 - 350.0), Angle { turns: -10_000_001, remainder: 10.0 });
        assert_eq!(Angle::new(1e15), Angle { turns: 0, remainder: 1e15 });
        assert_eq!(Angle { turns: 200, remainder: -71_990.0 }.split(), Angle { turns: 0, remainder: 10.0 });
    }

    #[test]
    fn a_turn_ends_exactly_on_its_target() {
        let start = Angle { turns: 1000, remainder: 0.001 };
        assert_eq!(start.toward(360_090.0), (start, 90.0));
        assert_eq!(start.toward(0.1), (Angle { turns: 0, remainder: 360_000.0 }, 0.1));
    }
}
