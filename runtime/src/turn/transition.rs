//! Leaves and enters states.

use super::{Flow, Hook, Turn};
use crate::graph::{CommandId, StateId};
use crate::host::{Cause, Transition};
use crate::id::ObjectId;
use crate::operand::{Lookup, Operands, Value};
use crate::registers::wide;
use crate::time::to_duration;
use crate::words::{Key, Kind};

/// What [`Turn::follow`] returns when no state was left.
pub(super) const ALL_KEPT: usize = usize::MAX;

impl Turn<'_> {
    /// The first entry. After a load it goes on from the outer states that a patch has left unchanged.
    pub(crate) fn start_in(&mut self, state: StateId) {
        self.transition(self.current(), state, Cause::Start);
        if cfg!(feature = "serde") {
            self.object.end_restart();
        }
    }

    /// A state set from outside acts as a `go` written in the innermost state.
    pub(crate) fn force(&mut self, state: StateId, by: Option<ObjectId>, guest: Option<u16>) {
        (self.moment.sender, self.guest) = (by, guest);
        self.transition(self.state, state, Cause::Set { by });
        self.guest = None;
    }

    pub(crate) fn take_edge(&mut self, (from, to): (StateId, StateId)) -> bool {
        let inside = self.graph.is_within(self.state, from);
        if inside {
            self.transition(Some(from), to, Cause::Go);
        }
        inside
    }

    /// Notes, for an `if { Guest=… }`, whether that object has set the state being entered.
    pub fn note_guest(&mut self, command: CommandId, operands: &Operands<'_>) {
        let is_guest =
            matches!(operands.value(Key::Guest), Some(Value::Listed(name)) if self.guest == Some(name));
        *self.register(command) = is_guest.into();
    }

    /// Takes a command's `go`, if it has one. Returns how many levels of nesting were kept.
    pub(super) fn follow(&mut self, flow: Flow) -> usize {
        self.follow_inline(flow)
    }

    fn transition(&mut self, own: Option<StateId>, to: StateId, cause: Cause) -> usize {
        self.transition_inline(own, to, cause)
    }

    on_the_way_of_an_event! {
        pub(super) fn follow_inline(&mut self, flow: Flow) -> usize {
            let Flow::Go(command) = flow else { return ALL_KEPT };
            let info = self.info(command);
            let Some(to) = info.go else { return ALL_KEPT };
            let cause = Cause::Command { kind: info.kind.name(), number: info.number.into(), line: info.line };
            self.transition_inline(Some(info.state), to, cause)
        }

        /// Goes to a state by a command of the state `own`. Returns how many levels of nesting were kept.
        fn transition_inline(&mut self, own: Option<StateId>, to: StateId, cause: Cause) -> usize {
            if self.uses.nested {
                return self.cross_levels(own, to, cause);
            }
            if let Some(state) = self.state {
                self.leave_state(state);
            }
            self.arrive(to, cause);
            self.enter(to);
            self.has_cut_spring = false;
            self.check_hold();
            0
        }

        /// Makes a state the innermost, and tells the host.
        fn arrive(&mut self, state: StateId, cause: Cause) {
            // No indexing, so that all of this folds away for a host that does not listen.
            let name = |state: StateId| self.graph.states.get(usize::from(state.0)).map(|state| state.name);
            let transition = Transition {
                object: self.object.id(),
                machine: self.graph.name,
                from: self.state.and_then(name),
                to: name(state).unwrap_or_default(),
                at: to_duration(self.at),
                cause,
            };
            self.state = Some(state);
            self.object.set_state(state);
            #[cfg(feature = "log")]
            crate::logging::transition(&transition);
            self.game.host().transitioned(&transition);
        }

        fn enter(&mut self, state: StateId) {
            if !self.registers.words.is_empty() {
                self.registers.enter(self.graph, state, self.now);
                #[cfg(feature = "live")]
                self.note_entry(state);
            }
            if self.uses.has(Kind::Over.bit()) {
                self.forget_hover(state);
            }
            self.count_work();
            self.broken_lists = 0;
            if self.uses.has(Kind::SET_UP | Kind::PROCESSES | Kind::If.bit() | Kind::CONTACTS) {
                self.ask(state, Hook::Enter);
            }
        }

        fn leave_state(&mut self, state: StateId) {
            if self.uses.timed || self.uses.has(Kind::Step.bit() | Kind::Exit.bit() | Kind::Apply.bit() | Kind::CONTACTS) {
                self.wind_up(state);
            }
        }

        fn check_hold(&mut self) {
            if self.uses.has(Kind::Drag.bit()) {
                self.let_go_unless_draggable();
            }
        }
    }

    /// A transition of a machine with nested states.
    fn cross_levels(&mut self, own: Option<StateId>, to: StateId, cause: Cause) -> usize {
        let graph = self.graph;
        let shared = graph.outwards(graph.parent(to)).find(|&outer| graph.is_within(own, outer));
        let kept = shared.map_or(0, |outer| graph.depth(outer) + 1);
        self.leave(kept);
        let innermost = self.descend(to);
        self.arrive(innermost, cause);
        for above in (0..=graph.depth(innermost) - kept).rev() {
            self.enter(graph.outwards(innermost).nth(above).unwrap_or(innermost));
        }
        self.has_cut_spring = false;
        self.check_hold();
        kept
    }

    /// The innermost state that entering `state` reaches.
    fn descend(&self, mut state: StateId) -> StateId {
        while let Some(first) = self.graph.state(state).first_child {
            let history = self.graph.state(state).history;
            state = history.and_then(|word| self.registers.view().state_in(word)).unwrap_or(first);
        }
        state
    }

    /// The innermost state whose registers are in use.
    fn current(&self) -> Option<StateId> {
        self.registers.view().innermost(self.graph, self.state)
    }

    /// Leaves, from the innermost outwards, all states but the outermost `kept`.
    pub(crate) fn leave(&mut self, kept: usize) {
        let graph = self.graph;
        for state in graph.outwards(self.current()).take_while(|&state| graph.depth(state) >= kept) {
            self.leave_state(state);
            if let Some(word) = graph.parent(state).and_then(|parent| graph.state(parent).history) {
                self.registers.remember(word, state);
            }
        }
    }

    /// Cuts a state's chains, and runs its last `step` and its `exit`.
    fn wind_up(&mut self, state: StateId) {
        let graph = self.graph;
        self.leaving = true;
        self.cut_all(wide(&graph.state(state).chains));
        for command in graph.list(state, Kind::Step) {
            self.step(command);
        }
        for command in graph.list(state, Kind::Exit) {
            if self.holds(command) {
                self.fire(command);
            }
        }
        if graph.state(state).kinds & (Kind::Apply.bit() | Kind::CONTACTS) != 0 {
            self.object.forget_contacts(state);
        }
        self.leaving = false;
    }
}
