//! How machines behave, one module a feature.

mod diagrams;
mod easing;
mod hygiene;
mod inspector;
mod logging;
mod notation;
mod short_cuts;
mod targets;
