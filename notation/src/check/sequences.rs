//! What the text alone tells of the time that a `seq` takes.

use super::flow::{self, Flow};
use super::zero_time::{self, Entry, Length};
use crate::model::{Command, Kind};
use std::ops::Range;

/// The members from `first` on that start together, in a `seq` that holds `members`.
pub fn group(commands: &[Command], members: &Range<usize>, first: usize) -> Range<usize> {
    first..(first + 1..members.end).find(|&member| !commands[member].with).unwrap_or(members.end)
}

fn groups<'a>(flow: &'a Flow, seq: usize) -> impl Iterator<Item = Range<usize>> + 'a {
    let members = &flow.commands[seq].held;
    members.clone().filter(|&it| !flow.commands[it].with).map(|first| group(flow.commands, members, first))
}

/// Whether a member can cut the state's other commands, or be cut by them.
fn shares_a_chain(flow: &Flow, member: &Command) -> bool {
    member.kind.is_process() && !member.waits_apart() && flow.has_list_of(member.kind)
}

/// Whether a member does anything that another chain, or the choice of the next state, could depend on.
pub(super) fn acts(flow: &Flow, index: usize) -> bool {
    let member = &flow.commands[index];
    member.go.is_some() || !member.starts.is_empty() || flow.is_damaged(index) || shares_a_chain(flow, member)
}

fn member_length(flow: &Flow, index: usize) -> Length {
    match &flow.commands[index] {
        member if member.kind.is_process() => zero_time::length(flow, index),
        member if member.kind.is_set_up() && !flow::is_animated(member) => Length::Instant,
        // An input may come in the same instant, and another `draw` may replace an animation.
        _ => Length::Unsure,
    }
}

/// The length of a group that does not act.
fn quiet_length(flow: &Flow, group: Range<usize>) -> Length {
    let has = |length| group.clone().any(|member| member_length(flow, member) == length);
    match () {
        () if group.clone().any(|member| acts(flow, member)) => Length::Unsure,
        () if has(Length::Timed) => Length::Timed,
        () if has(Length::Unsure) => Length::Unsure,
        () => Length::Instant,
    }
}

/// `Timed` only if none of its members acts before time has passed.
pub(super) fn length(flow: &Flow, seq: usize) -> Length {
    let mut lengths = groups(flow, seq).map(|group| quiet_length(flow, group));
    lengths.find(|&length| length != Length::Instant).unwrap_or(Length::Instant)
}

/// Where a `seq` whose length is unsure leads in the instant of its start.
pub(super) fn entry(flow: &Flow, seq: usize) -> Entry {
    let Some(group) = groups(flow, seq).find(|group| quiet_length(flow, group.clone()) != Length::Instant)
    else {
        return Entry::Unsure;
    };
    let member = &flow.commands[group.start];
    let is_certain = group.len() == 1
        && member_length(flow, group.start) == Length::Instant
        && !(flow::is_guarded(member) || flow.is_damaged(group.start) || shares_a_chain(flow, member))
        && member.starts.is_empty()
        && member.kind != Kind::Draw;
    if is_certain { zero_time::leaves(flow, group.start) } else { Entry::Unsure }
}
