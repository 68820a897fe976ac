//! The procedural macro behind `kareta::machine!`.

mod print;
#[cfg(test)]
mod tests;
mod vocabulary;

use proc_macro2::TokenStream;

/// Takes the runtime crate's path and a semicolon, then the block. Call it through `kareta::machine!`.
#[doc(hidden)]
#[proc_macro]
pub fn machine(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    compile(input.into()).into()
}

/// The same, in a build with `kareta-live`.
#[doc(hidden)]
#[proc_macro]
pub fn live_machine(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = TokenStream::from(input);
    expand(input.clone(), Some(&print::source(input))).into()
}

/// For the runtime: the enums of commands and parameters.
#[doc(hidden)]
#[proc_macro]
pub fn words(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    vocabulary::words().into()
}

/// For the runtime: a name for each usual size of a process struct.
#[doc(hidden)]
#[proc_macro]
pub fn process_sizes(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    print::process_sizes().into()
}

/// For the runtime: the method of `Turn` that a plan calls by the given name.
#[doc(hidden)]
#[proc_macro]
pub fn method_named(name: proc_macro::TokenStream) -> proc_macro::TokenStream {
    vocabulary::method_named(&name.into()).into()
}

fn compile(input: TokenStream) -> TokenStream {
    expand(input, None)
}

/// `source` is the block as text, if it can be reloaded.
fn expand(input: TokenStream, source: Option<&str>) -> TokenStream {
    let (machine, report) = kareta_notation::analyse(input);
    let (mut output, mut plan) = (report.to_tokens(&machine), kareta_notation::lower(&machine));
    if source.is_some() {
        plan.keep_notes();
    }
    output.extend(print::plan(&plan, source));
    output
}
