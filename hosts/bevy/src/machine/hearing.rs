//! Offers an entity's pointer inputs to its actor.

use std::mem;

use bevy::prelude::*;
use kareta::__private::embedding::{Kind, Lift, Param};
use kareta::{Actor, Host};

use super::FitsEntity;
use crate::Ecs;
use crate::pointer::{Gesture, Input};

/// The commands that make an entity [`Pickable`].
pub const KINDS: &[Kind] = &[
    Kind::Press,
    Kind::Release,
    Kind::Click,
    Kind::Drag,
    Kind::Drop,
    Kind::Throw,
    Kind::TouchIn,
    Kind::TouchOut,
    Kind::Over,
];

#[derive(Default)]
pub struct Hearing {
    /// For this tick.
    pub inputs: Vec<Input>,
    pub is_hovered: bool,
    /// `over` fires once, until the pointer leaves or the state changes.
    over_fired: bool,
    /// How many transitions this tick had made when `over` had had its turn.
    transitions: usize,
    is_pressed: bool,
    is_touched: bool,
    /// While it is dragged: where it was grabbed, and the pointer's way since.
    hold: Option<(Vec2, Vec2)>,
}

impl Hearing {
    /// For a machine that takes another's place, and has heard nothing yet.
    pub fn only_inputs(self) -> Self {
        Self { inputs: self.inputs, is_hovered: self.is_hovered, ..default() }
    }

    pub fn before_time_passes<M: FitsEntity>(&mut self, actor: &mut Actor<M>, ecs: &mut Ecs) {
        for input in mem::take(&mut self.inputs) {
            self.hear(input, actor, ecs);
        }
        self.transitions = ecs.transitions;
        self.over_fired = mem::take(&mut self.is_hovered)
            && ((self.over_fired && ecs.transitions == 0) || (is_solid(actor) && send("Over", actor, ecs)));
    }

    pub fn after_time_has_passed<M: FitsEntity>(&mut self, actor: &mut Actor<M>, ecs: &mut Ecs) {
        self.over_fired &= ecs.transitions == self.transitions;
        self.keep_hold(actor, ecs);
    }

    /// A press or a touch ends for the machine just if it began for it.
    fn hear<M: FitsEntity>(&mut self, input: Input, actor: &mut Actor<M>, ecs: &mut Ecs) {
        match input {
            Input::Press if is_solid(actor) => {
                self.is_pressed = true;
                send("Press", actor, ecs);
                if attempt(ecs, |ecs| actor.__grab(ecs)) {
                    self.hold = Some((actor.body().position.to_array().into(), Vec2::ZERO));
                }
            }
            Input::Move(way) => {
                self.hold = self.hold.map(|(start, _)| (start, way));
                self.keep_hold(actor, ecs);
            }
            Input::Lift { is_over, is_click, gesture } => {
                let is_over = is_over && is_solid(actor);
                self.lift(is_over, is_click && is_solid(actor), gesture, actor, ecs);
            }
            Input::Release if mem::take(&mut self.is_pressed) => {
                self.hold = None;
                send("Release", actor, ecs);
            }
            Input::TouchIn if is_solid(actor) => {
                self.is_touched = true;
                send("TouchIn", actor, ecs);
            }
            Input::TouchOut if mem::take(&mut self.is_touched) => _ = send("TouchOut", actor, ecs),
            _ => {}
        }
    }

    /// A release is a `drop`, or else a `throw`, or else a `click`.
    fn lift<M: FitsEntity>(
        &mut self,
        is_over: bool,
        is_click: bool,
        gesture: Option<Gesture>,
        actor: &mut Actor<M>,
        ecs: &mut Ecs,
    ) {
        let was_held = gesture.is_some() && self.hold.take().is_some();
        let Gesture { way, velocity, is_far, has_strayed } =
            gesture.filter(|_| self.is_pressed).unwrap_or_default();
        let lift = Lift { velocity: velocity.to_array().into(), was_dragged: was_held && has_strayed };
        let mut offer = |kind| attempt(ecs, |ecs| actor.__lift(kind, way.to_array().into(), lift, ecs));
        let is_taken = ((was_held || is_over) && offer(Kind::Drop)) || (is_far && offer(Kind::Throw));
        if !is_taken && is_click && !lift.was_dragged {
            send("Click", actor, ecs);
        }
    }

    fn keep_hold<M: FitsEntity>(&mut self, actor: &mut Actor<M>, ecs: &mut Ecs) {
        self.hold = self.hold.filter(|&(start, way)| {
            attempt(ecs, |ecs| actor.__drag_to((start + way).to_array().into(), ecs))
        });
    }
}

fn is_solid<M: FitsEntity>(actor: &Actor<M>) -> bool {
    actor.__body_param(Param::Solid) != 0.0 && actor.__body_param(Param::Visible) != 0.0
}

/// Whether the machine handled it.
fn send<M: FitsEntity>(name: &str, actor: &mut Actor<M>, ecs: &mut Ecs) -> bool {
    M::event_named(name).is_some_and(|event| attempt(ecs, |ecs| actor.send(event, ecs)))
}

fn attempt(ecs: &mut Ecs, call: impl FnOnce(&mut Ecs) -> Result<bool, kareta::Faults>) -> bool {
    !ecs.__is_gone() && {
        let result = call(ecs);
        ecs.report(result).unwrap_or(true)
    }
}
