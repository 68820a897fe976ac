//! What live reloading and the interpreter cost. A debug build measures reloading, as a game under development has
//! it, and a release build the interpreter. With `--check` each runs briefly, to check its results.

mod interpreter;
mod reloading;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn main() {
    let is_check = std::env::args().any(|argument| argument == "--check");
    let scale = |full: usize| if is_check { full.div_ceil(100) } else { full };
    if is_check || cfg!(debug_assertions) {
        reloading::latency(scale(10_000), scale(5));
        reloading::memory(scale(10_000));
    }
    if is_check || !cfg!(debug_assertions) {
        interpreter::compare(scale(10_000), scale(15));
    }
}
