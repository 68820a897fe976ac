//! Wraps each piece of the user's Rust in a private method, and leaves its errors to rustc.

use super::attributes::visible;
use super::{Context, index};
use kareta_notation::model::{Command, Machine, Number, Rust, Text, Value};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use syn::ext::IdentExt;

/// How generated functions name the host's type.
pub struct HostType {
    /// The generic parameters that `ty` needs, each with a comma after it.
    pub generics: TokenStream,
    pub ty: TokenStream,
}

impl HostType {
    pub fn new(machine: &Machine) -> Self {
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

/// The names that some Rust uses, each with the span of its first use. Bindings take that span, since
/// hygiene would hide them from the user's tokens otherwise.
fn mentions(tokens: &TokenStream) -> BTreeMap<String, Span> {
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

pub fn mentions_cx(command: &Command) -> bool {
    fn of_number(number: &Number) -> Option<&Rust> {
        if let Number::Rust(rust) = number { Some(rust) } else { None }
    }
    let values = command.args.iter().filter_map(|arg| match &arg.value {
        Value::Number(number) | Value::Time(number) => of_number(number),
        Value::Text(Text::Rust(rust)) => Some(rust),
        Value::Send { fields, .. } => fields.as_ref(),
        _ => None,
    });
    let shared = command.chance.iter().chain(&command.repeats).filter_map(of_number);
    let mut all = values.chain(shared).chain(&command.when).chain(&command.action);
    all.any(|rust| mentions(&rust.tokens).contains_key("cx"))
}

/// What a piece of Rust is for.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    Action,
    Guard,
    Number,
    Time,
    Text,
    /// The payload of this machine's event of this name.
    Event(&'a TokenStream, &'a Ident),
}

pub struct Methods<'a> {
    context: &'a Context<'a>,
    host: &'a HostType,
    vars: HashMap<String, (usize, &'a Ident)>,
    pub definitions: Vec<TokenStream>,
}

/// The command that a piece of Rust belongs to.
pub struct Owner {
    pub command: usize,
    /// It gets shared references only.
    pub is_guard: bool,
    /// An `on`'s pattern, whose bindings its Rust can use.
    pub pattern: Option<TokenStream>,
}

impl<'a> Methods<'a> {
    pub fn new(context: &'a Context<'a>, host: &'a HostType) -> Self {
        let vars = context.machine.vars.iter().enumerate();
        let vars = vars
            .filter_map(|(n, var)| var.ident.as_ref().map(|ident| (ident.unraw().to_string(), (n, ident))));
        Self { context, host, vars: vars.collect(), definitions: Vec::new() }
    }

    /// Defines a method for `rust`, and returns the expression that runs it.
    pub fn call(&mut self, owner: &Owner, role: Role<'_>, rust: &Rust) -> TokenStream {
        let Context { machine, event_enum, .. } = self.context;
        let (runtime, name) = (&machine.runtime, format_ident!("__rust{}", self.definitions.len()));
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
            Some(quote!(#[allow(unused_variables, non_snake_case)] let #ident: f32 = #cx.__var(#var);))
        });
        let (output, body) = body(runtime, role, rust);
        let (parameter, argument, unpack) = match &owner.pattern {
            None => (None, None, None),
            Some(pattern) => (
                Some(quote!(__event: &#event_enum)),
                Some(quote!(__event)),
                Some(quote! {
                    #[allow(irrefutable_let_patterns, unused_variables, unused_mut)]
                    let #pattern = ::core::clone::Clone::clone(__event) else {
                        return ::core::default::Default::default();
                    };
                }),
            ),
        };
        let mutable = (!owner.is_guard).then(|| quote!(mut));
        let HostType { generics, ty } = self.host;
        self.definitions.push(quote! {
            #[inline]
            fn #name<#generics>(&#mutable #receiver, #[allow(unused_variables)] #cx: &#mutable #runtime::Cx<'_, #ty>, #parameter) -> #output {
                #(#vars)*
                #unpack
                #body
            }
        });
        let command = index(owner.command);
        quote!(__run.rust(#command, |__data, __cx| __data.#name(__cx, #argument)))
    }
}

/// The method's return type and last expression.
fn body(runtime: &TokenStream, role: Role<'_>, Rust { tokens, span }: &Rust) -> (TokenStream, TokenStream) {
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
    match role {
        Role::Action if top_level.last().is_none_or(is_semicolon) => (quote!(()), tokens.clone()),
        Role::Action => (quote!(()), quote_spanned!(at=> #tokens;)),
        Role::Guard => (quote!(bool), quote_spanned!(at=> let __holds: bool = #value; __holds)),
        Role::Number => (quote!(f64), quote_spanned!(at=> __k::Number::to_f64(#value))),
        Role::Time => (quote!(f64), quote_spanned!(at=> __k::Millis::to_f64(#value))),
        Role::Text => {
            let value = parenthesised(&value);
            let borrowed = quote_spanned!(at=> &#value);
            (quote!(__k::String), quote!(__k::text(#borrowed)))
        }
        Role::Event(machine, variant) => {
            let payload = (!tokens.is_empty()).then(|| parenthesised(tokens));
            let event = quote_spanned!(variant.span()=> <#machine as #runtime::Machine>::Event);
            (event.clone(), quote!(#event::#variant #payload))
        }
    }
}
