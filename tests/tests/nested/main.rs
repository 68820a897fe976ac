//! Commands inside commands, sequences, `despawn`, events to oneself, and text.

mod calls;
mod events;
mod held;
mod sequences;
mod text;
