//! Builds a stage from the format's data, and rebuilds the scheduler and the indices around it.

use super::calls::{Payloads, Reader};
use super::error::{Checked, damaged, require};
use super::format::{self, Maybe, Role};
use super::machines::{Cast, MachinesOn};
use super::own::Own;
use super::patch::Version;
use super::states::{self, Restored};
use super::{body, clock, faults, period, pointers};
use crate::operand::Name;
use crate::pace::Pace;
use crate::random::Stream;
use crate::scene::{Action, Delivery, ObjectIndex, Playing, PoolId, Scene, Screens};
use crate::time::LAST;
use crate::{FaultCause, Host, RunsOn, Stage};
use alloc::{collections::BTreeMap, vec, vec::Vec};

/// A stage whose objects are being given their machines.
pub struct Loader<'a, H> {
    pub(super) stage: Stage<H>,
    #[cfg(feature = "live")]
    pub(super) saved: &'a format::Stage,
    /// The objects of each machine that has not been enlisted yet, in spawn order.
    pub(super) waiting: BTreeMap<&'a str, Vec<(&'a format::Object, &'a format::Machine)>>,
    pub(super) payloads: Payloads,
}

pub fn stage<L: MachinesOn<H>, H: Host>(saved: &format::Stage, casts: L::Casts) -> Checked<Stage<H>> {
    build(saved, false, |loader| L::restore(casts, loader))
}

