//! Tokens to a syntax tree. A slip is reported with what to type, read as what it most likely meant, and
//! parsing goes on from the next parameter, command or line.

mod attributes;
mod command;
mod cursor;
mod forwarded;
mod held;
mod item;
mod lines;
mod state;
mod was;

pub use cursor::{excerpt, name, punct, unraw};
pub use forwarded::{flatten, keep_precedence};

use crate::report::{Place, Report};
use crate::syntax::{Block, Lines, State};
use crate::table;
use cursor::Cursor;
use proc_macro2::{Span, TokenStream};

struct Parser<'a> {
    report: &'a mut Report,
    lines: Lines,
    states: Vec<State>,
    commands: usize,
    /// The ids of the `if`s of the state being read that are also flags.
    flag_ids: Vec<String>,
    incomplete: bool,
    /// A size limit was passed, so the rest is not read.
    full: bool,
}

pub fn block(input: TokenStream, report: &mut Report) -> Block {
    let mut input = input.into_iter();
    let runtime = input.by_ref().take_while(|token| punct(token) != Some(';')).collect();
    let mut cursor = Cursor::new(input.collect());
    let first = cursor.peek(0).map_or_else(Span::call_site, proc_macro2::TokenTree::span);
    let mut parser = Parser {
        report,
        lines: Lines::default(),
        states: Vec::new(),
        commands: 0,
        flag_ids: Vec::new(),
        incomplete: false,
        full: false,
    };
    let mut item = None;
    let mut at_top = true;
    while !parser.full {
        cursor.skip_separators();
        let attrs = cursor.take_attributes();
        let Some(span) = cursor.peek(0).map(proc_macro2::TokenTree::span) else { break };
        let bare_header = at_top && is_bare_header(&cursor);
        at_top = false;
        if item::is_next(&cursor) || bare_header {
            let parsed = item::parse(attrs, &mut cursor, parser.report);
            if item.is_some() {
                let text = "a block holds one machine; move this item out, or into a `machine!` of its own";
                parser.report.error(span, text);
                parser.incomplete = true;
                break;
            }
            item = Some(parsed);
        } else if state::is_next(&cursor) {
            parser.state(attrs, &mut cursor, None, 1);
        } else if was::is_next(&cursor) {
            parser.refuse_attributes(&attrs);
            let names = parser.was(&mut cursor);
            parser.lines.was.extend(names);
        } else if !parser.line(attrs, &mut cursor) {
            parser.stray(&mut cursor);
        }
    }
    if parser.full {
        parser.report.stop_suggesting();
    }
    let Parser { lines, states, mut incomplete, .. } = parser;
    let item = item.unwrap_or_else(|| {
        report
            .error(first, "the header is missing; begin the block with a struct, such as `pub struct Lamp;`");
        incomplete |= states.is_empty();
        item::placeholder()
    });
    Block { runtime, item, lines, states, incomplete }
}

/// Whether the block begins `Lamp;`, without `struct`.
fn is_bare_header(cursor: &Cursor) -> bool {
    let capital = cursor.word(0).is_some_and(|word| word.starts_with(char::is_uppercase));
    capital && cursor.punct(1) == Some(';') && !lines::is_next(cursor)
}

fn begins_line(cursor: &Cursor) -> bool {
    let is_was = was::is_next(cursor) && matches!(cursor.peek(1), Some(proc_macro2::TokenTree::Literal(_)));
    is_was
        || cursor.at_attribute()
        || item::is_next(cursor)
        || state::is_next(cursor)
        || lines::is_next(cursor)
}

/// Whether a line begins where a Rust name could also stand, such as that of a type called `Event`.
fn interrupts(cursor: &Cursor) -> bool {
    let capital = cursor.word(0).is_some_and(|word| word.starts_with(char::is_uppercase));
    let in_path = cursor.punct(1) == Some(':') && !cursor.assigns(1);
    begins_line(cursor) && !in_path && (!capital || state::has_body(cursor))
}

impl Parser<'_> {
    /// Reports and skips what does not belong outside a state.
    fn stray(&mut self, cursor: &mut Cursor) {
        let word = cursor.word(0).unwrap_or_default();
        let skipped = cursor.take_until(|next, taken| !taken.is_empty() && begins_line(next));
        let found = excerpt(&skipped[..1]);
        let text = if table::command(&word).is_some() {
            format!("`{found}` is outside every state; commands go inside `st = \"name\" {{ … }}`")
        } else if word == "history" {
            "`history` is outside every state; write it inside a state that holds other states".to_owned()
        } else if matches!(word.as_str(), "impl" | "fn" | "use" | "const") {
            format!("a block holds only the machine; move this `{found}` out of `machine!`")
        } else {
            format!(
                "unexpected `{found}`; expected a state, `st = \"name\" {{ … }}`, or a line that begins with \
                 `host`, `obj`, `event`, `start`, `sealed` or `mod`"
            )
        };
        self.report.error(Place::from(skipped[0].span()), text);
        self.incomplete |= skipped.iter().any(|token| matches!(token, proc_macro2::TokenTree::Group(_)));
    }
}
