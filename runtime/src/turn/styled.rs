//! Starts and stops tweens, tints, and the glides that do more than go once along a line.
//!
//! Every value is checked before the body changes, so a fault changes nothing.

use super::glide::{self, Outcome, Timing, length, spins, time_for};
use super::object::{Home, Object};
use super::{Answer, Cx, OnStage, Turn};
use crate::body::{
    BodyMut, Channel, Ease, End, Glide, Lane, PathFlags, Stop, Style, Tweened, Way, nearest_turn,
};
use crate::fault::FaultCause;
use crate::graph::{CommandId, CommandInfo};
use crate::operand::{Lookup, Operands, Par, Value};
use crate::time::{LAST, NEVER, SECOND, Time};
use crate::value::{Points, checked, checked_option, colour, saturate};
use crate::words::{Key, Param};
use core::mem::take;

/// From here on, an `f32` is too coarse for a target that has been worked out from a direction.
const MANY_DEGREES: f64 = 4096.0;

/// Where a glide's values go, and how long one way takes.
type Course = ([End; 3], Time);

impl From<glide::End> for End {
    fn from(end: glide::End) -> Self {
        match end {
            glide::End::Stay => Self::Stay,
            glide::End::To(target) => Self::To(target),
            glide::End::By(change) => Self::By(change as f32),
        }
    }
}

fn ease(info: &CommandInfo, operands: &Operands<'_>) -> Ease {
    match [Key::Bounce, Key::Steps, Key::X1].map(|key| operands.number(key)) {
        [Some(bounce), ..] => Ease::Spring(bounce as f32),
        [_, Some(steps), _] => Ease::Steps(steps as u32),
        [.., Some(_)] => Ease::Bezier(
            [Key::X1, Key::Y1, Key::X2, Key::Y2].map(|key| operands.number(key).unwrap_or(0.0) as f32),
        ),
        _ => info.ease.map_or(Ease::Linear, Ease::Function),
    }
}

/// With a length of 0, for now.
fn style(info: &CommandInfo, operands: &Operands<'_>) -> Outcome<Style> {
    let repeats = operands.number(Key::Repeat).unwrap_or(0.0);
    let count = repeats as i32;
    if count < -1 || f64::from(count) != repeats {
        return Err(FaultCause::bad("repeat", repeats));
    }
    let arc = checked_option("arc", operands.number(Key::Arc))?;
    Ok(Style {
        repeats: count.try_into().ok(),
        yoyo: operands.flag(Key::Yoyo),
        from: operands.flag(Key::From),
        way: if operands.flag(Key::Path) { Way::Path } else { arc.map_or(Way::Straight, Way::Arc) },
        ..Style::once(0, ease(info, operands))
    })
}

/// Lays the path that is written among the operands, or that Rust has just given, and returns its length.
fn lay_path(body: &mut BodyMut<'_>, operands: &Operands<'_>) -> Outcome<f64> {
    let [relative, smooth, backwards] = [Key::Relative, Key::Smooth, Key::From].map(|key| operands.flag(key));
    let flags = PathFlags { relative, smooth, backwards };
    if let Some(Value::Flag) = operands.value(Key::Path) {
        let mut points = operands.windows(2).filter_map(|pair| match *pair {
            [(Key::X, Value::Number(x)), (Key::Y, Value::Number(y))] => Some([x as f32, y as f32]),
            _ => None,
        });
        return body.lay_path(&mut points, flags);
    }
    let mut given = take(&mut body.scratch().points);
    let length = body.lay_path(&mut given.0.drain(..), flags);
    body.scratch().points = given;
    length
}

fn course_of_path(body: &mut BodyMut<'_>, operands: &Operands<'_>) -> Outcome<Course> {
    let (timing, distance) = (Timing::read(operands, Key::V)?, lay_path(body, operands)?);
    let length = match timing {
        Timing::Length(length) => length,
        Timing::Speed(speed) => time_for(distance, speed),
        Timing::BodySpeed => time_for(distance, body.view().details.move_speed.into()),
    };
    Ok(([End::Stay; 3], length))
}

