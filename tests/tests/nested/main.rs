//! Commands inside commands, sequences, `despawn`, events to oneself, and text.

mod events;
mod held;
mod sequences;
mod text;
