//! Solves a `phys` command: how long it takes, and the starting velocity that meets its targets.

use crate::time::{NEVER, SECOND, Time, from_millis};

/// The targets of a `phys` command, by axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    pub position: [Option<f32>; 2],
    pub velocity: [Option<f32>; 2],
}

/// One axis of the problem.
#[derive(Clone, Copy)]
pub struct Axis {
    pub velocity: f64,
    pub acceleration: f64,
    pub distance: Option<f64>,
    pub final_velocity: Option<f64>,
}

/// One axis of the answer.
#[derive(Clone, Copy)]
pub struct Course {
    pub velocity: f64,
    /// Where the answer gives it exactly, whatever the length was rounded to.
    pub final_velocity: Option<f64>,
}

/// The length and both courses. `length` is the command's `t`, or what remains of it.
pub fn solve(axes: [Axis; 2], length: Option<Time>) -> (Time, [Course; 2]) {
    if let Some(length) = length {
        return (length, axes.map(|axis| axis.in_time(length)));
    }
    let alone = axes.map(|axis| axis.alone().map(|(seconds, course)| (from_millis(seconds * 1e3), course)));
    for leader in [1, 0] {
        if let Some((length @ 1.., course)) = alone[leader] {
            let mut courses = axes.map(|axis| axis.in_time(length));
            courses[leader] = course;
            return (length, courses);
        }
    }
    let length = if alone.iter().any(Option::is_some) { 0 } else { NEVER };
    (length, [0, 1].map(|n| alone[n].map_or(axes[n].unchanged(), |(_, course)| course)))
}

impl Axis {
    fn unchanged(self) -> Course {
        Course { velocity: self.velocity, final_velocity: None }
    }

    /// Meets the target after `length`, position winning over velocity.
    fn in_time(self, length: Time) -> Course {
        let seconds = length as f64 / SECOND;
        let gain = self.acceleration * seconds;
        match (self.distance, self.final_velocity) {
            (Some(distance), _) if length > 0 => {
                Course { velocity: distance / seconds - gain / 2.0, final_velocity: None }
            }
            (_, Some(target)) => Course { velocity: target - gain, final_velocity: Some(target) },
            _ => self.unchanged(),
        }
    }

    /// The seconds that this axis takes when it leads; `None` without a target.
    fn alone(self) -> Option<(f64, Course)> {
        Some(match (self.distance, self.final_velocity) {
            (None, None) => return None,
            (Some(distance), None) => self.reach_position(distance),
            (None, Some(target)) => self.reach_velocity(target),
            (Some(distance), Some(target)) => {
                self.reach_both(distance, target).unwrap_or_else(|| self.reach_position(distance))
            }
        })
    }

    fn reach_position(self, distance: f64) -> (f64, Course) {
        let Self { velocity, acceleration, .. } = self;
        if let Some(seconds) = self.first_arrival(distance) {
            (seconds, Course { velocity, final_velocity: Some(velocity + acceleration * seconds) })
        } else if distance == 0.0 || (acceleration == 0.0 && velocity == 0.0) {
            (0.0, self.unchanged())
        } else if acceleration == 0.0 {
            (distance / -velocity, Course { velocity: -velocity, final_velocity: None })
        } else {
            let to_apex = libm::sqrt((2.0 * acceleration * distance).abs()).copysign(distance);
            ((to_apex / acceleration).abs(), Course { velocity: to_apex, final_velocity: Some(0.0) })
        }
    }

    fn first_arrival(self, distance: f64) -> Option<f64> {
        let Self { velocity, acceleration, .. } = self;
        // This form of the roots loses no precision when one is near 0, and holds with no acceleration.
        let sum =
            velocity + libm::sqrt(velocity * velocity + 2.0 * acceleration * distance).copysign(velocity);
        soonest([2.0 * distance / sum, -sum / acceleration], |&seconds| seconds)
    }

    fn reach_velocity(self, target: f64) -> (f64, Course) {
        let course = |velocity: f64| Course { velocity, final_velocity: Some(target) };
        let seconds = soonest([(target - self.velocity) / self.acceleration], |&seconds| seconds);
        seconds.map_or((0.0, course(target)), |seconds| (seconds, course(self.velocity)))
    }

    fn reach_both(self, distance: f64, target: f64) -> Option<(f64, Course)> {
        let course = |velocity: f64| Course { velocity, final_velocity: Some(target) };
        if self.acceleration == 0.0 {
            return soonest([(distance / target, course(target))], |way| way.0);
        }
        let speed = libm::sqrt(target * target - 2.0 * self.acceleration * distance);
        let way = |velocity: f64| ((target - velocity) / self.acceleration, course(velocity));
        soonest([way(speed), way(-speed)], |way| way.0)
    }
}

/// The earliest way that arrives after the start. One that never arrives has a time that is not finite.
fn soonest<T, const N: usize>(ways: [T; N], seconds: impl Fn(&T) -> f64) -> Option<T> {
    let arrives = |way: &T| seconds(way) > 0.0 && seconds(way).is_finite();
    ways.into_iter().filter(arrives).min_by(|a, b| seconds(a).total_cmp(&seconds(b)))
}
