//! The list of machines in `Save<…>`: where names in a save meet types in the game.

use super::SaveError;
use super::error::Checked;
use super::event::Named;
use super::own::Own;
use super::restore::Loader;
use crate::scene::{PoolId, Scene};
use crate::{Graph, Host, Machine, ObjectId, RunsOn};
use alloc::vec::Vec;
use core::{any::TypeId, fmt::Debug};
use serde::de::{DeserializeOwned, MapAccess};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};

/// The machines that a [`Save`](crate::Save) may hold: one machine, or a tuple of up to 12 such lists.
///
/// Each struct must derive `Serialize` and `Deserialize`. Their order does not matter, and `()` lists none.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of machines that can be saved",
    label = "expected a machine, or a tuple of machines",
    note = "put `#[derive(Serialize, Deserialize)]` on each machine's struct, inside its `machine!` block"
)]
pub trait Machines: 'static {
    #[doc(hidden)]
    type Casts: Clone + Debug + Default;

    #[doc(hidden)]
    fn list(roster: &mut Roster);

    /// `events` has the pool and the place of each event on its way.
    #[doc(hidden)]
    fn gather(scene: &Scene, events: &[(PoolId, u32)]) -> Self::Casts;

    /// Adds the names of the machines that have objects.
    #[doc(hidden)]
    fn present(casts: &Self::Casts, names: &mut Vec<&'static str>);

    #[doc(hidden)]
    fn write<S: SerializeMap>(casts: &Self::Casts, name: &str, map: &mut S) -> Result<(), S::Error>;

    /// Returns whether a machine has this name.
    #[doc(hidden)]
    fn read<'de, A: MapAccess<'de>>(
        casts: &mut Self::Casts,
        name: &str,
        map: &mut A,
    ) -> Result<bool, A::Error>;
}

