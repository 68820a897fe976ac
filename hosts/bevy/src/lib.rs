#![doc = include_str!("../README.md")]

mod ecs;
#[cfg(feature = "live")]
mod live;
mod look;
mod machine;
mod messages;
mod picking;
mod pictures;
mod pose;
mod stage;
mod stage_pointer;

use bevy::picking::pointer::PointerInput;
use bevy::prelude::*;

pub use ecs::{Ecs, Purchases};
pub use machine::{EntityMachine, StateMachine};
pub use messages::{Faulted, SoundAction, SoundRequest, Transitioned};
pub use pictures::Pictures;
pub use stage::{MachineStage, StageObject};

/// Runs every [`StateMachine`] and [`MachineStage`], whatever their machines' types.
#[derive(Clone, Copy, Debug, Default)]
pub struct KaretaPlugin;

/// The systems in [`Update`] that tick machines. Send events before them, and read results after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KaretaSystems;

impl Plugin for KaretaPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Pictures>()
            .init_resource::<Purchases>()
            .init_resource::<machine::Runners>()
            .add_message::<Transitioned>()
            .add_message::<Faulted>()
            .add_message::<SoundRequest>()
            // A headless app may have no picking plugin to add this.
            .add_message::<PointerInput>()
            .add_plugins(picking::observe)
            .add_systems(
                Update,
                (
                    picking::end_presses,
                    stage_pointer::feed,
                    machine::tick_all,
                    stage::tick_all,
                    picking::forget_inputs,
                )
                    .chain()
                    .in_set(KaretaSystems),
            );
        #[cfg(feature = "live")]
        app.add_plugins(live::watch);
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
