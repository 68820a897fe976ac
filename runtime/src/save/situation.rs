//! What makes two situations the same: the bytes of a save, with times counted from now and without what only
//! tells one history from another.
//!
//! Whatever the format gains is compared as it stands. A new [`Moment`] or id must be given a line here, or else
//! situations that differ only in it stay apart.

use super::calls::Writer;
use super::capture;
use super::exact::Exact;
use super::format::{self, Fact, Moment, Motion, Phase, Progress, Role, Trait};
use crate::ObjectId;
use crate::body::Param;
use crate::graph::{CommandId, Graph};
use crate::operand::Par;
use crate::pace::Pace;
use crate::scene::{ObjectIndex, Scene};
use crate::time::Time;
use alloc::{format, string::String, vec::Vec};
use core::fmt::Write;
use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// Gives an object's id in terms that do not depend on which objects have come and gone.
pub type Rename<'a> = &'a dyn Fn(ObjectId) -> ObjectId;

struct Append<'a>(&'a mut Vec<u8>);

impl Flavor for Append<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

fn append(value: &impl Serialize, bytes: &mut Vec<u8>) {
    postcard::serialize_with_flavor(value, Append(bytes)).expect("postcard takes all of the format");
}

/// Appends all that belongs to no one object.
pub fn write_stage(scene: &Scene, pace: Pace, rename: Rename<'_>, bytes: &mut Vec<u8>) {
    let mut stage = capture::bare_stage(&mut Writer { scene, events: Vec::new() }, pace);
    (stage.now, stage.carry, stage.seed, stage.spawned) = (Exact(0), 0, Exact(0), Exact(0));
    (stage.vacant, stage.pointer) = (Vec::new(), None);
    stage.music.iter_mut().chain(&mut stage.loops).for_each(|sound| sound.object = rename(sound.object));
    stage.loops.retain(|sound| sound.object != ObjectId::NOBODY);
    // The explorer plays with the mouse alone, and where that has been is history.
    stage.touch = None;
    stage.stirred.iter_mut().for_each(|id| *id = rename(*id));
    stage.press.iter_mut().for_each(|press| (press.object, press.trail) = (rename(press.object), Vec::new()));
    append(&stage, bytes);
}

/// One object, as it is compared.
pub struct Object(format::Object);

impl Object {
    /// Leaves out the chains that are at the commands `idle`, and what they move. The user's own values, which are
    /// its struct and the events that wait for it, go to `text`.
    pub fn of(
        scene: &Scene,
        index: ObjectIndex,
        idle: &[CommandId],
        rename: Rename<'_>,
        text: &mut String,
    ) -> Option<Self> {
        let mut writer = Writer { scene, events: Vec::new() };
        let mut object = capture::object(&mut writer, index).ok()?;
        if let Some(pool) = scene.pool(index) {
            write!(text, "{:?}", pool.store.data(scene.node(index).slot())?).ok()?;
            idle.iter().for_each(|&command| leave_out(&mut object, pool.graph, command));
        }
        for (pool, event) in writer.events {
            write!(text, " {:?}", scene.pool_at(pool).store.payload(event)?).ok()?;
        }
        object.senses.iter_mut().for_each(|senses| super::senses::make_relative(senses, scene.now(), rename));
        Present { now: scene.view(index).now, rename }.object(&mut object);
        Some(Self(object))
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        append(&self.0, bytes);
    }

    /// Its parts that can take ever more values, each with a name.
    pub fn parts(&self) -> Vec<(String, String)> {
        let params = self.0.body.params.iter();
        let mut parts: Vec<_> =
            params.map(|(name, value)| (format!("`{name}`"), format!("{value:?}"))).collect();
        let mut add = |name: String, value: &dyn core::fmt::Debug| parts.push((name, format!("{value:?}")));
        add("the picture".into(), &self.0.body.res);
        for found in &self.0.body.traits {
            if let Trait::Turns(turns) = found {
                add("the number of whole turns".into(), turns);
            }
        }
        self.0.pause.iter().for_each(|pause| add("the list of waiting deliveries".into(), &pause.held));
        match &self.0.role {
            Role::Prop(state) => add("the state".into(), state),
            Role::Machine(machine) => {
                machine.vars.iter().for_each(|(name, value)| add(format!("the var `{name}`"), value));
                for state in &machine.states {
                    for format::Command { kind, number, fact, .. } in &state.commands {
                        let what = if let Fact::Passes(_) = fact { "repeats" } else { "progress" };
                        add(format!("the {what} of `{kind}` {number} in {:?}", state.name), fact);
                    }
                }
            }
        }
        parts
    }
}

