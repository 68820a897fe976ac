//! A body's parameters, and the motion of each running command.
//!
//! Parameters are saved as they stand and motions beside their commands, so a state that restarts only has
//! to leave its motions out.

use super::error::{Checked, damaged, require};
use super::exact::{Exact, both, point};
use super::format::{self, Eased, Frames, Glide, Maybe, Motion, Spin, Targets, Text, Trait};
use super::styled;
use crate::Picture;
use crate::body::{
    self, Aim, Animation, BodyMut, BodyView, Channel, Curve, Details, Flight, Lane, MOST_TURNS, Param, Track,
    WholeBody,
};
use crate::graph::CommandInfo;
use crate::time::{Clock, LAST, NEVER, Time};
use crate::used;
use crate::value::LARGEST;
use crate::words::Kind;
use alloc::vec::Vec;

/// Above what the largest acceleration reaches before the clock ends.
const FASTEST: f64 = 1e30;

/// A track is read unclamped until it is due. Its progress there is 1, but for what writes have rounded.
const MOST_PROGRESS: f64 = 1024.0;

fn pair([x, y, _]: [f32; 3]) -> [f32; 2] {
    [x, y]
}

fn triple([x, y]: [f32; 2]) -> [f32; 3] {
    [x, y, 0.0]
}

/// A lane at rest is taken as it is stored, since reading it drops the sign of a zero and clamps opacity.
fn standing(view: &BodyView<'_>, lane: Lane) -> [f32; 2] {
    view.stored_rest(lane).unwrap_or_else(|| view.lane(lane))
}

/// `None` for a size or pivot that follows the picture.
fn param(view: &BodyView<'_>, param: Param) -> Option<f32> {
    let axis = param.axis();
    match param {
        Param::X | Param::Y if view.flight().is_none() => {
            Some(view.plus_tween(param, standing(view, Lane::Position)[axis]))
        }
        Param::Sx | Param::Sy => Some(view.plus_tween(param, standing(view, Lane::Scale)[axis])),
        Param::Ang => Some(view.plus_tween(param, standing(view, Lane::Angle)[0])),
        _ => (!view.follows_picture(param)).then(|| view.param(param)),
    }
}

pub fn capture(view: &BodyView<'_>, res: Option<Text>) -> format::Body {
    static NEW: WholeBody = WholeBody::NEW;
    let new = NEW.view(0, None);
    let params = Param::ALL.iter().filter_map(|&which| {
        let value = param(view, which)?;
        let is_default = param(&new, which).map(f32::to_bits) == Some(value.to_bits());
        (!is_default).then(|| (which.name().into(), Exact(value)))
    });
    let details = view.details;
    let Animation { start, frame_time, first, again, last, repeats } = details.animation;
    let start = if frame_time == 0 { 0 } else { start };
    let frames =
        Frames { start: Exact(start), ft: Exact(frame_time), c: first, c1: again, c2: last, repeats };
    let caption = res.as_deref().and_then(super::caption::capture);
    let res = res.filter(|_| caption.is_none());
    let traits = [
        caption,
        details.hidden.then_some(Trait::Hidden),
        (Animation { start, ..details.animation } != Details::NEW.animation).then_some(Trait::Frames(frames)),
        (details.volume != Details::NEW.volume).then_some(Trait::Volume(Exact(details.volume))),
        details.sounding.then_some(Trait::Sounding),
        details.touched.then_some(Trait::Touched),
        (view.turns() != 0).then_some(Trait::Turns(view.turns())),
    ];
    format::Body { params: params.collect(), res, traits: traits.into_iter().flatten().collect() }
}

