//! Builds each command of a state from its parameters.

use super::lists::{self, Lists};
use super::names::Names;
use super::value::Reader;
use super::{Given, Written, events, guard, held, lookalikes, partners, text, unknown};
use crate::model::{Arg, Command, Kind, Par, Text, Value};
use crate::report::Report;
use crate::table::{self, Range, Type, Unit};
use crate::wording::quoted;
use crate::{identifiers, syntax};

pub(super) fn all(lists: &Lists, names: &Names, report: &mut Report) -> (Vec<Command>, Vec<Written>) {
    let (mut commands, mut written): (Vec<_>, Vec<_>) =
        (0..lists.commands.len()).map(|index| one(index, lists, names, report)).unzip();
    held::check(&mut commands, &mut written, report);
    (commands, written)
}

fn one(index: usize, lists: &Lists, names: &Names, report: &mut Report) -> (Command, Written) {
    let (source, holder) = (lists.commands[index], lists.holders[index]);
    let errors = report.errors.len();
    let command = Command {
        kind: lists::kind_of(source),
        span: source.span,
        order: source.order,
        id: None,
        args: Vec::new(),
        guard: None,
        when: None,
        action: None,
        starts: Vec::new(),
        go: None,
        chance: None,
        repeats: None,
        breaks: false,
        holder,
        held: lists.held[index].clone(),
        is_member: holder.is_some_and(|holder| lists.commands[holder].kind == Some(Kind::Seq)),
        with: false,
    };
    let (mut params, all_known) = identify(source, lists, report);
    let given =
        params.iter().map(|&((name, _), param)| Given { name, key: param.key.span, value: param.place() });
    let written =
        Written { given: given.collect(), numbered: Vec::new(), damaged: source.damaged || !all_known };
    let mut builder = Builder { command, written, lists, lost: false };
    // An event is looked up in the machine that `obj` names, wherever that stands.
    params.sort_by_key(|((_, ty), _)| *ty == Type::Send);
    for (row, param) in params {
        let earlier_errors = report.errors.len();
        if builder.add(row, &mut Reader::new(param, names, report)).is_none() {
            builder.lost = true;
            // If the value does not fit a guessed parameter, the guess was wrong, not the value.
            if table::param(builder.command.kind, &param.key.text).is_none() {
                report.errors.truncate(earlier_errors);
            }
        }
    }
    let Builder { mut command, mut written, lost, .. } = builder;
    partners::check(&mut command, &written, report);
    text::without_frames(&written, report);
    if command.kind == Kind::On && command.args.is_empty() || source.kind.is_none() {
        // Its Rust may use a payload that nothing binds now.
        (command.when, command.action, command.chance) = (None, None, None);
    }
    written.damaged |= lost || report.errors.len() > errors;
    (command, written)
}

/// Finds each parameter in the table, and says whether none had to be left out.
fn identify<'a>(
    source: &'a syntax::Command,
    lists: &Lists,
    report: &mut Report,
) -> (Vec<(table::Param, &'a syntax::Param)>, bool) {
    let kind = lists::kind_of(source);
    let rows: Vec<_> = source.params.iter().map(|param| table::param(kind, &param.key.text)).collect();
    let mut taken: Vec<&str> = rows.iter().flatten().map(|row| row.0).collect();
    taken.sort_unstable();
    taken.dedup();
    let mut found: Vec<(table::Param, &syntax::Param)> = Vec::new();
    let mut all_known = true;
    for (param, row) in source.params.iter().zip(rows) {
        let row = row.or_else(|| {
            let guess = source.kind.and_then(|_| unknown::parameter(source, param, lists, &taken, report));
            taken.extend(guess.map(|row| row.0));
            all_known = false;
            guess
        });
        let Some(row) = row else { continue };
        let Some((_, earlier)) = found.iter().find(|(other, _)| other.0 == row.0) else {
            found.push((row, param));
            continue;
        };
        let (key, earlier) = (&param.key.text, &earlier.key.text);
        let text = match row.1 {
            Type::Guard => "`if` is given twice; join the guards, as in `if=0&1`".to_owned(),
            _ if key == earlier => format!("`{key}` is given twice; remove one"),
            _ => format!("`{key}` is another name for `{earlier}`, which is already given; remove one"),
        };
        report.error(param.key.span, text);
    }
    (found, all_known)
}

struct Builder<'a> {
    command: Command,
    written: Written,
    lists: &'a Lists<'a>,
    /// A parameter was left out of the command.
    lost: bool,
}

