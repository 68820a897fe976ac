//! The code of one state: its entry, and each command's guard, job, `do`, starts, `loop` and `go`.

use super::behaviour::Hook;
use super::items::{is_pointer_event, kind_ident};
use super::layout::{Place, StateLayout, is_animated, is_awaited};
use super::rust::{Methods, Owner, Role};
use super::values::{Names, Values};
use super::{Context, index, jobs};
use kareta_notation::model::{Command, Guard, Kind, Number, Rust, State, StateId, Text, Value};
use kareta_notation::table;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::collections::BTreeMap;

pub struct StateWriter<'a, 'm> {
    context: &'a Context<'a>,
    id: StateId,
    state: &'a State,
    layout: &'a StateLayout,
    methods: &'a mut Methods<'m>,
    names: &'a mut Names,
    /// The statements or `match` arms of each function.
    code: BTreeMap<Hook, TokenStream>,
}

impl<'a, 'm> StateWriter<'a, 'm> {
    pub fn new(
        context: &'a Context<'a>,
        id: StateId,
        methods: &'a mut Methods<'m>,
        names: &'a mut Names,
    ) -> Self {
        let (state, layout) = (&context.machine.states[id], &context.layout.states[id]);
        Self { context, id, state, layout, methods, names, code: BTreeMap::new() }
    }

    pub fn write(mut self) -> BTreeMap<Hook, TokenStream> {
        let commands = || self.state.commands.iter().enumerate();
        let conditions: BTreeMap<usize, TokenStream> = commands()
            .filter(|(_, command)| command.kind == Kind::If)
            .map(|(n, _)| (n, self.guard(n, &BTreeMap::new()).unwrap_or_else(|| quote!(true))))
            .collect();
        self.write_entry();
        for (n, _) in self.state.commands.iter().enumerate().filter(|(_, command)| command.kind != Kind::If) {
            let guard = self.guard(n, &conditions);
            self.write_command(n, guard);
        }
        self.code
    }

    fn number(&self, n: usize) -> proc_macro2::Literal {
        index(self.layout.first_command + n)
    }

    fn add(&mut self, hook: Hook, code: TokenStream) {
        self.code.entry(hook).or_default().extend(code);
    }

