//! Wraps each piece of the user's Rust in a private method, and leaves its errors to rustc.

use super::{Context, index};
use kareta_notation::model::{Alternative, Machine, Rust};
use kareta_notation::plan::{Pattern, Piece, Purpose};
use kareta_notation::tokens::{mentions, visible};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use std::collections::{BTreeSet, HashMap};
use syn::ext::IdentExt;

/// How generated functions name the host's type.
struct HostType {
    /// The generic parameters that `ty` needs, each with a comma after it.
    generics: TokenStream,
    ty: TokenStream,
}

impl HostType {
    fn new(machine: &Machine) -> Self {
        let Some(host) = &machine.host else {
            let runtime = &machine.runtime;
            return Self { generics: quote!(__H: #runtime::Host,), ty: quote!(__H) };
        };
        let mut lifetimes = BTreeSet::new();
        let ty = name_lifetimes(host.clone(), &mut lifetimes);
        let lifetimes =
            lifetimes.iter().map(|name| syn::Lifetime::new(&format!("'{name}"), Span::call_site()));
        Self { generics: quote!(#(#lifetimes,)*), ty }
    }
}

/// Gives each `'_` a name, since a bound cannot leave one out, and collects the names.
fn name_lifetimes(tokens: TokenStream, names: &mut BTreeSet<String>) -> TokenStream {
    let mut after_quote = false;
    let renamed = tokens.into_iter().map(|token| {
        let is_quote = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '\'');
        match (std::mem::replace(&mut after_quote, is_quote), token) {
            (true, TokenTree::Ident(name)) if name != "static" => {
                let name = if name == "_" {
                    format_ident!("__host{}", names.len(), span = name.span())
                } else {
                    name
                };
                names.insert(name.to_string());
                name.into()
            }
            (_, TokenTree::Group(group)) => {
                let mut named = Group::new(group.delimiter(), name_lifetimes(group.stream(), names));
                named.set_span(group.span());
                named.into()
            }
            (_, token) => token,
        }
    });
    renamed.collect()
}

/// The methods, and the `RunsOn` impl that calls them by number.
pub fn print(context: &Context<'_>) -> TokenStream {
    let Context { plan, machine, event_enum, attributes, .. } = context;
    let (runtime, name, host) = (&machine.runtime, &machine.item.name, HostType::new(machine));
    let HostType { generics, ty } = &host;
    if plan.pieces.is_empty() {
        return quote!(impl<#generics> #runtime::RunsOn<#ty> for #name {});
    }
    let vars = machine.vars.iter().enumerate();
    let vars =
        vars.filter_map(|(n, var)| var.ident.as_ref().map(|ident| (ident.unraw().to_string(), (n, ident))));
    let methods = Methods { context, host: &host, vars: vars.collect() };
    let definitions = plan.pieces.iter().enumerate().map(|(number, piece)| methods.definition(number, piece));
    let arms = plan.pieces.iter().enumerate().map(|(number, piece)| methods.arm(number, piece));
    let lints = &attributes.lints;
    let uses_host = machine.host.is_some().then(|| {
        quote!(
            const __USES_HOST: __k::bool = true;
        )
    });
    quote! {
        #[allow(dead_code, clippy::unused_self, clippy::trivially_copy_pass_by_ref, clippy::needless_pass_by_ref_mut)]
        #lints
        impl #name { #(#definitions)* }

        #[allow(unused_variables, clippy::all, clippy::pedantic, clippy::nursery)]
        impl<#generics> #runtime::RunsOn<#ty> for #name {
            #uses_host

            #[inline]
            fn __rust(
                &mut self,
                __piece: __k::u32,
                __cx: &mut #runtime::Cx<'_, #ty>,
                __event: ::core::option::Option<&#event_enum>,
            ) -> __k::Answer {
                match (__piece, __event) {
                    #(#arms)*
                    _ => __k::Answer::Nothing,
                }
            }
        }
    }
}

struct Methods<'a> {
    context: &'a Context<'a>,
    host: &'a HostType,
    vars: HashMap<String, (usize, &'a Ident)>,
}

impl Methods<'_> {
    fn arm(&self, number: usize, piece: &Piece<'_>) -> TokenStream {
        let (name, number) = (format_ident!("__rust{number}"), index(number));
        let (event, call) = match piece.pattern {
            Some(_) => (quote!(__k::Some(__event)), quote!(self.#name(__cx, __event))),
            None => (quote!(_), quote!(self.#name(__cx))),
        };
        let answer = match piece.purpose {
            Purpose::Action => quote!({ #call; __k::Answer::Nothing }),
            Purpose::Guard => quote!(__k::Answer::Holds(#call)),
            Purpose::Number | Purpose::Switch | Purpose::Time => quote!(__k::Answer::Number(#call)),
            Purpose::Colour => quote!(__k::Answer::Colour(#call)),
            Purpose::Path => quote!({ let __points = #call; __cx.__keep_points(__points) }),
            Purpose::Text => quote!(__k::Answer::Text(#call)),
            Purpose::ConstantText => quote!(__k::Answer::Constant(#call)),
            Purpose::Event(peer, _) => {
                let (receiver, wrap) = match peer {
                    Some(_) => (receiver(self.context.machine, peer), quote!(__parcel)),
                    None => (quote!(Self), quote!(__own_parcel)),
                };
                quote!(match #call {
                    __k::Some(__sent) => __cx.#wrap::<#receiver>(__sent),
                    __k::None => __k::Answer::Nothing,
                })
            }
        };
        quote!((#number, #event) => #answer,)
    }

    fn definition(&self, number: usize, piece: &Piece<'_>) -> TokenStream {
        let Context { machine, event_enum, .. } = self.context;
        let (runtime, name) = (&machine.runtime, format_ident!("__rust{number}"));
        let implied = match (piece.purpose, piece.pattern) {
            (Purpose::Event(_, variant), _) => Rust { tokens: TokenStream::new(), span: variant.span() },
            (_, pattern) => {
                let fields = pattern.and_then(|it| it.alternatives.iter().find_map(|it| it.fields.as_ref()));
                Rust { tokens: quote!(true), span: fields.map_or_else(Span::call_site, |it| it.span) }
            }
        };
        let rust = piece.rust.unwrap_or(&implied);
        // Bindings take the span of their first use, since hygiene would hide them from the user's tokens.
        let mentioned = mentions(&rust.tokens);
        let binding = |name: &str, hidden: &str| match mentioned.get(name) {
            Some(&span) => Ident::new(name, span),
            None => Ident::new(hidden, Span::call_site()),
        };
        let (receiver, cx) = (binding("self", "self"), binding("cx", "__cx"));
        let vars = mentioned.iter().filter(|(name, _)| *name != "cx").filter_map(|(name, &span)| {
            let (var, ident) = self.vars.get(name)?;
            let (mut ident, var) = ((*ident).clone(), index(*var));
            ident.set_span(span);
            Some(quote!(#[allow(unused_variables, non_snake_case)] let #ident: __k::f32 = #cx.__var(#var);))
        });
        let (output, body) = body(machine, piece.purpose, rust, &cx);
        let parameter = piece.pattern.map(|_| quote!(__event: &#event_enum));
        let unpack = piece.pattern.map(|pattern| self.unpack(pattern));
        let mutable = (!piece.is_shared).then(|| quote!(mut));
        let HostType { generics, ty } = self.host;
        quote! {
            #[inline]
            fn #name<#generics>(&#mutable #receiver, #[allow(unused_variables)] #cx: &#mutable #runtime::Cx<'_, #ty>, #parameter) -> #output {
                #(#vars)*
                #unpack
                #body
            }
        }
    }

    /// Binds the names of an `on`'s pattern.
    fn unpack(&self, Pattern { alternatives }: Pattern<'_>) -> TokenStream {
        let patterns = alternatives.iter().map(|Alternative { event, span, fields }| {
            let mut path =
                [self.context.event_enum.clone(), self.context.machine.events[*event].name.clone()];
            path.iter_mut().for_each(|part| part.set_span(part.span().located_at(*span)));
            let [event_enum, variant] = path;
            let variant = quote!(#event_enum::#variant);
            match fields {
                Some(Rust { tokens, span }) => quote_spanned!(*span=> #variant(#tokens)),
                None => quote_spanned!(*span=> #variant { .. }),
            }
        });
        let pattern = if alternatives.len() == 1 { patterns.collect() } else { quote!((#(#patterns)|*)) };
        quote! {
            #[allow(irrefutable_let_patterns, unused_variables, unused_mut)]
            let #pattern = ::core::clone::Clone::clone(__event) else {
                return ::core::default::Default::default();
            };
        }
    }
}

/// The machine that an event is for.
fn receiver(machine: &Machine, peer: Option<usize>) -> TokenStream {
    let name = &machine.item.name;
    peer.map_or_else(|| quote!(#name), |peer| machine.peers[peer].ty.clone())
}

/// The method's return type and last expression.
fn body(
    machine: &Machine,
    purpose: Purpose<'_>,
    Rust { tokens, span }: &Rust,
    cx: &Ident,
) -> (TokenStream, TokenStream) {
    let is_semicolon = |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';');
    let top_level = visible(tokens);
    // If the Rust is unfinished, rustc blames the token that follows it.
    let at = Span::call_site().located_at(*span);
    let value =
        if top_level.iter().any(is_semicolon) { quote_spanned!(at=> { #tokens }) } else { tokens.clone() };
    let parenthesised = |tokens: &TokenStream| {
        let mut group = Group::new(Delimiter::Parenthesis, tokens.clone());
        group.set_span(*span);
        group
    };
    match purpose {
        Purpose::Action if top_level.last().is_none_or(is_semicolon) => (quote!(()), tokens.clone()),
        Purpose::Action => (quote!(()), quote_spanned!(at=> #tokens;)),
        Purpose::Guard => (quote!(__k::bool), quote_spanned!(at=> let __holds: __k::bool = #value; __holds)),
        Purpose::Number => (quote!(__k::f64), quote_spanned!(at=> __k::Number::to_f64(#value))),
        Purpose::Switch => (quote!(__k::f64), quote_spanned!(at=> __k::Switch::to_f64(#value))),
        Purpose::Time => (quote!(__k::f64), quote_spanned!(at=> __k::Millis::to_f64(#value))),
        Purpose::Colour => (quote!([__k::f32; 3]), quote_spanned!(at=> __k::Colour::to_rgb(#value))),
        Purpose::Path => (quote!(__k::Points), quote_spanned!(at=> #cx.__spare_points().filled(#value))),
        Purpose::Text | Purpose::ConstantText => {
            let value = parenthesised(&value);
            let borrowed = quote_spanned!(at=> &#value);
            (quote!(__k::String), quote!(__k::text(#borrowed)))
        }
        Purpose::Event(peer, variant) => {
            let (runtime, machine) = (&machine.runtime, receiver(machine, peer));
            let payload = (!tokens.is_empty()).then(|| parenthesised(tokens));
            let event = quote_spanned!(variant.span()=> <#machine as #runtime::Machine>::Event);
            (quote!(::core::option::Option<#event>), quote!(__k::Some(#event::#variant #payload)))
        }
    }
}
