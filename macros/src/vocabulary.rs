//! Prints the runtime's side of the notation's declaration, so that the two cannot disagree.

use crate::print::variant;
use kareta_notation::plan::{Method, methods};
use kareta_notation::table::{self, Group};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::collections::BTreeSet;

/// The shared parameters that a plan passes as operands.
const SHARED_KEYS: [&str; 3] = ["loop", "p", "break"];

/// `Kind`, `Key` and `Param`.
pub fn words() -> TokenStream {
    let own = table::kinds().flat_map(table::own_params).map(|&(name, _)| name);
    let keys: BTreeSet<&str> =
        own.chain(SHARED_KEYS).chain(table::CURVES.iter().flat_map(|row| row.1).copied()).collect();
    let params: Vec<&str> = table::BODY.iter().map(|&(name, _)| name).collect();
    let body: Vec<Ident> = params.iter().map(|name| ident(name)).collect();
    let [kind, key, param] = [
        named_enum("Kind", "A command.", table::kinds().map(table::keyword)),
        named_enum("Key", "A parameter of a command.", keys),
        named_enum("Param", "A parameter of the body.", params),
    ];
    let groups = [("SET_UP", Group::SetUp), ("PROCESSES", Group::Process), ("INPUTS", Group::Input)];
    let groups = groups.map(|(name, group)| {
        let (name, kinds) = (format_ident!("{name}"), table::kinds().filter(|kind| kind.group() == group));
        let bits = kinds.fold(0_u64, |bits, kind| bits | 1 << kind as u32);
        quote!(pub const #name: u64 = #bits;)
    });
    let events = table::built_in_events().fold(0_u64, |bits, (_, kind)| bits | 1 << kind as u32);
    let first_body = table::FIRST_BODY;
    quote! {
        #kind #key #param

        impl Param {
            /// Whether a var of the same name wins over it.
            #[inline]
            pub const fn yields(self) -> bool {
                self as usize >= #first_body
            }
        }

        /// The bits of each group's kinds.
        impl Kind {
            #(#groups)*
            /// The inputs that are also variants of an event enum.
            pub const EVENTS: u64 = #events;
        }

        impl Key {
            /// The body parameter of the same name.
            #[inline]
            pub const fn param(self) -> Option<Param> {
                match self {
                    #(Self::#body => Some(Param::#body),)*
                    _ => None,
                }
            }
        }
    }
}

fn ident(name: &str) -> Ident {
    format_ident!("{}", variant(name))
}

fn named_enum<'a>(ty: &str, doc: &str, names: impl IntoIterator<Item = &'a str>) -> TokenStream {
    let (ty, names): (Ident, Vec<&str>) = (format_ident!("{ty}"), names.into_iter().collect());
    let variants: Vec<Ident> = names.iter().map(|name| ident(name)).collect();
    quote! {
        #[doc = #doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum #ty { #(#variants),* }

        impl #ty {
            pub const ALL: &[Self] = &[#(Self::#variants),*];

            /// As it is written.
            #[inline]
            pub const fn name(self) -> &'static str {
                match self { #(Self::#variants => #names),* }
            }

            #[inline]
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    #(#names => Some(Self::#variants),)*
                    _ => None,
                }
            }
        }
    }
}

/// A `match` from `name` to a closure that calls that method of `Turn`.
pub fn method_named(name: &TokenStream) -> TokenStream {
    let arms = methods().into_iter().map(|Method { name, takes_operands, answers }| {
        let (method, operands) = (format_ident!("{name}"), takes_operands.then(|| quote!(_operands)));
        let otherwise = (!answers).then(|| quote!(; true));
        quote!(#name => Some(|turn, command, _operands| { turn.#method(command, #operands) #otherwise }),)
    });
    quote!(match #name { #(#arms)* _ => None })
}
