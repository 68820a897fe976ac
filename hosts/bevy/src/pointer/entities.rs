//! Turns Bevy's picking events on an entity into its machine's pointer inputs.

use std::any::TypeId;
use std::fmt::Debug;
use std::time::Duration;

use bevy::picking::pointer::{PointerId, PointerLocation, PointerPress};
use bevy::prelude::*;

use super::Inputs;
use super::space::Space;
use crate::FixedClock;
use crate::look::NotSolid;

// A stage has the same three.
const CLICK_SLOP: f32 = 4.0;
const FLICK: Duration = Duration::from_millis(100);
const SHORTEST_FLICK: Duration = Duration::from_millis(16);

/// One of this entity's machines has a pointer command.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Pickable)]
pub struct Listens;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Press,
    /// The pressing pointer is this far from where it came down, in the body's space.
    Move(Vec2),
    /// A button has come up. The gesture is that of the entity's own press.
    Lift {
        is_over: bool,
        is_click: bool,
        gesture: Option<Gesture>,
    },
    Release,
    TouchIn,
    TouchOut,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gesture {
    pub way: Vec2,
    pub velocity: Vec2,
    /// It ended too far from its start for a click.
    pub is_far: bool,
    /// It has been that far at some time.
    pub has_strayed: bool,
}

/// What the pointers are doing to an entity.
#[derive(Default)]
pub struct Pointed {
    /// Since the last tick.
    pub inputs: Vec<Input>,
    /// The pointers that are over it.
    pub hovering: Vec<PointerId>,
    press: Option<Pressing>,
}

struct Pressing {
    by: PointerId,
    camera: Entity,
    pixel: Vec2,
    origin: Option<Vec2>,
    /// The ways that it has had, back to the last that is older than a flick.
    trail: Vec<(Duration, Vec2)>,
    gesture: Gesture,
}

impl Pointed {
    fn is_pressed_by(&self, pointer: PointerId) -> bool {
        self.press.as_ref().is_some_and(|press| press.by == pointer)
    }

    /// Follows the pressing pointer to this pixel.
    fn follow(&mut self, entity: Entity, pixel: Vec2, space: &Space<'_, '_>) {
        let Some(Pressing { camera, pixel: start, origin, trail, gesture, .. }) = &mut self.press else {
            return;
        };
        let Some((from, to)) = origin.zip(space.point(entity, *camera, pixel)) else { return };
        let (now, way) = (space.time.elapsed(), to - from);
        if way != gesture.way {
            self.inputs.push(Input::Move(way));
        }
        trail.drain(..trail.iter().rposition(|&(time, _)| time + FLICK <= now).unwrap_or(0));
        trail.push((now, way));
        let velocity = (way - trail[0].1) / (now - trail[0].0).clamp(SHORTEST_FLICK, FLICK).as_secs_f32();
        let is_far = pixel.distance(*start) > CLICK_SLOP;
        *gesture = Gesture { way, velocity, is_far, has_strayed: gesture.has_strayed || is_far };
    }

    /// `own` is the entity and the pixel, if it is its own press that ends.
    fn lift(&mut self, is_over: bool, is_click: bool, own: Option<(Entity, Vec2)>, space: &Space<'_, '_>) {
        let gesture = own.and_then(|(entity, pixel)| {
            self.follow(entity, pixel, space);
            self.press.take().map(|press| press.gesture)
        });
        self.inputs.push(Input::Lift { is_over, is_click, gesture });
        self.inputs.extend(gesture.map(|_| Input::Release));
    }

    pub(super) fn cancel(&mut self, pointer: PointerId) {
        if self.press.take_if(|press| press.by == pointer).is_some() {
            self.inputs.push(Input::Release);
        }
    }

    fn leave(&mut self, pointer: PointerId) {
        let was_hovered = !self.hovering.is_empty();
        self.hovering.retain(|&other| other != pointer);
        if was_hovered && self.hovering.is_empty() {
            self.inputs.push(Input::TouchOut);
        }
    }

    /// Returns whether anything is left.
    pub(super) fn forget(&mut self, was_offered: bool) -> bool {
        let is_kept = |input: &Input| {
            !was_offered
                && self.inputs.contains(input)
                && (*input != Input::TouchIn || !self.hovering.is_empty())
        };
        self.inputs = [Input::Release, Input::TouchOut, Input::TouchIn].into_iter().filter(is_kept).collect();
        !self.inputs.is_empty() || !self.hovering.is_empty() || self.press.is_some()
    }
}