/// The shorter way from an angle to a direction.
fn shorter_turn(degrees: f64, direction: f64, whole_turns: f64) -> glide::End {
    let target = nearest_turn(direction, degrees) + whole_turns;
    if target.abs() < MANY_DEGREES { glide::End::To(target as f32) } else { glide::End::By(target - degrees) }
}

/// `place` is that of the command's `obj`.
fn course_of_lane(
    lane: Lane,
    body: &BodyMut<'_>,
    operands: &Operands<'_>,
    place: Option<[f32; 2]>,
) -> Outcome<Course> {
    let (mut plain, view) = (glide::Glide::read(lane, operands)?, body.view());
    match (lane, place, plain.ends[0], spins(operands)) {
        (Lane::Position, Some(place), ..) => {
            plain.ends = [0, 1].map(|axis| glide::End::To(plain.ends[axis].from(place[axis])));
        }
        (Lane::Angle, Some(place), ..) => {
            let [dx, dy] = [0, 1].map(|axis| f64::from(place[axis]) - f64::from(view.position()[axis]));
            let direction =
                if [dx, dy] == [0.0; 2] { view.degrees() } else { libm::atan2(dy, dx).to_degrees() };
            // A sprite that is drawn facing up has `da=90`, and should not go the long way for it.
            let extra = operands.number(Key::Da).unwrap_or(0.0);
            let part = libm::fmod(extra, 360.0);
            plain.ends[0] = shorter_turn(view.degrees(), direction + part, extra - part);
        }
        (Lane::Angle, _, glide::End::To(target), _) if operands.flag(Key::Short) => {
            plain.ends[0] = shorter_turn(view.degrees(), target.into(), 0.0);
        }
        (Lane::Angle, .., Some(speed)) => {
            let seconds = length(operands, Key::T)?.unwrap_or(0) as f64 / SECOND;
            plain.ends[0] = glide::End::By(saturate(f64::from(checked("vr", speed)?) * seconds).into());
        }
        _ => {}
    }
    Ok(([plain.ends[0].into(), plain.ends[1].into(), End::Stay], plain.course(body).2))
}

fn course_of_tween(value: Tweened, now: f64, operands: &Operands<'_>) -> Outcome<Course> {
    let (end, channel) = (glide::End::read(operands, Key::To, Key::By)?, Channel::Tween(value));
    let distance = match end {
        glide::End::Stay => 0.0,
        // It takes the same time wherever it starts, however the sum was rounded.
        glide::End::By(change) if !channel.is_bounded() => change,
        _ => f64::from(channel.bound(end.from(now as f32))) - now,
    };
    let length = match Timing::read(operands, Key::V)? {
        Timing::Length(length) => length,
        Timing::Speed(speed) => time_for(distance.abs(), speed),
        Timing::BodySpeed => 0,
    };
    Ok(([end.into(), End::Stay, End::Stay], length))
}

fn course_of_tint(operands: &Operands<'_>) -> Outcome<Course> {
    let target = operands.value(Key::Color).map_or(Ok(None), colour)?;
    Ok((target.map_or([End::Stay; 3], |parts| parts.map(End::To)), length(operands, Key::T)?.unwrap_or(0)))
}

