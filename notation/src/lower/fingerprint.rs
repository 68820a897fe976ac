//! Hashes what a state's commands mean, so that a save can tell whether they have changed.
//!
//! Saves hold these hashes, so changing what goes in would restart every saved state. Nothing that goes in
//! depends on comments, layout, spelling of values, the order of parameters, or other states and vars.

use super::describe;
use crate::model::{Colour, Command, Ease, Guard, Machine, Number, Path, Rust, State, Text, Value};
use crate::table;
use crate::tokens::visible;
use proc_macro2::{TokenStream, TokenTree};

pub fn of(machine: &Machine, state: &State) -> u64 {
    let mut hasher = Hasher::new(machine);
    state.commands.iter().for_each(|command| hasher.command(command));
    hasher.hash
}

/// FNV-1a, since the standard library's hash may change between releases.
pub(super) struct Hasher<'a> {
    machine: &'a Machine,
    pub hash: u64,
    /// With these, one for each command of the state, starts and guards do not depend on where a command stands.
    pub aliases: &'a [u64],
}

impl<'a> Hasher<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        Self { machine, hash: 0xcbf2_9ce4_8422_2325, aliases: &[] }
    }

    fn alias(&self, command: usize) -> String {
        self.aliases.get(command).map_or_else(|| command.to_string(), u64::to_string)
    }

    pub fn word(&mut self, word: &str) {
        // No text holds the byte that ends each word.
        for byte in word.bytes().chain([0xff]) {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    pub fn part<T>(&mut self, name: &str, part: Option<T>, hash: impl FnOnce(&mut Self, T)) {
        if let Some(part) = part {
            self.word(name);
            hash(self, part);
        }
    }

    pub fn command(&mut self, command: &Command) {
        self.word(table::keyword(command.kind));
        let mut args: Vec<_> = command.args.iter().collect();
        args.sort_by_key(|arg| arg.name);
        for arg in args {
            self.part(arg.name, Some(&arg.value), Self::value);
        }
        self.part("if", command.guard.as_ref(), Self::guard);
        self.part("when", command.when.as_ref(), Self::rust);
        self.part("do", command.action.as_ref(), Self::rust);
        for start in &command.starts {
            self.part("start", Some(self.alias(*start).as_str()), Self::word);
        }
        self.part("go", command.go.map(|state| self.machine.states[state].name.as_str()), Self::word);
        self.part("p", command.chance.as_ref(), Self::number);
        self.part("loop", command.repeats.as_ref(), Self::number);
        self.part("in", command.holder.map(|holder| holder.to_string()).as_deref(), Self::word);
        self.part("with", command.with.then_some(""), Self::word);
        self.word(if command.breaks { "break" } else { "end" });
    }

    pub fn value(&mut self, value: &Value) {
        match value {
            Value::Number(number) | Value::Time(number) => self.number(number),
            Value::Text(Text::Literal(text)) => self.word(text),
            Value::Text(Text::Rust(rust))
            | Value::Ease(Ease::Custom(rust))
            | Value::Colour(Colour::Rust(rust))
            | Value::Path(Path::Rust(rust)) => self.rust(rust),
            Value::Colour(Colour::Literal(packed)) => self.word(&packed.to_string()),
            Value::Path(Path::Points(points)) => points.as_flattened().iter().for_each(|it| self.number(it)),
            Value::Curve(arguments) => {
                arguments
                    .iter()
                    .for_each(|&(key, it)| self.part(key, Some(&Number::Literal(it)), Self::number));
            }
            Value::Flag => {}
            Value::Ease(Ease::Named(name)) => self.word(name),
            Value::Op(op) => self.word(describe::operator(*op)),
            Value::Par(par) => self.word(describe::par(self.machine, par)),
            Value::Pattern { is_wildcard: true, .. } => self.word("_"),
            Value::Pattern { alternatives, .. } => {
                for alternative in alternatives {
                    self.word(&self.machine.events[alternative.event].name.to_string());
                    self.part("fields", alternative.fields.as_ref(), Self::rust);
                }
            }
            Value::Send { variant, fields, .. } => {
                self.word(&variant.to_string());
                self.part("fields", fields.as_ref(), Self::rust);
            }
        }
    }

    pub fn number(&mut self, number: &Number) {
        match number {
            Number::Literal(value) => self.word(&value.to_bits().to_string()),
            Number::Var(var) => self.part("var", Some(self.machine.vars[*var].name.as_str()), Self::word),
            Number::Rust(rust) => self.rust(rust),
        }
    }

    fn guard(&mut self, guard: &Guard) {
        let (operator, operands) = match guard {
            Guard::If(index) => return self.word(&self.alias(*index)),
            Guard::Not(guard) => ("!", std::slice::from_ref(&**guard)),
            Guard::All(guards) => ("&", &guards[..]),
            Guard::Any(guards) => ("|", &guards[..]),
        };
        self.word(operator);
        operands.iter().for_each(|guard| self.guard(guard));
        self.word(")");
    }

    fn rust(&mut self, rust: &Rust) {
        self.tokens(&rust.tokens);
    }

    fn tokens(&mut self, tokens: &TokenStream) {
        self.word("(");
        for token in visible(tokens) {
            match token {
                TokenTree::Group(group) => self.tokens(&group.stream()),
                token => self.word(&token.to_string()),
            }
        }
        self.word(")");
    }
}
