//! `was "jump", "hop";`: the names that a state or a machine had in older saves.

use super::cursor::Cursor;
use super::{Parser, command, lines, state};
use crate::syntax::Name;
use crate::wording::fold;
use proc_macro2::TokenTree;

pub fn is_next(cursor: &Cursor) -> bool {
    cursor.word(0).is_some_and(|word| fold(&word) == "was") && !cursor.has_braces(1)
}

/// Separators are optional, so a bare word may also begin whatever follows the line.
fn has_name(cursor: &Cursor) -> bool {
    match cursor.peek(0) {
        Some(TokenTree::Ident(word)) => {
            let begins_more = state::is_next(cursor) || command::is_next(cursor) || lines::is_next(cursor);
            !begins_more && !is_next(cursor) && word != "history"
        }
        token => matches!(token, Some(TokenTree::Literal(_))),
    }
}

impl Parser<'_> {
    pub(super) fn was(&mut self, cursor: &mut Cursor) -> Vec<Name> {
        let (span, mut names) = (cursor.take(1)[0].span(), Vec::new());
        cursor.skip_assignment();
        while let Some(name) = has_name(cursor).then(|| cursor.take_name()).flatten() {
            names.push(name);
            cursor.take(usize::from(cursor.punct(0) == Some(',')));
        }
        if names.is_empty() {
            self.report.error(span, "this `was` line is incomplete; write it like `was \"jump\", \"hop\";`");
        }
        names
    }
}