/// Sets up a new body, at rest. `body.now` is the object's own clock.
pub fn restore(saved: &format::Body, body: &mut BodyMut<'_>) -> Checked {
    let values = saved.params.iter().map(|(name, value)| param_value(name, *value));
    body.write(&values.collect::<Checked<Vec<_>>>()?);
    // A write to one axis reads the other, which drops the sign of a zero.
    for (lane, names) in [(Lane::Position, ["x", "y"]), (Lane::Scale, ["sx", "sy"])] {
        let stored = pair(body.view().motion(lane).track.from);
        let exact = [0, 1].map(|n| saved.params.get(names[n]).map_or(stored[n], |value| value.0));
        if exact.map(f32::to_bits) != stored.map(f32::to_bits) {
            body.put(lane, body::Motion::rest(triple(exact)));
        }
    }
    // A write would split a large angle, which its motion does not expect.
    body.set_turns(0);
    body.put(
        Lane::Angle,
        body::Motion::rest([saved.params.get("ang").map_or(0.0, |angle| angle.0), 0.0, 0.0]),
    );
    let now = body.now;
    for saved in &saved.traits {
        match *saved {
            Trait::Caption(_) => {}
            Trait::Hidden => body.details().hidden = true,
            Trait::Frames(Frames { start, ft, c, c1, c2, repeats }) => {
                let start = start.within(0..=now, "an animation's start")?;
                let frame_time = ft.within(0..=LAST, "ft")?;
                body.details().animation =
                    Animation { start, frame_time, first: c, again: c1, last: c2, repeats };
            }
            Trait::Volume(volume) => body.details().volume = volume.within(0.0..=1.0, "volume")?,
            // The driver has read it, to know `body.now`.
            Trait::Clock(_) => {}
            Trait::Sounding => body.details().sounding = true,
            Trait::Touched => body.details().touched = true,
            Trait::Turns(turns) => {
                body.set_turns(Exact(turns).within(-MOST_TURNS..=MOST_TURNS, "its whole turns")?);
            }
        }
    }
    Ok(())
}

/// A body parameter and a value that it can have.
pub fn param_value(name: &str, value: Exact<f32>) -> Checked<(Param, f32)> {
    match Param::named(name) {
        Some(Param::Rate) => Ok((Param::Rate, value.within(0.0..=Clock::FASTEST as f32, name)?)),
        Some(param) => Ok((param, value.value(name)?)),
        None => Err(damaged(format_args!("{name:?} is not a body parameter"))),
    }
}

pub fn capture_picture(picture: Picture) -> format::Picture {
    format::Picture { size: picture.size.to_array().map(Exact), frames: picture.frames }
}

pub fn restore_picture(saved: &format::Picture) -> Checked<Picture> {
    let size = both(saved.size, |side| side.within(0.0..=LARGEST, "a picture's size"))?;
    Ok(Picture::new(size, Exact(saved.frames).within(1..=u32::MAX, "a picture's number of frames")?))
}

/// What a current command is doing to the body.
pub fn capture_motion(view: &BodyView<'_>, command: &CommandInfo) -> Option<Motion> {
    let kind = command.kind;
    if let Some(styled) = Channel::of(command).and_then(|channel| styled::capture(view, channel)) {
        return Some(Motion::Styled(styled.into()));
    }
    if kind == Kind::Phys {
        return view.flight().map(|&flight| Motion::Flight(capture_flight(view, flight)));
    }
    let motion = view.motion(Lane::of(kind)?);
    let body::Motion { track, curve, .. } = motion;
    let start = Exact(track.start);
    if let Some(speed) = motion.spin() {
        return Some(Motion::Spin(Spin { start, from: Exact(track.from[0]), speed: Exact(speed) }));
    }
    let eased = curve.map(|curve| Eased { done: Exact(curve.done), change: pair(curve.change).map(Exact) });
    let (from, to) = (pair(track.from).map(Exact), pair(track.to).map(Exact));
    track.is_moving().then_some(Motion::Glide(Glide { start, rate: Exact(track.rate), from, to, eased }))
}

