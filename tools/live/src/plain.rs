//! The little Rust that a script may have: payloads, their patterns, and a literal or a name in parentheses.

use crate::analysis::Excerpt;
use crate::kept;
use crate::outcome::Rejected;
use crate::pieces::{self, Link, Links, canonical};
use kareta::__private::live::Signal;
use kareta::__private::{Answer, Datum};
use kareta_notation::model::{Alternative, Fields, Machine};
use kareta_notation::plan::{Piece, Plan, Purpose};
use kareta_notation::tokens::visible;
use proc_macro2::{Span, TokenStream, TokenTree};
use std::sync::Arc;
use syn::{Lit, ext::IdentExt};

const NO_RUST: &str = "this needs Rust, which a script cannot have; use numbers, texts, vars and events";
const NO_TYPE: &str = "this needs Rust, which a script cannot have; a payload's fields are `f32` or `String`";
const NO_PATTERN: &str = "a script's pattern has a name, `_`, a number or a text for each field";

type Checked<T> = Result<T, (Span, String)>;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Text,
}

impl Type {
    fn of(datum: &Datum) -> Self {
        if matches!(datum, Datum::Text(_)) { Self::Text } else { Self::Number }
    }

    fn expect(self, wanted: Self, span: Span) -> Checked<()> {
        let word = |it| if it == Self::Text { "a text" } else { "a number" };
        if self == wanted {
            Ok(())
        } else {
            Err((span, format!("this is {}, not {}", word(self), word(wanted))))
        }
    }
}

enum Term {
    Literal(Datum),
    Var(u16),
    Negated(Box<Term>),
    /// For each event of the pattern, the field that it is bound to.
    Binding(Vec<(u16, usize)>),
}

/// What a pattern asks of one field.
enum Field {
    Any,
    Bound(String),
    OneOf(Vec<Datum>),
}

enum Meaning {
    Value(Term),
    /// A text that never changes.
    Constant(String),
    Pattern(Vec<(u16, Vec<Field>)>),
    Signal(&'static str, Vec<Term>),
}

#[derive(Default)]
pub struct Plain {
    /// By event, the built-in ones first.
    payloads: Vec<Vec<Type>>,
    pieces: Vec<Meaning>,
}

impl Plain {
    pub fn takes(&self, event: u16, data: &[Datum]) -> bool {
        let sound = data.iter().filter(|it| matches!(it, Datum::Text(_)) || it.get::<f32>().is_some());
        let payload = &self.payloads[usize::from(event)];
        data.len() == payload.len() && sound.map(Type::of).eq(payload.iter().copied())
    }