/// `enlist` gives the objects their machines. For `forgives`, see [`Reader`].
pub fn build<H>(
    saved: &format::Stage,
    forgives: bool,
    enlist: impl FnOnce(&mut Loader<'_, H>) -> Checked,
) -> Checked<Stage<H>> {
    let mut stage = Stage::with_seed(saved.seed.0);
    stage.pace = Pace {
        speed: saved.speed.within(0.0..=Pace::FASTEST, "the speed")?,
        carry: saved.carry,
        sampling: period::restore(saved.sampling)?,
    };
    stage.scene.advance_to(saved.now.within(0..=LAST, "the clock")?);
    add_objects(&mut stage.scene, saved)?;

    let mut waiting: BTreeMap<&str, Vec<_>> =
        saved.machines.iter().map(|name| (&**name, Vec::new())).collect();
    for object in &saved.objects {
        if let Role::Machine(machine) = &object.role {
            waiting.entry(&machine.name).or_default().push((object, machine));
        }
    }
    let mut loader = Loader {
        stage,
        #[cfg(feature = "live")]
        saved,
        waiting,
        payloads: Payloads::new(),
    };
    enlist(&mut loader)?;
    let is_lost = |(name, objects): (&&str, &Vec<_>)| super::scripts::is_script(name) && !objects.is_empty();
    require(
        forgives || !loader.waiting.iter().any(is_lost),
        "an object runs a script that is not in the save",
    )?;

    let Loader { mut stage, payloads, .. } = loader;
    let scene = &mut stage.scene;
    schedule(scene, saved);
    // This changes nothing unless the save's clocks and rates disagree.
    for root in saved.objects.iter().filter(|object| object.parent.is_none()) {
        scene.update_clocks(ObjectIndex::new(root.id.index));
    }
    add_calls(Reader { scene, payloads, forgives }, saved)?;
    add_screens(scene, &saved.screens)?;
    add_sounds(scene, saved)?;
    pointers::restore(scene, saved)?;
    super::senses::restore_stage(scene, saved)?;
    for (res, picture) in &saved.pictures {
        scene.names.recall_picture(res, picture.some.as_ref().map(body::restore_picture).transpose()?);
    }
    scene.faults = faults::restore(&saved.faults, scene.now(), |id| scene.graph(scene.index(id)?))?;
    Ok(stage)
}

/// Adds each object as a prop at rest. There is an index for each id in the save, so no number in it
/// decides how much is allocated.
fn add_objects(scene: &mut Scene, saved: &format::Stage) -> Checked {
    let count = saved.objects.len() + saved.vacant.len();
    let mut is_taken = vec![false; count];
    crate::used::note_all();
    for _ in 0..count {
        scene.add();
    }
    for &id in saved.objects.iter().map(|object| &object.id).chain(&saved.vacant) {
        let is_free =
            is_taken.get_mut(id.index as usize).is_some_and(|taken| !core::mem::replace(taken, true));
        require(is_free, format_args!("its index is used twice, or is not below {count}"))
            .map_err(|e| e.of(id))?;
        scene.tree.reserve(id);
    }
    scene.tree.restore_vacant(&saved.vacant, saved.spawned.within(0..=LAST, "the number of spawns")?);
    let mut first_place = 0;
    for object in &saved.objects {
        revive(scene, object, first_place).map_err(|error| error.of(object.id))?;
        first_place = object.place.0 + 1;
    }
    // A parent may be younger than its child, and names are listed under all ancestors.
    for step in [add_parent, add_object] {
        saved
            .objects
            .iter()
            .try_for_each(|object| step(scene, object).map_err(|error| error.of(object.id)))?;
    }
    Ok(())
}

fn revive(scene: &mut Scene, saved: &format::Object, first_place: u64) -> Checked {
    require(saved.id.generation != u32::MAX, "its generation is out of range")?;
    require(
        (first_place..scene.tree.spawned()).contains(&saved.place.0),
        "its place in spawn order is out of range",
    )?;
    scene.tree.revive(ObjectIndex::new(saved.id.index), saved.place.0, Stream(saved.stream.0));
    Ok(())
}

const TOO_DEEP: &str = "it has too many ancestors";

fn add_parent(scene: &mut Scene, saved: &format::Object) -> Checked {
    let Some(parent) = saved.parent else { return Ok(()) };
    scene.tree.restore_parent(ObjectIndex::new(saved.id.index), parent).map_err(|cause| match cause {
        FaultCause::TooDeep => damaged(TOO_DEEP),
        _ => damaged(format_args!("its parent {parent:?} is missing or in a cycle")),
    })
}

fn add_object(scene: &mut Scene, saved: &format::Object) -> Checked {
    let index = ObjectIndex::new(saved.id.index);
    require(scene.tree.check_depth(index).is_ok(), TOO_DEEP)?;
    saved.name.iter().for_each(|name| scene.set_name(index, name));
    super::caption::shown(&saved.body)?.iter().for_each(|res| scene.set_picture(index, Name::Computed(res)));
    if let Role::Prop(Maybe { some: Some(state) }) = &saved.role {
        let state = scene.names.intern(state);
        scene.set_prop_state(index, state);
    }
    let clock = clock::restore(&saved.body, scene.now())?;
    if let Some(pause) = &saved.pause {
        scene.pause(index);
        let latest = clock.map_or(scene.now(), |clock| clock.reading);
        scene.tree.details_mut(index).paused_at = pause.since.within(0..=latest, "the start of its pause")?;
    }
    clock.into_iter().for_each(|clock| scene.tree.set_clock(index, clock));
    let now = scene.view(index).now;
    body::restore(&saved.body, &mut scene.body_mut(index).at(now))?;
    scene.tree.note_switches(index);
    Ok(())
}

impl<H: Host> Loader<'_, H> {
    /// Gives each object of `M` its struct and its states.
    pub(super) fn enlist<M>(&mut self, mut cast: Cast<M>) -> Checked
    where
        M: RunsOn<H, Event: Send + Sync> + Send + Sync,
    {
        let lists = M::GRAPH.all_names().filter_map(|name| self.waiting.remove(name));
        let objects = lists.reduce(|mut all, more| {
            // Machines that have been merged. Their objects join one pool, in spawn order.
            all.extend(more);
            all.sort_by_key(|(object, _)| object.place.0);
            let ranks: BTreeMap<_, usize> = all.iter().map(|(object, _)| object.id).zip(0..).collect();
            cast.structs.sort_by_key(|(id, _)| ranks.get(id).copied());
            all
        });
        let ids = objects.iter().flatten().map(|(object, _)| object.id);
        let is_whole = ids.eq(cast.structs.iter().map(|&(id, _)| id));
        require(is_whole, format_args!("the structs of `{}` do not match its objects", M::GRAPH.name))?;
        let Some(objects) = objects else { return Ok(()) };
        let Stage { scene, runners, .. } = &mut self.stage;
        let pool = runners.register::<M>(scene);
        for ((object, machine), (id, Own(data))) in objects.into_iter().zip(cast.structs) {
            let index = ObjectIndex::new(object.id.index);
            scene.enlist(index, pool, data);
            restore_states(scene, index, pool, machine).map_err(|error| error.of(id))?;
        }
        let mut add = |event: M::Event| Some(scene.structs_mut::<M>(pool)?.add_event(event));
        self.payloads.insert(pool, cast.events.into_iter().filter_map(|event| add(event.0?)).collect());
        Ok(())
    }
}

