//! Boxes and circles on the stage, and whether they meet.

use crate::body::BodyView;
use alloc::vec::Vec;
use glam::{Affine2, Vec2};

/// A box as a parallelogram, since a turned child of a stretched parent is sheared; or a circle.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub centre: Vec2,
    /// From the centre to the middles of two neighbouring sides.
    pub(in crate::scene) arms: [Vec2; 2],
    /// 0 for a box.
    pub(in crate::scene) radius: f32,
}

impl Shape {
    #[inline]
    pub fn of(view: &BodyView<'_>, to_stage: Affine2) -> Self {
        let half = view.size() / 2.0;
        Self::placed(half, view.pivot_around(half), to_stage)
    }

    /// A box of twice this size.
    #[inline]
    pub(super) fn placed(half: Vec2, pivot: Vec2, to_stage: Affine2) -> Self {
        let arms = [to_stage.x_axis * half.x, to_stage.y_axis * half.y];
        Self { centre: to_stage.transform_point2(half - pivot), arms, radius: 0.0 }
    }

    /// An upright box of twice this reach.
    #[inline]
    pub fn upright(centre: Vec2, reach: Vec2) -> Self {
        Self { centre, arms: [Vec2::new(reach.x, 0.0), Vec2::new(0.0, reach.y)], radius: 0.0 }
    }

    /// A circle around the same centre, unless the radius is 0.
    #[inline]
    pub fn rounded(self, radius: f32) -> Self {
        if radius == 0.0 { self } else { Self { centre: self.centre, arms: [Vec2::ZERO; 2], radius } }
    }

    /// Half the size of the upright box around it.
    #[inline]
    pub fn reach(&self) -> Vec2 {
        self.arms[0].abs() + self.arms[1].abs() + self.radius
    }

    /// Of a box, with its edges. One with no area contains nothing.
    pub fn contains(&self, point: Vec2) -> bool {
        let (offset, area) = (point - self.centre, self.arms[0].perp_dot(self.arms[1]).abs());
        area > 0.0 && self.arms.iter().all(|arm| arm.perp_dot(offset).abs() <= area)
    }

    /// Shapes that only touch, like bricks in a wall, do not overlap.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let offset = other.centre - self.centre;
        offset.abs().cmplt(self.reach() + other.reach()).all() && self.overlaps_near(other, offset)
    }

    /// The same, once the upright boxes around them do.
    fn overlaps_near(&self, other: &Self, offset: Vec2) -> bool {
        match (self.radius > 0.0, other.radius > 0.0) {
            (true, true) => {
                offset.length_squared() < (self.radius + other.radius) * (self.radius + other.radius)
            }
            (true, false) => other.is_within(self.radius, self.centre),
            (false, true) => self.is_within(other.radius, other.centre),
            (false, false) => {
                let arms = [self.arms[0], self.arms[1], other.arms[0], other.arms[1]];
                arms.iter().filter(|&&side| side != Vec2::ZERO).all(|side| {
                    side.perp_dot(offset).abs()
                        < arms.iter().map(|&arm| side.perp_dot(arm).abs()).sum::<f32>()
                })
            }
        }
    }

    /// The area in which two boxes overlap: this one's outline, cut off at each side of the other.
    pub fn shared_area(&self, other: &Self) -> f32 {
        let wide = |vector: Vec2| vector.to_array().map(f64::from);
        let cross = |a: [f64; 2], b: [f64; 2]| a[0] * b[1] - a[1] * b[0];
        let edges = |outline: Vec<[f64; 2]>| {
            (0..outline.len()).map(move |n| (outline[n], outline[(n + 1) % outline.len()]))
        };
        let ([a, b], [c, d], offset) = (self.arms, other.arms, wide(other.centre - self.centre));
        let mut outline = Vec::from([a + b, b - a, -a - b, a - b].map(wide));
        for side in [c, d, -c, -d].map(wide) {
            let limit = cross(side, offset) + cross(wide(c), wide(d)).abs();
            for (from, to) in edges(core::mem::take(&mut outline)) {
                let [from_beyond, to_beyond] = [from, to].map(|corner| cross(side, corner) - limit);
                if from_beyond < 0.0 {
                    outline.push(from);
                }
                if (from_beyond < 0.0) != (to_beyond < 0.0) {
                    let part = from_beyond / (from_beyond - to_beyond);
                    outline.push([0, 1].map(|n| from[n] + (to[n] - from[n]) * part));
                }
            }
        }
        (edges(outline).map(|(from, to)| cross(from, to)).sum::<f64>().abs() / 2.0) as f32
    }

    /// Whether a box comes nearer to `point` than `distance`.
    fn is_within(&self, distance: f32, point: Vec2) -> bool {
        let ([a, b], offset) = (self.arms, point - self.centre);
        self.contains(point)
            || [(a, b), (-a, b), (b, a), (-b, a)].into_iter().any(|(middle, along): (Vec2, Vec2)| {
                let offset = offset - middle;
                let part = if along == Vec2::ZERO { 0.0 } else { offset.dot(along) / along.length_squared() };
                (offset - along * part.clamp(-1.0, 1.0)).length_squared() < distance * distance
            })
    }
}
