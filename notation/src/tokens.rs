//! Looks into the user's Rust, which otherwise stays raw tokens.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::BTreeMap;
use syn::ext::IdentExt;

/// The tokens, out of the invisible groups in which `macro_rules!` forwards them.
pub fn visible(tokens: impl ToTokens) -> Vec<TokenTree> {
    let opened = tokens.into_token_stream().into_iter().flat_map(|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => visible(group.stream()),
        token => vec![token],
    });
    opened.collect()
}

/// The names that some Rust uses, each with the span of its first use.
pub fn mentions(tokens: &TokenStream) -> BTreeMap<String, Span> {
    let (mut found, mut pending) = (BTreeMap::new(), vec![tokens.clone().into_iter()]);
    while let Some(tokens) = pending.last_mut() {
        match tokens.next() {
            None => drop(pending.pop()),
            Some(TokenTree::Group(group)) => pending.push(group.stream().into_iter()),
            Some(TokenTree::Ident(ident)) => {
                found.entry(ident.unraw().to_string()).or_insert(ident.span());
            }
            Some(TokenTree::Literal(literal)) => {
                // A format string may capture a name.
                for capture in literal.to_string().split('{').skip(1) {
                    let name = capture.split(['}', ':']).next().unwrap_or_default();
                    found.entry(name.to_owned()).or_insert(literal.span());
                }
            }
            Some(TokenTree::Punct(_)) => {}
        }
    }
    found
}

/// Whether some Rust is only a literal or the name of a constant, as in `GATE` or `names::GATE`.
pub fn is_constant(tokens: &TokenStream) -> bool {
    match &visible(tokens)[..] {
        [TokenTree::Literal(_)] => true,
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
            is_constant(&group.stream())
        }
        // `self`, `cx` and bindings are in lower case.
        [TokenTree::Ident(name)] => !name.to_string().contains(char::is_lowercase),
        path @ [.., TokenTree::Ident(_)] => path.iter().all(|token| match token {
            TokenTree::Punct(mark) => mark.as_char() == ':',
            other => matches!(other, TokenTree::Ident(_)),
        }),
        _ => false,
    }
}
