//! Answers an `if` that tests a group's members one by one, and spares those who ask at the same moment the work.

use super::groups::WHOLE_STAGE;
use super::tree::Reader;
use super::{Group, NameId, ObjectIndex, PoolId, Scene};
use crate::operand::{Op, Par};
use crate::time::Time;
use alloc::vec::Vec;

/// Groups up to this size are simply tested, and so many questions are remembered.
const FEW: usize = 8;

/// What is asked, without the comparison, in which askers may differ.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Subject {
    group: Group,
    state: Option<NameId>,
    par: Option<Par>,
    /// The asker's, whose names `par` refers to.
    pool: PoolId,
}

/// The lowest and the highest of some values.
#[derive(Clone, Copy, Debug)]
struct Bounds(f32, f32);

impl Bounds {
    const EMPTY: Self = Self(f32::INFINITY, f32::NEG_INFINITY);
    const UNKNOWN: Self = Self(f32::NEG_INFINITY, f32::INFINITY);

    fn widen(&mut self, value: f32) {
        *self = Self(self.0.min(value), self.1.max(value));
    }

    fn allow(self, op: Op, value: f32) -> bool {
        let Self(low, high) = self;
        low <= high
            && match op {
                Op::Eq => low <= value && value <= high,
                _ => op.holds(low, value) || op.holds(high, value),
            }
    }
}

#[derive(Clone, Copy, Debug)]
struct Poll {
    subject: Subject,
    /// No member's value is outside them.
    bounds: Bounds,
    /// The member that passed last, which is tried first.
    passed: ObjectIndex,
}

/// What is known at one moment.
#[derive(Debug, Default)]
pub struct Polls {
    known: Vec<Poll>,
    /// The clock and `Names::revision`.
    moment: (Time, u64),
}

clone_reusing_memory!(Polls { known, moment });

impl Scene {
    /// Whether any of a group is in the state and passes the test, whose `Par` is what `meaning_in` gave.
    pub fn poll(
        &mut self,
        asker: ObjectIndex,
        group: Group,
        state: Option<NameId>,
        test: Option<(Par, Op, f32)>,
    ) -> bool {
        let subject = Subject { group, state, par: test.map(|test| test.0), pool: self.node(asker).pool() };
        let (op, value) = test.map_or((Op::Eq, 0.0), |(_, op, value)| (op, value));
        if self.members_of(group).nth(FEW).is_none() {
            return self.first_to_pass(subject, op, value).is_ok();
        }
        let place = self.recall_poll(subject);
        let Poll { bounds, passed, .. } = self.polls.known[place];
        if !bounds.allow(op, value) {
            return false;
        }
        if self.value_if_member(subject, passed).is_some_and(|own| op.holds(own, value)) {
            return true;
        }
        let found = self.first_to_pass(subject, op, value);
        match found {
            Ok(member) => self.polls.known[place].passed = member,
            Err(bounds) => self.polls.known[place].bounds = bounds,
        }
        found.is_ok()
    }

    /// Must follow a tick, so that changes are listed only while there are questions.
    #[inline]
    pub fn end_polls(&mut self) {
        if self.tree.changes.is_read_by(Reader::Polls) {
            self.tree.changes.end(Reader::Polls);
        }
    }

    /// Brings what is known up to date, and returns the place of this subject in it.
    fn recall_poll(&mut self, subject: Subject) -> usize {
        let moment = (self.now, self.names.revision());
        if self.tree.changes.begin(Reader::Polls) || self.polls.moment != moment {
            self.polls.known.clear();
            self.polls.moment = moment;
        }
        while let Some(changed) = self.tree.changes.take(Reader::Polls) {
            for place in 0..self.polls.known.len() {
                if let Some(value) = self.value_if_member(self.polls.known[place].subject, changed) {
                    self.polls.known[place].bounds.widen(value);
                }
            }
        }
        let known = &mut self.polls.known;
        known.iter().position(|poll| poll.subject == subject).unwrap_or_else(|| {
            if known.len() == FEW {
                known.remove(0);
            }
            known.push(Poll { subject, bounds: Bounds::UNKNOWN, passed: ObjectIndex::NONE });
            known.len() - 1
        })
    }

    /// `Err` holds the bounds of all the members' values.
    fn first_to_pass(&self, subject: Subject, op: Op, value: f32) -> Result<ObjectIndex, Bounds> {
        let mut bounds = Bounds::EMPTY;
        for member in self.members_of(subject.group) {
            match self.value_of_member(subject, member) {
                Some(own) if op.holds(own, value) => return Ok(member),
                Some(own) => bounds.widen(own),
                None => {}
            }
        }
        Err(bounds)
    }

    fn value_if_member(&self, subject: Subject, index: ObjectIndex) -> Option<f32> {
        let (Group { key, head, .. }, node) = (subject.group, self.node(index.some()?));
        let is_within = key.scope == WHOLE_STAGE || self.tree.is_within(node.parent(), key.scope);
        let is_member = node.name() == key.name && (is_within || head == Some(index));
        if is_member { self.value_of_member(subject, index) } else { None }
    }

    /// `None` if it is not in the state, or lacks the var. With no parameter to read, it is 0.
    fn value_of_member(&self, subject: Subject, member: ObjectIndex) -> Option<f32> {
        if subject.state.is_some_and(|state| !self.is_in_named(member, state)) {
            return None;
        }
        let par = match subject.par {
            None => return Some(0.0),
            Some(Par::Foreign(listed)) => {
                let name = self.pool_at(subject.pool).listed.ids[usize::from(listed)];
                Par::Var(self.pool(member)?.var_names.position(name)?)
            }
            Some(par) => par,
        };
        Some(self.read(member, par))
    }
}
