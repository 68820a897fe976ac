//! The patrol as a machine on a stage.

use kareta::{Stage, machine};

use super::{CYCLE_MICROS, Patrol, Pose, Start};
use crate::harness::{TICK, micros};

machine! {
    struct Walker { delay: i32 }

    // Waiting here gives each object its own phase, in no relation to its place in memory.
    st = "ready" {
        wait { t=(micros(self.delay)) go="patrol" }
    }
    st = "patrol" {
        move { dx=100 t=1s }
        move { dy=100 t=1s }
        move { dx=-100 t=1s }
        move { dy=-100 t=1s loop=-1 }
        rot  { da=360 t=3s loop=-1 }
    }
}

pub struct OnStage(Stage);

impl Patrol for OnStage {
    fn new(starts: &[Start]) -> Self {
        let mut stage = Stage::new();
        for start in starts {
            stage.spawn(Walker { delay: CYCLE_MICROS - start.phase }).at(start.home[0], start.home[1]).id();
        }
        stage.tick(micros(CYCLE_MICROS), &mut ()).unwrap();
        Self(stage)
    }

    fn frame(&mut self, poses: &mut [Pose]) {
        self.0.tick(TICK, &mut ()).unwrap();
        Pose::copy_all(&self.0, poses);
    }
}

impl Pose {
    pub fn copy_all(stage: &Stage, poses: &mut [Self]) {
        for ((_, body), pose) in stage.bodies().zip(poses) {
            *pose = Self { x: body.position.x, y: body.position.y, angle: body.angle };
        }
    }
}
