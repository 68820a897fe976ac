//! A puzzle that can be played by hand, or watched as the explorer plays it.

use super::{ART, OnStage, SetUp};
use crate::exhibit::palette::{CORAL, CREAM, GOLD, MINT, NIGHT, faded};
use crate::exhibit::{Align, AnyStage, Exhibit, Key, Media, Painter, SIZE, Status};
use kareta::{Faults, Pointer, Stage, Vec2, vec2};
use kareta_explore::{Explorer, Playback, Report};
use std::time::Duration;

pub type Goal = fn(&Stage<Media>, &Media) -> bool;

/// A search of a scene, with a host that makes no sound.
pub fn explorer(set_up: SetUp) -> Explorer<'static, Media> {
    let mut stage = Stage::new();
    set_up(&mut stage);
    Explorer::new(stage, Media::headless(ART))
}

/// A trace that is being watched.
struct Showing {
    playback: Playback<Media>,
    /// What to say at its end, and in which colour.
    ending: (String, u32),
}

pub struct Explored {
    set_up: SetUp,
    goal: Goal,
    scene: OnStage,
    report: Option<Report<Media>>,
    showing: Option<Showing>,
}

impl Explored {
    #[must_use]
    pub fn new(set_up: SetUp, goal: Goal, media: Media) -> Self {
        Self { set_up, goal, scene: OnStage::new(set_up, media), report: None, showing: None }
    }

    /// The showing, until its trace has ended.
    fn under_way(&mut self) -> Option<&mut Showing> {
        self.showing.as_mut().filter(|showing| !showing.playback.is_over())
    }
}

impl Exhibit for Explored {
    #[cfg(feature = "live")]
    fn reload(&mut self, watcher: &mut kareta_live::Watcher) -> Vec<kareta_live::Outcome> {
        self.scene.reload(watcher)
    }

    fn key(&mut self, key: Key, down: bool) {
        let (Key::Char(letter @ ('s' | 'd')), true) = (key, down) else { return };
        let report = self.report.get_or_insert_with(|| explorer(self.set_up).goal(self.goal).run());
        let (trace, colour) =
            if letter == 's' { (report.solution(), MINT) } else { (report.dead_end(), CORAL) };
        let Some(trace) = trace else { return };
        let headline = trace.to_string().split(':').next().unwrap_or_default().to_owned();
        self.showing = Some(Showing { playback: trace.playback(), ending: (headline, colour) });
        self.scene = OnStage::new(self.set_up, self.scene.media.clone());
    }

    fn pointer(&mut self, input: Pointer) {
        if self.under_way().is_none() {
            self.scene.pointer(input);
        }
    }

    fn tick(&mut self, dt: Duration) -> Result<(), Faults> {
        match &mut self.showing {
            Some(Showing { playback, .. }) if !playback.is_over() => {
                playback.advance(dt, &mut self.scene.stage, &mut self.scene.media)
            }
            _ => self.scene.tick(dt),
        }
    }

    fn draw(&self, painter: &mut dyn Painter) {
        self.scene.draw(painter);
        let Some(Showing { playback, ending }) = &self.showing else { return };
        let (text, colour) =
            if playback.is_over() { (&*ending.0, ending.1) } else { (playback.caption(), CREAM) };
        painter.rect(Vec2::ZERO, vec2(SIZE.x, 36.0), 0.0, faded(NIGHT, 0.85));
        painter.text(text, vec2(SIZE.x / 2.0, 18.0), 17.0, Align::Centre, colour);
        if let Some(at) = playback.pointer().filter(|_| !playback.is_over()) {
            let (radius, colour) = if playback.is_pressed() { (8.0, GOLD) } else { (11.0, CREAM) };
            for (radius, colour) in [(radius + 3.0, NIGHT), (radius, colour)] {
                painter.rect(at - radius, Vec2::splat(radius * 2.0), radius, colour);
            }
        }
    }

    fn states(&self) -> Vec<Status> {
        self.scene.states()
    }

    fn stage(&self) -> Option<&dyn AnyStage> {
        self.scene.stage()
    }
}
