//! One tick of one machine: the game's changes go in, time passes, and the results come out.

use std::mem;
use std::time::Duration;

use bevy::prelude::*;
use kareta::__private::embedding::{Activity, Forecast, Param, Reading};
use kareta::{Actor, Canvas, Host};

use super::hearing::Hearing;
use super::{FitsEntity, Running, StateMachine};
use crate::Ecs;
use crate::look::{Look, Painter};
use crate::outbox::Job;
use crate::pose::{Link, Pose, is_same};

/// Past so many writes to its own transform in one tick, the rest count as made at the tick's end.
const MOST_BREAKS: usize = 10_000;

/// What an entity shows of its machine. It is apart from the machine, so a snapshot that is put back is drawn as
/// a change from the present.
#[derive(Component)]
#[repr(C)] // What each frame reads comes first.
pub struct Shown<M: FitsEntity> {
    link: Link,
    /// While it holds, frames read it and leave the actor alone.
    pub(super) forecast: Option<Forecast>,
    pub(super) rest: Box<Rest<M>>,
}

pub(super) struct Rest<M: FitsEntity> {
    look: Look,
    /// The state that the markers show.
    pub state: Option<M::State>,
    pub hearing: Hearing,
}

impl<M: FitsEntity> Default for Shown<M> {
    fn default() -> Self {
        let rest = Rest { look: Look::default(), state: None, hearing: Hearing::default() };
        Self { link: Link::default(), forecast: None, rest: Box::new(rest) }
    }
}

/// No pointer is on a cloned entity yet.
impl<M: FitsEntity> Clone for Shown<M> {
    fn clone(&self) -> Self {
        let rest = Rest { look: self.rest.look.clone(), state: None, hearing: Hearing::default() };
        Self { link: self.link, forecast: None, rest: Box::new(rest) }
    }
}

/// The components that a tick writes without the world.
pub(super) struct Seen<'a> {
    pub entity: Entity,
    pub transform: Mut<'a, Transform>,
    pub sprite: Option<Mut<'a, Sprite>>,
}

impl<M: FitsEntity> StateMachine<M> {
    #[inline]
    pub(super) fn is_still(&self) -> bool {
        self.activity == Activity::Still
    }

    /// Lets the time pass over a still machine, if that is all there is to do.
    #[inline]
    pub(super) fn rest(&mut self, delta: u64) -> bool {
        let rests = delta < self.quiet && self.watched == 0 && !*self.was_read.get_mut();
        if rests {
            self.quiet -= delta;
            self.owed += delta;
        }
        rests
    }

    /// Makes the tick if no command would run in it, which needs nothing of the world.
    #[inline(always)]
    pub(super) fn coast(
        &mut self,
        delta: u64,
        shown: &mut Shown<M>,
        Seen { entity, transform, sprite }: &mut Seen<'_>,
        ecs: &mut Ecs,
    ) -> bool {
        self.watched =
            if mem::take(self.was_read.get_mut()) { u8::MAX } else { self.watched.saturating_sub(1) };
        if delta >= self.quiet || !is_same(transform, &shown.link.transform) {
            self.pay();
            return false;
        }
        self.quiet -= delta;
        self.owed += delta;
        if self.watched != 0 || shown.forecast.is_none() {
            self.pay();
        }
        let Shown { link, forecast, rest } = shown;
        match forecast {
            _ if self.activity == Activity::Still => {}
            Some(forecast) => {
                forecast.advance(delta);
                forecast.read(
                    #[inline(always)]
                    |reading| match reading {
                        Reading::Position(position) => link.show_position(position, transform),
                        Reading::Scale(scale) => link.show_scale(scale, transform),
                        Reading::Angle(angle, heading) => link.show_angle(angle, heading, transform),
                        Reading::Colour(tint) => {
                            rest.look.fade(Some(tint), None, *entity, sprite.as_mut(), ecs)
                        }
                        Reading::Alpha(alpha) => {
                            rest.look.fade(None, Some(alpha), *entity, sprite.as_mut(), ecs)
                        }
                    },
                );
            }
            None => self.show_actor(shown, *entity, transform, ecs),
        }
        true
    }

    #[inline(never)]
    fn show_actor(
        &mut self,
        shown: &mut Shown<M>,
        entity: Entity,
        transform: &mut Mut<'_, Transform>,
        ecs: &mut Ecs,
    ) {
        let actor = &self.running.actor;
        if self.activity == Activity::Changing {
            self.activity = actor.__activity();
            paint(actor, &mut shown.rest.look, entity, ecs);
        }
        let pose = pose_of(actor);
        if pose != shown.link.pose {
            shown.link.show(pose, transform);
        }
    }

    /// Follows [`Running::tick`].
    pub(super) fn look_ahead(&mut self) {
        let Running { actor, calls, .. } = &*self.running;
        self.quiet = if calls.is_empty() { actor.__quiet_time() } else { 0 };
        self.activity = actor.__activity();
    }

