//! Text and simple shapes, sharp at any size of window.

use crate::PAGE;
use kareta::{Canvas, Sprite, Vec2, vec2};
use kareta_examples::exhibit::{Align, Exhibit, Painter, SIZE, palette::DUSK};
use kareta_macroquad::Macroquad;
use macroquad::prelude::{self as quad, Color, Font, Rect, TextParams};
use std::{array, f32::consts::FRAC_PI_2};

pub fn colour(rgba: u32) -> Color {
    rgba.to_be_bytes().into()
}

#[derive(Clone)]
pub struct Pen {
    prose: Font,
    mono: Font,
    /// The window's pixels to one of ours.
    scale: f32,
}

impl Pen {
    pub fn new() -> Result<Self, macroquad::Error> {
        Ok(Self {
            prose: quad::load_ttf_font_from_bytes(notosans::BOLD_TTF)?,
            mono: quad::load_ttf_font_from_bytes(epaint_default_fonts::HACK_REGULAR)?,
            scale: 1.0,
        })
    }

    pub fn fit_window(&mut self) {
        self.scale = (window() / PAGE).min_element().max(0.1);
    }

    /// Where a part of the page is in the window.
    pub fn in_window(&self, top_left: Vec2, size: Vec2) -> Rect {
        let (corner, size) =
            ((window() - PAGE * self.scale) / 2.0 + top_left * self.scale, size * self.scale);
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    /// Draws an exhibit on a part of the page, and leaves its host's view there.
    pub fn exhibit(&self, exhibit: &dyn Exhibit, host: &mut Macroquad, top_left: Vec2, zoom: f32) {
        host.fit_in(SIZE, self.in_window(top_left, SIZE * zoom));
        host.set_camera(None);
        host.in_view(|_| rect(Vec2::ZERO, SIZE, 0.0, DUSK));
        host.set_camera(exhibit.camera());
        host.in_view(|host| {
            exhibit.draw(&mut Brush { pen: Self { scale: self.scale * zoom, ..self.clone() }, host });
        });
    }

    fn style<'a>(&self, font: &'a Font, size: f32, rgba: u32) -> TextParams<'a> {
        let pixels = (size * self.scale).round().max(1.0);
        let (font, font_size, color) = (Some(font), pixels as u16, colour(rgba));
        TextParams { font, font_size, font_scale: size / pixels, color, ..TextParams::default() }
    }

    fn write(&self, text: &str, at: Vec2, style: TextParams<'_>) {
        let baseline = at + vec2(0.0, f32::from(style.font_size) * style.font_scale * 0.35);
        let snapped = (baseline * self.scale).round() / self.scale;
        quad::draw_text_ex(text, snapped.x, snapped.y, style);
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        let style = self.style(&self.prose, size, 0);
        quad::measure_text(text, style.font, style.font_size, style.font_scale).width
    }

    /// One line, whose middle is at the height `at.y`.
    pub fn text(&self, text: &str, at: Vec2, size: f32, align: Align, rgba: u32) {
        let before = match align {
            Align::Left => 0.0,
            Align::Centre => self.width(text, size) / 2.0,
            Align::Right => self.width(text, size),
        };
        self.write(text, at - vec2(before, 0.0), self.style(&self.prose, size, rgba));
    }

    pub fn paragraph(&self, text: &str, at: Vec2, width: f32, size: f32, rgba: u32) {
        let style = self.style(&self.prose, size, rgba);
        let wrapped = quad::wrap_text(text, style.font, style.font_size, style.font_scale, width);
        for (row, line) in wrapped.lines().enumerate() {
            self.write(line, at + vec2(0.0, row as f32 * size * 1.45), style.clone());
        }
    }

    /// One character of source.
    pub fn code(&self, character: char, at: Vec2, rgba: u32) {
        self.write(character.encode_utf8(&mut [0; 4]), at, self.style(&self.mono, 13.0, rgba));
    }
}

fn window() -> Vec2 {
    vec2(quad::screen_width(), quad::screen_height())
}

/// Each corner of a box, with the arc that rounds it, clockwise.
fn corners(top_left: Vec2, size: Vec2, radius: f32) -> [(Vec2, [Vec2; 7]); 4] {
    let radius = radius.min(size.min_element() / 2.0);
    array::from_fn(|turn| {
        let side = [Vec2::ONE, Vec2::Y, Vec2::ZERO, Vec2::X][turn];
        let centre = top_left + radius + side * (size - 2.0 * radius);
        let point = |step| centre + radius * Vec2::from_angle((turn as f32 + step as f32 / 6.0) * FRAC_PI_2);
        (top_left + side * size, array::from_fn(point))
    })
}

fn fan(hub: Vec2, rim: &[Vec2], rgba: u32) {
    let point = |point: Vec2| point.to_array().into();
    for edge in rim.windows(2) {
        quad::draw_triangle(point(hub), point(edge[0]), point(edge[1]), colour(rgba));
    }
}

pub fn rect(top_left: Vec2, size: Vec2, radius: f32, rgba: u32) {
    if radius <= 0.0 {
        return quad::draw_rectangle(top_left.x, top_left.y, size.x, size.y, colour(rgba));
    }
    let mut rim: Vec<_> = corners(top_left, size, radius).into_iter().flat_map(|(_, arc)| arc).collect();
    rim.push(rim[0]);
    fan(top_left + size / 2.0, &rim, rgba);
}

/// Rounds what has been drawn in a box, by covering its corners with the colour behind it.
pub fn round_off(top_left: Vec2, size: Vec2, radius: f32, behind: u32) {
    for (corner, arc) in corners(top_left - 1.0, size + 2.0, radius) {
        fan(corner, &arc, behind);
    }
}

struct Brush<'a> {
    pen: Pen,
    host: &'a mut Macroquad,
}

impl Canvas for Brush<'_> {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        self.host.draw(sprite);
    }

    fn text_sprite(&mut self, text: &kareta::TextSprite<'_>) {
        self.host.text_sprite(text);
    }
}

impl Painter for Brush<'_> {
    fn picture(&mut self, res: &str, frame: u32, top_left: Vec2) {
        self.host.draw_picture(res, frame, top_left);
    }

    fn rect(&mut self, top_left: Vec2, size: Vec2, radius: f32, rgba: u32) {
        rect(top_left, size, radius, rgba);
    }

    fn line(&mut self, from: Vec2, to: Vec2, width: f32, rgba: u32) {
        quad::draw_line(from.x, from.y, to.x, to.y, width, colour(rgba));
    }

    fn text(&mut self, text: &str, at: Vec2, size: f32, align: Align, rgba: u32) {
        self.pen.text(text, at, size, align, rgba);
    }
}
