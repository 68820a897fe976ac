//! Reads the values that have several numbers: curves with arguments, colours and paths.

use super::value::Reader;
use crate::model::{Colour, Number, Path, Value};
use crate::syntax::Param;
use crate::table::{self, Range, Unit};
use crate::wording::fold;
use crate::{limits, parse};
use proc_macro2::{Delimiter, TokenTree};

const DEFAULT_BOUNCE: f64 = 0.3;
const MOST_BOUNCE: f64 = 0.9;

/// What stands between the commas in a group. A last comma is optional.
fn items(token: &TokenTree) -> Option<Vec<Vec<TokenTree>>> {
    let TokenTree::Group(group) = token else { return None };
    let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
    if let (Delimiter::None, [inner]) = (group.delimiter(), &tokens[..]) {
        return items(inner);
    }
    let mut items: Vec<_> =
        tokens.split(|token| parse::punct(token) == Some(',')).map(<[_]>::to_vec).collect();
    items.pop_if(|last| last.is_empty());
    Some(items)
}

fn hexadecimal(text: &str) -> Option<u32> {
    let digits: Vec<u32> =
        text.trim_start_matches('#').chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    match digits.len() {
        3 => Some(digits.iter().fold(0, |packed, digit| packed * 0x100 + digit * 0x11)),
        6 => Some(digits.iter().fold(0, |packed, digit| packed * 0x10 + digit)),
        _ => None,
    }
}

/// What is wrong with the arguments of a curve.
fn objection(curve: &str, numbers: &[f64]) -> Option<String> {
    let is_fraction = |x: &f64| (0.0..=1.0).contains(x);
    match (curve, numbers) {
        ("bezier", [x1, _, x2, _]) if is_fraction(x1) && is_fraction(x2) => None,
        ("bezier", [_, _, _, _]) => Some("in `bezier(x1, y1, x2, y2)`, `x1` and `x2` run from 0 to 1".into()),
        ("bezier", _) => Some("`bezier` takes four numbers, as in `bezier(0.25, 0.1, 0.25, 1)`".into()),
        ("steps", [count]) if count.fract() == 0.0 && (1.0..=limits::COUNT).contains(count) => None,
        ("steps", _) => {
            Some(format!("`steps` takes a whole number from 1 to {}, as in `steps(4)`", limits::COUNT))
        }
        (_, [bounce]) if (0.0..=MOST_BOUNCE).contains(bounce) => None,
        _ => Some(format!("`spring` takes its bounce, from 0 to {MOST_BOUNCE}, as in `spring(0.5)`")),
    }
}

impl Reader<'_> {
    /// The value without quotes or spaces.
    fn squeezed(&self) -> String {
        let text = self
            .single()
            .map_or_else(|| self.tokens.iter().map(ToString::to_string).collect(), |name| name.text);
        text.split_whitespace().collect()
    }

    fn curve_row(&self) -> Option<(&'static str, &'static [&'static str])> {
        let name = fold(&self.squeezed().split('(').next()?.replace('-', ""));
        table::CURVES.into_iter().find(|row| row.0 == name || (row.0, &*name) == ("bezier", "cubicbezier"))
    }

    /// A word in capitals stays a Rust constant, even if it is `SPRING`.
    pub fn names_a_curve(&self) -> bool {
        !self.is_constant() && self.as_rust().is_none() && self.curve_row().is_some()
    }

    pub fn curve(&mut self) -> Option<Value> {
        let ((name, keys), text) = (self.curve_row()?, self.squeezed());
        let inside = text.split_once('(').map_or("", |(_, rest)| rest.strip_suffix(')').unwrap_or(rest));
        let mut numbers = Vec::new();
        for argument in inside.split_terminator(',') {
            let digits = argument.replace('_', "").replace('−', "-");
            let digits =
                ["f32", "f64", "u32"].iter().find_map(|ty| digits.strip_suffix(ty)).unwrap_or(&digits);
            let Some(number) = digits.parse().ok().filter(|it: &f64| it.abs() <= limits::MAGNITUDE) else {
                return self.fail(format!(
                    "the arguments of `{name}` are plain numbers; for any other curve, give a `fn(f32) -> f32` in parentheses"
                ));
            };
            numbers.push(number);
        }
        if name == "spring" && numbers.is_empty() {
            numbers.push(DEFAULT_BOUNCE);
        }
        match objection(name, &numbers) {
            Some(text) => self.fail(text),
            None => Some(Value::Curve(keys.iter().copied().zip(numbers).collect())),
        }
    }

    fn is_list(&self) -> bool {
        matches!(&self.tokens[..], [TokenTree::Group(group)] if group.delimiter() == Delimiter::Bracket)
    }

    pub fn colour(&mut self) -> Option<Colour> {
        let (key, text) = (self.key(), self.squeezed());
        // A number would lose its leading zeros as a name.
        let spelt =
            if let [TokenTree::Literal(it)] = &self.tokens[..] { hexadecimal(&it.to_string()) } else { None };
        let is_constant = self.is_constant() && !text.contains(|c: char| c.is_ascii_digit());
        if let Some(packed) = spelt.or(hexadecimal(&text)).filter(|_| !is_constant) {
            return Some(Colour::Literal(packed));
        }
        if let Some(rust) =
            self.as_rust().or_else(|| (self.is_constant() || self.is_list()).then(|| self.whole()))
        {
            return Some(Colour::Rust(rust));
        }
        if text.starts_with("self.") {
            return self.needs_parentheses("a colour");
        }
        let written = self.written();
        self.fail(format!(
            "`{written}` is not a colour; write 3 or 6 hexadecimal digits, as in `{key}=\"#f80\"`, or an `[f32; 3]` in parentheses"
        ))
    }

    pub fn path(&mut self) -> Option<Path> {
        if let Some(rust) = self.as_rust().or_else(|| self.is_constant().then(|| self.whole())) {
            return Some(Path::Rust(rust));
        }
        if !self.is_list() {
            return self.needs_parentheses("a list of points, as in `[(100, 0), (100, 50)]`");
        }
        let items = items(&self.tokens[0])?;
        if items.len() > limits::POINTS {
            return self.fail(format!(
                "a path has at most {} points; split it among several `move`s",
                limits::POINTS
            ));
        }
        let points: Vec<Option<[Number; 2]>> = items.into_iter().map(|item| self.point(item)).collect();
        points.into_iter().collect::<Option<_>>().map(Path::Points)
    }

    /// Each of its numbers is read like a parameter of its own.
    fn point(&mut self, item: Vec<TokenTree>) -> Option<[Number; 2]> {
        let part = |value| Param { key: self.param.key.clone(), has_equals: true, value };
        let numbers = if let [token] = &item[..] { items(token) } else { None };
        let pair = numbers.and_then(|numbers| <[_; 2]>::try_from(numbers).ok());
        let Some(pair) = pair.filter(|pair| pair.iter().all(|number| !number.is_empty())) else {
            let text = "a point of a path is two numbers in parentheses, with a comma after it: `(100, 50),`";
            self.report.error(part(item).place(), text);
            return None;
        };
        let [x, y] =
            pair.map(|it| Reader::new(&part(it), self.names, self.report).number(Unit::Pixels, Range::Any));
        Some([x?, y?])
    }
}
