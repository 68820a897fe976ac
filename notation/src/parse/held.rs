//! What a command's braces hold: its parameters and, among them, other commands.

use super::cursor::{Cursor, excerpt};
use super::{Parser, command};
use crate::model::Kind;
use crate::syntax::{Command, Name};
use crate::{limits, table};

impl Parser<'_> {
    pub(super) fn braces(
        &mut self,
        mut inside: Cursor,
        holder: &mut Command,
        word: &Name,
        level: usize,
        unclosed: &mut Vec<Cursor>,
    ) {
        while !self.full {
            command::params(&mut inside, holder, true, &self.flag_ids, self.report);
            let Some(next) = inside.peek(0).cloned() else { return };
            let (found, kind) =
                (excerpt(std::slice::from_ref(&next)), inside.word(0).and_then(|it| table::command(&it)));
            if holder.kind == Some(Kind::Seq) && kind == Some(Kind::Seq) {
                let text = "a `seq` is not a member of a `seq`; write its members in this one, or end this one with `}`";
                self.report.error(next.span(), text);
                return unclosed.push(inside);
            }
            if !command::is_next(&inside) || !may_hold(holder.kind, kind) {
                let rule = match holder.kind {
                    _ if kind.is_none() => "",
                    Some(Kind::If) => ", as a condition holds no commands",
                    Some(Kind::Seq) => ", as its members are set-up commands, processes, `click` and `on`",
                    _ => ", as it holds only set-up commands and processes",
                };
                let text =
                    format!("`{}` is still open here; close it with `}}` before `{found}`{rule}", word.text);
                self.report.error(next.span(), text);
                return unclosed.push(inside);
            }
            if level == limits::DEPTH {
                let text =
                    format!("commands nest at most {} deep; move this one out, and start it", limits::DEPTH);
                self.report.error(next.span(), text);
                self.report.stop_suggesting();
                (self.incomplete, holder.damaged) = (true, true);
                return;
            }
            let held = self.read_command(&mut inside, level + 1, unclosed);
            // A misspelling may have been guessed to be a command that cannot stand here.
            let fits = held.as_ref().is_some_and(|held| may_hold(holder.kind, held.kind));
            holder.damaged |= !fits;
            holder.held.extend(held.filter(|_| fits));
        }
    }
}

/// A kind is `None` if its keyword is like no command's.
fn may_hold(holder: Option<Kind>, held: Option<Kind>) -> bool {
    match (holder, held) {
        (Some(Kind::If), _) => false,
        (_, None) => true,
        (Some(Kind::Seq), Some(held)) => table::can_be_member(held),
        (_, Some(held)) => held.is_set_up() || held.is_process(),
    }
}
