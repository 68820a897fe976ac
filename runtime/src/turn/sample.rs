//! What is looked at when a tick ends: waiting guards, `apply`, the pointer, and `step`.

use super::object::Home;
use super::transition::ALL_KEPT;
use super::{Flow, Hook, OnStage, Turn};
use crate::fault::FaultCause;
use crate::graph::{CommandId, StateId, Waits};
use crate::limits::MOST_WORK;
use crate::operand::{Lookup, Operands};
use crate::registers::Phase;
use crate::scene::Shape;
use crate::used;
use crate::value::{checked, checked_option};
use crate::words::{Key, Kind};
use glam::Vec2;

/// `x1`, `x2`, `y1` and `y2`, as the lowest and highest value on each axis.
pub(super) fn limits(operands: &Operands<'_>) -> Result<[(f32, f32); 2], FaultCause> {
    let axis = |low_key: Key, high_key: Key| {
        let low = checked_option(low_key.name(), operands.number(low_key))?.unwrap_or(f32::NEG_INFINITY);
        let high = checked_option(high_key.name(), operands.number(high_key))?.unwrap_or(f32::INFINITY);
        if low > high { Err(FaultCause::bad(low_key.name(), low)) } else { Ok((low, high)) }
    };
    Ok([axis(Key::X1, Key::X2)?, axis(Key::Y1, Key::Y2)?])
}

pub(super) fn radius(operands: &Operands<'_>, key: Key) -> Result<f32, FaultCause> {
    let radius = operands.number(key).unwrap_or(0.0);
    if radius < 0.0 { Err(FaultCause::bad(key.name(), radius)) } else { checked(key.name(), radius) }
}

