//! Adds tweens and tints to the values that they move.
//!
//! A tween adds how far it has come from its track's `from`. Whatever stores a whole value as the base therefore
//! *rebases* the tween on it, so that nothing is added twice.

use super::motion::{Motion, Values, WIDTH};
use super::track::resized;
use super::{BodyMut, BodyView, Channel, Lane, Param, Path, Pose, Tweened};
use crate::used;
use crate::value::saturate;
use core::array::from_fn;

/// Alone on its value, a tween gives its own values exactly.
pub(super) fn added(base: f64, tween: &Motion, reached: f64) -> f64 {
    let from = f64::from(tween.track.from[0]);
    if base == from { reached } else { base + (reached - from) }
}

impl<'a> BodyView<'a> {
    #[inline]
    pub fn effect(&self, channel: Channel) -> Option<&'a Motion> {
        if self.pose.is(Pose::DETAILED) && used::STYLES.is_noted() { self.effects.get(channel) } else { None }
    }

    #[inline]
    pub(super) fn tween(&self, param: Param) -> Option<&'a Motion> {
        self.effect(Channel::Tween(Tweened::Param(param)))
    }

    pub fn path(&self) -> &'a Path {
        &self.effects.path
    }

    #[inline]
    fn plus(&self, value: Tweened, base: f32) -> f32 {
        if self.pose.is(Pose::DETAILED) && used::STYLES.is_noted() {
            self.plus_in_detail(value, base)
        } else {
            base
        }
    }

    #[inline(never)]
    fn plus_in_detail(&self, value: Tweened, base: f32) -> f32 {
        let sum =
            |tween: &Motion| saturate(added(base.into(), tween, tween.at(self.now, self.path())[0].into()));
        self.effect(Channel::Tween(value)).map_or(base, sum)
    }

    #[inline]
    pub fn plus_tween(&self, param: Param, base: f32) -> f32 {
        self.plus(Tweened::Param(param), base)
    }

    /// A var's value at this moment.
    #[inline]
    pub fn var(&self, var: u16, vars: &[f32]) -> f32 {
        // Nothing else moves a var, so its tween has the whole value.
        let tween = self.effect(Channel::Tween(Tweened::Var(var)));
        tween.map_or(vars[usize::from(var)], |tween| tween.at(self.now, self.path())[0])
    }

    /// The colour without its tweens.
    pub(super) fn tint(&self) -> Values {
        let tint =
            self.effect(Channel::Tint).map_or(self.details.colour, |tint| tint.at(self.now, self.path()));
        tint.map(|part| part.clamp(0.0, 1.0))
    }

    /// Red, green and blue, from 0 to 1.
    pub fn colour(&self) -> [f32; 3] {
        let tint = self.tint();
        from_fn(|axis| self.plus(Tweened::Colour(axis), tint[axis]).clamp(0.0, 1.0))
    }

    /// A value as users read it.
    pub fn tweened(&self, value: Tweened, vars: &[f32]) -> f32 {
        match value {
            Tweened::Param(param) => self.param(param),
            Tweened::Colour(axis) => self.colour()[axis],
            Tweened::Var(var) => self.var(var, vars),
        }
    }

    /// What a tween adds to, as it is stored. It means nothing while another glide moves the value.
    #[cfg(feature = "serde")]
    pub fn base(&self, value: Tweened) -> Option<f32> {
        Some(match value {
            Tweened::Param(param) => match Lane::holding(param) {
                Some(lane) => self.motion(lane).track.from[param.axis()],
                None => Self { effects: &super::effects::NO_EFFECTS, ..*self }.param(param),
            },
            Tweened::Colour(axis) => self.details.colour[axis],
            Tweened::Var(_) => return None,
        })
    }

    /// The velocity that a spring takes over if its start cuts this channel's motion now, in units a second.
    pub fn spring_velocity(&self, channel: Channel) -> [f64; WIDTH] {
        let of =
            |motion: &Motion| Some(motion.styled?.spring_velocity(self.now.checked_sub(motion.track.start)?));
        self.effect(channel).and_then(of).unwrap_or_default()
    }
}

impl BodyMut<'_> {
    pub fn set_effect(&mut self, channel: Channel, motion: Option<Motion>) {
        debug_assert!(motion.is_none() || used::STYLES.is_noted());
        if (motion.is_some() && used::STYLES.is_noted()) || self.view().effect(channel).is_some() {
            self.effects().set(channel, motion);
        }
    }

    /// Has any tween of a value go on from `base`.
    #[inline]
    pub(super) fn rebase(&mut self, value: Tweened, base: f32) {
        let view = self.view();
        if let Some(tween) = view.effect(Channel::Tween(value)) {
            let tween = tween.written(self.now, resized([base]), view.path());
            self.set_effect(Channel::Tween(value), Some(tween));
        }
    }

    pub(super) fn rebase_lane(&mut self, lane: Lane, bases: [f32; 2]) {
        lane.params().iter().zip(bases).for_each(|(&param, base)| self.rebase(Tweened::Param(param), base));
    }

    pub fn write_var(&mut self, var: u16, value: f32, vars: &mut [f32]) {
        vars[usize::from(var)] = value;
        self.rebase(Tweened::Var(var), value);
    }

    pub fn write_colour(&mut self, axis: usize, value: f32) {
        let (value, view) = (value.clamp(0.0, 1.0), self.view());
        if let Some(tint) = view.effect(Channel::Tint) {
            let mut colour = tint.at(self.now, view.path());
            colour[axis] = value;
            let tint = tint.written(self.now, colour, view.path());
            self.set_effect(Channel::Tint, Some(tint));
        }
        self.details().colour[axis] = value;
        self.rebase(Tweened::Colour(axis), value);
    }

    /// Puts back what [`BodyView::base`] gave, before its tween is put back.
    #[cfg(feature = "serde")]
    pub fn set_base(&mut self, value: Tweened, base: f32) {
        match value {
            Tweened::Param(param) => {
                let Some(lane) = Lane::holding(param) else { return self.write(&[(param, base)]) };
                let mut track = self.view().motion(lane).track;
                if !track.is_moving() {
                    track.from[param.axis()] = base;
                    self.put(lane, Motion::rest(track.from));
                }
            }
            Tweened::Colour(axis) => self.details().colour[axis] = base,
            Tweened::Var(_) => {}
        }
    }
}
