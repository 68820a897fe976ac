//! Tests of expansion that need no compiler run.

mod mutation;
mod snapshots;
mod spellings;

use kareta_notation::model::Machine;
use kareta_notation::report::Report;
use proc_macro2::TokenStream;

fn with_runtime(block: TokenStream) -> TokenStream {
    quote::quote!(::kareta; #block)
}

fn analyse(block: TokenStream) -> (Machine, Report) {
    kareta_notation::analyse(with_runtime(block))
}

#[track_caller]
fn assert_accepted(block: &str) {
    let (_, report) = analyse(block.parse().unwrap());
    assert_eq!(report.errors.iter().map(|error| &error.text).collect::<Vec<_>>(), [""; 0], "in {block}");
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
