//! Small scenes, one idea a file. The tour plays the first seven, and the gallery shows them all.

pub mod ball;
pub mod button;
pub mod cart;
pub mod curves;
pub mod explored;
pub mod key;
pub mod lamp;
pub mod laps;
pub mod patrol;
pub mod pumpkin;
pub mod reward;
pub mod switch;
pub mod traffic;
pub mod well;

use crate::exhibit::{AnyStage, Entry, Exhibit, Media, Painter, SIZE, Status};
use kareta::{Faults, Pointer, Stage};
use std::time::Duration;

/// The pictures of all the scenes.
pub const ART: &str = include_str!("../../art/scenes.svg");

pub static ENTRIES: [&Entry; 13] = [
    &key::ENTRY,
    &pumpkin::ENTRY,
    &button::ENTRY,
    &lamp::ENTRY,
    &switch::ENTRY,
    &laps::ENTRY,
    &patrol::ENTRY,
    &cart::ENTRY,
    &ball::ENTRY,
    &traffic::ENTRY,
    &curves::ENTRY,
    &reward::ENTRY,
    &well::ENTRY,
];

/// Fills an empty stage.
pub type SetUp = fn(&mut Stage<Media>);

/// A step of the tour's script, which lists each with its time in milliseconds.
#[derive(Clone, Copy, Debug)]
pub enum Cue {
    /// Clicks the object of this name.
    Click(&'static str),
    /// Reports on the objects of this name.
    Look(&'static str),
    /// Ends the scene.
    End,
}

fn scenery(stage: &mut Stage<Media>, picture: &str) {
    stage.spawn_prop("scenery").picture(picture).at(SIZE.x / 2.0, SIZE.y / 2.0).with_param("solid", 0.0);
}

/// An exhibit that is a stage and nothing more.
pub struct OnStage {
    pub stage: Stage<Media>,
    media: Media,
}

impl OnStage {
    #[must_use]
    pub fn new(set_up: SetUp, media: Media) -> Self {
        let mut stage = Stage::new();
        set_up(&mut stage);
        Self { stage, media }
    }
}

impl Exhibit for OnStage {
    crate::reloads!(stage);

    fn pointer(&mut self, input: Pointer) {
        self.stage.pointer(input);
    }

    /// `apply` looks for hits at the end of each tick, so a slow frame is cut into short ones.
    fn tick(&mut self, dt: Duration) -> Result<(), Faults> {
        let ticks = dt.as_millis() as u32 / 20;
        self.stage.tick(dt - Duration::from_millis(20) * ticks, &mut self.media)?;
        (0..ticks).try_for_each(|_| self.stage.tick(Duration::from_millis(20), &mut self.media))
    }

    fn draw(&self, painter: &mut dyn Painter) {
        self.stage.draw(painter);
    }

    fn states(&self) -> Vec<Status> {
        let status = |(id, _)| Status::named(self.stage.inspect(id)?.graph?, self.stage.state_name(id)?);
        self.stage.bodies().filter_map(status).collect()
    }

    fn stage(&self) -> Option<&dyn AnyStage> {
        Some(&self.stage)
    }
}