impl Turn<'_> {
    pub(crate) fn sample_alone(&mut self) {
        self.retry_guards();
        self.try_each(Kind::Apply, |turn, command| {
            let crossed = turn.ask_of(command, Hook::Probe);
            turn.check_lines(command, crossed, false)
        });
        self.try_each(Kind::Step, Self::take_step);
    }

    pub(crate) fn sample_on_stage(&mut self) {
        if self.uses.has(Kind::Drag.bit()) && used::POINTER.is_noted() {
            self.follow_pointer();
        }
        self.retry_guards();
        self.try_each(Kind::Apply, Self::check_apply);
        if self.uses.has(Kind::TOUCH | Kind::Over.bit()) && used::POINTER.is_noted() {
            self.sense_pointer();
        }
        self.try_each(Kind::Step, Self::take_step);
    }

    fn retry_guards(&mut self) {
        // Nothing is due when a sample begins, unless following the pointer has made it so.
        if !self.uses.timed || !(self.uses.guarded || self.uses.has(Kind::Drag.bit())) {
            return;
        }
        for chain in self.registers.chains.iter_mut().filter(|chain| chain.phase == Phase::Waiting) {
            if self.graph.command(chain.command).waits == Some(Waits::Polled) {
                (chain.phase, chain.due) = (Phase::Retrying, self.now);
            }
        }
        self.settle();
    }

    /// Tries every command of a kind, in each state until one leaves it. `attempt` returns the levels kept.
    fn try_each(&mut self, kind: Kind, attempt: fn(&mut Self, CommandId) -> usize) {
        if !self.uses.has(kind.bit()) {
            return;
        }
        let (graph, mut kept) = (self.graph, ALL_KEPT);
        for state in graph.outwards(self.state) {
            for command in graph.list(state, kind) {
                if graph.depth(state) >= kept || self.work > MOST_WORK {
                    break;
                }
                kept = kept.min(attempt(self, command));
            }
        }
        // The turn's end settles too.
        let has_more =
            kind == Kind::Apply && self.uses.has(Kind::TOUCH | Kind::Over.bit() | Kind::Step.bit());
        if has_more || self.uses.guarded {
            self.settle();
        }
    }

    fn take_step(&mut self, command: CommandId) -> usize {
        let flow = self.step(command);
        self.follow(flow)
    }

    pub(super) fn step(&mut self, command: CommandId) -> Flow {
        self.moment.dt = self.now.saturating_sub(*self.register(command));
        let mut flow = Flow::Ignored;
        if self.holds(command) {
            *self.register(command) = self.now;
            flow = self.fire(command);
        }
        self.moment.dt = 0;
        flow
    }

    fn check_apply(&mut self, command: CommandId) -> usize {
        let (depth, crossed) =
            (self.graph.depth(self.info(command).state), self.ask_of(command, Hook::Probe));
        if !used::APPLY.is_noted() {
            return ALL_KEPT;
        }
        let (mut kept, mut touches) = (ALL_KEPT, false);
        if let Some(OnStage { scene, index }) = self.on_stage() {
            scene.contacts.recall(&mut scene.tree, index, command);
        }
        while let Some((hit, is_new)) = self.on_stage().and_then(|own| own.scene.next_hit()) {
            self.moment.hit = Some(hit);
            if !self.holds(command) {
                continue;
            }
            touches = true;
            if let Some(OnStage { scene, index }) = self.on_stage() {
                scene.contacts.add(&mut scene.tree, index, command, hit);
            }
            if is_new {
                // Not counted as work: a blast may hit any number of objects, and each only once.
                let flow = self.fire_uncounted(command);
                kept = kept.min(self.follow(flow));
                if kept <= depth {
                    self.moment.hit = None;
                    return kept;
                }
            }
        }
        self.moment.hit = None;
        kept.min(self.check_lines(command, crossed, touches))
    }

    /// Fires an `apply` that has just crossed a line, unless it touches something. Returns the levels kept.
    fn check_lines(&mut self, command: CommandId, crossed: bool, touches: bool) -> usize {
        let by_line = !touches && crossed && self.holds(command);
        let was_true = core::mem::replace(self.register(command), (touches || by_line).into()) != 0;
        if !by_line || was_true {
            return ALL_KEPT;
        }
        let flow = self.fire(command);
        self.follow(flow)
    }

    /// The geometry of an `apply`. It leaves its hits in the scene, and returns whether a line is crossed.
    pub fn apply(&mut self, command: CommandId, operands: &Operands<'_>) -> bool {
        used::APPLY.note();
        if let Some(own) = self.on_stage() {
            own.scene.space.clear_hits();
        }
        let values = (|| Ok((radius(operands, Key::Rm)?, radius(operands, Key::Ro)?, limits(operands)?)))();
        let Some((own_radius, other_radius, limits)) = self.or_fault(command, values) else { return false };
        let obj = self.obj(operands);
        let centre = match self.object.home() {
            Home::Actor(own) => Shape::of(&own.core.view(), own.core.view().transform()).centre,
            Home::Stage(OnStage { scene, index }) => {
                let shape = scene.layout().shape(index);
                if let Some(obj) = obj {
                    scene.find_hits(index, obj, shape.rounded(own_radius), other_radius);
                }
                shape.centre
            }
        };
        (0..2).any(|n| centre[n] < limits[n].0 || centre[n] > limits[n].1)
    }

    /// A state that is entered under the pointer may have `over` anew.
    pub(super) fn forget_hover(&mut self, state: StateId) {
        if self.object.view().details.over_fired != 0 {
            self.object.body_mut().details().over_fired &= !(1 << self.graph.depth(state));
        }
    }

    fn sense_pointer(&mut self) {
        let Some(OnStage { scene, index }) = self.object.home().stage() else { return };
        let who = scene.layout().pointer_over(index).filter(|_| !self.game.host().__hides(scene.id(index)));
        let before = scene.pointer.note_hover(scene.id(index), who);
        self.caused_by(who.unwrap_or(before), |turn| turn.hover(who.is_some()));
    }

    fn hover(&mut self, inside: bool) {
        let Some(OnStage { scene, index }) = self.on_stage() else { return };
        if inside != scene.view(index).details.touched {
            let details = scene.tree.details_mut(index);
            (details.touched, details.over_fired) = (inside, 0);
            if self.work <= MOST_WORK {
                self.offer(if inside { Kind::TouchIn } else { Kind::TouchOut }, Vec2::ZERO);
                self.settle();
            }
        }
        if inside && self.work <= MOST_WORK {
            let (graph, over_fired) = (self.graph, self.object.view().details.over_fired);
            let states =
                graph.outwards(self.state).filter(|&state| over_fired >> graph.depth(state) & 1 == 0);
            let mut commands = states.flat_map(|state| graph.list(state, Kind::Over));
            if let Some(command) = commands.find(|&command| self.holds(command)) {
                self.object.body_mut().details().over_fired = u32::MAX;
                self.trigger(command, None);
                self.settle();
            }
        }
    }
}
