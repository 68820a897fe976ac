//! Edit a machine while the game runs, and load machines from text files.
#![warn(missing_docs)]

mod analysis;
mod built;
mod graph;
mod kept;
mod lexer;
mod outcome;
mod pieces;
mod program;
mod routine;
mod translate;

pub use outcome::{Mistake, Rejected};

/// Has every machine that this process uses from now on interpreted, as if it had been reloaded unchanged.
#[doc(hidden)]
pub fn interpret_all() {
    kareta::__private::live::interpret_all_with(|graph| match built::Built::of(graph) {
        Ok(built) => built.program.clone(),
        Err(rejected) => panic!("`{}` cannot be interpreted: {rejected}", graph.name()),
    });
}