fn leave_out(object: &mut format::Object, graph: &Graph, command: CommandId) {
    let idle = graph.command(command);
    let is_moved = |param: Param| idle.idles.is_some_and(|moved| moved >> param as u32 & 1 != 0);
    object.body.params.retain(|name, _| !Param::named(name).is_some_and(is_moved));
    object.body.traits.retain(|found| !(matches!(found, Trait::Turns(_)) && is_moved(Param::Ang)));
    let Role::Machine(machine) = &mut object.role else { return };
    if let Some(Par::Var(var)) = idle.tweened {
        machine.vars.remove(graph.vars[usize::from(var)]);
    }
    let Some(state) = machine.states.get_mut(graph.depth(idle.state)) else { return };
    let on_chain = graph.commands_of(idle.state).map(|command| graph.command(command));
    for command in on_chain.filter(|command| command.chain == idle.chain) {
        state.commands.retain(|saved| saved.number != command.number || saved.kind != command.kind.name());
    }
}

/// The point of view of one object, now.
struct Present<'a> {
    now: Time,
    rename: Rename<'a>,
}

impl Present<'_> {
    fn moment(&self, moment: &mut Moment) {
        moment.0 = moment.0.wrapping_sub(self.now);
    }

    fn id(&self, id: &mut ObjectId) {
        *id = (self.rename)(*id);
    }

    fn object(&self, object: &mut format::Object) {
        (object.id, object.place, object.stream) = (ObjectId::NOBODY, Exact(0), Exact(0));
        object.parent.iter_mut().for_each(|parent| self.id(parent));
        object.body.traits.retain_mut(|found| match found {
            // No command can ask for a frame, and an animation that fires anything has a deadline.
            Trait::Frames(frames) => {
                frames.start = Exact(0);
                true
            }
            // A clock's rate follows from the parameters.
            Trait::Sounding | Trait::Clock(_) => false,
            _ => true,
        });
        if let Some(pause) = &mut object.pause {
            self.moment(&mut pause.since);
            pause.held.iter_mut().filter_map(|held| held.sender.as_mut()).for_each(|sender| self.id(sender));
            for held in &mut pause.held {
                if let format::Message::Attach(parent) = &mut held.message {
                    self.id(parent);
                }
            }
        }
        let Role::Machine(machine) = &mut object.role else { return };
        for state in &mut machine.states {
            state.entered = None;
            // Leaving the state will replace this before anything can ask for it.
            machine.history.remove(&state.name);
            state.commands.retain_mut(|command| self.fact(&mut command.fact));
        }
    }

    /// Returns whether it counts.
    fn fact(&self, fact: &mut Fact) -> bool {
        match fact {
            Fact::Current(progress) => self.progress(progress),
            Fact::Touching(others) => {
                others.iter_mut().for_each(|other| self.id(other));
                others.sort_unstable();
            }
            // It is part of the time spent in the state.
            Fact::Fired(_) => return false,
            _ => {}
        }
        true
    }

    fn progress(&self, progress: &mut Progress) {
        progress.length = Exact(0.0);
        if let Phase::Until(due) | Phase::Delayed(due) = &mut progress.phase {
            self.moment(due);
        }
        match &mut progress.motion {
            Some(Motion::Glide(glide)) => self.moment(&mut glide.start),
            Some(Motion::Styled(styled)) => self.moment(&mut styled.start),
            Some(Motion::Spin(spin)) => self.moment(&mut spin.start),
            // With no end, the body's parameters say all that is to come.
            Some(Motion::Flight(format::Flight { end: None, .. })) => progress.motion = None,
            Some(Motion::Flight(flight)) => {
                [&mut flight.start].into_iter().chain(&mut flight.end).for_each(|moment| self.moment(moment));
            }
            None => {}
        }
    }
}