    pub fn evaluate(&self, piece: u32, event: Option<(u16, &[Datum])>, var: &dyn Fn(u16) -> f32) -> Answer {
        let value = |term: &Term| term.value(event, var);
        match &self.pieces[piece as usize] {
            Meaning::Value(term) => value(term).map_or(Answer::Nothing, |datum| match datum {
                Datum::Number(number) => Answer::Number(number),
                Datum::Text(text) => Answer::Text(text),
            }),
            Meaning::Constant(text) => Answer::Constant(text.clone()),
            Meaning::Pattern(alternatives) => Answer::Holds(event.is_some_and(|(event, data)| {
                let fits = |fields: &[Field]| fields.iter().zip(data).all(|(field, datum)| field.fits(datum));
                alternatives.iter().any(|(own, fields)| *own == event && fits(fields))
            })),
            Meaning::Signal(name, terms) => (terms.iter().map(value).collect::<Option<_>>())
                .map_or(Answer::Nothing, |data| Answer::Signal(Box::new(Signal { name, data }))),
        }
    }
}

impl Term {
    fn value(&self, event: Option<(u16, &[Datum])>, var: &dyn Fn(u16) -> f32) -> Option<Datum> {
        match self {
            Self::Literal(datum) => Some(datum.clone()),
            Self::Var(number) => Some(Datum::Number(var(*number).into())),
            Self::Negated(term) => Some(Datum::Number(-term.value(event, var)?.get::<f64>()?)),
            Self::Binding(fields) => {
                let (event, data) = event?;
                let datum = &data[fields.iter().find(|field| field.0 == event)?.1];
                Some(datum.get::<f32>().map_or_else(|| datum.clone(), |number| Datum::Number(number.into())))
            }
        }
    }
}

impl Field {
    fn fits(&self, datum: &Datum) -> bool {
        let is_same = |it: &Datum| it.get::<f32>().map_or(it == datum, |it| Some(it) == datum.get());
        if let Self::OneOf(literals) = self { literals.iter().any(is_same) } else { true }
    }
}

/// Reads all of a script's Rust, or refuses it.
pub fn link(plan: &Plan<'_>, excerpt: &Excerpt<'_>) -> Result<Links, Rejected> {
    let curves = pieces::custom_curves(plan).map(|(_, curve)| curve.span);
    let mut slips: Vec<_> =
        declared_rust(plan.machine).chain(curves).map(|it| (it, NO_RUST.into())).collect();
    let mut payloads = vec![Vec::new(); plan.inputs.len()];
    for event in &plan.machine.events {
        let types = event.payload.iter().map(|ty| field_type(ty, event.name.span()));
        payloads.push(types.map(|ty| ty.map_err(|slip| slips.push(slip)).unwrap_or(Type::Number)).collect());
    }
    let reader = Reader { plan, payloads: &payloads };
    let pieces = plan.pieces.iter().filter_map(|it| reader.piece(it).map_err(|slip| slips.push(slip)).ok());
    let pieces: Vec<Meaning> = pieces.collect();
    if !slips.is_empty() {
        slips.sort_by_key(|slip| slip.0.start());
        let mut mistakes: Vec<_> =
            slips.into_iter().map(|(span, text)| excerpt.mistake(span, text)).collect();
        mistakes.dedup();
        return Err(Rejected(mistakes));
    }
    let numbers = (0..pieces.len() as u32).map(Link::Compiled).collect();
    Ok(Links { pieces: numbers, plain: Arc::new(Plain { payloads, pieces }), ..Links::default() })
}

/// Where fields and lines name Rust's types.
fn declared_rust(machine: &Machine) -> impl Iterator<Item = Span> {
    let fields = match &machine.item.fields {
        Fields::Unit => &[][..],
        Fields::Named(fields) | Fields::Tuple(fields) => fields,
    };
    let types = fields.iter().map(|field| &field.ty).chain(&machine.host);
    let types = types.chain(machine.peers.iter().map(|peer| &peer.ty));
    types.filter_map(|ty| Some(visible(ty).first()?.span()))
}

fn field_type(ty: &TokenStream, event: Span) -> Checked<Type> {
    match canonical(ty).as_str() {
        "f32" => Ok(Type::Number),
        "String" => Ok(Type::Text),
        _ => Err((visible(ty).first().map_or(event, TokenTree::span), NO_TYPE.into())),
    }
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == mark)
}

/// What stands between commas.
fn split(tokens: &TokenStream) -> Vec<Vec<TokenTree>> {
    let mut parts: Vec<_> = visible(tokens).split(|token| is_mark(token, ',')).map(<[_]>::to_vec).collect();
    parts.pop_if(|last| last.is_empty());
    parts
}

fn literal(tokens: &[TokenTree]) -> Option<Datum> {
    let (sign, token) = match tokens {
        [minus, token] if is_mark(minus, '-') => (-1.0, token),
        [token] => (1.0, token),
        _ => return None,
    };
    let number: f64 = match syn::parse2(token.clone().into()).ok()? {
        Lit::Str(text) if sign > 0.0 && text.suffix().is_empty() => return Some(Datum::Text(text.value())),
        Lit::Bool(switch) if sign > 0.0 => switch.value.into(),
        Lit::Int(number) if number.suffix().is_empty() => number.base10_parse().ok()?,
        Lit::Float(number) if number.suffix().is_empty() => number.base10_parse().ok()?,
        _ => return None,
    };
    Some(Datum::Number(sign * number))
}

struct Reader<'a> {
    plan: &'a Plan<'a>,
    payloads: &'a [Vec<Type>],
}