const CLICK: Input = Input::Lift { is_over: false, is_click: true, gesture: None };

pub fn observe(app: &mut App) {
    on::<Press>(app, |pointed, press, space| {
        let (by, camera, pixel) = (press.pointer_id, press.hit.camera, press.pointer_location.position);
        if press.button == PointerButton::Primary && (pointed.press.is_none() || pointed.is_pressed_by(by)) {
            pointed.cancel(by);
            let (origin, trail) =
                (space.point(press.entity, camera, pixel), vec![(space.time.elapsed(), Vec2::ZERO)]);
            pointed.press = Some(Pressing { by, camera, pixel, origin, trail, gesture: Gesture::default() });
            pointed.inputs.push(Input::Press);
        }
    });
    on::<Click>(app, |pointed, click, _| {
        if click.button == PointerButton::Primary {
            pointed.inputs.push(CLICK);
        }
    });
    // Bevy's `Release` means that a button came up over the entity, and follows its `Click`.
    on::<Release>(app, |pointed, release, space| {
        if release.button == PointerButton::Primary {
            let is_click = pointed.inputs.pop_if(|last| *last == CLICK).is_some();
            let own = pointed
                .is_pressed_by(release.pointer_id)
                .then_some((release.entity, release.pointer_location.position));
            pointed.lift(true, is_click, own, space);
        }
    });
    on::<Enter>(app, |pointed, enter, _| {
        if pointed.hovering.is_empty() {
            pointed.inputs.push(Input::TouchIn);
        }
        pointed.hovering.push(enter.pointer_id);
    });
    on::<Leave>(app, |pointed, leave, _| pointed.leave(leave.pointer_id));
}

type Listeners<'w, 's> = Query<'w, 's, Has<FixedClock>, With<Listens>>;

fn on<E: Debug + Clone + Reflect>(app: &mut App, note: fn(&mut Pointed, &Pointer<E>, &Space<'_, '_>)) {
    let is_hover = [TypeId::of::<Enter>(), TypeId::of::<Leave>()].contains(&TypeId::of::<E>());
    app.add_observer(
        move |event: On<Pointer<E>>,
              listeners: Listeners,
              not_solid: Query<(), With<NotSolid>>,
              space: Space,
              mut inputs: ResMut<Inputs>| {
            // What passes through a child may also hit the parent itself, which must not hear it twice.
            let first = event.original_event_target();
            if let Ok(is_fixed) = listeners.get(event.entity)
                && (is_hover || first == event.entity || !not_solid.contains(first))
            {
                let pointed = inputs.0[usize::from(is_fixed)].pointed.entry(event.entity).or_default();
                note(pointed, event.event(), &space);
            }
        },
    );
}

/// Bevy tells an entity nothing when its press ends elsewhere, or when a lifted finger's pointer goes.
pub fn follow(
    mut inputs: ResMut<Inputs>,
    listeners: Listeners,
    pointers: Query<(&PointerId, &PointerPress, &PointerLocation)>,
    space: Space,
) {
    let find = |id: PointerId| pointers.iter().find(|&(&other, ..)| other == id);
    for (pace, inbox) in inputs.0.iter_mut().enumerate() {
        inbox
            .pointed
            .retain(|&entity, _| listeners.get(entity).is_ok_and(|is_fixed| usize::from(is_fixed) == pace));
        for (&entity, pointed) in &mut inbox.pointed {
            if let Some(by) = pointed.press.as_ref().map(|press| press.by) {
                let state = find(by).map(|(_, press, place)| (press.is_primary_pressed(), place.location()));
                match state {
                    Some((true, Some(place))) => pointed.follow(entity, place.position, &space),
                    Some((true, None)) => {}
                    Some((false, Some(place))) => {
                        pointed.lift(false, false, Some((entity, place.position)), &space)
                    }
                    _ => pointed.cancel(by),
                }
            }
            while let Some(&gone) = pointed.hovering.iter().find(|&&id| find(id).is_none()) {
                pointed.leave(gone);
            }
        }
    }
}
