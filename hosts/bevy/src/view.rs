//! A machine as plain fields, for inspectors.

use bevy::prelude::*;
use kareta::{Actor, Machine};

/// Put this beside a [`StateMachine`](crate::StateMachine) to see it through reflection. Ticks fill it in, and
/// overwrite any edit.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct MachineView {
    /// The name of the machine's struct.
    pub machine: String,
    /// The innermost state.
    pub state: String,
    /// Each var's name and value.
    pub vars: Vec<(String, f32)>,
    /// The struct, as `Debug` prints it.
    pub data: String,
}

impl MachineView {
    pub(crate) fn show<M: Machine>(mut view: Mut<'_, Self>, actor: &Actor<M>) {
        let vars = actor.inspect().vars.into_iter().map(|(name, value)| (name.to_owned(), value));
        view.set_if_neq(Self {
            machine: M::GRAPH.name().to_owned(),
            state: actor.state_name().to_owned(),
            vars: vars.collect(),
            data: format!("{:?}", actor.data()),
        });
    }
}
