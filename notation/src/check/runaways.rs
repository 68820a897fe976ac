//! Warns of the runaways that a rehearsal finds. `zero_time` has refused the plainest ones before.

use super::flow::{self, Flow};
use super::pace::{Body, Pace};
use super::rehearsal::{At, Rehearsal};
use crate::limits;
use crate::model::{Command, Kind, StateId};
use crate::report::Report;
use crate::wording::{list, quoted};
use std::collections::BTreeSet;

/// What can set an instant going.
#[derive(Clone, Copy)]
enum Opening {
    Spawn(StateId),
    Fire(At),
}

/// `reached` says, for each state, which of its commands can run.
pub(super) fn warn(flows: &[Flow], reached: &[Vec<bool>], report: &mut Report) {
    let commands = flows.iter().enumerate().flat_map(|(id, flow)| {
        let opens = move |&index: &usize| reached[id][index] && can_open(&flow.commands[index]);
        (0..flow.commands.len()).filter(opens).map(move |index| Opening::Fire((id, index)))
    });
    let mut blamed = BTreeSet::new();
    let mut budget = limits::REHEARSED;
    for opening in (0..flows.len()).map(Opening::Spawn).chain(commands) {
        for answer in [false, true] {
            let mut rehearsal = Rehearsal::new(flows, answer);
            match opening {
                Opening::Spawn(state) => rehearsal.spawn_in(state),
                Opening::Fire(at) => rehearsal.fire(at),
            }
            if let Some(culprits) = rehearsal.settle(&blamed, budget) {
                if blamed.is_disjoint(&culprits) {
                    name(flows, &culprits, report);
                }
                blamed.extend(culprits);
            }
            let Some(left) = budget.checked_sub(rehearsal.effort) else { return };
            budget = left;
            if rehearsal.guesses == 0 {
                break;
            }
        }
    }
}

/// Whether the command may fire in another instant than the one in which it began.
fn can_open(command: &Command) -> bool {
    match command.kind {
        Kind::If | Kind::Exit => false,
        kind if kind.is_set_up() => flow::is_animated(command) && !flow::loops_for_ever(command),
        kind if !kind.is_process() || flow::is_guarded(command) => true,
        // Its last member does.
        Kind::Seq => false,
        _ => !flow::is_endless(command) && Body::default().begin(command) != Pace::Instant,
    }
}

fn name(flows: &[Flow], culprits: &BTreeSet<At>, report: &mut Report) {
    let command = |&&(state, index): &&At| &flows[state].commands[index];
    let turns_back = |at: &&At| command(at).go.is_some() || flow::may_loop(command(at));
    let Some(blamed) = culprits.iter().find(turns_back).or(culprits.first()) else { return };
    let labels = culprits.iter().map(|&(state, index)| {
        format!("{} of {}", flows[state].label(index), quoted(&flows[state].state.name))
    });
    let has_speed = |at: &At| ["v", "vr", "va", "vs"].iter().any(|name| command(&at).arg(name).is_some());
    let hint =
        if culprits.iter().any(has_speed) { ", as a speed takes none once no way is left" } else { "" };
    let text = format!(
        "no time passes in {}{hint}, so more than {} commands run in one instant, which is a runaway; give a process on the way a time `t`",
        list(labels),
        limits::WORK
    );
    report.warn(command(&blamed).span, text);
}
