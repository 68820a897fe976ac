//! What an object's `hit` and `part` commands look for, and what they remember.

pub mod format;

use super::error::{Checked, damaged, require};
use super::exact::{Exact, both, point};
use super::format::{Stage, owned};
use super::patch::Version;
use crate::ObjectId;
use crate::body::{BodyMut, BodyView, Support};
use crate::graph::{CommandId, StateId};
use crate::scene::contact::{Around, Other, Rest, Senses, Sensor, Sought, Touch, Wedge};
use crate::scene::{NameId, ObjectIndex, Scene};
use crate::time::Time;
use crate::value::LARGEST;
use crate::words::Kind;
use alloc::vec::Vec;
use format::{Other as SavedOther, Sought as SavedSought};
use glam::DVec2;

/// More than any distance between shapes whose values are in range.
const FURTHEST: f64 = 1e40;

fn capture_other(other: Other) -> SavedOther {
    match other {
        Other::Object(place, id) => SavedOther::Object(id, Exact(place)),
        Other::Bound(side, limit) => SavedOther::Bound(side.into(), Exact(f32::from_bits(limit))),
    }
}

fn restore_other(saved: &SavedOther) -> Checked<Other> {
    Ok(match *saved {
        SavedOther::Object(id, place) => Other::Object(place.0, id),
        SavedOther::Bound(side, limit) => Other::Bound(
            Exact(side).within(0..=3, "a bound's side")? as u8,
            limit.value("a bound")?.to_bits(),
        ),
    })
}

fn normal(saved: [Exact<f64>; 2]) -> Checked<DVec2> {
    let normal = DVec2::from(saved.map(|axis| axis.0));
    require(normal.is_normalized(), "a normal is no unit vector").map(|()| normal)
}

/// `None` if there is nothing to remember. `now` is the driver's clock.
pub fn capture<'a>(
    senses: &Senses,
    version: Version<'_>,
    view: &BodyView<'_>,
    now: Time,
    text: impl Fn(NameId) -> Option<&'a str>,
) -> Option<format::Senses> {
    let sensor = |sensor: &Sensor| {
        let (graph, info) = (version.graph, version.graph.command(sensor.command));
        let is_own = |touch: &&Touch| {
            touch.command == sensor.command
                && (sensor.name().is_some() || sensor.sought == Sought::Bound(touch.other))
        };
        let touch = |touch: &Touch| format::Touch {
            other: capture_other(touch.other),
            from: Exact(touch.from),
            graze: touch.graze.map(Exact),
        };
        format::Sensor {
            state: graph.state(info.state).name.into(),
            kind: info.kind.name().into(),
            number: info.number,
            digest: version.saved_digest(sensor.command),
            sought: match sensor.sought {
                Sought::Group { name, inner } => {
                    SavedSought::Named(owned(text(name).unwrap_or_default()), inner)
                }
                Sought::Bound(bound) => SavedSought::Only(capture_other(bound)),
            },
            radii: sensor.form.map(Exact),
            bounce: sensor.bounce.map(Exact),
            touches: senses.touches.iter().filter(is_own).map(touch).collect(),
        }
    };
    let exact = |normal: DVec2| normal.to_array().map(Exact);
    let rest = |rest: &Rest| format::Rest {
        on: capture_other(rest.other),
        normal: exact(rest.normal),
        gap: Exact(rest.gap),
    };
    let wedge =
        |it: Wedge| format::Wedge { since: Exact(it.since), bounces: it.bounces, line: it.line.map(exact) };
    let saved = format::Senses {
        sensors: senses.sensors.iter().map(sensor).collect(),
        rests: senses.rests.iter().map(rest).collect(),
        pull: view.supported_pull().map(|pull| pull.map(Exact)),
        wedge: senses.wedge_at(now).map(wedge),
        bounced: senses.last_bounce.filter(|&(_, at)| at == now).map(|(other, _)| capture_other(other)),
    };
    (!saved.sensors.is_empty() || !saved.rests.is_empty() || saved.wedge.is_some()).then_some(saved)
}

