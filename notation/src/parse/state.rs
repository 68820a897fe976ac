//! A state and what its braces hold.

use super::cursor::{Cursor, excerpt};
use super::{Parser, command, lines};
use crate::limits;
use crate::model::{Attribute, StateId};
use crate::syntax::State;
use crate::table;
use crate::wording::{fold, nearest, quoted};
use proc_macro2::{Delimiter, TokenTree};

/// Whether `st` is next, or another word in its place, as in `state "on" { … }`.
pub fn is_next(cursor: &Cursor) -> bool {
    match cursor.word(0).map(|word| fold(&word)).as_deref() {
        Some("st") if cursor.punct(1).is_some() => cursor.assigns(1),
        Some("st") => cursor.group(1, Delimiter::Parenthesis).is_none(),
        Some("state") => has_body(cursor),
        _ => false,
    }
}

/// Whether the next word is followed by a name and braces.
pub fn has_body(cursor: &Cursor) -> bool {
    let name = 1 + usize::from(cursor.assigns(1));
    matches!(cursor.peek(name), Some(TokenTree::Ident(_) | TokenTree::Literal(_)))
        && cursor.has_braces(name + 1)
}

impl Parser<'_> {
    pub(super) fn state(
        &mut self,
        mut attrs: Vec<Attribute>,
        cursor: &mut Cursor,
        parent: Option<StateId>,
        depth: usize,
    ) {
        let Some(keyword) = cursor.take_name() else { return };
        self.refuse_cfg(&mut attrs, "a state");
        if fold(&keyword.text) != "st" {
            self.report.error(keyword.span, format!("a state begins with `st`, not `{}`", keyword.text));
        }
        cursor.skip_assignment();
        let name = if cursor.has_key(0) { None } else { cursor.take_name() };
        let Some(name) = name else {
            self.report.error(keyword.span, "this state has no name; write `st = \"name\" { … }`");
            cursor.take(usize::from(matches!(cursor.peek(0), Some(TokenTree::Group(_)))));
            cursor.take_group(Delimiter::Brace);
            self.incomplete = true;
            return;
        };
        let body = cursor.take_group(Delimiter::Brace);
        if depth > limits::DEPTH {
            self.report
                .error(name.span, format!("states nest at most {} deep; move this one out", limits::DEPTH));
            self.report.stop_suggesting();
            self.incomplete = true;
            return;
        }
        if self.states.len() == limits::STATES {
            let text = format!("a machine has at most {} states; split it into several", limits::STATES);
            self.report.error(name.span, text);
            (self.incomplete, self.full) = (true, true);
            return;
        }
        let bare = body.is_none();
        if bare {
            let name_text = quoted(&name.text);
            let mut text = format!("state {name_text} has no braces; write `st = {name_text} {{ … }}`");
            if parent.is_some() {
                text += &format!(", or, to move to that state, `go={name_text}` inside a command");
            }
            self.report.error(name.span, text);
        }
        let id = self.states.len();
        self.states.push(State {
            attrs,
            name,
            parent,
            history: None,
            was: Vec::new(),
            commands: Vec::new(),
            bare,
            incomplete: bare,
        });
        if let Some(body) = body {
            let mut body = Cursor::new(body.stream());
            let outer_ids = std::mem::replace(&mut self.flag_ids, command::flag_ids(&body));
            self.state_body(&mut body, id, depth);
            self.flag_ids = outer_ids;
        } else if parent.is_none() {
            let skipped = cursor.take_until(|next, _| super::begins_line(next));
            self.incomplete |= skipped.len() > 1;
        }
    }

    pub(super) fn state_body(&mut self, cursor: &mut Cursor, id: StateId, depth: usize) {
        while !self.full {
            cursor.skip_separators();
            let attrs = cursor.take_attributes();
            let Some(span) = cursor.peek(0).map(TokenTree::span) else { break };
            if is_next(cursor) {
                self.state(attrs, cursor, Some(id), depth + 1);
                continue;
            }
            self.refuse_attributes(&attrs);
            let word = cursor.word(0).unwrap_or_default();
            if super::was::is_next(cursor) {
                let names = self.was(cursor);
                self.states[id].was.extend(names);
            } else if !cursor.has_braces(1) && nearest(&word, ["history"]).is_some() {
                if fold(&word) != "history" {
                    self.report.error(span, format!("no line `{word}`; did you mean `history`?"));
                }
                self.states[id].history = Some(span);
                cursor.take(1);
            } else if command::is_next(cursor) || table::command(&word).is_some() || cursor.has_key(0) {
                self.command(cursor, id, depth);
            } else {
                self.stray_in_state(cursor, id);
            }
        }
    }

    fn stray_in_state(&mut self, cursor: &mut Cursor, id: StateId) {
        let is_line = lines::is_next(cursor);
        let skipped =
            cursor.take_until(|next, taken| !taken.is_empty() && (is_next(next) || command::is_next(next)));
        let found = excerpt(&skipped[..1]);
        let text = if is_line {
            format!("the `{found}` line describes the whole machine; move it out of the state")
        } else if let Some(keyword) = nearest(&found, table::COMMANDS.map(|row| row.1)) {
            format!("unexpected `{found}`; did you mean `{keyword} {{ … }}`?")
        } else {
            format!(
                "unexpected `{found}`; a state holds commands, such as `wait {{ t=100 }}`, and other states"
            )
        };
        self.report.error(skipped[0].span(), text);
        self.states[id].incomplete = true;
        self.incomplete |= is_line;
    }
}
