//! The numbering of one state's commands, and their ids.

use crate::model::Kind;
use crate::report::Report;
use crate::syntax::{Command, Name, State};
use crate::wording::{code, fold, list, quoted};
use crate::{limits, parse, table};
use std::collections::HashMap;
use std::ops::Range;

pub struct Lists<'a> {
    state: &'a State,
    /// The commands that fit within the limit, then those that they hold.
    pub commands: Vec<&'a Command>,
    /// Beside `commands`: which holds each, and which each holds.
    pub holders: Vec<Option<usize>>,
    pub held: Vec<Range<usize>>,
    /// For each kind, indices into `commands`.
    by_kind: [Vec<usize>; table::COMMANDS.len()],
    ids: Vec<(Kind, String)>,
    by_id: HashMap<(Kind, String), usize>,
}

/// A command without a kind is read as a `call`, which keeps its edge and its Rust.
pub fn kind_of(command: &Command) -> Kind {
    command.kind.unwrap_or(Kind::Call)
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> Lists<'a> {
    pub fn new(state: &'a State, report: &mut Report) -> Self {
        let by_kind = std::array::from_fn(|_| Vec::new());
        let mut lists = Lists {
            state,
            commands: Vec::new(),
            holders: Vec::new(),
            held: Vec::new(),
            by_kind,
            ids: Vec::new(),
            by_id: HashMap::new(),
        };
        let mut overflowed = false;
        for command in &state.commands {
            let kind = kind_of(command);
            let list = &mut lists.by_kind[kind as usize];
            if list.len() < limits::LIST {
                list.push(lists.commands.len());
                lists.declare_id(command, report);
                lists.commands.push(command);
            } else if !std::mem::replace(&mut overflowed, true) {
                let (most, keyword) = (limits::LIST, table::keyword(kind));
                let text = format!("a state has at most {most} `{keyword}` commands; go on in another state");
                report.error(command.span, text);
            }
        }
        lists.holders = vec![None; lists.commands.len()];
        while let Some(&holder) = lists.commands.get(lists.held.len()) {
            let first = lists.commands.len();
            lists.commands.extend(&holder.held);
            lists.holders.resize(lists.commands.len(), Some(lists.held.len()));
            lists.held.push(if holder.held.is_empty() { 0..0 } else { first..lists.commands.len() });
        }
        lists
    }

    /// Whether commands may be missing from the lists, so that their numbering is in doubt.
    pub fn is_incomplete(&self) -> bool {
        self.state.incomplete || self.by_kind.iter().map(Vec::len).sum::<usize>() < self.state.commands.len()
    }

    fn declare_id(&mut self, command: &Command, report: &mut Report) {
        let Some(param) = command.params.iter().find(|param| fold(&param.key.text) == "id") else { return };
        let [token] = &param.value[..] else { return };
        let Some(Name { text, span }) = parse::name(token) else { return };
        let key = (kind_of(command), text);
        if is_number(&key.1) {
            report.error(span, "an `id` is a name, such as `id=back`; commands are already numbered from 0");
        } else if self.by_id.contains_key(&key) {
            let (state, keyword) = (quoted(&self.state.name.text), table::keyword(key.0));
            let text = format!("state {state} has another `{keyword}` with the id `{}`; rename one", key.1);
            report.error(span, text);
        } else {
            self.by_id.insert(key.clone(), self.commands.len());
            self.ids.push(key);
        }
    }

    pub fn has_ids(&self, kind: Kind) -> bool {
        self.ids.iter().any(|id| id.0 == kind)
    }

    /// The command's number in its list.
    pub fn number(&self, command: &Command) -> usize {
        self.by_kind[kind_of(command) as usize]
            .partition_point(|&index| self.commands[index].order < command.order)
    }

    /// The command that a number or an id stands for.
    pub fn find(&self, kind: Kind, name: &Name, report: &mut Report) -> Option<usize> {
        self.find_or_advise(kind, name, None, report)
    }

    /// As [`Self::find`], with another ending for the message.
    pub fn find_or_advise(
        &self,
        kind: Kind,
        name: &Name,
        ending: Option<String>,
        report: &mut Report,
    ) -> Option<usize> {
        let commands = &self.by_kind[kind as usize];
        let text = name.text.trim();
        let found = if is_number(text) {
            text.parse().ok().and_then(|number: usize| commands.get(number))
        } else {
            self.by_id.get(&(kind, text.to_owned()))
        };
        if found.is_some() || self.is_incomplete() {
            return found.copied();
        }
        let (state, keyword) = (quoted(&self.state.name.text), table::keyword(kind));
        let is_held =
            |(command, holder): (&&Command, &Option<usize>)| holder.is_some() && kind_of(command) == kind;
        let has = match commands.len() {
            0 if self.commands.iter().zip(&self.holders).any(is_held) => {
                format!(
                    "state {state} has `{keyword}` commands only inside others, where they have no numbers"
                )
            }
            0 => format!("state {state} has no `{keyword}` commands"),
            1 => format!("state {state} has 1 `{keyword}` command (number 0)"),
            count => format!("state {state} has {count} `{keyword}` commands (numbers 0 to {})", count - 1),
        };
        let message = if is_number(text) {
            format!("{has}, so there is no number {text}{}", ending.unwrap_or_default())
        } else if let Some(ending) = ending {
            format!("no `{keyword}` in state {state} has the id `{text}`{ending}")
        } else {
            let ids: Vec<&str> = self.ids.iter().filter(|id| id.0 == kind).map(|id| id.1.as_str()).collect();
            let advice = match report.nearest(text, ids.iter().copied()) {
                Some(guess) => format!("did you mean `{guess}`?"),
                None if ids.is_empty() => format!("name one with `{keyword} {{ id={text} … }}`"),
                None => format!("the ids are {}", list(ids.into_iter().map(code))),
            };
            format!("no `{keyword}` in state {state} has the id `{text}`; {advice}")
        };
        report.error(name.span, message);
        None
    }
}
