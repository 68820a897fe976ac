//! The invisible groups in which a user's `macro_rules!` forwards its arguments.

use super::cursor::punct;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};

/// Rust that nests deeper than this is passed on as it is.
const DEEPEST_RUST: usize = 128;

/// The stream's tokens, without invisible groups.
/// One stays if it holds several tokens and follows `=` or an operator, as there it marks one value.
pub fn flatten(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                let inner = flatten(group.stream());
                let in_value = tokens.last().and_then(punct).is_some_and(|c| c != ',' && c != ';');
                if in_value && inner.len() > 1 { tokens.push(group.into()) } else { tokens.extend(inner) }
            }
            token => tokens.push(token),
        }
    }
    tokens
}

/// The user's Rust, with parentheses around forwarded expressions. rustc ignores invisible groups that
/// come out of a procedural macro, so `2 * $sum` would otherwise become `2 * 1 + 2`.
pub fn keep_precedence(stream: TokenStream) -> TokenStream {
    parenthesise(&stream, 0).unwrap_or(stream)
}

/// Gives `None` if nothing needs to change.
fn parenthesise(stream: &TokenStream, depth: usize) -> Option<TokenStream> {
    let mut tokens: Vec<TokenTree> = stream.clone().into_iter().collect();
    let (alone, mut changed) = (tokens.len() == 1, false);
    for token in tokens.iter_mut().filter(|_| depth < DEEPEST_RUST) {
        let TokenTree::Group(group) = token else { continue };
        let inner = parenthesise(&group.stream(), depth + 1);
        let (delimiter, span) = match group.delimiter() {
            Delimiter::None if !alone && has_operator(group) => {
                (Delimiter::Parenthesis, Span::call_site().located_at(group.span()))
            }
            delimiter if inner.is_some() => (delimiter, group.span()),
            _ => continue,
        };
        *group = Group::new(delimiter, inner.unwrap_or_else(|| group.stream()));
        group.set_span(span);
        changed = true;
    }
    changed.then(|| tokens.into_iter().collect())
}

/// Whether the group holds an operator, and is not a statement, a path or a generic type.
fn has_operator(group: &Group) -> bool {
    let tokens = flatten(group.stream());
    let is_word = |token: &TokenTree, words: &[&str]| matches!(token, TokenTree::Ident(ident) if words.iter().any(|word| ident == word));
    let items = ["let", "use", "const", "static", "type", "fn", "impl", "struct", "pub"];
    if tokens.first().is_none_or(|first| is_word(first, &items) || punct(first) == Some('#')) {
        return false;
    }
    let count = |wanted: char| tokens.iter().filter(|token| punct(token) == Some(wanted)).count();
    let has_range = tokens.windows(2).any(|pair| pair.iter().all(|token| punct(token) == Some('.')));
    has_range
        || count('<') != count('>')
        || punct(&tokens[0]) == Some('!')
        || "+-*/%^|&=".chars().any(|operator| count(operator) > 0)
        || tokens.iter().any(|token| is_word(token, &["as"]))
}
