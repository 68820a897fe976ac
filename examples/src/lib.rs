//! Kareta's example scenes and games. Nothing here needs a window: the tour and the tests play them
//! headless, and the gallery shows the same code.

pub mod exhibit;
pub mod games;
pub mod scenes;
pub mod tour;

/// Everything in the gallery, in the order of its menu.
#[must_use]
pub fn entries() -> Vec<&'static exhibit::Entry> {
    [&scenes::ENTRIES[..], &games::ENTRIES[..]].concat()
}
