//! Loops whose chain does not run on from its command 0 to the command that loops.

use super::flow::{self, Flow};
use super::{graph, reach};
use crate::report::Report;
use crate::table;

pub(super) fn warn(flow: &Flow, reached: &[bool], report: &mut Report) {
    // Nothing but its holder starts a list that is held, so its loops have no such trouble.
    let mut heads: Vec<usize> =
        flow.outer_heads().filter(|&head| flow.commands[head].kind.is_process()).collect();
    heads.sort_by_key(|&head| flow.commands[head].kind);
    for head in heads {
        let keyword = table::keyword(flow.commands[head].kind);
        let mut from_head = None;
        // The first command that the chain does not run on from, and the command after the latest such.
        let (mut barrier, mut stretch) = (None, 0);
        for index in flow.onwards(head) {
            let command = &flow.commands[index];
            if let (Some((stop, reason)), Some(given)) = (barrier, flow.source.commands[index].get("loop"))
                && reached[index]
                && flow::may_loop(command)
            {
                let from_head =
                    from_head.get_or_insert_with(|| graph::reachable(&reach::successors(flow), vec![head]));
                let for_ever = flow::loops_for_ever(command);
                let outcome = match (from_head[index], for_ever) {
                    (true, true) => None,
                    (true, false) => Some("only a start leads back here, which begins the count again"),
                    (false, _) => Some("nothing repeats"),
                };
                if let Some(outcome) = outcome {
                    let lost = if command.go.is_some() { ", and this `go` is never taken" } else { "" };
                    let advice = if for_ever {
                        format!(
                            "to go back to number {stretch}, write `{keyword}={stretch}` in place of the `loop`"
                        )
                    } else {
                        "give the commands that repeat a state of their own, where they begin at 0".to_owned()
                    };
                    let text = format!(
                        "`loop` goes back to the chain's command 0, but {} {reason}, so {outcome}{lost}; {advice}",
                        flow.label(stop)
                    );
                    report.warn(given.key, text);
                }
            }
            if let Some(reason) = reach::obstacle(flow, index) {
                barrier.get_or_insert((index, reason));
                stretch = flow.next[index].map_or(0, |next| flow.numbers[next]);
            }
        }
    }
}
