//! Holds what the compiler says against what machines do. Each test writes a program, builds it and runs it.

mod advice;
mod advice_cases;
mod runaways;

use std::path::Path;

/// The errors and the warnings of a block.
fn messages(block: &str) -> (Vec<String>, Vec<String>) {
    let (_, report) = kareta_notation::analyse(format!("::kareta; {block}").parse().unwrap());
    [report.errors, report.warnings].map(|list| list.into_iter().map(|message| message.text).collect()).into()
}

/// Fails unless the program builds and exits with success.
fn run(name: &str, program: &str) {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("rs");
    std::fs::write(&path, program).unwrap();
    trybuild::TestCases::new().pass(path);
}
