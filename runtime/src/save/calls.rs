//! What is on its way to objects: the game's queued calls, and deliveries that wait for a pause to end.

use super::SaveError;
use super::body::param_value;
use super::error::{Checked, damaged, require};
use super::exact::{Exact, point};
use super::format::{self, Call, Message, Text, owned};
use super::pointers::pair;
use super::states::named_state;
use super::{patch, scripts};
use crate::graph::StateId;
use crate::operand::Par;
use crate::payload::Datum;
use crate::scene::PointerId::{self, Finger, Mouse};
use crate::scene::{Action, Delivery, PoolId, Queued, Scene};
use crate::{Graph, ObjectId, Pointer};
use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;

pub struct Writer<'a> {
    pub scene: &'a Scene,
    /// The pool and the place of each event that it has met.
    pub events: Vec<(PoolId, u32)>,
}

impl Writer<'_> {
    pub fn call(&mut self, call: &Queued) -> Option<Call> {
        Some(match *call {
            Queued::Delivery(delivery) => Call::To(delivery.target, self.delivery(&delivery)?),
            Queued::Pointer(who, input) => pointer_call(who, input),
            Queued::Screen(name) => Call::Screen(owned(self.scene.names.text(name)?)),
        })
    }

    /// `None` for a first entry, which the object's `entering` implies.
    pub fn delivery(&mut self, delivery: &Delivery) -> Option<format::Delivery> {
        let scene = self.scene;
        let graph = scene.graph(scene.index(delivery.target)?);
        let state_name = |state: StateId| graph.map(|graph| Text::from(graph.state(state).name));
        let message = match delivery.action {
            Action::Enter | Action::EndPress | Action::PauseWithParent => return None,
            Action::State { state, guest } => {
                let guest = graph.zip(guest).map(|(graph, guest)| graph.names[usize::from(guest)].into());
                Message::State { name: state_name(state)?, guest }
            }
            Action::PropState(name) => Message::State { name: owned(scene.names.text(name)?), guest: None },
            Action::Param(Par::Body(param), value) => Message::Param(param.name().into(), Exact(value)),
            Action::Param(Par::Var(var) | Par::Foreign(var), value) => {
                Message::Var(graph?.vars[usize::from(var)].into(), Exact(value))
            }
            Action::Event { pool, event } => {
                let name = scene.pool_at(pool).event_name(event)?;
                self.events.push((pool, event));
                match scene.pool_at(pool).store.signal_data(event) {
                    [] => Message::Event(name.into()),
                    data => Message::Signal(name.into(), data.iter().map(saved_datum).collect()),
                }
            }
            Action::Go { from, to } => Message::Go { from: state_name(from)?, to: state_name(to)? },
            Action::Pause => Message::Pause,
            Action::Resume => Message::Resume,
            Action::Despawn => Message::Despawn,
            Action::Attach(parent) => Message::Attach(parent),
            Action::Detach => Message::Detach,
            Action::Retune(retune) => Message::Retune(patch::capture_retune(graph?, retune)?),
        };
        Some(format::Delivery { sender: delivery.sender, message })
    }
}

fn saved_datum(datum: &Datum) -> format::Datum {
    match datum {
        Datum::Number(number) => format::Datum::Number(Exact(*number)),
        Datum::Text(text) => format::Datum::Text(owned(text)),
    }
}

fn loaded_datum(datum: &format::Datum) -> Datum {
    match datum {
        format::Datum::Number(number) => Datum::Number(number.0),
        format::Datum::Text(text) => Datum::Text(text.as_ref().into()),
    }
}

fn pointer_call(who: PointerId, input: Pointer) -> Call {
    match (who, input) {
        (Mouse, Pointer::Down(at)) => Call::PointerDown(pair(at)),
        (Mouse, Pointer::Move(at)) => Call::PointerMove(pair(at)),
        (Mouse, Pointer::Up(at)) => Call::PointerUp(pair(at)),
        (Mouse, Pointer::Cancel) => Call::PointerCancel,
        (Finger(id), Pointer::Down(at)) => Call::FingerDown(Exact(id), pair(at)),
        (Finger(id), Pointer::Move(at)) => Call::FingerMove(Exact(id), pair(at)),
        (Finger(id), Pointer::Up(at)) => Call::FingerUp(Exact(id), pair(at)),
        (Finger(id), Pointer::Cancel) => Call::FingerCancel(Exact(id)),
    }
}

/// By pool, the places of the events that no delivery has claimed yet.
pub type Payloads = BTreeMap<PoolId, VecDeque<u32>>;

pub struct Reader<'a> {
    pub scene: &'a mut Scene,
    pub payloads: Payloads,
    /// A call that needs what the machine has lost is dropped, and is no error.
    pub forgives: bool,
}

/// What is missing when a command that was to begin again has been removed, which is never an error.
const RETUNED: &str = "command";

