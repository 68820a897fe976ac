//! Set-up lists that start one another, and loops that a jump would cut short.

use super::flow::{self, Effect, Flow, Jump};
use super::graph;
use crate::report::Report;
use crate::wording::{circle, quoted};
use crate::{limits, table};

/// Works out the effect of each set-up list, unless they start one another without end.
pub(super) fn follow_set_up_lists(flow: &mut Flow, report: &mut Report) -> bool {
    let commands = flow.commands;
    // An animation's starts fire when it ends, so they are not calls.
    let runs_at_once =
        |index: usize| commands[index].kind.is_set_up() && !flow::is_animated(&commands[index]);
    let calls = |index: usize| {
        let starts = if runs_at_once(index) { &commands[index].starts[..] } else { &[] };
        starts.iter().copied().filter(|&target| commands[target].kind.is_set_up())
    };
    let next =
        |flow: &Flow, index: usize| flow.next_set_up(index).filter(|_| commands[index].kind.is_set_up());
    let successors: Vec<Vec<usize>> =
        (0..commands.len()).map(|index| calls(index).chain(next(flow, index)).collect()).collect();
    let search = graph::depth_first(&successors);
    let state = quoted(&flow.state.name);
    for cycle in search.cycles.iter().filter(|cycle| !cycle.iter().any(|&index| flow.is_damaged(index))) {
        let last = cycle[cycle.len() - 1];
        let start = flow.source.commands[last].get(table::keyword(commands[cycle[0]].kind));
        let steps = circle(cycle.iter().map(|&index| flow.label(index)).collect());
        let text = format!(
            "set-up lists of state {state} start each other in a circle: {steps}; remove a start, or end a list earlier with `break`"
        );
        report.error(start.map_or(commands[last].span, |given| given.key), text);
    }
    if !search.cycles.is_empty() {
        return false;
    }

    let mut depths = vec![0; commands.len()];
    for index in search.finished.into_iter().filter(|&index| commands[index].kind.is_set_up()) {
        let (command, next) = (&commands[index], next(flow, index));
        let own_depth = calls(index).map(|target| depths[target] + 1).max().unwrap_or(0);
        if own_depth > limits::DEPTH {
            let text = format!(
                "set-up lists start one another at most {} deep; let a list run on instead",
                limits::DEPTH
            );
            report.error(command.span, text);
            return false;
        }
        depths[index] = own_depth.max(next.map_or(0, |next| depths[next]));
        let (own, rest) =
            (flow.set_up(index), next.map_or(Effect::default(), |next| flow.lists[next].clone()));
        flow.lists[index] = match (flow::is_guarded(command), flow::ends_list(command)) {
            (false, _) => own.then(rest),
            (true, false) => own.perhaps().then(rest),
            (true, true) => own.then(rest).perhaps(),
        };
    }
    true
}

pub(super) fn loops_that_jump(flow: &Flow, report: &mut Report) {
    for (index, command) in flow.commands.iter().enumerate() {
        let loops = command.kind.is_process() && flow::may_loop(command) && !flow.is_damaged(index);
        if !loops || flow.starts(index).on(command.track()) == Jump::None {
            continue;
        }
        let (written, keyword) = (&flow.source.commands[index], table::keyword(command.kind));
        let how = if written.has(keyword) {
            format!("`{keyword}=`")
        } else if command.held.clone().any(|held| flow.commands[held].track() == command.track()) {
            format!("the `{keyword}` that it holds")
        } else {
            "a set-up list that it starts".to_owned()
        };
        let text = format!(
            "`loop` sends the `{keyword}` chain back to command 0, but {how} also makes that chain jump; keep one of them"
        );
        report.error(written.get("loop").map_or(command.span, |given| given.key), text);
    }
}
