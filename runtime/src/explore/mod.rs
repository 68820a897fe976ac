//! What `kareta-explore` needs of a stage. It may change in any release.

mod cast;
mod decor;
mod figure;

pub use crate::scene::{Question, Roll, Sighting, Witness};
pub use cast::{Cast, Outlook};
pub use decor::Decor;
pub use figure::{Figure, Outline, Target, drop_targets, figures, hovered, pressed, reached};

use crate::graph::StateId;
use crate::pace::{Pace, Period};
use crate::words::Kind;
use crate::{Faults, Graph, Host, Stage};
use alloc::boxed::Box;
use core::time::Duration;

/// Replaces the stage's witness.
pub fn seat<H>(stage: &mut Stage<H>, witness: Option<Box<dyn Witness>>) -> Option<Box<dyn Witness>> {
    core::mem::replace(&mut stage.scene.witness.0, witness)
}

/// Ticks by `length` on the stage's clock, whatever its speed. Without `ends_frame`, this is only a part of a
/// tick, at whose end nothing is sampled.
pub fn advance<H: Host>(
    stage: &mut Stage<H>,
    length: Duration,
    ends_frame: bool,
    host: &mut H,
) -> Result<(), Faults> {
    let pace = stage.pace;
    let sampling = pace.sampling.or_else(|| Period::new(Duration::MAX).ok().filter(|_| !ends_frame));
    stage.pace = Pace { sampling, ..Pace::REAL_TIME };
    let outcome = stage.tick(length, host);
    stage.pace = pace;
    outcome
}

/// Each machine that has been spawned at some time, the first first.
pub fn graphs<H>(stage: &Stage<H>) -> impl Iterator<Item = &'static Graph> {
    stage.scene.pools().iter().map(|pool| pool.graph)
}

/// A state, then its parents, as indices into [`Graph::states`].
pub fn outwards(graph: &Graph, state: StateId) -> impl Iterator<Item = usize> {
    graph.outwards(state).map(|state| state.0.into())
}

#[must_use]
pub fn has_throw(graph: &Graph) -> bool {
    graph.has(Kind::Throw.bit())
}

/// Whether it can tell a long press from a click.
#[must_use]
pub fn feels_holding(graph: &Graph) -> bool {
    graph.has(Kind::Press.bit() | Kind::Release.bit() | Kind::Drag.bit())
}
