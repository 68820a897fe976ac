//! Passes the deadlines that need no turn. See [`Handover`].

use crate::registers::Chain;
use crate::scene::{ObjectIndex, Scene};
use crate::time::{NEVER, Time};
use crate::turn::{Handover, Runners};
use crate::words::Kind;

/// The first deadline up to `end` that needs a turn, once the hand-overs before it have been made.
#[inline]
pub fn next_turn<H>(scene: &mut Scene, runners: &Runners<H>, end: Time) -> Option<(Time, ObjectIndex)> {
    loop {
        let (due, index) = scene.schedule.pop(end)?;
        let runner = runners.by_pool.get(scene.schedule.owner(index).pool.get());
        // A deadline in the current instant may be a guard that has been woken, which only a turn can try.
        let handovers =
            runner.map(|it| &it.handovers[..]).filter(|all| !all.is_empty() && due != scene.now());
        match handovers.and_then(|handovers| hand_over(scene, index, handovers, due)) {
            Some(next) => scene.schedule.set_next(index, next),
            None => {
                // Deadlines that follow each other are mostly alike.
                scene.prefetch_coming(true);
                return Some((due, index));
            }
        }
        scene.prefetch_coming(false);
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
    let handover = |chain: &Chain| handovers[usize::from(chain.command.0)].as_ref();
    if chains.iter().any(|chain| chain.due <= now && handover(chain).is_none()) {
        return None;
    }
    let mut next = NEVER;
    for chain in chains {
        if chain.due <= now
            && let Some(handover) = handover(chain)
        {
            handover.make(chain, &mut body);
        }
        next = next.min(chain.due);
    }
    Some(scene.tree.note_deadline(index, next, due))
}
