//! An actor is its own save.

use super::error::Checked;
use super::exact::Exact;
use super::fields::{Fields, next};
use super::format::{self, VERSION};
use super::own::{Lent, Own};
use super::patch::{self, Version};
use super::states::{self, Restored, Surroundings};
use super::{SaveError, body, checksum, clock, faults, period, senses, version_1};
use crate::graph::Waits;
use crate::random::Stream;
use crate::registers::{Phase, Room, Storage};
use crate::time::LAST;
use crate::turn::ActorCore;
use crate::{Actor, Machine};
use alloc::boxed::Box;
use core::{fmt, marker::PhantomData};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const FIELDS: Fields =
    Fields { all: &["version", "actor_v2", "data", "actor"], old: "actor", new: "actor_v2" };

#[derive(Serialize)]
#[serde(rename = "Actor")]
struct Saved<'a, M> {
    version: u32,
    actor_v2: format::Actor,
    data: Lent<'a, M>,
}

impl<M: Machine + Serialize> Actor<M> {
    /// A hash of all that serialising it would write. It is the same on every platform, and after a load.
    ///
    /// # Errors
    /// Its struct cannot be serialised.
    pub fn checksum(&self) -> Result<u64, SaveError> {
        checksum::of(self)
    }
}

impl<M: Machine> Actor<M> {
    pub(super) fn capture(&self) -> format::Actor {
        let (core, view) = (&self.core, self.core.view());
        let (registers, vars) = self.registers.parts();
        let around = Surroundings {
            digests: core.digests(),
            view,
            vars,
            entered: core.state,
            start: core.start,
            is_restarting: core.is_restarting,
            contacts: &[],
        };
        let version = Version { graph: core.graph, digests: core.digests() };
        let senses =
            core.senses.as_ref().and_then(|it| senses::capture(it, version, &view, core.now, |_| None));
        format::Actor {
            stirred: senses.is_some() && core.senses.as_ref().is_some_and(|senses| senses.is_stirred),
            senses,
            now: Exact(core.driver_time()),
            sampling: period::capture(core.sampling),
            stream: Exact(core.stream.0),
            body: clock::capture(
                core.paced.as_ref().map(|paced| paced.0),
                body::capture(&view, core.res.clone()),
            ),
            picture: core.picture.map(body::capture_picture),
            machine: states::capture(core.graph, registers, &around),
            faults: faults::capture(&core.faults),
            retunes: core.retunes.iter().filter_map(|&it| patch::capture_retune(core.graph, it)).collect(),
        }
    }
}

impl<M: Machine + Serialize> Serialize for Actor<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved { version: VERSION, actor_v2: self.capture(), data: Lent(&self.data) }.serialize(serializer)
    }
}

/// A save that cannot be loaded gives the format's error, with the text of a [`SaveError`].
impl<'de, M: Machine + Deserialize<'de>> Deserialize<'de> for Actor<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (actor, Own(data)) =
            deserializer.deserialize_struct("Actor", FIELDS.all, ActorReader(PhantomData))?;
        restore(actor, data).map_err(Error::custom)
    }
}

struct ActorReader<M>(PhantomData<M>);

impl<'de, M: Deserialize<'de>> Visitor<'de> for ActorReader<M> {
    type Value = (format::Actor, Own<M>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved actor")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let version = next(&mut fields, "version")?;
        let actor = FIELDS.next_contents::<version_1::Actor, _, _>(&mut fields, version)?;
        Ok((actor.map_err(Error::custom)?, next(&mut fields, "data")?))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        FIELDS.read_map::<version_1::Actor, _, _, _>(fields, || PhantomData)?.map_err(Error::custom)
    }
}

fn restore<M: Machine>(saved: format::Actor, data: M) -> Checked<Actor<M>> {
    let (registers, core) = restore_parts(saved, Actor::<M>::fresh_parts())?;
    Ok(Actor { data, registers, core })
}

/// Fills the registers and the core of an actor that has not started.
pub fn restore_parts<S: Storage>(
    saved: format::Actor,
    (mut storage, mut core): (Room<S>, ActorCore),
) -> Checked<(Room<S>, ActorCore)> {
    let (graph, fresh) = (core.graph, core.clone());
    if graph.all_names().all(|name| saved.machine.name != name) {
        return Err(SaveError::UnlistedMachine(saved.machine.name.into()));
    }
    crate::used::note_all();
    let (mut registers, vars) = storage.parts_mut();
    let time = saved.now.within(0..=LAST, "the clock")?;
    let clock = clock::restore(&saved.body, time)?;
    core.now = clock.map_or(time, |clock| clock.at(time));
    core.paced = clock.map(|clock| Box::new((clock, time)));
    core.sampling = period::restore(saved.sampling)?;
    core.stream = Stream(saved.stream.0);
    core.picture = saved.picture.as_ref().map(body::restore_picture).transpose()?;
    core.picture_is_recalled = true;
    core.faults = faults::restore(&saved.faults, time, |_| Some(graph))?;
    states::restore_vars(graph, &saved.machine, vars)?;

    let mut body = core.body_mut();
    body::restore(&saved.body, &mut body)?;
    let Restored { state, is_entered, is_restarting, retunes, landed_vars, .. } = states::restore(
        Version { graph, digests: fresh.digests() },
        &saved.machine,
        &mut registers,
        &mut body,
    )?;
    landed_vars.into_iter().for_each(|(var, value)| vars[var] = value);
    core.res = super::caption::shown(&saved.body)?;
    core.update_clock();
    let earlier = saved.retunes.iter().filter_map(|retune| patch::restore_retune(graph, retune));
    (core.is_restarting, core.retunes) = (is_restarting, earlier.chain(retunes).collect());
    if is_entered {
        core.state = Some(state);
    } else {
        core.start = state;
    }
    if let Some(saved_senses) = &saved.senses {
        senses::restore_pull(saved_senses, &mut core.body_mut())?;
        let states =
            (Version { graph, digests: fresh.digests() }, registers.view().innermost(graph, core.state));
        core.senses = senses::restore(saved_senses, states, core.now, |_| None)?.map(Box::new);
        if core.senses.is_none() {
            senses::let_fall(saved_senses, &mut core.body_mut());
        } else if saved.stirred {
            core.stir();
        }
    }
    if graph.uses.is_ever_due() {
        // A turn with nothing due gives it its deadline again.
        core.due = core.now;
    }
    let mut chains = registers.chains.iter();
    core.polling = chains.any(|chain| {
        chain.phase == Phase::Waiting && graph.command(chain.command).waits == Some(Waits::Polled)
    });
    Ok((storage, core))
}
