//! The patrol on bevy_tweening, in its fastest form.
//!
//! Its cost is for each animation, so an entity has just one: a repeating tween whose lens works out the
//! whole pose. That is written to a 12-byte component, not a `Transform`, and no schedule runs.

use bevy::prelude::*;
use bevy_tweening::{EaseMethod, Lens, RepeatCount, Tween, TweenAnim, Tweenable, TweeningPlugin};

use super::{CYCLE_MICROS, LEG_MICROS, Patrol, Pose, Start};
use crate::harness::{TICK, micros};

pub struct Entities {
    app: App,
    poses: QueryState<&'static Posed>,
}

#[derive(Component, Default)]
struct Posed(Pose);

struct WholeCycle {
    home: [f32; 2],
}

impl Lens<Posed> for WholeCycle {
    fn lerp(&mut self, mut target: Mut<'_, Posed>, ratio: f32) {
        let phase = (ratio * CYCLE_MICROS as f32) as i32;
        target.0 = Pose::on_leg(self.home, (phase / LEG_MICROS) as usize % 4, phase % LEG_MICROS, phase);
    }
}

impl Patrol for Entities {
    fn new(starts: &[Start]) -> Self {
        let mut app = App::new();
        app.add_plugins(TweeningPlugin);
        for start in starts {
            let lens = WholeCycle { home: start.home };
            let mut tween = Tween::new(EaseMethod::default(), micros(CYCLE_MICROS), lens)
                .with_repeat_count(RepeatCount::Infinite);
            tween.set_elapsed(micros(start.phase));
            app.world_mut().spawn((Posed::default(), TweenAnim::new(tween)));
        }
        let poses = app.world_mut().query();
        Self { app, poses }
    }

    fn frame(&mut self, poses: &mut [Pose]) {
        TweenAnim::step_all(self.app.world_mut(), TICK);
        for (posed, pose) in self.poses.iter(self.app.world()).zip(poses) {
            *pose = posed.0;
        }
    }
}
