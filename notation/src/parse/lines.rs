//! The lines that describe the whole machine: `host`, `obj`, `event`, `start`, `sealed` and `mod`.

use super::Parser;
use super::cursor::{Cursor, punct};
use super::item::{self, Angles};
use crate::model::{Attribute, Event};
use crate::table::LINES;
use crate::wording::{fold, nearest};
use crate::{identifiers, table};
use proc_macro2::{Delimiter, Ident, TokenStream};

pub fn is_next(cursor: &Cursor) -> bool {
    cursor.word(0).is_some_and(|word| LINES.iter().any(|line| line.0 == fold(&word)))
}

impl Parser<'_> {
    /// Parses a line, if one is next, even under a misspelt keyword.
    pub(super) fn line(&mut self, attrs: Vec<Attribute>, cursor: &mut Cursor) -> bool {
        let word = cursor.word(0).filter(|word| table::command(word).is_none()).unwrap_or_default();
        let Some(keyword) = nearest(&word, LINES.map(|line| line.0)) else { return false };
        let span = cursor.take(1)[0].span();
        if keyword != fold(&word) {
            self.report.error(span, format!("no line begins with `{word}`; did you mean `{keyword}`?"));
        }
        if keyword != "event" {
            self.refuse_attributes(&attrs);
        }
        if keyword != "sealed" {
            cursor.skip_assignment();
        }
        // Each gives `None` if the line is malformed, else whether it repeats an earlier one.
        let repeated = match keyword {
            "host" => line_type(cursor).map(|ty| keep_first(&mut self.lines.host, ty)),
            "obj" => self.peer(cursor),
            "event" => self.event(attrs, cursor),
            "start" if super::state::is_next(cursor) => None,
            "start" => cursor.take_name().map(|name| keep_first(&mut self.lines.start, name)),
            "mod" => line_ident(cursor).map(|name| keep_first(&mut self.lines.module, name)),
            _ => Some(std::mem::replace(&mut self.lines.sealed, true)),
        };
        match repeated {
            Some(false) => {}
            Some(true) => {
                self.report.error(span, format!("a machine has one `{keyword}` line; remove this one"))
            }
            None => {
                let example = LINES.iter().find(|line| line.0 == keyword).map_or("", |line| line.1);
                self.report
                    .error(span, format!("this `{keyword}` line is incomplete; write it like `{example}`"));
                cursor.take_until(|next, _| next.punct(0) == Some(';') || super::begins_line(next));
                self.incomplete |= matches!(keyword, "obj" | "event" | "start");
            }
        }
        true
    }

    fn peer(&mut self, cursor: &mut Cursor) -> Option<bool> {
        let name = cursor.take_name()?;
        cursor.skip_assignment();
        self.lines.peers.push((name, line_type(cursor)?));
        Some(false)
    }

    fn event(&mut self, mut attrs: Vec<Attribute>, cursor: &mut Cursor) -> Option<bool> {
        self.refuse_cfg(&mut attrs, "an event");
        let name = line_ident(cursor)?;
        let fields = if let Some(braces) = cursor.take_group(Delimiter::Brace) {
            let text = format!("an event's payload has no field names; write it like `event {name}(f32);`");
            self.report.error(braces.span(), text);
            item::fields(&braces, self.report)
        } else {
            let parentheses = cursor.take_group(Delimiter::Parenthesis);
            parentheses.map(|group| item::fields(&group, self.report)).unwrap_or_default()
        };
        if fields.iter().any(|field| field.default.is_some()) {
            self.report.error(name.span(), "an event's payload has no default values; give only its types");
        }
        let payload = fields.into_iter().map(|field| field.ty).collect();
        self.lines.events.push(Event { attrs, name, payload });
        Some(false)
    }
}

fn keep_first<T>(slot: &mut Option<T>, value: T) -> bool {
    let repeated = slot.is_some();
    slot.get_or_insert(value);
    repeated
}

fn line_ident(cursor: &mut Cursor) -> Option<Ident> {
    if super::state::is_next(cursor) {
        return None;
    }
    cursor.take_ident().filter(|ident| !identifiers::is_reserved(ident))
}

/// A type, which ends at a separator or, as those are optional, where the next line begins.
fn line_type(cursor: &mut Cursor) -> Option<TokenStream> {
    let mut angles = Angles::default();
    let tokens = cursor.take_until(|next, taken| {
        let complete = taken.last().is_some_and(|last| matches!(punct(last), None | Some('>')));
        let closed = angles.closed_after(taken, false);
        next.punct(0) == Some(';')
            || (super::state::is_next(next) && super::interrupts(next))
            || (closed && (next.at_separator() || (complete && super::interrupts(next))))
    });
    item::is_type(&tokens).then(|| tokens.into_iter().collect())
}
