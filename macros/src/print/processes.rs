//! The generated module: one process struct a state, and one transition function an edge.

use super::attributes::named;
use super::{Context, docs, index};
use kareta_notation::model::{State, StateId};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;

pub fn print(context: &Context<'_>) -> TokenStream {
    let machine = context.machine;
    let (runtime, module) = (&machine.runtime, &machine.module);
    let structs = (0..machine.states.len()).map(|state| process_struct(context, state));
    let doc = format!("The process structs and transition functions of `{}`.", machine.item.name);
    quote! {
        #[doc = #doc]
        pub mod #module {
            use #runtime::__private::Process as __Process;
            #(#structs)*
        }
    }
}

fn process_struct(context: &Context<'_>, id: StateId) -> TokenStream {
    let (states, layout) = (&context.machine.states, &context.plan.states[id]);
    let State { ident, name, attrs, commands, .. } = &states[id];
    let [chains, words] = [layout.chains.len(), layout.clocks.len() + layout.cells.len()].map(index);
    let doc = format!("What the state {} keeps while it runs.\n\n", docs::code(name));
    let own_docs = named(attrs, &["doc"]);
    let targets: BTreeSet<StateId> = commands.iter().filter_map(|command| command.go).collect();
    let edges = targets.into_iter().map(|to| {
        let State { ident: target, edge_fn, name, .. } = &states[to];
        let doc = format!("The edge to {}. A driver's `go` takes it.", docs::code(name));
        quote! {
            #[doc = #doc]
            #[inline]
            #[must_use]
            pub fn #edge_fn(self) -> #target {
                #target(__Process::FRESH)
            }
        }
    });
    quote! {
        #[doc = #doc]
        #own_docs
        #[derive(::core::clone::Clone, ::core::fmt::Debug)]
        pub struct #ident(__Process<#chains, #words>);

        impl #ident { #(#edges)* }
    }
}
