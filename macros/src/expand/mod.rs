//! Turns a checked machine into tokens. Nothing here can fail.

mod attributes;
mod behaviour;
mod describe;
mod docs;
mod fingerprint;
mod graph;
mod items;
mod jobs;
mod layout;
mod processes;
mod rust;
mod state;
mod stride;
mod values;

use attributes::Attributes;
use kareta_notation::model::Machine;
use layout::Layout;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

/// A machine, with what every part of its expansion needs.
struct Context<'a> {
    machine: &'a Machine,
    layout: Layout,
    attributes: Attributes,
    state_enum: Ident,
    event_enum: Ident,
}

pub fn machine(machine: &Machine) -> TokenStream {
    let name = &machine.item.name;
    let context = Context {
        machine,
        layout: Layout::new(machine),
        attributes: Attributes::new(&machine.item),
        state_enum: format_ident!("{name}State"),
        event_enum: format_ident!("{name}Event"),
    };
    let (items, item_impls) = items::expand(&context);
    let (module, edges) = processes::expand(&context);
    let mut names = values::Names::default();
    let behaviour = behaviour::expand(&context, &mut names);
    let graph = graph::expand(&context, names);
    let (runtime, cfgs) = (&machine.runtime, &context.attributes.cfgs);
    quote! {
        #items
        #module
        #cfgs
        const _: () = {
            use #runtime::__private as __k;
            #item_impls
            #edges
            #graph
            #behaviour
        };
    }
}

/// An index, without a type suffix.
fn index(index: usize) -> Literal {
    Literal::usize_unsuffixed(index)
}
