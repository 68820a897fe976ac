//! Passes the deadlines that need no turn. See [`Handover`].

use crate::registers::Chain;
use crate::scene::{ObjectIndex, Scene};
use crate::time::{NEVER, Time};
use crate::turn::{Handover, Runners};
use crate::words::Kind;
use core::hint::select_unpredictable;

/// The first deadline up to `end` that needs a turn, once the hand-overs before it have been made.
#[inline]
pub fn next_turn<H>(scene: &mut Scene, runners: &Runners<H>, end: Time) -> Option<(Time, ObjectIndex)> {
    loop {
        let (due, index) = scene.schedule.pop(end)?;
        scene.prefetch_coming();
        let runner = runners.by_pool.get(scene.schedule.owner(index).pool.get());
        // A deadline in the current instant may be a guard that has been woken, which only a turn can try.
        let handovers =
            runner.map(|it| &it.handovers[..]).filter(|all| !all.is_empty() && due != scene.now());
        match handovers.and_then(|handovers| hand_over(scene, index, handovers, due)) {
            Some(next) => scene.schedule.set_next(index, next),
            None => {
                scene.schedule.needs.turn = true;
                return Some((due, index));
            }
        }
    }
}

/// Hands over each chain that is due, if all of them can be, and returns the object's next deadline.
#[inline]
fn hand_over(
    scene: &mut Scene,
    index: ObjectIndex,
    handovers: &[Option<Handover>],
    due: Time,
) -> Option<Time> {
    // A held object's motions hand over where it is held. A turn has the contacts of one solved again.
    if scene.is_held(index) || scene.is_sensed(index) {
        return None;
    }
    let (graph, chains, mut body) = scene.moving_parts(index, due);
    let now = body.now;
    // A glide may move the end of a flight.
    if graph.has(Kind::Phys.bit()) && body.is_flying() {
        return None;
    }
    // Which chain is due is a coin toss, so this has no branch on it.
    let handover = |chain: &Chain| handovers.get(usize::from(chain.command.0)).and_then(Option::as_ref);
    let (mut due_chains, mut needs_turn, mut next) = (0_u64, chains.len() > u64::BITS as usize, NEVER);
    for chain in chains.iter().rev() {
        let is_due = chain.due <= now;
        due_chains = due_chains << 1 | u64::from(is_due);
        needs_turn |= is_due & handover(chain).is_none();
        next = next.min(select_unpredictable(is_due, NEVER, chain.due));
    }
    if needs_turn {
        return None;
    }
    while due_chains != 0 {
        let chain = &mut chains[due_chains.trailing_zeros() as usize];
        handover(chain)?.make(chain, &mut body);
        (next, due_chains) = (next.min(chain.due), due_chains & (due_chains - 1));
    }
    Some(scene.tree.note_deadline(index, next, due))
}
