//! Saves and checksums.
//!
//! `format` is what goes to disk, inside an `envelope`; a save of `version_1` becomes it as it is read. Most
//! other modules translate one part of a driver to it and back, and on the way back check all that the runtime
//! indexes by, subtracts or assumes.

mod actor;
mod body;
mod calls;
mod caption;
mod capture;
mod checksum;
mod clock;
mod curve;
mod envelope;
mod error;
mod event;
mod exact;
mod faults;
mod fields;
mod format;
#[cfg(feature = "live")]
#[allow(missing_docs, reason = "only `kareta-live` sees these")]
pub mod live;
mod machines;
mod marks;
mod own;
mod patch;
mod period;
mod pointers;
mod restart;
mod restore;
mod scripts;
mod senses;
pub(crate) mod situation;
mod states;
mod styled;
mod upgrade;
mod version_1;

pub use error::SaveError;
pub use machines::{Machines, MachinesOn};

use crate::{Host, ObjectId, Stage};
use alloc::vec::Vec;
use machines::Roster;

/// A [`Stage`] at one moment, to write and read through serde.
///
/// It is tested with JSON, TOML, MessagePack, CBOR, postcard and bincode.
///
/// `L` lists the machines that may be on the stage: see [`Machines`]. Reading a save only parses it;
/// [`Stage::load`] checks it.
///
/// ```
/// use kareta::{Save, Stage, machine};
/// use serde::{Deserialize, Serialize};
/// use std::time::Duration;
///
/// machine! {
///     #[derive(Serialize, Deserialize)]
///     struct Cart;
///     st = "rolling" { move { dx=100 t=1s } }
/// }
///
/// let mut stage = Stage::new();
/// let cart = stage.spawn(Cart).id();
/// stage.tick(Duration::from_millis(250), &mut ())?;
///
/// let save: Save<Cart> = stage.save()?;
/// let mut loaded = Stage::load(save)?;
/// loaded.tick(Duration::from_millis(250), &mut ())?;
/// assert_eq!(loaded.param(cart, "x"), Some(50.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Save<L: Machines> {
    /// A reason not to read on is kept for `load`, since some formats drop the text of their errors.
    contents: Result<(format::Stage, L::Casts), SaveError>,
}

/// Saving, with the `serde` feature.
impl<H> Stage<H> {
    /// Captures everything that the stage's future depends on, queued calls included.
    ///
    /// # Errors
    /// An object runs a machine that `L` does not list, or `L` has two machines of one name.
    pub fn save<L: Machines>(&self) -> Result<Save<L>, SaveError> {
        let (stage, events) = capture::stage(&self.scene, self.pace, &Roster::of::<L>()?)?;
        Ok(Save { contents: Ok((stage, L::gather(&self.scene, &events))) })
    }

    /// Builds the stage that was saved, with the same ids and handles. It runs no commands: a state whose
    /// shape has changed since the save [restarts](Self::restarts) in the next tick.
    ///
    /// # Errors
    /// The save is from a later version, needs something that the game lacks, or is damaged.
    pub fn load<L: MachinesOn<H>>(save: Save<L>) -> Result<Self, SaveError>
    where
        H: Host,
    {
        let (stage, casts) = save.contents?;
        restore::stage::<L, H>(&stage, casts)
    }

    /// After a [`load`](Self::load) and until the first tick, each object that a patch restarts, in spawn order,
    /// with the outermost state that restarts. A paused object is among them until it resumes.
    pub fn restarts(&self) -> impl Iterator<Item = (ObjectId, &str)> {
        let scene = &self.scene;
        let mut objects: Vec<_> =
            scene.tree.indices().filter(|&index| scene.node(index).is_restarting()).collect();
        objects.sort_unstable_by_key(|&index| scene.node(index).place());
        objects.into_iter().filter_map(|index| {
            let (node, pool) = (scene.node(index), scene.pool(index)?);
            let kept = pool.registers(node.slot()).innermost(pool.graph, None);
            let entered = pool.graph.outwards(node.state()).take_while(|&state| Some(state) != kept);
            Some((scene.id(index), pool.graph.state(entered.last()?).name))
        })
    }

    /// A hash of all that a save would hold, to compare between peers or with a recording. It is the same
    /// on every platform, and after a load.
    ///
    /// # Errors
    /// As for [`save`](Self::save), or a struct cannot be serialised.
    pub fn checksum<L: Machines>(&self) -> Result<u64, SaveError> {
        checksum::of(&self.save::<L>()?)
    }
}
