//! Offers events and pointer inputs to the current states, the innermost first.

use super::sample::limits;
use super::{Flow, Hook, OnStage, Turn};
use crate::graph::{CommandId, StateId};
use crate::id::ObjectId;
use crate::operand::{Lookup, Operands, Value};
use crate::scene::{Input, PointerId};
use crate::words::{Key, Kind};
use glam::Vec2;

/// How a press on an actor ended.
#[derive(Clone, Copy, Debug)]
pub struct Lift {
    pub velocity: Vec2,
    /// The actor was dragged too far for a click.
    pub was_dragged: bool,
}

impl Turn<'_> {
    on_the_way_of_an_event! {
        /// Returns whether a command handled the event.
        pub(crate) fn receive(&mut self, input: Input, sender: Option<ObjectId>) -> bool {
            self.moment.sender = sender;
            if self.uses.has(Kind::EVENTS)
                && let Some(&kind) = self.graph.inputs.get(usize::from(input.event))
            {
                return self.offer(kind, input.way).is_some();
            }
            if self.uses.nested {
                return self.offer_outwards(input.event);
            }
            let Some(state) = self.state else { return false };
            self.offer_own(state, input.event)
        }

        /// Offers one of the machine's own events to one state.
        fn offer_own(&mut self, state: StateId, event: u16) -> bool {
            self.flow = Flow::Ignored;
            self.ask(state, Hook::Receive(event));
            let flow = self.flow;
            self.follow_inline(flow);
            flow != Flow::Ignored
        }
    }

    fn offer_outwards(&mut self, event: u16) -> bool {
        self.graph.outwards(self.state).any(|state| self.offer_own(state, event))
    }

    /// Runs an input's `do` and starts, and returns its `go`.
    pub(super) fn fire(&mut self, command: CommandId) -> Flow {
        self.count_work();
        self.fire_uncounted(command)
    }

    #[inline]
    pub(super) fn fire_uncounted(&mut self, command: CommandId) -> Flow {
        (self.flow, self.has_fired) = (Flow::Done, true);
        self.ask_of(command, Hook::Fire);
        self.flow
    }

    /// The command that would take this input.
    pub(crate) fn find(&mut self, kind: Kind) -> Option<CommandId> {
        // A `drop` tries its guards itself, on each thing that it lands on.
        let (graph, hook): (_, fn(CommandId) -> Hook) =
            (self.graph, if kind == Kind::Drop { Hook::Probe } else { Hook::Guard });
        if kind == Kind::Click && self.uses.has(Kind::Seq.bit()) {
            return self.find_members_first(kind);
        }
        let mut commands = graph.outwards(self.state).flat_map(|state| graph.list(state, kind));
        commands.find(|&command| self.ask_of(command, hook))
    }

    /// Fires the command that takes this input, and returns it. `way` is from press to release.
    pub(crate) fn offer(&mut self, kind: Kind, way: Vec2) -> Option<CommandId> {
        self.thrown = way;
        self.find(kind).inspect(|&command| self.trigger(command, self.moment.hit))
    }

    /// Fires a command that `find` gave, unless its state has been left since.
    pub(crate) fn trigger(&mut self, command: CommandId, hit: Option<ObjectId>) {
        if self.graph.is_within(self.state, self.info(command).state) {
            self.moment.hit = hit;
            let flow = self.fire(command);
            self.follow(flow);
        }
    }

    pub(crate) fn hit(&self) -> Option<ObjectId> {
        self.moment.hit
    }

    pub(crate) fn on_stage(&mut self) -> Option<OnStage<'_>> {
        self.object.home().stage()
    }

    /// Whether a `drop` takes a release. With an `obj`, its guards are tried on what it covers most first.
    pub fn lands_on(&mut self, command: CommandId, operands: &Operands<'_>) -> bool {
        let Some(obj) = self.obj(operands) else { return self.holds(command) };
        let Some(OnStage { scene, index }) = self.on_stage() else { return false };
        scene.find_landings(index, obj);
        loop {
            self.moment.hit = self.on_stage().and_then(|own| own.scene.next_landing());
            if self.moment.hit.is_none() || self.holds(command) {
                return self.moment.hit.is_some();
            }
        }
    }

    /// Whether the object that is released was dragged too far for a click. A `Drop` that the game sends was.
    pub fn moved(&mut self, _: CommandId, _: &Operands<'_>) -> bool {
        let Some(OnStage { scene, index }) = self.on_stage() else {
            return self.lift.is_none_or(|lift| lift.was_dragged);
        };
        scene.pointer.release.is_none_or(|release| release.dragged == Some(scene.id(index)))
    }

    pub fn throw(&mut self, command: CommandId, operands: &Operands<'_>) {
        let force = operands.number(Key::Force).unwrap_or(1.0);
        // A `Throw` that the game sends has no release, and its vector serves as the velocity.
        let release = self.on_stage().and_then(|own| own.scene.pointer.release);
        let velocity = release.map(|release| release.velocity).or(self.lift.map(|lift| lift.velocity));
        let thrown = velocity.filter(|_| operands.flag(Key::Flick)).unwrap_or(self.thrown);
        let [x, y] = thrown.to_array().map(|way| Value::Number(f64::from(way) * force));
        self.init(command, &[(Key::Vx, x), (Key::Vy, y)]);
    }

    /// Puts a held object under the pointer, within a `drag`'s limits.
    pub fn drag(&mut self, command: CommandId, operands: &Operands<'_>) -> bool {
        let Some(limits) = self.or_fault(command, limits(operands)) else { return false };
        let within = |wanted: Vec2| [0, 1].map(|n| wanted[n].clamp(limits[n].0, limits[n].1));
        if let Some(OnStage { scene, index }) = self.on_stage() {
            if let Some(wanted) = scene.layout().dragged_position(index) {
                scene.hold_at(index, within(wanted).into());
            }
        } else {
            let [x, y] = within(self.thrown).map(|value| Value::Number(value.into()));
            self.init(command, &[(Key::X, x), (Key::Y, y)]);
        }
        false
    }

    /// Puts an actor at a place by its `drag`, and returns whether it has one.
    pub(crate) fn drag_alone(&mut self, place: Vec2) -> bool {
        self.thrown = place;
        self.find(Kind::Drag).inspect(|&command| _ = self.ask_of(command, Hook::Probe)).is_some()
    }

    /// Has `cx.pointer()` give this pointer's position meanwhile.
    pub(super) fn caused_by(&mut self, who: PointerId, work: impl FnOnce(&mut Self)) {
        let outer = self.on_stage().and_then(|own| own.scene.pointer.cause.replace(who));
        work(self);
        if let Some(own) = self.on_stage() {
            own.scene.pointer.cause = outer;
        }
    }

    /// If the object is held, puts it under its pointer by the `drag` that `find` gives.
    fn drag_by(&mut self, find: fn(&mut Self) -> Option<CommandId>) {
        let Some(OnStage { scene, index }) = self.on_stage() else { return };
        let Some(who) = scene.pointer.hold_of(|| scene.id(index)).map(|(_, spot)| spot.id) else { return };
        self.caused_by(who, |turn| {
            if let Some(command) = find(turn) {
                turn.ask_of(command, Hook::Probe);
            }
        });
    }

    /// Moves a held object to the pointer.
    pub(crate) fn follow_pointer(&mut self) {
        self.drag_by(Self::let_go_unless_draggable);
    }

    /// Like `follow_pointer`, but it never ends the hold.
    pub(crate) fn keep_hold(&mut self) {
        self.drag_by(|turn| turn.find(Kind::Drag));
    }

    /// Before a command starts or stops: if it is a motion, it does so from where the object is held.
    #[inline]
    pub(super) fn anchor_hold(&mut self, command: CommandId) {
        if self.uses.has(Kind::Drag.bit())
            && matches!(self.info(command).kind, Kind::Move | Kind::Phys | Kind::Tween)
        {
            self.object.anchor();
        }
    }

    /// If the object is held, returns the `drag` that holds it, and ends the hold if there is none.
    pub(super) fn let_go_unless_draggable(&mut self) -> Option<CommandId> {
        if !self.object.is_held() {
            return None;
        }
        let command = self.find(Kind::Drag);
        if command.is_none() {
            self.object.let_go();
        }
        command
    }
}