impl Reader<'_> {
    fn piece(&self, piece: &Piece<'_>) -> Checked<Meaning> {
        let alternatives = piece.pattern.iter().flat_map(|pattern| pattern.alternatives);
        let pattern = alternatives.map(|it| self.alternative(it)).collect::<Checked<Vec<_>>>()?;
        let span = pieces::place(piece);
        let (wanted, rust) = match (piece.purpose, piece.rust) {
            (Purpose::Guard, None) => return Ok(Meaning::Pattern(pattern)),
            (Purpose::Event(_, name), fields) => {
                let fields = fields.iter().flat_map(|fields| split(&fields.tokens));
                let terms = fields.map(|tokens| Ok(self.term(&tokens, &pattern, span)?.0));
                let name = kept::name(&name.unraw().to_string());
                return Ok(Meaning::Signal(name, terms.collect::<Checked<_>>()?));
            }
            (Purpose::Number | Purpose::Switch | Purpose::Time, Some(rust)) => (Type::Number, rust),
            (Purpose::Text | Purpose::ConstantText, Some(rust)) => (Type::Text, rust),
            _ => return Err((span, NO_RUST.into())),
        };
        let (term, ty) = self.term(&visible(&rust.tokens), &pattern, span)?;
        ty.expect(wanted, span)?;
        Ok(match (term, piece.purpose) {
            (Term::Literal(Datum::Text(text)), _) => Meaning::Constant(text),
            (_, Purpose::ConstantText) => return Err((span, NO_RUST.into())),
            (term, _) => Meaning::Value(term),
        })
    }

    fn alternative(&self, alternative: &Alternative) -> Checked<(u16, Vec<Field>)> {
        let event = self.plan.inputs.len() + alternative.event;
        let written = alternative.fields.as_ref().filter(|fields| canonical(&fields.tokens) != ". .");
        let Some(written) = written else { return Ok((event as u16, Vec::new())) };
        let (parts, types) = (split(&written.tokens), &self.payloads[event]);
        if parts.len() != types.len() {
            let (has, takes) = (parts.len(), types.len());
            return Err((
                written.span,
                format!("this pattern's fields number {has}, and its event's {takes}"),
            ));
        }
        let fields = parts.iter().zip(types).map(|(tokens, &ty)| {
            let span = tokens.first().map_or(written.span, TokenTree::span);
            let literals = tokens.split(|token| is_mark(token, '|')).map(literal).collect::<Option<Vec<_>>>();
            match (literals, &tokens[..]) {
                (Some(literals), _) => {
                    literals.iter().try_for_each(|literal| Type::of(literal).expect(ty, span))?;
                    Ok(Field::OneOf(literals))
                }
                (None, [TokenTree::Ident(name)]) if name == "_" => Ok(Field::Any),
                (None, [TokenTree::Ident(name)]) if !name.to_string().starts_with(char::is_uppercase) => {
                    Ok(Field::Bound(name.unraw().to_string()))
                }
                _ => Err((span, NO_PATTERN.into())),
            }
        });
        Ok((event as u16, fields.collect::<Checked<_>>()?))
    }

    fn term(&self, tokens: &[TokenTree], pattern: &[(u16, Vec<Field>)], span: Span) -> Checked<(Term, Type)> {
        if let Some(datum) = literal(tokens) {
            let ty = Type::of(&datum);
            return Ok((Term::Literal(datum), ty));
        }
        let word = match tokens {
            [TokenTree::Ident(word)] => word,
            [minus, rest] if is_mark(minus, '-') => {
                let (term, ty) = self.term(std::slice::from_ref(rest), pattern, span)?;
                return ty.expect(Type::Number, span).map(|()| (Term::Negated(term.into()), ty));
            }
            _ => return Err((span, NO_RUST.into())),
        };
        let name = word.unraw().to_string();
        let is_it = |field: &Field| matches!(field, Field::Bound(bound) if *bound == name);
        let bound: Vec<(u16, usize)> = pattern
            .iter()
            .filter_map(|(event, fields)| Some((*event, fields.iter().position(is_it)?)))
            .collect();
        let type_of = |&(event, field): &(u16, usize)| self.payloads[usize::from(event)][field];
        if let Some(ty) = bound.first().map(type_of) {
            let is_one = |a: &(u16, usize)| type_of(a) == ty && bound.iter().all(|b| a.0 != b.0 || a == b);
            return match bound.len() == pattern.len() && bound.iter().all(is_one) {
                true => Ok((Term::Binding(bound), ty)),
                false => Err((word.span(), format!("each event of the pattern must bind `{name}` alike"))),
            };
        }
        match self.plan.machine.vars.iter().position(|var| var.name == name) {
            Some(var) => Ok((Term::Var(var as u16), Type::Number)),
            None if name.contains(char::is_lowercase) => Err((
                word.span(),
                format!("no var or binding `{name}`; a text goes in quotes, as in `\"{name}\"`"),
            )),
            None => Err((span, NO_RUST.into())),
        }
    }
}
