#![doc = include_str!("../README.md")]

#[cfg(feature = "audio")]
mod audio;
mod bind;
mod catalogue;
mod ecs;
#[cfg(feature = "live")]
mod live;
mod look;
mod machine;
mod markers;
mod messages;
#[cfg(feature = "ui")]
mod node;
mod outbox;
mod pace;
mod pictures;
mod pointer;
mod pose;
#[cfg(feature = "scripts")]
mod scripts;
mod stage;
mod view;

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

#[cfg(feature = "audio")]
pub use audio::{PlayingSound, Sounds};
pub use bind::{Bind, Params};
pub use ecs::{Ecs, Purchases};
pub use machine::{EntityMachine, FitsEntity, StateMachine};
pub use markers::{MarkStates, any_in};
pub use messages::{Faulted, SoundAction, SoundRequest, Transitioned};
pub use pace::{FixedClock, RealClock};
pub use pictures::Pictures;
#[cfg(feature = "scripts")]
pub use scripts::{ScriptAsset, Scripts};
pub use stage::{LookThrough, MachineStage, StageObject};
pub use view::MachineView;

use pace::{EachFrame, FixedStep, Pace, Step};

/// Runs every [`StateMachine`] and [`MachineStage`], whatever their machines' types.
///
/// They tick in [`Update`] or, with a [`FixedClock`], in [`FixedUpdate`].
#[derive(Clone, Copy, Debug, Default)]
pub struct KaretaPlugin;

/// The systems that tick machines, in both of the plugin's schedules. Send events before them, and read results after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KaretaSystems;

impl KaretaPlugin {
    /// The plugin with other schedules in place of [`Update`] and [`FixedUpdate`].
    pub fn in_schedules(frame: impl ScheduleLabel, fixed: impl ScheduleLabel) -> impl Plugin {
        Scheduled([frame.intern(), fixed.intern()])
    }
}

impl Plugin for KaretaPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(Self::in_schedules(Update, FixedUpdate));
    }
}

struct Scheduled([InternedScheduleLabel; 2]);

impl Plugin for Scheduled {
    fn build(&self, app: &mut App) {
        app.init_resource::<Pictures>()
            .init_resource::<Purchases>()
            .init_resource::<catalogue::Latest>()
            .init_resource::<markers::Markers>()
            .add_message::<Transitioned>()
            .add_message::<Faulted>()
            .add_message::<SoundRequest>()
            .register_type::<MachineView>()
            .register_type::<FixedClock>()
            .register_type::<RealClock>()
            .add_plugins(pointer::listen)
            .add_observer(machine::resume)
            .add_systems(PostUpdate, stage::aim_cameras.before(TransformSystems::Propagate));
        pace::prepare(app, self.0);
        add_steps::<EachFrame>(app, self.0[EachFrame::INDEX]);
        add_steps::<FixedStep>(app, self.0[FixedStep::INDEX]);
        #[cfg(feature = "audio")]
        app.add_plugins(audio::play_requests);
        #[cfg(feature = "live")]
        app.add_plugins(live::watch);
        #[cfg(feature = "scripts")]
        scripts::prepare(app, self.0[EachFrame::INDEX]);
    }

    /// `AssetPlugin` may have been added after this one.
    #[cfg(feature = "scripts")]
    fn finish(&self, app: &mut App) {
        scripts::add_loader(app);
    }
}

/// All but the systems of each type of machine, which come as it is first spawned.
fn add_steps<P: Pace>(app: &mut App, schedule: InternedScheduleLabel) {
    let read = (catalogue::refresh, pointer::offer::<P>, pace::stand_in::<P>);
    app.configure_sets(
        schedule,
        (Step::Read(P::INDEX), Step::Tick(P::INDEX), Step::Write(P::INDEX))
            .chain_ignore_deferred()
            .in_set(KaretaSystems),
    )
    .add_systems(schedule, read.chain_ignore_deferred().in_set(Step::Read(P::INDEX)))
    // Outside the set, so that it runs even while a condition holds that back.
    .add_systems(schedule, pointer::forget::<P>.after_ignore_deferred(KaretaSystems));
    #[cfg(feature = "text")]
    app.add_systems(
        schedule,
        look::read_colours::<P>.before(pointer::offer::<P>).in_set(Step::Read(P::INDEX)),
    );
    #[cfg(feature = "ui")]
    app.add_systems(
        schedule,
        (node::read::<P>.in_set(Step::Read(P::INDEX)), node::write::<P>.in_set(Step::Write(P::INDEX))),
    );
}

#[cfg(all(doctest, feature = "audio", feature = "scripts", feature = "serde", feature = "ui"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
