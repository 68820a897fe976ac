//! Rehearses a `seq`, which is among the running commands for as long as it has a cursor.

use super::super::pace::Pace;
use super::super::{flow, sequences};
use super::{At, MOST_GUESSES, Rehearsal};
use crate::limits;
use crate::model::{Kind, StateId};

impl Rehearsal<'_> {
    pub(super) fn begin_sequence(&mut self, at: At) {
        self.cursors.insert(at.0, (at.1, self.command(at).held.start));
        self.running.push((at, Pace::Timed));
        if !self.advancing {
            self.advance(at);
        }
    }

    /// If the command that opens an instant is a member, puts its `seq` behind it.
    pub(super) fn resume_at(&mut self, at @ (state, index): At) {
        let Some(seq) = self.command(at).holder.filter(|_| self.command(at).is_member) else { return };
        let (commands, sequence) = (self.flows[state].commands, self.command((state, seq)));
        let group = sequences::group(commands, &sequence.held, index);
        // The others of its group may still be running.
        if (commands[index].with || group.len() > 1) && !self.guess() {
            return;
        }
        if flow::may_loop(sequence) && self.guess() {
            self.passes.insert((state, seq), f64::INFINITY);
        }
        self.cursors.insert(state, (seq, group.end));
        self.running.push(((state, seq), Pace::Timed));
    }

    /// Whether it is a running `seq` that waits for no member.
    pub(super) fn is_at_rest(&self, at @ (state, seq): At) -> bool {
        let is_member = |other: At| other.0 == state && self.command(at).held.contains(&other.1);
        let jump = self.finishing.and_then(|(other, jump)| Some((other.0, jump?)));
        self.cursors.get(&state).is_some_and(|cursor| cursor.0 == seq)
            && !self.running.iter().map(|it| it.0).chain(jump).any(is_member)
    }

    pub(super) fn cut_members(&mut self, state: StateId) {
        let commands = self.flows[state].commands;
        self.cursors.remove(&state);
        let is_cut = |at: At| at.0 == state && commands[at.1].is_member && commands[at.1].kind != Kind::Call;
        self.running.retain(|&(at, _)| !is_cut(at));
    }

    /// Begins groups until one must be waited for. After the last, the `seq` is due.
    pub(super) fn advance(&mut self, at @ (state, seq): At) {
        let (commands, sequence) = (self.flows[state].commands, self.command(at));
        self.suspect(at);
        self.advancing = true;
        'groups: while self.is_at_rest(at) && self.work <= limits::WORK && self.guesses <= MOST_GUESSES {
            let first = self.cursors[&state].1;
            if first == sequence.held.end {
                self.cursors.remove(&state);
                let pace = if flow::is_guarded(sequence) { Pace::Unsure } else { Pace::Instant };
                self.running.iter_mut().filter(|it| it.0 == at).for_each(|it| it.1 = pace);
                break;
            }
            for member in sequences::group(commands, &sequence.held, first) {
                self.cursors.insert(state, (seq, member + 1));
                match commands[member].kind {
                    kind if kind.is_process() => self.start((state, member)),
                    kind if kind.is_set_up() => drop(self.perform((state, member))),
                    _ => self.running.push(((state, member), Pace::Timed)),
                }
                if self.cursors.get(&state) != Some(&(seq, member + 1)) {
                    break 'groups;
                }
            }
        }
        self.advancing = false;
    }
}
