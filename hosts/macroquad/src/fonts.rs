//! Fonts by name, and the drawing of texts.

use crate::error::cause;
use crate::pictures::Missing;
use kareta::{TextAlign, TextSprite, vec2};
use macroquad::prelude::{Color, Font, TextParams, draw_text_ex, load_ttf_font_from_bytes, measure_text};
use macroquad::prelude::{pop_camera_state, push_camera_state};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub(crate) struct Fonts {
    loaded: HashMap<String, (Font, Glyphs)>,
    /// Of macroquad's own font.
    default_glyphs: Glyphs,
    missing: Missing,
}

/// The letters of a font that have been drawn, each with its size.
#[derive(Default)]
struct Glyphs(HashSet<(char, u16)>);

impl Glyphs {
    /// A new glyph may make macroquad replace the font's texture, and the texts that still wait to be drawn from the
    /// old one would be black boxes. So they are drawn first.
    fn prepare(&mut self, text: &str, size: u16) {
        let known = self.0.len();
        self.0.extend(text.chars().map(|letter| (letter, size)));
        if self.0.len() > known {
            // The only safe call that draws what waits, and changes nothing.
            push_camera_state();
            pop_camera_state();
        }
    }
}

impl Fonts {
    pub(crate) fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let font = load_ttf_font_from_bytes(bytes).map_err(cause)?;
        self.loaded.insert(name.to_owned(), (font, Glyphs::default()));
        Ok(())
    }

    /// `zoom` is how many of the screen's pixels span one of the stage's.
    pub(crate) fn draw(&mut self, text: &TextSprite<'_>, zoom: f32) {
        let (font, glyphs) = match text.font.and_then(|name| self.loaded.get_mut(name)) {
            Some((font, glyphs)) => (Some(&*font), glyphs),
            None => (None, &mut self.default_glyphs),
        };
        if let (Some(name), None) = (text.font, font) {
            self.missing.report("font", name);
        }
        let axes = text.transform.matrix2;
        let across = axes.x_axis.length();
        let down = axes.determinant() / across;
        if !(down * text.size).is_normal() {
            return;
        }
        let font_size = raster_size(text.size * down.abs() * zoom);
        let (scale, [red, green, blue]) = (text.size / f32::from(font_size), text.tint);
        let style = TextParams {
            font,
            font_size,
            font_scale: scale * down,
            font_scale_aspect: across / down,
            rotation: axes.x_axis.to_angle(),
            color: Color::new(red, green, blue, text.alpha),
        };
        glyphs.prepare("H", font_size);
        let capital = measure_text("H", font, font_size, scale).offset_y;
        let first = (capital - (text.text.lines().count() as f32 - 1.0) * text.size) / 2.0;
        for (number, line) in text.text.lines().enumerate() {
            glyphs.prepare(line, font_size);
            let width = measure_text(line, font, font_size, scale).width;
            let left = match text.align {
                TextAlign::Left => 0.0,
                TextAlign::Center => -width / 2.0,
                TextAlign::Right => -width,
            };
            let at = text.transform.transform_point2(vec2(left, first + number as f32 * text.size));
            draw_text_ex(line, at.x, at.y, style.clone());
        }
    }
}

/// macroquad keeps every glyph at every size that it has drawn, so a text that is scaled must use few sizes.
fn raster_size(pixels: f32) -> u16 {
    match pixels.clamp(8.0, 128.0).ceil() as u16 {
        small @ ..=48 => small.next_multiple_of(4),
        large => large.next_multiple_of(32),
    }
}
