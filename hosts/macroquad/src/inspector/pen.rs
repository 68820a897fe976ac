//! Writes the panel from top to bottom.

use macroquad::color::Color;
use macroquad::shapes::draw_rectangle;
use macroquad::text::{draw_text, wrap_text};

pub const LINE: f32 = 17.0;
pub const FONT_SIZE: u16 = 16;

pub const TEXT: Color = Color::from_hex(0xe8ecf4);
pub const DIM: Color = Color::from_hex(0x8d97ad);
pub const LIT: Color = Color::from_hex(0xffcb5c);
pub const MOVING: Color = Color::from_hex(0x5fdba7);
pub const WAITING: Color = Color::from_hex(0xff8a80);
pub const WELL: Color = Color::from_hex(0x2a3042);

/// A struct may hold a whole level, and a name may be any text.
const MOST_CHARACTERS: usize = 400;

pub struct Pen {
    pub left: f32,
    pub width: f32,
    /// The top of the next line.
    pub top: f32,
}

impl Pen {
    pub fn write(&mut self, text: &str, colour: Color) {
        for line in wrap_text(&cut(text, MOST_CHARACTERS), None, FONT_SIZE, 1.0, self.width).lines() {
            label(line, self.left, self.top, colour);
            self.top += LINE;
        }
    }

    pub fn heading(&mut self, text: &str) {
        self.top += LINE / 2.0;
        draw_rectangle(self.left, self.top, self.width, 1.0, WELL);
        self.top += 4.0;
        self.write(text, DIM);
    }

    pub fn bar(&mut self, part: f32, colour: Color) {
        draw_rectangle(self.left, self.top + 1.0, self.width, 3.0, WELL);
        draw_rectangle(self.left, self.top + 1.0, self.width * part, 3.0, colour);
        self.top += 8.0;
    }
}

/// One line, on whole pixels, where the built-in font is sharp.
pub fn label(text: &str, left: f32, top: f32, colour: Color) {
    draw_text(text, left.round(), top.round() + 12.0, FONT_SIZE.into(), colour);
}

pub fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}
