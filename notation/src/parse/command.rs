//! A command and its parameters. Separators are optional, so the work is in finding where a value ends.

use super::cursor::{Cursor, excerpt, punct};
use super::{Parser, state};
use crate::model::{Kind, StateId};
use crate::report::Report;
use crate::syntax::{Command, Name, Param};
use crate::wording::{code, fold, full_list, nearest};
use crate::{limits, table};
use proc_macro2::{Delimiter, TokenTree};

/// Words that a number may be followed by, after a space.
const UNITS: [&str; 4] = ["ms", "s", "px", "deg"];

/// Whether a word and its braces are next.
pub fn is_next(cursor: &Cursor) -> bool {
    matches!(cursor.peek(0), Some(TokenTree::Ident(_))) && cursor.has_braces(1)
}

impl Parser<'_> {
    /// Parses from a word on.
    pub(super) fn command(&mut self, cursor: &mut Cursor, id: StateId, depth: usize) {
        let mut unclosed = Vec::new();
        let command = self.read_command(cursor, 1, &mut unclosed);
        if let Some(command) = command {
            self.states[id].incomplete |= command.kind.is_none();
            self.states[id].commands.push(command);
        }
        for mut rest in unclosed {
            if depth < limits::DEPTH {
                self.state_body(&mut rest, id, depth + 1);
            } else {
                (self.incomplete, self.states[id].incomplete) = (true, true);
            }
        }
    }

    /// Reads a command at this level of nesting. What follows a missing `}` is left in `unclosed`, for the state.
    pub(super) fn read_command(
        &mut self,
        cursor: &mut Cursor,
        level: usize,
        unclosed: &mut Vec<Cursor>,
    ) -> Option<Command> {
        let word = cursor.peek(0).and_then(super::name)?;
        let loose_parameter =
            cursor.has_key(0) && !(cursor.has_braces(2) && table::command(&word.text).is_some());
        let kind = if loose_parameter {
            let key = &word.text;
            let mut kinds = std::iter::once(Kind::Wait).chain(table::COMMANDS.iter().map(|row| row.0));
            let example = kinds.find(|&kind| table::param(kind, key).is_some()).map(table::keyword);
            let example =
                example.map(|keyword| format!(", as in `{keyword} {{ {key}=… }}`")).unwrap_or_default();
            let text = format!("`{key}=` is outside every command; put it in one{example}");
            self.report.error(word.span, text);
            None
        } else {
            cursor.take(1);
            cursor.skip_assignment();
            kind(&word, self.report)
        };
        let order = self.commands;
        if order == limits::COMMANDS {
            let text = format!("a machine has at most {} commands; split it into several", limits::COMMANDS);
            self.report.error(word.span, text);
            (self.incomplete, self.full) = (true, true);
            return None;
        }
        self.commands += 1;
        let (params, held) = (Vec::new(), Vec::new());
        let mut command = Command { kind, span: word.span, order, params, held, damaged: kind.is_none() };
        if let (false, Some(TokenTree::Group(group))) = (loose_parameter, cursor.peek(0)) {
            if group.delimiter() != Delimiter::Brace {
                let text = format!("a command's parameters go in braces; write `{} {{ … }}`", word.text);
                self.report.error(group.span(), text);
            }
            let inside = Cursor::new(group.stream());
            cursor.take(1);
            self.braces(inside, &mut command, &word, level, unclosed);
        } else {
            self::params(cursor, &mut command, false, &self.flag_ids, self.report);
            if !loose_parameter {
                let text =
                    format!("`{0}` has no braces; write `{0} {{ … }}` around its parameters", word.text);
                self.report.error(word.span, text);
                command.damaged = true;
            }
        }
        Some(command)
    }
}

/// The ids that a state's `if`s have and that are also new flags. After a comma in a guard, they are the ids.
pub fn flag_ids(body: &Cursor) -> Vec<String> {
    let places = (0..).take_while(|&at| body.peek(at).is_some());
    let conditions = places.filter(|&at| body.word(at).is_some_and(|word| fold(&word) == "if"));
    let braces =
        conditions.filter_map(|at| body.group(at + 1 + usize::from(body.assigns(at + 1)), Delimiter::Brace));
    let ids = braces.filter_map(|group| {
        let inside = Cursor::new(group.stream());
        let mut places = (0..).take_while(|&at| inside.peek(at).is_some());
        let key =
            places.find(|&at| inside.has_key(at) && inside.word(at).is_some_and(|key| fold(&key) == "id"))?;
        Some(super::name(inside.peek(key + 2)?)?.text)
    });
    ids.filter(|id| table::is_new_flag(id)).collect()
}

