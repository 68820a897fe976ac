//! Reads a body at one moment.

use super::angle::{LARGE_ANGLE, whole};
use super::effects::Effects;
use super::look::Look;
use super::motion::Motion;
use super::track::{Easing, SHIFT, resized};
use super::tweens::added;
use super::{Angle, Body, Channel, Details, Flight, Lane, Param, Pose, Track, Tweened};
use crate::caption::Caption;
use crate::host::{Picture, Sprite};
use crate::id::ObjectId;
use crate::time::Time;
use crate::used;
use crate::value::saturate;
use glam::{Affine2, Vec2, Vec4, vec2};

#[derive(Clone, Copy)]
pub struct BodyView<'a> {
    pub(super) pose: &'a Pose,
    pub(super) look: &'a Look,
    pub details: &'a Details,
    pub(super) effects: &'a Effects,
    /// The object's own clock, which stands still while it is paused.
    pub now: Time,
    pub picture: Option<Picture>,
}

impl BodyView<'_> {
    /// A lane's motion, gathered from the parts of the body that hold it.
    pub fn motion(&self, lane: Lane) -> Motion {
        self.effect(Channel::Lane(lane)).map_or_else(|| self.packed(lane), |&motion| motion)
    }

    /// Where that motion starts, if it is at rest.
    #[cfg(feature = "serde")]
    pub fn stored_rest(&self, lane: Lane) -> Option<[f32; 2]> {
        let track = self.effect(Channel::Lane(lane)).map_or(self.track(lane), |it| it.track.resized());
        (!track.is_moving()).then_some(track.from)
    }

    /// That of a lane with no style.
    #[inline]
    pub(super) fn track(&self, lane: Lane) -> Track<2> {
        match lane {
            Lane::Position => self.pose.position(),
            Lane::Angle => self.pose.angle().resized(),
            Lane::Alpha => self.look.alpha.resized(),
            Lane::Scale => self.look.scale,
        }
    }

    /// The curve of that track.
    #[inline]
    pub(super) fn ease(&self, lane: Lane) -> Option<Easing> {
        self.look.forms[lane as usize].ease(&self.details.called[lane as usize])
    }

    fn packed(&self, lane: Lane) -> Motion {
        let track = self.track(lane).resized();
        let mut motion = Motion::along(track, self.ease(lane));
        if self.pose.is(Pose::DETAILED)
            && let (Some(curve), Some(written)) = (&mut motion.curve, self.details.written[lane as usize])
        {
            (curve.done, curve.change) = (written.0, resized(written.1));
        }
        motion
    }

    /// What a lane's motion alone gives: without flight, tweens, whole turns or clamping.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lane(&self, lane: Lane) -> [f32; 2] {
        let mut values = if self.pose.is(Pose::DETAILED) {
            self.lane_in_detail(lane)
        } else {
            self.track(lane).at(self.now, self.ease(lane))
        };
        if lane == Lane::Angle {
            values[0] = saturate(values[0].into());
        }
        values
    }

    #[inline(never)]
    fn lane_in_detail(&self, lane: Lane) -> [f32; 2] {
        resized(match self.effect(Channel::Lane(lane)) {
            Some(styled) => styled.at(self.now, self.path()),
            None => self.packed(lane).at(self.now, self.path()),
        })
    }

    #[inline]
    pub fn flight(&self) -> Option<&Flight> {
        if self.pose.is(Pose::DETAILED) && used::FLIGHTS.is_noted() {
            self.details.flight.as_ref()
        } else {
            None
        }
    }

    #[inline]
    pub fn position(&self) -> [f32; 2] {
        let base = self.lane(Lane::Position);
        let [x, y] =
            self.flight().map_or(base, |flight| flight.position(self.now, base, self.details.pull()));
        [self.plus_tween(Param::X, x), self.plus_tween(Param::Y, y)]
    }

    #[inline]
    pub(super) fn scale(&self) -> [f32; 2] {
        let [x, y] = if self.pose.is(Pose::LOOK) { self.lane(Lane::Scale) } else { [1.0; 2] };
        [self.plus_tween(Param::Sx, x), self.plus_tween(Param::Sy, y)]
    }

    #[inline]
    pub fn alpha(&self) -> f32 {
        let base = if self.pose.is(Pose::LOOK) { self.lane(Lane::Alpha)[0].clamp(0.0, 1.0) } else { 1.0 };
        self.plus_tween(Param::Al, base).clamp(0.0, 1.0)
    }

    #[inline]
    pub fn z(&self) -> f32 {
        self.plus_tween(Param::Z, self.details.z)
    }

    pub fn tweens_z(&self) -> bool {
        self.tween(Param::Z).is_some()
    }

    /// The whole turns that the angle's motion leaves out.
    #[inline]
    pub fn turns(&self) -> i32 {
        if self.pose.is(Pose::LOOK) { self.look.turns } else { self.pose.turns() }
    }

    #[inline]
    fn angle(&self) -> f32 {
        Angle { turns: self.turns(), remainder: self.plus_tween(Param::Ang, self.lane(Lane::Angle)[0]) }
            .rounded()
    }

    /// What the angle's motion gives, with more precision once an `f32` has too little.
    #[inline]
    pub(super) fn untweened_remainder(&self) -> f64 {
        let (track, rough) = (self.pose.angle(), self.lane(Lane::Angle)[0]);
        if rough.abs() < LARGE_ANGLE && track.from[0].abs() < LARGE_ANGLE {
            return rough.into();
        }
        self.motion(Lane::Angle).precisely(self.now, self.path())
    }

    #[inline]
    fn remainder(&self) -> f64 {
        let base = self.untweened_remainder();
        self.tween(Param::Ang)
            .map_or(base, |tween| added(base, tween, tween.precisely(self.now, self.path())))
    }

    /// The angle with all its turns, at full precision.
    pub fn degrees(&self) -> f64 {
        match self.turns() {
            0 => self.remainder(),
            turns => whole(turns) + self.remainder(),
        }
    }

    /// The angle without its whole turns.
    pub fn heading(&self) -> f32 {
        libm::fmod(self.degrees(), 360.0) as f32
    }

    #[inline]
    fn velocity(&self) -> [f32; 2] {
        if !self.pose.is(Pose::DETAILED) {
            return [0.0; 2];
        }
        let Details { flight, velocity, .. } = self.details;
        flight
            .as_ref()
            .map_or(*velocity, |flight| flight.velocity(self.now, self.details.pull()).map(saturate))
    }

    #[inline]
    pub fn size(&self) -> Vec2 {
        let base = self.details.size(self.picture);
        if self.pose.is(Pose::DETAILED) { self.tweened_size(base) } else { base }
    }

    #[inline(never)]
    fn tweened_size(&self, base: Vec2) -> Vec2 {
        let side = |param: Param, base: f32| {
            if self.tween(param).is_some() { self.plus_tween(param, base).max(0.0) } else { base }
        };
        vec2(side(Param::W, base.x), side(Param::H, base.y))
    }

    #[inline]
    pub fn pivot(&self) -> Vec2 {
        self.pivot_around(self.size() / 2.0)
    }

    /// The same, given half its size.
    #[inline]
    pub fn pivot_around(&self, centre: Vec2) -> Vec2 {
        let base = self.details.pivot(centre);
        if self.pose.is(Pose::DETAILED) { self.tweened_pivot(base) } else { base }
    }

    #[inline(never)]
    fn tweened_pivot(&self, base: Vec2) -> Vec2 {
        vec2(self.plus_tween(Param::Px, base.x), self.plus_tween(Param::Py, base.y))
    }

    #[inline]
    pub fn body(&self) -> Body {
        if self.pose.flags != 0 {
            return self.body_of_all();
        }
        let position = self.pose.position().at(self.now, None).into();
        let angle = saturate(self.pose.angle().at(self.now, None)[0].into());
        Body { position, angle, scale: Vec2::ONE, alpha: 1.0, velocity: Vec2::ZERO }
    }

    #[inline(never)]
    fn body_of_all(self) -> Body {
        Body {
            position: self.position().into(),
            angle: self.angle(),
            scale: self.scale().into(),
            alpha: self.alpha(),
            velocity: self.velocity().into(),
        }
    }

    pub fn param(&self, param: Param) -> f32 {
        let axis = param.axis();
        match param {
            Param::X | Param::Y => self.position()[axis],
            Param::W | Param::H => self.size()[axis],
            Param::Px | Param::Py => self.pivot()[axis],
            Param::Sx | Param::Sy => self.scale()[axis],
            Param::Ang => self.angle(),
            Param::Al => self.alpha(),
            Param::V => self.details.move_speed,
            Param::Vr => self.details.turn_speed,
            Param::Vx | Param::Vy => self.velocity()[axis],
            Param::Ax | Param::Ay => self.details.acceleration[axis],
            Param::Solid => self.details.solid,
            Param::Z => self.z(),
            Param::Visible => self.details.visible,
            Param::Block => self.details.block,
            Param::Rate => self.details.rate,
            Param::Red => self.colour()[0],
            Param::Green => self.colour()[1],
            Param::Blue => self.colour()[2],
        }
    }

    /// Whether a parameter is a size or a pivot that has not been set, and so follows the picture.
    #[cfg(feature = "serde")]
    pub fn follows_picture(&self, param: Param) -> bool {
        match param {
            Param::W | Param::H => self.details.size[param.axis()].is_none(),
            Param::Px | Param::Py => self.details.pivot[param.axis()].is_none(),
            _ => false,
        }
    }

    /// Takes the object's own space, whose origin is its pivot, into its parent's.
    #[inline]
    pub fn transform(&self) -> Affine2 {
        if self.pose.is_upright() { self.pose.upright_transform(self.now) } else { self.transform_of_all() }
    }

    #[inline(never)]
    fn transform_of_all(&self) -> Affine2 {
        let (position, scale, angle) = (self.position().into(), Vec2::from(self.scale()), self.remainder());
        let angle = if angle.abs() < LARGE_ANGLE.into() { angle } else { libm::fmod(angle, 360.0) } as f32;
        placement(position, scale, angle)
    }

    /// Takes the box onto the stage, given what takes the object's own space there.
    pub fn box_transform(&self, to_stage: Affine2) -> Affine2 {
        to_stage * Affine2::from_translation(-self.pivot())
    }

    fn frames(&self) -> Option<u32> {
        self.picture.map(|picture| picture.frames)
    }

    /// Its red, green, blue and opacity, by which its children's are multiplied.
    #[inline]
    pub fn shade(&self) -> Vec4 {
        let [red, green, blue] =
            if self.pose.is(Pose::DETAILED) { self.colour() } else { self.details.colour };
        Vec4::new(red, green, blue, self.alpha())
    }

    pub fn sprite<'a>(
        &self,
        object: ObjectId,
        res: &'a str,
        to_stage: Affine2,
        shade: Vec4,
    ) -> Option<Sprite<'a>> {
        (self.is_shown() && !Caption::is_packed_in(res)).then(|| Sprite {
            object,
            res,
            frame: self.details.animation.frame(self.now, self.frames()),
            transform: self.box_transform(to_stage),
            size: self.size(),
            alpha: shade.w,
            tint: shade.truncate().into(),
            z: self.z(),
        })
    }

    pub fn is_shown(&self) -> bool {
        !self.details.hidden && self.details.visible != 0.0
    }

    /// `false` only if the passing of time alone leaves its box where it is.
    pub fn may_move(&self) -> bool {
        self.pose.is(Pose::DETAILED)
            || self.pose.position().is_moving()
            || self.pose.angle().is_moving()
            || self.look.scale.is_moving()
    }

    pub(super) fn is_animated(&self) -> bool {
        self.details.animation.is_playing(self.now, self.frames())
    }

    /// Whether the passing of time alone may change more than its place, angle, scale and vars.
    pub fn is_changing_looks(&self) -> bool {
        let is_look = |channel| match channel {
            Channel::Lane(lane) => lane == Lane::Alpha,
            Channel::Tween(Tweened::Param(param)) => {
                !matches!(param, Param::X | Param::Y | Param::Z | Param::Ang | Param::Sx | Param::Sy)
            }
            Channel::Tween(Tweened::Var(_)) => false,
            Channel::Tint | Channel::Tween(Tweened::Colour(_)) => true,
        };
        self.track(Lane::Alpha).is_moving()
            || self.effects.motions.iter().any(|&(channel, _)| is_look(channel))
            || self.is_animated()
    }

    /// Whether the passing of time alone changes how it looks.
    pub fn is_changing(&self) -> bool {
        Lane::ALL.iter().any(|&lane| self.track(lane).is_moving())
            || !self.effects.motions.is_empty()
            || self.flight().is_some()
            || self.is_animated()
    }
}

#[inline]
pub(super) fn placement(position: Vec2, scale: Vec2, angle: f32) -> Affine2 {
    let (sin, cos) = if angle == 0.0 { (0.0, 1.0) } else { sin_cos_degrees(angle) };
    Affine2::from_cols(vec2(cos, sin) * scale.x, vec2(-sin, cos) * scale.y, position)
}

/// What `remquof` gives for 90 and an angle below `LARGE_ANGLE`, in a few instructions.
#[inline]
pub(super) fn split_quarters(degrees: f32) -> (f32, i32) {
    // Adding this rounds to the nearest whole number, and a half to the even one.
    const ROUNDER: f64 = 1.5 * SHIFT;
    let quarters = (f64::from(degrees) / 90.0 + ROUNDER) - ROUNDER;
    let rest = (f64::from(degrees) - quarters * 90.0) as f32;
    (if rest == 0.0 { 0f32.copysign(degrees) } else { rest }, quarters as i32)
}

/// Exact at every quarter turn.
fn sin_cos_degrees(degrees: f32) -> (f32, f32) {
    let (rest, quarters) = split_quarters(degrees);
    let (sin, cos) = libm::sincosf(rest.to_radians());
    match quarters & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}
