//! Works out what each process command changes and how long it takes.

use super::Run;
use crate::body::{Aim, BodyMut, Lane, Param};
use crate::site::World;
use crate::time::{LAST, NEVER, SECOND, Time, from_millis};
use crate::value::{LARGEST, checked, checked_option, saturate};
use crate::{FaultCause, Host, RunsOn};

macro_rules! parameters {
    ($($command:ident { $($name:ident)* })*) => {$(
        #[derive(Clone, Copy, PartialEq)]
        pub struct $command {
            $(pub $name: Option<f64>),*
        }

        impl $command {
            pub const NONE: Self = Self { $($name: None),* };
        }
    )*};
}

parameters! {
    Wait { t dt }
    Move { tx ty dx dy v t }
    Rot { ta da vr t }
    Alpha { ta da va t }
    Scale { tx ty dx dy vs t }
    Phys { vx vy ax ay tx ty tvx tvy t }
}

// The hot commands are always inlined in release builds, where their literal values then fold into constants.

type Outcome<T> = Result<T, FaultCause>;

/// Where a lane ends, and how long it takes.
type Plan = ([f32; 2], Time);

/// A parameter's name, for faults, and its value.
type Given = (&'static str, Option<f64>);

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn length(name: &'static str, millis: Option<f64>) -> Outcome<Option<Time>> {
    match millis {
        Some(millis) if !(0.0..f64::INFINITY).contains(&millis) => Err(FaultCause::bad(name, millis)),
        _ => Ok(millis.map(from_millis)),
    }
}

/// Where one axis ends: a change wins over a target.
#[cfg_attr(not(debug_assertions), inline(always))]
fn destination(from: f32, target: Given, change: Given) -> Outcome<f32> {
    Ok(match checked_option(change.0, change.1)? {
        Some(change) => (from + change).clamp(-LARGEST, LARGEST),
        None => checked_option(target.0, target.1)?.unwrap_or(from),
    })
}

/// The command's `t`, or else the time to cover `distance` at its own speed or the body's.
#[cfg_attr(not(debug_assertions), inline(always))]
fn travel(
    t: Option<f64>,
    speed: Given,
    body_speed: impl FnOnce() -> f32,
    distance: impl FnOnce() -> f64,
) -> Outcome<Time> {
    if let Some(length) = length("t", t)? {
        return Ok(length);
    }
    let speed = match speed {
        (name, Some(own)) if checked(name, own)? == 0.0 => return Err(FaultCause::bad(name, own)),
        (_, Some(own)) => own,
        (_, None) => body_speed().into(),
    };
    Ok(if speed == 0.0 { 0 } else { from_millis(distance() * 1000.0 / speed.abs()) })
}

#[inline]
fn gap(from: f32, to: f32) -> f64 {
    (f64::from(to) - f64::from(from)).abs()
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn plan_move(body: &BodyMut<'_>, from: [f32; 2], Move { tx, ty, dx, dy, v, t }: Move) -> Outcome<Plan> {
    let to = [destination(from[0], ("tx", tx), ("dx", dx))?, destination(from[1], ("ty", ty), ("dy", dy))?];
    // A relative move takes the same time wherever it starts, however the sum was rounded.
    let way = |n: usize, change: Option<f64>| change.unwrap_or_else(|| gap(from[n], to[n]));
    let distance = || libm::sqrt(way(0, dx) * way(0, dx) + way(1, dy) * way(1, dy));
    Ok((to, travel(t, ("v", v), || body.view().details.move_speed, distance)?))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn plan_turn(body: &BodyMut<'_>, from: f32, Rot { ta, da, vr, t }: Rot) -> Outcome<Plan> {
    let to = destination(from, ("ta", ta), ("da", da))?;
    let distance = || da.or_else(|| ta.map(|_| f64::from(to) - body.view().degrees())).map_or(0.0, f64::abs);
    Ok(([to, 0.0], travel(t, ("vr", vr), || body.view().details.turn_speed, distance)?))
}

impl<M: RunsOn<H>, H: Host, W: World<H>> Run<'_, M, H, W> {
    /// A faulty command has changed nothing, and takes no time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, command: u16, length: Outcome<Time>) {
        let length = self.or_fault(command, length).unwrap_or(0);
        self.run_for(command, length);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn glide(&mut self, command: u16, lane: Lane, from: [f32; 2], plan: Outcome<Plan>) {
        let ease = Self::info(command).ease;
        if let Ok((to, length)) = plan {
            self.body().glide(lane, from, to, length, ease);
        }
        let length = plan.map(|(_, length)| length);
        self.take(command, length);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn wait(&mut self, command: u16, Wait { t, dt }: Wait) {
        let length =
            if dt.is_none() { length("t", t).map(Option::unwrap_or_default) } else { self.roll(t, dt) };
        self.take(command, length);
    }

    fn roll(&mut self, t: Option<f64>, dt: Option<f64>) -> Outcome<Time> {
        let (mean, spread) = (length("t", t)?.unwrap_or(0), length("dt", dt)?.unwrap_or(0));
        let shortest = mean.checked_sub(spread).ok_or(FaultCause::bad("dt", dt.unwrap_or_default()))?;
        Ok(LAST.min(shortest + self.world.site().stream().below(spread / 500 + 1) * 1000))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn r#move(&mut self, command: u16, values: Move) {
        let body = self.body();
        let from = body.resting(Lane::Position);
        let plan = plan_move(&body, from, values);
        self.glide(command, Lane::Position, from, plan);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rot(&mut self, command: u16, values: Rot) {
        if let Rot { ta: None, da: None, vr: Some(speed), t } = values {
            return self.spin(command, speed, t);
        }
        let body = self.body();
        let from = body.resting(Lane::Angle);
        let plan = plan_turn(&body, from[0], values);
        if let (Rot { ta: Some(_), da: None, .. }, Ok(([target, _], length))) = (values, &plan) {
            self.body().turn_to(*target, *length, Self::info(command).ease);
            return self.run_for(command, *length);
        }
        self.glide(command, Lane::Angle, from, plan);
    }

    fn spin(&mut self, command: u16, speed: f64, t: Option<f64>) {
        match checked("vr", speed).and_then(|speed| Ok((speed, length("t", t)?))) {
            Ok((speed, None)) => {
                self.body().spin(speed);
                self.run_for(command, NEVER);
            }
            Ok((_, Some(length))) => {
                let from = self.body().resting(Lane::Angle);
                let to = saturate(f64::from(from[0]) + speed * length as f64 / SECOND);
                self.glide(command, Lane::Angle, from, Ok(([to, 0.0], length)));
            }
            Err(cause) => self.take(command, Err(cause)),
        }
    }

    pub fn alpha(&mut self, command: u16, Alpha { ta, da, va, t }: Alpha) {
        let from = self.body().resting(Lane::Alpha);
        let plan = destination(from[0], ("ta", ta), ("da", da)).and_then(|to| {
            let to = to.clamp(0.0, 1.0);
            // `va` alone is per millisecond.
            Ok(([to, 0.0], travel(t, ("va", va), || 0.0, || gap(from[0], to) / 1000.0)?))
        });
        self.glide(command, Lane::Alpha, from, plan);
    }

    pub fn scale(&mut self, command: u16, Scale { tx, ty, dx, dy, vs, t }: Scale) {
        let from = self.body().resting(Lane::Scale);
        let plan = (|| {
            let to = [
                destination(from[0], ("tx", tx), ("dx", dx))?,
                destination(from[1], ("ty", ty), ("dy", dy))?,
            ];
            let way = |n: usize, change: Option<f64>| change.map_or_else(|| gap(from[n], to[n]), f64::abs);
            Ok((to, travel(t, ("vs", vs), || 0.0, || way(0, dx).max(way(1, dy)))?))
        })();
        self.glide(command, Lane::Scale, from, plan);
    }

    pub fn phys(&mut self, command: u16, phys: Phys) {
        if phys == Phys::NONE && Self::info(command).breaks {
            return self.post(command);
        }
        let length = self.take_off(phys);
        self.take(command, length);
    }

    fn take_off(&mut self, Phys { vx, vy, ax, ay, tx, ty, tvx, tvy, t }: Phys) -> Outcome<Time> {
        let aim = Aim {
            position: [checked_option("tx", tx)?, checked_option("ty", ty)?],
            velocity: [checked_option("tvx", tvx)?, checked_option("tvy", tvy)?],
        };
        let length = length("t", t)?;
        let stored = [(Param::Vx, vx), (Param::Vy, vy), (Param::Ax, ax), (Param::Ay, ay)];
        for (param, value) in stored {
            checked_option(param.name(), value)?;
        }
        let mut body = self.body();
        for (param, value) in stored {
            value.into_iter().for_each(|value| body.write(&[(param, value as f32)]));
        }
        let end = body.fly(aim, length);
        Ok(if end == NEVER { NEVER } else { end - body.now })
    }
}
