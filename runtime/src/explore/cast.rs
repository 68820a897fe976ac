//! The objects that make up a situation, how each is compared, and when the next of their commands ends.

use super::Decor;
use super::figure::POINTER;
use crate::graph::{CommandId, CommandInfo};
use crate::registers::Phase;
use crate::save::situation;
use crate::scene::{ObjectIndex, Scene};
use crate::time::{NEVER, to_duration};
use crate::words::Kind;
use crate::{Graph, ObjectId, Stage};
use alloc::{string::String, vec::Vec};
use core::time::Duration;

/// The inputs that can fire with no deadline, and with nobody doing anything.
const UNBIDDEN: u64 = Kind::INPUTS & !(POINTER | Kind::On.bit() | Kind::Exit.bit());

/// The objects of a stage at one moment.
#[derive(Debug, Default)]
pub struct Cast {
    /// Those that count, in spawn order.
    members: Vec<ObjectId>,
    /// The same, each with its place in `members`, sorted.
    ranks: Vec<(ObjectId, u32)>,
    /// Sorted.
    ignored: Vec<ObjectId>,
    spawned: u64,
}

/// What the passing of time alone can bring.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// The time until the next command ends, of those that count.
    pub next: Option<Duration>,
    /// A command of an ignored object will end.
    pub has_ignored_deadline: bool,
    /// Something may fire that has no deadline, so time must pass in short ticks.
    pub is_sampled: bool,
    /// Something moves that a sample could notice.
    pub is_moving: bool,
}

impl Cast {
    /// Ignores the objects of these names, and their descendants.
    #[must_use]
    pub fn of<H>(stage: &Stage<H>, ignored: &[String]) -> Self {
        let scene = &stage.scene;
        let is_named = |index: ObjectIndex| {
            scene.names.text(scene.node(index).name()).is_some_and(|name| ignored.iter().any(|it| it == name))
        };
        let mut indices: Vec<ObjectIndex> = scene.tree.indices().collect();
        indices.sort_unstable_by_key(|&index| scene.node(index).place());
        let mut cast = Self { spawned: scene.tree.spawned(), ..Self::default() };
        for index in indices {
            let is_ignored = !ignored.is_empty() && scene.tree.lineage(index).any(is_named);
            if is_ignored { &mut cast.ignored } else { &mut cast.members }.push(scene.id(index));
        }
        cast.ranks = cast.members.iter().copied().zip(0..).collect();
        cast.ranks.sort_unstable();
        cast.ignored.sort_unstable();
        cast
    }

    #[must_use]
    pub fn members(&self) -> &[ObjectId] {
        &self.members
    }

    /// Sorted.
    #[must_use]
    pub fn ignored(&self) -> &[ObjectId] {
        &self.ignored
    }

    /// An object's place among the members.
    #[must_use]
    pub fn rank(&self, id: ObjectId) -> Option<usize> {
        self.ranks.binary_search_by_key(&id, |rank| rank.0).ok().map(|found| self.ranks[found].1 as usize)
    }

    /// The same, for an id that was written as `#{index}v{generation}`.
    #[must_use]
    pub fn rank_of_written(&self, index: u32, generation: u32) -> Option<usize> {
        self.rank(ObjectId { index, generation })
    }

    /// Whether a later moment of the stage has had no new object.
    #[must_use]
    pub fn has_all_of<H>(&self, stage: &Stage<H>) -> bool {
        stage.scene.tree.spawned() == self.spawned
    }

    fn rename(&self, id: ObjectId) -> ObjectId {
        self.rank(id).map_or(ObjectId::NOBODY, |rank| ObjectId { index: rank as u32, generation: 0 })
    }

    /// Appends what is compared of the stage apart from its objects.
    pub fn write_stage<H>(&self, stage: &Stage<H>, bytes: &mut Vec<u8>) {
        situation::write_stage(&stage.scene, stage.pace, &|id| self.rename(id), bytes);
    }

    /// Appends what is compared of an object: the user's values to `text`, and the rest to `bytes`. Returns whether
    /// time alone can change any of it.
    pub fn write_object<H>(
        &self,
        stage: &Stage<H>,
        decor: &Decor,
        id: ObjectId,
        (bytes, text): (&mut Vec<u8>, &mut String),
    ) -> bool {
        self.object(&stage.scene, decor, id, text).is_some_and(|(object, is_busy)| {
            object.write(bytes);
            is_busy
        })
    }

    /// What is compared of an object apart from the user's values, as names and values in words.
    #[must_use]
    pub fn parts<H>(&self, stage: &Stage<H>, decor: &Decor, id: ObjectId) -> Vec<(String, String)> {
        self.object(&stage.scene, decor, id, &mut String::new()).map(|it| it.0.parts()).unwrap_or_default()
    }

    fn object(
        &self,
        scene: &Scene,
        decor: &Decor,
        id: ObjectId,
        text: &mut String,
    ) -> Option<(situation::Object, bool)> {
        let (index, mut idle, mut is_busy) = (scene.index(id)?, Vec::<CommandId>::new(), false);
        for (chain, decorates) in decor.chains(scene, index) {
            idle.extend(decorates.then_some(chain.command));
            is_busy |= !decorates;
        }
        Some((situation::Object::of(scene, index, &idle, &|id| self.rename(id), text)?, is_busy))
    }

    /// The command that each chain is at which only decorates, but for the members of a `seq`.
    pub fn decorations<'a, H>(
        &'a self,
        stage: &'a Stage<H>,
        decor: &'a Decor,
    ) -> impl Iterator<Item = (ObjectId, &'static Graph, &'static CommandInfo)> {
        let scene = &stage.scene;
        self.members.iter().filter_map(|&id| scene.index(id)).flat_map(move |index| {
            let idle = decor.chains(scene, index).filter(|&(_, decorates)| decorates);
            idle.filter_map(move |(chain, _)| {
                let graph = scene.graph(index)?;
                let command = graph.command(chain.command);
                let is_member = command.holder.is_some_and(|holder| graph.command(holder).kind == Kind::Seq);
                (!is_member).then(|| (scene.id(index), graph, command))
            })
        })
    }

    #[must_use]
    pub fn outlook<H>(&self, stage: &Stage<H>, decor: &Decor) -> Outlook {
        let scene = &stage.scene;
        let mut outlook = Outlook { is_sampled: scene.schedule.has_sampled(), ..Outlook::default() };
        for index in scene.tree.indices().filter(|&index| !scene.is_paused(index)) {
            let (Some(graph), clock) = (scene.graph(index), scene.tree.clock(index)) else { continue };
            let mut states = graph.outwards(scene.node(index).entered_state());
            outlook.is_sampled |= states.any(|state| graph.state(state).kinds & UNBIDDEN != 0);
            if clock.is_some_and(|clock| clock.rate() == 0.0) {
                continue;
            }
            for (chain, _) in decor.chains(scene, index).filter(|&(_, decorates)| !decorates) {
                let is_still = matches!(
                    graph.command(chain.command).kind,
                    Kind::Wait | Kind::Draw | Kind::Call | Kind::Seq
                );
                outlook.is_moving |=
                    !is_still && (chain.phase != Phase::Waiting || chain.length.is_infinite());
                let due = clock.map_or(chain.due, |clock| clock.reaches(chain.due, scene.now()));
                if due == NEVER {
                    continue;
                }
                if self.rank(scene.id(index)).is_some() {
                    let length = to_duration(due.saturating_sub(scene.now()));
                    outlook.next = Some(outlook.next.map_or(length, |next| next.min(length)));
                } else {
                    outlook.has_ignored_deadline = true;
                }
            }
        }
        outlook
    }
}
