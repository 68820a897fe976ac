//! Gives one object of a stage its turn.

use super::Stage;
use crate::graph::{CommandId, StateId};
use crate::host::Host;
use crate::id::ObjectId;
use crate::limits::MOST_WORK;
use crate::registers::{Chain, RegistersMut};
use crate::scene::{Node, ObjectIndex, Sighting};
use crate::turn::{Code, Game, OnStage, Opening, Outlook, STOPPED, StagedRust, Turn};
use crate::used;
use crate::words::Kind;
use alloc::vec::Vec;
use glam::Vec2;

#[derive(Clone, Copy)]
pub enum Job {
    /// Only what is due.
    Settle,
    /// The first entry. What it makes due waits for the object's next turn.
    Enter,
    Sample,
    Force {
        state: StateId,
        sender: Option<ObjectId>,
        guest: Option<u16>,
    },
    /// The event at this place in the object's pool.
    Event {
        event: u32,
        sender: Option<ObjectId>,
    },
    Go {
        from: StateId,
        to: StateId,
    },
    /// Leave every state, before a despawn.
    Leave,
    /// Say which command would take this input, without firing it.
    Find(Kind),
    /// Fire what a `Find` gave.
    Trigger(Found),
    /// A pointer input, with the way from the press for a `throw`.
    Offer(Kind, Vec2),
    FollowPointer,
    /// Put a held object back under the pointer, and nothing else.
    KeepHold,
    /// What it makes due waits for the object's next turn, which the caller arranges.
    #[cfg(feature = "serde")]
    Retune(crate::graph::Retune),
    /// The task that the contacts have for it.
    Meet,
}

/// The command that took an input or would take it, and the object that its `drop` is over.
#[derive(Clone, Copy)]
pub struct Found {
    command: CommandId,
    hit: Option<ObjectId>,
}

/// Where an object's registers are during its turn, in which its Rust may add to its pool.
#[derive(Default)]
pub struct Desk {
    /// As long as the longest rows so far.
    chains: Vec<Chain>,
    words: Vec<u64>,
    /// What the turn that has just ended found.
    found: Option<Found>,
    /// The program for the turn that is about to begin.
    #[cfg(feature = "live")]
    program: Option<alloc::sync::Arc<dyn crate::turn::Interpreted>>,
}

clone_reusing_memory!(Desk {
    chains,
    words,
    found,
    #[cfg(feature = "live")]
    program
});

impl<H: Host> Stage<H> {
    /// Does nothing for a prop.
    #[inline(never)]
    pub(super) fn run(&mut self, host: &mut H, index: ObjectIndex, job: Job) -> Option<Found> {
        self.run_inline(host, index, job)
    }

    /// For the loop over deadlines, where most of it folds away.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn run_inline(&mut self, host: &mut H, index: ObjectIndex, job: Job) -> Option<Found> {
        let pool = self.scene.node(index).pool();
        let code = self.runners.by_pool.get(pool.get())?.code;
        #[cfg(feature = "live")]
        self.desk.program.clone_from(&self.runners.by_pool[pool.get()].program);
        let event = if let Job::Event { event, .. } = job { Some(event) } else { None };
        let mut game = StagedRust { host, runners: &mut self.runners, pool, event };
        self.desk.run(OnStage { scene: &mut self.scene, index }, code, &mut game, &job);
        if let Some(event) = event {
            self.scene.pool_at_mut(pool).store.discard_event(event);
        }
        if matches!(job, Job::Settle) { None } else { self.desk.found.take() }
    }
}

#[cfg(feature = "live")]
impl<H> Stage<H> {
    /// Between ticks, for a command that has no Rust and an object that is interpreted and not paused.
    pub(crate) fn retune_at_once(&mut self, index: ObjectIndex, retune: crate::graph::Retune) {
        self.desk.program.clone_from(&self.runners.by_pool[self.scene.node(index).pool().get()].program);
        let (object, mut game) = (OnStage { scene: &mut self.scene, index }, crate::turn::WithoutRust(()));
        self.desk.run(object, crate::turn::interpret, &mut game, &Job::Retune(retune));
    }
}

