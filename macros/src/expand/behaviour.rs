//! The `RunsOn` impl, which routes each of the runtime's calls to a function of one state.

use super::rust::{HostType, Methods};
use super::state::StateWriter;
use super::values::Names;
use super::{Context, index};
use kareta_notation::model::StateId;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::collections::BTreeMap;

/// A method of `RunsOn`. Each state that needs it has a function of its own, so no function grows with
/// the machine and checking stays linear.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hook {
    Enter,
    Perform,
    Begin,
    Holds,
    Fire,
    Probe,
    Receive,
}

impl Hook {
    fn name(self) -> &'static str {
        ["enter", "perform", "begin", "holds", "fire", "probe", "receive"][self as usize]
    }

    pub fn function(self, state: StateId) -> Ident {
        format_ident!("__{}_{state}", self.name())
    }

    /// Its return type, and its result for a command that has nothing to do.
    fn output(self, module: &Ident) -> (TokenStream, TokenStream) {
        match self {
            Self::Enter | Self::Perform | Self::Begin => (quote!(()), quote!({})),
            Self::Holds => (quote!(bool), quote!(true)),
            Self::Fire => (quote!(__k::Flow<#module::__Slot>), quote!(__k::Flow::Done)),
            Self::Probe => (quote!(__k::Probe), quote!(__k::Probe::CLEAR)),
            Self::Receive => (quote!(__k::Flow<#module::__Slot>), quote!(__k::Flow::Ignored)),
        }
    }
}

pub fn expand(context: &Context<'_>, names: &mut Names) -> TokenStream {
    let Context { machine, layout, event_enum, attributes, .. } = context;
    let host = HostType::new(machine);
    let mut methods = Methods::new(context, &host);
    let (runtime, name, module) = (&machine.runtime, &machine.item.name, &machine.module);
    let HostType { generics, ty } = &host;
    let run = quote!(__run: &mut __k::Run<'_, #name, #ty, __W>);

    let (mut functions, mut routes) = (Vec::new(), BTreeMap::<Hook, Vec<TokenStream>>::new());
    for (id, state) in machine.states.iter().enumerate() {
        let layout = &layout.states[id];
        let writer = StateWriter::new(context, id, &mut methods, names);
        let number = index(id);
        let [first, end] = [layout.first_command, layout.first_command + state.commands.len()].map(index);
        for (hook, code) in writer.write() {
            let (function, (output, nothing)) = (hook.function(id), hook.output(module));
            let (parameter, route, body) = match hook {
                Hook::Enter => (quote!(), quote!(#number => #function(__run),), code),
                Hook::Receive => (
                    quote!(__event: &#event_enum),
                    quote!(#number => #function(__run, __key.event),),
                    quote!(#code #nothing),
                ),
                _ => (
                    quote!(__command: u16),
                    quote!(#first..#end => #function(__run, __key),),
                    quote!(match __command { #code _ => #nothing }),
                ),
            };
            routes.entry(hook).or_default().push(route);
            functions.push(quote! {
                #[inline]
                fn #function<#generics __W: __k::World<#ty>>(#run, #parameter) -> #output { #body }
            });
        }
    }

    let hooks = routes.iter().map(|(hook, routes)| {
        let (method, (output, nothing)) = (format_ident!("__{}", hook.name()), hook.output(module));
        let (key, selector) = match hook {
            Hook::Receive => (quote!(__k::Input<'_, #event_enum>), quote!(__key.state)),
            _ => (quote!(u16), quote!(__key)),
        };
        quote! {
            #[inline]
            fn #method<__W: __k::World<#ty>>(#run, __key: #key) -> #output {
                match #selector { #(#routes)* _ => #nothing }
            }
        }
    });
    let (definitions, lints) = (&methods.definitions, &attributes.lints);
    quote! {
        #[allow(dead_code, clippy::unused_self, clippy::trivially_copy_pass_by_ref, clippy::needless_pass_by_ref_mut)]
        #lints
        impl #name { #(#definitions)* }

        #[allow(irrefutable_let_patterns, non_contiguous_range_endpoints, unreachable_code, unused)]
        #[allow(clippy::all, clippy::pedantic, clippy::nursery)]
        const _: () = {
            #(#functions)*

            impl<#generics> #runtime::RunsOn<#ty> for #name { #(#hooks)* }
        };
    }
}
