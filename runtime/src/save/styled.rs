//! Saves the glides that have a style: tints, tweens, and those of a lane that do more than go once along a line.

use super::error::{Checked, damaged, require};
use super::exact::{Exact, point};
use super::format::{self, Span, Trail};
use crate::body::{BodyMut, BodyView, Channel, Ease, Lane, Motion, PathFlags, Style, Styled, Tweened, Way};
use crate::time::{LAST, NEVER, Time};
use alloc::vec::Vec;

/// Above any offset that values, curves and the turns of an endless circuit can make.
const FARTHEST: f64 = 1e60;

fn capture_span(motion: &Motion, styled: &Styled) -> Span {
    Span { from: motion.track.from.map(Exact), to: motion.track.to.map(Exact), done: styled.done.map(Exact) }
}

/// `None` unless the channel has a styled motion. An angle that follows a `move` is saved with that `move`.
pub fn capture(view: &BodyView<'_>, channel: Channel) -> Option<format::Styled> {
    let motion = view.effect(channel)?;
    let styled = motion.styled.filter(|styled| !styled.faces)?;
    let Style { length, repeats, yoyo, from, way, ease } = styled.style;
    let angle = view.effect(Channel::Lane(Lane::Angle)).filter(|_| channel == Channel::Lane(Lane::Position));
    let points = || view.path().points().iter().map(|point| point.map(Exact)).collect();
    Some(format::Styled {
        start: Exact(motion.track.start),
        length: Exact(length),
        repeats,
        yoyo,
        from,
        ease: match ease {
            Ease::Linear | Ease::Function(_) => format::Ease::Named,
            Ease::Bezier(points) => format::Ease::Bezier(points.map(Exact)),
            Ease::Steps(steps) => format::Ease::Steps(steps),
            Ease::Spring(bounce) => format::Ease::Spring(Exact(bounce)),
        },
        way: match way {
            Way::Straight => Trail::Straight,
            Way::Arc(height) => Trail::Arc(Exact(height)),
            Way::Path if view.path().is_smooth() => Trail::Spline(points()),
            Way::Path => Trail::Legs(points()),
        },
        span: capture_span(motion, &styled),
        reached: motion.at(view.now, view.path()).map(Exact),
        par: None,
        change: styled.change.map(Exact),
        first_slope: styled.first_slope.map(Exact),
        base: if let Channel::Tween(value) = channel { view.base(value).map(Exact) } else { None },
        orient: angle
            .and_then(|angle| Some(capture_span(angle, &angle.styled.filter(|styled| styled.faces)?))),
    })
}

fn each<A: Copy, B>([a, b, c]: [A; 3], check: impl Fn(A) -> Checked<B>) -> Checked<[B; 3]> {
    Ok([check(a)?, check(b)?, check(c)?])
}

fn offset(saved: [Exact<f64>; 3], what: &str) -> Checked<[f64; 3]> {
    each(saved, |part| part.within(-FARTHEST..=FARTHEST, what))
}

fn restore_span(span: &Span, start: Time, styled: Styled) -> Checked<Motion> {
    let from = each(span.from, |value| value.value("a motion's origin"))?;
    let to = each(span.to, |value| value.value("a motion's target"))?;
    Ok(Motion::styled(start, from, to, Styled { done: offset(span.done, "a motion's progress")?, ..styled }))
}

fn restore_way(saved: &Trail, body: &mut BodyMut<'_>) -> Checked<Way> {
    let points = match saved {
        Trail::Straight => return Ok(Way::Straight),
        Trail::Arc(height) => return Ok(Way::Arc(height.value("an arc's height")?)),
        Trail::Legs(points) | Trail::Spline(points) => points,
    };
    let points = points.iter().map(|&saved| point(saved, "a path's point")).collect::<Checked<Vec<_>>>()?;
    let (&start, rest) = points.split_first().ok_or_else(|| damaged("a path has no start"))?;
    let flags = PathFlags { smooth: matches!(saved, Trail::Spline(_)), ..PathFlags::default() };
    body.lay_path_from(start, &mut rest.iter().copied(), flags)
        .map_err(|_| damaged("a path has too many points"))?;
    Ok(Way::Path)
}

fn restore_ease(saved: &format::Ease, named: Option<fn(f32) -> f32>) -> Checked<Ease> {
    let (x, y) = (|x: Exact<f32>| x.within(0.0..=1.0, "a curve's x"), |y: Exact<f32>| y.value("a curve's y"));
    Ok(match *saved {
        format::Ease::Named => named.map_or(Ease::Linear, Ease::Function),
        format::Ease::Bezier([x1, y1, x2, y2]) => Ease::Bezier([x(x1)?, y(y1)?, x(x2)?, y(y2)?]),
        format::Ease::Steps(steps) => Ease::Steps(Exact(steps).within(1..=u32::MAX, "a curve's steps")?),
        format::Ease::Spring(bounce) => Ease::Spring(bounce.within(0.0..=0.9, "a spring's bounce")?),
    })
}

