//! The procedural macro behind `kareta::machine!`.

mod expand;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;

/// Takes the runtime crate's path and a semicolon, then the block. Call it through `kareta::machine!`.
#[doc(hidden)]
#[proc_macro]
pub fn machine(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    compile(input.into()).into()
}

fn compile(input: TokenStream) -> TokenStream {
    let (machine, report) = kareta_notation::analyse(input);
    let mut output = report.to_tokens(&machine);
    output.extend(expand::machine(&machine));
    output
}
