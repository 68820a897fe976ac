//! What machines tell the game.

use std::str::FromStr;
use std::time::Duration;

use bevy::prelude::*;
use kareta::{Cause, Fault, Machine, ObjectId, SoundKind};

/// A machine changed state. This is written as a message, and triggered on the entity for observers.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transitioned {
    /// The entity with the [`StateMachine`](crate::StateMachine) or [`MachineStage`](crate::MachineStage).
    pub entity: Entity,
    /// On a stage, the object that changed.
    pub object: Option<ObjectId>,
    /// The name of the machine's struct.
    pub machine: String,
    /// The innermost state that it left, or `None` at its start.
    pub from: Option<String>,
    /// The innermost state that it entered.
    pub to: String,
    /// The exact moment, on the machine's or stage's own clock.
    pub at: Duration,
    /// Why it changed.
    pub cause: Cause,
}

impl Transitioned {
    /// The state entered, if the machine has the name of `M`.
    pub fn entered<M: Machine<State: FromStr>>(&self) -> Option<M::State> {
        self.state_of::<M>(&self.to)
    }

    /// The state left, if there was one and the machine has the name of `M`.
    pub fn left<M: Machine<State: FromStr>>(&self) -> Option<M::State> {
        self.state_of::<M>(self.from.as_ref()?)
    }

    fn state_of<M: Machine<State: FromStr>>(&self, state: &str) -> Option<M::State> {
        (self.machine == M::GRAPH.name()).then(|| state.parse().ok()).flatten()
    }
}

/// A message that a machine met a fault. It is also logged as an error, and the game goes on.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Faulted {
    /// The entity with the [`StateMachine`](crate::StateMachine) or [`MachineStage`](crate::MachineStage).
    pub entity: Entity,
    /// What went wrong, and on which line.
    pub fault: Fault,
}

/// A message from a `play` command, for the game to pass to whichever audio plugin it uses.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundRequest {
    /// The entity with the [`StateMachine`](crate::StateMachine) or [`MachineStage`](crate::MachineStage).
    pub entity: Entity,
    /// On a stage, the object whose sounds are meant.
    pub object: Option<ObjectId>,
    /// What to do.
    pub action: SoundAction,
}

/// What a [`SoundRequest`] asks for. Each is a method of [`kareta::Audio`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SoundAction {
    /// Start a sound. Music replaces the music that is playing.
    #[non_exhaustive]
    Play {
        /// The sound's name.
        name: String,
        /// Its channel.
        kind: SoundKind,
        /// Whether it repeats until it is stopped.
        looped: bool,
        /// From 0 to 1.
        volume: f32,
    },
    /// Load the sound of this name.
    Preload(String),
    /// Stop the music, whoever started it.
    StopMusic,
    /// Stop the sender's effects and voices.
    StopSounds,
    /// Change the volume of all that the sender has playing.
    SetVolume(f32),
}
