//! Turns a pointer's moves, presses and releases into inputs.

use super::Stage;
use super::runner::{Found, Job};
use crate::Host;
use crate::scene::{Grab, ObjectIndex, Pointer, Press, Queued};
use crate::value::checked;
use crate::words::Kind;
use glam::Vec2;

/// A press that strays further than this many pixels drags or throws, and does not click.
const CLICK_SLOP: f32 = 4.0;

impl<H> Stage<H> {
    /// Queues a pointer input. A position that is not finite is a fault of the next tick.
    pub fn pointer(&mut self, input: Pointer) {
        let point = match input {
            Pointer::Down(point) | Pointer::Move(point) | Pointer::Up(point) => point,
            Pointer::Cancel => Vec2::ZERO,
        };
        match checked("pointer", point.x.into()).and(checked("pointer", point.y.into())) {
            Ok(_) => {
                self.scene.pointer.note_input(input);
                self.scene.queue.push_call(Queued::Pointer(input));
            }
            Err(cause) => self.scene.report(None, cause),
        }
    }

    /// Queues a [`Pointer::Cancel`] if the stage was loaded in the middle of a press that is still going on.
    ///
    /// Call it after a load if the button is up, since no release will come. It does nothing to a press
    /// that began later, so it may as well be called in every frame in which the button is up.
    pub fn end_loaded_press(&mut self) {
        if self.scene.pointer.has_been_pressed() {
            return;
        }
        let queued = self.scene.queue.calls().rev().find_map(|call| match call {
            Queued::Pointer(Pointer::Down(_)) => Some(true),
            Queued::Pointer(Pointer::Up(_) | Pointer::Cancel) => Some(false),
            _ => None,
        });
        if queued.unwrap_or(self.scene.pointer.press().is_some()) {
            self.pointer(Pointer::Cancel);
        }
    }
}

impl<H: Host> Stage<H> {
    pub(super) fn handle_pointer(&mut self, host: &mut H, input: Pointer) {
        match input {
            Pointer::Down(point) => {
                self.cancel_press(host);
                self.settle(host);
                self.press(host, point);
            }
            Pointer::Move(point) => self.move_pointer(host, point),
            Pointer::Up(point) => {
                self.move_pointer(host, point);
                self.release(host, point);
            }
            Pointer::Cancel => {
                self.scene.pointer.set_position(None);
                self.cancel_press(host);
            }
        }
    }

    /// The press, with its object's index, unless that has been despawned.
    fn live_press(&self) -> Option<(Press, ObjectIndex)> {
        self.scene.pointer.press().and_then(|press| Some((press, self.scene.index(press.object)?)))
    }

    fn offer(&mut self, host: &mut H, index: ObjectIndex, kind: Kind, way: Vec2) -> bool {
        !self.scene.node(index).is_stopped() && self.run(host, index, Job::Offer(kind, way)).is_some()
    }

    /// What `test` first finds among the objects at a point that have any of these kinds, front first.
    fn front_most<T>(
        &mut self,
        point: Vec2,
        kinds: &[Kind],
        mut test: impl FnMut(&mut Self, ObjectIndex) -> Option<T>,
    ) -> Option<T> {
        let mut under = core::mem::take(&mut self.scene.spare.objects);
        self.scene.collect_under(point, kinds.iter().fold(0, |bits, kind| bits | kind.bit()), &mut under);
        let found = under.iter().find_map(|&index| test(self, index));
        self.scene.spare.objects = under;
        found
    }

    fn press(&mut self, host: &mut H, point: Vec2) {
        self.scene.pointer.set_position(Some(point));
        let Some(index) = self.front_most(point, &Kind::PRESSABLE, |stage, index| {
            Kind::PRESSABLE.iter().find_map(|&kind| stage.run(host, index, Job::Find(kind))).map(|_| index)
        }) else {
            return;
        };
        let press = Press { object: self.scene.id(index), origin: point, grab: None, dragged: false };
        self.scene.pointer.begin_press(press);
        self.offer(host, index, Kind::Press, Vec2::ZERO);
        if let Some(drag) = self.run(host, index, Job::Find(Kind::Drag)) {
            let object = self.scene.view(index).position().into();
            let grab = self.scene.layout().in_parent(index, point).map(|pointer| Grab { object, pointer });
            self.scene.pointer.set_grab(grab);
            self.scene.hold_at(index, object);
            self.run(host, index, Job::Trigger(drag));
        }
    }

