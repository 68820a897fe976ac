//! The user's struct, and the state and event enums.

use super::attributes::{gets_default, named};
use super::{Context, docs, index};
use kareta_notation::model::{Attribute, Field, Fields, Kind};
use kareta_notation::table;
use kareta_notation::tokens::visible;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

/// One variant of the event enum.
struct Variant {
    name: Ident,
    attrs: TokenStream,
    payload: Vec<TokenStream>,
}

fn event_variants(context: &Context<'_>) -> Vec<Variant> {
    let (machine, runtime) = (context.machine, &context.machine.runtime);
    let pointer = context.plan.inputs.iter().map(|&kind| {
        let (doc, payload) = match kind {
            Kind::Throw => {
                ("Fires `throw`, with the way from press to release.".into(), vec![quote!(#runtime::Vec2)])
            }
            _ => (format!("Fires `{}`.", table::keyword(kind)), Vec::new()),
        };
        Variant { name: format_ident!("{kind:?}"), attrs: quote!(#[doc = #doc]), payload }
    });
    let own = machine.events.iter().map(|event| Variant {
        name: event.name.clone(),
        attrs: documented(&event.attrs, "An event of the game's own, for `on`."),
        payload: event.payload.clone(),
    });
    pointer.chain(own).collect()
}

/// The attributes, with `fallback` as the documentation if they have none.
fn documented(attrs: &[Attribute], fallback: &str) -> TokenStream {
    let fallback = named(attrs, &["doc"]).is_empty().then(|| quote!(#[doc = #fallback]));
    quote!(#fallback #(#attrs)*)
}

/// The items, and their `impl` blocks.
pub fn print(context: &Context<'_>) -> (TokenStream, TokenStream) {
    let events = event_variants(context);
    let items = [the_struct(context), state_enum(context), event_enum(context, &events)];
    let impls = [default_impl(context), state_impls(context), machine_impl(context, &events)];
    (items.into_iter().collect(), impls.into_iter().collect())
}

fn the_struct(context: &Context<'_>) -> TokenStream {
    let (item, attrs, table) =
        (&context.machine.item, &context.attributes.on_struct, docs::transition_table(context));
    let field = |Field { attrs, vis, name, ty, .. }: &Field| {
        let name = name.iter();
        quote!(#(#attrs)* #vis #(#name:)* #ty,)
    };
    let fields = match &item.fields {
        Fields::Unit => quote!(;),
        Fields::Named(fields) => {
            let fields = fields.iter().map(field);
            quote!({ #(#fields)* })
        }
        Fields::Tuple(fields) => {
            let fields = fields.iter().map(field);
            quote!((#(#fields)*);)
        }
    };
    let (vis, name) = (&item.vis, &item.name);
    quote! {
        #attrs
        #[doc = #table]
        #[derive(::core::clone::Clone, ::core::fmt::Debug)]
        #vis struct #name #fields
    }
}

fn default_impl(context: &Context<'_>) -> TokenStream {
    let item = &context.machine.item;
    let fields: &[Field] = match &item.fields {
        fields if !gets_default(fields) => return TokenStream::new(),
        Fields::Unit => &[],
        Fields::Named(fields) | Fields::Tuple(fields) => fields,
    };
    let values = fields.iter().enumerate().map(|(position, field)| {
        let (cfgs, position) = (named(&field.attrs, &["cfg"]), index(position));
        let member = field.name.as_ref().map_or_else(|| quote!(#position), |name| quote!(#name));
        let span = visible(&field.ty).first().map_or_else(Span::call_site, proc_macro2::TokenTree::span);
        let span = Span::call_site().located_at(span);
        let value = field
            .default
            .clone()
            .unwrap_or_else(|| quote::quote_spanned!(span=> ::core::default::Default::default()));
        quote!(#cfgs #member: #value,)
    });
    let (name, lints) = (&item.name, &context.attributes.lints);
    quote! {
        #[automatically_derived]
        #lints
        impl ::core::default::Default for #name {
            fn default() -> Self {
                Self { #(#values)* }
            }
        }
    }
}

fn state_enum(context: &Context<'_>) -> TokenStream {
    let Context { machine, state_enum, attributes, .. } = context;
    let variants = machine.states.iter().map(|state| {
        let (attrs, ident) =
            (documented(&state.attrs, &format!("The state {}.", docs::code(&state.name))), &state.ident);
        quote!(#attrs #ident)
    });
    let (vis, cfgs, serde) = (&machine.item.vis, &attributes.cfgs, &attributes.on_enums);
    let doc = format!("The states of `{}`.", machine.item.name);
    quote! {
        #cfgs
        #[doc = #doc]
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::hash::Hash)]
        #[derive(::core::cmp::PartialEq, ::core::cmp::Eq, ::core::cmp::PartialOrd, ::core::cmp::Ord)]
        #serde
        #[allow(non_camel_case_types, clippy::enum_variant_names, clippy::upper_case_acronyms)]
        #vis enum #state_enum { #(#variants),* }
    }
}

fn state_impls(context: &Context<'_>) -> TokenStream {
    let Context { machine, state_enum, .. } = context;
    let (runtime, name) = (&machine.runtime, &machine.item.name);
    let (count, idents) = (index(machine.states.len()), machine.states.iter().map(|state| &state.ident));
    quote! {
        #[allow(dead_code)]
        impl #state_enum {
            /// Every state, in written order.
            pub const ALL: [Self; #count] = [#(Self::#idents),*];

            /// The state's name as written.
            #[must_use]
            pub const fn name(self) -> &'static __k::str {
                <#name as #runtime::Machine>::GRAPH.states()[self as __k::usize].name()
            }
        }

        impl ::core::fmt::Display for #state_enum {
            fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                __f.pad(self.name())
            }
        }

        impl ::core::str::FromStr for #state_enum {
            type Err = #runtime::UnknownState;

            fn from_str(__name: &__k::str) -> ::core::result::Result<Self, #runtime::UnknownState> {
                __k::parse_state::<#name>(__name)
            }
        }
    }
}

fn event_enum(context: &Context<'_>, events: &[Variant]) -> TokenStream {
    let Context { machine, event_enum, attributes, .. } = context;
    let variants = events.iter().map(|Variant { name, attrs, payload }| {
        let payload = (!payload.is_empty()).then(|| quote!((#(#payload),*)));
        quote!(#attrs #name #payload)
    });
    // Only the names of a payload's types are known here, so only primitives can be relied on.
    let primitives = "bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
    let mut payloads = machine.events.iter().flat_map(|event| &event.payload);
    let is_plain = payloads.all(
        |ty| matches!(&visible(ty)[..], [ty] if primitives.split(' ').any(|name| ty.to_string() == name)),
    );
    let plain = is_plain.then(|| quote!(::core::marker::Copy, ::core::cmp::PartialEq));
    let (vis, cfgs, serde) = (&machine.item.vis, &attributes.cfgs, &attributes.on_enums);
    let doc = format!("The inputs that `{}` handles.", machine.item.name);
    quote! {
        #cfgs
        #[doc = #doc]
        #[derive(::core::clone::Clone, ::core::fmt::Debug, #plain)]
        #serde
        #[allow(dead_code, clippy::enum_variant_names, clippy::derive_partial_eq_without_eq)]
        #vis enum #event_enum { #(#variants),* }
    }
}

/// How a signal's data becomes an event, if the machine has one with a payload.
fn with_payloads(Context { plan, event_enum, .. }: &Context<'_>, events: &[Variant]) -> Option<TokenStream> {
    let own = events.iter().zip(plan.events()).skip(plan.inputs.len());
    let arms =
        own.filter(|(event, _)| !event.payload.is_empty()).map(|(Variant { name, payload, .. }, text)| {
            let (count, fields) = (index(payload.len()), (0..payload.len()).map(index));
            quote!((#text, #count) => __k::Some(#event_enum::#name(#(__data[#fields].get()?),*)),)
        });
    let arms: Vec<TokenStream> = arms.collect();
    (!arms.is_empty()).then(|| {
        quote! {
            #[inline]
            fn __event_with(__name: &__k::str, __data: &[__k::Datum]) -> ::core::option::Option<#event_enum> {
                match (__name, __data.len()) {
                    #(#arms)*
                    _ => __k::None,
                }
            }
        }
    })
}

fn machine_impl(context: &Context<'_>, events: &[Variant]) -> TokenStream {
    let Context { plan, machine, state_enum, event_enum, hidden, .. } = context;
    let (runtime, name) = (&machine.runtime, &machine.item.name);
    let [chains, words, vars] = [plan.chains, plan.words, machine.vars.len()].map(index);
    let signals = events.iter().zip(plan.events()).filter(|(event, _)| event.payload.is_empty());
    let signals = signals.map(|(Variant { name, .. }, text)| quote!(#text => __k::Some(#event_enum::#name),));
    let with_payloads = with_payloads(context, events);
    let inputs = events.iter().enumerate().map(|(number, Variant { name, payload, .. })| {
        let has_way = number < plan.inputs.len() && !payload.is_empty();
        let number = index(number);
        match has_way {
            true => quote!(#event_enum::#name(__way) => __k::Input { event: #number, way: __way },),
            false => quote!(#event_enum::#name { .. } => __k::Input::of(#number),),
        }
    });
    let mut registers = quote!(__k::Inline<#chains, #words, #vars>);
    if plan.embeddable && plan.sends_to_itself() {
        registers = quote!(__k::Mailed<#registers, #event_enum>);
    }
    let mark = if plan.standalone { quote!(IsStandalone) } else { quote!(Embeddable) };
    let standalone = plan.embeddable.then(|| quote!(impl __k::#mark for #name {}));
    let unsealed = (!machine.sealed).then(|| quote!(impl __k::IsUnsealed for #name {}));
    quote! {
        #[allow(dead_code, clippy::same_name_method)]
        impl #name {
            /// The machine's states and edges.
            pub const GRAPH: &'static #runtime::Graph = &#hidden::__plan::GRAPH;
        }

        impl #runtime::Machine for #name {
            type State = #state_enum;
            type Event = #event_enum;
            const GRAPH: &'static #runtime::Graph = &#hidden::__plan::GRAPH;
            type __Edges = #hidden::__plan::Outer;
            type __Registers = #registers;
            const __CODE: __k::Code = #hidden::__plan::code;
            const __PROGRAM: fn() -> __k::Program = #hidden::__plan::program;
            const __STATES: &'static [#state_enum] = &#state_enum::ALL;

            #[inline]
            fn __index(__state: #state_enum) -> __k::StateId {
                __k::StateId(__state as _)
            }

            fn __event(__name: &__k::str) -> ::core::option::Option<#event_enum> {
                match __name {
                    #(#signals)*
                    _ => __k::None,
                }
            }

            #with_payloads

            #[inline]
            fn __input(__event: &#event_enum) -> __k::Input {
                match *__event { #(#inputs)* }
            }
        }

        #standalone
        #unsealed
    }
}
