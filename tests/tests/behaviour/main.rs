//! How machines behave, one module a feature.

mod chains;
mod diagrams;
mod easing;
mod hygiene;
mod inspector;
mod logging;
mod nesting;
mod notation;
mod phys;
mod processes;
mod set_up;
mod short_cuts;
mod targets;