    /// Takes note of its entity's colour, unless that is the one that it gave.
    #[inline(never)]
    pub(super) fn see_colour(&mut self, colour: Srgba, shown: &Shown<M>) {
        let look = &shown.rest.look;
        if self.running.is_new || colour.alpha != look.alpha || tint_of(colour, look) != look.tint {
            self.wake();
            self.running.colour = Some(colour);
        }
    }
}

impl<M: FitsEntity> Running<M> {
    /// Leaves in `transform` what the entity is to have.
    pub(super) fn tick(
        &mut self,
        delta: u64,
        shown: &mut Shown<M>,
        transform: &mut Transform,
        ecs: &mut Ecs,
    ) {
        let Shown { link, forecast, rest } = shown;
        let (actor, entity) = (&mut self.actor, ecs.this());
        if mem::take(&mut self.is_new) {
            (*link, rest.state, rest.hearing) =
                (Link::default(), None, mem::take(&mut rest.hearing).only_inputs());
            rest.look.start_over();
        }
        let mut read_transform = |actor: &mut Actor<M>, ecs: &Ecs| {
            *transform = ecs.transform().unwrap_or(*transform);
            if !is_same(transform, &link.transform) {
                link.read(transform, pose_of(actor), actor.body().angle, |name, value| {
                    actor.set_param(name, value)
                });
            }
            *transform
        };

        read_transform(actor, ecs);
        if let Some(colour) = self.colour.take() {
            read_colour(actor, &mut rest.look, colour);
        }
        for call in mem::take(&mut self.calls) {
            if !ecs.__is_gone() {
                let result = call(actor, ecs);
                ecs.report(result);
                read_transform(actor, ecs);
            }
        }
        rest.hearing.before_time_passes(actor, ecs);

        let end = actor.now() + Duration::from_nanos(delta);
        for breaks in 0.. {
            if ecs.__is_gone() {
                break;
            }
            let agreed = read_transform(actor, ecs);
            ecs.watch(Some(agreed).filter(|_| breaks < MOST_BREAKS));
            let result = actor.tick(end.saturating_sub(actor.now()), ecs);
            ecs.report(result);
            if !ecs.has_broken_off() {
                break;
            }
        }
        read_transform(actor, ecs);
        rest.hearing.after_time_has_passed(actor, ecs);

        link.show(pose_of(actor), transform);
        paint(actor, &mut rest.look, entity, ecs);
        *forecast = actor.__forecast();
        if rest.state.replace(actor.state()) != Some(actor.state()) {
            ecs.outbox.push(entity, Job::Mark);
        }
    }
}

fn pose_of<M: FitsEntity>(actor: &Actor<M>) -> Pose {
    Pose::new(&actor.body(), actor.__body_param(Param::Z), || actor.heading())
}

/// As a body would hold it.
fn tint_of(colour: Srgba, look: &Look) -> [f32; 3] {
    // Bevy's white comes out of its conversion to sRGB a little under 1.
    let clamp = |part: f32| if part > 0.0 && part < 1.0 - 1e-6 { part } else { f32::from(part > 0.0) };
    let tint = colour.to_f32_array_no_alpha();
    if tint == look.tint { tint } else { tint.map(clamp) }
}

fn read_colour<M: FitsEntity>(actor: &mut Actor<M>, look: &mut Look, colour: Srgba) {
    if mem::replace(&mut look.alpha, colour.alpha) != colour.alpha && actor.body().alpha != colour.alpha {
        actor.set_param("al", colour.alpha);
    }
    let tint = tint_of(colour, look);
    let own = [Param::Red, Param::Green, Param::Blue].map(|param| actor.__body_param(param));
    if mem::replace(&mut look.tint, tint) != tint && own != tint {
        actor.__set_colour(tint);
    }
}

fn paint<M: FitsEntity>(actor: &Actor<M>, look: &mut Look, entity: Entity, ecs: &mut Ecs) {
    let mut easel = Easel {
        painter: Painter { look, ecs, entity, param: |param| actor.__body_param(param) },
        is_blank: true,
    };
    actor.draw(&mut easel);
    if easel.is_blank {
        easel.painter.nothing();
    }
    easel.painter.switches();
}

struct Easel<'a, F> {
    painter: Painter<'a, F>,
    is_blank: bool,
}

impl<F: Fn(Param) -> f32> Canvas for Easel<'_, F> {
    fn draw(&mut self, sprite: &kareta::Sprite<'_>) {
        self.is_blank = false;
        self.painter.picture(sprite);
    }

    #[cfg(feature = "text")]
    fn text_sprite(&mut self, text: &kareta::TextSprite<'_>) {
        self.is_blank = false;
        self.painter.text(text);
    }
}
