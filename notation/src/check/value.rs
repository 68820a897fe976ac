//! Reads one parameter's tokens as the type that the table gives it.

use super::names::Names;
use super::number::Literal;
use crate::model::{Ease, Number, Op, Par, Rust, Text};
use crate::parse;
use crate::report::Report;
use crate::syntax::{Name, Param};
use crate::table::{self, Range, Unit};
use crate::wording::{code, fold, full_list, list, nearest, quoted};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

pub struct Reader<'a> {
    pub param: &'a Param,
    pub names: &'a Names,
    pub report: &'a mut Report,
    /// The value, out of the invisible group that it may have been forwarded in.
    pub(super) tokens: Vec<TokenTree>,
    forwarded: bool,
}

impl<'a> Reader<'a> {
    pub fn new(param: &'a Param, names: &'a Names, report: &'a mut Report) -> Self {
        let (tokens, forwarded) = match &param.value[..] {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
                (parse::flatten(group.stream()), true)
            }
            tokens => (tokens.to_vec(), false),
        };
        Reader { param, names, report, tokens, forwarded }
    }

    pub fn key(&self) -> &'a str {
        &self.param.key.text
    }

    pub fn fail<T>(&mut self, text: String) -> Option<T> {
        self.report.error(self.param.place(), text);
        None
    }

    pub fn written(&self) -> String {
        parse::excerpt(&self.tokens)
    }

    pub(super) fn single(&self) -> Option<Name> {
        if let [token] = &self.tokens[..] { parse::name(token) } else { None }
    }

    pub(super) fn whole(&self) -> Rust {
        embedded(self.tokens.iter().cloned().collect(), self.param.place().first)
    }

    /// The value as Rust, if it is in parentheses, a path, or an expression forwarded by a macro.
    pub(super) fn as_rust(&self) -> Option<Rust> {
        match &self.tokens[..] {
            [TokenTree::Group(group)] if group.stream().is_empty() => None,
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
                Some(embedded(group.stream(), group.span()))
            }
            tokens => (self.forwarded || is_path(tokens)).then(|| self.whole()),
        }
    }

    pub(super) fn is_constant(&self) -> bool {
        matches!(&self.tokens[..], [token] if is_constant(token))
    }

    /// Whether the value is a constant or one of the machine's vars.
    pub fn is_named_number(&self) -> bool {
        self.is_constant() || self.single().is_some_and(|name| self.names.var(&name.text).is_some())
    }

    pub(super) fn needs_parentheses<T>(&mut self, expected: &str) -> Option<T> {
        let (key, written) = (self.key(), self.written());
        let is_expression = self.tokens.len() > 1 && self.tokens.last().and_then(parse::punct).is_none();
        self.fail(if is_expression {
            format!("a Rust expression goes in parentheses; write `{key}=({written})`")
        } else {
            format!("`{key}` takes {expected}, not `{written}`")
        })
    }

    /// For `do` and `when`.
    pub fn rust(&mut self) -> Option<Rust> {
        match &self.tokens[..] {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Brace => Some(self.whole()),
            [TokenTree::Group(group)] if group.stream().is_empty() && fold(self.key()) == "do" => {
                Some(embedded(group.stream(), group.span()))
            }
            [TokenTree::Ident(word)] if word == "true" || word == "false" || self.is_constant() => {
                Some(self.whole())
            }
            _ => self.as_rust().or_else(|| self.needs_parentheses("Rust in parentheses")),
        }
    }

    pub fn number(&mut self, unit: Unit, range: Range) -> Option<Number> {
        if let Some(literal) = Literal::read(&self.tokens) {
            return literal
                .checked(self.key(), unit, range)
                .map_or_else(|text| self.fail(text), |value| Some(Number::Literal(value)));
        }
        let single = self.single();
        if let Some(var) = single.as_ref().and_then(|name| self.names.var(&name.text)) {
            return Some(Number::Var(var));
        }
        if let Some(rust) = self.as_rust() {
            return Some(Number::Rust(rust));
        }
        if self.is_constant() || self.is_negation() {
            return Some(Number::Rust(self.whole()));
        }
        let (key, machine) = (self.key(), &self.names.machine);
        let Some(Name { text, .. }) = single else { return self.needs_parentheses("a number") };
        // A `val` may be for a switch.
        if (range == Range::Switch || unit == Unit::Any) && matches!(text.as_str(), "true" | "false") {
            return Some(Number::Literal(f64::from(text == "true")));
        }
        if let Some(guess) = self.report.nearest(&text, self.names.var_names()) {
            self.fail::<()>(format!("no var `{text}` in `{machine}`; did you mean `{guess}`?"));
            return self.names.var(guess).map(Number::Var);
        }
        match &self.tokens[..] {
            _ if range == Range::Repeats => {
                self.fail(format!("`{key}` counts repeats; write a number, or `{key}=-1` for ever"))
            }
            [TokenTree::Ident(_)] if self.names.vars_incomplete => None,
            _ if table::BODY.iter().any(|param| param.0 == text) => self.fail(format!(
                "`{text}` is a body parameter, not a var; copy it into one with `var {{ name=… par=\"{text}\" }}`"
            )),
            [TokenTree::Ident(word)] if word != "true" && word != "false" => self.fail(format!(
                "no var `{text}` in `{machine}`; declare it with `var {{ name={} … }}`, or write Rust in \
                 parentheses, as in `{key}=(self.{text})`",
                quoted(&text)
            )),
            _ => self.needs_parentheses("a number"),
        }
    }

    /// Whether it is a minus sign before a var, a constant or Rust in parentheses.
    fn is_negation(&self) -> bool {
        let Some((sign, rest)) = self.tokens.split_first() else { return false };
        parse::punct(sign) == Some('-')
            && match rest {
                [TokenTree::Group(group)] => {
                    matches!(group.delimiter(), Delimiter::Parenthesis | Delimiter::None)
                }
                [token @ TokenTree::Ident(word)] => {
                    is_constant(token) || self.names.var(&parse::unraw(word)).is_some()
                }
                path => is_path(path),
            }
    }

    /// A name that must be known when the machine is compiled.
    pub fn name(&mut self) -> Option<Name> {
        if let Some(name) = self.single() {
            return Some(name);
        }
        let (key, written) = (self.key(), self.written());
        let computed = self.as_rust().is_some() || written.starts_with("self.");
        self.fail(if computed {
            format!("`{key}` is fixed when the machine is compiled, so it takes a name, not Rust")
        } else {
            format!("`{key}` takes one name; put it in quotes, as in `{key}={}`", quoted(&written))
        })
    }

    pub fn text(&mut self) -> Option<Text> {
        if self.is_constant() {
            return Some(Text::Rust(self.whole()));
        }
        if let Some(rust) = self.as_rust() {
            return Some(Text::Rust(rust));
        }
        let is_call = matches!(self.tokens.last(), Some(TokenTree::Group(_)));
        if is_call || self.written().starts_with("self.") {
            return self.needs_parentheses("a name");
        }
        self.name().map(|name| Text::Literal(name.text))
    }

    /// Whether a flag is on, or `None` if the value is not a flag's.
    pub fn as_flag(&self) -> Option<bool> {
        if self.param.value.is_empty() {
            return Some(true);
        }
        match fold(self.single()?.text.trim()).as_str() {
            "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        }
    }

    pub fn flag(&mut self) -> Option<bool> {
        let key = self.key();
        // On `play`, as on a process, -1 means for ever.
        let endless = (fold(key) == "loop" && self.written().trim_matches('"') == "-1").then_some(true);
        let text = || format!("`{key}` is a flag; write `{key}` alone, or give it 1, 0, `true` or `false`");
        self.as_flag().or(endless).or_else(|| self.fail(text()))
    }

    pub fn ease(&mut self) -> Option<Ease> {
        let folded = self.single().map(|name| fold(&name.text.replace(['-', ' '], "")));
        if let Some(name) =
            table::EASES.iter().find(|name| folded.as_ref().is_some_and(|word| table::spells(word, name)))
        {
            return Some(Ease::Named(name));
        }
        if let Some(rust) = self.as_rust().or_else(|| self.is_constant().then(|| self.whole())) {
            return Some(Ease::Custom(rust));
        }
        let written = self.single().map_or_else(|| self.written(), |name| name.text);
        let advice = match nearest_ease(&written) {
            Some(guess) => format!("did you mean `{guess}`?"),
            None => "write `linear`; or `sine`, `quad`, `cubic`, `quart`, `quint`, `expo`, `circ`, `back`, \
                     `elastic` or `bounce` followed by `_in`, `_out` or `_in_out`; or `spring`, `steps(n)` or \
                     `bezier(x1, y1, x2, y2)`; or a `fn(f32) -> f32` in parentheses"
                .to_owned(),
        };
        self.fail(format!("no ease `{written}`; {advice}"))
    }

    pub fn op(&mut self) -> Option<Op> {
        let written = self.single().map_or_else(|| self.written(), |name| name.text);
        if let Some(&(_, op)) = table::OPS.iter().find(|row| row.0 == written.trim()) {
            return Some(op);
        }
        let advice = match fold(written.trim()).as_str() {
            "=>" | "≥" | "ge" => "did you mean `>=`?".to_owned(),
            "=<" | "≤" | "le" => "did you mean `<=`?".to_owned(),
            _ => format!("the comparisons are {}", full_list(table::OPS.map(|row| code(row.0)).to_vec())),
        };
        self.fail(format!("no comparison `{written}`; {advice}"))
    }

    /// A body parameter or a var: another object's if `foreign`. Only a run can tell which of the two another
    /// object means by a name that gives way to vars.
    pub fn par(&mut self, foreign: bool) -> Option<Par> {
        let Name { text, .. } = self.name()?;
        let body_names = || table::BODY.iter().map(|param| param.0);
        let body = body_names().take(table::FIRST_BODY).find(|name| name.eq_ignore_ascii_case(&text));
        match (body, self.names.var(&text).filter(|_| !foreign)) {
            (Some(body), Some(_)) if body == text => {
                let message = format!(
                    "`{body}` here is the body's parameter, not the var of that name; rename the var"
                );
                self.report.warn(self.param.place(), message);
                return Some(Par::Body(body));
            }
            (_, Some(var)) => return Some(Par::Var(var)),
            (Some(body), None) => return Some(Par::Body(body)),
            (None, None) if foreign => return Some(Par::Foreign(text)),
            (None, None) => {}
        }
        if let Some(body) = table::yielding_param(&text) {
            return Some(Par::Body(body));
        }
        let guess = super::unknown::body_synonym(&text);
        let advice = match guess.or_else(|| {
            self.report
                .nearest(&text, self.names.var_names().chain(body_names().map(|name| -> &str { name })))
        }) {
            Some(guess) => format!("did you mean {}?", quoted(guess)),
            None if self.names.vars_incomplete => return None,
            None if self.names.vars.is_empty() => {
                format!("a body has {}", full_list(body_names().map(code).collect()))
            }
            None => format!("its vars are {}", list(self.names.var_names().map(quoted))),
        };
        self.fail(format!("no body parameter or var {} in `{}`; {advice}", quoted(&text), self.names.machine))
    }

    /// An event's name, and what its parentheses hold.
    pub fn event(&mut self) -> Option<(Name, Option<Rust>)> {
        self.event_in(&self.tokens.clone())
    }

    /// The parts of the value between each `|`. A name in quotes may hold them too.
    pub fn alternatives(&self) -> Vec<Vec<TokenTree>> {
        if let Some(name) = self.single().filter(|name| name.text.contains('|')) {
            let part = |text: &str| {
                let mut literal = proc_macro2::Literal::string(text.trim());
                literal.set_span(name.span);
                vec![literal.into()]
            };
            return name.text.split('|').filter(|text| !text.is_empty()).map(part).collect();
        }
        let parts = self.tokens.split(|token| parse::punct(token) == Some('|'));
        // `||` is read as `|`, as in a guard.
        let last = parts.clone().count() - 1;
        parts
            .enumerate()
            .filter(|(n, part)| *n == last || !part.is_empty())
            .map(|(_, part)| part.to_vec())
            .collect()
    }

    /// As [`Self::event`], for a part of the value.
    pub fn event_in(&mut self, tokens: &[TokenTree]) -> Option<(Name, Option<Rust>)> {
        let (path, fields) = match tokens.split_last() {
            Some((TokenTree::Group(group), path)) if group.delimiter() == Delimiter::Parenthesis => {
                (path, Some(embedded(group.stream(), group.span())))
            }
            _ => (tokens, None),
        };
        match path.last().filter(|_| path.len() == 1).and_then(parse::name) {
            Some(name) => Some((name, fields)),
            None => {
                let key = self.key();
                self.fail(format!(
                    "`{key}` takes an event's name, without its enum: `{key}=Reload` or `{key}=Hit(n)`"
                ))
            }
        }
    }
}

