//! The meadow, played through its camera.

use crate::{FRAME, frames, ms};
use kareta::{ObjectId, Pointer, Stage, Vec2, vec2};
use kareta_examples::{exhibit::Media, games::meadow::build};

struct Play {
    stage: Stage<Media>,
    media: Media,
    camera: ObjectId,
}

/// From the middle of the screen.
const SLOW: Vec2 = vec2(228.0, -166.0);
const PAUSE: Vec2 = vec2(284.0, -166.0);
const RESUME: Vec2 = vec2(0.0, 28.0);

impl Play {
    fn new() -> Self {
        let mut stage = Stage::new();
        Self {
            camera: build(&mut stage),
            stage,
            media: Media::headless(include_str!("../../art/meadow.svg")),
        }
    }

    fn wait(&mut self, milliseconds: u64) {
        frames(ms(milliseconds), FRAME).for_each(|dt| self.stage.tick(dt, &mut self.media).unwrap());
    }

    fn point(&mut self, input: fn(Vec2) -> Pointer, on_screen: Vec2, then_wait: u64) {
        self.stage.pointer(input(self.stage.to_stage(self.camera, on_screen).unwrap()));
        self.wait(then_wait);
    }

    fn click(&mut self, on_screen: Vec2, then_wait: u64) {
        self.point(Pointer::Down, on_screen, 0);
        self.point(Pointer::Up, on_screen, then_wait);
    }

    fn named(&self, name: &str) -> ObjectId {
        self.stage.find(name).next().unwrap()
    }

    fn place(&self, name: &str) -> Vec2 {
        self.stage.to_stage(self.named(name), Vec2::ZERO).unwrap()
    }
}

#[test]
fn the_menu_stops_the_world_keeps_the_pointer_from_it_and_leaves_slow_motion_on() {
    let mut play = Play::new();
    play.click(SLOW, 0);
    play.click(vec2(280.0, 0.0), 500);
    play.click(PAUSE, 0);
    let before = ["hero", "bat"].map(|name| play.place(name));
    assert!((before[0].x - (200.0 + 130.0)).abs() < 1e-3);
    play.click(SLOW, 0);
    play.click(vec2(-300.0, 0.0), 2000);
    assert_eq!(["hero", "bat"].map(|name| play.place(name)), before);
    play.click(RESUME, 2000);
    assert_eq!([play.place("hero").x, play.place("camera").x], [600.0; 2]);
    assert_eq!(["hero", "bat"].map(|name| play.stage.inspect(play.named(name)).unwrap().rate), [1.0, 0.15]);
}

#[test]
fn the_rock_is_fetched_carried_and_thrown_and_shakes_the_camera() {
    let mut play = Play::new();
    play.click(vec2(100.0, 126.0), 100);
    play.click(vec2(280.0, 0.0), 2000);
    assert_eq!(play.place("rock"), vec2(600.0, 312.0 - 48.0));
    play.point(Pointer::Down, vec2(0.0, 64.0), 100);
    play.point(Pointer::Up, vec2(40.0, 64.0), 400);
    // It leaves at 280 px/s, and falls 62 px at 900 px/s².
    let landing = 640.0 + 280.0 * (2.0 * 62.0 / 900.0_f32).sqrt();
    assert!(play.place("rock").abs_diff_eq(vec2(landing, 326.0), 0.01), "{}", play.place("rock"));
    assert!(play.place("camera").y > 205.0);
    play.wait(1000);
    assert_eq!(play.place("camera"), vec2(600.0, 200.0));
}
