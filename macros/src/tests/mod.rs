//! Tests of parsing and checking that need no compiler run. Messages are pinned in `tests/ui`.

mod limits;
mod mutation;
mod recovery;
mod spellings;
mod warnings;
mod zero_time;

use crate::model::Machine;
use crate::report::Report;
use proc_macro2::TokenStream;

fn with_runtime(block: TokenStream) -> TokenStream {
    quote::quote!(::kareta; #block)
}

fn analyse(block: TokenStream) -> (Machine, Report) {
    let mut report = Report::default();
    let machine = crate::check::machine(crate::parse::block(with_runtime(block), &mut report), &mut report);
    (machine, report)
}

#[test]
fn doc_comments_reach_the_generated_items() {
    let block =
        "/** M. */ struct M { /** F. */ f: u8 } /** E. */ event E; /** A. */ st = a { /** B. */ st = b {} }";
    let output = crate::compile(with_runtime(block.parse().unwrap())).to_string();
    for (doc, item) in [("F", "f :"), ("E", "E }"), ("A", "A ,"), ("B", "B }")] {
        assert!(output.contains(&format!("# [doc = \" {doc}. \"] {item}")), "no doc comment on {item}");
    }
    assert!(output.starts_with("# [doc = \" M. \"]"));
}

/// The errors of a block, given without its header.
fn errors(body: &str) -> Vec<String> {
    let (_, report) = analyse(format!("struct M; {body}").parse().unwrap());
    report.errors.into_iter().map(|message| message.text).collect()
}

#[track_caller]
fn assert_accepted(body: &str) {
    assert_eq!(errors(body), [""; 0], "in {body:.200}");
}

#[track_caller]
fn assert_one_error(body: &str, part: &str) {
    let errors = errors(body);
    assert!(errors.len() == 1 && errors[0].contains(part), "wanted {part:?}, got {errors:#?} in {body:.200}");
}
