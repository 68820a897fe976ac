//! The expression after `if=`, bare or in quotes.

use super::lists::Lists;
use crate::model::{Guard, Kind};
use crate::report::{Place, Report};
use crate::syntax::{Name, Param};
use crate::{limits, parse};
use proc_macro2::{Delimiter, Span, TokenTree};

const FORM: &str =
    "a guard joins `if` numbers or ids with `&`, `|`, `!` and parentheses, as in `if=(0&1)|!2`";
const OPERATORS: &str = "&,|!()";

/// An operator, a parenthesis, a number or an id.
type Piece = Name;

struct Mistake(Place, String);

pub fn parse(param: &Param, lists: &Lists, report: &mut Report) -> Option<Guard> {
    let mut pieces = Vec::new();
    let outcome = split(&param.value, 0, &mut pieces).and_then(|()| {
        let mut reader = Reader { pieces: &pieces, end: param.place(), operands: Vec::new() };
        let guard = reader.any(0)?;
        match reader.pieces.first() {
            Some(extra) => Err(unexpected(&extra.text, extra.span)),
            None => Ok((guard, reader.operands)),
        }
    });
    match outcome {
        Ok((mut guard, operands)) => {
            let found: Vec<_> = operands.iter().map(|name| lists.find(Kind::If, name, report)).collect();
            resolve(&mut guard, &found.into_iter().collect::<Option<Vec<_>>>()?);
            Some(guard)
        }
        Err(Mistake(place, text)) => {
            report.error(place, text);
            None
        }
    }
}

/// Replaces each operand's position in the expression by its command.
fn resolve(guard: &mut Guard, commands: &[usize]) {
    match guard {
        Guard::If(index) => *index = commands[*index],
        Guard::Not(inner) => resolve(inner, commands),
        Guard::All(parts) | Guard::Any(parts) => parts.iter_mut().for_each(|part| resolve(part, commands)),
    }
}

fn unexpected(found: &str, span: Span) -> Mistake {
    Mistake(span.into(), format!("unexpected `{found}`; {FORM}, and a condition in Rust goes in `when=(…)`"))
}

fn too_deep(span: Span) -> Mistake {
    Mistake(
        span.into(),
        format!("a guard nests at most {} deep; simplify it, or use `when=(…)`", limits::DEPTH),
    )
}

fn split(tokens: &[TokenTree], depth: usize, pieces: &mut Vec<Piece>) -> Result<(), Mistake> {
    for token in tokens {
        let span = token.span();
        let piece = |text: &str| Piece { text: text.to_owned(), span };
        match token {
            TokenTree::Group(_) if depth == limits::DEPTH => return Err(too_deep(span)),
            TokenTree::Group(group)
                if matches!(group.delimiter(), Delimiter::Parenthesis | Delimiter::None) =>
            {
                pieces.push(piece("("));
                split(&parse::flatten(group.stream()), depth + 1, pieces)?;
                pieces.push(piece(")"));
            }
            TokenTree::Punct(punct) if OPERATORS.contains(punct.as_char()) => {
                pieces.push(piece(&punct.to_string()))
            }
            _ => {
                let found = || unexpected(&parse::excerpt(std::slice::from_ref(token)), span);
                let text = parse::name(token).ok_or_else(found)?.text;
                for run in text.split_inclusive(|c| OPERATORS.contains(c)) {
                    let operand = run.trim_end_matches(|c| OPERATORS.contains(c));
                    let parts = [operand.trim(), &run[operand.len()..]];
                    pieces.extend(parts.into_iter().filter(|part| !part.is_empty()).map(piece));
                }
            }
        }
    }
    Ok(())
}

struct Reader<'a> {
    pieces: &'a [Piece],
    end: Place,
    operands: Vec<&'a Piece>,
}

impl Reader<'_> {
    fn eat(&mut self, operator: &str) -> bool {
        let found = self.pieces.first().is_some_and(|piece| piece.text == operator);
        self.pieces = &self.pieces[usize::from(found)..];
        found
    }

    /// Takes `&` or `|`, which may be doubled as in Rust.
    fn eat_binary(&mut self, operator: &str) -> bool {
        let found = self.eat(operator);
        if found {
            self.eat(operator);
        }
        found
    }

    fn any(&mut self, depth: usize) -> Result<Guard, Mistake> {
        let mut parts = vec![self.all(depth)?];
        while self.eat_binary("|") {
            parts.push(self.all(depth)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Guard::Any(parts) })
    }

    fn all(&mut self, depth: usize) -> Result<Guard, Mistake> {
        let mut parts = vec![self.operand(depth)?];
        while self.eat_binary("&") || self.eat(",") {
            parts.push(self.operand(depth)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Guard::All(parts) })
    }

    fn operand(&mut self, depth: usize) -> Result<Guard, Mistake> {
        let end = self.end;
        let unfinished = || Mistake(end, format!("this guard is unfinished; {FORM}"));
        let (piece, rest) = self.pieces.split_first().ok_or_else(unfinished)?;
        self.pieces = rest;
        match piece.text.as_str() {
            "!" | "(" if depth == limits::DEPTH => Err(too_deep(piece.span)),
            "!" => Ok(Guard::Not(Box::new(self.operand(depth + 1)?))),
            "(" => {
                let inner = self.any(depth + 1)?;
                if self.eat(")") {
                    return Ok(inner);
                }
                Err(self.pieces.first().map_or_else(unfinished, |extra| unexpected(&extra.text, extra.span)))
            }
            "&" | "," | "|" | ")" => Err(unexpected(&piece.text, piece.span)),
            _ => {
                self.operands.push(piece);
                Ok(Guard::If(self.operands.len() - 1))
            }
        }
    }
}