    fn move_pointer(&mut self, host: &mut H, point: Vec2) {
        self.scene.pointer.set_position(Some(point));
        if let Some((Press { grab: Some(_), origin, .. }, index)) = self.live_press() {
            self.run(host, index, Job::FollowPointer);
            if is_far(origin, point) {
                self.scene.pointer.note_dragged();
            }
        }
    }

    /// As the clock moves on, takes back what a write or a moving parent has done to the held object.
    #[cold]
    pub(super) fn keep_hold(&mut self, host: &mut H) {
        if let Some(index) = self.scene.held_object()
            && self.scene.layout().dragged_position(index) != self.scene.layout().held_at(index)
        {
            self.run(host, index, Job::KeepHold);
        }
    }

    /// Like `live_press`, and ends it.
    fn take_press(&mut self) -> Option<(Press, ObjectIndex)> {
        let press = self.live_press();
        press.into_iter().for_each(|(_, index)| self.scene.let_go(index));
        self.scene.pointer.end_press();
        press
    }

    /// Ends the presses on an object and its descendants.
    pub(super) fn cancel_presses_within(&mut self, host: &mut H, root: ObjectIndex) {
        if self.live_press().is_some_and(|(_, pressed)| self.scene.tree.is_within(pressed, root)) {
            self.cancel_press(host);
        }
    }

    fn cancel_press(&mut self, host: &mut H) {
        if let Some((_, index)) = self.take_press() {
            self.offer(host, index, Kind::Release, Vec2::ZERO);
        }
    }

    fn release(&mut self, host: &mut H, point: Vec2) {
        let press = self.take_press();
        // Found before the pressed object reacts, so that a key and a chest both see the drop as it was.
        let receiver = self.front_most(point, &[Kind::Drop], |stage, index| {
            let is_pressed = press.is_some_and(|(_, pressed)| pressed == index);
            if is_pressed { None } else { stage.drop_onto(host, index).map(|drop| (index, drop)) }
        });
        if let Some((press, index)) = press {
            self.end_press(host, press, index, point);
        }
        if let Some((index, drop)) = receiver {
            self.run(host, index, Job::Trigger(drop));
        }
    }

    /// The `drop` that takes a release over an object, unless the object is one to drag.
    fn drop_onto(&mut self, host: &mut H, index: ObjectIndex) -> Option<Found> {
        match self.run(host, index, Job::Find(Kind::Drag)) {
            Some(_) => None,
            None => self.run(host, index, Job::Find(Kind::Drop)),
        }
    }

    fn end_press(&mut self, host: &mut H, press: Press, index: ObjectIndex, point: Vec2) {
        let is_over = self.scene.layout().is_under(index, point);
        let way = self
            .scene
            .layout()
            .in_parent(index, point)
            .zip(self.scene.layout().in_parent(index, press.origin));
        let throw = way.filter(|_| is_far(press.origin, point)).map(|(to, from)| to - from);
        let is_dropped = press.grab.is_some() || (is_over && self.drop_onto(host, index).is_some());
        let is_taken = (is_dropped && self.offer(host, index, Kind::Drop, Vec2::ZERO))
            || throw.is_some_and(|way| self.offer(host, index, Kind::Throw, way));
        if !is_taken && is_over && !press.dragged {
            self.offer(host, index, Kind::Click, Vec2::ZERO);
        }
        self.offer(host, index, Kind::Release, Vec2::ZERO);
    }
}

fn is_far(from: Vec2, to: Vec2) -> bool {
    from.distance_squared(to) > CLICK_SLOP * CLICK_SLOP
}
