//! Kareta's example scenes and games. Nothing here needs a window: the tour and the tests play them
//! headless, and the gallery shows the same code.

pub mod exhibit;
pub mod games;

/// Everything in the gallery, in the order of its menu.
#[must_use]
pub fn entries() -> Vec<&'static exhibit::Entry> {
    games::ENTRIES.to_vec()
}
