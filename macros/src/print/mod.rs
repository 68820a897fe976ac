//! Prints a plan as Rust. Nothing here can fail, or decides what a command means.
//!
//! All that changes when a number is edited goes into a module of the machine's own. That is its own unit of
//! code generation, so the edit recompiles no other machine. It names nothing outside itself, since `super`
//! does not reach the items of a function.

mod attributes;
mod docs;
mod graph;
mod items;
mod live;
mod processes;
mod routines;
mod rust;

pub use live::source;
pub use processes::process_sizes;

use attributes::Attributes;
use heck::ToUpperCamelCase;
use kareta_notation::model::Machine;
use kareta_notation::plan::Plan;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use std::fmt::Display;

/// A plan, with what every part of its expansion needs.
struct Context<'a> {
    plan: &'a Plan<'a>,
    machine: &'a Machine,
    attributes: Attributes,
    state_enum: Ident,
    event_enum: Ident,
    /// The machine's own module.
    hidden: Ident,
    /// The block as text, in a build that can reload it.
    source: Option<&'a str>,
}

pub fn plan(plan: &Plan<'_>, source: Option<&str>) -> TokenStream {
    let (machine, name) = (plan.machine, &plan.machine.item.name);
    let context = Context {
        plan,
        machine,
        attributes: Attributes::new(&machine.item),
        state_enum: format_ident!("{name}State"),
        event_enum: format_ident!("{name}Event"),
        hidden: format_ident!("__kareta_{name}"),
        source,
    };
    let (items, item_impls) = items::print(&context);
    let (processes, routines) =
        (processes::print(&context), parsed(&(processes::impls(machine) + &routines::print(plan))));
    let ((graph, outer_values), rust) = (graph::print(&context), rust::print(&context));
    let Context { hidden, attributes: Attributes { cfgs, .. }, .. } = &context;
    let (runtime, vis, module) = (&machine.runtime, &machine.item.vis, &machine.module);
    quote! {
        #items
        #cfgs
        #[allow(dead_code, non_camel_case_types, non_snake_case, unreachable_code, unreachable_pub, unused)]
        #[allow(clippy::all, clippy::pedantic, clippy::nursery)]
        mod #hidden {
            #processes
            pub mod __plan {
                use #runtime::__private::terms::*;
                use super::#module as p;
                pub struct Outer;
                #graph
                #routines
                #[inline(never)]
                pub fn program() -> Program {
                    (&GRAPH, code)
                }
            }
        }
        #cfgs
        #[allow(unreachable_pub, unused_imports)]
        #vis use #hidden::#module;
        #cfgs
        const _: () = {
            use #runtime::__private as __k;
            #item_impls
            #outer_values
            #rust
        };
    }
}

/// What needs no span of the user's is written as text, which a macro in a debug build makes much sooner.
fn parsed(text: &str) -> TokenStream {
    // `proc_macro2` would first lex all of it again itself, unoptimised.
    let tokens = match proc_macro::is_available() {
        true => text.parse::<proc_macro::TokenStream>().map(TokenStream::from).ok(),
        false => text.parse().ok(),
    };
    tokens.unwrap_or_else(|| unreachable!("printed code is valid: {text}"))
}

/// An index, without a type suffix.
fn index(index: usize) -> Literal {
    Literal::usize_unsuffixed(index)
}

/// The runtime's variant for a parameter.
pub fn variant(name: &str) -> String {
    name.to_upper_camel_case()
}

fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<String>>().join(",")
}
