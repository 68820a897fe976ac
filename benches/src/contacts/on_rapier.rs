//! The field of shots on rapier2d.

use std::sync::mpsc::channel;

use rapier2d::prelude as rapier;

use super::{SIZE, SPEED, WAY, check_hits, places};
use crate::harness::{TICK_MICROS, Workload};

/// The same scene, with the targets as sensors and continuous detection on each shot.
pub struct OnRapier {
    world: rapier::PhysicsWorld,
    /// With the x of its target.
    shots: Vec<(rapier::RigidBodyHandle, f32)>,
    hits: u64,
}

impl OnRapier {
    pub fn new(count: usize) -> Self {
        let mut world = rapier::PhysicsWorld::new();
        world.gravity = rapier::Vector::ZERO;
        world.integration_parameters.dt = TICK_MICROS as f32 / 1e6;
        world.integration_parameters.length_unit = 100.0;
        let square = || rapier::ColliderBuilder::cuboid(SIZE / 2.0, SIZE / 2.0);
        let spawn = |([x, y], along): ([f32; 2], f32)| {
            let target = square().sensor(true).active_events(rapier::ActiveEvents::COLLISION_EVENTS);
            world.colliders.insert(target.translation(rapier::Vector::new(x, y)));
            let shot =
                rapier::RigidBodyBuilder::dynamic().ccd_enabled(true).linvel(rapier::Vector::X * SPEED);
            (world.insert(shot.translation(rapier::Vector::new(x - WAY / 2.0 + along, y)), square()).0, x)
        };
        let shots = places(count).into_iter().map(spawn).collect();
        Self { world, shots, hits: 0 }
    }
}

impl Workload for OnRapier {
    const STEPS_TO_CHECK: u64 = 300;

    fn step(&mut self) {
        let (collisions, received) = channel();
        self.world
            .step_with_events(&(), &rapier::ChannelEventCollector::new(collisions, channel().0, channel().0));
        self.hits += received.try_iter().filter(|event| event.started()).count() as u64;
        for &(shot, x) in &self.shots {
            let body = &self.world.bodies[shot];
            let (offset, velocity) = (body.translation().x - x, body.linvel());
            if offset * velocity.x.signum() >= (WAY - SPEED / 60.0) / 2.0 {
                self.world.bodies[shot].set_linvel(-velocity, true);
            }
        }
    }

    fn check(&self, steps: u64) {
        check_hits("rapier2d", self.hits, self.shots.len(), steps, true);
    }
}
