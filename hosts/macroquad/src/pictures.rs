//! Pictures and sprite sheets by name, and placeholders for the rest.

use kareta::{Affine2, Picture, Vec2, vec2};
use macroquad::prelude::{
    Color, Image, Mesh, TextParams, Texture2D, Vertex, draw_line, draw_mesh, draw_text_ex, measure_text,
};
use std::collections::{HashMap, HashSet};

const PLACEHOLDER_SIZE: Vec2 = Vec2::splat(64.0);
const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// How an image is cut into frames, which count along each row and then down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    columns: u16,
    rows: u16,
    density: f32,
}

impl Sheet {
    /// The whole image is one frame.
    pub const SINGLE: Self = Self::grid(1, 1);

    /// Frames of equal size, with no gaps.
    #[must_use]
    pub const fn grid(columns: u16, rows: u16) -> Self {
        Self { columns, rows, density: 1.0 }
    }

    /// Sets how many of the image's pixels span one of the stage's: 2 for art drawn at double size.
    #[must_use]
    pub const fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    fn frames(self) -> u32 {
        u32::from(self.columns) * u32::from(self.rows)
    }

    fn cells(self) -> Vec2 {
        vec2(self.columns.into(), self.rows.into())
    }

    /// The texture coordinates of a frame's corners. A frame past the end is the last.
    fn corners(self, frame: u32, pixels: Vec2) -> [Vec2; 4] {
        let (frame, columns) = (frame.min(self.frames() - 1), u32::from(self.columns));
        let cell = vec2((frame % columns) as f32, (frame / columns) as f32);
        // Smoothing must not reach into the next frame.
        let inset = Vec2::select(self.cells().cmpgt(Vec2::ONE), 0.5 / pixels, Vec2::ZERO);
        CORNERS.map(|corner| (cell + corner) / self.cells() + (1.0 - 2.0 * corner) * inset)
    }
}

struct Loaded {
    pixels: Vec2,
    sheet: Sheet,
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
    pub(crate) fn add(&mut self, name: &str, image: Image, sheet: Sheet) -> Result<(), String> {
        let (Image { width, height, .. }, Sheet { columns, rows, density }) = (&image, sheet);
        let divides = |side: u16, parts: u16| side > 0 && side.is_multiple_of(parts);
        if image.bytes.len() != image.width() * image.height() * 4 {
            return Err(format!("{} bytes are not {width} by {height} RGBA pixels", image.bytes.len()));
        }
        if !divides(*width, columns) || !divides(*height, rows) {
            return Err(format!("{width} by {height} pixels do not divide into {columns} by {rows} frames"));
        }
        if !(density > 0.0 && density.is_finite()) {
            return Err(format!("its density is {density}, and must be above 0"));
        }
        let pixels = vec2((*width).into(), (*height).into());
        self.loaded.insert(name.to_owned(), Loaded { pixels, sheet, image: Some(image), texture: None });
        Ok(())
    }

    pub(crate) fn describe(&self, res: &str) -> Picture {
        self.loaded.get(res).map_or(Picture::new(PLACEHOLDER_SIZE, 1), |Loaded { pixels, sheet, .. }| {
            Picture::new(*pixels / sheet.cells() / sheet.density, sheet.frames())
        })
    }

    pub(crate) fn draw(&mut self, res: &str, frame: u32, transform: Affine2, size: Vec2, alpha: f32) {
        let corners = CORNERS.map(|corner| transform.transform_point2(corner * size));
        let Some(loaded) = self.loaded.get_mut(res) else {
            self.missing.report("picture", res);
            return self.placeholder(res, corners, alpha);
        };
        if let Some(image) = loaded.image.take() {
            loaded.texture = Some(Texture2D::from_image(&image));
        }
        let (texture, uvs) = (loaded.texture.clone(), loaded.sheet.corners(frame, loaded.pixels));
        self.quad(corners, uvs, texture, Color::new(1.0, 1.0, 1.0, alpha));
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

    fn placeholder(&mut self, res: &str, corners: [Vec2; 4], alpha: f32) {
        // Each name keeps a colour of its own, so that a change of picture shows.
        let hue = res.bytes().fold(0_u8, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte));
        let shade =
            |light| macroquad::color::hsl_to_rgb(f32::from(hue) / 256.0, 0.5, light).with_alpha(alpha);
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
    fn frames_count_along_rows_and_stay_half_a_pixel_inside_their_cells() {
        let pixels = vec2(64.0, 32.0);
        let in_pixels = |frame| Sheet::grid(4, 2).corners(frame, pixels).map(|uv| uv * pixels);
        assert_eq!(in_pixels(5), [vec2(16.5, 16.5), vec2(31.5, 16.5), vec2(31.5, 31.5), vec2(16.5, 31.5)]);
        assert_eq!(in_pixels(99), in_pixels(7));
        assert_eq!(Sheet::SINGLE.corners(0, pixels), CORNERS);
    }

    #[test]
    fn each_missing_name_is_reported_once() {
        let mut missing = Missing::default();
        let reported = ["cart", "cart", "lamp", "cart"].map(|name| missing.report("picture", name));
        assert_eq!(reported, [true, false, true, false]);
    }
}
