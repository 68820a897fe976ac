//! The patrol on the `tween` crate, which has no sequences, so the legs are joined by hand.

use std::ops::{Add, Sub};

use tween::{Linear, TweenValue, Tweener};

use super::{CORNERS, LEG_MICROS, Patrol, Pose, SPIN_MICROS, Start};
use crate::harness::TICK_MICROS;

pub struct Tweeners(Vec<Walker>);

struct Walker {
    walk: Tweener<Point, i32, Linear>,
    spin: Tweener<f32, i32, Linear>,
}

#[derive(Clone, Copy, Debug)]
struct Point(f32, f32);

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl TweenValue for Point {
    fn scale(self, scale: f32) -> Self {
        Self(self.0 * scale, self.1 * scale)
    }
}

impl Patrol for Tweeners {
    fn new(starts: &[Start]) -> Self {
        let walker = |start: &Start| {
            let [from, to] = [start.leg(), (start.leg() + 1) % 4]
                .map(|leg| Point(start.home[0] + CORNERS[leg][0], start.home[1] + CORNERS[leg][1]));
            Walker {
                walk: Tweener::new_at(from, to, LEG_MICROS, Linear, start.phase % LEG_MICROS),
                spin: Tweener::new_at(0.0, 360.0, SPIN_MICROS, Linear, start.phase % SPIN_MICROS),
            }
        };
        Self(starts.iter().map(walker).collect())
    }

    fn frame(&mut self, poses: &mut [Pose]) {
        for (Walker { walk, spin }, pose) in self.0.iter_mut().zip(poses) {
            let mut on_leg = walk.current_time + TICK_MICROS;
            if on_leg >= LEG_MICROS {
                on_leg -= LEG_MICROS;
                let corner = walk.final_value();
                let Point(dx, dy) = corner - walk.initial_value();
                *walk = Tweener::new(corner, corner + Point(-dy, dx), LEG_MICROS, Linear);
            }
            let mut in_spin = spin.current_time + TICK_MICROS;
            if in_spin >= SPIN_MICROS {
                in_spin -= SPIN_MICROS;
            }
            let Point(x, y) = walk.move_to(on_leg);
            *pose = Pose { x, y, angle: spin.move_to(in_spin) };
        }
    }
}
