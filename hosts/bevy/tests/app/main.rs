//! The plugin on a headless app.

mod game;
mod messages;
mod picking;
mod sprites;
mod stages;
mod transforms;
mod world;
