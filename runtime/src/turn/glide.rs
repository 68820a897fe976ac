//! Works out where a glide ends and how long it takes, for a turn and for a hand-over alike.

use crate::body::{self, BodyMut, Lane, Leg};
use crate::fault::FaultCause;
use crate::graph::{CommandId, Graph};
use crate::operand::{Lookup, Operands};
use crate::registers::Chain;
use crate::time::{Time, from_millis};
use crate::value::{LARGEST, checked, checked_option};
use crate::words::{Key, Kind};

pub(super) type Outcome<T> = Result<T, FaultCause>;

/// A parameter that is a length of time.
#[inline]
pub(super) fn length(operands: &Operands<'_>, key: Key) -> Outcome<Option<Time>> {
    match operands.number(key) {
        Some(millis) if !(0.0..f64::INFINITY).contains(&millis) => Err(FaultCause::bad(key.name(), millis)),
        millis => Ok(millis.map(from_millis)),
    }
}

/// Where one axis ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum End {
    Stay,
    To(f32),
    By(f64),
}

impl End {
    /// A change wins over a target.
    pub fn read(operands: &Operands<'_>, target: Key, change: Key) -> Outcome<Self> {
        if let Some(by) = operands.number(change) {
            return checked(change.name(), by).map(|_| Self::By(by));
        }
        Ok(checked_option(target.name(), operands.number(target))?.map_or(Self::Stay, Self::To))
    }

    /// A lane's two axes. An axis of a `scale` that is not named follows `ts` or `ds`.
    pub fn of_lane(lane: Lane, operands: &Operands<'_>) -> Outcome<[Self; 2]> {
        let end = |target: Key, change: Key| Self::read(operands, target, change);
        Ok(match lane {
            Lane::Position => [end(Key::Tx, Key::Dx)?, end(Key::Ty, Key::Dy)?],
            Lane::Angle | Lane::Alpha => [end(Key::Ta, Key::Da)?, Self::Stay],
            Lane::Scale => {
                let (own, both) = ([end(Key::Tx, Key::Dx)?, end(Key::Ty, Key::Dy)?], end(Key::Ts, Key::Ds)?);
                own.map(|own| if matches!(own, Self::Stay) { both } else { own })
            }
        })
    }

    fn narrowed(self) -> body::End {
        match self {
            Self::Stay => body::End::Stay,
            Self::To(target) => body::End::To(target),
            Self::By(change) => body::End::By(change as f32),
        }
    }