pub fn restore_states(
    scene: &mut Scene,
    index: ObjectIndex,
    pool: PoolId,
    saved: &format::Machine,
) -> Checked {
    let graph = scene.pool_at(pool).graph;
    #[cfg(feature = "live")]
    let revision = scene.pool_at(pool).revision.clone();
    let digests = graph.digests;
    #[cfg(feature = "live")]
    let digests = revision.as_ref().map_or(digests, |revision| revision.digests());
    let (mut registers, mut body) = scene.registers_and_body(index);
    let Restored { state, is_entered, contacts, is_restarting, retunes, landed_vars } =
        states::restore(Version { graph, digests }, saved, &mut registers, &mut body)?;
    if is_entered {
        scene.set_state(index, state);
    } else {
        scene.tree.start_in(index, state);
        scene.tree.set_restarting(index, is_restarting);
    }
    retunes.into_iter().for_each(|retune| scene.post_to(scene.id(index), None, Action::Retune(retune)));
    contacts
        .into_iter()
        .for_each(|(command, other)| scene.contacts.add(&mut scene.tree, index, command, other));
    let slot = scene.node(index).slot();
    let vars = scene.pool_at_mut(pool).vars_mut(slot);
    states::restore_vars(graph, saved, vars)?;
    landed_vars.into_iter().for_each(|(var, value)| vars[var] = value);
    Ok(())
}

/// A turn with nothing due gives a machine its deadline, its watches and its place among the sampled again.
/// It runs no command and tries only guards that would have woken it, so it cannot change any order.
fn schedule(scene: &mut Scene, saved: &format::Stage) {
    // Brings the empty wheel up to the clock.
    scene.schedule.pop(scene.now());
    for object in saved.objects.iter().filter(|object| matches!(object.role, Role::Machine(_))) {
        let index = ObjectIndex::new(object.id.index);
        match (scene.node(index).has_entered(), scene.is_paused(index)) {
            (true, false) => scene.schedule(index, scene.now()),
            (true, true) => {}
            (false, false) => scene.await_entry(index),
            (false, true) => {
                scene
                    .queue
                    .restore_held(index, Delivery { target: object.id, sender: None, action: Action::Enter });
            }
        }
    }
}

fn add_calls(mut reader: Reader<'_>, saved: &format::Stage) -> Checked {
    for object in &saved.objects {
        for held in object.pause.iter().flat_map(|pause| &pause.held) {
            let Some(delivery) = reader.or_drop(|reader| reader.delivery(object.id, held))? else { continue };
            reader.scene.queue.restore_held(ObjectIndex::new(object.id.index), delivery);
        }
    }
    for call in &saved.calls {
        let Some(call) = reader.or_drop(|reader| reader.call(call))? else { continue };
        reader.scene.queue.push_call(call);
    }
    reader.finish()
}

fn add_screens(scene: &mut Scene, saved: &format::Screens) -> Checked {
    require(saved.shown.is_sorted_by(|a, b| a < b), "the shown screens are not in order")?;
    let shown = saved.shown.iter().map(|screen| scene.names.intern(screen)).collect();
    let among_shown = |screen: &Option<format::Text>| {
        let Some(screen) = screen else { return Ok(None) };
        let is_shown = saved.shown.binary_search(screen).is_ok();
        require(is_shown, format_args!("the screen {screen:?} is not among those shown"))
            .map(|()| Some(scene.names.find(screen)))
    };
    scene.screens = Screens::restored(shown, among_shown(&saved.current)?, among_shown(&saved.previous)?);
    Ok(())
}

fn add_sounds(scene: &mut Scene, saved: &format::Stage) -> Checked {
    let playing = |scene: &mut Scene, sound: &format::Sound| -> Checked<Playing> {
        let volume = sound.volume.within(0.0..=1.0, "a sound's volume")?;
        Ok(Playing {
            object: sound.object,
            name: scene.names.intern(&sound.name),
            looped: sound.looped,
            volume,
        })
    };
    let music = saved.music.as_ref().map(|music| playing(scene, music)).transpose()?;
    scene.sounds.set_music(&mut scene.names, music);
    for sound in &saved.loops {
        let can_stop = scene.index(sound.object).is_some_and(|index| scene.tree.details(index).sounding);
        require(can_stop, format_args!("no object is playing the loop {:?}", sound.name))?;
        let sound = playing(scene, sound)?;
        scene.sounds.add_loop(&mut scene.tree, sound);
    }
    Ok(())
}