impl Builder<'_> {
    fn add(&mut self, (name, ty): table::Param, reader: &mut Reader) -> Option<()> {
        let param = reader.param;
        if param.value.is_empty() && (ty != Type::Flag || param.has_equals) {
            return reader.fail(format!("`{0}` needs a value, as in `{0}={1}`", reader.key(), example(ty)));
        }
        if !param.has_equals && !param.value.is_empty() {
            let text = format!("`=` is missing; write `{}={}`", reader.key(), reader.written());
            reader.report.error(param.place(), text);
        }
        let command = &mut self.command;
        match (name, ty) {
            ("p", Type::Number(unit, range)) => command.chance = Some(reader.number(unit, range)?),
            ("loop", Type::Number(unit, range)) => command.repeats = Some(reader.number(unit, range)?),
            ("break", _) => command.breaks = reader.flag()?,
            ("with", _) => command.with = reader.flag()?,
            ("when", _) => command.when = Some(reader.rust()?),
            ("do", _) => command.action = Some(reader.rust()?),
            (_, Type::Guard) => command.guard = Some(guard::parse(param, self.lists, reader.report)?),
            (_, Type::Id) => command.id = Some(reader.name()?.text),
            (_, Type::State) => command.go = Some(reader.names.state(&reader.name()?, reader.report)?),
            (_, Type::Start(list)) => self.start(list, reader)?,
            ("preload", _) if reader.as_flag().is_none() && !self.written.has("snd") => {
                let sound = Value::Text(reader.text()?);
                self.push("snd", sound, reader);
                self.push(name, Value::Flag, reader);
            }
            (_, Type::Flag) => {
                if reader.flag()? {
                    self.push(name, Value::Flag, reader);
                }
            }
            _ => {
                let value = self.value(ty, reader)?;
                self.push(name, value, reader);
            }
        }
        Some(())
    }

    fn push(&mut self, name: &'static str, value: Value, reader: &Reader) {
        self.command.args.push(Arg { name, span: reader.param.place().first, value });
    }

    fn value(&self, ty: Type, reader: &mut Reader) -> Option<Value> {
        Some(match ty {
            Type::Number(Unit::Milliseconds, range) => Value::Time(reader.number(Unit::Milliseconds, range)?),
            Type::Number(unit, range) => Value::Number(reader.number(unit, range)?),
            Type::FixedText => Value::Text(Text::Literal(reader.name()?.text)),
            Type::Ease if reader.names_a_curve() => reader.curve()?,
            Type::Ease => Value::Ease(reader.ease()?),
            Type::Template => text::template(reader)?,
            Type::Align => text::align(reader)?,
            Type::Colour => Value::Colour(reader.colour()?),
            Type::Path => Value::Path(reader.path()?),
            Type::Op => Value::Op(reader.op()?),
            Type::Par => Value::Par(reader.par(self.written.has("obj") || self.command.kind == Kind::Set)?),
            Type::VarName => Value::Par(Par::Var(reader.names.var(&reader.name()?.text)?)),
            Type::Pattern => events::pattern(reader)?,
            Type::Send => self.send(reader)?,
            _ => Value::Text(reader.text()?),
        })
    }

    fn start(&mut self, list: Kind, reader: &mut Reader) -> Option<()> {
        let keyword = table::keyword(list);
        if self.command.kind == Kind::Exit && list.is_process() {
            let text = format!(
                "`exit` cannot start `{keyword}`, as leaving the state stops every chain; start it in the next state"
            );
            reader.report.error(reader.param.key.span, text);
            return None;
        }
        let name = if let [token] = &reader.param.value[..] { crate::parse::name(token) } else { None };
        let is_fraction =
            |text: &str| text.starts_with(|c: char| c.is_ascii_digit()) && !lists::is_number(text.trim());
        let advice = lookalikes::advice(self.command.kind, list, &reader.written())
            .map_or_else(String::new, |advice| format!("; {advice}"));
        let Some(name) = name.filter(|name| !is_fraction(&name.text)) else {
            return reader.fail(format!("`{keyword}=` starts this state's `{keyword}` list, so it takes a command's number or id{advice}"));
        };
        let is_number = lists::is_number(name.text.trim());
        // A var or a constant is a value too, if the state has nothing that it could be the id of.
        let is_value = is_number || !self.lists.has_ids(list) && reader.is_named_number();
        let advice = Some(advice).filter(|advice| is_value && !advice.is_empty());
        self.command.starts.push(self.lists.find_or_advise(list, &name, advice, reader.report)?);
        self.written.numbered.extend(is_number.then_some(list));
        Some(())
    }

    fn send(&self, reader: &mut Reader) -> Option<Value> {
        if self.command.kind == Kind::Set && !self.written.has("obj") {
            return events::to_oneself(reader);
        }
        let (name, fields) = reader.event()?;
        let peer = match self.command.arg("obj")? {
            _ if reader.names.is_script => Ok(None),
            Value::Text(Text::Literal(object)) => reader.names.peer(object).map(Some).ok_or_else(|| {
                let object = quoted(super::names::unscoped(object));
                format!(
                    "`ev` needs to know which machine {object} is; add a line such as `obj {object}: Gate;`"
                )
            }),
            _ => Err("`ev` needs to know which machine gets it, so `obj` must be a name with an `obj` line"
                .to_owned()),
        };
        let peer = match peer {
            Ok(peer) => peer,
            Err(_) if reader.names.incomplete => return None,
            Err(text) => return reader.fail(text),
        };
        let Some(mut variant) = identifiers::exact(&name.text, name.span) else {
            return reader.fail(format!(
                "{} cannot be an event's name; write it as on its `event` line",
                quoted(&name.text)
            ));
        };
        variant.set_span(name.span);
        Some(Value::Send { peer, variant, fields })
    }
}

fn example(ty: Type) -> &'static str {
    match ty {
        Type::Number(_, Range::Repeats) => "-1",
        Type::Number(_, Range::Fraction | Range::Opacity | Range::Colour | Range::Rebound) => "0.5",
        Type::Number(Unit::Milliseconds, _) => "200",
        Type::Number(..) | Type::Flag => "1",
        Type::Text | Type::FixedText | Type::VarName | Type::State | Type::Id => "\"name\"",
        Type::Ease => "quad_out",
        Type::Template => "\"Score: {score}\"",
        Type::Align => "left",
        Type::Colour => "\"#f80\"",
        Type::Path => "[(100, 0), (100, 50)]",
        Type::Op => "\">\"",
        Type::Par => "\"x\"",
        Type::Pattern | Type::Send => "Reload",
        Type::Guard | Type::Start(_) => "0",
        Type::Rust => "(…)",
    }
}
