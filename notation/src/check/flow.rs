//! What is known about how control passes between the commands of a state, and the checks that need it.

use super::partners::literal;
use super::{Source, cycles, held, lookalikes, loops, reach, runaways, zero_time};
use crate::model::{Command, Kind, Machine, Number, State, StateId, Track};
use crate::report::Report;
use crate::table;
use crate::wording::quoted;
use std::collections::BTreeMap;

pub(super) fn check(machine: &Machine, sources: &[Source], report: &mut Report) {
    shared_chains(machine, report);
    let (mut entries, mut flows, mut all_reached) = (Vec::new(), Vec::new(), Vec::new());
    for (id, source) in sources.iter().enumerate() {
        let mut flow = Flow::new(&machine.states, id, source);
        let is_finite = cycles::follow_set_up_lists(&mut flow, report);
        if !is_finite {
            entries.push(zero_time::Entry::Unsure);
            continue;
        }
        cycles::loops_that_jump(&flow, report);
        let reached = reach::commands(&flow);
        let errors = report.errors.len();
        zero_time::command_cycles(&flow, &reached, report);
        entries.push(zero_time::entry(&flow));
        if source.is_sound() && report.errors.len() == errors {
            reach::warn(&flow, &reached, report);
            held::warn(&flow, &reached, report);
            loops::warn(&flow, &reached, report);
            lookalikes::warn(&flow, &reached, report);
        }
        flows.push(flow);
        all_reached.push(reached);
    }
    zero_time::state_cycles(machine, sources, &entries, report);
    // Without errors, every state has its flow, and every command means what its author wrote.
    if report.errors.is_empty() {
        runaways::warn(&flows, &all_reached, report);
    }
}

/// The motions of the body that a command drives.
fn drives(command: &Command) -> impl Iterator<Item = Track> {
    let is_apart = matches!(command.kind, Kind::Wait | Kind::Seq) || command.track() == (Kind::Tween, 0);
    let own = (command.kind.is_process() && !is_apart).then(|| command.track());
    own.into_iter().chain(command.arg("orient").map(|_| (Kind::Rot, 0)))
}

/// A body has one track for each kind of motion, so only one of the active states may drive it.
fn shared_chains(machine: &Machine, report: &mut Report) {
    let mut drivers: Vec<BTreeMap<Track, &Command>> = Vec::new();
    for state in &machine.states {
        let (mut own, inner) = (BTreeMap::<Track, &Command>::new(), quoted(&state.name));
        for (command, track) in state.commands.iter().flat_map(|it| drives(it).map(move |track| (it, track)))
        {
            if let Some(earlier) = own.insert(track, command) {
                if earlier.kind != command.kind {
                    let text = format!(
                        "state {inner} has both `rot` and a `move` with `orient`, which turns the object too; keep one of them"
                    );
                    report.error(command.span, text);
                }
                continue;
            }
            let mut outwards = std::iter::successors(state.parent, |&id| machine.states[id].parent);
            if let Some((outer, other)) = outwards.find_map(|id| Some((id, *drivers[id].get(&track)?))) {
                let what = match other.kind {
                    Kind::Tween => "a `tween` of this `par`".to_owned(),
                    kind if kind != track.0 => "a `move` with `orient`, which counts as a `rot`".to_owned(),
                    kind if kind != command.kind => "`rot` commands, and `orient` counts as one".to_owned(),
                    kind => format!("`{}` commands", table::keyword(kind)),
                };
                let outer = quoted(&machine.states[outer].name);
                let text = format!(
                    "state {inner} is inside {outer}, which also has {what}; keep them in one of the two"
                );
                report.error(command.span, text);
            }
        }
        drivers.push(own);
    }
}

/// What running some commands does to one chain, or to the choice of the next state.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Jump {
    #[default]
    None,
    To(usize),
    Unsure,
}

#[derive(Clone, Default, PartialEq)]
pub struct Effect {
    /// None of these is `Jump::None`.
    pub chains: BTreeMap<Track, Jump>,
    /// The command, a `call` or a still `draw`, whose `go` becomes due.
    pub go: Jump,
}

