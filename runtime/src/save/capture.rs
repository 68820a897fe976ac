//! Writes a stage as the format's data. Nothing in it depends on name ids, hash order or memory layout.

use super::calls::Writer;
use super::error::Checked;
use super::exact::Exact;
use super::format::{self, Maybe, Role, Text, owned};
use super::machines::Roster;
use super::states::{self, Surroundings};
use super::{SaveError, body, clock, faults, period, pointers, scripts};
use crate::ObjectId;
use crate::graph::CommandId;
use crate::pace::Pace;
use crate::scene::{NameId, ObjectIndex, Playing, Pool, PoolId, Scene};
use alloc::{collections::BTreeMap, vec::Vec};

/// `None` if its Rust has panicked.
fn machine(scene: &Scene, index: ObjectIndex) -> Option<format::Machine> {
    let (node, pool) = (scene.node(index), scene.pool(index)?);
    let mut contacts: Vec<(CommandId, ObjectId)> = scene.contacts.of(&scene.tree, index).collect();
    contacts.sort_unstable();
    pool.store.data(node.slot())?;
    let around = Surroundings {
        digests: pool.digests(),
        view: scene.view(index),
        vars: pool.vars(node.slot()),
        entered: node.entered_state(),
        start: node.state(),
        is_restarting: node.is_restarting(),
        contacts: &contacts,
    };
    Some(states::capture(pool.graph, pool.registers(node.slot()), &around))
}

/// With the pool and the place of each event on its way.
pub fn stage(scene: &Scene, pace: Pace, roster: &Roster) -> Checked<(format::Stage, Vec<(PoolId, u32)>)> {
    let is_listed = |pool: &Pool| match scripts::text(pool) {
        Some(_) => roster.has_scripts && !pool.objects().iter().all(|index| index.is_none()),
        None => roster.named(pool.graph.name).is_some_and(|listed| listed.machine == pool.machine),
    };
    of_listed(scene, pace, &scene.pools().iter().map(is_listed).collect::<Vec<bool>>())
}

/// `listings` says of each pool whether its objects may be saved.
pub fn of_listed(
    scene: &Scene,
    pace: Pace,
    listings: &[bool],
) -> Checked<(format::Stage, Vec<(PoolId, u32)>)> {
    if scene.queue.is_ticking() {
        return Err(SaveError::Interrupted);
    }
    let listed =
        || scene.pools().iter().zip(listings).filter_map(|(pool, &is_listed)| is_listed.then_some(pool));
    let scripts = scripts::capture(listed());
    let compiled = listed().filter(|pool| scripts::text(pool).is_none());
    let mut machines: Vec<Text> = compiled.map(|pool| pool.graph.name.into()).collect();
    machines.sort_unstable();
    let mut indices: Vec<ObjectIndex> = scene.tree.indices().collect();
    indices.sort_unstable_by_key(|&index| scene.node(index).place());
    let mut writer = Writer { scene, events: Vec::new() };
    let listed_object = |&index: &ObjectIndex| {
        let mut object = object(&mut writer, index)?;
        if let (Some(pool), Role::Machine(machine)) = (scene.pool(index), &mut object.role) {
            let (name, script) = (pool.graph.name, scripts::text(pool));
            if !listings[scene.node(index).pool().get()] {
                return Err(SaveError::UnlistedMachine(script.map_or(name, |_| scripts::LISTED_AS).into()));
            }
            script.into_iter().for_each(|text| machine.name = scripts::machine_name(&scripts, name, text));
        }
        Ok(object)
    };
    let objects = indices.iter().map(listed_object).collect::<Checked<_>>()?;
    let pictures = pictures(scene, listings);
    Ok((
        format::Stage { machines, objects, pictures, scripts, ..bare_stage(&mut writer, pace) },
        writer.events,
    ))
}

