//! Turns a command's values into operands, and collects the names and the Rust that they refer to.

use crate::model::{Colour, Command, Number, Par, Path, Rust, Text, Value};
use crate::plan::{Operand, Pattern, Piece, Purpose};
use crate::table::{self, Range, Type};
use crate::tokens::{is_constant, mentions};
use std::collections::HashMap;

#[derive(Default)]
pub struct Operands<'m> {
    /// In order of first use.
    pub names: Vec<String>,
    indices: HashMap<&'m str, usize>,
    pub pieces: Vec<Piece<'m>>,
}

/// The command that a piece of Rust belongs to, the bindings that it can use, and whether the piece is part of a guard.
#[derive(Clone, Copy)]
pub struct Owner<'m> {
    pub command: &'m Command,
    pub pattern: Option<Pattern<'m>>,
    pub is_guard: bool,
}

pub fn pattern(command: &Command) -> Option<Pattern<'_>> {
    let alternatives = command.alternatives();
    alternatives.iter().any(|it| it.fields.is_some()).then_some(Pattern { alternatives })
}

/// Whether a parameter's value is for a body parameter that is on or off.
fn is_for_switch(command: &Command, key: &str) -> bool {
    let name = match command.arg("par").filter(|_| key == "val") {
        Some(Value::Par(Par::Body(name))) => name,
        Some(Value::Par(Par::Foreign(name))) => name.as_str(),
        _ => key,
    };
    table::BODY.iter().any(|&(other, ty)| other == name && matches!(ty, Type::Number(_, Range::Switch)))
}

impl<'m> Operands<'m> {
    pub fn name(&mut self, text: &'m str) -> usize {
        *self.indices.entry(text).or_insert_with(|| {
            self.names.push(text.into());
            self.names.len() - 1
        })
    }

    pub fn piece(&mut self, owner: Owner<'m>, purpose: Purpose<'m>, rust: Option<&'m Rust>) -> usize {
        // A piece that names no binding does without the pattern, so that a live edit can move it out of its `on`.
        let needs = |pattern: &Pattern<'_>| match rust.map(|rust| mentions(&rust.tokens)) {
            Some(names) => pattern
                .alternatives
                .iter()
                .filter_map(|it| it.fields.as_ref())
                .any(|fields| mentions(&fields.tokens).keys().any(|bound| names.contains_key(bound))),
            None => matches!(purpose, Purpose::Guard),
        };
        let pattern = owner.pattern.filter(needs);
        self.pieces.push(Piece { purpose, rust, is_shared: owner.is_guard, pattern });
        self.pieces.len() - 1
    }

    pub fn number(&mut self, owner: Owner<'m>, purpose: Purpose<'m>, number: &'m Number) -> Operand {
        match number {
            Number::Literal(value) => Operand::Number(*value),
            Number::Var(var) => Operand::Var(*var),
            Number::Rust(rust) => Operand::Rust(self.piece(owner, purpose, Some(rust))),
        }
    }

    /// A parameter's operands: one, except that a curve and a path have one for each of their numbers.
    pub fn all(
        &mut self,
        owner: Owner<'m>,
        key: &'static str,
        value: &'m Value,
    ) -> Vec<(&'static str, Operand)> {
        match value {
            Value::Curve(arguments) => {
                arguments.iter().map(|&(key, it)| (key, Operand::Number(it))).collect()
            }
            Value::Path(Path::Points(points)) => {
                let numbers = ["x", "y"].into_iter().cycle().zip(points.as_flattened());
                let numbers = numbers.map(|(axis, it)| (axis, self.number(owner, Purpose::Number, it)));
                [(key, Operand::Flag)].into_iter().chain(numbers).collect()
            }
            _ => self.value(owner, key, value).map(|operand| (key, operand)).into_iter().collect(),
        }
    }

    /// `None` for what the runtime gets in other ways.
    pub fn value(&mut self, owner: Owner<'m>, key: &str, value: &'m Value) -> Option<Operand> {
        Some(match value {
            Value::Number(number) if is_for_switch(owner.command, key) => {
                self.number(owner, Purpose::Switch, number)
            }
            Value::Number(number) => self.number(owner, Purpose::Number, number),
            Value::Time(number) => self.number(owner, Purpose::Time, number),
            Value::Text(Text::Literal(text)) => match text.strip_prefix("./").filter(|_| key == "obj") {
                Some(inner) => Operand::InnerName(self.name(inner)),
                None => Operand::Name(self.name(text)),
            },
            Value::Text(Text::Rust(rust)) => {
                let purpose = if is_constant(&rust.tokens) { Purpose::ConstantText } else { Purpose::Text };
                Operand::Rust(self.piece(owner, purpose, Some(rust)))
            }
            Value::Flag => Operand::Flag,
            Value::Op(op) => Operand::Op(*op),
            Value::Par(Par::Body(name)) => Operand::BodyPar(name),
            Value::Par(Par::Var(var)) => Operand::VarPar(*var),
            Value::Par(Par::Foreign(name)) => Operand::ForeignPar(self.name(name)),
            Value::Send { peer, variant, fields } => {
                Operand::Rust(self.piece(owner, Purpose::Event(*peer, variant), fields.as_ref()))
            }
            Value::Colour(Colour::Literal(packed)) => Operand::Number((*packed).into()),
            Value::Colour(Colour::Rust(rust)) => {
                Operand::Rust(self.piece(owner, Purpose::Colour, Some(rust)))
            }
            Value::Path(Path::Rust(rust)) => Operand::Rust(self.piece(owner, Purpose::Path, Some(rust))),
            Value::Ease(_) | Value::Curve(_) | Value::Path(Path::Points(_)) | Value::Pattern { .. } => {
                return None;
            }
        })
    }
}
