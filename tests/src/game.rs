//! A host that writes down all that happens to it.

use kareta::{Audio, Canvas, Cause, Cx, Host, ObjectId, Picture, Sound, Sprite, Transition, Vec2, vec2};
use std::{fmt::Display, time::Duration};

/// Knows the pictures `"tile"` (40 by 20, one frame) and `"sheet"` (16 by 16, four frames).
#[derive(Clone, Debug, Default)]
pub struct Game {
    pub notes: Vec<String>,
    pub changes: Vec<Change>,
    pub sounds: Vec<String>,
    pub purchases: Vec<&'static str>,
    /// While set, no picture is known.
    pub loading: bool,
    /// Puts transitions among the notes, as `>state`, to show their order.
    pub notes_changes: bool,
}

/// A [`Transition`] that owns its names.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub object: ObjectId,
    pub machine: String,
    pub from: Option<String>,
    pub to: String,
    pub at: Duration,
    pub cause: Cause,
}

impl Host for Game {
    fn picture(&self, res: &str) -> Option<Picture> {
        match res {
            _ if self.loading => None,
            "tile" => Some(Picture::new([40.0, 20.0], 1)),
            "sheet" => Some(Picture::new([16.0, 16.0], 4)),
            _ => None,
        }
    }

    fn purchased(&self, product: &str) -> bool {
        self.purchases.contains(&product)
    }

    fn audio(&mut self) -> Option<&mut dyn Audio> {
        Some(self)
    }

    fn transitioned(&mut self, transition: &Transition<'_>) {
        let Transition { object, machine, from, to, at, cause, .. } = *transition;
        if self.notes_changes {
            self.notes.push(format!(">{to}"));
        }
        let (machine, from, to) = (machine.into(), from.map(Into::into), to.into());
        self.changes.push(Change { object, machine, from, to, at, cause });
    }
}

impl Audio for Game {
    fn play(&mut self, sound: &Sound<'_>) {
        let looped = if sound.looped { " looped" } else { "" };
        self.sounds.push(format!("{:?} {}{looped} at {}", sound.kind, sound.name, sound.volume));
    }

    fn preload(&mut self, name: &str) {
        self.sounds.push(format!("preload {name}"));
    }

    fn stop_music(&mut self) {
        self.sounds.push("stop music".into());
    }

    fn stop_sounds(&mut self, _: ObjectId) {
        self.sounds.push("stop sounds".into());
    }

    fn set_volume(&mut self, _: ObjectId, volume: f32) {
        self.sounds.push(format!("volume {volume}"));
    }
}

pub fn note(cx: &mut Cx<Game>, text: impl Display) {
    cx.host.notes.push(text.to_string());
}

/// Notes `text@milliseconds`.
pub fn stamp(cx: &mut Cx<Game>, text: impl Display) {
    let at = millis(cx.now());
    note(cx, format_args!("{text}@{at}"));
}

/// To the nearest microsecond.
pub fn millis(time: Duration) -> f64 {
    (time.as_nanos() as f64 / 1e3).round() / 1e3
}

/// A [`Sprite`] that owns its name, with its box's corners on the stage.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawn {
    pub object: ObjectId,
    pub res: String,
    pub frame: u32,
    pub size: Vec2,
    pub alpha: f32,
    pub z: f32,
    /// Where the box's own top left, top right and bottom right are.
    pub corners: [Vec2; 3],
}

/// A canvas that keeps its sprites in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet(pub Vec<Drawn>);

impl Canvas for Sheet {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        let Sprite { object, res, frame, transform, size, alpha, z, .. } = *sprite;
        let corners = [Vec2::ZERO, vec2(size.x, 0.0), size].map(|corner| transform.transform_point2(corner));
        self.0.push(Drawn { object, res: res.into(), frame, size, alpha, z, corners });
    }
}