    fn add_arm(&mut self, hook: Hook, n: usize, code: Option<TokenStream>) {
        let number = self.number(n);
        if let Some(code) = code.filter(|code| !code.is_empty()) {
            self.add(hook, quote!(#number => { #code }));
        }
    }

    fn values(&mut self, n: usize, is_guard: bool) -> Values<'_, 'm> {
        let command = &self.state.commands[n];
        let pattern = self.event_of(command).and_then(|(variant, fields)| {
            let Rust { tokens, span } = fields?;
            Some(quote::quote_spanned!(*span=> #variant(#tokens)))
        });
        let owner = Owner { command: self.layout.first_command + n, is_guard, pattern };
        Values {
            machine: self.context.machine,
            command,
            owner,
            methods: self.methods,
            names: self.names,
            lets: Vec::new(),
        }
    }

    /// The variant that an `on` takes, and the patterns for its payload.
    fn event_of<'c>(&self, command: &'c Command) -> Option<(TokenStream, Option<&'c Rust>)> {
        let Value::Pattern { event, fields } = command.arg("ev")? else { return None };
        let (mut event_enum, mut variant) =
            (self.context.event_enum.clone(), self.context.machine.events[*event].name.clone());
        let span = command.args.iter().find(|arg| arg.name == "ev")?.span;
        event_enum.set_span(event_enum.span().located_at(span));
        variant.set_span(variant.span().located_at(span));
        Some((quote!(#event_enum::#variant), fields.as_ref()))
    }

    fn write_entry(&mut self) {
        let (mut guests, mut set_up, mut chains) = (Vec::new(), Vec::new(), Vec::new());
        for (n, (command, place)) in self.state.commands.iter().zip(&self.layout.commands).enumerate() {
            let (number, goes_on) = (self.number(n), format_ident!("__{}", table::keyword(command.kind)));
            if let (Some(Value::Text(Text::Literal(guest))), Some(cell)) =
                (command.arg("guest"), place.register)
            {
                let (cell, guest) = (index(cell), self.names.index(guest));
                guests.push(quote!(__run.note_guest(#number, #cell, #guest);));
            } else if command.kind.is_set_up() {
                let unless_stopped = (place.number > 0).then(|| quote!(#goes_on &&));
                set_up.push(quote!(let #goes_on = #unless_stopped __run.set_up(#number);));
            } else if command.kind.is_process() && place.number == 0 {
                chains.push(quote!(__run.open(#number);));
            }
        }
        for statement in guests.into_iter().chain(set_up).chain(chains) {
            self.add(Hook::Enter, statement);
        }
    }

    /// All that must hold for a command, as an expression.
    fn guard(&mut self, n: usize, conditions: &BTreeMap<usize, TokenStream>) -> Option<TokenStream> {
        let (command, place) = (&self.state.commands[n], &self.layout.commands[n]);
        let mut values = self.values(n, true);
        let mut tests = jobs::tests(&mut values, place);
        let lands = command.kind == Kind::Drop && !tests.is_empty();
        tests.extend(command.guard.iter().map(|guard| expression(guard, conditions)));
        tests.extend(command.when.iter().map(|when| values.methods.call(&values.owner, Role::Guard, when)));
        if lands && tests.len() > 1 {
            let guards = tests.split_off(1);
            tests.push(quote!(__run.lands_where(|__run| true #(&& (#guards))*)));
        }
        (!tests.is_empty()).then(|| quote!(#((#tests))&&*))
    }

    fn write_command(&mut self, n: usize, guard: Option<TokenStream>) {
        let (command, place, number) = (&self.state.commands[n], &self.layout.commands[n], self.number(n));
        let mut values = self.values(n, false);
        let probe = jobs::probe(&mut values);
        let job = jobs::job(&mut values);
        let job = keeping(&mut values, place, job);
        let (effects, ending) = (self.effects(n), self.ending(n));
        if command.kind == Kind::On {
            return self.write_on(n, guard, quote!(#effects #ending));
        }
        let holds = Hook::Holds.function(self.id);
        let check = guard.as_ref().map_or_else(|| quote!(true), |_| quote!(#holds(__run, #number)));
        self.add_arm(Hook::Holds, n, guard);
        self.add_arm(Hook::Probe, n, probe);
        let fire = if command.kind.is_process() {
            self.add_arm(Hook::Begin, n, job);
            quote!(#effects #ending)
        } else if is_animated(command) {
            self.add_arm(Hook::Perform, n, job);
            quote!(#effects #ending)
        } else if command.kind.is_set_up() {
            self.add_arm(Hook::Perform, n, Some(quote!(#job #effects)));
            ending
        } else {
            quote!(#job #effects #ending)
        };
        if is_awaited(command) || !command.kind.is_set_up() {
            self.add_arm(Hook::Fire, n, Some(fire));
        }
        if is_pointer_event(command.kind) {
            let (event_enum, variant, fire) =
                (&self.context.event_enum, kind_ident(command.kind), Hook::Fire.function(self.id));
            let (payload, note) = match command.kind {
                Kind::Throw => (quote!((__way)), quote!(__run.thrown(*__way);)),
                _ => (quote!(), quote!()),
            };
            let fire = quote!(#note return #fire(__run, #number););
            self.add(Hook::Receive, offer(quote!(#event_enum::#variant #payload), check, fire));
        }
    }

    fn write_on(&mut self, n: usize, guard: Option<TokenStream>, fire: TokenStream) {
        let Some((variant, fields)) = self.event_of(&self.state.commands[n]) else { return };
        let matches = fields.map(|Rust { span, .. }| {
            let values = self.values(n, true);
            values.methods.call(&values.owner, Role::Guard, &Rust { tokens: quote!(true), span: *span })
        });
        let tests = matches.into_iter().chain(guard);
        self.add(
            Hook::Receive,
            offer(quote!(#variant { .. }), quote!(true #(&& #tests)*), quote!(return { #fire };)),
        );
    }

    /// Its `do`, then its starts.
    fn effects(&mut self, n: usize) -> TokenStream {
        let command = &self.state.commands[n];
        let values = self.values(n, false);
        let action =
            command.action.iter().map(|action| values.methods.call(&values.owner, Role::Action, action));
        let mut statements: Vec<TokenStream> = action.collect();
        statements.extend(command.starts.iter().map(|&start| {
            let number = self.number(start);
            if self.state.commands[start].kind.is_process() {
                quote!(__run.start(#number))
            } else {
                quote!(__run.call(#number))
            }
        }));
        quote!(#(#statements;)*)
    }

    /// Its `loop`, then its `go`, as an expression.
    fn ending(&mut self, n: usize) -> TokenStream {
        let (command, place, number) = (&self.state.commands[n], &self.layout.commands[n], self.number(n));
        let (machine, first) = (self.context.machine, self.number(place.first));
        let mut ending = quote!(__k::Flow::Done);
        if let Some(target) = command.go {
            let (module, source, edge) =
                (&machine.module, &self.state.ident, &machine.states[target].edge_fn);
            ending = quote!(__run.go(#number, #module::#source::#edge));
            if let Some(chance) = &command.chance {
                let mut values = self.values(n, false);
                let lucky = match place.kept_chance.map(index) {
                    Some(cell) => quote!(__run.kept_chance(#number, #cell)),
                    None => {
                        let chance = values.number(chance, Role::Number);
                        values.before(quote!(__run.chance(#number, #chance)))
                    }
                };
                ending = quote!(if #lucky { #ending } else { __k::Flow::Done });
            }
        }
        let again = match (
            command.repeats.as_ref().filter(|_| command.kind.is_process()),
            place.kept_repeats.map(index),
        ) {
            (Some(Number::Literal(..0.0)), _) => return quote!(__k::Flow::Repeat(#first)),
            (Some(Number::Literal(count @ 1.0..)), _) => {
                let count = index(*count as usize);
                quote!(__run.repeats(#number, #count))
            }
            (_, Some(cell)) => {
                quote!({ let __count = __run.kept(#number, #cell); __run.repeats(#number, __count) })
            }
            _ => return ending,
        };
        quote!(if #again { __k::Flow::Repeat(#first) } else { #ending })
    }
}

/// Does `fire` if the event fits the pattern and `check` holds.
fn offer(pattern: TokenStream, check: TokenStream, fire: TokenStream) -> TokenStream {
    quote!(if let #pattern = __event { if #check { #fire } })
}

/// Computes a command's `loop` and `p` as it starts. If either is faulty, the job is not done.
fn keeping(values: &mut Values<'_, '_>, place: &Place, job: Option<TokenStream>) -> Option<TokenStream> {
    let (command, number) = (values.command, values.number_in_machine());
    let kept = [
        (quote!(keep_repeats), place.kept_repeats.zip(command.repeats.as_ref())),
        (quote!(keep_chance), place.kept_chance.zip(command.chance.as_ref())),
    ];
    let checks = kept.into_iter().filter_map(|(method, kept)| {
        let (cell, value) = kept.map(|(cell, value)| (index(cell), values.number(value, Role::Number)))?;
        Some(values.before(quote!(__run.#method(#number, #cell, #value))))
    });
    let checks: Vec<TokenStream> = checks.collect();
    if checks.is_empty() {
        job
    } else {
        Some(quote!(if #((#checks))&* { #job } else { __run.post(#number); }))
    }
}

fn expression(guard: &Guard, conditions: &BTreeMap<usize, TokenStream>) -> TokenStream {
    let each =
        |guards: &[Guard]| guards.iter().map(|guard| expression(guard, conditions)).collect::<Vec<_>>();
    match guard {
        Guard::If(index) => conditions.get(index).cloned().unwrap_or_else(|| quote!(true)),
        Guard::Not(guard) => {
            let guard = expression(guard, conditions);
            quote!(!(#guard))
        }
        Guard::All(guards) => {
            let guards = each(guards);
            quote!(true #(&& (#guards))*)
        }
        Guard::Any(guards) => {
            let guards = each(guards);
            quote!(false #(|| (#guards))*)
        }
    }
}
