//! Turns Bevy's picking events on an entity into its machine's pointer inputs.

use std::fmt::Debug;

use bevy::picking::pointer::{PointerId, PointerPress};
use bevy::prelude::*;

/// The events of a machine that make its entity [`Pickable`].
pub const EVENTS: [&str; 7] = ["Press", "Release", "Click", "Drop", "TouchIn", "TouchOut", "Over"];

/// The names of events, to be offered in turn until one is handled.
pub type Offer = &'static [&'static str];

/// What the pointers have done to an entity whose machine listens to them.
#[derive(Component, Clone, Debug, Default)]
#[require(Pickable)]
pub struct Pointed {
    /// Since the last tick.
    pub inputs: Vec<Offer>,
    /// The pointers that are over it.
    pub hovering: Vec<PointerId>,
    pressed_by: Option<PointerId>,
}

const CLICK: Offer = &["Click"];
const DROP: Offer = &["Drop"];
const DROP_OR_CLICK: Offer = &["Drop", "Click"];

impl Pointed {
    fn end_press(&mut self) {
        if self.pressed_by.take().is_some() {
            self.inputs.push(&["Release"]);
        }
    }

    fn leave(&mut self, pointer: PointerId) {
        let was_hovered = !self.hovering.is_empty();
        self.hovering.retain(|&other| other != pointer);
        if was_hovered && self.hovering.is_empty() {
            self.inputs.push(&["TouchOut"]);
        }
    }
}

pub fn observe(app: &mut App) {
    on::<Press>(app, |pointed, press| {
        if press.button == PointerButton::Primary
            && pointed.pressed_by.is_none_or(|by| by == press.pointer_id)
        {
            pointed.end_press();
            pointed.pressed_by = Some(press.pointer_id);
            pointed.inputs.push(&["Press"]);
        }
    });
    on::<Click>(app, |pointed, click| {
        if click.button == PointerButton::Primary {
            pointed.inputs.push(CLICK);
        }
    });
    // Bevy's `Release` means that a button came up over the entity, and follows its `Click`.
    on::<Release>(app, |pointed, release| {
        if release.button == PointerButton::Primary {
            let clicked = pointed.inputs.pop_if(|last| *last == CLICK).is_some();
            pointed.inputs.push(if clicked { DROP_OR_CLICK } else { DROP });
        }
    });
    on::<Enter>(app, |pointed, enter| {
        if pointed.hovering.is_empty() {
            pointed.inputs.push(&["TouchIn"]);
        }
        pointed.hovering.push(enter.pointer_id);
    });
    on::<Leave>(app, |pointed, leave| pointed.leave(leave.pointer_id));
}

fn on<E: Debug + Clone + Reflect>(app: &mut App, note: fn(&mut Pointed, &Pointer<E>)) {
    app.add_observer(move |event: On<Pointer<E>>, mut listeners: Query<&mut Pointed>| {
        if let Ok(mut pointed) = listeners.get_mut(event.entity) {
            note(&mut pointed, event.event());
        }
    });
}

/// Bevy tells an entity nothing when its press ends elsewhere, or when a lifted finger's pointer goes.
pub fn end_presses(mut listeners: Query<&mut Pointed>, pointers: Query<(&PointerId, &PointerPress)>) {
    let find = |id: PointerId| pointers.iter().find(|&(&other, _)| other == id).map(|(_, press)| press);
    for mut pointed in &mut listeners {
        if pointed.pressed_by.is_some_and(|by| !find(by).is_some_and(PointerPress::is_primary_pressed)) {
            pointed.end_press();
        }
        while let Some(&gone) = pointed.hovering.iter().find(|&&id| find(id).is_none()) {
            pointed.leave(gone);
        }
    }
}

/// Runs after all machines, since an entity may have several.
pub fn forget_inputs(mut listeners: Query<&mut Pointed, Changed<Pointed>>) {
    for mut pointed in &mut listeners {
        pointed.bypass_change_detection().inputs.clear();
    }
}
