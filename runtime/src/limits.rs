//! The limits that keep a faulty game from hanging or filling the memory.

/// The commands and entries that one object may run in one turn, or in one circle of causes.
pub const MOST_WORK: u32 = 10_000;

/// The most ancestors that an object may have. A named object is filed once for each.
pub const DEEPEST: u16 = 255;

/// The most deliveries that objects may have made in one instant, and that have not arrived. A circle of
/// causes that multiplies could otherwise fill the memory before it is found to be a runaway.
pub const MOST_WAITING: isize = 4_000_000;

/// The most fingers that may be down at once.
pub const MOST_FINGERS: usize = 32;

/// In a `path`.
pub const MOST_POINTS: usize = 10_000;
