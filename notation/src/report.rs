//! Collects errors and warnings, and turns them into tokens that make rustc show them.

use crate::model::Machine;
use crate::{limits, wording};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

/// A run of tokens to blame. Stable Rust cannot join spans, so it keeps both ends.
#[derive(Clone, Copy)]
pub struct Place {
    pub first: Span,
    pub last: Span,
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Place { first: span, last: span }
    }
}

impl Place {
    pub fn of(tokens: &[TokenTree]) -> Option<Place> {
        Some(Place { first: tokens.first()?.span(), last: tokens.last()?.span() })
    }
}

pub struct Message {
    pub place: Place,
    pub text: String,
}

#[derive(Default)]
pub struct Report {
    pub errors: Vec<Message>,
    pub warnings: Vec<Message>,
    /// Constants whose evaluation checks this machine against others.
    pub peer_checks: Vec<TokenStream>,
    suggestions: usize,
}

impl Report {
    pub fn error(&mut self, place: impl Into<Place>, text: impl Into<String>) {
        self.errors.push(Message { place: place.into(), text: text.into() });
    }

    pub fn warn(&mut self, place: impl Into<Place>, text: impl Into<String>) {
        self.warnings.push(Message { place: place.into(), text: text.into() });
    }

    /// The nearest of the user's own names, while the allowance for such searches lasts.
    pub fn nearest<'a>(&mut self, word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        self.suggestions += 1;
        if self.suggestions > limits::SUGGESTIONS { None } else { wording::nearest(word, names) }
    }

    /// After a size limit, a name may be unknown only because its declaration was not read.
    pub fn stop_suggesting(&mut self) {
        self.suggestions = limits::SUGGESTIONS;
    }

    pub fn to_tokens(&self, machine: &Machine) -> TokenStream {
        let errors = self.errors.iter().map(|Message { place, text }| {
            let mut tokens = quote_spanned!(place.first=> ::core::compile_error!);
            tokens.extend(quote_spanned!(place.last=> { #text }));
            tokens
        });
        let mut output: TokenStream = errors.collect();
        if self.warnings.is_empty() && self.peer_checks.is_empty() {
            return output;
        }
        // Stable Rust gives a macro no way to warn, except by using something deprecated.
        let warnings = self.warnings.iter().map(|Message { place, text }| {
            let usage = quote_spanned!(place.first=> machine_warning);
            quote!({
                #[deprecated = #text]
                const fn machine_warning() {}
                #usage();
            })
        });
        let attributes = machine.item.attrs.iter().filter_map(shared_attribute);
        let peer_checks = &self.peer_checks;
        output.extend(quote! {
            #(#attributes)*
            const _: () = { #(#peer_checks)* #(#warnings)* };
        });
        output
    }
}

/// The struct's attribute as it applies to the checks, if it is a lint level or a `cfg`.
fn shared_attribute(attribute: &TokenStream) -> Option<TokenStream> {
    let Some(TokenTree::Group(brackets)) = attribute.clone().into_iter().last() else { return None };
    let mut tokens = crate::parse::flatten(brackets.stream()).into_iter();
    match tokens.next()?.to_string().as_str() {
        "allow" | "warn" | "deny" | "forbid" | "cfg" => Some(attribute.clone()),
        "expect" => Some(quote!(#[allow #(#tokens)*])),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Report;

    #[test]
    fn the_first_hundred_misspellings_get_a_suggestion() {
        let mut report = Report::default();
        assert_eq!((0..200).filter_map(|_| report.nearest("runing", ["running"])).count(), 100);
    }
}