impl Desk {
    /// Does a job, and then schedules the object as its outlook says.
    fn run(&mut self, mut object: OnStage<'_>, code: Code, game: &mut dyn Game, job: &Job) {
        let (index, at, is_plain) = (object.index, object.scene.now(), matches!(job, Job::Settle));
        let now = object.scene.tree.own_time(index, at);
        let node = *object.scene.node(index);
        #[cfg(feature = "live")]
        let program = self.program.take();
        let pool = object.scene.pool_at_mut(node.pool());
        // It is missing only if its Rust has panicked, and then nothing of it is due.
        if !is_plain && pool.store.data(node.slot()).is_none() {
            return;
        }
        let graph = pool.graph;
        let registers = take(&mut self.chains, &mut self.words, pool.registers_mut(node.slot()));
        let work = if node.is_stopped() { STOPPED } else { node.work().into() };
        let opening =
            Opening { graph, uses: graph.uses, code, registers, now, at, state: node.entered_state(), work };

        let mut turn = Turn::new(opening, &mut object, game);
        #[cfg(feature = "live")]
        (turn.program = program.as_deref());
        let mut outlook =
            if is_plain { Some(turn.settle()) } else { work_on(&mut turn, job, &mut self.found) };
        // It has sent more than the stage can hold.
        if turn.on_stage().is_some_and(|own| own.scene.queue.take_refusal()) {
            outlook = Some(turn.stop_runaway(None));
        }

        let (work, has_fired, state, scene) = (turn.work, turn.has_fired, turn.state, object.scene);
        if scene.witness.is_taken() {
            scene.show(Sighting::Turn { object: scene.id(index), is_prompted: has_fired && !is_plain });
        }
        self.put_back(scene.pool_at_mut(node.pool()).registers_mut(node.slot()));
        let work = if work == STOPPED { Node::STOPPED } else { work.min(MOST_WORK + 1) as u16 };
        scene.cascade.end_turn(&mut scene.tree, index, work);
        let Some(outlook) = outlook else { return };
        let sampled = outlook.polling
            || graph.has(Kind::TOUCH)
            || graph.state(state.unwrap_or(node.state())).sampled
            || (graph.has(Kind::Drag.bit()) && scene.is_held(index));
        scene.schedule.set_sampled(&mut scene.tree, index, sampled);
        let due = scene.tree.note_deadline(index, outlook.due, at);
        scene.schedule(index, due);
    }

    #[inline]
    fn put_back(&self, registers: RegistersMut<'_>) {
        // Field by field, as the turn has just written them. A wider read would wait for those writes.
        for (chain, copy) in registers.chains.iter_mut().zip(&self.chains) {
            (chain.due, chain.length, chain.command, chain.phase) =
                (copy.due, copy.length, copy.command, copy.phase);
        }
        if !registers.words.is_empty() {
            registers.words.copy_from_slice(&self.words[..registers.words.len()]);
        }
    }
}

/// Leaves idle chains behind, which suit any state if the turn panics.
#[inline]
fn take<'a>(chains: &'a mut Vec<Chain>, words: &'a mut Vec<u64>, own: RegistersMut<'_>) -> RegistersMut<'a> {
    if chains.len() < own.chains.len() || words.len() < own.words.len() {
        widen(chains, words, &own);
    }
    let (chains, words) = (&mut chains[..own.chains.len()], &mut words[..own.words.len()]);
    chains
        .iter_mut()
        .zip(own.chains)
        .for_each(|(copy, chain)| *copy = core::mem::replace(chain, Chain::IDLE));
    if !words.is_empty() {
        words.copy_from_slice(own.words);
    }
    RegistersMut { chains, words }
}

#[cold]
fn widen(chains: &mut Vec<Chain>, words: &mut Vec<u64>, own: &RegistersMut<'_>) {
    chains.resize(chains.len().max(own.chains.len()), Chain::IDLE);
    words.resize(words.len().max(own.words.len()), 0);
}

/// Returns the object's outlook, unless its schedule is to stay as it is.
#[inline(never)]
fn work_on(turn: &mut Turn<'_>, job: &Job, found: &mut Option<Found>) -> Option<Outlook> {
    let mut command = None;
    match *job {
        Job::Settle => {}
        Job::Enter => {
            let start = turn.on_stage().map(|own| own.scene.node(own.index).state())?;
            turn.start_in(start);
        }
        Job::Sample => turn.sample_on_stage(),
        Job::Force { state, sender, guest } => turn.force(state, sender, guest),
        Job::Event { event, sender } => {
            if let Some(input) = turn.on_stage().and_then(|own| own.scene.pool(own.index)?.store.input(event))
            {
                turn.receive(input, sender);
            }
        }
        Job::Go { from, to } => drop(turn.take_edge((from, to))),
        Job::Leave => turn.leave(0),
        Job::Find(_) | Job::Trigger(_) | Job::Offer(..) | Job::FollowPointer | Job::KeepHold
            if !used::POINTER.is_noted() => {}
        Job::Find(kind) => command = turn.find(kind),
        Job::Trigger(found) => turn.trigger(found.command, found.hit),
        Job::Offer(kind, way) => command = turn.offer(kind, way),
        Job::FollowPointer => turn.follow_pointer(),
        Job::KeepHold => turn.keep_hold(),
        #[cfg(feature = "serde")]
        Job::Retune(retune) => turn.retune(retune),
        Job::Meet => turn.meet_through_code(),
    }
    *found = command.map(|command| Found { command, hit: turn.hit() });
    match job {
        Job::Leave | Job::Find(_) | Job::KeepHold => None,
        #[cfg(feature = "serde")]
        Job::Retune(_) => None,
        Job::Enter if turn.work <= MOST_WORK => Some(turn.look_ahead().1),
        _ => Some(turn.settle()),
    }
}
