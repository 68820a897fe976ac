//! Whether a command takes time, given what is known of the body in one instant.

use super::flow;
use super::partners::literal;
use crate::model::{Command, Kind, Par};
use crate::table;
use std::collections::BTreeMap;

/// In milliseconds. Durations round to the nearest microsecond.
pub const SHORTEST: f64 = 0.0005;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Instant,
    Timed,
    Unsure,
}

impl Pace {
    /// Of this and then the other.
    fn then(self, other: Pace) -> Pace {
        match (self, other) {
            (Pace::Timed, _) | (_, Pace::Timed) => Pace::Timed,
            (Pace::Instant, Pace::Instant) => Pace::Instant,
            _ => Pace::Unsure,
        }
    }

    fn of(millis: Option<f64>) -> Pace {
        millis.map_or(Pace::Unsure, |millis| if millis < SHORTEST { Pace::Instant } else { Pace::Timed })
    }
}

/// A body parameter that a process changes, then the command's names for its target and its change.
type Axis = (&'static str, &'static str, &'static str);

/// Stands for a var, or a parameter whose value is not followed.
const OTHER: &str = "";

fn axes(command: &Command) -> Vec<Axis> {
    let own_or_both = |axis: Axis| match command.arg(axis.1).or(command.arg(axis.2)) {
        Some(_) => axis,
        None => (axis.0, "ts", "ds"),
    };
    match (command.kind, command.tweened()) {
        (Kind::Move | Kind::Phys, _) => vec![("x", "tx", "dx"), ("y", "ty", "dy")],
        (Kind::Rot, _) => vec![("ang", "ta", "da")],
        (Kind::Alpha, _) => vec![("al", "ta", "da")],
        (Kind::Scale, _) => [("sx", "tx", "dx"), ("sy", "ty", "dy")].map(own_or_both).into(),
        (_, Some(Par::Body(name))) => vec![(name, "to", "by")],
        (_, Some(_)) => vec![(OTHER, "to", "by")],
        _ => Vec::new(),
    }
}

fn has_any(command: &Command, names: &[&str]) -> bool {
    names.iter().any(|name| command.arg(name).is_some())
}

/// Whether its targets and changes do not tell where it goes.
fn finds_its_own_way(command: &Command) -> bool {
    has_any(command, &["obj", "path", "short"])
}

fn comes_back(command: &Command) -> bool {
    has_any(command, &["from", "yoyo"])
}

/// The pace of a command's `delay` alone.
pub fn of_delay(command: &Command) -> Pace {
    command.arg("delay").map_or(Pace::Instant, |_| Pace::of(literal(command, "delay")))
}

/// For each axis of a `phys`: position, velocity and acceleration, then its two targets.
const FLIGHT: [[&str; 5]; 2] = [["x", "vx", "ax", "tx", "tvx"], ["y", "vy", "ay", "ty", "tvy"]];

/// The pace that a command's `t`, `dt` or `ft` gives it, if it has any of them.
pub fn written(command: &Command) -> Option<Pace> {
    let or_zero = |name| if command.arg(name).is_some() { literal(command, name) } else { Some(0.0) };
    let time = ["t", "dt", "ft"].into_iter().find(|name| command.arg(name).is_some())?;
    if flow::may_end_early(command) {
        return Some(Pace::Unsure);
    }
    Some(of_delay(command).then(match (or_zero(time).filter(|_| time != "dt"), or_zero("dt")) {
        (Some(time), Some(spread)) if time - spread >= SHORTEST => Pace::Timed,
        (Some(time), Some(spread)) if time + spread < SHORTEST => Pace::Instant,
        _ => Pace::Unsure,
    }))
}

/// The body parameters whose values are known. The game may have given the others any value.
#[derive(Default)]
pub struct Body(BTreeMap<&'static str, f32>);

impl Body {
    fn get(&self, name: &str) -> Option<f64> {
        self.0.get(name).copied().map(f64::from)
    }

    fn set(&mut self, name: &'static str, value: Option<f64>) {
        match value {
            _ if [OTHER, "w", "h", "red", "green", "blue"].contains(&name) => None,
            Some(value) if name == "al" => self.0.insert(name, value.clamp(0.0, 1.0) as f32),
            Some(value) => self.0.insert(name, value as f32),
            None => self.0.remove(name),
        };
    }

    /// Stores the values that an `init` names, or forgets them unless it `surely` runs.
    pub fn init(&mut self, command: &Command, surely: bool) {
        for arg in &command.args {
            self.set(arg.name, literal(command, arg.name).filter(|_| surely));
        }
    }

    /// Starts a process.
    pub fn begin(&mut self, command: &Command) -> Pace {
        if of_delay(command) == Pace::Timed && !has_any(command, &["from"]) {
            return Pace::Timed;
        }
        if command.kind == Kind::Phys {
            for name in ["vx", "vy", "ax", "ay"].into_iter().filter(|name| command.arg(name).is_some()) {
                self.set(name, literal(command, name));
            }
        }
        let pace = written(command).unwrap_or_else(|| match command.kind {
            _ if flow::is_endless(command) && flow::is_guarded(command) => Pace::Unsure,
            _ if flow::is_endless(command) => Pace::Timed,
            Kind::Phys if FLIGHT.iter().all(|&axis| self.has_no_way(command, axis)) => Pace::Instant,
            Kind::Phys => Pace::Unsure,
            _ => Pace::of(self.travel_time(command)),
        });
        let pace = if flow::may_end_early(command) { Pace::Unsure } else { of_delay(command).then(pace) };
        match pace {
            Pace::Instant => self.arrive(command),
            Pace::Timed if has_any(command, &["from", "orient", "delay"]) => self.forget(command),
            Pace::Timed => {}
            Pace::Unsure => self.forget(command),
        }
        pace
    }

    /// Forgets all that a process can change.
    pub fn forget(&mut self, command: &Command) {
        if command.kind == Kind::Phys {
            self.0.retain(|name, _| !["x", "y", "vx", "vy"].contains(name));
        }
        if has_any(command, &["orient"]) {
            self.0.remove("ang");
        }
        for (name, target, change) in axes(command) {
            // A spin names no target.
            if command.kind == Kind::Rot
                || finds_its_own_way(command)
                || command.arg(target).or(command.arg(change)).is_some()
            {
                self.0.remove(name);
            }
        }
    }

    /// Ends a process that may have taken time.
    pub fn land(&mut self, command: &Command) {
        self.forget(command);
        self.arrive(command);
        if comes_back(command) {
            return;
        }
        // Often enough repeated, a fade by a step reaches an end of the scale.
        if let Some(step) = literal(command, "da").filter(|&step| command.kind == Kind::Alpha && step != 0.0)
        {
            self.set("al", Some(step.signum()));
        }
    }

    fn arrive(&mut self, command: &Command) {
        if has_any(command, &["orient"]) {
            self.0.remove("ang");
        }
        for axis in axes(command).into_iter().filter(|_| !comes_back(command)) {
            self.set(axis.0, self.destination(command, axis));
        }
        for [_, velocity, _, target, final_velocity] in FLIGHT {
            if command.arg(final_velocity).is_some() {
                self.set(
                    velocity,
                    literal(command, final_velocity).filter(|_| command.arg(target).is_none()),
                );
            }
        }
    }

    fn destination(&self, command: &Command, (name, target, change): Axis) -> Option<f64> {
        let end = match (command.arg(change), command.arg(target)) {
            _ if finds_its_own_way(command) => return None,
            (Some(_), _) => self.get(name)? + literal(command, change)?,
            (None, Some(_)) => literal(command, target)?,
            (None, None) => self.get(name)?,
        };
        Some(f64::from(if name == "al" { end.clamp(0.0, 1.0) } else { end } as f32))
    }

    fn way(&self, command: &Command, axis @ (name, target, change): Axis) -> Option<f64> {
        match literal(command, change) {
            _ if finds_its_own_way(command) => None,
            // Only opacity and colour have ends that can cut a change short.
            Some(change) if change == 0.0 || !["al", "red", "green", "blue"].contains(&name) => {
                Some(change.abs())
            }
            _ if command.arg(target).is_none() && command.arg(change).is_none() => Some(0.0),
            _ => Some((self.destination(command, axis)? - self.get(name)?).abs()),
        }
    }

    /// The milliseconds that a process without `t` takes.
    fn travel_time(&self, command: &Command) -> Option<f64> {
        let Some(&(kind, _, name)) = table::SPEEDS.iter().find(|row| row.0 == command.kind) else {
            return Some(0.0);
        };
        let speed = match kind {
            _ if command.arg(name).is_some() => literal(command, name),
            Kind::Move | Kind::Rot => self.get(name),
            _ => Some(0.0),
        };
        let join = if kind == Kind::Scale { f64::max } else { f64::hypot };
        let distance =
            axes(command).into_iter().try_fold(0.0, |sum, axis| Some(join(sum, self.way(command, axis)?)));
        if speed == Some(0.0) || distance == Some(0.0) {
            return Some(0.0);
        }
        Some(distance? / speed?.abs() * if kind == Kind::Alpha { 1.0 } else { 1000.0 })
    }

    /// Whether one axis of a `phys` certainly needs no time to meet its targets.
    fn has_no_way(&self, command: &Command, axis: [&str; 5]) -> bool {
        let [position, velocity, acceleration, target, final_velocity] = axis;
        let (velocity, acceleration) = (self.get(velocity), self.get(acceleration));
        let gap = |target, from: Option<f64>| Some(f64::from(literal(command, target)? as f32) - from?);
        let is_zero = |value: Option<f64>| value == Some(0.0);
        let product = |a: Option<f64>, b: Option<f64>| {
            if is_zero(a) || is_zero(b) { Some(0.0) } else { Some(a? * b?) }
        };
        match (command.arg(target), command.arg(final_velocity)) {
            (None, None) => true,
            (None, Some(_)) => product(gap(final_velocity, velocity), acceleration).is_some_and(|p| p <= 0.0),
            (Some(_), None) => {
                let never_returns = product(velocity, acceleration).is_some_and(|p| p >= 0.0);
                (is_zero(gap(target, self.get(position))) && never_returns)
                    || (is_zero(velocity) && is_zero(acceleration))
            }
            (Some(_), Some(_)) => is_zero(gap(target, self.get(position))) && is_zero(acceleration),
        }
    }
}
