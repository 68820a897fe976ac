//! The patrol with no library: as it is first written, and as it is after profiling.

use super::{DEGREES_A_MICRO, HEADINGS, LEG_MICROS, PIXELS_A_MICRO, Patrol, Pose, SIDE, SPIN_MICROS, Start};
use crate::harness::TICK_MICROS;

/// Caches the running leg, so that a frame only reads, and its branches are almost never taken.
pub struct Tuned {
    now: i32,
    walkers: Vec<CachedWalker>,
}

struct CachedWalker {
    origin: [f32; 2],
    velocity: [f32; 2],
    leg_began: i32,
    spin_began: i32,
}

impl CachedWalker {
    fn turn_corner(&mut self) {
        let [vx, vy] = self.velocity;
        self.origin[0] += vx * LEG_MICROS as f32;
        self.origin[1] += vy * LEG_MICROS as f32;
        self.velocity = [-vy, vx];
        self.leg_began = self.leg_began.wrapping_add(LEG_MICROS);
    }
}

impl Patrol for Tuned {
    fn new(starts: &[Start]) -> Self {
        let walker = |start: &Start| {
            let corner = Pose::on_leg(start.home, start.leg(), 0, 0);
            CachedWalker {
                origin: [corner.x, corner.y],
                velocity: HEADINGS[start.leg()].map(|heading| heading * PIXELS_A_MICRO),
                leg_began: -(start.phase % LEG_MICROS),
                spin_began: -(start.phase % SPIN_MICROS),
            }
        };
        Self { now: 0, walkers: starts.iter().map(walker).collect() }
    }

    fn frame(&mut self, poses: &mut [Pose]) {
        self.now = self.now.wrapping_add(TICK_MICROS);
        let now = self.now;
        for (walker, pose) in self.walkers.iter_mut().zip(poses) {
            // A page ahead, as Kareta does.
            branches::prefetch_read_data::<_, 0>(std::ptr::from_ref(walker).wrapping_byte_add(4096));
            if now.wrapping_sub(walker.leg_began) >= LEG_MICROS {
                std::hint::cold_path();
                walker.turn_corner();
            }
            if now.wrapping_sub(walker.spin_began) >= SPIN_MICROS {
                std::hint::cold_path();
                walker.spin_began = walker.spin_began.wrapping_add(SPIN_MICROS);
            }
            let on_leg = now.wrapping_sub(walker.leg_began) as f32;
            *pose = Pose {
                x: walker.origin[0] + walker.velocity[0] * on_leg,
                y: walker.origin[1] + walker.velocity[1] * on_leg,
                angle: now.wrapping_sub(walker.spin_began) as f32 * DEGREES_A_MICRO,
            };
        }
    }
}

/// An enum and a `match` on it each tick.
pub struct Plain(Vec<Walker>);

#[derive(Clone, Copy)]
enum Leg {
    East,
    South,
    West,
    North,
}

struct Walker {
    home: [f32; 2],
    leg: Leg,
    on_leg: i32,
    in_spin: i32,
}

impl Patrol for Plain {
    fn new(starts: &[Start]) -> Self {
        let walker = |start: &Start| Walker {
            home: start.home,
            leg: [Leg::East, Leg::South, Leg::West, Leg::North][start.leg()],
            on_leg: start.phase % LEG_MICROS,
            in_spin: start.phase % SPIN_MICROS,
        };
        Self(starts.iter().map(walker).collect())
    }

    fn frame(&mut self, poses: &mut [Pose]) {
        for (walker, pose) in self.0.iter_mut().zip(poses) {
            walker.on_leg += TICK_MICROS;
            if walker.on_leg >= LEG_MICROS {
                walker.on_leg -= LEG_MICROS;
                walker.leg = match walker.leg {
                    Leg::East => Leg::South,
                    Leg::South => Leg::West,
                    Leg::West => Leg::North,
                    Leg::North => Leg::East,
                };
            }
            walker.in_spin += TICK_MICROS;
            if walker.in_spin >= SPIN_MICROS {
                walker.in_spin -= SPIN_MICROS;
            }
            let walked = walker.on_leg as f32 * PIXELS_A_MICRO;
            let (dx, dy) = match walker.leg {
                Leg::East => (walked, 0.0),
                Leg::South => (SIDE, walked),
                Leg::West => (SIDE - walked, SIDE),
                Leg::North => (0.0, SIDE - walked),
            };
            let angle = walker.in_spin as f32 * DEGREES_A_MICRO;
            *pose = Pose { x: walker.home[0] + dx, y: walker.home[1] + dy, angle };
        }
    }
}
