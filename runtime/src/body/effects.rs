//! The motions that do not fit in a pose and a look. A body that has never had one has no room for them.

use super::motion::Motion;
use super::{Lane, Param, Path};
use crate::graph::CommandInfo;
use crate::operand::Par;
use crate::value::Points;
use crate::words::Kind;
use alloc::vec::Vec;

/// One value that a `tween` can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tweened {
    Param(Param),
    /// Red, green or blue.
    Colour(usize),
    /// The machine keeps a var's base, and lends it to the body.
    Var(u16),
}

/// What a chain of glides moves. Each has at most one motion at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Lane(Lane),
    Tint,
    /// It adds to whatever else moves its value.
    Tween(Tweened),
}

impl Channel {
    /// `None` for a command that is no glide, and for a `tween` of nothing.
    pub fn of(command: &CommandInfo) -> Option<Self> {
        match command.tweened {
            Some(Par::Body(param)) => {
                let axis = Param::COLOURS.iter().position(|&colour| colour == param);
                Some(Self::Tween(axis.map_or(Tweened::Param(param), Tweened::Colour)))
            }
            Some(Par::Var(var) | Par::Foreign(var)) => Some(Self::Tween(Tweened::Var(var))),
            None if command.kind == Kind::Tint => Some(Self::Tint),
            None => Lane::of(command.kind).map(Self::Lane),
        }
    }

    /// The value that one axis of its motion moves.
    pub fn value(self, axis: usize) -> Option<Tweened> {
        match self {
            Self::Lane(lane) => lane.params().get(axis).map(|&param| Tweened::Param(param)),
            Self::Tint => Some(Tweened::Colour(axis)),
            Self::Tween(value) => (axis == 0).then_some(value),
        }
    }
}

/// Room for what a turn needs for a moment. It means nothing between turns, so a copy is empty.
#[derive(Debug, Default)]
pub struct Scratch {
    /// Between the Rust that gives a path and the `move` that lays it.
    pub points: Points,
    /// The velocity of each value of each spring that the current start or transition has cut.
    pub velocities: Vec<(Channel, Tweened, f64)>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

#[derive(Debug)]
pub struct Effects {
    /// Each is styled or, for a tween that was written to in its last instant, at rest. Their order means nothing.
    pub motions: Vec<(Channel, Motion)>,
    /// For a motion whose way is `Way::Path`.
    pub path: Path,
    pub scratch: Scratch,
}

clone_reusing_memory!(Effects { motions, path, scratch });

pub static NO_EFFECTS: Effects = Effects::NONE;

impl Effects {
    pub const NONE: Self = Self {
        motions: Vec::new(),
        path: Path::NONE,
        scratch: Scratch { points: Points(Vec::new()), velocities: Vec::new() },
    };

    pub fn get(&self, channel: Channel) -> Option<&Motion> {
        self.motions.iter().find(|(own, _)| *own == channel).map(|(_, motion)| motion)
    }

    pub fn set(&mut self, channel: Channel, motion: Option<Motion>) {
        self.motions.retain(|(own, _)| *own != channel);
        self.motions.extend(motion.map(|motion| (channel, motion)));
    }
}
