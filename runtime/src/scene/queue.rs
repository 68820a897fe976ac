//! Holds what the game and the objects have done to objects, until it is delivered.

use super::index::{NameId, ObjectIndex, PoolId};
use super::pointer::{Pointer, PointerId};
use crate::ObjectId;
use crate::graph::StateId;
use crate::limits::MOST_WAITING;
use crate::operand::Par;
use crate::used;
use alloc::{collections::VecDeque, vec::Vec};
use hashbrown::HashMap;

#[derive(Clone, Copy, Debug)]
pub struct Delivery {
    pub target: ObjectId,
    pub sender: Option<ObjectId>,
    pub action: Action,
}

/// It was checked against its target when it was queued, so delivering it cannot fail.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// The first entry of an object that a machine spawned.
    Enter,
    /// `guest` is the sender's name among the target's listed names.
    State {
        state: StateId,
        guest: Option<u16>,
    },
    /// It holds a reference to the name.
    PropState(NameId),
    Param(Par, f32),
    /// An event that is stored in that pool.
    Event {
        pool: PoolId,
        event: u32,
    },
    Go {
        from: StateId,
        to: StateId,
    },
    Pause,
    Resume,
    Despawn,
    #[cfg(feature = "serde")]
    Retune(crate::graph::Retune),
    /// It was hidden while it was pressed. This never outlasts its instant.
    EndPress,
    /// To this parent, which may be gone by then.
    Attach(ObjectId),
    Detach,
    /// It was attached to a paused parent. This never outlasts its instant.
    PauseWithParent,
}

impl Action {
    /// Notes what its delivery is kept behind. Inlined, this names only the flag that the caller needs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn note_use(self) {
        match self {
            Self::Pause | Self::Resume => used::PAUSE.note(),
            Self::Despawn => used::DESPAWN.note(),
            Self::Attach(_) | Self::Detach => used::ATTACH.note(),
            Self::Param(..) => used::WRITES.note(),
            _ => {}
        }
    }

    /// Whether it acts on the target's descendants too.
    pub fn is_for_family(self) -> bool {
        matches!(
            self,
            Self::Pause
                | Self::Resume
                | Self::Despawn
                | Self::Attach(_)
                | Self::Detach
                | Self::PauseWithParent
        )
    }
}

/// One call by the game between ticks.
#[derive(Clone, Copy, Debug)]
pub enum Queued {
    Delivery(Delivery),
    Pointer(PointerId, Pointer),
    /// It holds a reference to the name.
    Screen(NameId),
}

#[derive(Debug, Default)]
pub struct Queue {
    /// During a tick, deliveries come from objects. Outside one they come from the game.
    ticking: bool,
    /// The game's calls since the last tick.
    calls: VecDeque<Queued>,
    /// What objects have done to each other in this instant. It is empty whenever the clock moves.
    deliveries: VecDeque<Delivery>,
    /// How many at the front of `deliveries` belong to the current round; the rest were queued by it.
    left_in_round: usize,
    /// Deliveries that wait for a paused object, the oldest first. No list is empty.
    held: HashMap<ObjectIndex, Vec<Delivery>>,
    /// How many this instant has added to `held`, less those that it has taken back.
    newly_held: isize,
    /// `MOST_WAITING` was reached, and `deliveries` has not been empty since.
    flooded: bool,
    /// The running object has sent something into a flood.
    refused: bool,
}

clone_reusing_memory!(Queue {
    ticking,
    calls,
    deliveries,
    left_in_round,
    held,
    newly_held,
    flooded,
    refused
});

impl Queue {
    #[inline]
    pub fn is_ticking(&self) -> bool {
        self.ticking
    }

    #[inline]
    pub fn set_ticking(&mut self, ticking: bool) {
        self.ticking = ticking;
    }

    pub fn push_call(&mut self, call: Queued) {
        self.calls.push_back(call);
    }

    /// Keeps some of the game's calls and of what is held, in no particular order of objects.
    #[cfg(feature = "live")]
    pub fn retain_waiting(&mut self, mut keep: impl FnMut(&mut Delivery) -> bool) {
        self.held.values_mut().for_each(|held| held.retain_mut(&mut keep));
        self.held.retain(|_, held| !held.is_empty());
        self.calls
            .retain_mut(|call| if let Queued::Delivery(delivery) = call { keep(delivery) } else { true });
    }

    /// Puts a call before those that the game has made.
    #[cfg(feature = "live")]
    pub fn push_first_call(&mut self, call: Queued) {
        self.calls.push_front(call);
    }

    #[inline]
    pub fn pop_call(&mut self) -> Option<Queued> {
        self.calls.pop_front()
    }

