//! `GRAPH`: what the runtime, diagrams and saves know of a machine without running it.

use super::{Context, list, live, parsed, routines};
use kareta_notation::model::{Ease, Former, StateId};
use kareta_notation::plan::{Command, Plan, Reference, Waits};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use std::collections::BTreeSet;
use std::fmt::{Display, Write};
use std::ops::Range;
use syn::ext::IdentExt;

/// A struct expression, without the fields that are as in its type's `PLAIN`.
#[derive(Default)]
struct Fields(String);

impl Fields {
    fn with(mut self, name: &str, value: impl Display) -> Self {
        let _ = write!(self.0, "{name}:{value},");
        self
    }

    fn when(self, differs: bool, name: &str, value: impl Display) -> Self {
        if differs { self.with(name, value) } else { self }
    }

    /// `wrap` is the index's type, if it has one.
    fn some(self, name: &str, wrap: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) if wrap.is_empty() => self.with(name, format_args!("Some({value})")),
            Some(value) => self.with(name, format_args!("Some({wrap}({value}))")),
            None => self,
        }
    }

    fn range(self, name: &str, range: &Range<usize>) -> Self {
        self.when(!range.is_empty(), name, format_args!("{range:?}"))
    }

    fn text(self, name: &str, text: &str) -> Self {
        if text.is_empty() { self } else { self.with(name, Literal::string(text)) }
    }

    fn of(self, ty: &str) -> String {
        format!("{ty}{{{}..{ty}::PLAIN}}", self.0)
    }
}

fn texts(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!("&[{}]", list(texts.into_iter().map(|text| Literal::string(text.as_ref()))))
}