/// Sets the motion of a command with this named curve, whose time is up at `due`, going again.
pub fn restore(
    saved: &format::Styled,
    channel: Channel,
    named: Option<fn(f32) -> f32>,
    due: Time,
    body: &mut BodyMut<'_>,
) -> Checked {
    let is_move = channel == Channel::Lane(Lane::Position);
    require(
        is_move || (matches!(saved.way, Trail::Straight) && saved.orient.is_none()),
        "only a `move` has a way",
    )?;
    require(saved.repeats.is_none() == (due == NEVER), "a motion and its command disagree about its end")?;
    let start = saved.start.within(0..=body.now + LAST, "a motion's start")?;
    let length = saved.length.within(u64::from(saved.repeats.is_none())..=LAST, "a motion's length")?;
    let (ease, way) = (restore_ease(&saved.ease, named)?, restore_way(&saved.way, body)?);
    let styled = Styled {
        style: Style { ease, length, repeats: saved.repeats, yoyo: saved.yoyo, from: saved.from, way },
        change: offset(saved.change, "a motion's change")?,
        first_slope: offset(saved.first_slope, "a spring's first slope")?,
        done: [0.0; 3],
        faces: false,
    };
    let motion = restore_span(&saved.span, start, styled)?;
    match (channel, saved.base) {
        (Channel::Lane(lane), None) => body.put(lane, motion),
        (Channel::Tint | Channel::Tween(Tweened::Var(_)), None) => body.set_effect(channel, Some(motion)),
        (Channel::Tween(value), Some(base)) => {
            body.set_base(value, base.value("a tween's base")?);
            body.set_effect(channel, Some(motion));
        }
        _ => return Err(damaged("a tween of the body has a base, and no other motion has")),
    }
    if let Some(span) = &saved.orient {
        body.put(Lane::Angle, restore_span(span, start, Styled { faces: true, ..styled })?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::body;
    use super::*;
    use crate::body::{End, Glide, Param, WholeBody};

    const T: Time = 1_000_000_000;
    const EASE: Ease = Ease::Spring(0.4);
    const MOVE: Channel = Channel::Lane(Lane::Position);

    #[test]
    fn written_motions_of_every_style_go_on_after_a_load() {
        let tweens = [Param::X, Param::Ang, Param::Sy, Param::W, Param::Al].map(Tweened::Param);
        let tweens = tweens.into_iter().chain([Tweened::Colour(1), Tweened::Var(0)]).map(Channel::Tween);
        let channels = Vec::from_iter(tweens.chain([MOVE, Channel::Tint]));
        for (way, smooth) in
            [(Way::Straight, false), (Way::Arc(9.0), false), (Way::Path, false), (Way::Path, true)]
        {
            let (mut saved, mut vars) = (WholeBody::NEW, [3.0]);
            let mut edit = saved.edit(0);
            let flags = PathFlags { smooth, ..PathFlags::default() };
            edit.lay_path(&mut [[5.0, 1.0], [-2.0, 7.0]].into_iter(), flags).unwrap();
            for &channel in &channels {
                let way = if channel == MOVE { way } else { Way::Straight };
                let style = Style { way, yoyo: smooth, repeats: Some(smooth.into()), ..Style::once(T, EASE) };
                let glide = Glide::new([End::To(0.5), End::To(0.25)], style);
                edit.start(
                    channel,
                    &Glide { velocity: [0.3; 3], orient: channel == MOVE, ..glide },
                    &mut vars,
                );
            }
            saved.edit(T / 9).write(&[(Param::Y, 4.0), (Param::Ang, 1e6), (Param::W, 2.0)]);
            saved.edit(T / 9).write_var(0, 8.0, &mut vars);

            let (view, mut loaded, loaded_vars) = (saved.view(T / 5, None), WholeBody::NEW, [0.0]);
            let mut edit = loaded.edit(T / 5);
            body::restore(&body::capture(&view, None), &mut edit).unwrap();
            for &channel in &channels {
                let motion = capture(&view, channel).unwrap();
                assert!(restore(&motion, channel, None, NEVER, &mut edit).is_err());
                restore(&motion, channel, None, 4 * T, &mut edit).unwrap();
            }
            for now in [T / 5, T / 2, T + T / 3, 4 * T] {
                let read = |body: &WholeBody, vars: &[f32]| {
                    let view = body.view(now, None);
                    (view.body(), view.heading(), view.size(), view.colour(), view.var(0, vars))
                };
                assert_eq!(read(&loaded, &loaded_vars), read(&saved, &vars), "{way:?} at {now}");
            }
        }
    }
}
