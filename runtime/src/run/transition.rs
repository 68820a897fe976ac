//! Leaves and enters states.

use super::{Flow, Run};
use crate::chain::Slot;
use crate::graph::{Kind, NONE};
use crate::site::World;
use crate::time::to_duration;
use crate::{Cause, Host, ObjectId, RunsOn, Transition};

/// What [`Run::follow`] returns when no state was left.
pub(super) const ALL_KEPT: usize = usize::MAX;

impl<M: RunsOn<H>, H: Host, W: World<H>> Run<'_, M, H, W> {
    /// Takes a command's `go`, if it has one. Returns how many levels of nesting were kept.
    #[inline]
    pub(super) fn follow(&mut self, flow: Flow<M::__Slot>) -> usize {
        let Flow::Go(command, target) = flow else { return ALL_KEPT };
        // No indexing, so that all of this folds away for a host that does not listen.
        let info = M::GRAPH.commands.get(usize::from(command));
        let cause = info.map_or(Cause::Go, |info| Cause::Command {
            kind: info.kind.keyword(),
            number: info.number.into(),
            line: info.line,
        });
        self.transition(info.map_or(NONE, |info| info.state), target, cause)
    }

    /// The first entry. After a load it goes on from the outer states that a patch has left unchanged.
    #[inline]
    pub(crate) fn start_in(&mut self, state: u16) {
        let mut kept = self.process.slots.as_ref().iter().map(Slot::state).filter(|_| M::GRAPH.nested);
        let own = kept.rfind(|&state| state != NONE).unwrap_or(NONE);
        self.transition(own, M::__Slot::fresh(state), Cause::Start);
    }

    /// A state set from outside acts as a `go` written in the innermost state.
    pub(crate) fn force(&mut self, state: u16, by: Option<ObjectId>, guest: u16) {
        (self.moment.sender, self.guest) = (by, guest);
        let innermost = self.world.site().state();
        self.transition(innermost, M::__Slot::fresh(state), Cause::Set { by });
        self.guest = NONE;
    }

    pub(crate) fn take_edge(&mut self, (from, to): (u16, u16)) -> bool {
        let inside = M::GRAPH.is_within(self.world.site().state(), from);
        if inside {
            self.transition(from, M::__Slot::fresh(to), Cause::Go);
        }
        inside
    }

    /// Notes, for an `if { Guest=… }`, whether that object has set the state being entered.
    pub fn note_guest(&mut self, command: u16, cell: u16, name: u16) {
        *self.cell(command, cell) = u32::from(self.guest == name);
    }

    /// Goes to `target` by a command of the state `own`. Returns how many levels of nesting were kept.
    #[inline]
    pub(crate) fn transition(&mut self, own: u16, target: M::__Slot, cause: Cause) -> usize {
        let graph = M::GRAPH;
        let (from, to) = (self.world.site().state(), target.state());
        let shared = graph.outwards(graph.parent(to)).find(|&outer| graph.is_within(own, outer));
        let kept = shared.map_or(0, |outer| graph.depth(outer) + 1);
        self.leave(kept);

        let innermost = self.descend(to);
        self.world.site().set_state(innermost);
        let name = |state: u16| graph.states.get(usize::from(state)).map(|state| state.name);
        let site = self.world.site();
        let transition = Transition {
            object: site.id(),
            machine: graph.name,
            from: name(from),
            to: name(innermost).unwrap_or_default(),
            at: to_duration(site.now()),
            cause,
        };
        #[cfg(feature = "log")]
        crate::logging::transition(&transition);
        self.host.transitioned(&transition);

        if graph.nested {
            let deepest = graph.depth(innermost);
            for depth in kept..=deepest {
                let state = graph.outwards(innermost).nth(deepest - depth).unwrap_or(innermost);
                self.enter(depth, if state == to { target.clone() } else { M::__Slot::fresh(state) });
            }
        } else {
            self.enter(0, target);
        }
        if W::STAGED && graph.has(Kind::Drag.bit()) {
            self.let_go_unless_draggable();
        }
        kept
    }

    /// The innermost state that entering `state` reaches.
    #[inline]
    fn descend(&self, mut state: u16) -> u16 {
        while M::GRAPH.nested && M::GRAPH.state(state).first_child != NONE {
            let info = M::GRAPH.state(state);
            let remembered = self.process.history.as_ref().get(usize::from(info.history));
            state = remembered.copied().filter(|&child| child != NONE).unwrap_or(info.first_child);
        }
        state
    }

    #[inline]
    fn enter(&mut self, depth: usize, slot: M::__Slot) {
        let state = slot.state();
        self.process.slots.as_mut()[depth] = slot;
        if M::GRAPH.clocked {
            let now = self.now();
            self.level(depth).clocks.fill(now);
        }
        if M::GRAPH.has(Kind::Over.bit()) && self.world.site().view().details.over_fired != 0 {
            self.body().details().over_fired &= !(1 << depth);
        }
        self.count_work();
        M::__enter(self, state);
    }

    /// Leaves, from the innermost outwards, all states but the outermost `kept`.
    #[inline]
    pub(crate) fn leave(&mut self, kept: usize) {
        let graph = M::GRAPH;
        self.leaving = true;
        for depth in (kept..self.levels()).rev() {
            let state = self.process.slots.as_ref()[depth].state();
            if state == NONE {
                continue;
            }
            if graph.timed {
                self.cut_level(depth);
            }
            if graph.has(Kind::Step.bit() | Kind::Exit.bit() | Kind::Apply.bit()) {
                self.say_farewell(state);
            }
            if graph.nested {
                self.process.slots.as_mut()[depth] = M::__Slot::EMPTY;
                let place = graph.states.get(usize::from(graph.parent(state))).map_or(NONE, |p| p.history);
                if let Some(child) = self.process.history.as_mut().get_mut(usize::from(place)) {
                    *child = state;
                }
            }
        }
        self.leaving = false;
    }

    fn say_farewell(&mut self, state: u16) {
        for command in M::GRAPH.list(state, Kind::Step) {
            self.step(command);
        }
        for command in M::GRAPH.list(state, Kind::Exit) {
            if self.holds(command) {
                self.fire(command);
            }
        }
        if let Some((scene, index)) = self.world.site().staged() {
            let (first, end) = M::GRAPH.state(state).commands;
            scene.contacts.forget(&mut scene.tree, index, first..end);
        }
    }
}
