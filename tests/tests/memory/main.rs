//! What allocates and how much, under a counting allocator.

mod bounds;
mod drawing;
mod snapshots;
mod ticks;