/// The graph with its edges, and the values in it that only the user's scope can name.
pub fn print(context: &Context<'_>) -> (TokenStream, TokenStream) {
    let Context { plan, machine, .. } = context;
    let uses = Fields::default()
        .with("kinds", plan.kinds(0..plan.commands.len()))
        .when(plan.is_nested(), "nested", true)
        .when(plan.commands.iter().any(|command| command.waits.is_some()), "guarded", true)
        .when(plan.has_guard(Waits::Watched), "watches", true)
        .when(plan.chains > 0, "timed", true)
        .when(plan.states.iter().any(|state| !state.clocks.is_empty()), "clocked", true);
    let commands = plan.commands.iter().enumerate().map(|(number, it)| command(plan, number, it));
    let fields = Fields::default()
        .text("name", &machine.item.name.unraw().to_string())
        .with("file", "FILE")
        .with("start", format_args!("S({})", machine.start))
        .with("states", format_args!("&[{}]", list((0..plan.states.len()).map(|id| state(plan, id)))))
        .with("commands", format_args!("&[{}]", list(commands)))
        .with("vars", texts(machine.vars.iter().map(|var| &var.name)))
        .with("events", texts(plan.events()))
        .with("inputs", format_args!("&[{}]", list(plan.inputs.iter().map(|kind| format!("Kind::{kind:?}")))))
        .with("names", texts(&plan.names))
        .with("declared", plan.declared)
        .with("references", format_args!("&[{}]", list(plan.references.iter().map(reference))))
        .with("chains", plan.chains)
        .with("words", plan.words)
        .with("sealed", machine.sealed)
        .with("broken", machine.broken)
        .with("uses", uses.of("Uses"))
        .with("digests", digests(plan))
        .with("former", former(&machine.former));
    let fields = live::field(context).into_iter().fold(fields, |fields, live| fields.with("live", live));
    let graph = parsed(&format!("{}pub static GRAPH:Graph=Graph{{{}}};", edges(plan), fields.0));
    let file = quote_spanned!(machine.item.name.span()=> ::core::file!());
    let lines = plan.commands.iter().map(|command| quote_spanned!(command.span=> ::core::line!()));
    let graph = quote! {
        const FILE: &str = #file;
        const LINES: &[u32] = &[#(#lines),*];
        #graph
    };
    (graph, outer_values(context))
}

fn former(Former { machine, states, vars }: &Former) -> String {
    let pairs = |names: &[(String, usize)]| {
        format!(
            "&[{}]",
            list(names.iter().map(|(name, owner)| format!("({},{owner})", Literal::string(name))))
        )
    };
    if machine.is_empty() && states.is_empty() && vars.is_empty() {
        return "&Former::NONE".into();
    }
    format!("&Former{{machine:{},states:{},vars:{}}}", texts(machine), pairs(states), pairs(vars))
}

fn digests(plan: &Plan<'_>) -> String {
    let commands = plan.states.iter().flat_map(|state| &state.digests);
    let commands =
        list(commands.map(|it| format!("Digest{{values:{},velocity:{:?}}}", it.values, it.velocity)));
    format!(
        "Digests{{states:&[{}],commands:&[{commands}]}}",
        list(plan.states.iter().map(|it| it.fingerprint))
    )
}

fn edges(plan: &Plan<'_>) -> String {
    let edges: BTreeSet<(StateId, StateId)> =
        plan.commands.iter().filter_map(|command| Some((command.state, command.go?))).collect();
    let impls = edges.into_iter().map(|(from, to)| {
        let [source, target] = [from, to].map(|state| &plan.machine.states[state].ident);
        format!("impl HasEdge<p::{source},p::{target}> for Outer{{const ENDS:(S,S)=(S({from}),S({to}));}}")
    });
    impls.collect()
}

fn state(plan: &Plan<'_>, id: StateId) -> String {
    let (state, written) = (&plan.states[id], &plan.machine.states[id]);
    Fields::default()
        .text("name", &written.name)
        .some("parent", "S", written.parent)
        .some("first_child", "S", state.first_child)
        .when(state.depth > 0, "depth", state.depth)
        .some("history", "", state.history)
        .range("commands", &state.commands)
        .range("chains", &state.chains)
        .range("clocks", &state.clocks)
        .range("cells", &state.cells)
        .with("kinds", plan.kinds(state.commands.clone()))
        .when(state.sampled, "sampled", true)
        .with("shape", state.shape)
        .of("StateInfo")
}

fn command(plan: &Plan<'_>, number: usize, command: &Command<'_>) -> String {
    let (place, states) = (&command.place, &plan.machine.states);
    let edge =
        command.go.map(|to| format!("Outer,p::{}::{}", states[command.state].ident, states[to].edge_fn));
    let ease = command.ease.map(|ease| match ease {
        Ease::Named(name) => format!("ease::{name}"),
        Ease::Custom(_) => format!("Outer::EASE_{number}"),
    });
    let handover =
        command.handover.as_ref().map(|next| format!("(C({}),{})", next.command, routines::values(next)));
    Fields::default()
        .with("kind", format_args!("Kind::{:?}", command.kind))
        .with("state", format_args!("S({})", command.state))
        .when(place.number > 0, "number", place.number)
        .with("order", command.order)
        .with("line", format_args!("LINES[{number}]"))
        .when(command.kind.is_process(), "first", format_args!("C({})", place.first))
        .some("next", "C", place.next)
        .when(command.breaks, "breaks", true)
        .some("chain", "", place.chain)
        .range("counters", &place.counters)
        .some("register", "", place.register)
        .some("kept_repeats", "", place.kept_repeats)
        .some("kept_chance", "", place.kept_chance)
        .some("cursor", "", place.cursor)
        .some("holder", "C", place.holder)
        .range("held", &place.held)
        .when(place.with, "with", true)
        .some("waits", "", command.waits.map(|waits| format!("Waits::{waits:?}")))
        .some("idles", "", command.idles)
        .when(command.pries, "pries", true)
        .some("go", "target", edge)
        .some("ease", "", ease)
        .when(command.styled, "styled", true)
        .some("tweened", "", command.tweened.map(routines::par))
        .some("handover", "", handover)
        .text("event", &command.event_text)
        .text("guard_text", &command.guard_text)
        .text("awaited_text", &command.awaited_text)
        .of("CommandInfo")
}

fn reference(reference: &Reference) -> String {
    Fields::default()
        .with("command", format_args!("C({})", reference.command))
        .with("obj", reference.obj)
        .when(reference.inner, "inner", true)
        .some("st", "", reference.st)
        .text("par", &reference.par)
        .text("event", &reference.event)
        .some("receiver", "", reference.receiver.map(|peer| format!("Outer::PEER_{peer}")))
        .of("Reference")
}

fn outer_values(context: &Context<'_>) -> TokenStream {
    let Context { plan, machine, hidden, attributes, .. } = context;
    let curves = plan.commands.iter().enumerate().filter_map(|(number, command)| {
        let Some(Ease::Custom(rust)) = command.ease else { return None };
        let (name, curve) = (format_ident!("EASE_{number}"), &rust.tokens);
        Some(quote!(const #name: fn(__k::f32) -> __k::f32 = #curve;))
    });
    let receivers: BTreeSet<usize> = plan.references.iter().filter_map(|it| it.receiver).collect();
    let peers = receivers.into_iter().map(|peer| {
        let (name, ty) = (format_ident!("PEER_{peer}"), &machine.peers[peer].ty);
        quote!(const #name: fn() -> ::core::any::TypeId = ::core::any::TypeId::of::<#ty>;)
    });
    let (values, lints): (TokenStream, _) =
        (curves.chain(peers).chain(live::peers(context)).collect(), &attributes.lints);
    if values.is_empty() { values } else { quote!(#lints impl #hidden::__plan::Outer { #values }) }
}
