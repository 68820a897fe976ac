//! The struct at the top of a block, and the lists of types and fields that Rust's grammar governs.

use super::cursor::{Cursor, excerpt, punct, unraw};
use crate::identifiers;
use crate::model::{Attribute, Field, Fields, Struct};
use crate::report::{Place, Report};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

/// Follows `<` and `>`, inside which a comma separates nothing.
#[derive(Default)]
pub struct Angles {
    depth: usize,
}

impl Angles {
    /// Notes the last of the tokens taken so far, and says whether all brackets are closed.
    pub fn closed_after(&mut self, taken: &[TokenTree], in_expression: bool) -> bool {
        let mut recent = taken.iter().rev().map(punct);
        match (recent.next().flatten(), recent.next()) {
            (Some('<'), before) => {
                let generic = !in_expression || self.depth > 0 || matches!(before, None | Some(Some(':')));
                self.depth += usize::from(generic);
            }
            (Some('>'), Some(Some('-'))) => {}
            (Some('>'), _) => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.depth == 0
    }
}

/// Whether the tokens could be a type. Tokens that are not would keep rustc from reading any of the
/// expansion, and then every use of the machine would be an error too.
pub fn is_type(tokens: &[TokenTree]) -> bool {
    const LEADERS: [&str; 7] = ["dyn", "impl", "mut", "const", "unsafe", "extern", "fn"];
    let mut angles = Angles::default();
    let mut is_complete = false;
    for (index, token) in tokens.iter().enumerate() {
        let before = |back: usize| index.checked_sub(back).map(|at| &tokens[at]);
        let was_closed = angles.depth == 0;
        angles.closed_after(&tokens[..=index], false);
        let after_lifetime = before(2).and_then(punct) == Some('\'');
        let after_binder = before(1).and_then(punct) == Some('>');
        let fits = match token {
            _ if !was_closed => true,
            TokenTree::Ident(_) => !is_complete || after_lifetime || after_binder,
            TokenTree::Literal(_) => before(1).is_some_and(|word| word.to_string() == "extern"),
            TokenTree::Group(_) => true,
            TokenTree::Punct(mark) if mark.as_char() == ':' => {
                [before(1), tokens.get(index + 1)].iter().any(|side| side.and_then(punct) == Some(':'))
            }
            TokenTree::Punct(mark) => "<>&*'+-!".contains(mark.as_char()),
        };
        if !fits {
            return false;
        }
        is_complete = match token {
            TokenTree::Ident(word) => !LEADERS.iter().any(|leader| word == leader),
            TokenTree::Literal(_) => false,
            TokenTree::Group(_) => true,
            TokenTree::Punct(mark) => matches!(mark.as_char(), '>' | '!'),
        };
    }
    is_complete && angles.depth == 0
}

pub fn is_next(cursor: &Cursor) -> bool {
    matches!(cursor.word(0).as_deref(), Some("pub" | "struct" | "enum"))
}

/// Stands in for a header that is missing.
pub fn placeholder() -> Struct {
    let name = Ident::new("Unnamed", Span::call_site());
    Struct { attrs: Vec::new(), vis: TokenStream::new(), name, fields: Fields::Unit }
}

/// Parses from the visibility on, and takes at least one token.
pub fn parse(attrs: Vec<Attribute>, cursor: &mut Cursor, report: &mut Report) -> Struct {
    const EXAMPLE: &str = "a machine begins with its struct, such as `pub struct Lamp;`";
    let begin = cursor.peek(0).map_or_else(Span::call_site, TokenTree::span);
    let vis = visibility(cursor);
    let keyword = cursor.word(0).filter(|word| word == "struct" || word == "enum");
    cursor.take(usize::from(keyword.is_some()));
    let has_body = cursor.punct(1) == Some(';') || matches!(cursor.peek(1), Some(TokenTree::Group(_)));
    let name = if super::interrupts(cursor) && !has_body { None } else { cursor.take_ident() };
    let Some(mut name) = name else {
        report.error(begin, format!("the struct has no name; {EXAMPLE}"));
        cursor.take_group(Delimiter::Brace);
        return Struct { attrs, vis, ..placeholder() };
    };
    if keyword.as_deref() != Some("struct") {
        report.error(name.span(), format!("expected `struct` before `{name}`; {EXAMPLE}"));
    } else if identifiers::is_reserved(&name) {
        report.error(name.span(), format!("`{name}` is a Rust keyword; give the struct another name"));
    }
    if identifiers::is_reserved(&name) {
        name = identifiers::generated(&identifiers::state(&unraw(&name).replace('$', "")), name.span());
    }
    let generic = cursor.punct(0) == Some('<') || cursor.word(0).as_deref() == Some("where");
    if generic {
        let generics = cursor.take_until(|next, _| next.has_braces(0) || next.punct(0) == Some(';'));
        let text = format!("a machine cannot be generic; give the fields of `{name}` concrete types");
        report.error(Place::of(&generics).unwrap_or(begin.into()), text);
    }
    let fields = if let Some(group) = cursor.take_group(Delimiter::Brace) {
        if keyword.as_deref() == Some("enum") {
            Fields::Unit
        } else if generic {
            // Their types may name the parameters that were refused.
            let mut fields = fields(&group, report);
            fields.iter_mut().for_each(|field| (field.ty, field.default) = (quote::quote!(()), None));
            Fields::Named(fields)
        } else {
            Fields::Named(fields(&group, report))
        }
    } else if let Some(group) = cursor.take_group(Delimiter::Parenthesis) {
        Fields::Tuple(fields(&group, report))
    } else {
        Fields::Unit
    };
    Struct { attrs, vis, name, fields }
}

fn visibility(cursor: &mut Cursor) -> TokenStream {
    if cursor.word(0).as_deref() != Some("pub") {
        return TokenStream::new();
    }
    // In a tuple struct, `pub (f32, f32)` is a visibility and a type.
    let scoped = cursor.group(1, Delimiter::Parenthesis).is_some_and(|group| {
        let scope = Cursor::new(group.stream());
        match scope.word(0).as_deref() {
            Some("crate" | "self" | "super") => scope.peek(1).is_none(),
            word => word == Some("in"),
        }
    });
    cursor.take(1 + usize::from(scoped)).into_iter().collect()
}

/// The fields in braces, which have names, or in parentheses, which do not.
pub fn fields(group: &Group, report: &mut Report) -> Vec<Field> {
    let named = group.delimiter() == Delimiter::Brace;
    let mut cursor = Cursor::new(group.stream());
    let mut fields = Vec::new();
    loop {
        cursor.skip_separators();
        let attrs = cursor.take_attributes();
        let Some(begin) = cursor.peek(0).cloned() else { return fields };
        let vis = visibility(&mut cursor);
        let name = if named { cursor.take_ident() } else { None };
        let has_colon = name.is_some() && cursor.punct(0) == Some(':') && cursor.skip_assignment();
        let ty = field_type(&mut cursor);
        let default = cursor.skip_assignment().then(|| default_value(&mut cursor));
        if !is_type(&ty) || named != has_colon || default.as_ref().is_some_and(Vec::is_empty) {
            let form = if named { "`name: Type` or `name: Type = value`" } else { "a type" };
            report.error(begin.span(), format!("expected {form} at `{}`", excerpt(&[begin])));
            continue;
        }
        let default = default.map(|tokens| super::keep_precedence(tokens.into_iter().collect()));
        fields.push(Field { attrs, vis, name, ty: ty.into_iter().collect(), default });
    }
}

fn field_type(cursor: &mut Cursor) -> Vec<TokenTree> {
    let mut angles = Angles::default();
    cursor.take_until(|next, taken| {
        let next_field = next.at_attribute()
            || next.word(0).as_deref() == Some("pub")
            || (next.has_key(0) && next.punct(1) == Some(':'));
        angles.closed_after(taken, false)
            && (next.at_separator() || next.punct(0) == Some('=') || (next_field && !taken.is_empty()))
    })
}

fn default_value(cursor: &mut Cursor) -> Vec<TokenTree> {
    let mut angles = Angles::default();
    let mut in_closure_head = false;
    cursor.take_until(|next, taken| {
        if taken.last().and_then(punct) == Some('|') {
            in_closure_head = taken.len() == 1;
        }
        angles.closed_after(taken, true) && !in_closure_head && next.at_separator()
    })
}
