//! Tests of parsing and checking that need no compiler run. Messages are pinned in `tests/ui`.

mod contact;
mod glides;
mod held;
mod limits;
mod recovery;
mod runaways;
mod scenes;
mod warnings;
mod zero_time;

use crate::model::Machine;
use crate::report::Report;
use proc_macro2::TokenStream;

fn analyse(block: TokenStream) -> (Machine, Report) {
    crate::analyse(quote::quote!(::kareta; #block))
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
