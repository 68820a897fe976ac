//! How an image is cut into frames, and where each frame is in its texture.

use kareta::{Vec2, vec2};
use macroquad::prelude::Image;

/// A rectangle's corners, clockwise from the top left, as fractions of its size.
pub(crate) const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// The texels between two frames of a texture: a copy of the edge of each. Smoothing and rounding reach into
/// these in place of the next frame, so a frame can be drawn to its very edge under any filter.
const GUTTER: usize = 2;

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

    /// The frames' layout and the image for their texture, or why the sheet does not fit the image.
    pub(crate) fn cut(self, image: &Image) -> Result<(Frames, Image), String> {
        let (&Image { width, height, .. }, Self { columns, rows, density }) = (image, self);
        let divides = |side: u16, parts: u16| side > 0 && side.is_multiple_of(parts);
        if image.bytes.len() != image.width() * image.height() * 4 {
            return Err(format!("{} bytes are not {width} by {height} RGBA pixels", image.bytes.len()));
        }
        if !divides(width, columns) || !divides(height, rows) {
            return Err(format!("{width} by {height} pixels do not divide into {columns} by {rows} frames"));
        }
        if !(density > 0.0 && density.is_finite()) {
            return Err(format!("its density is {density}, and must be above 0"));
        }
        let (xs, ys) = (with_gutters(width, columns), with_gutters(height, rows));
        let (Ok(wide), Ok(high)) = (u16::try_from(xs.len()), u16::try_from(ys.len())) else {
            return Err(format!("with {GUTTER} pixels between frames, a side is longer than {}", u16::MAX));
        };
        let mut bytes = Vec::with_capacity(xs.len() * ys.len() * 4);
        for y in ys {
            let row = &image.bytes[y * image.width() * 4..][..image.width() * 4];
            if columns == 1 {
                bytes.extend_from_slice(row);
            } else {
                xs.iter().for_each(|x| bytes.extend_from_slice(&row[x * 4..][..4]));
            }
        }
        let texels = vec2((width / columns).into(), (height / rows).into());
        let frames = Frames { sheet: self, texels, texture: vec2(wide.into(), high.into()) };
        Ok((frames, Image { bytes, width: wide, height: high }))
    }
}

/// For each texel along one side of the texture, the image's pixel that it shows.
fn with_gutters(side: u16, parts: u16) -> Vec<usize> {
    let length = usize::from(side / parts);
    let frame = |first: usize| (0..length + GUTTER).map(move |at| first + at.clamp(1, length) - 1);
    // The texture's own edges need none: sampling is clamped there.
    let texels = usize::from(parts) * (length + GUTTER) - GUTTER;
    (0..side.into()).step_by(length).flat_map(frame).skip(1).take(texels).collect()
}

/// The frames of one texture.
pub(crate) struct Frames {
    sheet: Sheet,
    /// The size of a frame.
    pub(crate) texels: Vec2,
    /// The size of the texture, gutters included.
    texture: Vec2,
}

impl Frames {
    pub(crate) fn count(&self) -> u32 {
        u32::from(self.sheet.columns) * u32::from(self.sheet.rows)
    }

    /// In stage pixels.
    pub(crate) fn size(&self) -> Vec2 {
        self.texels / self.sheet.density
    }

    /// The texture coordinates of a frame's corners. A frame past the end is the last.
    pub(crate) fn corners(&self, frame: u32) -> [Vec2; 4] {
        let (frame, columns) = (frame.min(self.count() - 1), u32::from(self.sheet.columns));
        let cell = vec2((frame % columns) as f32, (frame / columns) as f32);
        CORNERS.map(|corner| (cell * (self.texels + GUTTER as f32) + corner * self.texels) / self.texture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each pixel's bytes are its number.
    fn numbered(width: u16, height: u16) -> Image {
        let pixels = 0..u32::from(width) * u32::from(height);
        Image { bytes: pixels.flat_map(|number| [number as u8; 4]).collect(), width, height }
    }

    #[test]
    fn a_frames_edge_is_repeated_towards_each_neighbour() {
        let (_, texture) = Sheet::grid(2, 2).cut(&numbered(4, 2)).unwrap();
        let (top, bottom) = ([0, 1, 1, 2, 2, 3], [4, 5, 5, 6, 6, 7]);
        let pixels: Vec<u8> = texture.bytes.iter().copied().step_by(4).collect();
        assert_eq!((texture.width, pixels), (6, [top, top, bottom, bottom].concat()));
    }

    #[test]
    fn frames_count_along_rows_and_are_shown_to_their_edges() {
        let (frames, _) = Sheet::grid(3, 2).cut(&numbered(12, 6)).unwrap();
        let in_texels = |frame| frames.corners(frame).map(|uv| uv * vec2(16.0, 8.0));
        assert_eq!(in_texels(4), [vec2(6.0, 5.0), vec2(10.0, 5.0), vec2(10.0, 8.0), vec2(6.0, 8.0)]);
        assert_eq!(in_texels(99), in_texels(5));
        assert_eq!(Sheet::SINGLE.cut(&numbered(5, 3)).unwrap().0.corners(0), CORNERS);
    }

    #[test]
    fn a_sheet_with_no_room_for_its_gutters_is_refused() {
        let refusal = Sheet::grid(2, 1).cut(&numbered(65_534, 1)).err().unwrap();
        assert!(refusal.ends_with("a side is longer than 65535"), "{refusal}");
    }
}