fn capture_flight(view: &BodyView<'_>, flight: Flight) -> format::Flight {
    let exact = |axes: [Option<f32>; 2]| axes.map(|axis| axis.map(Exact).into());
    let targets = |aim: Aim| Targets { position: exact(aim.position), velocity: exact(aim.velocity) };
    format::Flight {
        start: Exact(flight.start),
        end: (flight.end != NEVER).then_some(Exact(flight.end)),
        origin: standing(view, Lane::Position).map(Exact),
        velocity: flight.velocity.map(Exact),
        timed: flight.timed,
        aim: targets(flight.aim),
        landing: targets(flight.landing),
    }
}

/// Sets a motion of `command`, whose time is up at `due`, going again.
pub fn restore_motion(motion: &Motion, command: &CommandInfo, due: Time, body: &mut BodyMut<'_>) -> Checked {
    if let (Motion::Styled(saved), Some(channel)) = (motion, Channel::of(command)) {
        return styled::restore(saved, channel, command.ease, due, body);
    }
    match (motion, Lane::of(command.kind)) {
        (Motion::Glide(glide), Some(lane)) => restore_glide(glide, command, due, lane, body),
        (Motion::Spin(Spin { start, from, speed }), Some(Lane::Angle)) => {
            require(due == NEVER, "an endless turn has an end")?;
            let start = start.within(0..=body.now, "a spin's start")?;
            let (from, speed) = (from.value("a spin's first angle")?, speed.value("a spin's speed")?);
            body.put(Lane::Angle, body::Motion::spinning(start, from, speed));
            Ok(())
        }
        (Motion::Flight(flight), _) if command.kind == Kind::Phys => restore_flight(flight, body),
        _ => Err(damaged(format_args!("a `{}` has another command's motion", command.kind.name()))),
    }
}

fn restore_glide(
    glide: &Glide,
    command: &CommandInfo,
    due: Time,
    lane: Lane,
    body: &mut BodyMut<'_>,
) -> Checked {
    require(due != NEVER, "a motion with a target has no end")?;
    let start = glide.start.within(0..=body.now, "a motion's start")?;
    let fastest = MOST_PROGRESS / (due - start).max(1) as f64;
    let rate = glide.rate.within(0.5 / LAST as f64..=fastest, "a motion's rate")?;
    let (from, to) = (point(glide.from, "a motion's origin")?, point(glide.to, "a motion's target")?);
    let curve = match (&glide.eased, command.ease) {
        (None, None) => None,
        (Some(Eased { done, change }), Some(ease)) => {
            let change =
                both(*change, |axis| axis.within(-4.0 * LARGEST..=4.0 * LARGEST, "an eased change"))?;
            let done = done.value("an eased motion's progress")?;
            Some(Curve { ease, done, change: triple(change) })
        }
        _ => return Err(damaged("a motion and its command disagree about `ease`")),
    };
    body.put(
        lane,
        body::Motion {
            track: Track { start, rate, from: triple(from), to: triple(to) },
            curve,
            styled: None,
        },
    );
    Ok(())
}

fn restore_flight(saved: &format::Flight, body: &mut BodyMut<'_>) -> Checked {
    let axes = |axes| {
        both(axes, |axis: Maybe<Exact<f32>>| {
            axis.some.map(|axis| axis.value("a flight's target")).transpose()
        })
    };
    let aim = |saved: &Targets| Ok(Aim { position: axes(saved.position)?, velocity: axes(saved.velocity)? });
    let now = body.now;
    used::FLIGHTS.note();
    let flight = Flight {
        start: saved.start.within(0..=now, "a flight's start")?,
        end: saved.end.map_or(Ok(NEVER), |end| end.within(now..=now + LAST, "a flight's end"))?,
        velocity: both(saved.velocity, |axis| axis.within(-FASTEST..=FASTEST, "a flight's velocity"))?,
        aim: aim(&saved.aim)?,
        timed: saved.timed,
        is_supported: false,
        landing: aim(&saved.landing)?,
    };
    let origin = point(saved.origin, "a flight's origin")?;
    if !body.view().motion(Lane::Position).track.is_moving() {
        body.put(Lane::Position, body::Motion::rest(triple(origin)));
    }
    body.resume_flight(flight);
    Ok(())
}
