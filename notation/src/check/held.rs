//! The rules for commands that stand inside others, and for the members of a `seq`.

use super::Written;
use super::flow::{self, Flow};
use super::pace::{self, Pace};
use super::partners::literal;
use crate::model::{Command, Kind, Number, Track};
use crate::report::Report;
use crate::table;
use std::collections::BTreeSet;

/// Refuses what held commands do not take, and has each holder start the lists that it holds.
pub(super) fn check(commands: &mut [Command], written: &mut [Written], report: &mut Report) {
    for index in 0..commands.len() {
        let errors = report.errors.len();
        parameters(&mut commands[index], &written[index], report);
        let holder = commands[index].holder.map(|holder| &commands[holder]);
        let mut holders = std::iter::successors(holder, |it| Some(&commands[it.holder?]));
        let (command, keyword) = (&commands[index], table::keyword(commands[index].kind));
        let first_lasting = holders.find(|holder| !holder.kind.is_set_up());
        if command.kind.is_process() && first_lasting.is_some_and(|holder| holder.kind == Kind::Exit) {
            let text = format!(
                "`exit` cannot hold `{keyword}`, as leaving the state stops every chain; write it in the next state"
            );
            report.error(command.span, text);
        }
        if command.kind == Kind::Seq {
            groups(&commands[command.held.clone()], &written[command.held.clone()], report);
        } else {
            let mut seen = BTreeSet::new();
            let heads: Vec<usize> =
                command.held.clone().filter(|&held| seen.insert(commands[held].track())).collect();
            commands[index].starts.splice(..0, heads);
        }
        written[index].damaged |= report.errors.len() > errors;
    }
}

fn parameters(command: &mut Command, written: &Written, report: &mut Report) {
    let mut refuse = |name: &str, applies: bool, text: &str| {
        written.get(name).filter(|_| applies).inspect(|given| report.error(given.key, text)).is_some()
    };
    let text = "a command inside another has no id, as only its holder starts it; remove the id, or move the command out";
    refuse("id", command.holder.is_some(), text);
    let text = "a member of a `seq` takes no `break`; end the `seq` here, and write the rest in another";
    command.breaks &= !refuse("break", command.is_member, text);
    let text =
        "a process in a `seq` takes no `loop`; put `loop` on the `seq`, which runs all its members again";
    if refuse("loop", command.is_member && command.kind.is_process(), text) {
        command.repeats = None;
    }
    let text = "`with` joins a member of a `seq` to the one before it, and this command is not in a `seq`; remove it";
    command.with &= !refuse("with", !command.is_member, text);
}

fn groups(members: &[Command], written: &[Written], report: &mut Report) {
    let mut tracks: BTreeSet<Track> = BTreeSet::new();
    for (number, (member, written)) in members.iter().zip(written).enumerate() {
        let with = written.get("with").filter(|_| member.with);
        if let Some(with) = with.filter(|_| number == 0) {
            let text = "`with` joins a member to the one before it, and this is the first; put `with` on the next one";
            report.error(with.key, text);
        }
        if with.is_none() {
            tracks.clear();
        }
        let has_chain = member.kind.is_process() && !member.waits_apart() && !written.damaged;
        if let Some(with) = with.filter(|_| has_chain && tracks.contains(&member.track())) {
            let keyword = table::keyword(member.kind);
            let text = format!(
                "this group has another `{keyword}` on the same chain, which this one would cut at once; remove `with`, or join the two"
            );
            report.error(with.key, text);
        }
        tracks.extend(has_chain.then(|| member.track()));
    }
}

/// Warns of each list of processes that starts just as its state is left.
pub(super) fn warn(flow: &Flow, reached: &[bool], report: &mut Report) {
    for (index, command) in flow.commands.iter().enumerate() {
        let Some(holder) = command.holder.filter(|_| command.kind.is_process() && reached[index]) else {
            continue;
        };
        // One that takes no time has made its change by then.
        let is_lost = pace::written(command) != Some(Pace::Instant) || literal(command, "t").is_none();
        if !is_lost || !flow.commands[holder].starts.contains(&index) {
            continue;
        }
        let runs_with_its_holder =
            |command: &Command| command.kind.is_set_up() && !flow::is_animated(command) && !command.is_member;
        let mut firing = std::iter::successors(Some(holder), |&inner| {
            flow.commands[inner].holder.filter(|_| runs_with_its_holder(&flow.commands[inner]))
        });
        if let Some(leaver) = firing.find(|&holder| always_leaves(flow, &flow.commands[holder])) {
            let (keyword, leaver) = (table::keyword(command.kind), flow.label(leaver));
            let text = format!(
                "this `{keyword}` is cut at once, as {leaver} has `go`; move the `go` into the `{keyword}`, or the \
                 `{keyword}` into the next state. If a `}}` is missing before it, add that"
            );
            report.warn(command.span, text);
        }
    }
}

fn always_leaves(flow: &Flow, command: &Command) -> bool {
    command.go.is_some_and(|target| flow.is_left_for(target))
        && matches!(command.chance, None | Some(Number::Literal(1.0)))
        && !(command.kind.is_process() && flow::may_loop(command))
}