/// [`Machines`] that can all run with the host `H`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of machines that can be loaded with the host `{H}`",
    label = "expected machines that derive `Serialize` and `Deserialize`, and run with this host"
)]
pub trait MachinesOn<H: Host>: Machines {
    #[doc(hidden)]
    fn restore(casts: Self::Casts, loader: &mut Loader<'_, H>) -> Checked;
}

/// The user's own data for one machine. Saves of version 1 are read with it too.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(bound(serialize = "M: Serialize, M::Event: Serialize"))]
#[serde(bound(deserialize = "M: DeserializeOwned, M::Event: DeserializeOwned"))]
pub struct Cast<M: Machine> {
    /// With its id even a unit struct takes a byte, so a forged count soon meets the end of the input.
    pub structs: Vec<(ObjectId, Own<M>)>,
    pub events: Vec<Named<M>>,
}

impl<M: Machine> Default for Cast<M> {
    fn default() -> Self {
        Self { structs: Vec::new(), events: Vec::new() }
    }
}

pub struct Listed {
    /// The machine's name, or one that it had.
    name: &'static str,
    pub machine: TypeId,
    pub graph: &'static Graph,
}

/// The listed machines, sorted by name.
pub struct Roster {
    machines: Vec<Listed>,
    /// `Script` is listed.
    pub has_scripts: bool,
}

impl Roster {
    pub(crate) fn of<L: Machines>() -> Checked<Self> {
        let mut roster = Self { machines: Vec::new(), has_scripts: false };
        L::list(&mut roster);
        roster.machines.sort_unstable_by_key(|listed| listed.name);
        match roster.machines.windows(2).find(|pair| pair[0].name == pair[1].name) {
            Some(pair) => Err(SaveError::DuplicateMachine(pair[0].name)),
            None => Ok(roster),
        }
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Listed> {
        self.machines
            .binary_search_by_key(&name, |listed| listed.name)
            .ok()
            .map(|found| &self.machines[found])
    }
}

#[diagnostic::do_not_recommend]
impl<M> Machines for M
where
    M: Machine<Event: Serialize + DeserializeOwned> + Serialize + DeserializeOwned,
{
    type Casts = Cast<M>;

    fn list(roster: &mut Roster) {
        let listed = |name| Listed { name, machine: TypeId::of::<M>(), graph: M::GRAPH };
        roster.machines.extend(M::GRAPH.all_names().map(listed));
    }

    fn gather(scene: &Scene, events: &[(PoolId, u32)]) -> Cast<M> {
        let own = events
            .iter()
            .filter_map(|&(pool, event)| Some(Named(scene.structs::<M>(pool)?.event(event).cloned())));
        let structs = scene.iter::<M>().map(|(handle, data)| (handle.id(), Own(data.clone())));
        Cast { structs: structs.collect(), events: own.collect() }
    }

    fn present(cast: &Cast<M>, names: &mut Vec<&'static str>) {
        names.extend(cast.structs.first().map(|_| M::GRAPH.name));
    }

    fn write<S: SerializeMap>(cast: &Cast<M>, name: &str, map: &mut S) -> Result<(), S::Error> {
        if name == M::GRAPH.name { map.serialize_entry(name, cast) } else { Ok(()) }
    }

    fn read<'de, A: MapAccess<'de>>(cast: &mut Cast<M>, name: &str, map: &mut A) -> Result<bool, A::Error> {
        let is_own = M::GRAPH.all_names().any(|own| own == name);
        if is_own {
            // Several machines may have been merged into this one.
            let Cast::<M> { structs, events } = map.next_value()?;
            cast.structs.extend(structs);
            cast.events.extend(events);
        }
        Ok(is_own)
    }
}

#[diagnostic::do_not_recommend]
impl<M, H: Host> MachinesOn<H> for M
where
    M: Machine<Event: Serialize + DeserializeOwned + Send + Sync> + Serialize + DeserializeOwned,
    M: RunsOn<H> + Send + Sync,
{
    fn restore(cast: Cast<M>, loader: &mut Loader<'_, H>) -> Checked {
        loader.enlist(cast)
    }
}

/// Implements both traits for a tuple, and for each shorter one.
macro_rules! tuples {
    ($($list:ident $casts:ident)*) => {
        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        #[diagnostic::do_not_recommend]
        impl<$($list: Machines),*> Machines for ($($list,)*) {
            type Casts = ($($list::Casts,)*);

            fn list(roster: &mut Roster) {
                $($list::list(roster);)*
            }

            fn gather(scene: &Scene, events: &[(PoolId, u32)]) -> Self::Casts {
                ($($list::gather(scene, events),)*)
            }

            fn present(($($casts,)*): &Self::Casts, names: &mut Vec<&'static str>) {
                $($list::present($casts, names);)*
            }

            fn write<S: SerializeMap>(($($casts,)*): &Self::Casts, name: &str, map: &mut S) -> Result<(), S::Error> {
                $($list::write($casts, name, map)?;)*
                Ok(())
            }

            fn read<'de, A: MapAccess<'de>>(
                ($($casts,)*): &mut Self::Casts,
                name: &str,
                map: &mut A,
            ) -> Result<bool, A::Error> {
                Ok($($list::read($casts, name, map)? ||)* false)
            }
        }

        #[allow(unused_variables, reason = "the empty tuple")]
        #[diagnostic::do_not_recommend]
        impl<H: Host, $($list: MachinesOn<H>),*> MachinesOn<H> for ($($list,)*) {
            fn restore(($($casts,)*): Self::Casts, loader: &mut Loader<'_, H>) -> Checked {
                $($list::restore($casts, loader)?;)*
                Ok(())
            }
        }

        tuples!(@shorter $($list $casts)*);
    };
    (@shorter) => {};
    (@shorter $list:ident $casts:ident $($rest:ident)*) => { tuples!($($rest)*); };
}

tuples!(L0 c0 L1 c1 L2 c2 L3 c3 L4 c4 L5 c5 L6 c6 L7 c7 L8 c8 L9 c9 L10 c10 L11 c11);