/// Without its machines, objects, pictures and scripts.
pub fn bare_stage(writer: &mut Writer<'_>, pace: Pace) -> format::Stage {
    let scene = writer.scene;
    format::Stage {
        stirred: super::senses::stirred(scene),
        now: Exact(scene.now()),
        speed: Exact(pace.speed),
        carry: pace.carry,
        sampling: period::capture(pace.sampling),
        seed: Exact(scene.tree.seed()),
        spawned: Exact(scene.tree.spawned()),
        machines: Vec::new(),
        scripts: Vec::new(),
        objects: Vec::new(),
        vacant: scene.tree.vacant_ids().collect(),
        pictures: BTreeMap::new(),
        screens: screens(scene),
        music: scene.sounds.music().map(|playing| sound(scene, playing)),
        loops: scene.sounds.loops().map(|&playing| sound(scene, playing)).collect(),
        pointer: scene.pointer.mouse().position.map(pointers::pair),
        press: pointers::press(&scene.pointer, scene.pointer.mouse()),
        touch: pointers::touch(scene),
        calls: scene.queue.calls().filter_map(|call| writer.call(call)).collect(),
        faults: faults::capture(&scene.faults),
    }
}

pub fn object(writer: &mut Writer<'_>, index: ObjectIndex) -> Checked<format::Object> {
    let scene = writer.scene;
    let (node, view) = (scene.node(index), scene.view(index));
    let text = |name: NameId| scene.names.text(name).map(owned);
    let role = match scene.graph(index) {
        None => Role::Prop(text(node.prop_state()).into()),
        Some(_) => Role::Machine(machine(scene, index).ok_or(SaveError::Interrupted)?),
    };
    let pause = scene.is_paused(index).then(|| {
        let held = scene.queue.held(index).iter();
        format::Pause {
            since: Exact(view.now),
            held: held.filter_map(|held| writer.delivery(held)).collect(),
        }
    });
    let senses = scene.world.as_ref().and_then(|world| world.senses(index)).zip(scene.pool(index));
    let senses = senses.and_then(|(senses, pool)| {
        let version = super::patch::Version { graph: pool.graph, digests: pool.digests() };
        super::senses::capture(senses, version, &view, scene.now(), |name| scene.names.text(name))
    });
    Ok(format::Object {
        senses,
        id: scene.id(index),
        place: Exact(node.place()),
        name: text(node.name()),
        parent: node.parent().some().map(|parent| scene.id(parent)),
        stream: Exact(node.stream().0),
        body: clock::capture(scene.tree.clock(index), body::capture(&view, text(node.picture()))),
        role,
        pause,
    })
}

/// All but those that only unlisted machines name, which a loaded stage would forget at once.
fn pictures(scene: &Scene, listings: &[bool]) -> BTreeMap<Text, Maybe<format::Picture>> {
    let unlisted = scene.pools().iter().zip(listings).filter(|(_, is_listed)| !**is_listed);
    let mut lost = BTreeMap::<NameId, u32>::new();
    for (pool, _) in unlisted {
        let lists = [&pool.listed, &pool.states, &pool.var_names];
        lists.iter().flat_map(|list| &list.ids).for_each(|&name| *lost.entry(name).or_default() += 1);
    }
    let kept = scene.names.pictures().filter(|&(name, users)| lost.get(&name) != Some(&users));
    kept.filter_map(|(name, _)| {
        Some((owned(scene.names.text(name)?), scene.names.picture(name).map(body::capture_picture).into()))
    })
    .collect()
}

fn screens(scene: &Scene) -> format::Screens {
    let text = |name: NameId| scene.names.text(name).map(owned);
    let mut shown: Vec<Text> = scene.screens.shown().iter().copied().filter_map(text).collect();
    shown.sort_unstable();
    let (current, previous) =
        (scene.screens.current().and_then(text), scene.screens.previous().and_then(text));
    format::Screens { current, previous, shown }
}

fn sound(scene: &Scene, Playing { object, name, looped, volume }: Playing) -> format::Sound {
    let name = owned(scene.names.text(name).unwrap_or_default());
    format::Sound { object, name, looped, volume: Exact(volume) }
}
