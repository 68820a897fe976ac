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

    fn some(self, name: &str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |fields, value| fields.with(name, format_args!("Some({value})")))
    }

    fn text(self, name: &str, text: &str) -> Self {
        if text.is_empty() { self } else { self.with(name, Literal::string(text)) }
    }

    fn of(self, ty: &str) -> String {
        format!("{ty}{{{}..{ty}::PLAIN}}", self.0)
    }
}

/// A state or a command, then a call for each way in which it differs from a plain one.
struct Setters(String);

impl Setters {
    fn some(mut self, name: &str, value: Option<impl Display>) -> Self {
        if let Some(value) = value {
            let _ = write!(self.0, ".{name}({value})");
        }
        self
    }

    fn unless(self, plain: usize, name: &str, value: usize) -> Self {
        self.some(name, (value != plain).then_some(value))
    }

    fn flag(self, name: &str, is_set: bool) -> Self {
        self.some(name, is_set.then_some(""))
    }

    fn range(self, name: &str, &Range { start, end }: &Range<usize>) -> Self {
        self.some(name, (start < end).then(|| format!("{start},{end}")))
    }

    fn text(self, name: &str, text: &str) -> Self {
        self.some(name, (!text.is_empty()).then(|| Literal::string(text)))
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
        .with("states", "STATES")
        .with("commands", format_args!("&commands(STATES,LINES,[{}])", list(commands)))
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
    let (edges, states) = (edges(plan), list((0..plan.states.len()).map(|id| state(plan, id))));
    let graph = parsed(&format!(
        "{edges}const STATES:&[StateInfo]=&[{states}];pub static GRAPH:Graph=Graph{{{}}};",
        fields.0
    ));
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
    let commands = || plan.states.iter().flat_map(|state| &state.digests);
    let moving = commands().map(|digest| digest.velocity).enumerate().filter(|it| it.1 != [0; 2]);
    format!(
        "Digests{{states:&[{}],commands:&digests([{}],&[{}])}}",
        list(plan.states.iter().map(|state| state.fingerprint)),
        list(commands().map(|digest| digest.values)),
        list(moving.map(|velocity| format!("{velocity:?}")))
    )
}

fn edges(plan: &Plan<'_>) -> String {
    let edges: BTreeSet<(StateId, StateId)> =
        plan.commands.iter().filter_map(|command| Some((command.state, command.go?))).collect();
    let impls = edges.into_iter().map(|(from, to)| {
        let [source, target] = [from, to].map(|state| &plan.machine.states[state].ident);
        format!("impl HasEdge<p::{source},p::{target}> for Outer{{const ENDS:Ends=({from},{to});}}")
    });
    impls.collect()
}

fn state(plan: &Plan<'_>, id: StateId) -> String {
    let (state, written) = (&plan.states[id], &plan.machine.states[id]);
    let (name, kinds) = (Literal::string(&written.name), plan.kinds(state.commands.clone()));
    Setters(format!("state({name},{kinds},{})", state.shape))
        .some("within", written.parent)
        .some("first_child", state.first_child)
        .unless(0, "depth", state.depth)
        .some("history", state.history)
        .range("commands", &state.commands)
        .range("chains", &state.chains)
        .range("clocks", &state.clocks)
        .range("cells", &state.cells)
        .flag("sampled", state.sampled)
        .0
}

fn command(plan: &Plan<'_>, index: usize, command: &Command<'_>) -> String {
    let (place, states) = (&command.place, &plan.machine.states);
    let edge = |to: StateId| format!("Outer,p::{}::{}", states[command.state].ident, states[to].edge_fn);
    let ease = command.ease.map(|ease| match ease {
        Ease::Named(name) => format!("ease::{name}"),
        Ease::Custom(_) => format!("Outer::EASE_{index}"),
    });
    let handover =
        command.handover.as_ref().map(|next| format!("{},{}", next.command, routines::values(next)));
    Setters(format!("command(Kind::{:?})", command.kind))
        .unless(0, "number", place.number)
        .unless(index, "order", command.order)
        .unless(index, "first", if command.kind.is_process() { place.first } else { index })
        .some("next", place.next)
        .flag("breaks", command.breaks)
        .some("chain", place.chain)
        .range("counters", &place.counters)
        .some("register", place.register)
        .some("kept_repeats", place.kept_repeats)
        .some("kept_chance", place.kept_chance)
        .some("cursor", place.cursor)
        .some("holder", place.holder)
        .range("held", &place.held)
        .flag("with", place.with)
        .some("waits", command.waits.map(|waits| format!("Waits::{waits:?}")))
        .some("idles", command.idles)
        .flag("pries", command.pries)
        .some("go", command.go.map(edge))
        .some("ease", ease)
        .flag("styled", command.styled)
        .some("tweened", command.tweened.map(routines::par))
        .some("handover", handover)
        .text("event", &command.event_text)
        .text("guard_text", &command.guard_text)
        .text("awaited_text", &command.awaited_text)
        .0
}

fn reference(reference: &Reference) -> String {
    Fields::default()
        .with("command", format_args!("C({})", reference.command))
        .with("obj", reference.obj)
        .when(reference.inner, "inner", true)
        .some("st", reference.st)
        .text("par", &reference.par)
        .text("event", &reference.event)
        .some("receiver", reference.receiver.map(|peer| format!("Outer::PEER_{peer}")))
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
