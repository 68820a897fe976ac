//! Rust identifiers for names that may be any text.

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};
use unicode_ident::{is_xid_continue, is_xid_start};

/// Keywords that `r#` does not turn into identifiers.
const NEVER_RAW: [&str; 5] = ["_", "crate", "self", "Self", "super"];

/// Whether the token is a keyword. `syn` knows them all but `gen`.
pub fn is_reserved(ident: &Ident) -> bool {
    let token = proc_macro2::TokenTree::from(ident.clone());
    ident == "gen" || ident == "$crate" || syn::parse2::<Ident>(token.into()).is_err()
}

/// An identifier that editors trace to the user's token, and that lints know to be generated.
pub fn generated(text: &str, at: Span) -> Ident {
    Ident::new(text, Span::call_site().located_at(at))
}

/// The text itself as an identifier, raw if it is a keyword.
pub fn exact(text: &str, at: Span) -> Option<Ident> {
    let valid = text.starts_with(|c| c == '_' || is_xid_start(c)) && text.chars().all(is_xid_continue);
    if !valid || NEVER_RAW.contains(&text) {
        return None;
    }
    let ident = generated(text, at);
    Some(if is_reserved(&ident) { Ident::new_raw(text, ident.span()) } else { ident })
}

/// The text of a state's variant and process struct.
pub fn state(name: &str) -> String {
    let camel = letters(&name.to_upper_camel_case(), name, "U");
    match camel.as_str() {
        "" => "Unnamed".to_owned(),
        // The state enum has a constant `ALL`.
        "Self" | "ALL" => camel + "_",
        _ if camel.starts_with(is_xid_start) => camel,
        _ => format!("_{camel}"),
    }
}

/// The text of the transition function into a state.
pub fn edge(name: &str) -> String {
    let snake = letters(&name.to_snake_case(), name, "u").to_lowercase();
    format!("go_{}", if snake.is_empty() { "unnamed" } else { &snake })
}

/// The module of a struct without a `mod` line.
pub fn module(name: &str, at: Span) -> Ident {
    let mut snake = letters(&name.to_snake_case(), name, "u").to_lowercase();
    if !snake.starts_with(is_xid_start) {
        snake.insert(0, '_');
    }
    // A struct and a module cannot share a name, as they would in a script without capitals.
    if snake == name {
        snake += "_states";
    }
    exact(&snake, at).unwrap_or_else(|| generated(&format!("{snake}_"), at))
}

/// What an identifier can hold of `converted` or, if that is nothing, the code points of `name`.
fn letters(converted: &str, name: &str, prefix: &str) -> String {
    let kept: String = converted.chars().filter(|&c| is_xid_continue(c)).collect();
    if kept.is_empty() { name.chars().map(|c| format!("{prefix}{:x}", u32::from(c))).collect() } else { kept }
}
