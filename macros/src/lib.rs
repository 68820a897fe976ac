//! The procedural macro behind `kareta::machine!`.

mod check;
mod expand;
mod identifiers;
mod limits;
mod model;
mod parse;
mod report;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod wording;

use proc_macro2::TokenStream;

/// Takes the runtime crate's path and a semicolon, then the block. Call it through `kareta::machine!`.
#[doc(hidden)]
#[proc_macro]
pub fn machine(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    compile(input.into()).into()
}

fn compile(input: TokenStream) -> TokenStream {
    let mut report = report::Report::default();
    let block = parse::block(input, &mut report);
    let machine = check::machine(block, &mut report);
    let mut output = report.to_tokens(&machine);
    output.extend(expand::machine(&machine));
    output
}
