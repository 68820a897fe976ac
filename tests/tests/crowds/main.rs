//! Scenes large enough for the runtime's indices and caches, which must answer as a plain search does.

mod drawing;
mod guards;
mod overlaps;
mod pointer;

use kareta::{Host, ObjectId, Picture, Stage};
use std::time::Duration;

/// Collects what the machines report.
#[derive(Default)]
struct Log {
    objects: Vec<ObjectId>,
    /// Whether the host knows any pictures yet.
    has_loaded: bool,
}

impl Host for Log {
    fn picture(&self, res: &str) -> Option<Picture> {
        self.has_loaded.then(|| Picture::new([10.0 * res.len() as f32, 12.0], 4))
    }
}

/// Ticks, and takes what was reported.
fn play(stage: &mut Stage<Log>, log: &mut Log, millis: u64) -> Vec<ObjectId> {
    stage.tick(Duration::from_millis(millis), log).unwrap();
    std::mem::take(&mut log.objects)
}
