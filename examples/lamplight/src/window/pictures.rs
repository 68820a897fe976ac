//! Turns the SVG sheets into pixels.

use kareta_macroquad::{Macroquad, Sheet};
use lamplight::art::PICTURES;
use macroquad::prelude::Image;
use resvg::{tiny_skia::Pixmap, tiny_skia::Transform, usvg};
use std::error::Error;

pub fn add_all(host: &mut Macroquad) -> Result<(), Box<dyn Error>> {
    for (name, (picture, sheet)) in &*PICTURES {
        // Pixels to one of the view's. What is large is also soft.
        let density = if picture.size.x >= 640.0 { 1.5 } else { 3.0 };
        let (width, height) = (picture.size.x * picture.frames as f32, picture.size.y);
        let head = format!(r##"<svg width="{width}" height="{height}""##);
        let tail = format!(r##"<use href="#{name}"/></svg>"##);
        let document = sheet.replacen("<svg", &head, 1).replace("</svg>", &tail);
        let tree = usvg::Tree::from_str(&document, &usvg::Options::default(), &usvg::Resolvers::default())?;

        let (width, height) = ((width * density) as u16, (height * density) as u16);
        let mut pixmap = Pixmap::new(width.into(), height.into()).ok_or("a picture has no size")?;
        resvg::render(&tree, Transform::from_scale(density, density), &mut pixmap.as_mut());
        let image = Image { bytes: pixmap.take_demultiplied(), width, height };
        host.add_image(name, image, Sheet::grid(picture.frames as u16, 1).density(density))?;
    }
    Ok(())
}
