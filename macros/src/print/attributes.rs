//! Sorts the struct's attributes by which generated items they belong on.

use kareta_notation::model::{Attribute, Fields, Struct};
use kareta_notation::tokens::visible;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

pub struct Attributes {
    /// As written, less the derives that the macro supplies.
    pub on_struct: TokenStream,
    /// The serde derives, and where they find serde.
    pub on_enums: TokenStream,
    /// For the user's Rust.
    pub lints: TokenStream,
    /// For every item.
    pub cfgs: TokenStream,
}

impl Attributes {
    pub fn new(item: &Struct) -> Self {
        let supplied = ["Clone", "Debug", "Default"];
        let supplied = &supplied[..if gets_default(&item.fields) { 3 } else { 2 }];
        let on_struct = select(&item.attrs, &|name, meta| match name {
            "derive" => retain(meta, &|path| !supplied.iter().any(|name| ends_in(path, name))),
            _ => Some(meta.iter().cloned().collect()),
        });
        let on_enums = select(&item.attrs, &|name, meta| match name {
            "derive" => retain(meta, &|path| ends_in(path, "Serialize") || ends_in(path, "Deserialize")),
            "serde" => retain(meta, &|option| ends_in(&option[..1], "crate")),
            _ => None,
        });
        Self {
            on_struct,
            on_enums,
            lints: named(&item.attrs, &["allow"]),
            cfgs: named(&item.attrs, &["cfg"]),
        }
    }
}

pub fn gets_default(fields: &Fields) -> bool {
    match fields {
        Fields::Unit => true,
        Fields::Named(fields) | Fields::Tuple(fields) => {
            fields.is_empty() || fields.iter().any(|field| field.default.is_some())
        }
    }
}

/// The attributes with one of these names.
pub fn named(attrs: &[Attribute], names: &[&str]) -> TokenStream {
    select(attrs, &|name, meta| names.contains(&name).then(|| meta.iter().cloned().collect()))
}

/// Takes an attribute's name and all that is in its brackets, and gives what to put there instead.
type Rewrite<'a> = &'a dyn Fn(&str, &[TokenTree]) -> Option<TokenStream>;

fn select(attrs: &[Attribute], rewrite: Rewrite<'_>) -> TokenStream {
    let rewritten = attrs.iter().filter_map(|attr| {
        let [pound, TokenTree::Group(brackets)] = &visible(attr.clone())[..] else { return None };
        let mut group = Group::new(Delimiter::Bracket, rewrite_meta(&visible(brackets.stream()), rewrite)?);
        group.set_span(brackets.span());
        Some(quote!(#pound #group))
    });
    rewritten.collect()
}

fn rewrite_meta(meta: &[TokenTree], rewrite: Rewrite<'_>) -> Option<TokenStream> {
    let name = meta.first()?.to_string();
    let ([head, TokenTree::Group(arguments)], "cfg_attr") = (meta, name.as_str()) else {
        return rewrite(&name, meta);
    };
    let arguments = visible(arguments.stream());
    let mut parts = split(&arguments);
    let condition = parts.next()?;
    let kept: Vec<TokenStream> = parts.filter_map(|part| rewrite_meta(part, rewrite)).collect();
    (!kept.is_empty()).then(|| quote!(#head(#(#condition)*, #(#kept),*)))
}

/// Keeps some items of `name(a, b)`, or gives `None` if none is left.
fn retain(meta: &[TokenTree], keep: &dyn Fn(&[TokenTree]) -> bool) -> Option<TokenStream> {
    let [name, TokenTree::Group(items)] = meta else { return Some(meta.iter().cloned().collect()) };
    let items = visible(items.stream());
    let kept: Vec<TokenStream> =
        split(&items).filter(|item| keep(item)).map(|item| quote!(#(#item)*)).collect();
    (!kept.is_empty()).then(|| quote!(#name(#(#kept),*)))
}

fn split(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
    tokens.split(is_comma).filter(|part| !part.is_empty())
}

fn ends_in(path: &[TokenTree], name: &str) -> bool {
    matches!(path.last(), Some(TokenTree::Ident(last)) if last == name)
}