fn embedded(tokens: TokenStream, span: Span) -> Rust {
    Rust { tokens: parse::keep_precedence(tokens), span }
}

/// Also knows the order in which other libraries name the curves, as in `easeInOutQuad`.
fn nearest_ease(written: &str) -> Option<&'static str> {
    let folded = fold(&written.replace('-', ""));
    let word = folded.trim_start_matches("ease");
    let turned =
        ["inout", "in", "out"].iter().find_map(|ends| Some(format!("{}{ends}", word.strip_prefix(ends)?)));
    let family = table::EASES.into_iter().find(|name| table::spells(&format!("{word}inout"), name));
    family.or_else(|| {
        nearest(
            turned.as_deref().unwrap_or(word),
            table::EASES.into_iter().chain(table::CURVES.map(|row| row.0)),
        )
    })
}

/// Whether the token is a word in capitals.
fn is_constant(token: &TokenTree) -> bool {
    let TokenTree::Ident(word) = token else { return false };
    let word = word.to_string();
    word.contains(char::is_uppercase) && !word.contains(char::is_lowercase)
}

fn is_path(tokens: &[TokenTree]) -> bool {
    let fits = |token: &TokenTree| matches!(token, TokenTree::Ident(_)) || parse::punct(token) == Some(':');
    tokens.len() > 2 && tokens.iter().all(fits) && matches!(tokens.last(), Some(TokenTree::Ident(_)))
}
