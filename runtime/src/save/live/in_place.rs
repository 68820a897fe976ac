//! The quick way to reload a pool, for an edit that leaves each register and each name where it was. That is
//! nearly every edit of a number.

use super::stage::{members, post};
use crate::Stage;
use crate::graph::{CommandId, CommandInfo, Digests, Graph, Retune, StateInfo};
use crate::registers::Phase;
use crate::save::patch::is_known_by_digest;
use crate::scene::{ObjectIndex, Pool, PoolId, Scene};
use crate::turn::Interpreted;
use crate::words::Kind;
use alloc::{sync::Arc, vec::Vec};

pub fn suits(pool: &Pool, program: &dyn Interpreted) -> bool {
    let (old, new) = (pool.graph, program.graph());
    let state = |it: &StateInfo| {
        let ranges = [&it.chains, &it.clocks, &it.cells].map(Clone::clone);
        (it.name, it.parent, it.shape, it.history, it.commands.clone(), ranges)
    };
    let command = |it: &CommandInfo| {
        (it.kind, it.waits, it.go, [it.chain, it.register, it.kept_repeats, it.kept_chance])
    };
    let whole = |it: &Graph| (it.names, it.vars, it.start, it.words, it.chains, it.live.notes);
    let has_moved = |&input: &CommandId| {
        let digest = program.digests().commands[usize::from(input.0)];
        let mut before = old.commands_of(old.command(input).state);
        before.any(|other| pool.digests().commands[usize::from(other.0)] == digest)
    };
    whole(old) == whole(new)
        && old.states.iter().map(state).eq(new.states.iter().map(state))
        && old.commands.iter().map(command).eq(new.commands.iter().map(command))
        && !edited_inputs(new, pool.digests(), program.digests()).iter().any(has_moved)
}

/// Those that remember something.
fn edited_inputs(graph: &Graph, old: Digests<'_>, new: Digests<'_>) -> Vec<CommandId> {
    let commands = graph.commands.iter().zip(old.commands.iter().zip(new.commands)).zip(0..);
    let remembers = |it: &CommandInfo| it.register.is_some() || it.kind.is_among(Kind::CONTACTS);
    let edited =
        commands.filter(|((it, (old, new)), _)| is_known_by_digest(it.kind) && remembers(it) && old != new);
    edited.map(|(_, number)| CommandId(number)).collect()
}

pub fn revise<H>(stage: &mut Stage<H>, pool: PoolId, program: &Arc<dyn Interpreted>) {
    let Stage { scene, runners, .. } = stage;
    let (built, revision) = (scene.pool_at(pool).graph, scene.pool_at(pool).revision.clone());
    let (old, new) = (revision.as_ref().map_or(built.digests, |it| it.digests()), program.digests());
    runners.interpret(scene, pool, program.clone());
    if old.states != new.states {
        let inputs = edited_inputs(program.graph(), old, new);
        for index in members(scene, pool) {
            inputs.iter().for_each(|&input| forget(scene, index, input));
            retune(scene, index, old, new);
        }
    }
}

/// The innermost state that is in use holds the command.
fn is_current(scene: &Scene, index: ObjectIndex, command: CommandId) -> bool {
    let (node, pool) = (scene.node(index), scene.pool_at(scene.node(index).pool()));
    let innermost = pool.registers(node.slot()).innermost(pool.graph, node.entered_state());
    pool.graph.is_within(innermost, pool.graph.command(command).state)
}

fn forget(scene: &mut Scene, index: ObjectIndex, input: CommandId) {
    let (node, now) = (*scene.node(index), scene.view(index).now);
    let info = scene.pool_at(node.pool()).graph.command(input);
    if info.kind.is_among(Kind::CONTACTS) && is_current(scene, index, input) {
        post(scene, index, Retune::Endless { command: input, kept: [false; 2] });
    }
    if let Some(word) = info.register.filter(|_| is_current(scene, index, input)) {
        let registers = scene.pool_at_mut(node.pool()).registers_mut(node.slot());
        registers.words[word as usize] = if info.kind == Kind::Step { now } else { 0 };
        scene.contacts.forget(&mut scene.tree, index, input.0..input.0 + 1);
    }
}

fn retune(scene: &mut Scene, index: ObjectIndex, old: Digests<'_>, new: Digests<'_>) {
    let edit =
        |it: CommandId| Retune::endless(it, old.commands[usize::from(it.0)], new.commands[usize::from(it.0)]);
    let (node, mut waits) = (*scene.node(index), false);
    let graph = scene.pool_at(node.pool()).graph;
    // Backwards, since each goes to the front.
    if let Some(draw) = scene.tree.details(index).looping().filter(|&draw| is_current(scene, index, draw)) {
        edit(draw).into_iter().for_each(|retune| post(scene, index, retune));
    }
    for number in (0..graph.chains).rev() {
        let chain = scene.pool_at(node.pool()).registers(node.slot()).chains[number];
        waits |= chain.phase == Phase::Waiting;
        if chain.phase != Phase::Idle
            && chain.length.is_infinite()
            && graph.command(chain.command).kind != Kind::Draw
        {
            edit(chain.command).into_iter().for_each(|retune| post(scene, index, retune));
        }
    }
    // Its guard may now depend on other objects.
    if waits && node.has_entered() && !scene.is_paused(index) {
        scene.schedule(index, scene.now());
    }
}