    #[inline]
    pub fn from(self, from: f32) -> f32 {
        match self {
            Self::Stay => from,
            Self::To(target) => target,
            Self::By(change) => (from + change as f32).clamp(-LARGEST, LARGEST),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Timing {
    Length(Time),
    Speed(f64),
    /// At the body's `v` or `vr`.
    BodySpeed,
}

impl Timing {
    pub fn read(operands: &Operands<'_>, speed: Key) -> Outcome<Self> {
        match (length(operands, Key::T)?, operands.number(speed)) {
            (Some(length), _) => Ok(Self::Length(length)),
            (None, Some(own)) if checked(speed.name(), own)? == 0.0 => {
                Err(FaultCause::bad(speed.name(), own))
            }
            (None, Some(own)) => Ok(Self::Speed(own)),
            (None, None) => Ok(Self::BodySpeed),
        }
    }
}

/// The time that a distance takes, at a speed per second. With no speed, it takes none.
#[inline]
pub(super) fn time_for(distance: f64, speed: f64) -> Time {
    if speed == 0.0 { 0 } else { from_millis(distance * 1000.0 / speed.abs()) }
}

/// A command's checked values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    lane: Lane,
    pub ends: [End; 2],
    pub timing: Timing,
}

impl Glide {
    pub fn read(lane: Lane, operands: &Operands<'_>) -> Outcome<Self> {
        let ends = End::of_lane(lane, operands)?;
        let speed = match lane {
            Lane::Position => Key::V,
            Lane::Angle => Key::Vr,
            Lane::Alpha => Key::Va,
            Lane::Scale => Key::Vs,
        };
        Ok(Self { lane, ends, timing: Timing::read(operands, speed)? })
    }

    /// Sets the lane going, and returns how long it takes.
    pub fn start(&self, body: &mut BodyMut<'_>, ease: Option<fn(f32) -> f32>) -> Time {
        let (from, to, length) = self.course(body);
        if self.turns_to() {
            body.turn_to(to[0], length, ease);
        } else {
            body.glide(self.lane, from, to, length, ease);
        }
        length
    }

    /// Lands the lane first.
    #[inline(never)]
    fn follow(&self, body: &mut BodyMut<'_>, ease: Option<fn(f32) -> f32>) {
        body.land(self.lane);
        self.start(body, ease);
    }

    #[inline]
    fn turns_to(&self) -> bool {
        self.lane == Lane::Angle && matches!(self.ends[0], End::To(_))
    }

    /// Where it would start and end, and how long it would take.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn course(&self, body: &BodyMut<'_>) -> ([f32; 2], [f32; 2], Time) {
        let from = body.resting(self.lane);
        let mut to = [self.ends[0].from(from[0]), self.ends[1].from(from[1])];
        if self.lane == Lane::Alpha {
            to[0] = to[0].clamp(0.0, 1.0);
        }
        // A target counts whole turns, which the angle's track leaves out.
        let start = || if self.turns_to() { [body.view().degrees(), 0.0] } else { from.map(f64::from) };
        let length = match self.timing {
            Timing::Length(length) => length,
            Timing::Speed(speed) => self.travel(start(), to, speed),
            Timing::BodySpeed => self.travel(start(), to, self.body_speed(body).into()),
        };
        (from, to, length)
    }

    fn body_speed(&self, body: &BodyMut<'_>) -> f32 {
        match self.lane {
            Lane::Position => body.view().details.move_speed,
            Lane::Angle => body.view().details.turn_speed,
            Lane::Alpha | Lane::Scale => 0.0,
        }
    }

    fn travel(&self, from: [f64; 2], to: [f32; 2], speed: f64) -> Time {
        let gap = |n: usize| (f64::from(to[n]) - from[n]).abs();
        // A relative glide takes the same time wherever it starts, however the sum was rounded.
        let way = |n: usize| if let End::By(change) = self.ends[n] { change.abs() } else { gap(n) };
        let distance = match self.lane {
            Lane::Position => libm::sqrt(way(0) * way(0) + way(1) * way(1)),
            Lane::Angle | Lane::Scale => way(0).max(way(1)),
            // `va` alone is per millisecond.
            Lane::Alpha => gap(0) / 1000.0,
        };
        time_for(distance, speed)
    }

    /// Its length, if that does not depend on the body.
    fn fixed_length(&self) -> Option<Time> {
        let is_relative = self.lane != Lane::Alpha && !self.ends.iter().any(|end| matches!(end, End::To(_)));
        match self.timing {
            Timing::Length(length) => Some(length),
            Timing::Speed(speed) if is_relative => Some(self.travel([0.0; 2], [0.0; 2], speed)),
            _ => None,
        }
    }
}

/// Whether a `rot` turns at a speed with no target.
pub(super) fn spins(operands: &Operands<'_>) -> Option<f64> {
    operands
        .number(Key::Vr)
        .filter(|_| ![Key::Ta, Key::Da, Key::Obj].into_iter().any(|key| operands.flag(key)))
}

/// The change from one process to the next, where nothing could tell it from the motion around it.
///
/// The first has no guard, `do`, start or `go`, and the second's values are literals, so they are read once and
/// the change needs no turn. The body does the same work as in one.
#[derive(Clone, Copy, Debug)]
pub struct Handover {
    /// The next command's chain, as if it began at time 0.
    chain: Chain,
    /// `None` for a `wait`.
    glide: Option<(Leg, Glide)>,
}

impl Handover {
    /// `None` where a turn is needed: for a fault, a roll, or a command that may take no time.
    pub fn to(graph: &Graph, (next, operands): (CommandId, &Operands<'_>)) -> Option<Self> {
        let info = graph.command(next);
        let (length, glide) = match Lane::of(info.kind) {
            None if info.kind == Kind::Wait && !operands.flag(Key::Dt) => {
                (length(operands, Key::T).ok()??, None)
            }
            Some(lane) if spins(operands).is_none() => {
                let glide = Glide::read(lane, operands).ok()?;
                let length = glide.fixed_length()?;
                let leg = Leg::new(lane, glide.ends.map(End::narrowed), length, info.ease);
                (length, Some((leg, Glide { timing: Timing::Length(length), ..glide })))
            }
            _ => return None,
        };
        (length > 0).then(|| Self { chain: Chain::running(next, 0, length), glide })
    }

    /// Ends the chain's command at `body.now`, and begins the next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn make(&self, chain: &mut Chain, body: &mut BodyMut<'_>) {
        if let Some((leg, glide)) = &self.glide
            && !body.go_on(leg)
        {
            glide.follow(body, leg.ease);
        }
        *chain = Chain { due: body.now + self.chain.due, ..self.chain };
    }
}
