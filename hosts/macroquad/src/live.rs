//! Reloads machines as their files are saved, and shows why an edit was rejected.

use crate::Macroquad;
use kareta_live::{Outcome, Rejected, Reloadable, Watcher};
use macroquad::prelude::{Color, WHITE, draw_rectangle, draw_text, screen_height, screen_width};
use macroquad::prelude::{pop_camera_state, push_camera_state, set_default_camera};
use macroquad::text::wrap_text;

const FONT_SIZE: u16 = 16;
const LINE: f32 = 18.0;
const MARGIN: f32 = 10.0;
const BANNER: Color = Color::new(0.45, 0.06, 0.1, 0.94);

/// The terminal has all of them.
const MOST_MISTAKES: usize = 4;
const MOST_CHARACTERS: usize = 400;

/// Live reloading, with the `live` feature. In a release build these do nothing.
impl Macroquad {
    /// Gives a stage or an actor the edits that have been saved, and prints what came of them.
    /// [`frame`](crate::frame()) does this for its stage, and [`draw_inspector`](Self::draw_inspector) shows a
    /// rejected edit until it is mended.
    pub fn reload(&mut self, driver: &mut impl Reloadable) {
        self.reload_with(|watcher| watcher.poll(driver));
    }

    /// Also reloads each script whose name is the path of a file, counted from this folder.
    pub fn watch_scripts(&mut self, folder: impl AsRef<std::path::Path>) {
        self.watcher.iter_mut().for_each(|watcher| watcher.watch_scripts(&folder));
    }

    /// Like [`reload`](Self::reload), for a game that polls the watcher itself.
    pub fn reload_with(&mut self, poll: impl FnOnce(&mut Watcher) -> Vec<Outcome>) {
        self.watcher.as_mut().map(poll).into_iter().flatten().for_each(|outcome| eprintln!("{outcome}"));
    }

    pub(crate) fn draw_rejections(&self) {
        let rejections = self.watcher.as_ref().map(Watcher::rejections).unwrap_or_default();
        if rejections.is_empty() {
            return;
        }
        let mut text = String::from("This edit was not taken. The game goes on with the last good version.");
        for mistake in rejections.iter().flat_map(Rejected::mistakes).take(MOST_MISTAKES) {
            text.push('\n');
            // The built-in font has no ellipsis.
            text.extend(mistake.to_string().replace('…', "...").chars().take(MOST_CHARACTERS));
        }
        let wrap = |line: &str| wrap_text(line, None, FONT_SIZE, 1.0, screen_width() - 2.0 * MARGIN);
        let text = text.lines().map(wrap).collect::<Vec<String>>().join("\n");
        let top = screen_height() - LINE * text.lines().count() as f32 - 2.0 * MARGIN;
        push_camera_state();
        set_default_camera();
        draw_rectangle(0.0, top, screen_width(), screen_height() - top, BANNER);
        for (number, line) in text.lines().enumerate() {
            draw_text(
                line,
                MARGIN,
                (top + MARGIN + 13.0 + LINE * number as f32).round(),
                FONT_SIZE.into(),
                WHITE,
            );
        }
        pop_camera_state();
    }
}
