//! What is looked at when a tick ends: waiting guards, `apply`, the pointer, and `step`.

use super::transition::ALL_KEPT;
use super::{Flow, MOST_WORK, Run};
use crate::chain::{Phase, Slot};
use crate::graph::{GuardKind, Kind, NONE};
use crate::scene::Shape;
use crate::site::{Site, World};
use crate::value::{Obj, checked, checked_option};
use crate::{FaultCause, Host, ObjectId, RunsOn};

/// What an `apply` found, beside the hits that it has left in the scene.
#[derive(Clone, Copy)]
pub struct Probe {
    crossed: bool,
}

impl Probe {
    pub const CLEAR: Self = Self { crossed: false };
}

/// `x1`, `x2`, `y1` and `y2`, as the lowest and highest value on each axis.
fn limits([x1, x2, y1, y2]: [Option<f64>; 4]) -> Result<[(f32, f32); 2], FaultCause> {
    let axis = |names: [&'static str; 2], low: Option<f64>, high: Option<f64>| {
        let low = checked_option(names[0], low)?.unwrap_or(f32::NEG_INFINITY);
        let high = checked_option(names[1], high)?.unwrap_or(f32::INFINITY);
        if low > high { Err(FaultCause::bad(names[0], low)) } else { Ok((low, high)) }
    };
    Ok([axis(["x1", "x2"], x1, x2)?, axis(["y1", "y2"], y1, y2)?])
}

fn radius(name: &'static str, radius: f64) -> Result<f32, FaultCause> {
    if radius < 0.0 { Err(FaultCause::bad(name, radius)) } else { checked(name, radius) }
}

