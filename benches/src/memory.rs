//! The heap that a stage of patrolling objects holds, spare capacity included.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::harness::{Harness, Mode};
use crate::patrol::{self, OnStage, Patrol, Pose};
use crate::report::Report;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// A whole cycle of the patrol, in which every object runs every command.
const CYCLE_TICKS: usize = 720;

pub fn run(harness: &mut Harness, report: &mut Report) {
    if !harness.selects("memory") {
        return;
    }
    let count = if harness.mode == Mode::Check { 1_000 } else { 100_000 };
    let starts = patrol::starts(count);
    let mut poses = vec![Pose::default(); count];

    let whole_life = Region::new(ALLOCATOR);
    let mut stage = OnStage::new(&starts);
    let mut run_cycle = || (0..CYCLE_TICKS).for_each(|_| stage.frame(&mut poses));
    run_cycle();
    let steady_state = Region::new(ALLOCATOR);
    run_cycle();
    let (steady_state, whole_life) = (steady_state.change(), whole_life.change());

    let bytes = whole_life.bytes_allocated - whole_life.bytes_deallocated;
    report.count(&format!("memory/{count}, bytes an object"), bytes.div_ceil(count), 320, 200);
    let allocations = steady_state.allocations + steady_state.reallocations;
    report.count(&format!("memory/{count}, allocations in {CYCLE_TICKS} ticks"), allocations, 0, 0);
}