impl Turn<'_> {
    pub fn styled(&mut self, command: CommandId, operands: &Operands<'_>) {
        let length = self.start_styled(self.info(command), operands);
        self.last(command, length);
    }

    fn start_styled(&mut self, info: &CommandInfo, operands: &Operands<'_>) -> Outcome<Time> {
        let (mut style, delay) = (style(info, operands)?, length(operands, Key::Delay)?.unwrap_or(0));
        let (channel, place) = (Channel::of(info), self.place_of_obj(operands)?);
        let (ends, length) = self.course(channel, operands, place)?;
        if length == 0 && style.repeats.is_none() {
            return Err(FaultCause::bad("repeat", -1));
        }
        style.length = length;
        if let Some(channel) = channel {
            let picture = self.object.view().picture;
            let (mut body, vars) = self.object.body_and_vars();
            let carries = self.has_cut_spring && matches!(style.ease, Ease::Spring(_)) && style.is_direct();
            let velocity = if carries { body.take_velocity(channel) } else { [0.0; 3] };
            body.detach_from_picture(channel, picture);
            body.start(
                channel,
                &Glide { ends, style, delay, velocity, orient: operands.flag(Key::Orient) },
                vars,
            );
        }
        Ok(if style.repeats.is_none() { NEVER } else { LAST.min(delay + style.whole_length()) })
    }

    fn course(
        &mut self,
        channel: Option<Channel>,
        operands: &Operands<'_>,
        place: Option<[f32; 2]>,
    ) -> Outcome<Course> {
        match channel {
            Some(Channel::Lane(_)) if operands.flag(Key::Path) => {
                course_of_path(&mut self.object.body_mut(), operands)
            }
            Some(Channel::Lane(lane)) => course_of_lane(lane, &self.object.body_mut(), operands, place),
            Some(Channel::Tween(value)) => {
                let now = match value {
                    Tweened::Param(Param::Ang) => self.object.view().degrees(),
                    Tweened::Var(var) => self.object.read(Par::Var(var)).into(),
                    _ => self.object.view().tweened(value, &[]).into(),
                };
                course_of_tween(value, now, operands)
            }
            Some(Channel::Tint) | None => course_of_tint(operands),
        }
    }

    /// Where the first object named `obj` is, in the space of this one's parent.
    fn place_of_obj(&mut self, operands: &Operands<'_>) -> Outcome<Option<[f32; 2]>> {
        let Some((obj, OnStage { scene, index })) = self.obj(operands).zip(self.on_stage()) else {
            return Ok(None);
        };
        let other = scene.named(index, obj).next().ok_or_else(|| scene.nobody(index, obj))?;
        // Inside a parent that is scaled to nothing, every place looks the same.
        let place = scene.layout().pivot_seen_by(index, other).unwrap_or(scene.body(index).position);
        Ok(Some(place.into()))
    }

    pub(super) fn land_styled(&mut self, command: CommandId) {
        if let Some(channel) = Channel::of(self.info(command)) {
            let (mut body, vars) = self.object.body_and_vars();
            body.stop(channel, Stop::Land, vars);
        }
    }

    /// Keeps the velocity of a spring for one that the same start or transition begins.
    pub(super) fn cut_styled(&mut self, command: CommandId) {
        let Some(channel) = Channel::of(self.info(command)) else { return };
        let (mut body, vars) = self.object.body_and_vars();
        let velocity = body.view().spring_velocity(channel);
        if velocity != [0.0; 3] {
            if !core::mem::replace(&mut self.has_cut_spring, true) {
                body.scratch().velocities.clear();
            }
            body.note_velocity(channel, velocity);
        }
        body.stop(channel, Stop::Cut, vars);
    }
}

impl<H> Cx<'_, H> {
    fn own_points<T>(&mut self, with: impl FnOnce(&mut Points) -> T) -> T {
        match &mut self.home {
            Home::Actor(own) => with(&mut own.body_mut().scratch().points),
            Home::Stage(own) => with(&mut own.body_mut().scratch().points),
        }
    }

    /// Room for the points of a `path`, which [`Self::__keep_points`] takes back.
    #[doc(hidden)]
    pub fn __spare_points(&mut self) -> Points {
        self.own_points(take)
    }

    #[doc(hidden)]
    pub fn __keep_points(&mut self, points: Points) -> Answer {
        self.own_points(|own| *own = points);
        Answer::Nothing
    }
}