/// The senses that a save holds, without those of edited commands and of the states that restart. They are stirred if
/// there were any such. `innermost` is the last state that goes on.
pub fn restore(
    saved: &format::Senses,
    (version, innermost): (Version<'_>, Option<StateId>),
    now: Time,
    mut intern: impl FnMut(&str) -> Option<NameId>,
) -> Checked<Option<Senses>> {
    let graph = version.graph;
    let senses_contacts = |command: &CommandId| graph.command(*command).kind.is_among(Kind::CONTACTS);
    let Some(door) = (0..graph.commands.len() as u16).map(CommandId).find(senses_contacts) else {
        return Ok(None);
    };
    let mut senses = Senses::new(door);
    for saved in &saved.sensors {
        let state = graph.state_once_named(&saved.state).filter(|&state| graph.is_within(innermost, state));
        let same = |(state, kind)| version.same_input(state, kind, saved.number, saved.digest);
        let Some(command) = state.zip(Kind::named(&saved.kind)).and_then(same).filter(senses_contacts) else {
            senses.is_stirred = true;
            continue;
        };
        let sought = match &saved.sought {
            SavedSought::Named(name, inner) => Sought::Group {
                name: intern(name).ok_or_else(|| damaged("an actor seeks an object"))?,
                inner: *inner,
            },
            SavedSought::Only(bound @ SavedOther::Bound(..)) => Sought::Bound(restore_other(bound)?),
            SavedSought::Only(_) => return Err(damaged("a sensor's bound is an object")),
        };
        let form = both(saved.radii, |radius| radius.within(0.0..=LARGEST, "a radius"))?;
        let bounce = saved.bounce.map(|bounce| bounce.within(0.0..=2.0, "bounce")).transpose()?;
        let info = graph.command(command);
        let sensor =
            Sensor { command, is_part: info.kind == Kind::Part, sought, form, bounce, entering: None };
        senses.add(sensor, &graph.state(info.state).commands);
        for touch in &saved.touches {
            let graze = touch.graze.map(|depth| depth.within(0.0..=FURTHEST, "a graze")).transpose()?;
            let from = touch.from.within(0..=now + 1_000_000, "a touch's start")?;
            senses.set_touch(Touch { other: restore_other(&touch.other)?, command, from, graze });
        }
    }
    require(saved.rests.len() <= 2, "it rests on more than two things")?;
    for rest in &saved.rests {
        let gap = rest.gap.within(-FURTHEST..=FURTHEST, "a rest's gap")?;
        senses.rests.push(Rest {
            other: restore_other(&rest.on)?,
            name: NameId::NONE,
            normal: normal(rest.normal)?,
            gap,
        });
    }
    if let Some(wedge) = &saved.wedge {
        senses.wedge = Some(Wedge {
            since: wedge.since.within(0..=now, "its first bounce")?,
            bounces: Exact(wedge.bounces).within(0..=Wedge::HOPELESS, "its number of bounces")?,
            line: wedge.line.map(normal).transpose()?,
        });
    }
    senses.last_bounce = saved.bounced.as_ref().map(restore_other).transpose()?.map(|other| (other, now));
    Ok(Some(senses))
}

/// Follows the restoring of its flight.
pub fn restore_pull(saved: &format::Senses, body: &mut BodyMut<'_>) -> Checked {
    saved
        .pull
        .iter()
        .try_for_each(|&pull| point(pull, "a resting flight's acceleration").map(|pull| body.set_pull(pull)))
}

/// For a flight whose machine has lost its last `hit`, and with that its rests.
pub fn let_fall(saved: &format::Senses, body: &mut BodyMut<'_>) {
    if saved.pull.is_some() {
        body.support(&Support::default());
    }
}

/// The objects that have changed since the last tick, if any command can tell.
pub fn stirred(scene: &Scene) -> Vec<ObjectId> {
    let changed =
        scene.space.changed().iter().filter(|_| scene.world.as_ref().is_some_and(|it| it.has_sensors()));
    let mut ids: Vec<ObjectId> =
        changed.map(|&index| scene.id(index)).filter(|&id| scene.index(id).is_some()).collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}

/// Comes last in a load, since from here on each change to a body counts as a real one.
pub fn restore_stage(scene: &mut Scene, saved: &Stage) -> Checked {
    let all = saved.objects.iter().filter_map(|object| Some((object.id, object.senses.as_ref()?)));
    for (id, senses) in all.clone() {
        restore_pull(senses, &mut scene.body_mut(ObjectIndex::new(id.index)))
            .map_err(|error| error.of(id))?;
    }
    for (id, senses) in all {
        restore_object(scene, ObjectIndex::new(id.index), senses).map_err(|error| error.of(id))?;
    }
    for &id in &saved.stirred {
        let index = scene.index(id).ok_or_else(|| damaged("it has changed, and does not exist").of(id))?;
        scene.stir(index);
    }
    Ok(())
}

fn restore_object(scene: &mut Scene, index: ObjectIndex, saved: &format::Senses) -> Checked {
    let (node, now) = (*scene.node(index), scene.now());
    let pool = scene.pool(index).ok_or_else(|| damaged("it is a prop, and has sensors"))?;
    #[cfg(feature = "live")]
    let revision = pool.revision.clone();
    let digests = pool.graph.digests;
    #[cfg(feature = "live")]
    let digests = revision.as_ref().map_or(digests, |revision| revision.digests());
    let states = (
        Version { graph: pool.graph, digests },
        pool.registers(node.slot()).innermost(pool.graph, node.entered_state()),
    );
    let Some(mut senses) = restore(saved, states, now, |name| Some(scene.names.intern(name)))? else {
        let_fall(saved, &mut scene.body_mut(index));
        return Ok(());
    };
    senses.rests.iter_mut().for_each(|rest| rest.name = Around::on_stage(scene, index).name(rest.other));
    let (sensors, door, is_stirred) = (core::mem::take(&mut senses.sensors), senses.door, senses.is_stirred);
    *scene.open_senses(index, door) = senses;
    sensors.into_iter().for_each(|sensor| scene.add_sensor(index, sensor, &(0..0)));
    if is_stirred {
        scene.stir(index);
    }
    Ok(())
}

/// For comparing situations: counts times from now, and gives objects other ids.
pub fn make_relative(senses: &mut format::Senses, now: Time, rename: &dyn Fn(ObjectId) -> ObjectId) {
    let other = |other: &mut SavedOther| {
        if let SavedOther::Object(id, place) = other {
            (*id, *place) = (rename(*id), Exact(0));
        }
    };
    for touch in senses.sensors.iter_mut().flat_map(|sensor| &mut sensor.touches) {
        other(&mut touch.other);
        touch.from.0 = touch.from.0.saturating_sub(now);
    }
    senses.rests.iter_mut().map(|rest| &mut rest.on).chain(&mut senses.bounced).for_each(other);
    senses.wedge.iter_mut().for_each(|wedge| wedge.since.0 = now - wedge.since.0);
}
