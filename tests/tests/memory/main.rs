//! What allocates and how much, under a counting allocator.

mod bounds;
mod snapshots;
mod ticks;
