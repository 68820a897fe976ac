//! How machines behave, one module a feature.

mod cascades;
mod chains;
mod collisions;
mod diagrams;
mod drawing;
mod easing;
mod embedded_rust;
mod faults;
mod generated;
mod group_guards;
mod holding;
mod hygiene;
mod inspector;
mod logging;
mod long_turns;
mod nesting;
mod notation;
mod pausing;
mod phys;
mod pointer;
mod processes;
mod scopes;
mod set_up;
mod short_cuts;
mod targets;
mod ticks;

kareta_tests::also_interpreted!();
