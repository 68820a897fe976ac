//! A copy of just what moves in a body, which an engine reads in each frame without fetching the body.

use super::angle::{LARGE_ANGLE, whole};
use super::form::Form;
use super::motion::{Motion, Values};
use super::style::Way;
use super::track::{Easing, resized};
use super::{Angle, BodyView, Channel, Lane, Param, Path, Track, Tweened};
use crate::operand::Par;
use crate::time::Time;
use crate::value::saturate;
use alloc::boxed::Box;

/// A body with more is read in full.
const MOST_GLIDES: usize = 4;

static NO_PATH: Path = Path::NONE;

/// Gives what its body would, bit for bit, until that is next changed.
#[derive(Clone, Debug)]
#[repr(C)] // The clock is beside the first glide, which is often the only one.
pub struct Forecast {
    now: Time,
    count: u8,
    angle_starts_small: bool,
    turns: i32,
    glides: [Glide; MOST_GLIDES],
}

#[derive(Clone, Debug)]
enum Glide {
    Plain(Lane, Form, Track<2>, Option<Easing>),
    Full(Box<(Channel, Motion)>),
}

/// The values of one motion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// `x` and `y`.
    Position([f32; 2]),
    /// The angle, and the same without its whole turns.
    Angle(f32, f32),
    /// `sx` and `sy`.
    Scale([f32; 2]),
    /// `al`.
    Alpha(f32),
    /// Red, green and blue.
    Colour([f32; 3]),
}

impl BodyView<'_> {
    /// `None` if more changes than lanes, the tint and vars, or if a motion needs the body's path.
    pub fn forecast(&self) -> Option<Forecast> {
        if self.flight().is_some() || self.is_animated() {
            return None;
        }
        let mut forecast = Forecast {
            now: self.now,
            count: 0,
            angle_starts_small: self.pose.angle().from[0].abs() < LARGE_ANGLE,
            turns: self.turns(),
            glides: [const { Glide::Plain(Lane::Alpha, Form::LINEAR, Track::rest([0.0; 2]), None) };
                MOST_GLIDES],
        };
        for lane in Lane::ALL {
            if self.track(lane).is_moving() && self.effect(Channel::Lane(lane)).is_none() {
                let motion = self.motion(lane);
                let ease = motion.curve.map(|curve| curve.ease);
                forecast.push(match motion.is_unwritten() {
                    true => Glide::Plain(lane, Form::of(ease), self.track(lane), ease),
                    false => Glide::Full(Box::new((Channel::Lane(lane), motion))),
                })?;
            }
        }
        for &(channel, motion) in &self.effects.motions {
            if matches!(channel, Channel::Tween(Tweened::Param(_) | Tweened::Colour(_)))
                || motion.styled.is_some_and(|styled| matches!(styled.style.way, Way::Path))
            {
                return None;
            }
            forecast.push(Glide::Full(Box::new((channel, motion))))?;
        }
        Some(forecast)
    }
}

impl Forecast {
    fn push(&mut self, glide: Glide) -> Option<()> {
        *self.glides.get_mut(usize::from(self.count))? = glide;
        self.count += 1;
        Some(())
    }

    /// Lets time pass.
    #[inline]
    pub fn advance(&mut self, nanos: u64) {
        self.now += nanos;
    }

    /// Passes on the body's values that move. Inlined, a reading stays in registers; through memory it stalls the loads.
    #[inline(always)]
    pub fn read(&self, mut take: impl FnMut(Reading)) {
        for glide in self.glides() {
            let (lane, values) = match glide {
                Glide::Plain(lane, form, track, ease) => (*lane, form.along(track, self.now, *ease)),
                Glide::Full(full) => match full.0 {
                    Channel::Lane(lane) => (lane, resized(self.values(&full.1))),
                    Channel::Tint => {
                        take(Reading::Colour(self.values(&full.1).map(|part| part.clamp(0.0, 1.0))));
                        continue;
                    }
                    Channel::Tween(_) => continue,
                },
            };
            take(match lane {
                Lane::Position => Reading::Position(values),
                Lane::Angle => {
                    let (angle, heading) = self.angle(glide, saturate(values[0].into()));
                    Reading::Angle(angle, heading)
                }
                Lane::Alpha => Reading::Alpha(values[0].clamp(0.0, 1.0)),
                Lane::Scale => Reading::Scale(values),
            });
        }
    }

    /// `None` for a value that does not move.
    #[inline]
    #[must_use]
    pub fn par(&self, par: Par) -> Option<f32> {
        let Par::Body(param) = par else {
            return self.glides().find_map(|glide| match glide {
                Glide::Full(full) => {
                    matches!(full.0, Channel::Tween(Tweened::Var(var)) if par == Par::Var(var))
                        .then(|| self.values(&full.1)[0])
                }
                Glide::Plain(..) => None,
            });
        };
        let mut found = None;
        self.read(|reading| {
            found = found.or(match (reading, param) {
                (Reading::Position(values), Param::X | Param::Y)
                | (Reading::Scale(values), Param::Sx | Param::Sy) => Some(values[param.axis()]),
                (Reading::Angle(value, _), Param::Ang) | (Reading::Alpha(value), Param::Al) => Some(value),
                (Reading::Colour(colour), _) => {
                    Param::COLOURS.iter().position(|&it| it == param).map(|n| colour[n])
                }
                _ => None,
            });
        });
        found
    }

    #[inline]
    fn glides(&self) -> impl Iterator<Item = &Glide> {
        self.glides.iter().take(self.count.into())
    }

    fn values(&self, motion: &Motion) -> Values {
        motion.at(self.now, &NO_PATH)
    }

    fn angle(&self, glide: &Glide, rough: f32) -> (f32, f32) {
        let remainder = match glide {
            _ if self.angle_starts_small && rough.abs() < LARGE_ANGLE => rough.into(),
            Glide::Plain(_, _, track, ease) => {
                Motion::along(track.resized(), *ease).precisely(self.now, &NO_PATH)
            }
            Glide::Full(full) => full.1.precisely(self.now, &NO_PATH),
        };
        let degrees = if self.turns == 0 { remainder } else { whole(self.turns) + remainder };
        let heading = if degrees.abs() < 360.0 { degrees } else { libm::fmod(degrees, 360.0) };
        (Angle { turns: self.turns, remainder: rough }.rounded(), heading as f32)
    }
}
