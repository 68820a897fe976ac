//! Turns the moves, presses and releases of the mouse and of fingers into inputs.

use super::Stage;
use super::runner::{Found, Job};
use crate::Host;
use crate::scene::{Grab, ObjectIndex, Pointer, PointerId, Press, Queued, Release};
use crate::used;
use crate::value::checked;
use crate::words::Kind;
use glam::Vec2;

/// A press that strays further than this many pixels drags or throws, and does not click.
const CLICK_SLOP: f32 = 4.0;

impl<H> Stage<H> {
    /// Queues a pointer input. A position that is not finite is a fault of the next tick.
    pub fn pointer(&mut self, input: Pointer) {
        self.queue_input(PointerId::Mouse, input);
    }

    /// Like [`pointer`](Self::pointer), for one of several fingers. Each has a press and a hover of its own, beside
    /// the mouse's.
    ///
    /// `finger` is any number that stays the same from its `Down` to its `Up` or `Cancel`. A finger that is not down
    /// is ignored, and so is one that comes down while 32 others are.
    pub fn touch(&mut self, finger: u64, input: Pointer) {
        self.queue_input(PointerId::Finger(finger), input);
    }

    fn queue_input(&mut self, who: PointerId, input: Pointer) {
        used::POINTER.note();
        let point = match input {
            Pointer::Down(point) | Pointer::Move(point) | Pointer::Up(point) => point,
            Pointer::Cancel => Vec2::ZERO,
        };
        match checked("pointer", point.x.into()).and(checked("pointer", point.y.into())) {
            Ok(_) => {
                self.scene.pointer.note_input(who, input);
                self.scene.queue.push_call(Queued::Pointer(who, input));
            }
            Err(cause) => self.scene.report(None, cause),
        }
    }

    /// Queues a [`Pointer::Cancel`] for the mouse and each finger that the stage was loaded in the middle of a press
    /// of, if that is still going on.
    ///
    /// Call it after a load if nothing is down, since no release will come. It does nothing to a press
    /// that began later, so it may as well be called in every frame in which nothing is down.
    pub fn end_loaded_press(&mut self) {
        while let Some(finger) = self.scene.pointer.loaded_finger() {
            self.touch(finger, Pointer::Cancel);
        }
        if self.scene.pointer.has_been_pressed() {
            return;
        }
        let queued = self.scene.queue.calls().rev().find_map(|call| match call {
            Queued::Pointer(PointerId::Mouse, Pointer::Down(_)) => Some(true),
            Queued::Pointer(PointerId::Mouse, Pointer::Up(_) | Pointer::Cancel) => Some(false),
            _ => None,
        });
        if queued.unwrap_or(self.scene.pointer.mouse().press.is_some()) {
            self.pointer(Pointer::Cancel);
        }
    }
}

impl<H: Host> Stage<H> {
    pub(super) fn handle_pointer(&mut self, host: &mut H, who: PointerId, input: Pointer) {
        match input {
            Pointer::Down(point) if self.scene.pointer.admit(who) => {
                self.cancel_press(host, who);
                self.settle(host);
                self.press(host, who, point);
            }
            Pointer::Down(_) => {}
            _ if self.scene.pointer.spot(who).is_none() => {}
            Pointer::Move(point) => self.move_pointer(host, who, point),
            Pointer::Up(point) => {
                self.move_pointer(host, who, point);
                self.release(host, who, point);
                self.scene.pointer.lift(who);
            }
            Pointer::Cancel => {
                self.scene.pointer.set_position(who, None);
                self.cancel_press(host, who);
                self.scene.pointer.lift(who);
            }
        }
    }

