//! Puts each game in the gallery: keys go in, and what is not a machine is drawn here.

mod breakout;
mod flow;
mod meadow;
mod orb;
mod platform;
mod scripts;

use crate::exhibit::palette::{CREAM, MIST, NIGHT, faded};
use crate::exhibit::{Align, Entry, Key, Painter, SIZE};
use kareta::{Vec2, vec2};
use std::time::Duration;

/// In the order of the menu.
pub static ENTRIES: [&Entry; 6] =
    [&flow::ENTRY, &orb::ENTRY, &platform::ENTRY, &scripts::ENTRY, &breakout::ENTRY, &meadow::ENTRY];

/// The arrow keys that are held.
#[derive(Debug, Default)]
struct Arrows(Vec<Key>);

impl Arrows {
    fn note(&mut self, key: Key, down: bool) {
        self.0.retain(|&held| held != key);
        self.0.extend(down.then_some(key));
    }

    /// -1, 0 or 1 on each axis.
    fn way(&self) -> Vec2 {
        let held = |key| f32::from(self.0.contains(&key));
        vec2(held(Key::Right) - held(Key::Left), held(Key::Down) - held(Key::Up))
    }
}

/// One save, as JSON, and a short notice of what was last done with it.
#[derive(Debug, Default)]
struct SaveSlot {
    json: Option<String>,
    notice: String,
    notice_left: Duration,
}

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

impl SaveSlot {
    fn save(&mut self, write: impl FnOnce() -> Outcome<String>) {
        let outcome = write().map(|json| self.json = Some(json));
        self.report(outcome, "Saved");
    }

    fn load(&mut self, read: impl FnOnce(&str) -> Outcome<()>) {
        let outcome = self.json.as_deref().map_or(Err("Nothing is saved yet: press S".into()), read);
        self.report(outcome, "Loaded");
    }

    fn report(&mut self, outcome: Outcome<()>, success: &str) {
        self.notice = outcome.map_or_else(|error| error.to_string(), |()| success.to_owned());
        self.notice_left = Duration::from_millis(1500);
    }

    fn tick(&mut self, dt: Duration) {
        self.notice_left = self.notice_left.saturating_sub(dt);
    }

    fn draw(&self, painter: &mut dyn Painter) {
        let (text, colour) =
            if self.notice_left.is_zero() { ("S saves, L loads", MIST) } else { (&*self.notice, CREAM) };
        painter.text(text, vec2(SIZE.x - 14.0, 18.0), 14.0, Align::Right, colour);
    }
}

/// The dark strip along the top, for scores.
fn top_bar(painter: &mut dyn Painter) {
    painter.rect(Vec2::ZERO, vec2(SIZE.x, 36.0), 0.0, faded(NIGHT, 0.85));
}

/// A heading and a line of help, on a card in the middle.
fn banner(painter: &mut dyn Painter, heading: &str, colour: u32, help: &str) {
    painter.rect(vec2(130.0, 135.0), vec2(380.0, 130.0), 16.0, faded(NIGHT, 0.92));
    painter.text(heading, vec2(320.0, 182.0), 38.0, Align::Centre, colour);
    painter.text(help, vec2(320.0, 230.0), 16.0, Align::Centre, MIST);
}
