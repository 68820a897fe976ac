//! `GRAPH`: what the runtime, diagrams and saves know of a machine without running it.

use super::items::{Variant, event_variants, kind_ident};
use super::layout::is_awaited;
use super::values::Names;
use super::{Context, describe, fingerprint, index, stride};
use kareta_notation::model::{Command, Ease, Guard, Kind, State, StateId, Text, Value};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;

/// The runtime's `Kind::bit` of each of these commands.
fn kinds<'a>(commands: impl IntoIterator<Item = &'a Command>) -> u32 {
    commands.into_iter().fold(0, |bits, command| bits | 1 << command.kind as u32)
}

/// A field of a struct expression, if it differs from the one in `PLAIN`.
fn field(name: TokenStream, value: Option<impl ToTokens>) -> Option<TokenStream> {
    value.map(|value| quote!(#name: #value,))
}

pub fn expand(context: &Context<'_>, mut names: Names) -> TokenStream {
    let Context { machine, layout, .. } = context;
    let all =
        || machine.states.iter().enumerate().flat_map(|(id, s)| (0..s.commands.len()).map(move |n| (id, n)));
    let commands = || machine.states.iter().flat_map(|state| &state.commands);
    let references: Vec<TokenStream> =
        all().filter_map(|(id, n)| reference(context, &mut names, id, n)).collect();
    let command_infos = all().map(|(id, n)| command_info(context, id, n));

    let mut sampled: Vec<bool> = Vec::new();
    let state_infos = machine.states.iter().enumerate().map(|(id, state)| {
        let is_sampled = |command: &Command| matches!(command.kind, Kind::Step | Kind::Apply | Kind::Over);
        sampled.push(
            state.commands.iter().any(is_sampled) || state.parent.is_some_and(|parent| sampled[parent]),
        );
        state_info(context, id, sampled[id])
    });

    let (runtime, name, start) =
        (&machine.runtime, machine.item.name.unraw().to_string(), index(machine.start));
    let file = quote_spanned!(machine.item.name.span()=> ::core::file!());
    let (vars, names) = (machine.vars.iter().map(|var| &var.name), names.into_texts());
    let events: Vec<String> = event_variants(context).iter().map(Variant::text).collect();
    let (sealed, broken, nested, kinds) =
        (machine.sealed, machine.broken, layout.levels > 1, kinds(commands()));
    let watches = all().any(|(id, n)| is_watched(&machine.states[id], &machine.states[id].commands[n]));
    let (timed, clocked) = (commands().any(is_awaited), layout.states.iter().any(|state| state.clocks > 0));
    let guarded = commands().any(waits_for_guard);
    let strides = all().any(|(id, n)| stride::after(context, id, n).is_some());
    let lints = &context.attributes.lints;
    quote! {
        #lints
        const __GRAPH: &#runtime::Graph = &#runtime::Graph {
            name: #name,
            file: #file,
            start: #start,
            states: &[#(#state_infos),*],
            commands: &[#(#command_infos),*],
            vars: &[#(#vars),*],
            events: &[#(#events),*],
            names: &[#(#names),*],
            references: &[#(#references),*],
            sealed: #sealed,
            broken: #broken,
            nested: #nested,
            guarded: #guarded,
            watches: #watches,
            timed: #timed,
            strides: #strides,
            clocked: #clocked,
            kinds: #kinds,
        };
    }
}

fn state_info(context: &Context<'_>, id: StateId, sampled: bool) -> TokenStream {
    let (state, layout) = (&context.machine.states[id], &context.layout.states[id]);
    let (name, kinds, fingerprint) =
        (&state.name, kinds(&state.commands), fingerprint::of(context.machine, state));
    let [first, end] = [layout.first_command, layout.first_command + state.commands.len()].map(index);
    let optional = [
        field(quote!(parent), state.parent.map(index)),
        field(quote!(depth), state.parent.map(|_| index(layout.depth))),
        field(quote!(first_child), layout.first_child.map(index)),
        field(quote!(history), layout.history.map(index)),
        field(quote!(sampled), sampled.then_some(true)),
    ];
    quote! {
        __k::StateInfo {
            name: #name, commands: (#first, #end), kinds: #kinds, fingerprint: #fingerprint,
            #(#optional)* ..__k::StateInfo::PLAIN
        }
    }
}

fn waits_for_guard(command: &Command) -> bool {
    command.kind.is_process() && (command.guard.is_some() || command.when.is_some())
}

/// Whether a process waits for a guard that only asks which objects exist and what state they are in.
fn is_watched(state: &State, command: &Command) -> bool {
    fn asks_only_states(state: &State, guard: &Guard) -> bool {
        match guard {
            Guard::If(index) => {
                let condition = &state.commands[*index];
                condition.when.is_none()
                    && condition.args.iter().all(|arg| {
                        matches!((arg.name, &arg.value), ("obj" | "st", Value::Text(Text::Literal(_))))
                    })
            }
            Guard::Not(guard) => asks_only_states(state, guard),
            Guard::All(guards) | Guard::Any(guards) => {
                guards.iter().all(|guard| asks_only_states(state, guard))
            }
        }
    }
    command.kind.is_process()
        && command.when.is_none()
        && command.guard.as_ref().is_some_and(|guard| asks_only_states(state, guard))
}

fn command_info(context: &Context<'_>, id: StateId, n: usize) -> TokenStream {
    let (machine, layout) = (context.machine, &context.layout.states[id]);
    let (state, place) = (&machine.states[id], &layout.commands[n]);
    let (command, runtime) = (&state.commands[n], &machine.runtime);
    let waits = waits_for_guard(command);
    let guard = if is_watched(state, command) { quote!(Watched) } else { quote!(Polled) };
    let breaks =
        command.breaks || command.kind == Kind::Draw || (command.kind == Kind::Call && command.go.is_some());
    let ease = match command.arg("ease") {
        Some(Value::Ease(Ease::Named(name))) if *name != "linear" => {
            let name = quote::format_ident!("{name}");
            Some(quote!(#runtime::ease::#name))
        }
        Some(Value::Ease(Ease::Custom(rust))) => Some(rust.tokens.clone()),
        _ => None,
    };
    let guard_text = (command.kind != Kind::If).then(|| describe::guard(machine, state, command));
    let [first_counter, end_counter] = [place.counters.start, place.counters.end].map(index);
    let above_zero = |value: Option<usize>| value.filter(|&value| value > 0).map(index);
    let optional = [
        field(quote!(number), above_zero(Some(place.number))),
        field(quote!(next), place.next.map(|next| index(layout.first_command + next))),
        field(quote!(breaks), breaks.then_some(true)),
        field(quote!(chain), place.chain.map(index)),
        field(quote!(counters), (!place.counters.is_empty()).then(|| quote!((#first_counter, #end_counter)))),
        field(quote!(register), place.register.map(index)),
        field(quote!(kept_repeats), place.kept_repeats.map(index)),
        field(quote!(kept_chance), place.kept_chance.map(index)),
        field(quote!(guard), waits.then(|| quote!(__k::GuardKind::#guard))),
        field(quote!(go), command.go.map(index)),
        field(quote!(ease), ease.map(|ease| quote!(::core::option::Option::<fn(f32) -> f32>::Some(#ease)))),
        field(quote!(stride), stride::after(context, id, n)),
        field(quote!(event), describe::pattern(machine, command)),
        field(quote!(guard_text), guard_text.filter(|text| !text.is_empty())),
        field(quote!(awaited_text), waits.then(|| describe::conditions(machine, state, command))),
    ];
    let (kind, state, order) = (kind_ident(command.kind), index(id), index(command.order));
    let line = quote_spanned!(command.span=> ::core::line!());
    quote! {
        __k::CommandInfo {
            kind: __k::Kind::#kind, state: #state, order: #order, line: #line,
            #(#optional)* ..__k::CommandInfo::PLAIN
        }
    }
}

fn reference(context: &Context<'_>, names: &mut Names, id: StateId, n: usize) -> Option<TokenStream> {
    let (machine, number) = (context.machine, index(context.layout.states[id].first_command + n));
    let command = &machine.states[id].commands[n];
    let Value::Text(Text::Literal(obj)) = command.arg("obj")? else { return None };
    let obj = names.obj(machine, obj);
    let st = match command.arg("st") {
        Some(Value::Text(Text::Literal(st))) => names.index(st).into_token_stream(),
        _ => quote!(__k::NONE),
    };
    let par = if let Some(Value::Par(par)) = command.arg("par") { describe::par(machine, par) } else { "" };
    let event = describe::event(machine, command).unwrap_or_default();
    let receiver = if let Some(Value::Send { peer, .. }) = command.arg("ev") {
        let peer = &machine.peers[*peer].ty;
        quote!(::core::option::Option::Some(::core::any::TypeId::of::<#peer>))
    } else {
        quote!(::core::option::Option::None)
    };
    Some(quote! {
        __k::Reference { command: #number, obj: #obj, st: #st, par: #par, event: #event, receiver: #receiver }
    })
}
