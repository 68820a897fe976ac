//! Pictures and sprite sheets by name, and placeholders for the rest.

use crate::sheet::{CORNERS, Frames, Sheet};
use kareta::{Affine2, Picture, Vec2, vec2};
use macroquad::prelude::{
    Color, Image, Mesh, TextParams, Texture2D, Vertex, draw_line, draw_mesh, draw_text_ex, measure_text,
};
use std::collections::{HashMap, HashSet};

const PLACEHOLDER_SIZE: Vec2 = Vec2::splat(64.0);

struct Loaded {
    frames: Frames,
    /// Becomes the texture when it is first drawn, so that loading needs no window.
    image: Option<Image>,
    texture: Option<Texture2D>,
}

#[derive(Default)]
pub(crate) struct Pictures {
    loaded: HashMap<String, Loaded>,
    missing: Missing,
    /// Kept to save two allocations a sprite.
    mesh: Option<Mesh>,
}

impl Pictures {
    pub(crate) fn add(&mut self, name: &str, image: &Image, sheet: Sheet) -> Result<(), String> {
        let (frames, image) = sheet.cut(image)?;
        self.loaded.insert(name.to_owned(), Loaded { frames, image: Some(image), texture: None });
        Ok(())
    }

    pub(crate) fn describe(&self, res: &str) -> Picture {
        self.loaded.get(res).map_or(Picture::new(PLACEHOLDER_SIZE, 1), |Loaded { frames, .. }| {
            Picture::new(frames.size(), frames.count())
        })
    }

    /// `zoom` is how many of the screen's pixels span one of the stage's.
    pub(crate) fn draw(
        &mut self,
        res: &str,
        frame: u32,
        transform: Affine2,
        size: Vec2,
        tint: Color,
        zoom: f32,
    ) {
        let mut corners = CORNERS.map(|corner| transform.transform_point2(corner * size));
        let Some(loaded) = self.loaded.get_mut(res) else {
            self.missing.report("picture", res);
            return self.placeholder(res, corners, tint);
        };
        if let Some(image) = loaded.image.take() {
            loaded.texture = Some(Texture2D::from_image(&image));
        }
        // A picture that seems much reduced may be under a camera of the game's own, which would magnify the shift.
        if corners[0].distance(corners[1]) * zoom >= loaded.frames.texels.x / 4.0 {
            corners = corners.map(|corner| (corner * zoom).map(off_pixel_centres) / zoom);
        }
        let (texture, uvs) = (loaded.texture.clone(), loaded.frames.corners(frame));
        self.quad(corners, uvs, texture, tint);
    }

    /// A mesh, because a turned child of a stretched parent is sheared, which `draw_texture_ex` cannot do.
    fn quad(&mut self, corners: [Vec2; 4], uvs: [Vec2; 4], texture: Option<Texture2D>, tint: Color) {
        let mesh = self.mesh.get_or_insert_with(|| Mesh {
            vertices: Vec::new(),
            indices: vec![0, 1, 2, 0, 2, 3],
            texture: None,
        });
        let vertex = |(at, uv): (Vec2, Vec2)| Vertex::new(at.x, at.y, 0.0, uv.x, uv.y, tint);
        mesh.vertices.clear();
        mesh.vertices.extend(corners.into_iter().zip(uvs).map(vertex));
        mesh.texture = texture;
        draw_mesh(mesh);
    }

    fn placeholder(&mut self, res: &str, corners: [Vec2; 4], tint: Color) {
        // Each name keeps a colour of its own, so that a change of picture shows.
        let hue = res.bytes().fold(0_u8, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte));
        let shade = |light| {
            let own = macroquad::color::hsl_to_rgb(f32::from(hue) / 256.0, 0.5, light);
            Color::from_vec(own.to_vec() * tint.to_vec())
        };
        self.quad(corners, CORNERS, None, shade(0.3));
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            draw_line(from.x, from.y, to.x, to.y, 2.0, shade(0.7));
        }
        // A box that is scaled to nothing is meant to be gone.
        if (corners[1] - corners[0]).perp_dot(corners[3] - corners[0]).abs() < 1.0 {
            return;
        }
        let label = measure_text(res, None, 16, 1.0);
        let at = corners[0].midpoint(corners[2]) + vec2(-label.width, label.offset_y) / 2.0;
        let style = TextParams { font_size: 16, color: shade(1.0), ..TextParams::default() };
        draw_text_ex(res, at.x.round(), at.y.round(), style);
    }
}

/// Shifts a screen coordinate by at most 1/64 of a pixel, so that it is clear of every pixel's centre. Where the
/// edges of texels fall on those centres, rounding gives some texels a pixel more than others.
fn off_pixel_centres(at: f32) -> f32 {
    let nearest = (at * 64.0).round() / 64.0;
    if nearest.fract() == 0.0 { nearest } else { nearest + 1.0 / 128.0 }
}

/// The names that were asked for and never loaded.
#[derive(Default)]
pub(crate) struct Missing(HashSet<String>);

impl Missing {
    /// Warns of a name, the first time only. Returns whether it did.
    pub(crate) fn report(&mut self, kind: &str, name: &str) -> bool {
        let is_new = !self.0.contains(name) && self.0.insert(name.to_owned());
        if is_new {
            macroquad::logging::warn!("kareta: no {} is named {:?}; add it with `load_{}`", kind, name, kind);
        }
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_keeps_clear_of_pixel_centres_and_stays_on_a_pixels_edge() {
        for at in (-2000..2000).map(|step| step as f32 / 1000.0) {
            let shifted = off_pixel_centres(at);
            assert!((shifted - at).abs() <= 1.0 / 64.0, "{at}");
            assert!((shifted.rem_euclid(1.0) - 0.5).abs() >= 1.0 / 128.0, "{at}");
        }
        assert_eq!([-3.0, 0.0, 640.0].map(off_pixel_centres), [-3.0, 0.0, 640.0]);
    }

    #[test]
    fn each_missing_name_is_reported_once() {
        let mut missing = Missing::default();
        let reported = ["cart", "cart", "lamp", "cart"].map(|name| missing.report("picture", name));
        assert_eq!(reported, [true, false, true, false]);
    }
}
