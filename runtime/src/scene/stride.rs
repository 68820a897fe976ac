//! A short cut for the commonest deadline: one plain `move`, `rot` or `wait` hands over to the next.
//!
//! Nothing can tell such a hand-over from the motion around it, since it has no guard, `do`, start or
//! `go`. So it needs no turn: the numbers of the next command, known when it was compiled, go straight
//! into the pose and the chain. A test holds it to the results of the long way.

use super::schedule::Schedule;
use super::troupe::Pool;
use super::{ObjectIndex, PoolId, Scene};
use crate::Machine;
use crate::body::{Angle, Pose, Track};
use crate::chain::Slot;
use crate::graph::Kind;
use crate::machine::Process;
use crate::time::{NEVER, Time, from_millis};
use crate::value::LARGEST;

/// The command that follows a silent one.
#[derive(Debug)]
pub struct Stride {
    next: u16,
    length: Time,
    rate: f64,
    /// By axis: whether `values` holds a change or a target.
    relative: [bool; 2],
    values: [f32; 2],
}

impl Stride {
    /// `millis` comes to a microsecond or more.
    #[must_use]
    pub const fn new(next: u16, millis: f64, relative: [bool; 2], values: [f64; 2]) -> Option<Self> {
        let length = from_millis(millis);
        Some(Self {
            next,
            length,
            rate: 1.0 / length as f64,
            relative,
            values: [values[0] as f32, values[1] as f32],
        })
    }

    #[inline]
    fn after<const N: usize>(&self, ended: Track<N>, start: Time) -> Track<N> {
        let to = core::array::from_fn(|n| {
            let to = if self.relative[n] { ended.to[n] + self.values[n] } else { self.values[n] };
            to.clamp(-LARGEST, LARGEST)
        });
        Track { start, rate: self.rate, from: ended.to, to }
    }

    #[inline]
    fn turn(&self, pose: &mut Pose, start: Time) {
        let mut angle = Angle { turns: pose.turns(), remainder: pose.angle().to[0] }.split();
        let mut track = self.after(Track::rest([angle.remainder]), start);
        if !self.relative[0] {
            (angle, track.to[0]) = angle.toward(track.to[0]);
            track.from = [angle.remainder];
        }
        pose.set_turns(angle.turns);
        pose.set_angle(track);
    }
}

/// An object's deadline, taken from the wheel.
pub type Due = (Time, ObjectIndex);

/// What a run of strides works on, beside its troupe's pool.
pub struct Striders<'a> {
    troupe: PoolId,
    end: Time,
    /// A held object's motions hand over where it is held, which takes a turn.
    held: Option<ObjectIndex>,
    schedule: &'a mut Schedule,
    poses: &'a mut [Pose],
}

impl Striders<'_> {
    /// Takes strides for as long as they come up in this troupe. Returns the deadline that is not one.
    #[inline]
    pub fn run<M: Machine>(self, pool: &mut Pool<M>, first: Due) -> Option<Due> {
        let (mut now, mut index) = first;
        loop {
            let (seat, pose) = (self.schedule.owner(index), &mut self.poses[index.get()]);
            let entry = pool
                .entries
                .get_mut(seat.slot.get())
                .filter(|_| seat.pool == self.troupe && pose.is_plain() && self.held != Some(index));
            let Some(due) = entry.and_then(|entry| stride::<M>(&mut entry.as_mut()?.1, pose, now)) else {
                return Some((now, index));
            };
            self.schedule.set_next(index, due);
            (now, index) = self.schedule.pop(self.end)?;
            if let Some((coming, seat)) = self.schedule.coming() {
                pool.fetch(coming, seat.slot, self.poses);
            }
        }
    }
}

/// Hands over each chain that is due, if all of them are silent, and returns the next deadline.
#[inline]
fn stride<M: Machine>(process: &mut Process<M>, pose: &mut Pose, now: Time) -> Option<Time> {
    let stride_of = |command: u16| {
        let info = M::GRAPH.commands.get(usize::from(command))?;
        Some((info.kind, info.stride.as_ref()?))
    };
    for slot in process.slots.as_mut() {
        if slot.memory().chains.iter().any(|chain| chain.due <= now && stride_of(chain.command).is_none()) {
            return None;
        }
    }
    let mut next = NEVER;
    for slot in process.slots.as_mut() {
        for chain in slot.memory().chains {
            if chain.due <= now
                && let Some((kind, stride)) = stride_of(chain.command)
            {
                match kind {
                    Kind::Move => pose.set_position(stride.after(pose.position(), now)),
                    Kind::Rot => stride.turn(pose, now),
                    _ => {}
                }
                (chain.due, chain.length, chain.command) =
                    (now + stride.length, stride.length as i64 as f32, stride.next);
            }
            next = next.min(chain.due);
        }
    }
    Some(next)
}

impl Scene {
    /// The first deadline up to `end` that needs a turn, once the strides before it have been taken.
    #[inline]
    pub fn next_turn(&mut self, end: Time) -> Option<Due> {
        let mut next = self.schedule.pop(end)?;
        if let Some((coming, seat)) = self.schedule.coming() {
            self.tree.prefetch(coming);
            if let Some(troupe) = self.troupes.get(seat.pool.get()) {
                troupe.pool.prefetch(coming, seat.slot, self.tree.poses());
            }
        }
        // A deadline in the current instant may be a guard that has been woken, which only a turn can try.
        while next.0 != self.now {
            let (troupe, held) = (self.schedule.owner(next.1).pool, self.held_object());
            let Some(members) = self.troupes.get_mut(troupe.get()).filter(|members| members.graph.strides)
            else {
                break;
            };
            let striders =
                Striders { troupe, end, held, schedule: &mut self.schedule, poses: self.tree.poses_mut() };
            next = members.pool.stride(striders, next)?;
            if self.schedule.owner(next.1).pool == troupe {
                break;
            }
        }
        Some(next)
    }
}
