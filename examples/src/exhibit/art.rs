//! Reads the names and sizes of the pictures in an SVG sheet.

use kareta::Picture;

/// One picture of a sheet.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// Its `id`, which is its `res`.
    pub name: String,
    /// The size of one frame, and how many there are.
    pub picture: Picture,
}

/// Each `<symbol id="coin" width="64" height="16" data-frames="4">` of a sheet. Frames lie side by side,
/// and without `data-frames` there is one.
///
/// # Panics
/// If the sheet is not XML, or a symbol lacks its name or size.
#[must_use]
pub fn drawings(sheet: &str) -> Vec<Drawing> {
    let sheet = roxmltree::Document::parse(sheet).expect("a sheet is an SVG document");
    let symbols = sheet.descendants().filter(|node| node.has_tag_name("symbol"));
    symbols
        .map(|symbol| {
            let name = symbol.attribute("id").expect("a symbol has an id").to_owned();
            let number = |key| {
                let parsed = symbol.attribute(key).and_then(|text| text.parse::<u32>().ok());
                parsed.unwrap_or_else(|| panic!("symbol \"{name}\" needs a whole number as its {key}"))
            };
            let frames = if symbol.has_attribute("data-frames") { number("data-frames") } else { 1 };
            let size = [number("width") as f32 / frames as f32, number("height") as f32];
            Drawing { name, picture: Picture::new(size, frames) }
        })
        .collect()
}
