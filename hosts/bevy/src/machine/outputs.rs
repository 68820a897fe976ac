//! Passes a tick's results to the entity's [`Bind`] and [`MachineView`].

use bevy::prelude::*;
use kareta::__private::embedding::Activity;

use super::tick::Shown;
use super::{FitsEntity, StateMachine};
use crate::outbox::Outbox;
use crate::pace::Pace;
use crate::{Bind, MachineView};

type Targets = AnyOf<(&'static mut Bind, &'static mut MachineView)>;

pub type Outputs<'w, 's, M, P> =
    Query<'w, 's, (Entity, &'static StateMachine<M>, &'static Shown<M>, Targets), <P as Pace>::Filter>;

pub fn give<M: FitsEntity, P: Pace>(mut outputs: Outputs<'_, '_, M, P>, outbox: &mut Outbox) {
    outputs.iter_mut().for_each(|(entity, machine, shown, (bind, view))| {
        // Time is owed only if no command has run in this tick.
        let forecast = shown.forecast.as_ref().filter(|_| machine.owed != 0);
        let is_resting = machine.owed != 0 && machine.activity == Activity::Still;
        if let Some(mut bind) = bind.filter(|bind| !is_resting || bind.is_behind()) {
            let bind = bind.bypass_change_detection();
            if !forecast.is_some_and(|forecast| bind.follow_forecast(M::GRAPH, forecast, entity, outbox)) {
                bind.follow(M::GRAPH.name(), |name| machine.param(name), entity, outbox);
                bind.resolve(M::GRAPH, |name| machine.running.actor.__par(name));
            }
        }
        if let Some(view) = view.filter(|view| !is_resting || view.is_changed()) {
            MachineView::show(view, machine.actor());
        }
    });
}
