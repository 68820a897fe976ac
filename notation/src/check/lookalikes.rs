//! Starts that read like body parameters: `init { alpha=0 }` starts the `alpha` chain, and sets no opacity.

use super::flow::{self, Flow, Jump};
use super::graph;
use crate::model::Kind;
use crate::report::Report;
use crate::table;

/// A chain, what its name means for a body, and the parameters that hold that.
const LOOKALIKES: [(Kind, &str, &[&str]); 3] = [
    (Kind::Alpha, "opacity", &["al"]),
    (Kind::Scale, "scale", &["sx", "sy"]),
    (Kind::Rot, "angle", &["ang"]),
];

/// How to give the body that value, if a start of `chain` in such a command may have been meant so.
pub fn advice(command: Kind, chain: Kind, value: &str) -> Option<String> {
    let (_, meaning, names) = LOOKALIKES.iter().find(|row| row.0 == chain)?;
    let is_on_another_scale =
        chain == Kind::Alpha && value.parse().is_ok_and(|value: f64| !(0.0..=1.0).contains(&value));
    let (value, range) = if is_on_another_scale { ("…", ", from 0 to 1") } else { (value, "") };
    let values = names.iter().map(|name| format!("{name}={value}")).collect::<Vec<_>>().join(" ");
    match command {
        Kind::Init => Some(format!("to set the body's {meaning}{range}, write `{values}`")),
        Kind::Draw => Some(format!("to set the body's {meaning}{range}, add `init {{ {values} }}` instead")),
        _ => None,
    }
}

/// Warns of each such start that changes nothing, as its chain starts there on entry anyway.
pub(super) fn warn(flow: &Flow, reached: &[bool], report: &mut Report) {
    let commands = flow.commands;
    let is_set_up = |&index: &usize| commands[index].kind.is_set_up();
    let successors: Vec<Vec<usize>> =
        (0..commands.len()).map(|index| flow.next_set_up(index).into_iter().collect()).collect();
    let started = commands.iter().flat_map(|command| command.starts.iter().copied()).filter(is_set_up);
    let runs_later = graph::reachable(&successors, started.collect());
    let only_on_entry = |&index: &usize| {
        reached[index]
            && commands[index].holder.is_none()
            && !runs_later[index]
            && !flow::is_animated(&commands[index])
    };
    let on_entry: Vec<usize> = (0..commands.len()).filter(is_set_up).filter(only_on_entry).collect();
    for (chain, _, names) in LOOKALIKES {
        let Some(head) = flow.first(chain) else { continue };
        let keyword = table::keyword(chain);
        // After another start of the chain, this one takes it back to its beginning.
        if on_entry
            .iter()
            .any(|&index| ![Jump::None, Jump::To(head)].contains(&flow.starts(index).on((chain, 0))))
        {
            continue;
        }
        for &index in &on_entry {
            let (command, written) = (&commands[index], &flow.source.commands[index]);
            let knows_better = names.iter().any(|name| written.has(name));
            if command.starts.contains(&head)
                && written.numbered.contains(&chain)
                && !knows_better
                && let (Some(given), Some(advice)) = (written.get(keyword), advice(command.kind, chain, "0"))
            {
                let text = format!(
                    "`{keyword}=0` starts the `{keyword}` chain, which starts on entry anyway; {advice}"
                );
                report.warn(given.key, text);
            }
        }
    }
}
