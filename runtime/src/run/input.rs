//! Offers events and pointer inputs to the current states, the innermost first.

use super::{Flow, Run};
use crate::body::Param;
use crate::chain::Slot;
use crate::graph::{Kind, NONE};
use crate::machine::Input;
use crate::site::World;
use crate::{Host, ObjectId, RunsOn};
use glam::Vec2;

impl<M: RunsOn<H>, H: Host, W: World<H>> Run<'_, M, H, W> {
    /// Returns whether a command handled the event.
    #[inline]
    pub(crate) fn receive(&mut self, event: &M::Event, sender: Option<ObjectId>) -> bool {
        self.moment.sender = sender;
        for depth in (0..self.levels()).rev() {
            let state = self.process.slots.as_ref()[depth].state();
            let flow = M::__receive(self, Input { state, event });
            if !matches!(flow, Flow::Ignored) {
                self.count_work();
                self.follow(flow);
                return true;
            }
        }
        false
    }

    /// Runs an input's `do` and starts, and returns its `go`.
    #[inline]
    pub(super) fn fire(&mut self, command: u16) -> Flow<M::__Slot> {
        self.count_work();
        M::__fire(self, command)
    }

    /// The command that would take this input, or `NONE`.
    pub(crate) fn find(&mut self, kind: Kind) -> u16 {
        let states = M::GRAPH.outwards(self.world.site().state());
        states
            .flat_map(|state| M::GRAPH.list(state, kind))
            .find(|&command| self.holds(command))
            .unwrap_or(NONE)
    }

    /// Fires the command that takes this input and returns it, or `NONE`.
    pub(crate) fn offer(&mut self, kind: Kind) -> u16 {
        let command = self.find(kind);
        self.trigger(command, self.moment.hit);
        command
    }

    /// Fires a command that `find` gave, unless its state has been left since.
    pub(crate) fn trigger(&mut self, command: u16, hit: Option<ObjectId>) {
        if command != NONE && M::GRAPH.is_within(self.world.site().state(), Self::info(command).state) {
            self.moment.hit = hit;
            let flow = self.fire(command);
            self.follow(flow);
        }
    }

    pub(crate) fn hit(&self) -> Option<ObjectId> {
        self.moment.hit
    }

    /// Notes the pointer's way from press to release, for a `throw`.
    #[inline]
    pub fn thrown(&mut self, way: Vec2) {
        self.thrown = way;
    }

    /// The job of a `throw`.
    pub fn launch(&mut self, command: u16, force: f64) {
        let [x, y] = self.thrown.to_array().map(|way| f64::from(way) * force);
        self.init(command, [(Param::Vx, x), (Param::Vy, y)]);
    }

    /// Moves a held object to the pointer.
    pub(crate) fn follow_pointer(&mut self) {
        let command = self.let_go_unless_draggable();
        if command != NONE {
            M::__probe(self, command);
        }
    }

    /// Like `follow_pointer`, but it never ends the hold.
    pub(crate) fn keep_hold(&mut self) {
        let command = self.find(Kind::Drag);
        if command != NONE {
            M::__probe(self, command);
        }
    }

    /// Before a command starts or stops: if it is a motion, it does so from where the object is held.
    #[inline]
    pub(super) fn anchor_hold(&mut self, command: u16) {
        if W::STAGED
            && M::GRAPH.has(Kind::Drag.bit())
            && matches!(Self::info(command).kind, Kind::Move | Kind::Phys)
            && let Some((scene, index)) = self.world.site().staged()
        {
            scene.anchor(index);
        }
    }

    /// If the object is held, returns the `drag` that holds it, and ends the hold if there is none.
    pub(super) fn let_go_unless_draggable(&mut self) -> u16 {
        if !self.world.site().scene().is_some_and(|(scene, index)| scene.is_held(index)) {
            return NONE;
        }
        let command = self.find(Kind::Drag);
        if let (NONE, Some((scene, index))) = (command, self.world.site().staged()) {
            scene.let_go(index);
        }
        command
    }
}
