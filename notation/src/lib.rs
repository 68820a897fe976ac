//! Parses and checks the block of a `kareta::machine!`, and lowers it to a plan.
//!
//! Nothing here is an API: depend on `kareta`.

mod check;
mod identifiers;
mod limits;
mod lower;
pub mod model;
mod parse;
pub mod plan;
pub mod report;
mod syntax;
pub mod table;
#[cfg(test)]
mod tests;
pub mod tokens;
mod wording;

pub use lower::lower;

use model::Machine;
use proc_macro2::TokenStream;
use report::Report;

/// Takes the runtime crate's path and a semicolon, then the block. A block with mistakes still gives a machine.
pub fn analyse(input: TokenStream) -> (Machine, Report) {
    analyse_as(input, false)
}

/// The same for a script, in which an `ev` needs no `obj` line and so has no `peer`.
pub fn analyse_script(input: TokenStream) -> (Machine, Report) {
    analyse_as(input, true)
}

fn analyse_as(input: TokenStream, is_script: bool) -> (Machine, Report) {
    let mut report = Report::default();
    let block = parse::block(input, &mut report);
    let machine = check::machine(block, is_script, &mut report);
    (machine, report)
}