impl Reader<'_> {
    pub fn call(&mut self, call: &Call) -> Checked<Queued> {
        let at = |at: &format::Pair| point(*at, "a queued pointer input").map(Into::into);
        Ok(match call {
            Call::To(target, delivery) => Queued::Delivery(self.delivery(*target, delivery)?),
            Call::PointerDown(point) => Queued::Pointer(Mouse, Pointer::Down(at(point)?)),
            Call::PointerMove(point) => Queued::Pointer(Mouse, Pointer::Move(at(point)?)),
            Call::PointerUp(point) => Queued::Pointer(Mouse, Pointer::Up(at(point)?)),
            Call::PointerCancel => Queued::Pointer(Mouse, Pointer::Cancel),
            Call::FingerDown(id, point) => Queued::Pointer(Finger(id.0), Pointer::Down(at(point)?)),
            Call::FingerMove(id, point) => Queued::Pointer(Finger(id.0), Pointer::Move(at(point)?)),
            Call::FingerUp(id, point) => Queued::Pointer(Finger(id.0), Pointer::Up(at(point)?)),
            Call::FingerCancel(id) => Queued::Pointer(Finger(id.0), Pointer::Cancel),
            Call::Screen(name) => Queued::Screen(self.scene.names.intern(name)),
        })
    }

    pub fn delivery(&mut self, target: ObjectId, saved: &format::Delivery) -> Checked<Delivery> {
        let action = self.message(target, &saved.message).map_err(|error| error.of(target))?;
        Ok(Delivery { target, sender: saved.sender, action })
    }

    fn message(&mut self, target: ObjectId, message: &Message) -> Checked<Action> {
        let index =
            self.scene.index(target).ok_or_else(|| damaged("a call is for it, and it does not exist"))?;
        let pool = self.scene.node(index).pool();
        let is_script = self.scene.pool(index).and_then(scripts::text).is_some();
        Ok(match (message, self.scene.graph(index)) {
            (Message::Pause, _) => Action::Pause,
            (Message::Resume, _) => Action::Resume,
            (Message::Despawn, _) => Action::Despawn,
            (Message::Attach(parent), _) => Action::Attach(*parent),
            (Message::Detach, _) => Action::Detach,
            (Message::Param(name, value), _) => {
                let (param, value) = param_value(name, *value)?;
                Action::Param(Par::Body(param), value)
            }
            (Message::State { name, .. }, None) => Action::PropState(self.scene.names.intern(name)),
            (_, None) => return Err(damaged("it is a prop, and is sent what only a machine can take")),
            (Message::State { name, guest }, Some(graph)) => {
                require(!graph.sealed, "it is sealed, and is sent a state")?;
                let guest = guest.as_ref().and_then(|guest| position(graph.names, guest));
                Action::State { state: named_state(graph, name)?, guest }
            }
            (Message::Var(name, value), Some(graph)) => {
                let var = graph.var_once_named(name).ok_or_else(|| SaveError::missing(graph, "var", name))?;
                Action::Param(Par::Var(var), value.value(name)?)
            }
            (Message::Event(name), Some(graph)) if is_script => self.signal(pool, graph, name, &[])?,
            (Message::Signal(name, data), Some(graph)) => {
                require(is_script, "it is no script, and is sent a script's event")?;
                self.signal(pool, graph, name, data)?
            }
            (Message::Event(name), Some(_)) => self.event(pool, name)?,
            (Message::Retune(saved), Some(graph)) => {
                let missing = || SaveError::missing(graph, RETUNED, &saved.command.kind);
                Action::Retune(patch::restore_retune(graph, saved).ok_or_else(missing)?)
            }
            (Message::Go { from, to }, Some(graph)) => edge(graph, from, to)?,
        })
    }

    fn event(&mut self, pool: PoolId, name: &str) -> Checked<Action> {
        let next = self.payloads.get_mut(&pool).and_then(VecDeque::pop_front);
        let event = next.filter(|&event| self.scene.pool_at(pool).event_name(event) == Some(name));
        let event = event.ok_or_else(|| damaged(format_args!("the event `{name}` is not among the data")))?;
        Ok(Action::Event { pool, event })
    }

    fn signal(&mut self, pool: PoolId, graph: &Graph, name: &str, data: &[format::Datum]) -> Checked<Action> {
        let data: Vec<Datum> = data.iter().map(loaded_datum).collect();
        let event = self.scene.pool_at_mut(pool).store.add_signal_with(name, &data);
        Ok(Action::Event { pool, event: event.ok_or_else(|| SaveError::missing(graph, "event", name))? })
    }

    /// `None` for a call that is dropped.
    pub fn or_drop<T>(&mut self, read: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<Option<T>> {
        match read(self) {
            Err(SaveError::Missing { kind, .. }) if self.forgives || kind == RETUNED => Ok(None),
            read => read.map(Some),
        }
    }

    pub fn finish(self) -> Checked {
        require(
            self.payloads.values().all(VecDeque::is_empty),
            "the data has an event that is sent to nobody",
        )
    }
}

fn position(names: &[&str], name: &str) -> Option<u16> {
    names.iter().position(|&known| known == name).map(|found| found as u16)
}

fn edge(graph: &Graph, source: &str, target: &str) -> Checked<Action> {
    let (from, to) = (named_state(graph, source)?, named_state(graph, target)?);
    let is_declared = graph.edges().any(|edge| (edge.from, edge.to) == (from.0.into(), to.0.into()));
    is_declared.then_some(Action::Go { from, to }).ok_or_else(|| SaveError::missing(graph, "edge to", target))
}