impl Effect {
    pub fn on(&self, chain: Track) -> Jump {
        self.chains.get(&chain).copied().unwrap_or_default()
    }

    pub fn then(mut self, later: Effect) -> Effect {
        self.chains.extend(later.chains);
        if later.go != Jump::None {
            self.go = if self.go == Jump::None { later.go } else { Jump::Unsure };
        }
        self
    }

    /// The effect of something that may or may not run.
    pub fn perhaps(self) -> Effect {
        let doubt = |jump| if jump == Jump::None { Jump::None } else { Jump::Unsure };
        Effect {
            chains: self.chains.into_keys().map(|chain| (chain, Jump::Unsure)).collect(),
            go: doubt(self.go),
        }
    }
}

pub(super) struct Flow<'a> {
    states: &'a [State],
    id: StateId,
    pub state: &'a State,
    pub source: &'a Source,
    pub commands: &'a [Command],
    /// Each command's number in its list.
    pub numbers: Vec<usize>,
    /// The command after each in its list. The commands that one holds form lists of their own.
    pub next: Vec<Option<usize>>,
    /// Command 0 of the list of each.
    pub heads: Vec<usize>,
    /// The kinds of the commands that are not members of a `seq`, one bit each.
    listed_kinds: u64,
    first: [Option<usize>; table::COMMANDS.len()],
    /// For each set-up command, the effect of starting its list there.
    pub lists: Vec<Effect>,
}

impl<'a> Flow<'a> {
    fn new(states: &'a [State], id: StateId, source: &'a Source) -> Self {
        let state = &states[id];
        let commands = &state.commands[..];
        let mut first = [None; table::COMMANDS.len()];
        let mut next = vec![None; commands.len()];
        let (mut latest, mut listed_kinds) = (BTreeMap::new(), 0);
        for (index, command) in commands.iter().enumerate().rev() {
            let Some(list) = command.list() else { continue };
            next[index] = latest.insert(list, index);
            listed_kinds |= 1 << command.kind as u32;
            if command.holder.is_none() {
                first[command.kind as usize] = Some(index);
            }
        }
        let (mut numbers, mut heads) = (vec![0; commands.len()], Vec::from_iter(0..commands.len()));
        for index in 0..commands.len() {
            if let Some(next) = next[index] {
                (numbers[next], heads[next]) = (numbers[index] + 1, heads[index]);
            }
        }
        // Tweens are numbered as one list, though each `par` has its own.
        let tweens = (0..commands.len()).filter(|&index| commands[index].kind == Kind::Tween);
        tweens.enumerate().for_each(|(number, index)| numbers[index] = number);
        Flow {
            states,
            id,
            state,
            source,
            commands,
            numbers,
            next,
            heads,
            listed_kinds,
            first,
            lists: vec![Effect::default(); commands.len()],
        }
    }

    pub fn first(&self, kind: Kind) -> Option<usize> {
        self.first[kind as usize]
    }

    /// The commands of one kind that no other holds, in order.
    pub fn list(&self, kind: Kind) -> impl Iterator<Item = usize> {
        self.onwards(self.first(kind))
    }

    /// A command, and the rest of its list.
    pub fn onwards(&self, from: impl Into<Option<usize>>) -> impl Iterator<Item = usize> {
        std::iter::successors(from.into(), |&index| self.next[index])
    }

    /// Command 0 of each list, held or not.
    pub fn all_heads(&self) -> impl Iterator<Item = usize> {
        (0..self.commands.len())
            .filter(|&index| self.heads[index] == index && !self.commands[index].is_member)
    }

    /// Command 0 of each list that no command holds.
    pub fn outer_heads(&self) -> impl Iterator<Item = usize> {
        self.all_heads().filter(|&index| self.commands[index].holder.is_none())
    }

    pub fn has_list_of(&self, kind: Kind) -> bool {
        self.listed_kinds >> kind as u32 & 1 != 0
    }

    /// The member after this one in its `seq`.
    pub fn next_member(&self, index: usize) -> Option<usize> {
        let seq = self.commands[index].holder.filter(|_| self.commands[index].is_member)?;
        Some(index + 1).filter(|next| self.commands[seq].held.contains(next))
    }

