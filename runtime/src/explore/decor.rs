//! Which chains only decorate.

use super::figure::POINTER;
use crate::body::Param;
use crate::graph::{CommandId, Graph, StateId};
use crate::registers::{Chain, Phase};
use crate::scene::{ObjectIndex, Scene};
use crate::words::Kind;
use alloc::{collections::BTreeMap, vec::Vec};

const fn bits(params: &[Param]) -> u32 {
    match params {
        [] => 0,
        [first, rest @ ..] => 1 << *first as u32 | bits(rest),
    }
}

/// The parameters that place the boxes of an object and of its descendants.
const PLACE: u32 = {
    use Param::{Ang, H, Px, Py, Sx, Sy, W, X, Y, Z};
    bits(&[X, Y, W, H, Px, Py, Sx, Sy, Ang, Z])
};

/// Stands for all vars. A name that the body has may be a var's too.
const VAR: u32 = 1 << 31;

/// The commands that use their own object's box.
const BOXED: u64 = POINTER | Kind::Apply.bit() | Kind::CONTACTS;

/// What the machines look at in an object.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Interest {
    params: u32,
    place: bool,
}

/// What the machines that have been met look at in other objects.
#[derive(Debug, Default)]
pub struct Decor {
    by_name: BTreeMap<&'static str, Interest>,
    /// In every object that has a name.
    in_all: Interest,
}

impl Decor {
    /// Returns whether this machine looks at something new.
    pub fn learn(&mut self, graph: &Graph) -> bool {
        let mut is_new = false;
        let mut note = |interest: &mut Interest, command: CommandId, params: u32| {
            let before = *interest;
            match graph.command(command).kind {
                Kind::Set | Kind::Despawn | Kind::Wait => {}
                Kind::If | Kind::Var => interest.params |= params,
                _ => interest.place = true,
            }
            is_new |= *interest != before;
        };
        for reference in graph.references {
            let interest = self.by_name.entry(graph.names[usize::from(reference.obj)]).or_default();
            note(
                interest,
                reference.command,
                if reference.par.is_empty() { 0 } else { VAR | bits(Param::named(reference.par).as_slice()) },
            );
        }
        for command in (0..graph.commands.len() as u16).map(CommandId) {
            if graph.command(command).pries {
                note(&mut self.in_all, command, u32::MAX);
            }
        }
        is_new
    }

    fn interest(&self, scene: &Scene, index: ObjectIndex) -> Interest {
        let Some(name) = scene.names.text(scene.node(index).name()) else { return Interest::default() };
        let own = self.by_name.get(name).copied().unwrap_or_default();
        Interest { params: own.params | self.in_all.params, place: own.place || self.in_all.place }
    }

    /// An object's chains that have not ended, each with whether it only decorates.
    pub(super) fn chains<'a>(
        &'a self,
        scene: &'a Scene,
        index: ObjectIndex,
    ) -> impl Iterator<Item = (Chain, bool)> + 'a {
        scene.pool(index).into_iter().flat_map(move |pool| {
            let chains = pool.registers(scene.node(index).slot()).chains.iter();
            let chains = chains.filter(|chain| chain.phase != Phase::Idle);
            chains.map(move |&chain| (chain, self.decorates(scene, index, pool.graph, chain.command)))
        })
    }

    fn decorates(&self, scene: &Scene, index: ObjectIndex, graph: &Graph, command: CommandId) -> bool {
        let info = graph.command(command);
        info.idles.is_some_and(|moved| {
            moved & self.interest(scene, index).params == 0
                && (moved & PLACE == 0 || !self.carries_a_box(scene, index, kinds_beside(graph, info.state)))
        })
    }

    /// Whether an object or a descendant takes input, blocks it or can be hit. The object has commands of these `kinds`.
    fn carries_a_box(&self, scene: &Scene, root: ObjectIndex, kinds: u64) -> bool {
        let mut family = Vec::new();
        scene.tree.collect_family(root, &mut family);
        let is_boxed =
            |index: ObjectIndex| index != root && scene.graph(index).is_some_and(|it| it.has(BOXED));
        let is_used =
            |index: ObjectIndex| self.interest(scene, index).place || scene.tree.details(index).block != 0.0;
        kinds & BOXED != 0 || family.iter().any(|&index| is_boxed(index) || is_used(index))
    }
}

/// The kinds of the commands that can be live while a state is: its own, its parents' and its descendants'.
fn kinds_beside(graph: &Graph, own: StateId) -> u64 {
    let states = (0..graph.states.len() as u16).map(StateId);
    let beside = states.filter(|&state| graph.is_within(state, own) || graph.is_within(own, state));
    beside.fold(0, |kinds, state| kinds | graph.state(state).kinds)
}