fn kind(word: &Name, report: &mut Report) -> Option<Kind> {
    if let Some(kind) = table::command(&word.text) {
        return Some(kind);
    }
    let keywords = table::COMMANDS.map(|row| row.1);
    let guess = match fold(&word.text).as_str() {
        "rotate" | "turn" | "spin" => Some("rot"),
        "fade" | "opacity" => Some("alpha"),
        "delay" | "sleep" | "timer" => Some("wait"),
        "color" | "colour" => Some("tint"),
        "animate" | "lerp" => Some("tween"),
        "sound" => Some("play"),
        "sequence" => Some("seq"),
        "destroy" | "remove" | "kill" => Some("despawn"),
        "physics" => Some("phys"),
        "hover" => Some("over"),
        "tap" => Some("click"),
        "enter" | "entry" => Some("call"),
        "update" | "tick" => Some("step"),
        _ => nearest(&word.text, keywords),
    };
    let advice = match guess {
        Some(keyword) => format!("did you mean `{keyword}`?"),
        None => format!("the commands are {}", full_list(keywords.map(code).to_vec())),
    };
    report.error(word.span, format!("no command `{}`; {advice}", word.text));
    guess.and_then(table::command)
}

/// Reads parameters up to the end, or to what can only be another command or a state.
pub fn params(
    cursor: &mut Cursor,
    command: &mut Command,
    in_braces: bool,
    ids: &[String],
    report: &mut Report,
) {
    loop {
        let after_comma = cursor.punct(0) == Some(',');
        cursor.skip_separators();
        if in_braces {
            // Doc comments, which have nothing to attach to.
            cursor.take_attributes();
        }
        let Some(next) = cursor.peek(0).cloned() else { return };
        let word = cursor.word(0);
        let is_flag = word.as_deref().is_some_and(table::is_flag);
        let is_param = cursor.has_key(0) || is_flag;
        // A word with braces that is no parameter is a misspelt command.
        let is_foreign = |word: &str| command.kind.is_some_and(|kind| table::param(kind, word).is_none());
        let is_command = is_next(cursor)
            && word
                .as_deref()
                .is_some_and(|word| table::command(word).is_some() || (in_braces && is_foreign(word)));
        let is_state = state::is_next(cursor) && state::has_body(cursor);
        let first = command.params.is_empty() && command.kind.is_none() && !in_braces;
        if !first && (is_command || is_state || !(in_braces || is_param)) {
            return;
        }
        if let Some(text) = word {
            cursor.take(1);
            let key = Name { text, span: next.span() };
            // Without `=`, a flag stands alone or the `=` was forgotten. Checking tells which.
            let has_equals = cursor.skip_assignment();
            let has_value = has_equals || if is_flag { is_number(cursor) } else { !is_next(cursor) };
            let value = if has_value { value(cursor, &fold(&key.text), ids) } else { Vec::new() };
            command.params.push(Param { key, has_equals, value });
            continue;
        }
        let skipped =
            cursor.take_until(|next, taken| !taken.is_empty() && (next.has_key(0) || is_next(next)));
        let found = excerpt(&skipped[..1]);
        let previous = command.params.last().map(|param| excerpt(&param.value)).unwrap_or_default();
        let digits = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let text = if after_comma && digits(&found) && digits(previous.trim_start_matches('-')) {
            format!(
                "a comma ends a value; write `{previous}.{found}` for a fraction, or `{previous}{found}` for \
                 one whole number"
            )
        } else {
            format!("unexpected `{found}`; a parameter is written `name=value`")
        };
        report.error(next.span(), text);
        command.damaged = true;
    }
}

fn is_number(cursor: &Cursor) -> bool {
    matches!(cursor.peek(usize::from(cursor.punct(0) == Some('-'))), Some(TokenTree::Literal(_)))
}

/// Takes operands and the operators between them, up to a separator or the next parameter.
fn value(cursor: &mut Cursor, key: &str, ids: &[String]) -> Vec<TokenTree> {
    cursor.take_until(|next, taken| {
        let last = taken.last();
        let in_cast =
            matches!(taken, [.., operand, TokenTree::Ident(word)] if word == "as" && punct(operand).is_none());
        let wants_operand = in_cast || last.is_none_or(|last| punct(last).is_some_and(|c| c != '%'));
        match next.peek(0) {
            Some(TokenTree::Punct(_)) if next.punct(0) == Some(',') => {
                !(key == "if" && continues_guard(next, ids))
            }
            Some(TokenTree::Punct(_)) => next.at_separator() || next.at_attribute(),
            Some(TokenTree::Ident(_)) if next.has_key(0) && last.and_then(punct) != Some(':') => true,
            Some(TokenTree::Ident(word)) if !wants_operand && word == "as" => false,
            Some(TokenTree::Ident(word)) if !wants_operand => {
                !(matches!(last, Some(TokenTree::Literal(_))) && UNITS.contains(&word.to_string().as_str()))
            }
            Some(TokenTree::Group(group)) if !wants_operand => group.delimiter() == Delimiter::Brace,
            _ => !wants_operand,
        }
    })
}

/// Whether the comma that is next means "and", and does not separate two parameters.
fn continues_guard(cursor: &Cursor, ids: &[String]) -> bool {
    match cursor.word(1) {
        Some(word) => {
            !cursor.has_key(1) && (!table::is_flag(&word) || ids.contains(&word)) && !cursor.has_braces(2)
        }
        None => cursor.peek(1).is_some() && matches!(cursor.punct(1), None | Some('!')),
    }
}
