//! Gives one object of a stage its turn. This is where the stage's untyped world meets a machine's code.

use super::Stage;
use crate::graph::{Kind, NONE};
use crate::run::{MOST_WORK, Outlook, Run, STOPPED};
use crate::scene::{Node, ObjectIndex, PoolId, Scene};
use crate::site::{Site, World};
use crate::{Host, ObjectId, RunsOn};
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
        state: u16,
        sender: Option<ObjectId>,
        guest: u16,
    },
    Event {
        event: u32,
        sender: Option<ObjectId>,
    },
    Go {
        from: u16,
        to: u16,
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
}

/// The command that took an input or would take it, and the object that its `drop` is over.
#[derive(Clone, Copy)]
pub struct Found {
    command: u16,
    hit: Option<ObjectId>,
}

type Runner<H> = fn(&mut Stage<H>, &mut H, ObjectIndex, &Job) -> Option<Found>;

/// The code of each troupe. It is apart from the scene because it depends on the host's type.
pub struct Runners<H> {
    by_troupe: Vec<Runner<H>>,
}

clone_reusing_memory!(Runners<H> { by_troupe });

impl<H> Default for Runners<H> {
    fn default() -> Self {
        Self { by_troupe: Vec::new() }
    }
}

impl<H: Host> Runners<H> {
    /// The index of `M`'s troupe, which is added if it is new.
    pub(crate) fn register<M: RunsOn<H, Event: Send + Sync> + Send + Sync>(
        &mut self,
        scene: &mut Scene,
    ) -> PoolId {
        let troupe = scene.troupe_for::<M>();
        if troupe.get() == self.by_troupe.len() {
            self.by_troupe.push(run::<M, H>);
        }
        troupe
    }
}

impl<H> Stage<H> {
    /// Does nothing for a prop.
    #[inline]
    pub(super) fn run(&mut self, host: &mut H, index: ObjectIndex, job: Job) -> Option<Found> {
        let runner = *self.runners.by_troupe.get(self.scene.node(index).pool().get())?;
        runner(self, host, index, &job)
    }
}

struct Staged<'a, H>(&'a mut Stage<H>, ObjectIndex);

impl<H> World<H> for Staged<'_, H> {
    const STAGED: bool = true;

    #[inline]
    fn site(&mut self) -> Site<'_> {
        Site::Staged(&mut self.0.scene, self.1)
    }

    #[inline]
    fn parts(&mut self) -> (Site<'_>, Option<&mut Runners<H>>) {
        (Site::Staged(&mut self.0.scene, self.1), Some(&mut self.0.runners))
    }
}

fn run<M: RunsOn<H>, H: Host>(
    stage: &mut Stage<H>,
    host: &mut H,
    index: ObjectIndex,
    job: &Job,
) -> Option<Found> {
    let Job::Settle = job else { return run_job::<M, H>(stage, host, index, job) };
    turn::<M, H>(stage, host, index, |run| Some(run.settle()));
    None
}

#[inline(never)]
fn run_job<M: RunsOn<H>, H: Host>(
    stage: &mut Stage<H>,
    host: &mut H,
    index: ObjectIndex,
    job: &Job,
) -> Option<Found> {
    let (troupe, state) = (stage.scene.node(index).pool(), stage.scene.node(index).state());
    let event = match *job {
        Job::Event { event, .. } => stage.scene.troupe_at_mut(troupe).pool_mut::<M>()?.take_event(event),
        _ => None,
    };
    let mut found = None;
    turn::<M, H>(stage, host, index, |run| {
        found = work_on(run, job, state, event);
        match job {
            Job::Leave | Job::Find(_) | Job::KeepHold => None,
            Job::Enter if run.work <= MOST_WORK => Some(run.look_ahead().1),
            _ => Some(run.settle()),
        }
    });
    found
}

/// Lends an object to `job`, and then schedules it as the job's outlook says.
#[inline]
fn turn<M: RunsOn<H>, H: Host>(
    stage: &mut Stage<H>,
    host: &mut H,
    index: ObjectIndex,
    job: impl FnOnce(&mut Run<'_, M, H, Staged<'_, H>>) -> Option<Outlook>,
) -> Option<()> {
    let node = *stage.scene.node(index);
    // The struct is moved out, so that its Rust can reach the rest of the stage. It is missing only if
    // that Rust has panicked.
    let (mut data, mut process) = stage.scene.entry_mut::<M>(index)?.take()?;
    let work = if node.is_stopped() { STOPPED } else { node.work().into() };
    let mut run = Run::new(&mut data, &mut process, host, Staged(stage, index), work);

    let outlook = job(&mut run);
    let outlook = run.stop_if_refused().or(outlook);

    let (work, scene) = (run.work, &mut stage.scene);
    *scene.entry_mut::<M>(index)? = Some((data, process));
    let work = if work == STOPPED { Node::STOPPED } else { work.min(MOST_WORK + 1) as u16 };
    scene.cascade.end_turn(&mut scene.tree, index, work);
    if let Some(outlook) = outlook {
        scene.schedule(index, outlook.due);
        let graph = M::GRAPH;
        let sampled = outlook.polling
            || graph.has(Kind::TOUCH)
            || (graph.has(Kind::Step.bit() | Kind::Apply.bit() | Kind::Over.bit())
                && graph.state(scene.node(index).state()).sampled)
            || (graph.has(Kind::Drag.bit()) && scene.is_held(index));
        scene.schedule.set_sampled(&mut scene.tree, index, sampled);
    }
    Some(())
}

fn work_on<M: RunsOn<H>, H: Host>(
    run: &mut Run<'_, M, H, Staged<'_, H>>,
    job: &Job,
    start: u16,
    event: Option<M::Event>,
) -> Option<Found> {
    let mut command = NONE;
    match *job {
        Job::Settle => {}
        Job::Enter => run.start_in(start),
        Job::Sample => run.sample(),
        Job::Force { state, sender, guest } => run.force(state, sender, guest),
        Job::Event { sender, .. } => drop(run.receive(&event?, sender)),
        Job::Go { from, to } => drop(run.take_edge((from, to))),
        Job::Leave => run.leave(0),
        Job::Find(kind) => command = run.find(kind),
        Job::Trigger(found) => run.trigger(found.command, found.hit),
        Job::Offer(kind, way) => {
            run.thrown(way);
            command = run.offer(kind);
        }
        Job::FollowPointer => run.follow_pointer(),
        Job::KeepHold => run.keep_hold(),
    }
    (command != NONE).then(|| Found { command, hit: run.hit() })
}