    /// Whether a `go` to that state leaves this one, as it does unless the target is nested in it.
    pub fn is_left_for(&self, target: StateId) -> bool {
        !std::iter::successors(self.states[target].parent, |&id| self.states[id].parent)
            .any(|id| id == self.id)
    }

    pub fn is_damaged(&self, index: usize) -> bool {
        self.source.commands[index].damaged
    }

    /// A command as messages name it, such as `` `move` 1 `` or `` the `move` in `click` 0 ``.
    pub fn label(&self, index: usize) -> String {
        let keyword = table::keyword(self.commands[index].kind);
        match std::iter::successors(self.commands[index].holder, |&it| self.commands[it].holder).last() {
            Some(outermost) => format!("the `{keyword}` in {}", self.label(outermost)),
            None => format!("`{keyword}` {}", self.numbers[index]),
        }
    }

    /// The effect of a command's starts.
    pub fn starts(&self, index: usize) -> Effect {
        self.commands[index].starts.iter().fold(Effect::default(), |effect, &target| {
            let mut started = self.lists[target].clone();
            if self.commands[target].kind.is_process() {
                started.chains.insert(self.commands[target].track(), Jump::To(target));
            }
            effect.then(started)
        })
    }

    /// The effect of one set-up command, if it runs.
    pub fn set_up(&self, index: usize) -> Effect {
        let command = &self.commands[index];
        if is_animated(command) {
            return Effect::default();
        }
        let go = match (command.go, &command.chance) {
            (None, _) => Jump::None,
            (Some(_), None) => Jump::To(index),
            (Some(_), Some(_)) => Jump::Unsure,
        };
        self.starts(index).then(Effect { go, ..Effect::default() })
    }

    /// The set-up command that may run after this one, in the same pass of its list.
    pub fn next_set_up(&self, index: usize) -> Option<usize> {
        let command = &self.commands[index];
        self.next[index].filter(|_| is_guarded(command) || !ends_list(command))
    }
}

pub fn is_guarded(command: &Command) -> bool {
    command.has_conditions() || command.arg("moved").is_some()
}

pub fn is_animated(command: &Command) -> bool {
    command.arg("ft").is_some()
}

/// Whether a set-up command breaks, as written or by its nature.
pub fn ends_list(command: &Command) -> bool {
    command.breaks || command.kind == Kind::Draw || command.go.is_some()
}

pub fn loops_for_ever(command: &Command) -> bool {
    matches!(command.repeats, Some(Number::Literal(count)) if count < 0.0)
}

pub fn may_loop(command: &Command) -> bool {
    command.repeats.as_ref().is_some_and(|count| !matches!(count, Number::Literal(0.0)))
}

/// Whether it has none of its own parameters, but for a `delay`.
pub fn is_bare(command: &Command) -> bool {
    command.args.iter().all(|arg| arg.name == "delay")
}

pub fn spins_for_ever(command: &Command) -> bool {
    let has = |name: &str| command.arg(name).is_some();
    command.kind == Kind::Rot && has("vr") && !["ta", "da", "obj", "t"].into_iter().any(has)
}

pub fn repeats_for_ever(command: &Command) -> bool {
    literal(command, "repeat").is_some_and(|count| count < 0.0)
}

/// Whether a guard may end the command before its `t` has passed, as it may be endless.
pub fn may_end_early(command: &Command) -> bool {
    is_guarded(command)
        && command.arg("repeat").is_some()
        && literal(command, "repeat").is_none_or(|count| count < 0.0)
}

/// Whether only a guard can end the command.
pub fn is_endless(command: &Command) -> bool {
    let has = |names: &[&str]| names.iter().any(|name| command.arg(name).is_some());
    match command.kind {
        Kind::Phys if is_bare(command) => !command.breaks,
        Kind::Phys => !has(&["tx", "ty", "tvx", "tvy", "t"]),
        _ => spins_for_ever(command) || repeats_for_ever(command),
    }
}
