//! What allocates and how much, under a counting allocator.

mod snapshots;
mod ticks;
