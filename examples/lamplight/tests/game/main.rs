//! The game's rules, with no window. Most tests play in a small yard of their own.

mod content;
mod creatures;
mod hero;
mod play;
mod puzzles;
mod replay;
mod screens;
mod scripts;
