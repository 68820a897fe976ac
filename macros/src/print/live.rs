//! What `kareta-live` needs of a compiled machine: its block as text, and the machines on its `obj` lines.

use super::Context;
use kareta_notation::tokens::{is_constant, visible};
use proc_macro2::{Delimiter, Literal, Spacing, TokenStream, TokenTree};
use quote::quote;

/// The block, without doc comments, as text that parses to the same plan. `input` is the macro's.
pub fn source(input: TokenStream) -> String {
    let mut text = String::new();
    write(&mut text, input.into_iter().skip_while(|token| !is(token, ';')).skip(1).collect());
    text
}

fn is(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// Whether the compiler's own text for these tokens would not parse back to them.
fn is_forwarded(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::None || is_forwarded(group.stream()),
        TokenTree::Ident(name) => name == "$crate",
        _ => false,
    })
}

fn is_doc(token: &TokenTree) -> bool {
    let TokenTree::Group(group) = token else { return false };
    group.delimiter() == Delimiter::Bracket
        && matches!(visible(group.stream()).first(), Some(TokenTree::Ident(name)) if name == "doc")
}

/// A forwarded expression was one value by its invisible group, and needs parentheses to stay one.
fn is_expression(tokens: &TokenStream) -> bool {
    match &visible(tokens)[..] {
        [] | [_] => false,
        [minus, TokenTree::Literal(_)] => !is(minus, '-'),
        _ => !is_constant(tokens),
    }
}

fn write(text: &mut String, tokens: TokenStream) {
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match &token {
            _ if is(&token, '#') && tokens.next_if(is_doc).is_some() => continue,
            TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint => {
                text.push(mark.as_char());
                continue;
            }
            TokenTree::Ident(name) if name == "$crate" => *text += "crate",
            TokenTree::Group(group) => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Parenthesis => ["(", ")"],
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    Delimiter::None
                        if text.trim_end().ends_with(['=', '-', '+', '*', '/', '!', '&', '|'])
                            && is_expression(&group.stream()) =>
                    {
                        ["(", ")"]
                    }
                    Delimiter::None => [" ", ""],
                };
                *text += open;
                if group.delimiter() == Delimiter::Parenthesis && !is_forwarded(group.stream()) {
                    // With the spacing that the inspector shows.
                    *text += &group.stream().to_string();
                } else {
                    write(text, group.stream());
                }
                *text += close;
            }
            token => *text += &token.to_string(),
        }
        text.push(' ');
    }
}

/// The graph's `live` field.
pub fn field(context: &Context<'_>) -> Option<String> {
    let peers = if context.machine.peers.is_empty() { "&[]" } else { "Outer::PEERS" };
    let (source, notes) = (Literal::string(context.source?), context.plan.notes);
    let package = "::core::option_env!(\"CARGO_MANIFEST_DIR\")";
    Some(format!("Live{{source:{source},package: {package},peers:{peers},notes:{notes:?},revised:None}}"))
}

/// The constant that the field takes from the user's scope.
pub fn peers(context: &Context<'_>) -> Option<TokenStream> {
    let (runtime, peers) = (&context.machine.runtime, &context.machine.peers);
    let types = peers.iter().map(|peer| &peer.ty);
    context.source.filter(|_| !peers.is_empty()).map(|_| {
        quote! {
            const PEERS: &'static [__k::live::Peer] = &[#(__k::live::Peer {
                graph: || <#types as #runtime::Machine>::GRAPH,
                machine: ::core::any::TypeId::of::<#types>,
            }),*];
        }
    })
}