impl<M: RunsOn<H>, H: Host, W: World<H>> Run<'_, M, H, W> {
    pub(crate) fn sample(&mut self) {
        let graph = M::GRAPH;
        if W::STAGED && graph.has(Kind::Drag.bit()) {
            self.follow_pointer();
        }
        if graph.timed {
            let now = self.now();
            self.each_chain(|chain| {
                if chain.phase == Phase::Waiting && Self::info(chain.command).guard == GuardKind::Polled {
                    (chain.phase, chain.due) = (Phase::Retrying, now);
                }
            });
            self.settle();
        }
        if graph.has(Kind::Apply.bit()) {
            self.try_each(Kind::Apply, Self::check_apply);
        }
        if W::STAGED && graph.has(Kind::TOUCH | Kind::Over.bit()) {
            self.sense_pointer();
        }
        if graph.has(Kind::Step.bit()) {
            self.try_each(Kind::Step, |run, command| {
                let flow = run.step(command);
                run.follow(flow)
            });
        }
    }

    /// Tries every command of a kind, in each state until one leaves it. `attempt` returns the levels kept.
    #[inline]
    fn try_each(&mut self, kind: Kind, attempt: impl Fn(&mut Self, u16) -> usize) {
        let mut kept = ALL_KEPT;
        for depth in (0..self.levels()).rev() {
            let state = self.process.slots.as_ref()[depth].state();
            if state == NONE {
                continue;
            }
            for command in M::GRAPH.list(state, kind) {
                if depth >= kept || self.work > MOST_WORK {
                    break;
                }
                kept = kept.min(attempt(self, command));
            }
        }
        self.settle();
    }

    pub(super) fn step(&mut self, command: u16) -> Flow<M::__Slot> {
        let (now, clock) = (self.now(), usize::from(Self::info(command).register));
        self.moment.dt = now.saturating_sub(self.memory(command).clocks[clock]);
        let mut flow = Flow::Ignored;
        if self.holds(command) {
            self.memory(command).clocks[clock] = now;
            flow = self.fire(command);
        }
        self.moment.dt = 0;
        flow
    }

    fn check_apply(&mut self, command: u16) -> usize {
        let (info, Probe { crossed }) = (Self::info(command), M::__probe(self, command));
        let was_true = *self.cell(command, info.register) != 0;
        let (mut kept, mut is_true) = (ALL_KEPT, false);
        if let Some((scene, index)) = self.world.site().staged() {
            scene.contacts.recall(&mut scene.tree, index, command);
        }
        while let Some((hit, is_new)) = self.next_hit() {
            self.moment.hit = Some(hit);
            if !self.holds(command) {
                continue;
            }
            is_true = true;
            if let Some((scene, index)) = self.world.site().staged() {
                scene.contacts.add(&mut scene.tree, index, command, hit);
            }
            if is_new {
                // Not counted as work: a blast may hit any number of objects, and each only once.
                let flow = M::__fire(self, command);
                kept = kept.min(self.follow(flow));
                if kept <= M::GRAPH.depth(info.state) {
                    self.moment.hit = None;
                    return kept;
                }
            }
        }
        self.moment.hit = None;
        let by_line = !is_true && crossed && self.holds(command);
        *self.cell(command, info.register) = u32::from(is_true || by_line);
        if by_line && !was_true {
            let flow = self.fire(command);
            kept = kept.min(self.follow(flow));
        }
        kept
    }

    fn next_hit(&mut self) -> Option<(ObjectId, bool)> {
        self.world.site().staged()?.0.next_hit()
    }

    /// The geometry of an `apply`.
    pub fn apply(
        &mut self,
        command: u16,
        obj: Option<Obj<'_>>,
        radii: [f64; 2],
        lines: [Option<f64>; 4],
    ) -> Probe {
        if let Some((scene, _)) = self.world.site().staged() {
            scene.space.clear_hits();
        }
        let values = (|| Ok((radius("rm", radii[0])?, radius("ro", radii[1])?, limits(lines)?)))();
        let Some((own_radius, other_radius, limits)) = self.or_fault(command, values) else {
            return Probe::CLEAR;
        };
        let centre = match self.world.site() {
            Site::Solo(solo, _) => Shape::of(&solo.view(), solo.view().transform()).centre,
            Site::Staged(scene, index) => {
                let shape = scene.layout().shape(index);
                if let Some(obj) = obj {
                    scene.find_hits(index, obj, shape.rounded(own_radius), other_radius);
                }
                shape.centre
            }
        };
        Probe { crossed: (0..2).any(|n| centre[n] < limits[n].0 || centre[n] > limits[n].1) }
    }

    /// Puts a held object under the pointer, within a `drag`'s limits.
    pub fn drag(&mut self, command: u16, lines: [Option<f64>; 4]) -> Probe {
        let limits = self.or_fault(command, limits(lines));
        if let (Some(limits), Some((scene, index))) = (limits, self.world.site().staged())
            && let Some(wanted) = scene.layout().dragged_position(index)
        {
            scene.hold_at(index, [0, 1].map(|n| wanted[n].clamp(limits[n].0, limits[n].1)).into());
        }
        Probe::CLEAR
    }

    fn sense_pointer(&mut self) {
        let Some((scene, index)) = self.world.site().staged() else { return };
        let inside = scene.pointer.position().is_some_and(|point| scene.layout().is_under(index, point));
        if inside != scene.view(index).details.touched {
            let details = scene.tree.details_mut(index);
            (details.touched, details.over_fired) = (inside, 0);
            if self.work <= MOST_WORK {
                self.offer(if inside { Kind::TouchIn } else { Kind::TouchOut });
                self.settle();
            }
        }
        if inside && self.work <= MOST_WORK {
            let site = self.world.site();
            let over_fired = site.view().details.over_fired;
            let states =
                M::GRAPH.outwards(site.state()).filter(|&state| over_fired >> M::GRAPH.depth(state) & 1 == 0);
            let mut commands = states.flat_map(|state| M::GRAPH.list(state, Kind::Over));
            if let Some(command) = commands.find(|&command| self.holds(command)) {
                self.body().details().over_fired = u32::MAX;
                self.trigger(command, None);
                self.settle();
            }
        }
    }
}
