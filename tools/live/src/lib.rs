//! Edit a machine while the game runs, and load machines from text files.
//!
//! - A [`Watcher`] reloads machines as their source files are saved, and [`reload`] does the same from a text.
//! - A [`Script`] is a machine with no Rust.
//!
//! Such machines run through an interpreter, with the same results as compiled ones.
#![warn(missing_docs)]

mod analysis;
mod blocks;
mod built;
mod files;
mod folders;
mod graph;
mod kept;
mod lexer;
mod outcome;
mod peers;
mod pieces;
mod plain;
mod program;
mod reload;
mod routine;
mod script;
mod script_files;
mod set_ups;
mod translate;
mod watcher;

pub use kareta::__private::live::{Reloadable, Scripted};
pub use outcome::{Mistake, Outcome, Rejected, Reloaded};
pub use reload::reload;
pub use script::Script;
pub use watcher::Watcher;

/// Has every machine that this process uses from now on interpreted, as if it had been reloaded unchanged.
#[doc(hidden)]
pub fn interpret_all() {
    kareta::__private::live::interpret_all_with(|graph| match built::Built::of(graph) {
        Ok(built) => built.program.clone(),
        Err(rejected) => panic!("`{}` cannot be interpreted: {rejected}", graph.name()),
    });
}