    /// A pointer's press, with its object's index, unless that has been despawned.
    fn live_press(&self, who: PointerId) -> Option<(Press, ObjectIndex)> {
        self.scene.pointer.spot(who)?.press.and_then(|press| Some((press, self.scene.index(press.object)?)))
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

    fn is_pressed(&self, index: ObjectIndex) -> bool {
        self.scene.pointer.presser(self.scene.id(index)).is_some()
    }

    fn press(&mut self, host: &mut H, who: PointerId, point: Vec2) {
        let (tree, pointers) = (&self.scene.tree, &mut self.scene.pointer);
        pointers.set_position(who, Some(point));
        pointers.forget_hovers(|object| tree.index(object).is_none());
        let taker = self.front_most(point, &Kind::PRESSABLE, |stage, index| {
            let takes = stage.is_pressed(index)
                || Kind::PRESSABLE.iter().any(|&kind| stage.run(host, index, Job::Find(kind)).is_some());
            (takes && !host.__hides(stage.scene.id(index))).then_some(index)
        });
        let is_swallowed = taker.is_some_and(|index| self.is_pressed(index));
        self.scene.pointer.set_swallowed(who, is_swallowed);
        let Some(index) = taker.filter(|_| !is_swallowed) else { return };
        let id = self.scene.id(index);
        self.scene.pointer.begin_press(who, Press { object: id, origin: point, grab: None, dragged: false });
        self.mark_trail(who, index, point);
        self.offer(host, index, Kind::Press, Vec2::ZERO);
        if let Some(drag) = self.run(host, index, Job::Find(Kind::Drag)) {
            let object = self.scene.view(index).position().into();
            let grab = self.scene.layout().in_parent(index, point).map(|pointer| Grab { object, pointer });
            self.scene.pointer.set_grab(id, grab);
            self.scene.stir(index);
            self.scene.hold_at(index, object);
            self.run(host, index, Job::Trigger(drag));
        }
    }

    fn mark_trail(&mut self, who: PointerId, pressed: ObjectIndex, point: Vec2) {
        if self.scene.graph(pressed).is_some_and(|graph| graph.has(Kind::Throw.bit())) {
            let now = self.scene.now();
            self.scene.pointer.trails.add(who, now, point);
        }
    }

    fn move_pointer(&mut self, host: &mut H, who: PointerId, point: Vec2) {
        self.scene.pointer.set_position(who, Some(point));
        let Some((Press { grab, origin, .. }, index)) = self.live_press(who) else { return };
        self.mark_trail(who, index, point);
        if grab.is_some() {
            self.run(host, index, Job::FollowPointer);
            if is_far(origin, point) {
                self.scene.pointer.note_dragged(who);
            }
        }
    }

    /// The mouse, then the fingers; they are numbered from 0.
    fn nth_pointer(&self, number: usize) -> Option<PointerId> {
        self.scene.pointer.spots().nth(number).map(|spot| spot.id)
    }

    /// As the clock moves on, takes back what a write or a moving parent has done to each held object.
    #[cold]
    pub(super) fn keep_holds(&mut self, host: &mut H) {
        for number in 0.. {
            let Some(who) = self.nth_pointer(number) else { break };
            if let Some((_, index)) = self.live_press(who)
                && self.scene.layout().dragged_position(index) != self.scene.layout().held_at(index)
            {
                self.run(host, index, Job::KeepHold);
            }
        }
    }

    /// Like `live_press`, and ends it.
    fn take_press(&mut self, who: PointerId) -> Option<(Press, ObjectIndex)> {
        let press = self.live_press(who);
        press.into_iter().for_each(|(_, index)| self.scene.let_go(index));
        self.scene.pointer.end_press(who);
        press
    }

    /// Ends the presses on an object and its descendants.
    pub(super) fn cancel_presses_within(&mut self, host: &mut H, root: ObjectIndex) {
        for number in 0.. {
            let Some(who) = self.nth_pointer(number) else { break };
            if self.live_press(who).is_some_and(|(_, pressed)| self.scene.tree.is_within(pressed, root)) {
                self.cancel_press(host, who);
            }
        }
    }

    fn cancel_press(&mut self, host: &mut H, who: PointerId) {
        if let Some((_, index)) = self.take_press(who) {
            self.scene.pointer.cause = Some(who);
            self.offer(host, index, Kind::Release, Vec2::ZERO);
            self.scene.pointer.cause = None;
        }
    }

    fn release(&mut self, host: &mut H, who: PointerId, point: Vec2) {
        if self.scene.pointer.spot(who).is_some_and(|spot| spot.swallowed) {
            return;
        }
        let release = self.live_press(who).map(|(press, index)| {
            let (start, seconds) = self.scene.pointer.trails.flick(who, press.origin, self.scene.now());
            let velocity = self.way(index, start, point).unwrap_or_default() / seconds;
            Release { dragged: press.dragged.then_some(press.object), velocity }
        });
        self.scene.pointer.release = Some(release.unwrap_or_default());
        let press = self.take_press(who);
        // Found before the pressed object reacts, so that a key and a chest both see the drop as it was.
        let receiver = self.front_most(point, &[Kind::Drop], |stage, index| {
            let is_pressed = press.is_some_and(|(_, pressed)| pressed == index);
            let is_missed = is_pressed || host.__hides(stage.scene.id(index));
            if is_missed { None } else { stage.drop_onto(host, index).map(|drop| (index, drop)) }
        });
        if let Some((press, index)) = press {
            self.end_press(host, press, index, point);
        }
        if let Some((index, drop)) = receiver {
            self.run(host, index, Job::Trigger(drop));
        }
        self.scene.pointer.release = None;
    }

    /// The `drop` that takes a release over an object, unless the object is one to drag.
    fn drop_onto(&mut self, host: &mut H, index: ObjectIndex) -> Option<Found> {
        match self.run(host, index, Job::Find(Kind::Drag)) {
            Some(_) => None,
            None => self.run(host, index, Job::Find(Kind::Drop)),
        }
    }

    /// From one point of the stage to another, in the space of an object's parent.
    fn way(&self, index: ObjectIndex, from: Vec2, to: Vec2) -> Option<Vec2> {
        let layout = self.scene.layout();
        Some(layout.in_parent(index, to)? - layout.in_parent(index, from)?)
    }

    fn end_press(&mut self, host: &mut H, press: Press, index: ObjectIndex, point: Vec2) {
        let is_over = self.scene.layout().is_under(index, point) && !host.__hides(press.object);
        let throw = self.way(index, press.origin, point).filter(|_| is_far(press.origin, point));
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
