//! The code of each machine on a stage. It is apart from the scene because it depends on the host's type.

use super::object::{Game, Home, Setting};
use super::structs::{Housed, Structs};
use super::{Answer, Code, Cx, Handover, OnStage, Program, RunsOn};
use crate::graph::{CommandId, Graph};
use crate::host::Host;
use crate::operand::Operands;
use crate::scene::{PoolId, Scene, Store};
use alloc::{boxed::Box, vec::Vec};
use core::any::TypeId;
#[cfg(feature = "live")]
use {super::Interpreted, alloc::sync::Arc};

type RunRust<H> = fn(&mut StagedRust<'_, H>, u32, Setting<'_>) -> Answer;

pub struct Runner<H> {
    pub code: Code,
    rust: RunRust<H>,
    /// By command; empty if none has one.
    pub handovers: Vec<Option<Handover>>,
    /// `None` while it runs compiled.
    #[cfg(feature = "live")]
    pub program: Option<Arc<dyn Interpreted>>,
    /// For a script, the version that was first spawned, which the game may still hold after a reload.
    #[cfg(feature = "live")]
    pub original: Option<Arc<dyn Interpreted>>,
}

clone_reusing_memory!(Runner<H> { code, rust, handovers, #[cfg(feature = "live")] program, #[cfg(feature = "live")] original });

pub struct Runners<H> {
    /// In the order of the scene's pools.
    pub by_pool: Vec<Runner<H>>,
    pub uses_host: bool,
    #[cfg(feature = "live")]
    pub reviser: Option<super::Reviser>,
}

clone_reusing_memory!(Runners<H> { by_pool, uses_host, #[cfg(feature = "live")] reviser });

impl<H> Default for Runners<H> {
    fn default() -> Self {
        Self {
            by_pool: Vec::new(),
            uses_host: false,
            #[cfg(feature = "live")]
            reviser: None,
        }
    }
}

impl<H: Host> Runners<H> {
    /// The index of `M`'s pool, which is added if it is new.
    pub(crate) fn register<M: RunsOn<H, Event: Send + Sync> + Send + Sync>(
        &mut self,
        scene: &mut Scene,
    ) -> PoolId {
        let machine = TypeId::of::<M>();
        if let Some(pool) = scene.pool_of(machine) {
            return pool;
        }
        self.uses_host |= M::__USES_HOST;
        let store = Box::<Housed<M>>::new(([], Structs::new()));
        self.add_compiled(scene, M::__PROGRAM(), Housed::<M>::run_rust, machine, store)
    }
}

impl<H> Runners<H> {
    fn add_compiled(
        &mut self,
        scene: &mut Scene,
        (graph, code): Program,
        rust: RunRust<H>,
        machine: TypeId,
        store: Box<dyn Store>,
    ) -> PoolId {
        self.add(graph, code, rust);
        #[cfg(feature = "live")]
        if let Some(program) =
            self.reviser.as_ref().and_then(|it| it(graph)).or_else(|| super::first_program(graph))
        {
            return self.add_interpreted_pool(scene, program, machine, store);
        }
        scene.add_pool(graph, machine, store)
    }

    pub(super) fn add(&mut self, graph: &Graph, code: Code, rust: RunRust<H>) {
        self.by_pool.push(Runner {
            code,
            rust,
            handovers: handovers(graph, &|command| graph.command(command).handover),
            #[cfg(feature = "live")]
            program: None,
            #[cfg(feature = "live")]
            original: None,
        });
    }

    /// Gives the runner that has just been added a program and a pool.
    #[cfg(feature = "live")]
    pub(super) fn add_interpreted_pool(
        &mut self,
        scene: &mut Scene,
        program: Arc<dyn Interpreted>,
        machine: TypeId,
        store: Box<dyn Store>,
    ) -> PoolId {
        let pool = scene.add_pool(program.graph(), machine, store);
        self.interpret(scene, pool, program);
        pool
    }

    /// Has a pool run a program whose graph has the pool's registers and names.
    #[cfg(feature = "live")]
    pub(crate) fn interpret(&mut self, scene: &mut Scene, pool: PoolId, program: Arc<dyn Interpreted>) {
        let (runner, pool) = (&mut self.by_pool[pool.get()], scene.pool_at_mut(pool));
        pool.graph = program.graph();
        pool.revision = Some(program.clone());
        runner.handovers = handovers(pool.graph, &|command| program.handover(command));
        (runner.code, runner.program) = (super::interpret, Some(program));
    }
}

fn handovers<'a>(
    graph: &Graph,
    after: &dyn Fn(CommandId) -> Option<(CommandId, &'a Operands<'static>)>,
) -> Vec<Option<Handover>> {
    let commands = (0..graph.commands.len() as u16).map(CommandId);
    let all: Vec<Option<Handover>> = commands.map(|command| Handover::to(graph, after(command)?)).collect();
    if all.iter().any(Option::is_some) { all } else { Vec::new() }
}

/// The user's types, as a stage lends them to a turn.
pub struct StagedRust<'a, H> {
    pub host: &'a mut H,
    pub runners: &'a mut Runners<H>,
    pub pool: PoolId,
    /// The place in that pool of the event that is being handled.
    pub event: Option<u32>,
}

impl<H: Host> Game for StagedRust<'_, H> {
    fn host(&mut self) -> &mut dyn Host {
        self.host
    }

    fn rust(&mut self, piece: u32, setting: Setting<'_>) -> Answer {
        (self.runners.by_pool[self.pool.get()].rust)(self, piece, setting)
    }
}

/// A method, so that it is compiled with its machine. See `Housed`.
trait RunsRust<H> {
    fn run_rust(game: &mut StagedRust<'_, H>, piece: u32, setting: Setting<'_>) -> Answer;
}

impl<Edges, M: RunsOn<H>, H: Host> RunsRust<H> for ([Edges; 0], Structs<M>) {
    /// The struct and the event are moved out meanwhile, so that the Rust can reach the rest of the stage.
    fn run_rust(game: &mut StagedRust<'_, H>, piece: u32, setting: Setting<'_>) -> Answer {
        let Home::Stage(OnStage { scene, index }) = setting.home else { return Answer::Nothing };
        let slot = scene.node(index).slot().get();
        let Some(all) = scene.structs_mut::<M>(game.pool) else { return Answer::Nothing };
        let Some(mut data) = all.structs[slot].take() else { return Answer::Nothing };
        let event = if let Some(place) = game.event { all.events[place as usize].take() } else { None };
        let setting = Setting { home: Home::Stage(OnStage { scene, index }), ..setting };
        let answer = data.__rust(piece, &mut Cx::new(game.host, Some(game.runners), setting), event.as_ref());
        if let Some(all) = scene.structs_mut::<M>(game.pool) {
            all.structs[slot] = Some(data);
            if let Some(place) = game.event {
                all.events[place as usize] = event;
            }
        }
        answer
    }
}
