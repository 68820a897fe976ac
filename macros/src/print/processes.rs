//! The generated module: one process struct a state, and one transition function an edge.

use super::attributes::named;
use super::{Context, docs, index};
use kareta_notation::model::{Machine, State, StateId};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::collections::BTreeSet;

/// A state with fewer chains and words than this has a named type.
const NAMED_SIZES: usize = 6;

fn spelt_out(chains: usize, words: usize) -> TokenStream {
    let [chains, words] = [chains, words].map(index);
    quote!(Process<#chains, #words>)
}

fn content(chains: usize, words: usize) -> TokenStream {
    if chains.max(words) >= NAMED_SIZES {
        return spelt_out(chains, words);
    }
    let name = format_ident!("Chains{chains}Words{words}");
    quote!(#name)
}

pub fn process_sizes() -> TokenStream {
    let sizes = (0..NAMED_SIZES).flat_map(|chains| (0..NAMED_SIZES).map(move |words| (chains, words)));
    let aliases = sizes.map(|(chains, words)| {
        let (name, ty) = (content(chains, words), spelt_out(chains, words));
        quote!(pub type #name = #ty;)
    });
    aliases.collect()
}

/// `Clone` and `Debug`, in the plan's terms. Derives would take rustc longer.
pub fn impls(machine: &Machine) -> String {
    let impls = machine.states.iter().map(|State { ident, .. }| {
        format!(
            "impl Clone for p::{ident}{{#[inline]fn clone(&self)->Self{{Self(self.0)}}}}\
             impl Debug for p::{ident}{{#[inline]fn fmt(&self,f:Formatter<'_,'_>)->Written{{self.0.fmt(f)}}}}"
        )
    });
    impls.collect()
}

pub fn print(context: &Context<'_>) -> TokenStream {
    let machine = context.machine;
    let (runtime, module) = (&machine.runtime, &machine.module);
    let structs = (0..machine.states.len()).map(|state| process_struct(context, state));
    let doc = format!("The process structs and transition functions of `{}`.", machine.item.name);
    quote! {
        #[doc = #doc]
        pub mod #module {
            use #runtime::__private::process as __p;
            #(#structs)*
        }
    }
}

fn process_struct(context: &Context<'_>, id: StateId) -> TokenStream {
    let (states, layout) = (&context.machine.states, &context.plan.states[id]);
    let State { ident, name, attrs, commands, .. } = &states[id];
    let content = content(layout.chains.len(), layout.clocks.len() + layout.cells.len());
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
                #target(__p::Process::FRESH)
            }
        }
    });
    quote! {
        #[doc = #doc]
        #own_docs
        pub struct #ident(pub(super) __p::#content);

        impl #ident { #(#edges)* }
    }
}
