//! The generated module: one process struct a state, and one transition function an edge.

use super::attributes::named;
use super::{Context, docs, index};
use kareta_notation::model::{State, StateId};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::collections::BTreeSet;

fn targets(state: &State) -> BTreeSet<StateId> {
    state.commands.iter().filter_map(|command| command.go).collect()
}

/// The module, and the machine's `Edge` impls. The module names nothing outside itself, since `super`
/// does not reach the items of a function.
pub fn expand(context: &Context<'_>) -> (TokenStream, TokenStream) {
    let machine = context.machine;
    let (runtime, module, name) = (&machine.runtime, &machine.module, &machine.item.name);
    let structs = (0..machine.states.len()).map(|state| process_struct(context, state));
    let numbers: Vec<_> = (0..machine.states.len()).map(index).collect();
    let variants: Vec<_> = (0..machine.states.len()).map(|state| format_ident!("S{state}")).collect();
    let idents: Vec<_> = machine.states.iter().map(|state| &state.ident).collect();
    let (vis, cfgs) = (&machine.item.vis, &context.attributes.cfgs);
    let doc = format!("The process structs and transition functions of `{name}`.");
    let definition = quote! {
        #cfgs
        #[doc = #doc]
        #[allow(dead_code, non_camel_case_types, non_snake_case, unreachable_pub)]
        #[allow(clippy::all, clippy::pedantic, clippy::nursery)]
        #vis mod #module {
            use #runtime::__private as __k;

            #(#structs)*

            #[doc(hidden)]
            #[derive(::core::clone::Clone, ::core::fmt::Debug)]
            pub enum __Slot { #(#variants(#idents),)* Empty }

            impl __k::Slot for __Slot {
                const EMPTY: Self = Self::Empty;

                #[inline]
                fn fresh(state: u16) -> Self {
                    match state {
                        #(#numbers => Self::#variants(#idents(__k::Registers::FRESH)),)*
                        _ => Self::Empty,
                    }
                }

                #[inline]
                fn state(&self) -> u16 {
                    match self {
                        #(Self::#variants(_) => #numbers,)*
                        Self::Empty => __k::NONE,
                    }
                }

                #[inline]
                fn memory(&mut self) -> __k::Memory<'_> {
                    match self {
                        #(Self::#variants(process) => process.0.memory(),)*
                        Self::Empty => ::core::default::Default::default(),
                    }
                }
            }
        }
    };
    let edges = machine.states.iter().enumerate().flat_map(|(from, state)| {
        targets(state).into_iter().map(move |to| {
            let (source, target, from, to) =
                (&state.ident, &machine.states[to].ident, index(from), index(to));
            quote! {
                impl __k::HasEdge<#module::#source, #module::#target> for #name {
                    const ENDS: (u16, u16) = (#from, #to);
                }
            }
        })
    });
    (definition, edges.collect())
}

fn process_struct(context: &Context<'_>, id: StateId) -> TokenStream {
    let (states, layout) = (&context.machine.states, &context.layout.states[id]);
    let (ident, variant, number) = (&states[id].ident, format_ident!("S{id}"), index(id));
    let [chains, clocks, cells] = [layout.chains, layout.clocks, layout.cells].map(index);
    let doc = format!("What the state {} keeps while it runs.\n", docs::code(&states[id].name));
    let own_docs = named(&states[id].attrs, &["doc"]);
    let edges = targets(&states[id]).into_iter().map(|to| {
        let State { ident: target, edge_fn, name, .. } = &states[to];
        let doc = format!("The edge to {}. A driver's `go` takes it.", docs::code(name));
        quote! {
            #[doc = #doc]
            #[inline]
            #[must_use]
            pub fn #edge_fn(self) -> #target {
                #target(__k::Registers::FRESH)
            }
        }
    });
    quote! {
        #[doc = #doc]
        #[doc = ""]
        #own_docs
        #[derive(::core::clone::Clone, ::core::fmt::Debug)]
        pub struct #ident(__k::Registers<#chains, #clocks, #cells>);

        impl #ident { #(#edges)* }

        impl __k::StateProcess for #ident {
            type Slot = __Slot;
            const STATE: u16 = #number;

            #[inline]
            fn into_slot(self) -> __Slot {
                __Slot::#variant(self)
            }

            #[inline]
            fn from_slot(slot: &__Slot) -> ::core::option::Option<&Self> {
                if let __Slot::#variant(process) = slot { ::core::option::Option::Some(process) } else { ::core::option::Option::None }
            }
        }
    }
}
