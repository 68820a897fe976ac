//! Reads a body at one moment.

use super::angle::{Angle, LARGE_ANGLE, whole};
use super::{Body, Extra, Lane, Param, Pose};
use crate::time::Time;
use crate::value::saturate;
use crate::{ObjectId, Picture, Sprite};
use glam::{Affine2, Vec2, vec2};

#[derive(Clone, Copy)]
pub struct BodyView<'a> {
    pub pose: &'a Pose,
    pub extra: &'a Extra,
    /// The object's own clock, which stands still while it is paused.
    pub now: Time,
    pub picture: Option<Picture>,
}

impl BodyView<'_> {
    /// What a lane's track alone gives: without flight, whole turns or clamping.
    #[inline]
    pub fn lane(&self, lane: Lane) -> [f32; 2] {
        let curve = self.extra.curves[lane as usize].as_ref();
        match lane {
            Lane::Position => self.pose.position().at(self.now, curve),
            Lane::Angle => [saturate(self.pose.angle().at(self.now, curve)[0].into()), 0.0],
            Lane::Alpha => [self.extra.alpha.at(self.now, curve)[0], 0.0],
            Lane::Scale => self.extra.scale.at(self.now, curve),
        }
    }

    /// Angle and alpha are on the first axis.
    #[cfg(feature = "serde")]
    pub fn track(&self, lane: Lane) -> super::Track<2> {
        let widen = |super::Track { start, rate, from: [from], to: [to] }| super::Track {
            start,
            rate,
            from: [from, 0.0],
            to: [to, 0.0],
        };
        match lane {
            Lane::Position => self.pose.position(),
            Lane::Angle => widen(self.pose.angle()),
            Lane::Alpha => widen(self.extra.alpha),
            Lane::Scale => self.extra.scale,
        }
    }

    /// A lane's value as users see it. Angle and alpha are on the first axis.
    #[inline]
    pub fn value(&self, lane: Lane) -> [f32; 2] {
        let value = self.lane(lane);
        match (lane, &self.extra.flight) {
            (Lane::Position, Some(flight)) => flight.position(self.now, value, self.extra.acceleration),
            (Lane::Alpha, _) => [value[0].clamp(0.0, 1.0), 0.0],
            (Lane::Angle, _) => {
                [Angle { turns: self.pose.turns(), remainder: value[0] }.degrees() as f32, 0.0]
            }
            _ => value,
        }
    }

    /// What the angle's track gives, with more precision once an `f32` has too little.
    #[inline]
    fn remainder(&self) -> f64 {
        let (track, rough) = (self.pose.angle(), self.lane(Lane::Angle)[0]);
        if rough.abs() < LARGE_ANGLE && track.from[0].abs() < LARGE_ANGLE {
            return rough.into();
        }
        track.precisely(self.now, self.extra.curves[Lane::Angle as usize].as_ref())
    }

    /// The angle with all its turns, at full precision.
    pub fn degrees(&self) -> f64 {
        match self.pose.turns() {
            0 => self.remainder(),
            turns => whole(turns) + self.remainder(),
        }
    }

    /// The angle without its whole turns.
    pub fn heading(&self) -> f32 {
        libm::fmod(self.degrees(), 360.0) as f32
    }

    #[inline]
    pub fn position(&self) -> [f32; 2] {
        self.value(Lane::Position)
    }

    #[inline]
    pub fn alpha(&self) -> f32 {
        self.value(Lane::Alpha)[0]
    }

    fn velocity(&self) -> [f32; 2] {
        let Extra { flight, velocity, acceleration, .. } = self.extra;
        flight.as_ref().map_or(*velocity, |flight| flight.velocity(self.now, *acceleration).map(saturate))
    }

    pub fn size(&self) -> Vec2 {
        let natural = self.picture.map_or(Vec2::ZERO, |picture| picture.size);
        vec2(self.extra.size[0].unwrap_or(natural.x), self.extra.size[1].unwrap_or(natural.y))
    }

    pub fn pivot(&self) -> Vec2 {
        let centre = self.size() / 2.0;
        vec2(self.extra.pivot[0].unwrap_or(centre.x), self.extra.pivot[1].unwrap_or(centre.y))
    }

    #[inline]
    pub fn body(&self) -> Body {
        if self.pose.is(Pose::RICH) { self.rich_body() } else { self.pose.body(self.now) }
    }

    fn rich_body(&self) -> Body {
        Body {
            position: self.position().into(),
            angle: self.value(Lane::Angle)[0],
            scale: self.value(Lane::Scale).into(),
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
            Param::Sx | Param::Sy => self.value(Lane::Scale)[axis],
            Param::Ang => self.value(Lane::Angle)[0],
            Param::Al => self.alpha(),
            Param::V => self.extra.move_speed,
            Param::Vr => self.extra.turn_speed,
            Param::Vx | Param::Vy => self.velocity()[axis],
            Param::Ax | Param::Ay => self.extra.acceleration[axis],
            Param::Solid => self.extra.solid,
            Param::Z => self.extra.z,
        }
    }

    /// Takes the object's own space, whose origin is its pivot, into its parent's.
    pub fn transform(&self) -> Affine2 {
        let (position, scale) = if self.pose.is(Pose::RICH) {
            (self.position().into(), self.value(Lane::Scale).into())
        } else {
            (self.pose.position().at(self.now, None).into(), Vec2::ONE)
        };
        let angle = self.remainder();
        let angle = if angle.abs() < LARGE_ANGLE.into() { angle } else { libm::fmod(angle, 360.0) } as f32;
        let (sin, cos) = if angle == 0.0 { (0.0, 1.0) } else { sin_cos_degrees(angle) };
        Affine2::from_cols(vec2(cos, sin) * scale.x, vec2(-sin, cos) * scale.y, position)
    }

    /// Takes the box onto the stage, given what takes the object's own space there.
    pub fn box_transform(&self, to_stage: Affine2) -> Affine2 {
        to_stage * Affine2::from_translation(-self.pivot())
    }

    fn frames(&self) -> Option<u32> {
        self.picture.map(|picture| picture.frames)
    }

    pub fn sprite<'a>(
        &self,
        object: ObjectId,
        res: &'a str,
        to_stage: Affine2,
        alpha: f32,
    ) -> Option<Sprite<'a>> {
        (!self.extra.hidden).then(|| Sprite {
            object,
            res,
            frame: self.extra.animation.frame(self.now, self.frames()),
            transform: self.box_transform(to_stage),
            size: self.size(),
            alpha,
            z: self.extra.z,
        })
    }

    /// Whether the passing of time alone changes how it looks.
    pub fn is_changing(&self) -> bool {
        let Self { pose, extra, .. } = self;
        pose.position().is_moving()
            || pose.angle().is_moving()
            || extra.alpha.is_moving()
            || extra.scale.is_moving()
            || extra.flight.is_some()
            || extra.animation.is_playing(self.now, self.frames())
    }
}

/// Exact at every quarter turn.
fn sin_cos_degrees(degrees: f32) -> (f32, f32) {
    let (rest, quarters) = libm::remquof(degrees, 90.0);
    let (sin, cos) = libm::sincosf(rest.to_radians());
    match quarters & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}
