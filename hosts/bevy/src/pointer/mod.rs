//! Gathers what the pointers do, until the schedule of the machine that it is meant for comes round.

mod entities;
mod space;

use std::time::Duration;

use bevy::ecs::entity::EntityHashMap;
use bevy::picking::PickingSystems;
use bevy::picking::pointer::{PointerAction, PointerId, PointerInput};
use bevy::prelude::*;

use crate::pace::{EachFrame, FixedStep, Pace};
pub use entities::{Gesture, Input, Listens, Pointed};

/// How long inputs wait for a schedule that is overdue.
const PATIENCE: Duration = Duration::from_millis(250);

/// By the index of a [`Pace`].
#[derive(Resource, Default)]
pub struct Inputs(pub [Inbox; 2]);

/// What has happened since a schedule's last tick.
#[derive(Default)]
pub struct Inbox {
    /// Only the entities that a pointer is over, is pressing or has just left.
    pub pointed: EntityHashMap<Pointed>,
    /// For stages, which do their own hit tests.
    pub motions: Vec<Motion>,
    pub colours: Vec<(Entity, Srgba)>,
    was_offered: bool,
    /// Since the last frame in which its schedule ran, or `None` if it has run in this one.
    waited: Option<Duration>,
}

#[derive(Clone, Copy)]
pub struct Motion {
    pub pointer: PointerId,
    pub action: PointerAction,
    /// In the world.
    pub point: Option<Vec2>,
    /// Bevy's picking has found something under the pointer, such as a button of the interface.
    pub is_taken: bool,
}

pub fn listen(app: &mut App) {
    app.init_resource::<Inputs>()
        // A headless app may have no picking plugin to add this.
        .add_message::<PointerInput>()
        .add_plugins(entities::observe)
        .add_systems(PreUpdate, (note_motions, entities::follow).chain().after(PickingSystems::Last))
        .add_systems(Last, expire);
}

fn note_motions(mut motions: MessageReader<PointerInput>, view: space::View, mut inputs: ResMut<Inputs>) {
    for &PointerInput { pointer_id: pointer, ref location, action } in motions.read() {
        let motion =
            Motion { pointer, action, point: view.world_point(location), is_taken: view.is_taken(pointer) };
        for inbox in &mut inputs.0 {
            inbox.motions.push(motion);
            if matches!(action, PointerAction::Cancel) {
                inbox.pointed.values_mut().for_each(|pointed| pointed.cancel(pointer));
            }
        }
    }
}

/// Runs just if the machines do.
pub fn offer<P: Pace>(mut inputs: ResMut<Inputs>) {
    inputs.0[P::INDEX].was_offered = true;
}

/// Runs whenever the machines' schedule does.
pub fn forget<P: Pace>(mut inputs: ResMut<Inputs>) {
    let inbox = &mut inputs.0[P::INDEX];
    inbox.forget();
    inbox.waited = None;
}

/// A pause stops the whole fixed schedule, and a game may stop running a schedule of its own.
fn expire(
    mut inputs: ResMut<Inputs>,
    real: Res<Time<Real>>,
    game: Res<Time<Virtual>>,
    fixed: Res<Time<Fixed>>,
) {
    let clocks = [
        (EachFrame::INDEX, real.delta(), Duration::ZERO),
        (FixedStep::INDEX, game.delta(), fixed.timestep()),
    ];
    for (pace, delta, period) in clocks {
        let inbox = &mut inputs.0[pace];
        let waited = inbox.waited.map_or(Duration::ZERO, |waited| waited + delta);
        inbox.waited = Some(waited);
        if waited > period + PATIENCE || (pace == FixedStep::INDEX && game.effective_speed() == 0.0) {
            inbox.forget();
        }
    }
}

impl Inbox {
    /// Of inputs that no machine has run to hear, it keeps only the ends of presses and the pointer's whereabouts.
    fn forget(&mut self) {
        let was_offered = std::mem::take(&mut self.was_offered);
        self.pointed.retain(|_, pointed| pointed.forget(was_offered));
        let mut ended = Vec::new();
        self.motions.retain_mut(|motion| {
            let is_end = matches!(
                motion.action,
                PointerAction::Release(PointerButton::Primary) | PointerAction::Cancel
            );
            let is_kept = !was_offered && is_end && !ended.contains(&motion.pointer);
            if is_kept {
                ended.push(motion.pointer);
                motion.action = PointerAction::Cancel;
            }
            is_kept
        });
    }
}