    /// The oldest first.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = &Queued> {
        self.calls.iter()
    }

    /// Returns `false` if it was refused, in which case the caller gives back what it holds.
    #[must_use]
    pub(super) fn push(&mut self, delivery: Delivery) -> bool {
        if !self.ticking {
            self.push_call(Queued::Delivery(delivery));
        } else if matches!(delivery.action, Action::Enter) || self.admits(1) {
            self.deliveries.push_back(delivery);
        } else {
            return false;
        }
        true
    }

    /// The next delivery of this instant, and whether it begins a round.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Delivery, bool)> {
        let Some(delivery) = self.deliveries.pop_front() else {
            if self.flooded {
                (self.flooded, self.newly_held) = (false, 0);
                self.deliveries.shrink_to_fit();
            }
            return None;
        };
        let left = self.left_in_round.checked_sub(1);
        self.left_in_round = left.unwrap_or(self.deliveries.len());
        Some((delivery, left.is_none()))
    }

    /// Whether the running object may queue so many more deliveries. If not, it is a runaway.
    pub(super) fn admits(&mut self, deliveries: usize) -> bool {
        self.flooded |= (self.deliveries.len() + deliveries) as isize + self.newly_held > MOST_WAITING;
        self.refused |= self.flooded;
        !self.flooded
    }

    pub(super) fn has_refused(&self) -> bool {
        self.refused
    }

    /// Whether the object whose turn is ending has been refused a delivery.
    #[inline]
    pub fn take_refusal(&mut self) -> bool {
        self.refused && core::mem::take(&mut self.refused)
    }

    /// Keeps a delivery until its paused receiver resumes.
    pub fn hold(&mut self, index: ObjectIndex, delivery: Delivery) {
        self.newly_held += 1;
        self.restore_held(index, delivery);
    }

    /// Like `hold`, for a delivery that an earlier instant made.
    pub fn restore_held(&mut self, index: ObjectIndex, delivery: Delivery) {
        self.held.entry(index).or_default().push(delivery);
    }

    /// Whether this instant has deliveries that are still to be made.
    pub fn has_deliveries(&self) -> bool {
        !self.deliveries.is_empty()
    }

    pub fn holds_any(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn held(&self, index: ObjectIndex) -> &[Delivery] {
        self.held.get(&index).map_or(&[], Vec::as_slice)
    }

    /// Puts what waited for an object at the front of the queue.
    pub fn release_held(&mut self, index: ObjectIndex) {
        let backlog = self.remove_held(index);
        self.newly_held -= backlog.len() as isize;
        self.left_in_round += backlog.len();
        backlog.into_iter().rev().for_each(|delivery| self.deliveries.push_front(delivery));
    }

    pub(super) fn remove_held(&mut self, index: ObjectIndex) -> Vec<Delivery> {
        self.held.remove(&index).unwrap_or_default()
    }

    #[inline]
    pub(super) fn end_instant(&mut self) {
        self.newly_held = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::{Action, Delivery, MOST_WAITING, ObjectId, ObjectIndex, Queue, Queued};

    fn to(index: u32) -> Delivery {
        Delivery { target: ObjectId { index, generation: 0 }, sender: None, action: Action::Pause }
    }

    fn ticking() -> Queue {
        Queue { ticking: true, ..Queue::default() }
    }

    fn pop(queue: &mut Queue) -> Option<(u32, bool)> {
        queue.pop().map(|(delivery, begins_round)| (delivery.target.index, begins_round))
    }

    #[test]
    fn outside_a_tick_a_delivery_is_a_call_by_the_game() {
        let mut queue = Queue::default();
        assert!(queue.push(to(1)));
        assert_eq!(pop(&mut queue), None);
        assert!(matches!(queue.pop_call(), Some(Queued::Delivery(delivery)) if delivery.target.index == 1));
    }

    #[test]
    fn what_a_round_queues_is_the_next_round() {
        let mut queue = ticking();
        assert!(queue.push(to(1)) && queue.push(to(2)));
        assert_eq!(pop(&mut queue), Some((1, true)));
        assert!(queue.push(to(3)));
        assert_eq!([(); 3].map(|()| pop(&mut queue)), [Some((2, false)), Some((3, true)), None]);
    }

    #[test]
    fn what_was_held_comes_first_in_its_order_and_in_this_round() {
        let (mut queue, paused) = (ticking(), ObjectIndex::new(0));
        queue.hold(paused, to(1));
        queue.hold(paused, to(2));
        assert!(queue.push(to(3)));
        assert_eq!(queue.held(paused).len(), 2);
        queue.release_held(paused);
        assert!(queue.held(paused).is_empty());
        assert_eq!([(); 3].map(|()| pop(&mut queue)), [Some((1, false)), Some((2, false)), Some((3, true))]);
    }

    #[test]
    fn a_flood_refuses_all_but_first_entries_until_it_has_drained() {
        let mut queue = ticking();
        queue.hold(ObjectIndex::new(0), to(0));
        assert!(queue.admits(MOST_WAITING as usize - 1) && !queue.take_refusal());
        assert!(!queue.admits(MOST_WAITING as usize));
        assert!(!queue.push(to(1)));
        assert!(queue.push(Delivery { action: Action::Enter, ..to(2) }));
        assert_eq!([queue.take_refusal(), queue.take_refusal()], [true, false]);
        assert_eq!([pop(&mut queue), pop(&mut queue)], [Some((2, true)), None]);
        assert!(queue.push(to(3)));
    }
}
