//! The distance between two shapes at one moment.

use crate::scene::Shape;
use glam::DVec2;

/// One shape as seen from another, or from a bound.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// From the other's centre, or from the bound, to the own centre.
    pub offset: DVec2,
    /// The own box's arms, then the other's. Those of a circle are zero.
    pub arms: [DVec2; 4],
    pub radii: [f64; 2],
    /// For a bound, the way to its free side.
    pub inward: Option<DVec2>,
    /// By the test of `apply`.
    pub overlaps: bool,
    /// More than rounding to `f32` can have moved it by.
    pub noise: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// Negative in an overlap.
    pub width: f64,
    /// It points away from the other.
    pub normal: DVec2,
}

fn noise(extent: f32) -> f64 {
    f64::from(extent.max(1.0)) / f64::from(1 << 21)
}

impl Look {
    #[inline]
    pub fn between(own: &Shape, other: &Shape, extent: f32) -> Self {
        let size = (own.centre.abs() + own.reach()).max(other.centre.abs() + other.reach()).max_element();
        Self {
            offset: own.centre.as_dvec2() - other.centre.as_dvec2(),
            arms: [own.arms[0], own.arms[1], other.arms[0], other.arms[1]].map(|arm| arm.as_dvec2()),
            radii: [own.radius.into(), other.radius.into()],
            inward: None,
            overlaps: own.overlaps(other),
            noise: noise(size.max(extent)),
        }
    }

    /// `side` counts `x1`, `x2`, `y1` and `y2`.
    pub fn at_bound(own: &Shape, side: u8, limit: f32, extent: f32) -> Self {
        let axis = usize::from(side / 2);
        let (along, centre) = (DVec2::AXES[axis], own.centre[axis]);
        let inward = if side.is_multiple_of(2) { along } else { DVec2::ZERO - along };
        let offset = along * (f64::from(centre) - f64::from(limit));
        Self {
            offset,
            arms: [DVec2::ZERO; 4],
            radii: [0.0; 2],
            inward: Some(inward),
            overlaps: offset.dot(inward) < 0.0,
            noise: noise(centre.abs().max(extent)),
        }
    }

    /// The room between the shapes along a unit vector. The gap is never less.
    #[inline]
    pub fn room(&self, along: DVec2) -> f64 {
        let reach: f64 = self.arms.iter().map(|arm| arm.dot(along).abs()).sum();
        self.offset.dot(along) - reach - self.radii[0] - self.radii[1]
    }

    /// The gap across the sides that run along one arm.
    fn across(&self, arm: DVec2) -> Option<Gap> {
        let axis = match (arm.x == 0.0, arm.y == 0.0) {
            (true, true) => return None,
            (true, false) => DVec2::X,
            (false, true) => DVec2::Y,
            (false, false) => arm.perp() / arm.length(),
        };
        // Subtracting from zero leaves no negative zero for users to see.
        let normal = if self.offset.dot(axis) < 0.0 { DVec2::ZERO - axis } else { axis };
        Some(Gap { width: self.room(normal), normal })
    }

    /// The gaps across the other's straight sides.
    pub fn sides(&self) -> impl Iterator<Item = Gap> {
        let bound = self.inward.map(|normal| Gap { width: self.room(normal), normal });
        bound.into_iter().chain(self.arms[2..].iter().filter_map(|&arm| self.across(arm)))
    }

    /// The other's side that faces most nearly this way.
    pub fn side_facing(&self, normal: DVec2) -> Option<Gap> {
        self.sides().max_by(|a, b| a.normal.dot(normal).total_cmp(&b.normal.dot(normal)))
    }

    /// Whether a normal is that of a straight side or a bound.
    pub fn is_flat(&self, normal: DVec2) -> bool {
        self.sides().any(|side| side.normal.dot(normal) > 1.0 - 1e-12)
    }

    pub fn gap(&self) -> Gap {
        let widest = |a: Gap, b: Gap| if b.width > a.width { b } else { a };
        let toward = |way: DVec2| {
            let normal = way.try_normalize().unwrap_or(DVec2::NEG_Y);
            Gap { width: self.room(normal), normal }
        };
        let mut gap = self.arms.iter().rev().filter_map(|&arm| self.across(arm)).reduce(widest);
        match (self.inward, self.radii.map(|radius| radius > 0.0)) {
            (Some(inward), _) => return toward(inward),
            (_, [true, true]) => {}
            // A box with no area has too few sides.
            (_, [false, false]) if self.arms.contains(&DVec2::ZERO) => {
                gap = gap
                    .into_iter()
                    .chain(DVec2::AXES.into_iter().filter_map(|arm| self.across(arm)))
                    .reduce(widest);
            }
            (_, [false, false]) => {}
            // The circle may be nearest to a corner.
            (_, [is_own_round, _]) => {
                let [a, b] =
                    if is_own_round { [self.arms[2], self.arms[3]] } else { [self.arms[0], self.arms[1]] };
                let corners = [a + b, a - b, b - a, -a - b].map(|corner| toward(self.offset - corner));
                gap = gap.into_iter().chain(corners).reduce(widest);
            }
        }
        gap.unwrap_or_else(|| toward(self.offset))
    }

    /// A part of the way to a later look, as if it travelled straight.
    fn toward(&self, later: &Self, part: f64) -> Self {
        let arms = [0, 1, 2, 3].map(|n| self.arms[n] + (later.arms[n] - self.arms[n]) * part);
        Self { offset: self.offset + (later.offset - self.offset) * part, arms, ..*self }
    }

    /// Where the gap first narrows to `width`, on the way to a look at which it is narrower.
    pub fn arrival(&self, later: &Self, width: f64) -> Self {
        let (mut before, mut after) = (0.0, 1.0);
        let travel = (later.offset - self.offset).abs().max_element();
        for _ in 0..if travel < 1.0 { 8 } else { 48 } {
            let middle = f64::midpoint(before, after);
            *(if self.toward(later, middle).gap().width < width { &mut after } else { &mut before }) = middle;
        }
        self.toward(later, before)
    }

    /// Where the gap is narrowest, on the way to a later look. It has only one dip.
    pub fn nearest(&self, later: &Self) -> Self {
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..80 {
            let thirds = [(2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0];
            let [first, second] = thirds.map(|part| self.toward(later, part).gap().width);
            if first < second { high = thirds[1] } else { low = thirds[0] }
        }
        self.toward(later, low)
    }
}
