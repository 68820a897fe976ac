//! The plugin on a headless app.

#[cfg(feature = "audio")]
mod audio;
mod bindings;
mod clocks;
mod dragging;
mod forecasts;
mod game;
mod life;
mod messages;
#[cfg(feature = "ui")]
mod nodes;
mod picking;
mod rollback;
#[cfg(feature = "scripts")]
mod scripts;
mod sprites;
mod stages;
mod states;
mod transforms;
#[cfg(feature = "ui")]
mod tweens;
mod world;
