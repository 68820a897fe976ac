//! The set-up commands that a reload applies again when they are edited.

use crate::pieces::Links;
use crate::program::Program;
use crate::routine::{Call, Computed};
use kareta::__private::live::{self, Revision};
use kareta::__private::terms::{C, Key, Turn};
use kareta_notation::plan::Plan;
use kareta_notation::table;

struct SetUp {
    call: Call,
    /// The bit of the part that each operand belongs to.
    parts: Vec<(Key, u32)>,
    /// By part.
    digests: Vec<Option<u32>>,
    always_runs: bool,
}

impl SetUp {
    fn is_in(&self, parts: u32, key: Key) -> bool {
        self.parts.iter().any(|&(own, bit)| own == key && parts & bit != 0)
    }

    fn bits(&self, is_wanted: impl Fn(usize, u32) -> bool) -> u32 {
        let written = self.digests.iter().enumerate().filter_map(|(part, digest)| Some((part, (*digest)?)));
        written.filter(|&(part, digest)| is_wanted(part, digest)).fold(0, |bits, (part, _)| bits | 1 << part)
    }
}

/// In the order of their numbers.
pub struct SetUps(Vec<SetUp>);

impl SetUps {
    pub fn of(plan: &Plan<'_>, links: &Links) -> Self {
        let all = plan.set_ups().into_iter().map(|planned| {
            let (call, row) =
                (links.call(planned.call), table::own_params(plan.commands[planned.command].kind));
            let part = |key: Key| row.iter().position(|param| planned.is_divisible && param.0 == key.name());
            let parts = call.operands.iter().map(|&(key, _)| (key, 1 << part(key).unwrap_or(0))).collect();
            SetUp { call, parts, digests: planned.digests, always_runs: planned.always_runs }
        });
        Self(all.collect())
    }

    fn find(&self, command: C) -> Option<&SetUp> {
        self.0.binary_search_by_key(&command, |set_up| set_up.call.command).ok().map(|found| &self.0[found])
    }

    pub fn run(&self, turn: &mut Turn<'_>, command: C, parts: u32) {
        if let Some(set_up) = self.find(command) {
            set_up.call.make_with(turn, |key| set_up.is_in(parts, key));
        }
    }
}

/// What the runtime needs to know of the new version's set-up commands; nothing if none has been edited.
pub fn compare(old: &Program, new: &Program) -> Vec<live::SetUp> {
    let (before, after) = (old.graph(), new.graph());
    let mut olds = vec![None; after.states.len()];
    for state in before.states {
        if let Some(own) = after.state_once_named(state.name).map(|own| usize::from(own.0))
            && after.states[own].shape == state.shape
        {
            olds[own] = Some(state);
        }
    }
    let predecessor = |command: C| {
        let info = &after.commands[usize::from(command.0)];
        let mut commands = olds[usize::from(info.state.0)]?.commands.clone();
        let is_same = |other: &u16| {
            let other = &before.commands[usize::from(*other)];
            (other.kind, other.number) == (info.kind, info.number)
        };
        old.set_ups.find(C(commands.find(is_same)?))
    };
    let all = new.set_ups.0.iter().map(|set_up| {
        let Call { command, operands, computed, .. } = &set_up.call;
        let edited =
            predecessor(*command).map_or(0, |old| set_up.bits(|part, it| old.digests[part] != Some(it)));
        let mut rust = computed.iter().filter(|(_, computed)| matches!(computed, Computed::Rust(_)));
        let has_rust = rust.any(|(place, _)| set_up.is_in(edited, operands[*place].0));
        let (written, always_runs) = (set_up.bits(|_, _| true), set_up.always_runs);
        live::SetUp { command: *command, written, edited, always_runs, has_rust }
    });
    let all: Vec<live::SetUp> = all.collect();
    if all.iter().any(|set_up| set_up.edited != 0) { all } else { Vec::new() }
}
