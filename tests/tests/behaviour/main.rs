//! How machines behave, one module a feature.

mod hygiene;
mod notation;
