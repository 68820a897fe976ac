//! The pictures' names and sizes. Each is a `<symbol>` in a sheet under `assets/art/`, with its frames side by side.

use crate::FILES;
use kareta::{Host, Picture, Vec2};
use std::{collections::BTreeMap, sync::LazyLock};

/// By name, each picture and the sheet that has it.
pub static PICTURES: LazyLock<BTreeMap<String, (Picture, &str)>> = LazyLock::new(|| {
    let mut pictures = BTreeMap::new();
    for (file, sheet) in FILES.iter().filter(|file| file.0.starts_with("art/")) {
        let document = roxmltree::Document::parse(sheet).unwrap_or_else(|error| panic!("{file}: {error}"));
        for symbol in document.descendants().filter(|node| node.has_tag_name("symbol")) {
            let number = |key| symbol.attribute(key).and_then(|text| text.parse().ok()).unwrap_or(1.0_f32);
            let size = [number("width") / number("data-frames"), number("height")];
            let picture = Picture::new(size, number("data-frames") as u32);
            pictures.insert(symbol.attribute("id").unwrap_or_default().to_owned(), (picture, *sheet));
        }
    }
    pictures
});

/// The size of one frame.
#[must_use]
pub fn size(name: &str) -> Option<Vec2> {
    PICTURES.get(name).map(|(picture, _)| picture.size)
}

/// A host with no window, which knows how large the pictures are.
#[derive(Clone, Debug, Default)]
pub struct Headless;

impl Host for Headless {
    fn picture(&self, res: &str) -> Option<Picture> {
        PICTURES.get(res).map(|(picture, _)| *picture)
    }
}
